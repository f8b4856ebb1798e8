"""One learner's folder: a small file per answer, so that writers never need a lock."""

import contextlib
import math
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar, cast

from msgspec import structs

from cvtutor.answers.atomic import make_private_folder, write_atomically
from cvtutor.answers.history import Answers, decode, encode, migrated
from cvtutor.answers.names import (
    data_folder,
    display_name,
    learner_in,
    learner_name,
    login_name,
    path_for,
)
from cvtutor.answers.records import BaseItem, Draft, Position, Record, Sharing, microseconds, now
from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE, read_bytes

LARGEST_FILE = 5 * MEGABYTE
_LIGHT_THEME = "light-theme"

Item = Record | Draft | Position
_ITEM = cast(type[Item], Item)
S = TypeVar("S", bound=BaseItem)


class Store:
    """Loads and saves one learner's answers."""

    def __init__(self, learner: str | None = None, home: Path | None = None) -> None:
        self.learner = login_name() if learner is None else learner_name(learner)
        self.name = display_name(learner or self.learner)  # with the capitals that were typed
        self.home = home or data_folder()
        self.folder = path_for(self.learner, self.home / "learners")
        self.problems: list[str] = []  # what the last `load` could not read
        self._records: dict[str, Record] = {}  # by file name; records never change
        self._newest_loaded = self._newest_stamped = 0  # apart, as two threads write them

    def load(self) -> Answers:
        """Read all the answers. An unreadable file is listed in `problems` and left in place."""
        problems: list[str] = []
        by_name: dict[str, Record] = {}  # rebuilt each time, because a reset can remove files
        drafts, position = [], None
        for path in self._files(problems):
            try:
                item = self._records.get(path.name) or decode(read_bytes(path, LARGEST_FILE), _ITEM)
            except InputError as error:
                problems.append(f"{path} could not be read, and has been kept: {error}")
                continue
            if isinstance(item, Draft):
                drafts.append(item)
            elif isinstance(item, Position):
                position = item
            else:
                by_name[path.name] = item
        self.problems, self._records = problems, by_name
        records = sorted(by_name.values(), key=lambda record: record.recency)
        newest = (item.recency for item in (*records[-1:], *drafts, position) if item)
        self._newest_loaded = max([self._newest_loaded, *newest])
        answers = Answers(learner=self.learner, position=position, records=records, drafts=drafts)
        return migrated(answers)

    def save(self, item: Item) -> None:
        """Write one item. Raise OSError if it cannot be written."""
        make_private_folder(self.folder)
        write_atomically(self.folder / _file_name(item), encode(item))

    def stamped(self, item: S) -> S:
        """Return the item with an `order` after all known items, even if the clock went back.

        The order is never behind the clock, so answers from two machines still sort by time.
        """
        after = max(self._newest_loaded, self._newest_stamped) + 1
        self._newest_stamped = max(after, microseconds(item.at))
        return structs.replace(item, order=self._newest_stamped)

    def missing(self, incoming: Answers) -> list[Item]:
        """Return the items that an import would add. Choices about sharing are never imported."""
        mine = self.load()
        known = {record.id for record in mine.records}
        kept = {_file_name(item): item.recency for item in (*mine.drafts, mine.position) if item}
        new: list[Item] = [
            record
            for record in incoming.records
            if record.id not in known and not isinstance(record, Sharing)
        ]
        for item in (*incoming.drafts, incoming.position):
            if item and item.recency > kept.get(_file_name(item), -math.inf):
                new.append(item)
        return new

    def save_all(self, items: Sequence[Item]) -> None:
        """Save all the items, or raise OSError and save none if the disk is full."""
        make_private_folder(self.folder)
        with tempfile.TemporaryDirectory(prefix=".", dir=self.folder) as staging:
            files = {_file_name(item): item for item in items}
            for name, item in files.items():
                write_atomically(Path(staging, name), encode(item))
            for name in files:
                Path(staging, name).replace(self.folder / name)

    def set_aside(self) -> Path:
        """Move the answers to another folder and return it, so that a reset can be undone."""
        destination = self.home / "set-aside" / f"{self.folder.name}-{now():%Y%m%d-%H%M%S-%f}"
        make_private_folder(destination.parent)
        return self.folder.rename(destination)

    @property
    def prefers_light(self) -> bool:
        return os.path.lexists(self.folder / _LIGHT_THEME)

    @prefers_light.setter
    def prefers_light(self, light: bool) -> None:
        marker = self.folder / _LIGHT_THEME
        with contextlib.suppress(OSError):  # not an answer, so not worth a warning
            make_private_folder(self.folder)
            if light:
                marker.touch(0o600)
            else:
                marker.unlink()

    def _files(self, problems: list[str]) -> list[Path]:
        try:
            return [path for path in self.folder.iterdir() if path.suffix == ".json"]
        except FileNotFoundError:
            return []
        except OSError as error:
            problems.append(f"cannot open {self.folder}: {error.strerror}")
            return [self.folder / name for name in self._records]  # or a hand-in would lose them


def learners_with_answers() -> list[str]:
    folders = {path.parent for path in data_folder().glob("learners/*/*.json")}
    return sorted(learner_in(folder.name) for folder in folders)


def _file_name(item: Item) -> str:
    if isinstance(item, Position):
        return "position.json"
    if isinstance(item, Draft):
        return f"draft.{item.step}.{item.page}.{item.copy}.json"
    return f"{item.step}.{item.__struct_config__.tag}.{item.id}.json"
