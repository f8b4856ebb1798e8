"""Who has joined which workshop from this login. It is stored privately, beside the answers."""

import contextlib
import os
import re
import weakref
from pathlib import Path

from cvtutor.answers.atomic import make_private_folder, write_atomically
from cvtutor.answers.names import data_folder, learner_in, learner_name, path_for
from cvtutor.answers.records import new_id

_SUFFIX = ".seat"
_ADDRESS = "address"  # paths of the workshop's hand-ins, with NULs between; format 1 kept none


class Enrolment:
    """One learner's entry for one workshop.

    Its file is empty while the name is reserved, and then holds the random name of the hand-in.
    """

    def __init__(self, workshop_id: str, name: str, home: Path | None = None) -> None:
        self.name, self.learner = name, learner_name(name)  # as typed, and as stored
        self._path = path_for(self.learner, _workshops(home) / workshop_id, _SUFFIX)

    def reserve(self) -> bool:
        """Reserve the name and return whether it was free. Only one of two callers can succeed.

        The name is freed again if nothing is handed in, as after `export`.
        """
        make_private_folder(self._path.parent)
        try:
            self._path.touch(0o600, exist_ok=False)
        except FileExistsError:
            return False
        weakref.finalize(self, _free_if_unused, self._path)
        return True

    def hand_in_name(self) -> str | None:
        try:
            secret = self._path.read_text("ascii", "replace")
        except FileNotFoundError:
            return None
        return f"{secret}.json" if re.fullmatch("[0-9a-f]{20}", secret) else None

    def new_hand_in_name(self) -> str:
        secret = new_id()
        make_private_folder(self._path.parent)
        write_atomically(self._path, secret.encode())
        return f"{secret}.json"

    def addresses(self) -> list[Path]:
        """Return the folders that hold the hand-in. A copied workshop gives more than one."""
        try:
            paths = os.fsdecode(self._path.with_name(_ADDRESS).read_bytes())
        except FileNotFoundError:
            return []
        return list(map(Path, paths.split("\0")))

    def keep_address(self, hand_ins: Path) -> None:
        known = self.addresses()
        if (current := sorted({*filter(os.path.exists, known), hand_ins})) != known:
            write_atomically(self._path.with_name(_ADDRESS), b"\0".join(map(os.fsencode, current)))


def enrolled(workshop_id: str) -> set[str]:
    """Return the learners who have joined a workshop from this login."""
    files = (_workshops(None) / workshop_id).glob(f"*{_SUFFIX}")
    return {learner_in(path.name.removesuffix(_SUFFIX)) for path in files}


def enrolments(learner: str, home: Path) -> list[Enrolment]:
    """Return the learner's entry for each workshop that anyone has joined from this login."""
    return [Enrolment(path.name, learner, home) for path in sorted(_workshops(home).glob("*/"))]


def _workshops(home: Path | None) -> Path:
    return (home or data_folder()) / "workshops"


def _free_if_unused(reserved: Path) -> None:
    with contextlib.suppress(OSError):
        if not reserved.stat().st_size:
            reserved.unlink()
