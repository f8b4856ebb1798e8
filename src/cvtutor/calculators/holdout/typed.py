"""The settings of a held-out plan, as people type them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.numerals import is_percentage, parse_amount, parse_count, parse_number, parse_share
from cvtutor.text import shorten

T = TypeVar("T")

# As a share, a margin this wide would take in every accuracy.
_WIDEST_USEFUL_SHARE = 0.5
# In points, a finer margin would take more rows than most people have.
_FINEST_USUAL_POINTS = 0.1
# Above this accuracy, hundredths of a point do matter.
_NEARLY_PERFECT = 0.99


@dataclass(frozen=True)
class TypedPlan:
    accuracy: float | None
    sd: float | None
    margin: float | None
    rows: int | None
    level: float | None
    reading: str  # spells out a bare margin whose unit is not the accuracy's


def read_fields(fields: Mapping[str, str]) -> TypedPlan:
    given = {name: text for name, text in fields.items() if text.strip()}

    def read(name: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(given[name]) if name in given else None
        except Doubt:
            raise
        except InputError as error:
            raise InputError(f"{name}: {error}", field=name) from error

    accuracy, sd = read("accuracy", parse_share), read("sd", parse_amount)
    if accuracy is not None:
        margin, reading = read(
            "margin", lambda text: _accuracy_margin(text, given["accuracy"])
        ) or (None, "")
    else:
        margin, reading = read("margin", lambda text: _loss_margin(text, given.get("sd"))), ""
    return TypedPlan(
        accuracy, sd, margin, read("rows", parse_count), read("level", parse_share), reading
    )


def _accuracy_margin(text: str, accuracy: str) -> tuple[float, str]:
    value = parse_number(text)
    if is_percentage(text) or value <= 0:
        return value, ""
    as_points = value / 100, f"The margin {value:g} was read as {value:g}%."
    in_percent = is_percentage(accuracy) or parse_number(accuracy) > 1
    if value >= 1:
        return (value / 100, "") if in_percent and value > 1 else as_points
    if in_percent and value >= _WIDEST_USEFUL_SHARE:
        return as_points
    if not in_percent and value < _WIDEST_USEFUL_SHARE:
        return value, ""
    if in_percent and value < _FINEST_USUAL_POINTS and parse_share(accuracy) <= _NEARLY_PERFECT:
        return value, f"The margin {value:g} was read as {100 * value:g}%."
    cause = f"the margin '{shorten(text)}' could be {value:g} or {100 * value:g} percentage points"
    raise Doubt(cause, "Which is meant?", "margin", [f"{value:g}%", f"{100 * value:g}%"])


def _loss_margin(text: str, sd: str | None) -> float:
    margin = parse_amount(text)
    if sd is not None and is_percentage(text) != is_percentage(sd):
        raise InputError(
            f"'{shorten(text)}' and the SD, '{shorten(sd)}', need the same unit: "
            "write both as plain numbers, in the units of the loss"
        )
    return margin
