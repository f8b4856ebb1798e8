"""Finding the fits that train on mostly the same rows, so that they can be solved together."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array

_MOST_WASTE = 1.35  # the rows that are worked on for a fit, over those that it trains on
_CELLS_AT_ONCE = 400_000


class Sample(NamedTuple):
    rows: Array
    trains_on: Array  # (fits, rows): how many times each fit sees each row


class Stack(NamedTuple):
    """Samples padded to one shape, with rows that no fit sees and with copies of fits."""

    fits: list[int]  # before padding
    rows: Array
    trains_on: Array


def samples_of(trains: Sequence[Array], table_rows: int) -> Iterator[Sample]:
    """Runs of neighbouring training sets, in order."""
    run: list[Array] = []
    is_in, size, smallest = np.zeros(table_rows, bool), 0, table_rows
    for train in trains:
        size += len(train) - int(np.count_nonzero(is_in[train]))
        smallest = min(smallest, len(train))
        if run and size > _MOST_WASTE * smallest:
            yield _sample(run, is_in)
            run, is_in[:], size, smallest = [], False, len(train), len(train)
        run.append(train)
        is_in[train] = True
    if run:
        yield _sample(run, is_in)


def _sample(trains: list[Array], is_in: Array) -> Sample:
    rows = np.flatnonzero(is_in)
    place = np.empty(len(is_in), np.intp)
    place[rows] = np.arange(len(rows))
    counts = [np.bincount(place[train], minlength=len(rows)) for train in trains]
    return Sample(rows, np.array(counts, np.int32))


def stacks_of(samples: Iterable[Sample], classes: int, columns: int) -> Iterator[Stack]:
    """Runs of small samples of about one shape, in order."""
    run: list[Sample] = []
    for sample in samples:
        shapes = np.array([each.trains_on.shape for each in (*run, sample)])
        fits, rows = shapes.max(axis=0)
        is_ragged = fits * rows > _MOST_WASTE * shapes.prod(axis=1).mean()
        if run and (
            is_ragged or len(shapes) * fits * classes * (rows + 3 * columns) > _CELLS_AT_ONCE
        ):
            yield _stack(run)
            run = []
        run.append(sample)
    if run:
        yield _stack(run)


def _stack(samples: list[Sample]) -> Stack:
    fits, rows = np.max([sample.trains_on.shape for sample in samples], axis=0)
    trains_on = np.zeros((len(samples), fits, rows), np.int32)
    for padded, sample in zip(trains_on, samples, strict=True):
        padded[:, : len(sample.rows)] = np.resize(sample.trains_on, (fits, len(sample.rows)))
    padded_rows = np.array([np.resize(sample.rows, rows) for sample in samples])
    return Stack([len(sample.trains_on) for sample in samples], padded_rows, trains_on)
