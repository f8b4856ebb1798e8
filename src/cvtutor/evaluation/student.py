"""Quantiles of Student's t distribution, without scipy.

The lesson needs nothing else from scipy, whose import adds 13 MB for each learner and takes about
as long as a whole experiment.
"""

import math
from functools import cache, lru_cache

import numpy as np

from cvtutor.batch import Array

_MOST_DEGREES = 1e6  # beyond this, the distribution is the normal one to five digits
_MOST_STEPS = 50


@lru_cache(maxsize=64)
def t_quantile(degrees: float, level: float) -> float:
    """Return the multiple of a standard error that a two-sided t interval reaches.

    With t = sqrt(degrees) * sinh(u), the density of u is proportional to cosh(u) ** -degrees. Its
    integral from 0 is smooth and concave, so Newton's method converges when it starts at 0.

    Examples
    --------
    >>> round(t_quantile(9, level=0.9), 4)
    1.8331
    """
    if not degrees > 0:
        return math.nan
    degrees = min(degrees, _MOST_DEGREES)
    gamma_ratio = math.exp(math.lgamma(degrees / 2) - math.lgamma((degrees + 1) / 2))
    wanted_area = level * gamma_ratio * math.sqrt(math.pi) / 2
    (nodes, weights), u = _quadrature(), 0.0
    for _ in range(_MOST_STEPS):
        area = u * float(weights @ np.cosh(u * nodes) ** -degrees)
        step = (wanted_area - area) * math.cosh(u) ** degrees
        u += step
        if step <= 1e-9 * u:
            break
    return math.sqrt(degrees) * math.sinh(u)


@cache
def _quadrature() -> tuple[Array, Array]:
    """Return the Gauss-Legendre nodes and weights for an integral from 0 to 1."""
    nodes, weights = np.polynomial.legendre.leggauss(64)
    return (nodes + 1) / 2, weights / 2
