"""The `noise` study, which divides a data set's noise into two parts.

The tilt is the part that the fitted model absorbs. The scatter is the part that stays in the
residuals.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cvtutor.batch import Batch, Records, Task, batch_sizes
from cvtutor.studies.numerics import stats
from cvtutor.studies.numerics.least_squares import Folds, residuals
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation.data import LEAST_SQUARES_NOTES, Datasets, draw, true_error


def tasks(seed: int, reps: int, rows: int, features: int, folds: int) -> Iterator[Task]:
    rng = np.random.default_rng(seed)
    for count in batch_sizes(reps, rows * features):
        yield partial(_score, draw(rng, count, rows, features), folds)


def _score(datasets: Datasets, folds: int) -> Batch:
    folded = Folds(datasets.tables, datasets.order, folds)
    fit = folded.full_fit()
    scatter = residuals(datasets.tables, fit)
    records = {
        "cv": folded.losses().mean(axis=-1),
        "err_xy": true_error(fit),
        "tilt": ((datasets.noise - scatter) ** 2).mean(axis=-1),
        "scatter": (scatter**2).mean(axis=-1),
    }
    return Batch(len(fit), records)


def summarise(records: Records, settings: Settings) -> Result:
    tilt, scatter = records["tilt"], records["scatter"]
    figures = {
        f"{part}_{name}_corr": stats.corr(size, records[column])
        for part, size in (("tilt", tilt), ("scatter", scatter), ("noise", tilt + scatter))
        for name, column in (("fit", "err_xy"), ("cv", "cv"))
    }
    figures["parts_corr"] = stats.corr(tilt, scatter)
    return Result.of(records, figures, LEAST_SQUARES_NOTES)
