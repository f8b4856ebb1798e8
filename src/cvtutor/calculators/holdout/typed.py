"""Making a plan from its settings as people type them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from cvtutor.calculators.holdout.plan import PLANNED, HoldoutPlan, plan, planned_metric
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.evaluation.levels import LESSON_LEVEL
from cvtutor.numerals import is_percentage, parse_amount, parse_count, parse_number, parse_share
from cvtutor.text import shorten

T = TypeVar("T")

# As a share, a margin this wide would include every score.
_WIDEST_USEFUL_SHARE = 0.5
# In points, a finer margin would take more rows than most people have.
_FINEST_USUAL_POINTS = 0.1
# Above this score, hundredths of a point do matter.
_NEARLY_PERFECT = 0.99

# Each of these fields gives a metric and its expected score together.
_SHORTHANDS = ("accuracy", "auc")


def plan_from_text(fields: Mapping[str, str]) -> HoldoutPlan:
    """Call `plan` with the text that was typed for each setting. Empty text is not given.

    >>> plan_from_text({"auc": "0,81", "positives": "10%", "margin": "0.03"}).rows
    1720
    """
    given = {name: text for name, text in fields.items() if text.strip()}

    def read(name: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(given[name]) if name in given else None
        except Doubt:
            raise
        except InputError as error:
            raise InputError(f"{name}: {error}", field=name) from error

    sources = [name for name in (*_SHORTHANDS, "score", "sd") if name in given]
    if len(sources) > 1:
        raise InputError(f"give {sources[0]} or {sources[1]}, not both", field=sources[1])
    source = sources[0] if sources else "score"
    name = source if source in _SHORTHANDS else given.get("metric", "accuracy")
    metric = planned_metric(name)
    if source in _SHORTHANDS and planned_metric(given.get("metric", name)) != metric:
        raise InputError(f"give {source} or another metric, not both", field="metric")
    if source == "score" and source in given and "metric" not in given:
        names = ["error rate" if name == "error" else name for name in PLANNED]
        raise Doubt("the score has no metric", "Which metric is it?", "metric", names)

    is_share = source != "sd" and metric is not None and metric.shape in ("proportion", "r2")
    value = read(
        source, parse_share if metric and is_share and metric.name != "r2" else parse_amount
    )
    if is_share and value is not None:
        margin, reading = read("margin", lambda text: _share_margin(text, given[source])) or (
            None,
            "",
        )
    else:
        margin, reading = read("margin", lambda text: _loss_margin(text, given.get(source))), ""
    level = read("level", parse_share)
    answer = plan(
        name,
        None if source == "sd" else value,
        positives=read("positives", parse_share),
        sd=value if source == "sd" else None,
        margin=margin,
        rows=read("rows", parse_count),
        level=LESSON_LEVEL if level is None else level,
    )
    return replace(answer, reading=reading)


def _share_margin(text: str, score: str) -> tuple[float, str]:
    """Return the margin of a score from 0 to 1, and a sentence if its unit had to be inferred."""
    value = parse_number(text)
    if is_percentage(text) or value <= 0:
        return value, ""
    as_points = value / 100, f"The margin {value:g} was read as {value:g}%."
    in_percent = is_percentage(score) or parse_number(score) > 1
    if value >= 1:
        return (value / 100, "") if in_percent and value > 1 else as_points
    if in_percent and value >= _WIDEST_USEFUL_SHARE:
        return as_points
    if not in_percent and value < _WIDEST_USEFUL_SHARE:
        return value, ""
    if in_percent and value < _FINEST_USUAL_POINTS and parse_share(score) <= _NEARLY_PERFECT:
        return value, f"The margin {value:g} was read as {100 * value:g}%."
    cause = f"the margin '{shorten(text)}' could be {value:g} or {100 * value:g} percentage points"
    raise Doubt(cause, "Which is meant?", "margin", [f"{value:g}%", f"{100 * value:g}%"])


def _loss_margin(text: str, loss: str | None) -> float:
    margin = parse_amount(text)
    if loss is not None and is_percentage(text) != is_percentage(loss):
        raise InputError(
            f"'{shorten(text)}' and '{shorten(loss)}' need the same unit. Write both as plain"
            " numbers, in the units of the loss"
        )
    return margin
