"""Solving thousands of small positive definite systems at once."""

import math
from collections.abc import Sequence

import numpy as np

from cvtutor.studies.batch import Array

# LAPACK spends most of a small solve on overhead. With many small systems it is faster to take
# each step of Cholesky's method for all of them in one numpy call.
_LARGEST_SMALL_SYSTEM = 32
_SYSTEMS_PER_UNKNOWN = 4


def empty_systems(stack: tuple[int, ...], size: int) -> Array:
    """Room for systems, laid out in memory so that `solve` need not copy them."""
    if _is_faster_together(stack, size):
        return np.moveaxis(np.empty((size + 1, size, *stack)), (0, 1), (-2, -1))
    return np.empty((*stack, size + 1, size))


def solve(systems: Array) -> Array:
    """Solutions `(..., n)` of systems `(..., n + 1, n)`: a matrix above its right-hand side.

    The systems may be overwritten. A singular one gives a huge or NaN solution, not an error.
    """
    *stack, _, size = systems.shape
    if not _is_faster_together(stack, size):
        return _solve_one_by_one(systems)
    stack_last = np.ascontiguousarray(np.moveaxis(systems, (-2, -1), (0, 1)))
    with np.errstate(all="ignore"):
        solutions = _solve_together(stack_last.reshape(size + 1, size, -1))
    return solutions.T.reshape(*stack, size)


def _is_faster_together(stack: Sequence[int], size: int) -> bool:
    return size <= _LARGEST_SMALL_SYSTEM and math.prod(stack) >= _SYSTEMS_PER_UNKNOWN * size


def _solve_one_by_one(systems: Array) -> Array:
    try:
        return np.linalg.solve(systems[..., :-1, :], systems[..., -1, :, None])[..., 0]
    except np.linalg.LinAlgError:
        return np.full_like(systems[..., -1, :], np.nan)


def _solve_together(lower: Array) -> Array:
    """Factorise in place. Treating the right-hand side as one more row substitutes it forward."""
    size = lower.shape[1]
    for k in range(size):
        column = lower[k:, k]
        column -= np.einsum("ijs,js->is", lower[k:, :k], lower[k, :k])
        column *= 1 / np.sqrt(column[0])
    solutions: Array = lower[size]
    for k in reversed(range(size)):
        solutions[k] -= np.einsum("is,is->s", lower[k + 1 : size, k], solutions[k + 1 :])
        solutions[k] /= lower[k, k]
    return solutions
