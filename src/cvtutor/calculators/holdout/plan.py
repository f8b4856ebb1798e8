"""What a held-out score would cost: the rows for a margin, or the margin that rows buy."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, replace

from cvtutor.calculators.holdout.margins import Accuracy, MeanLoss, Measure
from cvtutor.calculators.holdout.typed import read_fields
from cvtutor.errors import InputError
from cvtutor.evaluation.levels import LESSON_LEVEL, check_level, percent
from cvtutor.text import counted

MOST_ROWS = 10**10
CURVE_POINTS = 60

ADVICE = (
    "If you cannot spare the rows, report the cross-validated score as the procedure's average "
    "over training samples of this size, and say that this fit is untested. A tiny held-out set "
    "can land further from the truth than cross-validation does."
)


@dataclass(frozen=True)
class HoldoutPlan:
    """`rows` held-out rows give a score to within `margin`."""

    measure: Measure
    rows: int
    margin: float
    spare_rows: int | None = None  # set when both a margin and the rows to spare were given
    reading: str = ""  # how a typed margin with no unit was taken, if that is worth saying

    @property
    def level(self) -> float:
        return self.measure.level

    @property
    def enough(self) -> bool | None:
        return None if self.spare_rows is None else self.spare_rows >= self.rows

    @property
    def spare_margin(self) -> float | None:
        return None if self.spare_rows is None else self.measure.margin(self.spare_rows)

    @property
    def summary(self) -> str:
        sentences = [
            f"With {counted(self.rows, 'held-out row')} you can score this fit to within "
            f"{self.measure.spell(self.margin)}.",
            self.measure.describe(self.rows),
        ]
        if self.spare_rows is not None:
            bought = self.measure.spell(self.measure.margin(self.spare_rows))
            outcome = "enough" if self.enough else f"{self.rows - self.spare_rows:,} too few"
            sentences.append(
                f"The {counted(self.spare_rows, 'row')} that you can spare would give {bought}: "
                f"{outcome}."
            )
        return " ".join(sentences)

    @property
    def advice(self) -> str:
        return ADVICE

    def curve(self) -> tuple[list[int], list[float]]:
        """Row counts on both sides of the answer, the answer among them, and their margins."""
        marked = {self.rows, self.spare_rows or self.rows}
        first, last = max(1, min(marked) // 5), max(2 * max(marked), CURVE_POINTS)
        step = (last - first) / (CURVE_POINTS - 1)
        counts = sorted(marked | {round(first + step * point) for point in range(CURVE_POINTS)})
        return counts, [self.measure.margin(count) for count in counts]


def plan(
    *,
    accuracy: float | None = None,
    sd: float | None = None,
    margin: float | None = None,
    rows: int | None = None,
    level: float = LESSON_LEVEL,
) -> HoldoutPlan:
    """The fewest rows for `margin`, or the margin of `rows`; with both, whether they suffice."""
    measure = _measure(accuracy, sd, level)
    if rows is not None and not 1 <= rows <= MOST_ROWS:
        raise InputError(f"the rows must number from 1 to {MOST_ROWS:,}", field="rows")
    if margin is not None:
        return HoldoutPlan(measure, _fewest_rows(measure, margin), margin, spare_rows=rows)
    if rows is None:
        raise InputError(
            "give the margin you want, the rows you can spare, or both", field="margin"
        )
    return HoldoutPlan(measure, rows, measure.margin(rows))


def plan_from_text(fields: Mapping[str, str]) -> HoldoutPlan:
    """`plan`, from what was typed for each of its keywords. Empty text means not given."""
    typed = read_fields(fields)
    answer = plan(
        accuracy=typed.accuracy,
        sd=typed.sd,
        margin=typed.margin,
        rows=typed.rows,
        level=LESSON_LEVEL if typed.level is None else typed.level,
    )
    return replace(answer, reading=typed.reading)


def _measure(accuracy: float | None, sd: float | None, level: float) -> Measure:
    check_level(level)
    if accuracy is not None and sd is not None:
        raise InputError("give an accuracy or the SD of a loss, not both", field="sd")
    if sd is not None:
        if not 0 < sd < 1e100:
            raise InputError(f"the SD must be above 0 and below 1e100, not {sd:g}", field="sd")
        return MeanLoss(sd, level)
    if accuracy is None:
        raise InputError(
            "give the accuracy you expect, or the SD of the per-row losses", field="accuracy"
        )
    if not 0 <= accuracy <= 1:
        raise InputError(
            f"the accuracy must be from 0% to 100%, not {percent(accuracy)}", field="accuracy"
        )
    return Accuracy(accuracy, level)


def _fewest_rows(measure: Measure, margin: float) -> int:
    if not 0 < margin < math.inf:
        raise InputError("the margin must be a number above 0", field="margin")
    if isinstance(measure, Accuracy) and margin >= 1:
        raise InputError("the margin of an accuracy must be below 100%", field="margin")
    if measure.margin(MOST_ROWS) > margin:
        raise InputError(
            f"a margin of {measure.spell(margin)} needs more than {MOST_ROWS:,} rows: widen it",
            field="margin",
        )
    # The margin shrinks with every added row, so the first count that fits is the fewest.
    return bisect_left(range(MOST_ROWS + 1), True, lo=1, key=lambda n: measure.margin(n) <= margin)
