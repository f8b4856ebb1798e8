"""L-BFGS for a stack of convex problems that are cheapest to evaluate together.

scipy's optimiser takes one problem at a time, in double precision, with no preconditioner.
"""

from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cvtutor.studies.batch import Array

RowMap = Callable[[Array], Array]  # takes and gives one row for each problem

MEMORY = 4
_MOST_STEPS = 500
_MOST_HALVINGS = 20
_OVERSHOOT = 0.9
_TINY = 1e-20


class _Secant(NamedTuple):
    step: Array
    gradient_change: Array
    inverse_curvature: Array


def minimise(gradient: RowMap, start: Array, precondition: RowMap, tolerance: float) -> Array:
    """For each row of `start`, a point where no partial derivative exceeds `tolerance`.

    `precondition` multiplies by a guess at the inverse Hessian.
    """
    points, gradients = start, gradient(start)
    history: deque[_Secant] = deque(maxlen=MEMORY)
    for _ in range(_MOST_STEPS):
        unfinished = np.abs(gradients).max(axis=1, keepdims=True) > tolerance
        if not unfinished.any():
            return points
        step = _direction(gradients, history, precondition)
        for _ in range(_MOST_HALVINGS):
            new_points = points + step
            new_gradients = gradient(new_points)
            # Slopes show an overshoot as well as values do, and survive single precision better.
            overshot = unfinished & (_dot(step, new_gradients) > -_OVERSHOOT * _dot(step, gradients))
            if not overshot.any():
                break
            step[overshot[:, 0]] /= 2
        change = new_gradients - gradients
        curvature = _dot(step, change)
        inverse = (curvature > _TINY) / np.maximum(curvature, _TINY)  # ignores a step of zero
        history.append(_Secant(step, change, inverse))
        points, gradients = new_points, new_gradients
    raise ArithmeticError(f"L-BFGS did not converge in {_MOST_STEPS} steps")


def _direction(gradients: Array, history: Sequence[_Secant], precondition: RowMap) -> Array:
    """The two-loop recursion."""
    direction, weights = -gradients, []
    for step, change, inverse_curvature in reversed(history):
        weights.append(inverse_curvature * _dot(step, direction))
        direction -= weights[-1] * change
    direction = precondition(direction)
    for step, change, inverse_curvature in history:
        direction += (weights.pop() - inverse_curvature * _dot(change, direction)) * step
    return direction


def _dot(first: Array, second: Array) -> Array:
    return np.asarray(np.vecdot(first, second))[:, None]
