"""Cutting rows into folds and samples. Rows of one unit, a group or a set of copies, never part."""

from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.studies.own_data.default_model import Split


class Units(NamedTuple):
    of_row: Array  # numbered from 0
    strata: Array  # for each unit: the rarest class in it, or 0 where there are no classes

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
    def effective_number(self) -> float:
        """Kish's: as many equal units as these uneven ones are worth."""
        return float(len(self.of_row) ** 2 / np.sum(np.bincount(self.of_row) ** 2.0))

    def among(self, rows: Array) -> "Units":
        kept, of_row = np.unique(self.of_row[rows], return_inverse=True)
        return Units(of_row, self.strata[kept])

    def deal(self, hands: int, rng: np.random.Generator) -> Array:
        """A hand for each row. Units are dealt out in turn, a stratum at a time."""
        order = rng.permutation(self.number)
        hand = np.empty(self.number, int)
        hand[order[np.argsort(self.strata[order], kind="stable")]] = np.arange(self.number) % hands
        return hand[self.of_row]

    def folds(self, folds: int, rng: np.random.Generator) -> list[Split]:
        fold = self.deal(folds, rng)
        return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(folds)]

    def draw(self, units: int, rng: np.random.Generator) -> Array:
        """Whether each row is in a simple random sample of this many units."""
        drawn = np.zeros(self.number, bool)
        drawn[rng.choice(self.number, units, replace=False)] = True
        return drawn[self.of_row]
