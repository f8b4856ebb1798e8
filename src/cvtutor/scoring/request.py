"""What the user asks of `cvtutor score`, as they typed it."""

import shlex
from dataclasses import dataclass, fields, replace
from typing import Self

from cvtutor.doubt import option
from cvtutor.errors import InputError
from cvtutor.evaluation.levels import LESSON_LEVEL, check_level
from cvtutor.numerals import parse_number, parse_share

KINDS = ("probabilities", "percentages", "scores")


@dataclass(frozen=True)
class Request:
    """The file and the options of `cvtutor score`. Empty text means that an option is not given."""

    file: str = ""
    sheet: str = ""
    where: tuple[str, ...] = ()
    target: str = ""
    prediction: tuple[str, ...] = ()
    metric: str = ""
    groups: str = ""
    time: tuple[str, ...] = ()
    positive: str = ""
    probability_of: tuple[str, ...] = ()
    other_class: tuple[str, ...] = ()
    kind: str = ""
    threshold: str = ""
    level: str = ""
    unit: str = ""

    def answered(self, field: str, text: str) -> Self:
        """Return the request with one more option."""
        name = field.replace("-", "_")
        before = getattr(self, name)
        return replace(self, **{name: (*before, text) if isinstance(before, tuple) else text})  # type: ignore[arg-type]

    def parsed_level(self) -> float:
        with InputError.about("level"):
            level = parse_share(self.level) if self.level else LESSON_LEVEL
        check_level(level)
        return level

    def parsed_threshold(self) -> float | None:
        parse = parse_number if self.kind == "scores" else parse_share
        with InputError.about("threshold"):
            return parse(self.threshold) if self.threshold else None

    def command(self) -> str:
        """Return the command line that makes this request."""
        words = ["cvtutor score", shlex.quote(self.file)]
        for field in fields(self)[1:]:
            if value := getattr(self, field.name):
                values = value if isinstance(value, tuple) else [value]
                words.append(option(field.name.replace("_", "-"), *values))
        return " ".join(words)
