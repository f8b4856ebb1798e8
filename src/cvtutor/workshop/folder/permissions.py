"""Letting every account write a hand-in that only it and the instructor can read.

The folder has the sticky bit, so only a file's owner can delete or replace it. Learners cannot
list the folder and file names are random, so nobody can take a name first. Who can read a file
depends on what the file system offers: see `Protection`.
"""

import contextlib
import os
import stat
import struct
import sys
from enum import Enum
from pathlib import Path

from cvtutor.workshop.folder.accounts import my_account, my_private_group

DROP_BOX = 0o1733

# Linux keeps an access control list in an extended attribute: a version, then (tag, rights, id).
_ACCESS_LIST, _INHERITED_LIST = "system.posix_acl_access", "system.posix_acl_default"
_VERSION, _NO_ID = 2, 0xFFFFFFFF
_OWNER, _NAMED_USER, _GROUP, _MASK, _OTHERS = 0x01, 0x02, 0x04, 0x10, 0x20


class Protection(Enum):
    """What keeps one learner from reading another's hand-in, strongest first."""

    ACCESS_LIST = "an access control list that admits only its learner and the instructor"
    GROUP = "belonging to the instructor's private group"
    SECRET_NAME = "a random name in a folder that learners cannot list"


def set_mode(folder: Path, mode: int) -> None:
    """Set this mode, and remove any access lists that the folder inherited from its parent."""
    if sys.platform == "linux":
        for attribute in (_ACCESS_LIST, _INHERITED_LIST):
            with contextlib.suppress(OSError):
                os.removexattr(folder, attribute)
    folder.chmod(mode)


def make_drop_box(folder: Path) -> None:
    """Let any account add files to the folder, with the best protection that is available."""
    if _pass_access_list_on(folder) or (group := my_private_group()) is None:
        folder.chmod(DROP_BOX)
    else:
        os.chown(folder, -1, group)
        folder.chmod(DROP_BOX | stat.S_ISGID)


def protection_of(folder: Path) -> Protection:
    """Return the protection that the folder has now. Copying or moving it can change this."""
    status = folder.stat()
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            if os.getxattr(folder, _INHERITED_LIST) == _access_list(status.st_uid):
                return Protection.ACCESS_LIST
    return Protection.GROUP if status.st_mode & stat.S_ISGID else Protection.SECRET_NAME


def is_drop_box(folder: Path) -> bool:
    mode = stat.S_IMODE(folder.stat().st_mode)
    return sys.platform == "win32" or mode & ~stat.S_ISGID == DROP_BOX


def hand_in_mode(folder: Path) -> int:
    if folder.stat().st_uid in (my_account(), 0):  # the instructor can read it anyway
        return 0o600
    # Under an access list the group's bits are its mask: they admit the instructor, not the group.
    return 0o644 if protection_of(folder) is Protection.SECRET_NAME else 0o640


def _pass_access_list_on(folder: Path) -> bool:
    """Make new files inherit an access list, and return whether the file system allowed it."""
    if sys.platform != "linux":
        return False
    with contextlib.suppress(OSError):
        os.removexattr(folder, _ACCESS_LIST)
    try:
        os.setxattr(folder, _INHERITED_LIST, _access_list(my_account()))
    except OSError:
        return False
    return True


def _access_list(instructor: int) -> bytes:
    entries = [
        (_OWNER, 0o7, _NO_ID),
        (_NAMED_USER, 0o5, instructor),
        (_GROUP, 0, _NO_ID),
        (_MASK, 0o5, _NO_ID),
        (_OTHERS, 0, _NO_ID),
    ]
    return struct.pack("<I", _VERSION) + b"".join(struct.pack("<HHI", *e) for e in entries)
