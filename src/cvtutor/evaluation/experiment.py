"""The course's experiment on any table: does a data set's CV score track its own fitted model?

The table is divided ten times into a test set and a pool. Small data sets are drawn from each
pool. Each gets a CV score, and the model that is fitted to all of it is scored on the test set.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task
from cvtutor.errors import InputError
from cvtutor.evaluation.procedure import ALL, Procedure
from cvtutor.evaluation.splits import Split, Units

TEST_SETS = 10
SAMPLES_IN_TURN = 5  # successive data sets that share a test set, and so share work
TEST_SHARE = 0.44
MOST_TEST_ROWS = 10_000
SAMPLES_IN_POOL = 3  # any larger, and the data sets would be nearly the same
LARGEST_USUAL_SAMPLE = 1_000
FEWEST_ROWS = 25
FEWEST_OF_A_CLASS = 4
HOLDOUT_FOLDS = 5  # one of them is the 20% of an 80/20 split
COLUMNS = ("cv", "test", "holdout", "holdout_test")


class Division(NamedTuple):
    """A test set, and the pool of the other rows."""

    test: Array
    first_half: Array  # whether each test row is in it
    pool: Array
    pool_units: Units


@dataclass(frozen=True)
class Sampling:
    """How the data sets are drawn. One depends only on the seed and on its own number."""

    units: Units
    folds: int
    asked_rows: int | None
    seed: int
    _divisions: dict[int, Division] = field(default_factory=dict)

    def division(self, number: int) -> Division:
        if number not in self._divisions:
            rng, units = np.random.default_rng([self.seed, 1, number]), self.units
            share = min(TEST_SHARE, MOST_TEST_ROWS / len(units.of_row))
            aside = units.draw(round(share * units.number), rng)
            if not aside.any():  # one group is larger than the test set may be
                aside = units.draw(1, rng)
            test, pool = np.flatnonzero(aside), np.flatnonzero(~aside)
            first_half = units.among(test).assign_folds(2, rng) == 0
            self._divisions[number] = Division(test, first_half, pool, units.among(pool))
        return self._divisions[number]

    @property
    def share(self) -> float:
        """The share of a pool that one data set takes."""
        return self.drawn / self.division(0).pool_units.number

    @property
    def drawn(self) -> int:
        """The number of units in a data set."""
        first = self.division(0)
        pool = len(first.pool)
        rows = self.asked_rows or min(pool // SAMPLES_IN_POOL, LARGEST_USUAL_SAMPLE)
        if rows > pool // 2:
            raise InputError(
                f"data sets of {rows:,} rows would all be nearly the same: {pool:,} rows are left"
                f" beside the test set, so use at most {pool // 2:,}",
                field="rows",
            )
        return round(rows * first.pool_units.number / pool)

    @property
    def rows(self) -> int:
        """The number of rows in a data set; the average number, where groups differ in size."""
        return round(self.drawn * len(self.units.of_row) / self.units.number)

    def obstacle(self, procedure: Procedure) -> str:
        """Return why the table is too small for the experiment, or nothing if it is not."""
        aside = "once a test set is put aside, a data set would have"
        if self.rows < FEWEST_ROWS or self.drawn < max(self.folds, HOLDOUT_FOLDS):
            few, what = (self.rows, "rows") if self.rows < FEWEST_ROWS else (self.drawn, "groups")
            return f"there are too few {what}: {aside} only {few}"
        if classes := procedure.target.classes:
            pairs = np.unique(self.units.of_row * classes + procedure.target.values)
            second = np.sort(np.bincount(pairs % classes))[-2]
            if second * self.drawn < FEWEST_OF_A_CLASS * self.units.number:
                return f"there are too few rows: {aside} hardly any outside the commonest class"
        return ""


def tasks(procedure: Procedure, sampling: Sampling, start: int, stop: int) -> Iterator[Task]:
    """Yield tasks for the data sets with these numbers."""
    each = max(1, procedure.splits_per_task(sampling.rows) // (sampling.folds + 2))
    while start < stop:
        turn, place = divmod(start, SAMPLES_IN_TURN)
        end = min(stop, start + min(each, SAMPLES_IN_TURN - place))
        division = sampling.division(turn % TEST_SETS)
        samples = [_sample(procedure, sampling, division, number) for number in range(start, end)]
        rows = np.concatenate([division.test, *(rows for rows, _ in samples)])
        splits, test, offset = [], np.arange(len(division.test)), len(division.test)
        for sample, cuts in samples:
            *folds, (train, held) = ((a + offset, b + offset) for a, b in cuts)
            whole = offset + np.arange(len(sample))
            splits += [*folds, (whole, test), (train, np.concatenate([held, test]))]
            offset += len(sample)
        yield partial(_score, procedure.on(rows), splits, sampling.folds, division.first_half)
        start = end


def _sample(
    procedure: Procedure, sampling: Sampling, division: Division, number: int
) -> tuple[Array, list[Split]]:
    """Draw a data set, with its folds and then an 80/20 split. Every fit gets two classes."""
    rng = np.random.default_rng([sampling.seed, 2, number])
    for _ in range(1000):
        rows = division.pool[division.pool_units.draw(sampling.drawn, rng)]
        units, y = sampling.units.among(rows), procedure.target.values[rows]
        held = units.assign_folds(HOLDOUT_FOLDS, rng) == HOLDOUT_FOLDS - 1
        cuts = [*units.folds(sampling.folds, rng), (np.flatnonzero(~held), np.flatnonzero(held))]
        if not procedure.target.classes or all(np.ptp(y[train]) for train, _ in cuts):
            return rows, cuts
    raise InputError("data sets this small keep missing all but one class", field="rows")


def _score(procedure: Procedure, splits: list[Split], folds: int, first_half: Array) -> Batch:
    fits, test_rows, tallies = procedure.score(splits), len(first_half), []
    for start in range(0, len(fits), folds + 2):
        *by_fold, whole, smaller = (fit.tally for fit in fits[start : start + folds + 2])
        tallies.append(
            [
                np.sum([fold(ALL) for fold in by_fold], axis=0),
                whole(ALL),
                smaller(slice(-test_rows)),
                smaller(slice(-test_rows, None)),
                whole(first_half),
                whole(~first_half),
            ]
        )
    *scores, first, second = procedure.measure.value(np.array(tallies)).T
    return Batch(len(first), dict(zip(COLUMNS, scores, strict=True)) | {"halves": first - second})


def columns(records: Records) -> Records:
    """Return each data set's scores, and the number of its test set."""
    return {name: records[name] for name in COLUMNS} | {"test_set": _test_sets(records)}


