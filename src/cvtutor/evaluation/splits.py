"""Splitting rows into those to train on and those to test on.

The two splitters here follow scikit-learn's protocol, so `cross_validate` can use them too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.text import counted

Split = tuple[Array, Array]  # the rows to train on, and the rows to predict

REPEATS = 3
_SHARE_OF_GROUPS_TESTED = 5  # one in five, where every block of time holds the same groups


class Units(NamedTuple):
    """The sets of rows that must stay together: groups, copies of one row, or single rows.

    Attributes
    ----------
    of_row : ndarray
        Each row's unit, numbered from 0.
    strata : ndarray
        For each unit, the rank of the rarest class in it, or 0 where there are no classes.
    """

    of_row: Array
    strata: Array

    @classmethod
    def of(cls, labels: Array, classes: Array | None) -> "Units":
        of_row = np.unique(labels, return_inverse=True)[1]
        strata = np.zeros(of_row.max() + 1, int)
        if classes is not None:
            rarity = np.argsort(np.argsort(-np.bincount(classes), kind="stable"))
            np.maximum.at(strata, of_row, rarity[classes])
        return cls(of_row, strata)

    @property
    def number(self) -> int:
        return len(self.strata)

    @property
    def are_rows(self) -> bool:
        return self.number == len(self.of_row)

    def among(self, rows: Array) -> "Units":
        """Return the units of these rows alone."""
        kept, of_row = np.unique(self.of_row[rows], return_inverse=True)
        return Units(of_row, self.strata[kept])

    def assign_folds(self, folds: int, rng: np.random.Generator) -> Array:
        """Return each row's fold. A unit's rows share a fold, and each stratum is spread evenly."""
        order = rng.permutation(self.number)
        fold = np.empty(self.number, int)
        fold[order[np.argsort(self.strata[order], kind="stable")]] = np.arange(self.number) % folds
        return fold[self.of_row]

    def folds(self, folds: int, rng: np.random.Generator) -> list[Split]:
        """Return the splits of one K-fold cross-validation."""
        fold, rows = self.assign_folds(folds, rng), np.arange(len(self.of_row), dtype=np.int32)
        return [(rows[fold != k], rows[fold == k]) for k in range(folds)]

    def draw(self, units: int, rng: np.random.Generator) -> Array:
        """Choose this many units at random, and return whether each row is in one of them."""
        drawn = np.zeros(self.number, bool)
        drawn[rng.choice(self.number, units, replace=False)] = True
        return drawn[self.of_row]


@dataclass(frozen=True)
class ShuffledFolds:
    """Repeated K-fold splits that keep groups together and spread each class evenly.

    An integer `y` is taken for class codes.

    >>> splits = ShuffledFolds(folds=2, repeats=1).split(np.zeros((4, 1)), groups=[7, 7, 9, 9])
    >>> sorted(test.tolist() for _, test in splits)
    [[0, 1], [2, 3]]
    """

    folds: int = 10
    repeats: int = REPEATS
    seed: int = 0

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.folds * self.repeats

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        classes = np.asarray(y) if np.asarray(y).dtype.kind in "iu" else None
        units = Units.of(np.arange(len(X)) if groups is None else np.asarray(groups), classes)
        if units.number < self.folds:
            what = counted(units.number, "row" if units.are_rows else "separate group")
            message = f"{self.folds} folds cannot be cut from {what}; use fewer folds"
            raise InputError(message, field="folds")
        rng = np.random.default_rng([self.seed, 0])
        for _ in range(self.repeats):
            yield from units.folds(self.folds, rng)


@dataclass(frozen=True)
class ForwardSplits:
    """Splits that test blocks of the later half of the rows, each after training on the past.

    Rows with the same time are never parted, so there may be fewer blocks than asked for. With
    groups, no split trains on a group that it tests.

    >>> times = np.array([4, 3, 2, 1])
    >>> [(a.tolist(), b.tolist()) for a, b in ForwardSplits(times, blocks=2).split(times)]
    [([3, 2], [1]), ([3, 2, 1], [0])]
    """

    times: Array
    blocks: int = 10

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return sum(1 for _ in self.split(X, y, groups))

    def split(self, X: Any = None, y: Any = None, groups: Any = None) -> Iterator[Split]:
        order = np.argsort(self.times, kind="stable")
        starts = np.flatnonzero(np.diff(self.times[order])) + 1  # where each new time begins
        if not len(starts):
            raise InputError("every row has the same time, so none is later", field="time")
        wanted = np.linspace(len(order) / 2, len(order), self.blocks + 1)[:-1]
        cuts = np.unique([starts[np.abs(starts - place).argmin()] for place in wanted])
        for number, (start, end) in enumerate(pairwise([*cuts, len(order)])):
            train, test = order[:start], order[start:end]
            if groups is not None:
                train, test = _with_new_groups(train, test, np.asarray(groups), number)
            if len(train) and len(test):
                yield train, test


def _with_new_groups(train: Array, test: Array, groups: Array, number: int) -> Split:
    """Take the tested groups out of training. If too little is left, test only some groups."""
    if np.isin(groups[train], groups[test]).mean() > 0.5:
        present = np.unique(groups[test])
        some = present[number % _SHARE_OF_GROUPS_TESTED :: _SHARE_OF_GROUPS_TESTED]
        test = test[np.isin(groups[test], some)]
    return train[~np.isin(groups[train], groups[test])], test


def run_forward(splits: list[Split], times: Array | None) -> bool:
    """Return whether each split tests rows that are later than its own and earlier splits' rows."""

    def when(rows: Array) -> Array:
        return rows if times is None else times[rows]

    follow = all(when(a).max() <= when(b).min() for (_, a), (_, b) in pairwise(splits))
    return follow and all(when(train).max() <= when(test).min() for train, test in splits)
