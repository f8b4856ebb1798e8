"""The `repeats` study: how much of CV's variance is removed by repeating it with new shuffles."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task, batch_sizes, in_turns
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

COLUMNS = ("cv_once", "cv_repeated", "err_xy", "noise")

_BATCH_CELLS = 240_000


def tasks(
    seed: int, reps: int, rows: int, features: int, folds: int, repeats: int
) -> Iterator[Task]:
    rng = np.random.default_rng(seed)
    shuffle_rng = rng.spawn(1)[0]  # so that the data sets are those of the linear study
    for count in batch_sizes(reps, repeats * rows * features, _BATCH_CELLS):
        datasets = draw(rng, count, rows, features)
        yield partial(_score, datasets, shuffles(shuffle_rng, (count, repeats - 1), rows), folds)


def _score(datasets: Datasets, reshuffles: Array, folds: int) -> Batch:
    orders = np.concatenate([datasets.order[:, None], reshuffles], axis=1)
    turns = []
    for some in in_turns(orders, datasets.tables[..., 1:].size, _BATCH_CELLS):
        folded = Folds(datasets.tables, some, folds)
        turns.append(folded.losses().mean(axis=-1))
    scores = np.hstack(turns)
    records = {
        "cv_once": scores[:, 0],
        "cv_repeated": scores.mean(axis=1),
        "err_xy": true_error(folded.full_fit()),
        "noise": datasets.mean_squared_noise,
        "shuffle_variance": scores.var(axis=1, ddof=1),
    }
    return Batch(len(scores), records)


def summarise(records: Records, settings: Settings) -> Result:
    once, repeated, err_xy, noise = (records[name] for name in COLUMNS)
    squared_deviations = (once - stats.mean(once).value) ** 2
    share = stats.ratio_of_means(records["shuffle_variance"], squared_deviations)
    is_share = share.value <= 1 and share.error < 0.25  # a small run can give any ratio
    figures = {
        "cv_sd_once": stats.sd(once),
        "cv_sd_repeated": stats.sd(repeated),
        "corr_once": stats.corr(once, err_xy),
        "corr_repeated": stats.corr(repeated, err_xy),
        "shuffle_share": share if is_share else stats.UNDEFINED,
        "noise_corr": stats.corr(once, noise),
        "err": stats.mean(err_xy),
        "err_xy_sd": stats.sd(err_xy),
        "wildness": stats.sd_over_median(once, repeated),
    }
    return Result.of({name: records[name] for name in COLUMNS}, figures, LEAST_SQUARES_NOTES)
