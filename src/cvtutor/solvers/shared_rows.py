"""Finding the fits that train on mostly the same rows, so that they can be solved together."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array

_MOST_WASTE = 1.35  # the rows that are worked on for a fit, over those that it trains on
_CELLS_AT_ONCE = 400_000


class DataSet(NamedTuple):
    """Some fits, and all the rows that any of them trains on."""

    rows: Array
    trains_on: Array  # (fits, rows): how many times each fit sees each row


class Stack(NamedTuple):
    """Data sets that are padded to one shape, with unseen rows and with copies of fits."""

    fits: list[int]  # before padding
    rows: Array
    trains_on: Array


def data_sets_of(trains: Sequence[Array], table_rows: int) -> Iterator[DataSet]:
    """Join neighbouring training sets that mostly overlap, keeping their order."""
    run: list[Array] = []
    is_in, size, smallest = np.zeros(table_rows, bool), 0, table_rows
    for train in trains:
        size += len(train) - int(np.count_nonzero(is_in[train]))
        smallest = min(smallest, len(train))
        if run and size > _MOST_WASTE * smallest:
            yield _data_set(run, is_in)
            run, is_in[:], size, smallest = [], False, len(train), len(train)
        run.append(train)
        is_in[train] = True
    if run:
        yield _data_set(run, is_in)


def _data_set(trains: list[Array], is_in: Array) -> DataSet:
    rows = np.flatnonzero(is_in)
    place = np.empty(len(is_in), np.intp)
    place[rows] = np.arange(len(rows))
    counts = [np.bincount(place[train], minlength=len(rows)) for train in trains]
    return DataSet(rows, np.array(counts, np.int32))


def stacks_of(data_sets: Iterable[DataSet], classes: int, columns: int) -> Iterator[Stack]:
    """Join neighbouring small data sets of about the same shape, keeping their order."""
    run: list[DataSet] = []
    for data_set in data_sets:
        shapes = np.array([each.trains_on.shape for each in (*run, data_set)])
        fits, rows = shapes.max(axis=0)
        is_ragged = fits * rows > _MOST_WASTE * shapes.prod(axis=1).mean()
        if run and (
            is_ragged or len(shapes) * fits * classes * (rows + 3 * columns) > _CELLS_AT_ONCE
        ):
            yield _stack(run)
            run = []
        run.append(data_set)
    if run:
        yield _stack(run)


def _stack(data_sets: list[DataSet]) -> Stack:
    fits, rows = np.max([data_set.trains_on.shape for data_set in data_sets], axis=0)
    trains_on = np.zeros((len(data_sets), fits, rows), np.int32)
    for padded, data_set in zip(trains_on, data_sets, strict=True):
        padded[:, : len(data_set.rows)] = np.resize(data_set.trains_on, (fits, len(data_set.rows)))
    padded_rows = np.array([np.resize(data_set.rows, rows) for data_set in data_sets])
    return Stack([len(data_set.trains_on) for data_set in data_sets], padded_rows, trains_on)
