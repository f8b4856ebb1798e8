"""Holding back a question's answer, so that the room can discuss it first.

A hold is an empty file whose time the instructor's `watch` keeps updating. Only the instructor can
write in its folder. When the updates stop, the hold expires, so a crash leaves nobody waiting.
"""

import contextlib
import os
import time
from pathlib import Path

from cvtutor.answers.atomic import write_atomically
from cvtutor.workshop.folder.layout import Folder

SECONDS_TO_LAPSE = 8.0


def _file(folder: Folder, step: str, question: str) -> Path:
    return folder.holds / f"{step}.{question}"


class HoldReader:
    """Tells whether a question is held."""

    def __init__(self, folder: Folder, clock_lead: float = 0.0) -> None:
        """`clock_lead` is how many seconds the folder's clock is ahead of this machine's."""
        self._folder, self._clock_lead = folder, clock_lead
        self._seen: dict[Path, tuple[float, float]] = {}  # its last update, and when that expires

    def holds(self, step: str, question: str) -> bool:
        path = _file(self._folder, step, question)
        try:
            with path.open("rb") as file:  # opening it gets past a network folder's cache
                touched = os.fstat(file.fileno()).st_mtime
        except OSError:
            return False
        if path not in self._seen or self._seen[path][0] != touched:
            # An update dated in the future counts from now, so a wrong clock cannot extend a hold.
            age = max(0.0, time.time() + self._clock_lead - touched)
            self._seen[path] = touched, time.monotonic() + SECONDS_TO_LAPSE - age
        return time.monotonic() < self._seen[path][1]


class Holder:
    """Starts and ends holds for the instructor. Call `beat` about once a second to renew them."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._mine: set[tuple[str, str]] = set()

    def hold(self, step: str, question: str) -> None:
        write_atomically(_file(self._folder, step, question), b"", 0o644)
        self._mine.add((step, question))

    def release(self, step: str, question: str) -> None:
        self._mine.discard((step, question))
        with contextlib.suppress(OSError):  # it will expire
            _file(self._folder, step, question).unlink()

    def release_all(self) -> None:
        for hold in list(self._mine):
            self.release(*hold)

    def beat(self) -> None:
        for hold in list(self._mine):
            try:
                os.utime(_file(self._folder, *hold))
            except OSError:  # released from another window
                self._mine.discard(hold)
