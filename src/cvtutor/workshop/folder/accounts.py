"""Looking up Unix accounts and groups. On Windows, every file counts as account 0's."""

import os
import stat
import sys
from functools import cache
from pathlib import Path

if sys.platform != "win32":
    import grp
    import pwd


def my_account() -> int:
    return 0 if sys.platform == "win32" else os.geteuid()


@cache
def account_name(account: int) -> str:
    if sys.platform == "win32":
        return ""
    try:
        return pwd.getpwuid(account).pw_name
    except KeyError:
        return f"uid {account}"


def my_private_group() -> int | None:
    """Return the group named after this account, if nobody else is known to be in it."""
    if sys.platform == "win32":
        return None
    try:
        me, group = pwd.getpwuid(os.geteuid()), grp.getgrgid(os.getegid())
    except KeyError:
        return None
    members = {*group.gr_mem, *(u.pw_name for u in pwd.getpwall() if u.pw_gid == group.gr_gid)}
    return group.gr_gid if group.gr_name == me.pw_name and members <= {me.pw_name} else None


def first_barrier(path: Path) -> Path | None:
    """Return the outermost part of a path that other accounts cannot enter or read, if any."""
    for spelling in (path.absolute(), path.resolve()):
        for part in (*reversed(spelling.parents), spelling):
            mode = part.stat().st_mode
            if not mode & (stat.S_IXOTH if stat.S_ISDIR(mode) else stat.S_IROTH):
                return part
    return None
