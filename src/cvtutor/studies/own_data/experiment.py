"""The digits experiment on any table: does a sample's CV score track its fit's test score?"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task
from cvtutor.errors import InputError
from cvtutor.studies.numerics import stats
from cvtutor.studies.own_data.default_model import Split
from cvtutor.studies.own_data.procedure import ALL, Procedure
from cvtutor.studies.own_data.splits import Units
from cvtutor.studies.result import Estimate
from cvtutor.studies.settings import AUTO

TEST_SHARE = 0.44
MOST_TEST_ROWS = 10_000
SAMPLES_IN_POOL = 3  # any larger, and the samples would all be much the same one
LARGEST_USUAL_SAMPLE = 1_000
FEWEST_ROWS = 25
FEWEST_OF_A_CLASS = 4
HALVINGS = 4
COLUMNS = ("cv", "test", "holdout", "holdout_test")
NOTHING_YET: Records = {name: np.empty(0) for name in COLUMNS} | {
    "halves": np.empty((0, HALVINGS, 2))
}


class Sampling(NamedTuple):
    seed: int
    folds: int
    units: Units
    test: Array
    halves: Array  # for each halving, which of the test rows are in its first half
    pool: Array
    pool_units: Units
    drawn: int  # units in a sample

    @classmethod
    def of(cls, units: Units, folds: int, rows: int | str, seed: int) -> "Sampling":
        rng, total = np.random.default_rng([seed, 1]), len(units.of_row)
        share = min(TEST_SHARE, MOST_TEST_ROWS / total)
        aside = units.draw(round(share * units.number), rng)
        test, pool = np.flatnonzero(aside), np.flatnonzero(~aside)
        test_units, pool_units = units.among(test), units.among(pool)
        halves = np.array([test_units.deal(2, rng) == 0 for _ in range(HALVINGS)])
        if rows == AUTO:
            rows = min(len(pool) // SAMPLES_IN_POOL, LARGEST_USUAL_SAMPLE)
        elif int(rows) > len(pool) // 2:
            raise InputError(
                f"samples of {rows:,} rows would all be much the same one: {len(pool):,} rows are"
                f" left beside the test set, so use at most {len(pool) // 2:,}",
                field="rows",
            )
        drawn = round(int(rows) * pool_units.number / len(pool))
        return cls(seed, folds, units, test, halves, pool, pool_units, drawn)

    @property
    def rows(self) -> int:
        """In a sample; on average, where groups differ in size."""
        return round(self.drawn * len(self.pool) / self.pool_units.number)

    def obstacle(self, procedure: Procedure) -> str:
        """Why the data cannot bear the experiment, if they cannot."""
        aside = "once a test set is put aside, a sample would have"
        if self.rows < FEWEST_ROWS or self.drawn < max(self.folds, 5):
            few, what = (self.rows, "rows") if self.rows < FEWEST_ROWS else (self.drawn, "groups")
            return f"there are too few {what}: {aside} only {few}"
        if procedure.target.classes:
            y, of_row = procedure.target.values[self.pool], self.pool_units.of_row
            holding = np.unique(np.column_stack([of_row, y]), axis=0)[:, 1]
            second = np.sort(np.bincount(holding, minlength=2))[-2]
            if second * self.drawn < FEWEST_OF_A_CLASS * self.pool_units.number:
                return f"there are too few rows: {aside} hardly any outside the commonest class"
        return ""


def tasks(procedure: Procedure, design: Sampling, reps: int) -> Iterator[Task]:
    """A sample depends only on the seed and its number, so a longer run extends a shorter one."""
    each = max(1, procedure.splits_per_task(design.rows) // (design.folds + 2))
    for start in range(0, reps, each):
        samples = [_sample(procedure, design, n) for n in range(start, min(reps, start + each))]
        rows = np.concatenate([design.test, *(rows for rows, _ in samples)])
        splits, test, offset = [], np.arange(len(design.test)), len(design.test)
        for sample, cuts in samples:
            *folds, (train, held) = ((a + offset, b + offset) for a, b in cuts)
            whole = offset + np.arange(len(sample))
            splits += [*folds, (whole, test), (train, np.concatenate([held, test]))]
            offset += len(sample)
        yield partial(_score, procedure.on(rows), splits, design.folds, design.halves)


def _sample(procedure: Procedure, design: Sampling, number: int) -> tuple[Array, list[Split]]:
    """Its rows; and among them its folds, then an 80/20 split. No fit is left with one class."""
    rng = np.random.default_rng([design.seed, 2, number])
    for _ in range(1000):
        rows = design.pool[design.pool_units.draw(design.drawn, rng)]
        units, y = design.units.among(rows), procedure.target.values[rows]
        held = units.deal(5, rng) == 4
        cuts = [*units.folds(design.folds, rng), (np.flatnonzero(~held), np.flatnonzero(held))]
        if not procedure.target.classes or all(np.ptp(y[train]) for train, _ in cuts):
            return rows, cuts
    raise InputError("samples this small keep missing all but one class", field="rows")


def _score(procedure: Procedure, splits: list[Split], folds: int, halves: Array) -> Batch:
    scored, test_rows = procedure.score(splits), halves.shape[1]
    tallies = []
    for start in range(0, len(scored), folds + 2):
        *by_fold, whole, smaller = scored[start : start + folds + 2]
        tallies.append(
            [
                np.sum([fold(ALL) for fold in by_fold], axis=0),
                whole(ALL),
                smaller(slice(-test_rows)),
                smaller(slice(-test_rows, None)),
                *(whole(side) for half in halves for side in (half, ~half)),
            ]
        )
    scores = procedure.metric.value(np.array(tallies))
    records = dict(zip(COLUMNS, scores.T, strict=False))
    return Batch(len(scores), records | {"halves": scores[:, 4:].reshape(-1, HALVINGS, 2)})


def figures(records: Records, luck: float) -> dict[str, Estimate | float]:
    """Net of the test set's own noise. `luck` is the standard error of its gap from the pool."""
    sound = np.isfinite(records["cv"] + records["test"])
    cv, test, halves = (records[name][sound] for name in ("cv", "test", "halves"))
    noise = _noise(halves)
    fit_variance = stats.sd(test).value ** 2 - noise
    return {
        "corr": _correlation(cv, test, halves),
        "cv_sd": stats.sd(cv),
        "fit_sd": math.sqrt(max(fit_variance, 0)) if len(cv) else math.nan,
        "cv_miss": _miss(cv - test, noise, luck),
        "holdout_miss": _miss(records["holdout"] - records["holdout_test"], noise, luck),
        "test_score": stats.mean(test).value,
    }


def _noise(halves: Array) -> float:
    """The variance that fits' test scores would have if the fits were all equally good."""
    gaps = halves[..., 0] - halves[..., 1]
    gaps = gaps[:, np.isfinite(gaps).all(axis=0)]
    return float(gaps.var(axis=0).mean() / 4) if gaps.size else 0.0


def _miss(gaps: Array, noise: float, luck: float) -> float:
    """Their root mean square. A test set that is harder than the pool shifts them all alike."""
    gaps = gaps[np.isfinite(gaps)]
    if not len(gaps):
        return math.nan
    return math.sqrt(max(0, gaps.var() - noise) + max(0, gaps.mean() ** 2 - luck**2))


def _correlation(cv: Array, test: Array, halves: Array) -> Estimate:
    """Its error counts the choice of test rows as well as the number of samples."""
    value, error = stats.corr(cv, test)
    gaps = [stats.corr(cv, a).value - stats.corr(cv, b).value for a, b in halves.transpose(1, 2, 0)]
    squares = [gap**2 / 4 for gap in gaps if math.isfinite(gap)]
    return Estimate(value, math.sqrt(error**2 + sum(squares) / max(len(squares), 1)))
