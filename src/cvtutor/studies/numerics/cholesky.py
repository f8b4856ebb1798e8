"""Solving thousands of small positive definite systems at once.

A system is an array of shape `(n + 1, n)`: its matrix, with its right-hand side as one more row. A
singular system gives a huge or NaN solution, and never raises an error.
"""

import math
from collections.abc import Sequence

import numpy as np

from cvtutor.batch import Array

# LAPACK spends most of a small solve on overhead. With many small systems it is faster to take
# each step of Cholesky's method for all of them in one numpy call.
_LARGEST_SMALL_SYSTEM = 24
_SYSTEMS_PER_UNKNOWN = 10


def solve(systems: Array) -> Array:
    """Solve a stack of systems, and return the solutions with shape `(..., n)`."""
    *stack, _, size = systems.shape
    if not _is_faster_together(stack, size):
        return _solve_one_by_one(systems)
    columns = systems.reshape(-1, size + 1, size).T.copy()
    return _solve_together(columns).reshape(*stack, size)


def solve_sums(parts: Array, weights: Array) -> Array:
    """Solve one weighted sum of the systems along axis -3 for each row of `weights`."""
    *stack, count, _, size = parts.shape
    stack.append(len(weights))
    if not _is_faster_together(stack, size):
        sums = weights @ parts.reshape(-1, count, (size + 1) * size)
        return _solve_one_by_one(sums.reshape(*stack, size + 1, size))
    part_columns = parts.reshape(-1, size + 1, size).T.copy()
    columns = np.empty((size, size + 1, math.prod(stack)))
    for k in range(size):  # nothing above the diagonal is ever read
        sums = columns[k, k:].reshape(-1, len(weights))
        np.matmul(part_columns[k, k:].reshape(-1, count), weights.T, out=sums)
    return _solve_together(columns).reshape(*stack, size)


def _is_faster_together(stack: Sequence[int], size: int) -> bool:
    return size <= _LARGEST_SMALL_SYSTEM and math.prod(stack) >= _SYSTEMS_PER_UNKNOWN * size


def _solve_one_by_one(systems: Array) -> Array:
    try:
        return np.linalg.solve(systems[..., :-1, :], systems[..., -1, :, None])[..., 0]
    except np.linalg.LinAlgError:
        return np.full_like(systems[..., -1, :], np.nan)


@np.errstate(all="ignore")
def _solve_together(columns: Array) -> Array:
    """Solve by Cholesky factorisation, overwriting an array indexed `[column, row, system]`.

    Factorising the right-hand side as one more row performs its forward substitution.
    """
    size = len(columns)
    for k in range(size):
        column = columns[k, k:]
        column -= np.einsum("jis,js->is", columns[:k, k:], columns[:k, k])
        column *= 1 / np.sqrt(column[0])
    solutions = columns[:, size].copy()
    for k in reversed(range(size)):
        solutions[k] -= np.einsum("is,is->s", columns[k, k + 1 : size], solutions[k + 1 :])
        solutions[k] /= columns[k, k]
    return solutions.T
