"""The types of setting. Each has its label, reads what is typed, and has a form that is saved."""

import csv
import io
import os
from collections.abc import Mapping
from numbers import Integral
from numbers import Real as RealNumber
from pathlib import Path
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from cvtutor.errors import InputError
from cvtutor.numerals import parse_count, parse_number
from cvtutor.text import one_line, shorten

Saved = int | float | str
SavedSettings = dict[str, Saved]
Settings = Mapping[str, Any]  # as a study computes with them

AUTO = "auto"


class Setting(Struct, frozen=True):
    name: str
    label: str
    default: Any
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()

    def parse(self, typed: str) -> object:
        """What was typed into a field or an option, ready for `accept`."""
        return typed.strip()

    def accept(self, value: object) -> object:
        """The value to compute with, from one that was parsed, saved or passed in Python."""
        raise NotImplementedError

    def saved(self, value: Any) -> Saved:
        return value if isinstance(value, int | float) else str(value)

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)

    def refusal(self, value: object) -> InputError:
        message = f"{self.name} must be {self.allowed}, not {shorten(repr(value))}"
        return InputError(message, field=self.name)


class Count(Setting, frozen=True):
    def parse(self, typed: str) -> object:
        return parse_count(typed)

    def accept(self, value: object) -> int:
        if isinstance(value, Integral) and not isinstance(value, bool):
            count = int(value)
            if self.low <= count <= self.high:
                return count
        raise self.refusal(value)

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"


class CountOrAuto(Count, frozen=True):
    """`auto` leaves the number to the study."""

    def parse(self, typed: str) -> object:
        return AUTO if typed.strip().lower() == AUTO else super().parse(typed)

    def accept(self, value: object) -> Any:
        return AUTO if value is None or value == AUTO else super().accept(value)


class Real(Setting, frozen=True):
    def parse(self, typed: str) -> float:
        return parse_number(typed)

    def accept(self, value: object) -> float:
        if isinstance(value, RealNumber) and self.low <= float(value) <= self.high:
            return float(value)
        raise self.refusal(value)

    @property
    def allowed(self) -> str:
        return f"a number from {self.low:,g} to {self.high:,g}"


class OneOf(Setting, frozen=True):
    def parse(self, typed: str) -> object:
        return typed.strip().lower()

    def accept(self, value: object) -> object:
        if isinstance(value, str) and value in self.choices:
            return value
        raise self.refusal(value)

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.choices)}"


class Model(OneOf, frozen=True):
    """A built-in model's name, or a scikit-learn estimator.

    An estimator is saved as a label and never rebuilt from it: nothing saved may run code.
    """

    def accept(self, value: object) -> object:
        return value if is_estimator(value) else super().accept(value)

    def saved(self, value: Any) -> str:
        return one_line(repr(value)) if is_estimator(value) else str(value)


class TypedCode(Struct, frozen=True):
    """`MODULE:NAME` or `FILE.py:NAME`, as typed just now. Only `OwnModel.parse` makes one."""

    source: str
    name: str

    def __str__(self) -> str:
        return f"{self.source}:{self.name}"


class OwnModel(Model, frozen=True):
    """Also takes the place of a model in the learner's code, when that is typed.

    It is saved as a string, and a string is refused, so no saved file can cause an import.
    """

    def parse(self, typed: str) -> object:
        source, colon, name = typed.strip().rpartition(":")
        return TypedCode(source, name) if colon and source and name else super().parse(typed)

    def accept(self, value: object) -> object:
        return value if isinstance(value, TypedCode) else super().accept(value)

    @property
    def allowed(self) -> str:
        return (
            f"{super().allowed}; a typed MODULE:NAME or FILE.py:NAME; or, in Python, an estimator"
        )


class Name(Setting, frozen=True):
    """Of something that only the run can look up, such as a column. Empty for none."""

    def accept(self, value: object) -> str:
        if isinstance(value, str):
            return value
        raise self.refusal(value)

    @property
    def allowed(self) -> str:
        return "a name"


class Names(Setting, frozen=True):
    """Typed and saved as one line of CSV."""

    def accept(self, value: object) -> tuple[str, ...]:
        if isinstance(value, str):
            value = next(csv.reader([one_line(value)], skipinitialspace=True))
        if isinstance(value, list | tuple) and all(isinstance(name, str) for name in value):
            return tuple(filter(None, value))
        raise self.refusal(value)

    def saved(self, value: Any) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()

    @property
    def allowed(self) -> str:
        return "names, with commas between them"


class DataFile(Setting, frozen=True):
    """Saved in full, so that it names the same file from any folder. `-` is standard input."""

    def accept(self, value: object) -> str:
        if isinstance(value, str | os.PathLike):
            path = os.fspath(value)
            return path if path in ("-", self.default) else str(Path(path).absolute())
        raise self.refusal(value)

    @property
    def allowed(self) -> str:
        return "the path of a file"


SEED = Count("seed", "Seed", 0, 0, 2**32 - 1)
FOLDS = Count("folds", "Folds", 10, 2, 100_000)


def check_folds(settings: Settings) -> None:
    rows, folds = settings["rows"], settings["folds"]
    if folds > rows:
        raise InputError(
            f"each fold needs a row, so {rows:,} rows are too few for {folds:,} folds;"
            f" use at most {rows:,} folds, which is leave-one-out",
            field="folds",
        )


def is_estimator(value: object) -> bool:
    """Whether this is a scikit-learn estimator, judged without importing scikit-learn."""
    methods = ("fit", "predict", "get_params")
    return not isinstance(value, type) and all(hasattr(value, method) for method in methods)
