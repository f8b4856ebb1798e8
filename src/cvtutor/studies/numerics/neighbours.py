"""Nearest-neighbour regression for several subsets of one small table, with one search."""

import numpy as np

from cvtutor.batch import Array

_CELLS_IN_CACHE = 50_000


def held_out(x: Array, y: Array, left_out: Array, count: int) -> Array:
    """Return each subset's predictions for its held-out rows, joined in one array.

    `left_out` is a mask of shape `(subsets, rows)`, and `count` is the number of neighbours.
    """
    subsets, rows = np.nonzero(left_out)
    distances = (x**2).sum(axis=1) - 2 * x[rows] @ x.T  # omits a constant for each query
    distances[left_out[subsets]] = np.inf
    return np.asarray(y[np.argpartition(distances, count - 1)[:, :count]].mean(axis=1))


def predict(x: Array, y: Array, left_out: Array, count: int, queries: Array) -> Array:
    """Return each subset's predictions for the queries, with shape `(subsets, queries)`.

    Two neighbours whose distances agree to four digits may be ranked in the wrong order.
    """
    ranked = _ranked(x, queries, depth=count + left_out.sum(axis=1).max())
    predictions = np.zeros((len(left_out), len(queries)))
    for total, is_kept in zip(predictions, ~left_out, strict=True):
        kept_y = y * is_kept
        total += kept_y.take(ranked[:count]).sum(axis=0)
        wanted = count - is_kept.take(ranked[:count]).sum(axis=0)
        short = np.flatnonzero(wanted)
        for further in ranked[count:]:
            if not len(short):
                break
            rows = further[short]
            total[short] += kept_y.take(rows)
            wanted[short] -= is_kept.take(rows)
            short = short[wanted[short] > 0]
    return predictions / count


def _ranked(x: Array, queries: Array, depth: int) -> Array:
    """Return the numbers of the rows nearest to each query, with shape `(depth, queries)`.

    numpy's `sort` is several times faster than its `argsort` on 32-bit numbers. Positive floats
    sort in the same order as their bits. So each row's number is stored in the lowest bits of its
    squared distance, and the distances are sorted as integers.
    """
    rows = np.column_stack([-2 * x, (x**2).sum(axis=1), np.ones(len(x))]).T.astype(np.float32, "C")
    points = np.ones((len(queries), len(rows)), np.float32)
    points[:, :-2], points[:, -1] = queries, np.einsum("ij,ij->i", queries, queries)
    low_bits = (1 << len(x).bit_length()) - 1
    step = _CELLS_IN_CACHE // len(x)
    numbers = np.arange(len(x), dtype=np.int32)
    ranked = np.empty((depth, len(queries)), np.int32)
    for start in range(0, len(queries), step):
        keys = (points[start : start + step] @ rows).view(np.int32)
        keys &= ~low_bits
        keys |= numbers
        keys.sort()
        ranked[:, start : start + step] = keys[:, :depth].T
    return ranked & low_bits
