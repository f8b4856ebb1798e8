"""Reading the hand-ins. Any learner can put any file among them, so none is trusted."""

import os
import stat
from collections.abc import Iterator
from typing import NamedTuple

from cvtutor.answers.atomic import open_untrusted
from cvtutor.answers.history import Answers, decode, migrated
from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE, decode_text
from cvtutor.text import shorten
from cvtutor.workshop.folder.layout import CONFIG_FILE, LARGEST_HAND_IN, MOST_RECORDS, Folder
from cvtutor.workshop.report.learners import Learner, summarise

# For all hand-ins together. One learner's is usually about 50 kB, with 100 records.
LARGEST_TOTAL, MOST_RECORDS_IN_TOTAL = 300 * MEGABYTE, 600_000
_DEEPEST = 4  # nested folders, as in a download from a course website


class Problem(NamedTuple):
    """A file that could not be used as it is, and the reason."""

    file: str
    account: int
    kind: str
    why: str


Reading = Learner | Problem


class HandIns:
    """Reads every file in a workshop's folder that could be a hand-in."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        own = (folder.holds, folder.examples, folder.plan_file)
        self._not_hand_ins = {CONFIG_FILE, *(path.name for path in own)}
        self._known: dict[str, tuple[tuple[int, ...], Reading]] = {}

    def read(self) -> list[Reading]:
        """Return a reading for each file. An unchanged file gives the same object as before."""
        found: dict[str, tuple[tuple[int, ...], Reading]] = {}
        size = records = 0
        # The smallest come first, so that large files cannot push ordinary ones over the limit.
        files = self._files("", self._folder.instructor)
        for file, status in sorted(files, key=lambda listed: (listed[1].st_size, listed[0])):
            version = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            size += status.st_size if status.st_size <= LARGEST_HAND_IN else 0
            if size > LARGEST_TOTAL or records >= MOST_RECORDS_IN_TOTAL:
                why = (
                    f"the limit for all hand-ins together is {LARGEST_TOTAL // MEGABYTE} MB "
                    f"or {MOST_RECORDS_IN_TOTAL:,} answers"
                )
                found[file] = (), Problem(file, status.st_uid, "oversized", why)
            elif file in self._known and self._known[file][0] == version:
                found[file] = self._known[file]
            else:
                found[file] = version, self._read(file, status)
            if isinstance(reading := found[file][1], Learner):
                records += reading.progress.records
        self._known = found
        return [found[file][1] for file in sorted(found)]

    def _files(self, under: str, instructor: int) -> Iterator[tuple[str, os.stat_result]]:
        with os.scandir(self._folder.path / under) as entries:
            listed = [entry for entry in entries if not entry.name.startswith(".")]
        for entry in listed:
            file = under + entry.name
            if file in self._not_hand_ins:
                continue
            try:
                status = entry.stat(follow_symlinks=False)
            except FileNotFoundError:
                continue
            may_enter = status.st_uid == instructor and file.count("/") < _DEEPEST
            if stat.S_ISDIR(status.st_mode) and may_enter and os.access(entry, os.R_OK | os.X_OK):
                yield from self._files(f"{file}/", instructor)
            else:
                yield file, status

    def _read(self, file: str, listed: os.stat_result) -> Reading:
        def problem(kind: str, why: str) -> Problem:
            return Problem(file, listed.st_uid, kind, why)

        if not stat.S_ISREG(listed.st_mode):
            return problem("not a file", "it is a link, pipe or folder, and was not opened")
        try:
            with open(self._folder.path / file, "rb", opener=open_untrusted) as opened:
                # The file may have been replaced since it was listed, so check the open file.
                status = os.fstat(opened.fileno())
                if status.st_size > LARGEST_HAND_IN:
                    return problem("oversized", f"the limit is {LARGEST_HAND_IN // MEGABYTE} MB")
                data = opened.read(status.st_size) if stat.S_ISREG(status.st_mode) else b""
            answers = decode(decode_text(data, "it"), Answers)
            if len(answers.records) > MOST_RECORDS:
                return problem("oversized", f"the limit is {MOST_RECORDS:,} answers")
            return summarise(migrated(answers), self._folder.agenda, file, status.st_uid)
        except OSError as error:
            return problem("unreadable", str(error.strerror))
        except InputError as error:
            reason = shorten(str(error), 100)
            return problem("damaged", f"it is not from 'cvtutor export --hand-in': {reason}")
