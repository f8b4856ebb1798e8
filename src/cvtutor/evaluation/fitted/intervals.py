"""Intervals for one fitted model's score on held-out rows.

benchmarks/score_coverage.py measures their coverage. Widen a limit here only after adding its
case there.

References
----------
Hall (1992), "On the removal of skewness by transformation", JRSS B 54.
DeLong, DeLong and Clarke-Pearson (1988), "Comparing the areas under two or more correlated
receiver operating characteristic curves", Biometrics 44.
"""

import math

from cvtutor.evaluation.fitted.effects import Effects, HeldOutRows
from cvtutor.evaluation.fitted.proportions import (
    binomial_size,
    f1_interval,
    fewest_rows,
    rounded_up,
    wilson_interval,
    z_quantile,
)
from cvtutor.evaluation.interval_limits import FEWEST_OF_A_CLASS, FEWEST_UNITS, Refusal
from cvtutor.evaluation.intervals import Interval, t_quantile
from cvtutor.text import counted

FEWEST = {"row": FEWEST_UNITS, "group": 20, "period": 4}
FEWEST_FOR_SCORERS = 30
MEASURED_SCORERS = ("average_precision", "brier_score")
_FEWEST_OF_TWO_CLASSES = 3

NO_SPREAD = Refusal(
    "Every row has the same error, so the rows show nothing of how the error varies.",
    "Check that the predictions were not computed from the target.",
)


def mean_interval(effects: Effects, level: float, slack: float = 0.0) -> tuple[float, float]:
    """Return an interval for a mean whose terms may be skewed.

    Each end is the further of Student's and of Hall's, which corrects for skewness. Rows that
    lack the rare large losses have a low mean and a low variance too, so Student's alone misses.
    `slack` is added at both ends.
    """
    t, skew = t_quantile(effects.degrees_of_freedom, level), effects.skew
    below, above = max(t, _undo_hall(t, skew)), min(-t, _undo_hall(-t, skew))
    error = effects.standard_error
    return effects.estimate - below * error - slack, effects.estimate - above * error + slack


def mean_p_value(effects: Effects, slack: float = 0.0) -> float:
    """Return the two-sided p-value for a mean of zero. It agrees with `mean_interval`."""
    from scipy.special import stdtr  # slow to import, and most metrics never need it

    t = max(abs(effects.estimate) - slack, 0) / effects.standard_error
    skew = effects.skew if effects.estimate > 0 else -effects.skew
    hall = t + skew * t**2 / 3 + skew**2 * t**3 / 27 + skew / 6
    return min(1.0, 2 * float(stdtr(effects.degrees_of_freedom, -min(t, hall))))


def _undo_hall(quantile: float, skew: float) -> float:
    """Return the t statistic that Hall's transformation turns into this quantile."""
    if abs(skew) < 1e-6:
        return quantile
    return 3 / skew * (math.cbrt(1 + skew * (quantile - skew / 6)) - 1)


def fitted_interval(rows: HeldOutRows, effects: Effects, level: float) -> Interval:
    """Return a fitted model's score with an interval, or with the reason why it has none.

    Parameters
    ----------
    rows : HeldOutRows
    effects : Effects
        What `effects_of` gives for the model's predictions.
    level : float
        How often the interval should hold the model's true score.

    Returns
    -------
    Interval
    """
    bare = Interval(effects.estimate, effects.standard_error)
    if refusal := refusal_for_rows(rows) or _refusal_for_model(rows, effects):
        return bare.refused(refusal)
    return Interval(bare.estimate, bare.standard_error, *_ends(rows, effects, level))


def rows_for_margin(rows: HeldOutRows, effects: Effects, margin: float, level: float) -> int | None:
    """Return about how many rows like these give an interval that reaches only `margin` away."""

    def margin_of(count: int) -> float:
        growth = count / len(rows.y)
        if rows.measure.shape == "proportion":
            error, size = standard_error / math.sqrt(growth), effects.size * growth
            low, high = _proportion(rows, effects.estimate, error, size, z_quantile(level))
            return max(effects.estimate - low, high - effects.estimate)
        return widest / math.sqrt(growth)

    standard_error = effects.standard_error
    widest = max(abs(end - effects.estimate) for end in _ends(rows, effects, level))
    return rounded_up(fewest_rows(margin_of, margin))


