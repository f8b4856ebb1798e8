"""The pieces into which a long computation is divided."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]
Records = Mapping[str, Array]  # one row for each replicate

FIRST_BATCH = 8
LARGEST_BATCH = 1000  # tiny datasets cost more than their cells suggest
BATCH_CELLS = 160_000  # large enough to hide numpy's overhead, small enough to stay in cache


class Batch(NamedTuple):
    done: int  # how far it advances the run, in the study's unit
    records: Records


Task = Callable[[], Batch]  # it may be pickled, and run in another thread or process


def batch_sizes(
    total: int, cost_each: int, budget: int = BATCH_CELLS, *, first: int = FIRST_BATCH
) -> Iterator[int]:
    """Sizes that add up to `total`. The first is small, so that a plot can start at once."""
    first = min(first, total, max(1, budget // cost_each))
    yield first
    yield from full_sizes(total - first, cost_each, budget)


def full_sizes(total: int, cost_each: int, budget: int = BATCH_CELLS) -> Iterator[int]:
    """Sizes that add up to `total`, each as large as the budget allows."""
    largest = max(1, min(budget // cost_each, LARGEST_BATCH))
    for start in range(0, total, largest):
        yield min(largest, total - start)


def in_turns(shuffles: Array, cost_each: int, budget: int) -> Iterator[Array]:
    """The shuffles `(datasets, shuffles, rows)`, as many at a time as the budget allows."""
    step = max(1, budget // cost_each)
    return (shuffles[:, start : start + step] for start in range(0, shuffles.shape[1], step))
