"""Preconditioned L-BFGS for a stack of convex problems that are cheapest to evaluate together.

Each problem is one row of the arrays. Problems leave the stack as they converge, so the objective
and the preconditioner are also told which problems they are given. The method is that of Nocedal
(1980), "Updating quasi-Newton matrices with limited storage".
"""

from collections import deque
from collections.abc import Callable

import numpy as np

from cvtutor.batch import Array

Objective = Callable[[Array, Array], tuple[Array, Array]]  # points -> values and gradients
Preconditioner = Callable[[Array, Array], Array]  # multiplies by a guess at the inverse Hessian

MEMORY = 4
MOST_EVALUATIONS = 2000
_ROUNDING = 1e-5  # a value that rises by less than this share may really have fallen
_VALUE_LIMITS = 0.1, 500  # so that many rows do not loosen the tolerance
_BACKTRACKING = 0.3
_MOST_RESCALING = 3


def minimise(
    objective: Objective, precondition: Preconditioner, start: Array, tolerance: float
) -> Array:
    """Return each problem's minimum. The objective must never be negative.

    A problem has converged when its next step is predicted to lower the value by less than the
    share `tolerance`. If a step raises the value, that problem tries a shorter one while the
    others go on.
    """
    points, minima, problems = start, np.empty_like(start), np.arange(len(start))
    values, gradients = objective(points, problems)
    inverse_hessians = _InverseHessians(precondition, np.ones_like(start[:, :1]))
    lengths = np.ones_like(start[:, :1])
    for _ in range(MOST_EVALUATIONS):
        directions = inverse_hessians.times(gradients, problems)
        steps = directions * -lengths
        goes_on = np.vecdot(directions, gradients) / 2 > tolerance * values.clip(*_VALUE_LIMITS)
        if not goes_on.all():
            minima[problems] = points + steps
            if not goes_on.any():
                return minima
            state = problems, points, values, gradients, steps, lengths
            problems, points, values, gradients, steps, lengths = (a[goes_on] for a in state)
            inverse_hessians.keep(goes_on)

        trials = points + steps
        new_values, new_gradients = objective(trials, problems)
        slopes, changes = _dot(steps, gradients), new_gradients - gradients
        best_shares = inverse_hessians.update(steps, changes, slopes, lengths)
        refused = ~(new_values <= values * (1 + _ROUNDING * (best_shares[:, 0] > 0.5)))
        if refused.any():
            for old, new in ((points, trials), (values, new_values), (gradients, new_gradients)):
                new[refused] = old[refused]
        lengths = np.where(refused[:, None], _BACKTRACKING * lengths, 1)
        points, values, gradients = trials, new_values, new_gradients
    minima[problems] = points
    return minima


class _InverseHessians:
    """The preconditioner, corrected by the latest pairs of a step and its change of gradient."""

    def __init__(self, precondition: Preconditioner, scales: Array) -> None:
        self._precondition, self._scales = precondition, scales
        self._history: deque[list[Array]] = deque(maxlen=MEMORY)

    def times(self, gradients: Array, problems: Array) -> Array:
        """Multiply the gradients by the inverse Hessians, with the two-loop recursion."""
        shares = []
        for step, change, weight in reversed(self._history):
            shares.append(weight * _dot(step, gradients))
            gradients = gradients - shares[-1] * change
        product: Array = self._scales * self._precondition(gradients, problems)
        for step, change, weight in self._history:
            product += (shares.pop() - weight * _dot(change, product)) * step
        return product

    def update(self, steps: Array, changes: Array, slopes: Array, lengths: Array) -> Array:
        """Store a pair, and return the share of each step that is best on a quadratic."""
        curvatures = _dot(steps, changes)
        weights = np.divide(1, curvatures, np.zeros_like(curvatures), where=curvatures > 1e-20)
        self._history.append([steps, changes, weights])
        best_shares: Array = -slopes * weights
        self._scales *= (best_shares * lengths).clip(1 / _MOST_RESCALING, _MOST_RESCALING)
        return best_shares

    def keep(self, rows: Array) -> None:
        self._scales = self._scales[rows]
        for pair in self._history:
            pair[:] = (array[rows] for array in pair)


def _dot(first: Array, second: Array) -> Array:
    return np.asarray(np.vecdot(first, second)[:, None])
