"""The `margins` study: the coverage of the intervals that people compute from fold scores.

The corrected interval is from Nadeau and Bengio (2003), "Inference for the generalization error".
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task, batch_sizes
from cvtutor.evaluation import intervals
from cvtutor.evaluation.student import t_quantile
from cvtutor.studies.margins.spec import REPEATS
from cvtutor.studies.numerics import stats
from cvtutor.studies.numerics.least_squares import Folds
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation.data import (
    LEAST_SQUARES_NOTES,
    Datasets,
    draw,
    shuffles,
    true_error,
)


def tasks(seed: int, reps: int, rows: int, features: int, folds: int) -> Iterator[Task]:
    rng = np.random.default_rng(seed)
    shuffle_rng = rng.spawn(1)[0]  # so that the data sets are those of the linear study
    for count in batch_sizes(reps, REPEATS * rows * features):
        datasets = draw(rng, count, rows, features)
        yield partial(_score, datasets, shuffles(shuffle_rng, (count, REPEATS - 1), rows), folds)


def _score(datasets: Datasets, reshuffles: Array, folds: int) -> Batch:
    orders = np.concatenate([datasets.order[:, None], reshuffles], axis=1)
    folded = Folds(datasets.tables, orders, folds)
    scores = folded.scores()
    once, repeated = scores[:, 0], scores.reshape(len(scores), -1)
    centre = repeated.mean(axis=1)
    margin = t_quantile(REPEATS * folds - 1, 0.9) * intervals.corrected_standard_error(
        repeated, 1 / folds
    )
    audit_low, audit_high = intervals.loss_interval(repeated, folds, units=orders.shape[-1])
    records = {
        "err_xy": true_error(folded.full_fit()),
        "cv": once.mean(axis=1),
        "fold_sd": once.std(axis=1, ddof=1),
        "cv_repeated": centre,
        "repeated_sd": repeated.std(axis=1, ddof=1),
        "low": centre - margin,
        "high": centre + margin,
        "audit_low": audit_low,
        "audit_high": audit_high,
    }
    return Batch(len(scores), records)


def summarise(records: Records, settings: Settings) -> Result:
    folds, splits = settings["folds"], REPEATS * settings["folds"]
    err_xy, sd, low, high = (records[name] for name in ("err_xy", "fold_sd", "low", "high"))
    err = stats.mean(err_xy)
    once, repeated = abs(records["cv"] - err.value), abs(records["cv_repeated"] - err.value)
    repeated_t = t_quantile(splits - 1, 0.9) * records["repeated_sd"] / math.sqrt(splits)
    figures = {
        "cover_sd": stats.mean(once <= sd),
        "cover_two_sd": stats.mean(once <= 2 * sd),
        "cover_se": stats.mean(once <= sd / math.sqrt(folds)),
        "cover_t": stats.mean(once <= t_quantile(folds - 1, 0.9) * sd / math.sqrt(folds)),
        "cover_repeated_t": stats.mean(repeated <= repeated_t),
        "cover_corrected": stats.coverage(low, high, err.value),
        "cover_corrected_fit": stats.coverage(low, high, err_xy),
        "cover_audit": stats.coverage(records["audit_low"], records["audit_high"], err.value),
        "corrected_margin": stats.mean((high - low) / 2),
        "sd_margin": stats.mean(sd),
        "corr": stats.corr((low + high) / 2, err_xy),
        "err": err,
    }
    return Result.of(records, figures, LEAST_SQUARES_NOTES)