def _ends(rows: HeldOutRows, effects: Effects, level: float) -> tuple[float, float]:
    estimate = effects.estimate
    match rows.measure.shape:
        case "proportion" if rows.groups is None:
            z = z_quantile(level)
            return _proportion(rows, estimate, effects.standard_error, effects.size, z)
        case "proportion":
            t = t_quantile(effects.degrees_of_freedom, level)
            low, high = _proportion(rows, estimate, effects.standard_error, effects.size, t)
            if rows.are_periods:
                return low, high
            # A kind of group that is this common may still be absent from the held-out rows.
            unseen = 1 - (1 - level) ** (1 / rows.effective_units)
            return min(low, estimate * (1 - unseen)), max(high, estimate + (1 - estimate) * unseen)
        case "root":
            low, high = mean_interval(Effects(estimate**2, 2 * estimate * effects.values), level)
            return math.sqrt(max(low, 0)), math.sqrt(high + effects.unseen)
    low, high = mean_interval(effects, level)
    if rows.measure.metric.lower_is_better:
        return max(low, 0), high + effects.unseen
    if effects.unseen:  # the row would add to the target's variance as well as to the error
        low = min(low, low / (1 + effects.unseen / float(rows.y.var())))
    return low, min(high, 1)


def _proportion(
    rows: HeldOutRows, share: float, standard_error: float, largest: float, z: float
) -> tuple[float, float]:
    if rows.measure.name == "f1" and rows.target.classes == 2:
        return f1_interval(share, standard_error, largest, z)
    return wilson_interval(share, binomial_size(share, standard_error, largest), z)


def refusal_for_rows(rows: HeldOutRows) -> Refusal | None:
    """Refuse metrics whose coverage has not been measured, and rows that are too few."""
    metric, unit = rows.measure.metric, rows.unit
    is_measured = isinstance(metric.scorer, str) and metric.name in MEASURED_SCORERS
    if metric.needs == "scorer" and not is_measured:
        return Refusal(
            "The interval is not known to be reliable for this metric.",
            f"Use a metric such as {'accuracy or AUC' if rows.target.classes else 'MAE or RMSE'}.",
        )
    fewest, of_a_class = (
        (FEWEST_FOR_SCORERS,) * 2 if is_measured else (FEWEST[unit], fewest_of_a_class(rows))
    )
    if (worth := int(rows.effective_units + 1e-9)) < fewest:
        reason = f"The model was tested on only {counted(rows.units, unit)}."
        if rows.units >= fewest:
            reason = f"The {rows.units:,} groups are so uneven that they count as {worth}."
        return Refusal(reason, f"An interval needs at least {fewest} {unit}s.")
    if rows.target.classes:
        counts = rows.units_of_each_class
        if (rarest := int(counts[counts > 0].min())) < of_a_class:
            return Refusal(
                f"The rarest class appears in only {counted(rarest, unit)}.",
                f"Hold out at least {of_a_class} {unit}s of each class.",
            )
    return None


def fewest_of_a_class(rows: HeldOutRows) -> int:
    """Return how many rows each class needs. A mean over all the rows needs the fewest."""
    if rows.measure.name not in ("accuracy", "log_loss"):
        return FEWEST_OF_A_CLASS
    return _FEWEST_OF_TWO_CLASSES if rows.target.classes == 2 else 0


def _refusal_for_model(rows: HeldOutRows, effects: Effects) -> Refusal | None:
    measure = rows.measure
    if measure.shape == "proportion":
        if measure.name == "precision" and effects.size < FEWEST_OF_A_CLASS:
            return Refusal(
                "The model predicts the class so rarely that its precision cannot be measured.",
                "Hold out more rows, or use recall or F1 as the metric.",
            )
        return None
    return None if effects.standard_error > 1e-12 * abs(effects.estimate) else NO_SPREAD
