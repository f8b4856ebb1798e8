"""Intervals for proportions, and the rows that a margin needs.

`holdout` shares these with `score`. They need no numpy, so that `holdout` starts quickly.

References
----------
Wilson (1927), "Probable inference, the law of succession, and statistical inference", JASA 22.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from statistics import NormalDist

from cvtutor.evaluation.metrics import Metric

MOST_ROWS = 10**10
_USEFUL_MARGIN, _USEFUL_SHARE_OF_A_LOSS = 0.05, 0.1


def z_quantile(level: float) -> float:
    """Return how many standard errors a normal interval reaches on each side."""
    return NormalDist().inv_cdf((1 + level) / 2)


def wilson_interval(share: float, size: float, z: float) -> tuple[float, float]:
    """Return Wilson's interval for a share of `size` trials, which need not be a whole number.

    >>> [round(end, 3) for end in wilson_interval(0.94, 100, z_quantile(0.9))]
    [0.888, 0.969]
    """
    pull = z**2 / size
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return min(max(centre - half, 0.0), share), max(min(centre + half, 1.0), share)


def binomial_size(share: float, standard_error: float, largest: float) -> float:
    """Return the number of trials whose share has this standard error, up to `largest`.

    The limit keeps an interval wide when a model makes no mistake on a few rows.
    """
    variance = share * (1 - share)
    return variance / standard_error**2 if 0 < variance < largest * standard_error**2 else largest


def f1_interval(f1: float, standard_error: float, largest: float, z: float) -> tuple[float, float]:
    """Return an interval for F1 from Wilson's for TP / (TP + FP + FN), which is a binomial share.

    `largest` is F1's own denominator, TP + (FP + FN) / 2.
    """
    share, error = f1 / (2 - f1), 2 * standard_error / (2 - f1) ** 2
    low, high = wilson_interval(share, binomial_size(share, error, largest * (2 - f1)), z)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def useful_margin(metric: Metric, score: float) -> float:
    """Return a margin that is narrow enough for most decisions: 5 points, or a tenth of a loss."""
    is_loss = metric.lower_is_better and metric.shape != "proportion"
    return _USEFUL_SHARE_OF_A_LOSS * score if is_loss else _USEFUL_MARGIN


def fewest_rows(margin_of: Callable[[int], float], margin: float) -> int:
    """Return the fewest rows whose margin is small enough, or more than `MOST_ROWS`."""
    return bisect_left(range(MOST_ROWS + 1), True, lo=1, key=lambda n: margin_of(n) <= margin)


def rounded_up(rows: float) -> int | None:
    """Round a number of rows up to two digits. Return None if nobody could have so many."""
    if not rows <= MOST_ROWS:
        return None
    step = 10 ** max(0, len(str(math.ceil(rows))) - 2)
    return int(math.ceil(rows / step) * step)