def _test_sets(records: Records) -> Array:
    return np.arange(len(records["cv"])) // SAMPLES_IN_TURN % TEST_SETS


def figures(records: Records, share: float) -> dict[str, float]:
    """Return the experiment's figures, without the noise that the test sets add.

    `share` is the share of a pool that a data set takes. Data sets from one pool overlap, so their
    variance is too low by the finite population correction, `1 - share`. A fitted model's error is
    about quadratic in the rows' averages, so its variance is too low by `1 - share**2`.
    """
    cv, test, sets = records["cv"], records["test"], _test_sets(records)
    noise = np.nan_to_num(_variance_within(records["halves"], sets) / 4)

    def miss(gaps: Array, part: float) -> float:
        spread = max(0, _variance_within(gaps, sets) - noise) / (1 - part)
        return math.sqrt(spread + _squared_bias(gaps, sets))

    with np.errstate(invalid="ignore", divide="ignore"):
        corr, corr_se = _correlation(cv, test, sets)
        return {
            "corr": corr,
            "corr_se": corr_se,
            "cv_sd": math.sqrt(_variance_within(cv, sets) / (1 - share)),
            "fit_sd": math.sqrt(max(_variance_within(test, sets) - noise, 0) / (1 - share**2)),
            "cv_miss": miss(cv - test, share),
            "holdout_miss": miss(
                records["holdout"] - records["holdout_test"], share / HOLDOUT_FOLDS
            ),
            "test_score": float(test.mean()),
        }


def _centred(values: Array, sets: Array) -> Array:
    """Subtract from each value the mean of the values that share its test set."""
    return np.asarray(values - (np.bincount(sets, values) / np.bincount(sets).clip(1))[sets])


def _variance_within(values: Array, sets: Array) -> float:
    values, sets = values[known := np.isfinite(values)], sets[known]
    freedom = len(values) - len(np.unique(sets))
    return float(np.sum(_centred(values, sets) ** 2) / freedom) if freedom else math.nan


def _squared_bias(gaps: Array, sets: Array) -> float:
    """Return the squared mean gap, less the part that the choice of test sets explains."""
    gaps, sets = gaps[known := np.isfinite(gaps)], sets[known]
    means = np.array([gaps[sets == number].mean() for number in np.unique(sets)])
    return max(0, means.mean() ** 2 - means.var(ddof=1) / len(means)) if len(means) > 1 else 0.0


def _correlation(cv: Array, test: Array, sets: Array) -> tuple[float, float]:
    """Return the correlation within test sets, and its jackknife standard error over the sets."""
    known = np.isfinite(cv + test)
    if len(np.unique(sets := sets[known])) < 2:
        return math.nan, math.nan
    x, y = _centred(cv[known], sets), _centred(test[known], sets)
    if min(np.abs(x).max(), np.abs(y).max()) <= 1e-12 * np.abs(cv[known]).max():
        return math.nan, math.nan
    sums = np.array([np.bincount(sets, each)[np.unique(sets)] for each in (x * y, x * x, y * y)])
    total = sums.sum(axis=1, keepdims=True)
    products, xx, yy = np.hstack([total, total - sums])
    corr, *without_one = products / np.sqrt(xx * yy)
    between = math.sqrt((len(without_one) - 1) * np.var(without_one))
    # With few sets the jackknife can be low by chance, so the usual formula is a floor.
    usual = (1 - corr**2) / math.sqrt(max(1, len(x) - len(without_one) - 2))
    return float(corr), float(np.fmax(between, usual))
