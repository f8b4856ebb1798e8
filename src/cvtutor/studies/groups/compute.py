"""The `groups` study: shuffled and grouped CV when rows come in groups, beside a test set."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task, batch_sizes
from cvtutor.evaluation import intervals
from cvtutor.studies.numerics import stats
from cvtutor.studies.numerics.least_squares import Folds, fold_sizes, residuals
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation.data import LEAST_SQUARES_NOTES, shuffles, signal, true_error

ALARM = 2  # a team is warned if its test error is this many standard errors above its CV error


def tasks(
    seed: int, reps: int, rows: int, features: int, folds: int, group_size: int, shared: float
) -> Iterator[Task]:
    rng = np.random.default_rng(seed)
    shuffle_rng = rng.spawn(1)[0]
    groups = math.ceil(rows / group_size)
    for count in batch_sizes(reps, 2 * rows * features):
        numbers = rng.standard_normal((count, 2, groups + rows, features + 1))
        orders = shuffles(shuffle_rng, (count,), rows)
        yield partial(_score, numbers, orders, folds, group_size, shared)


def summarise(records: Records, settings: Settings) -> Result:
    err_xy, test = records["err_xy"], records["test"]
    figures: dict[str, object] = {"err": stats.mean(err_xy)}
    for way in ("shuffled", "grouped"):
        cv, gap = records[f"{way}_cv"], records[f"{way}_gap"]
        figures[f"{way}_cv"] = stats.mean(cv)
        figures[f"{way}_excess"] = stats.mean(cv - err_xy)
        figures[f"{way}_alarms"] = stats.mean(gap > ALARM)
    figures["shuffled_lower"] = stats.mean(records["shuffled_cv"] < records["grouped_cv"])
    figures["gap_sd"] = stats.sd(test - records["grouped_cv"])
    figures["wildness"] = stats.sd_over_median(
        records["grouped_cv"], records["shuffled_cv"], err_xy
    )
    return Result.of(records, figures, LEAST_SQUARES_NOTES)


def _score(numbers: Array, orders: Array, folds: int, group_size: int, shared: float) -> Batch:
    """Score a stack of data sets.

    `numbers` has shape `(data sets, 2, groups + rows, columns)`. It holds each group's shared part
    and then each row's own part, for the training set and for the test set.
    """
    count, rows = orders.shape
    starts = np.arange(0, rows, group_size)  # each group's first row
    group_rows = np.diff(starts, append=rows)
    tables = np.repeat(math.sqrt(shared) * numbers[:, :, : len(starts)], group_rows, axis=2)
    tables += math.sqrt(1 - shared) * numbers[:, :, len(starts) :]
    tables[..., -1] += signal(tables[..., :-1])
    training_set, test_set = np.ascontiguousarray(tables[:, 0]), tables[:, 1]

    last_groups = fold_sizes(len(starts), folds).cumsum()
    grouped_sizes = np.diff(np.minimum(last_groups * group_size, rows), prepend=0)
    shuffled = Folds(training_set, orders, folds)
    grouped = shuffled.with_folds(np.broadcast_to(np.arange(rows), orders.shape), grouped_sizes)

    fit = shuffled.full_fit()
    losses = residuals(test_set, fit) ** 2
    by_group = np.add.reduceat(losses, starts, axis=1) / group_rows
    test_se = by_group.std(axis=1, ddof=1) / math.sqrt(len(starts))
    records = {"err_xy": true_error(fit), "test": losses.mean(axis=1)}
    for way, folded in (("shuffled", shuffled), ("grouped", grouped)):
        scores = folded.scores()
        records[f"{way}_cv"] = cv = scores @ folded.sizes / rows
        noise = np.hypot(intervals.corrected_standard_error(scores, 1 / folds), test_se)
        records[f"{way}_gap"] = (records["test"] - cv) / noise
    return Batch(count, records)
