"""The pieces in which a study hands over its work."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]
Records = Mapping[str, Array]  # one row for each replicate

FIRST_BATCH = 8
BATCH_CELLS = 80_000  # large enough to hide numpy's overhead, small enough to stay in cache


class Batch(NamedTuple):
    done: int  # how far it advances the run, in the study's unit
    records: Records


# Yielded part-way through a slow replicate, so that the caller can draw or cancel.
STILL_WORKING = Batch(0, {})


def batch_sizes(
    total: int, cells_each: int, *, budget: int = BATCH_CELLS, start_small: bool = True
) -> Iterator[int]:
    """Sizes that add up to `total`. The first is small, so that a plot can start at once."""
    largest = max(1, budget // cells_each)
    first = min(total, largest, FIRST_BATCH if start_small else largest)
    yield first
    for start in range(first, total, largest):
        yield min(largest, total - start)
