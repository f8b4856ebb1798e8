"""Paired tests between fitted models that were scored on the same held-out rows.

References
----------
Bonett and Price (2012), "Adjusted Wald confidence interval for a difference of binomial
proportions based on paired data", Journal of Educational and Behavioral Statistics 37.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal, NamedTuple

from cvtutor.evaluation.fitted.effects import Effects, HeldOutRows
from cvtutor.evaluation.fitted.intervals import mean_interval, mean_p_value
from cvtutor.evaluation.fitted.proportions import rounded_up, z_quantile
from cvtutor.evaluation.intervals import Interval, t_quantile

POWER = 0.8  # the chance that the rows we call enough will show a real difference
_ROUNDING = 1e-12


class Scored(NamedTuple):
    """One model's name, its effects, and its score with an interval."""

    name: str
    effects: Effects
    interval: Interval


@dataclass(frozen=True)
class FittedComparison:
    """The difference between two fitted models on the same rows.

    Attributes
    ----------
    a, b : str
        The two models. `a` has the higher score, whichever direction is better.
    better : str or None
        The one with the better score on these rows, or None for a tie.
    difference : float
        The score of `a` minus the score of `b`, which is never negative.
    interval : tuple of float or None
        An interval for the true difference.
    p : float or None
        The two-sided p-value for no difference.
    outcome : {"separated", "cannot_tell", "identical", "untested"}
        The result for this pair alone. A pair is untested if either score has no interval, or if
        a few very large squared errors could reverse the difference.
    rows_needed : int or None
        Where these rows cannot tell, about how many would have an 80% chance of showing a true
        difference of this size.
    """

    a: str
    b: str
    better: str | None
    difference: float
    interval: tuple[float, float] | None
    p: float | None
    outcome: Literal["separated", "cannot_tell", "identical", "untested"]
    rows_needed: int | None = None


def compare_fitted(rows: HeldOutRows, one: Scored, other: Scored, level: float) -> FittedComparison:
    """Test the difference between two models' scores, pairing them row by row or group by group.

    For accuracy this is Bonett and Price's interval, and for AUC it is DeLong's test with their
    adjustment. For a loss it is the paired t test, widened for skewed differences.
    """
    a, b = sorted([one, other], key=lambda model: model.effects.estimate, reverse=True)
    noise = _ROUNDING * max(abs(a.effects.estimate), abs(b.effects.estimate))
    difference = a.effects.estimate - b.effects.estimate
    difference = difference if difference > noise else 0.0
    better = (b if rows.measure.metric.lower_is_better else a).name if difference else None
    bare = a.name, b.name, better, difference
    if a.interval.declined or b.interval.declined or a.effects.unseen or b.effects.unseen:
        return FittedComparison(*bare, None, None, "untested")

    size = min(a.effects.size, b.effects.size)
    gap = Effects(difference, a.effects.values - b.effects.values, size)
    is_constant = gap.standard_error <= noise
    if rows.measure.shape == "proportion":
        interval, p = _bonett_price(gap, rows.groups is not None, level)
    elif is_constant:
        return FittedComparison(*bare, None, None, "untested" if difference else "identical")
    else:
        # With a skewed target, allow for one more unit that is as extreme as any that was seen.
        slack = float(abs(gap.values).max()) if rows.has_skewed_target else 0.0
        interval, p = mean_interval(gap, level, slack), mean_p_value(gap, slack)
    if interval[0] > 0:
        return FittedComparison(*bare, interval, p, "separated")
    if is_constant and not difference:
        return FittedComparison(*bare, interval, p, "identical")
    return FittedComparison(*bare, interval, p, "cannot_tell", rows_to_tell(rows, gap, level))


def rows_to_tell(rows: HeldOutRows, gap: Effects, level: float) -> int | None:
    """Return about how many rows like these would probably show a true gap of this size."""
    if not gap.estimate:
        return None
    needed = z_quantile(level) + NormalDist().inv_cdf(POWER)
    growth = (needed * gap.standard_error / gap.estimate) ** 2
    # These rows did not show it, although the normal approximation may say that they should.
    return rounded_up(len(rows.y) * max(growth, (needed / z_quantile(level)) ** 2))


def _bonett_price(
    gap: Effects, is_grouped: bool, level: float
) -> tuple[tuple[float, float], float]:
    """Add one trial that only each model gets right, and take the Wald interval.

    The added trials keep the interval wide where two models rarely disagree.
    """
    size, kept = gap.size, gap.size / (gap.size + 2)
    centre = kept * gap.estimate
    error = math.sqrt((size * gap.standard_error) ** 2 + 2 + 2 * centre * gap.estimate) / (size + 2)
    if is_grouped:
        from scipy.special import stdtr

        degrees = gap.degrees_of_freedom
        reach, tail = t_quantile(degrees, level), float(stdtr(degrees, -centre / error))
    else:
        reach, tail = z_quantile(level), math.erfc(centre / error / math.sqrt(2)) / 2
    high = max(centre + reach * error, gap.estimate)
    return (max(centre - reach * error, -1.0), min(high, 1.0)), 2 * tail
