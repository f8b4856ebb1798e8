"""The types of setting. Each type reads typed text, checks a value, and converts it for saving."""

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
Settings = Mapping[str, Any]  # checked values, which may include objects such as an estimator

AUTO = "auto"


class Setting(Struct, frozen=True):
    """One setting of a study.

    Attributes
    ----------
    name : str
        The keyword in Python. The command's option has - in place of _.
    label : str
        What a form calls the setting.
    default : object
        The value that is used when none is given.
    low, high : float
        The smallest and largest values, for a number.
    choices : tuple of str
        The allowed values, for a choice.

    Examples
    --------
    >>> from cvtutor import studies
    >>> rows = studies.find("digits").setting("rows")
    >>> rows.default, rows.allowed
    (300, 'a whole number from 50 to 900')
    """

    name: str
    label: str
    default: Any
    low: float = 0
    high: float = 0
    choices: tuple[str, ...] = ()

    def parse(self, typed: str) -> object:
        """Convert the text of a field or an option to a value for `accept`."""
        return typed.strip()

    def accept(self, value: object) -> object:
        """Check a value and return the form that a study uses, or raise `InputError`."""
        raise NotImplementedError

    def saved(self, value: Any) -> Saved:
        """Return the value as a number or a string, which JSON can hold."""
        return value if isinstance(value, int | float) else str(value)

    @property
    def allowed(self) -> str:
        """The allowed values, in words."""
        raise NotImplementedError

    def but(self, **changes: object) -> Self:
        """Return a copy with some attributes changed."""
        return replace(self, **changes)

    def refusal(self, value: object) -> InputError:
        """Return the error for a value that is not allowed."""
        message = f"{self.name} must be {self.allowed}, not {shorten(repr(value))}"
        return InputError(message, field=self.name)


class Count(Setting, frozen=True):
    """A whole number from `low` to `high`."""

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
    """A whole number, or `auto` to let the study choose."""

    def parse(self, typed: str) -> object:
        return AUTO if typed.strip().lower() == AUTO else super().parse(typed)

    def accept(self, value: object) -> Any:
        return AUTO if value is None or value == AUTO else super().accept(value)


class Real(Setting, frozen=True):
    """A number from `low` to `high`."""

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
    """One of the names in `choices`."""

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

    An estimator is saved as a label. It is never rebuilt from that label, because a saved file must
    not be able to run code.
    """

    def accept(self, value: object) -> object:
        return value if is_estimator(value) else super().accept(value)

    def saved(self, value: Any) -> str:
        return one_line(repr(value)) if is_estimator(value) else str(value)


class TypedCode(Struct, frozen=True):
    """A `MODULE:NAME` or `FILE.py:NAME` that the user typed. Only `OwnModel.parse` makes one."""

    source: str
    name: str

    def __str__(self) -> str:
        return f"{self.source}:{self.name}"


class OwnModel(Model, frozen=True):
    """A `Model` that may also be typed as the location of an estimator in the user's code.

    The location is saved as a string, and `accept` refuses such a string. So a saved file can never
    cause an import.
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
    """A name that only the run can check, such as a column's. An empty string means none."""

    def accept(self, value: object) -> str:
        if isinstance(value, str):
            return value
        raise self.refusal(value)

    @property
    def allowed(self) -> str:
        return "a name"


class Names(Setting, frozen=True):
    """A list of names, which is typed and saved as one line of CSV."""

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
    """A file's path, or `-` for standard input. It is made absolute, to work from any folder."""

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
    """Raise `InputError` if there are more folds than rows."""
    rows, folds = settings["rows"], settings["folds"]
    if folds > rows:
        raise InputError(
            f"each fold needs a row, so {rows:,} rows are too few for {folds:,} folds;"
            f" use at most {rows:,} folds, which is leave-one-out",
            field="folds",
        )


def is_estimator(value: object) -> bool:
    """Return whether this is a scikit-learn estimator, without importing scikit-learn."""
    methods = ("fit", "predict", "get_params")
    return not isinstance(value, type) and all(hasattr(value, method) for method in methods)
