"""Checks of a workshop's folder, from a learner's account or the instructor's."""

import shlex
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from cvtutor.errors import InputError
from cvtutor.text import counted
from cvtutor.workshop.doctor import Diagnosis, Level
from cvtutor.workshop.folder import invitation
from cvtutor.workshop.folder.layout import READ_ONLY, Folder, open_folder
from cvtutor.workshop.folder.permissions import Protection, is_drop_box, protection_of
from cvtutor.workshop.learner.membership import try_writing
from cvtutor.workshop.report import wording
from cvtutor.workshop.report.room import RoomReader


def check_workshop(path: Path) -> Iterator[Diagnosis]:
    try:
        folder = open_folder(path)
        try_writing(folder)
        yield _check_permissions(folder)
        if folder.lets_me_read:
            yield from _check_as_instructor(folder)
    except InputError as error:
        yield Diagnosis("problem", "workshop", f"The workshop cannot be used: {error}")


def _check_permissions(folder: Folder) -> Diagnosis:
    if not _is_as_prepared(folder):
        return Diagnosis(
            "problem",
            "workshop",
            "Its permissions have changed, so hand-ins or holds may fail or be open to other "
            f"learners. The instructor can repair them with: {folder.repair_command}",
        )
    is_weak = protection_of(folder.hand_ins) is Protection.SECRET_NAME
    if is_weak and folder.config.logins != "shared":
        advice = (
            "For privacy, have learners send you their files."
            if sys.platform == "win32"
            else "A Linux file system with POSIX ACLs, such as ext4 or XFS, protects them better."
        )
        return Diagnosis("warning", "workshop", f"{invitation.privacy(folder)} {advice}")
    return Diagnosis("ok", "workshop", f"The folder accepts hand-ins. {invitation.privacy(folder)}")


def _is_as_prepared(folder: Folder) -> bool:
    if not (folder.holds.is_dir() and is_drop_box(folder.hand_ins)):
        return False
    modes = (stat.S_IMODE(path.stat().st_mode) for path in (folder.path, folder.holds))
    return sys.platform == "win32" or all(mode == READ_ONLY for mode in modes)


def _check_as_instructor(folder: Folder) -> Iterator[Diagnosis]:
    if folder.config.rehearsal:
        advice = "For a real class, run 'cvtutor workshop init' on a new folder."
        yield Diagnosis("warning", "workshop", f"This is a rehearsal's folder. {advice}")
    level: Level = "problem" if folder.config.logins == "own" else "warning"
    for barrier in invitation.barriers(folder):
        yield Diagnosis(level, "accounts", barrier)
    for parent in folder.path.resolve().parents:
        if _lets_anyone_move_things(parent):
            command = shlex.join(["chmod", "+t", str(parent)])
            yield Diagnosis(
                level, "accounts", f"Any account can move things in {parent}. Run: {command}"
            )
    room = RoomReader(folder).read()
    sent = (folder.path / who.file for who in room.learners if who.account == folder.instructor)
    if exposed := [path for path in sent if _is_exposed(path, folder)]:
        yield Diagnosis(
            "warning",
            "hand-ins",
            f"Other accounts can read {counted(len(exposed), 'sent file')}, such as {exposed[0]}. "
            f"Move sent files into {folder.received}",
        )
    if room.problems:
        found = wording.problem_count(room)
        yield Diagnosis("warning", "hand-ins", f"{found} are listed in the report.")
    else:
        yield Diagnosis("ok", "hand-ins", f"{counted(len(room.learners), 'learner')} so far.")


def _lets_anyone_move_things(folder: Path) -> bool:
    bits = folder.stat().st_mode & (stat.S_IWOTH | stat.S_ISVTX)
    return sys.platform != "win32" and bits == stat.S_IWOTH


def _is_exposed(sent: Path, folder: Folder) -> bool:
    is_readable = sys.platform != "win32" and bool(sent.stat().st_mode & stat.S_IROTH)
    return is_readable and not sent.is_relative_to(folder.received)
