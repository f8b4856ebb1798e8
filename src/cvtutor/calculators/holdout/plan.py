"""The rows that a margin needs, or the margin that some rows give."""

import math
from dataclasses import dataclass

from cvtutor.calculators.holdout.margins import ERROR_RATE, Expected, Mean, Proportion
from cvtutor.doubt import Doubt, option
from cvtutor.errors import InputError
from cvtutor.evaluation.fitted.proportions import MOST_ROWS, fewest_rows
from cvtutor.evaluation.levels import LESSON_LEVEL, check_level, percent
from cvtutor.evaluation.metrics import METRICS, Metric, canonical
from cvtutor.text import counted, shorten

CURVE_POINTS = 60
PLANNED = {"error": ERROR_RATE} | {
    name: metric for name, metric in METRICS.items() if name not in ("f1_macro", "log_loss")
}
ADVICE = (
    "If you cannot hold out enough rows, report the cross-validated score as the procedure's"
    " average, and say that the fitted model is untested. A very small held-out set can be further"
    " from the truth than cross-validation is."
)


@dataclass(frozen=True)
class HoldoutPlan:
    """A number of held-out rows, and the margin that they give.

    Attributes
    ----------
    expected : Proportion or Mean
        The score that the plan expects.
    rows : int
    margin : float
        The distance from the score to the further end of its interval.
    spare_rows : int or None
        The rows that the user has, if they gave both a margin and rows.
    reading : str
        A sentence on how a margin with no unit was read, if that was not obvious.
    """

    expected: Expected
    rows: int
    margin: float
    spare_rows: int | None = None
    reading: str = ""

    @property
    def level(self) -> float:
        return self.expected.level

    @property
    def enough(self) -> bool | None:
        return None if self.spare_rows is None else self.spare_rows >= self.rows

    @property
    def spare_margin(self) -> float | None:
        return None if self.spare_rows is None else self.expected.margin(self.spare_rows)

    @property
    def headline(self) -> str:
        words = self.expected.metric.words if self.expected.metric else "mean loss"
        return (
            f"With {counted(self.rows, 'held-out row')}, we can measure the fitted model's {words}"
            f" to within {self.expected.spell(self.margin)}."
        )

    @property
    def summary(self) -> str:
        sentences = [self.headline, self.expected.describe(self.rows)]
        if self.spare_rows is not None:
            margin = self.expected.spell(self.expected.margin(self.spare_rows))
            outcome = "have enough" if self.enough else f"need {self.rows - self.spare_rows:,} more"
            sentences.append(
                f"Your {counted(self.spare_rows, 'row')} would give a margin of {margin}, so you"
                f" {outcome}."
            )
        return " ".join(sentences)

    @property
    def advice(self) -> str:
        return ADVICE

    def curve(self) -> tuple[list[int], list[float]]:
        """Return numbers of rows around the answer, including the answer, and their margins."""
        marked = {self.rows, self.spare_rows or self.rows}
        first, last = max(1, min(marked) // 5), max(2 * max(marked), CURVE_POINTS)
        step = (last - first) / (CURVE_POINTS - 1)
        counts = sorted(marked | {round(first + step * point) for point in range(CURVE_POINTS)})
        return counts, [self.expected.margin(count) for count in counts]


def planned_metric(typed: str) -> Metric | None:
    """Return the metric with this name, if an expected score is enough to plan for it."""
    return PLANNED.get(canonical(typed).removesuffix("_rate"))


def plan(
    metric: str = "accuracy",
    score: float | None = None,
    *,
    positives: float | None = None,
    sd: float | None = None,
    margin: float | None = None,
    rows: int | None = None,
    level: float = LESSON_LEVEL,
) -> HoldoutPlan:
    """Find the fewest held-out rows for a margin, or the margin of some rows.

    Parameters
    ----------
    metric : str, default "accuracy"
    score : float, optional
        The score that you expect.
    positives : float, optional
        The share of rows in the positive class. AUC, F1, precision, recall and balanced accuracy
        need it.
    sd : float, optional
        For any mean loss, its standard deviation between rows. It takes the place of `score`.
    margin, rows : optional
        Give either, or both to learn whether the rows are enough.
    level : float, default 0.9

    Returns
    -------
    HoldoutPlan

    Examples
    --------
    >>> plan("accuracy", 0.94, margin=0.02).rows
    498
    """
    check_level(level)
    expected = _expected(metric, score, positives, level) if sd is None else _with_sd(sd, level)
    if rows is not None and not 1 <= rows <= MOST_ROWS:
        raise InputError(f"the rows must number from 1 to {MOST_ROWS:,}", field="rows")
    if margin is not None:
        return HoldoutPlan(expected, _rows_for(expected, margin), margin, spare_rows=rows)
    if rows is None:
        message = "give the margin that you want, the rows that you can hold out, or both"
        raise InputError(message, field="margin")
    return HoldoutPlan(expected, rows, expected.margin(rows))


def _with_sd(sd: float, level: float) -> Mean:
    if not 0 < sd < 1e100:
        raise InputError(f"the SD must be above 0 and below 1e100, not {sd:g}", field="sd")
    return Mean(sd, level)


def _expected(name: str, score: float | None, positives: float | None, level: float) -> Expected:
    if not (metric := planned_metric(name)):
        raise InputError(
            f"there is no plan for '{shorten(name)}' from its score alone. Use one of"
            f" {', '.join(PLANNED)}. For any other mean loss, give its SD between rows",
            field="metric",
        )
    if score is None:
        message = f"give the {metric.words} that you expect, or the SD of the loss between rows"
        raise InputError(message, field="score")
    if metric.shape != "proportion":
        if not 0 < score < (1 if metric.shape == "r2" else 1e100):
            limits = "between 0 and 1" if metric.shape == "r2" else "above 0"
            raise InputError(f"the {metric.words} must be {limits}, not {score:g}", field="score")
        return Mean.with_normal_errors(metric, score, level)
    if not 0 <= score <= 1:
        message = f"the {metric.words} must be from 0% to 100%, not {percent(score)}"
        raise InputError(message, field="score")
    if metric.name in ("accuracy", "error"):
        return Proportion(metric, score, level)
    if positives is None:
        raise Doubt(
            f"the margin of {metric.phrase} depends on how rare the positive class is",
            "What share of the rows is positive?",
            "positives",
            usage=option("positives", "SHARE"),
        )
    if not 1e-9 <= positives <= 1 - 1e-9:
        message = "the share of positive rows must be above 0% and below 100%, such as 10%"
        raise InputError(message, field="positives")
    return Proportion(metric, score, level, positives)


def _rows_for(expected: Expected, margin: float) -> int:
    if not 0 < margin < math.inf:
        raise InputError("the margin must be a number above 0", field="margin")
    if isinstance(expected, Proportion) and margin >= 1:
        message = f"the margin of {expected.metric.phrase} must be below 100%"
        raise InputError(message, field="margin")
    if (rows := fewest_rows(expected.margin, margin)) > MOST_ROWS:
        raise InputError(
            f"a margin of {expected.spell(margin)} needs more than {MOST_ROWS:,} rows, so widen it",
            field="margin",
        )
    return rows
