"""The files and folders inside a workshop's folder, and how to open it."""

import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from cvtutor.answers.history import decode
from cvtutor.answers.records import FORMAT, Slug, new_id
from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE, read_bytes
from cvtutor.lesson.content.schema import Plan
from cvtutor.workshop.folder.accounts import account_name, my_account
from cvtutor.workshop.folder.agenda import Agenda

CONFIG_FILE = "workshop.json"
LARGEST_HAND_IN = 2 * MEGABYTE
MOST_RECORDS = 2_000  # in one hand-in; a workshop saves about 100
READ_ONLY, PRIVATE = 0o755, 0o700  # to other accounts

Logins = Literal["unknown", "shared", "own"]

# Format 1 stored no plan. Every room used this one, and could finish without its optional steps.
_FORMAT_1_STEPS = """claim folds targets correlation spread coverage digits holdout procedures
    limits recap rewrite own-report holdout-plan two-scores card"""
_FORMAT_1_OPTIONAL = ("limits", "own-report", "holdout-plan", "two-scores", "card")


class Config(Struct, frozen=True, kw_only=True):
    """The options that `workshop init` was given, as stored in workshop.json."""

    format: int = FORMAT
    id: Slug = field(default_factory=new_id)
    logins: Logins = "unknown"
    rehearsal: bool = False
    plan: Plan | None = None
    report: str = ""  # the instructor's example
    table: Annotated[str, Meta(pattern=r"\A[\w-]+\.csv\Z")] | None = None  # a file in `examples`
    target: str = ""


@dataclass(frozen=True)
class Folder:
    """An open workshop folder."""

    path: Path
    config: Config

    @cached_property
    def agenda(self) -> Agenda:
        if self.config.plan is None:
            return Agenda(Plan(name="", steps=tuple(_FORMAT_1_STEPS.split())), _FORMAT_1_OPTIONAL)
        return Agenda(self.config.plan)

    @property
    def audience(self) -> str:
        """What consent is tied to. It differs for a copy, a new location or a new owner."""
        parts = (self.config.id, str(self.instructor), str(self.path.resolve()))
        return sha256(b"\0".join(map(os.fsencode, parts))).hexdigest()[:20]

    @property
    def hand_ins(self) -> Path:
        """The folder that learners' own copies of cvtutor write in."""
        return self.path / "hand-ins"

    @property
    def received(self) -> Path:
        """The folder for files that learners send to the instructor."""
        return self.path / "received"

    @property
    def holds(self) -> Path:
        return self.path / "holds"

    @property
    def examples(self) -> Path:
        return self.path / "examples"

    @property
    def plan_file(self) -> Path:
        """A copy of the plan, for laptops."""
        return self.path / "plan.toml"

    @property
    def projected(self) -> Path:
        """The file that lists the learners' texts that the instructor has chosen to show."""
        return self.received / ".projected"

    @property
    def instructor(self) -> int:
        return self.path.stat().st_uid

    @property
    def lets_me_read(self) -> bool:
        return my_account() in (self.instructor, 0)

    @property
    def repair_command(self) -> str:
        return self.command("rehearse" if self.config.rehearsal else "init")

    def command(self, verb: str) -> str:
        return as_typed("cvtutor", "workshop", verb, self.path)


def as_typed(*words: str | Path) -> str:
    """Return a command line, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(map(str, words))


def open_folder(given: Path) -> Folder:
    path = given.expanduser().absolute()
    try:
        if not path.is_dir():
            raise InputError(f"there is no workshop folder at {path}; check the path")
        if not (path / CONFIG_FILE).is_file():
            raise InputError(
                f"{path} is not a workshop; an instructor makes one with 'cvtutor workshop init'"
            )
    except OSError as error:
        raise InputError(f"cannot reach the workshop at {path}: {error.strerror}") from error
    data = read_bytes(path / CONFIG_FILE, MEGABYTE)
    try:
        return Folder(path, decode(data, Config))
    except InputError as error:
        raise InputError(
            f"{path / CONFIG_FILE} cannot be read ({error}); the instructor can delete it and "
            "run 'cvtutor workshop init' again"
        ) from error


def open_as_instructor(given: Path) -> Folder:
    folder = open_folder(given)
    if not folder.lets_me_read:
        raise InputError(
            f"only the instructor's account ({account_name(folder.instructor)}) can read the "
            f"hand-ins in {folder.path}"
        )
    return folder
