"""A test of whether groups of rows differ by more than chance explains."""

import numpy as np

from cvtutor.batch import Array


def rank_anova_p(values: Array, groups: Array) -> float:
    """Return the p-value of a one-way analysis of variance of the values' ranks.

    Ranks keep a few extreme values from deciding the test. `groups` holds numbers from 0.

    Examples
    --------
    >>> round(rank_anova_p(np.array([1.0, 2, 3, 40, 50, 600]), np.array([0, 0, 0, 1, 1, 1])), 3)
    0.021
    """
    from scipy.special import fdtrc

    ranks, sizes = np.sort(values).searchsorted(values).astype(float), np.bincount(groups)
    means = np.bincount(groups, ranks) / np.maximum(sizes, 1)
    within, between = np.sum((ranks - means[groups]) ** 2), sizes @ (means - ranks.mean()) ** 2
    count = np.count_nonzero(sizes)
    if not 1 < count < len(ranks):
        return 1.0
    degrees = count - 1, len(ranks) - count
    return float(fdtrc(*degrees, between / degrees[0] * degrees[1] / max(within, 1e-9)))
