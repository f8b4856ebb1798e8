"""The `sizes` study: CV errors and true errors for data sets of several sizes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task, batch_sizes, full_sizes
from cvtutor.studies.numerics import stats
from cvtutor.studies.numerics.least_squares import Folds
from cvtutor.studies.numerics.stats import Interval
from cvtutor.studies.result import Estimate, Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation.data import LEAST_SQUARES_NOTES, Datasets, draw, true_error
from cvtutor.studies.sizes.spec import swept_sizes

COLUMNS = ("rows", "cv", "err_xy")
FIGURES = ("corr", "err", "err_xy_sd", "cv_sd", "cover_err_xy", "cover_err")


def tasks(seed: int, reps: int, rows: int, features: int, folds: int) -> Iterator[Task]:
    """Yield tasks for the sizes in turn, so that the whole curve appears early."""
    sizes = swept_sizes(rows, features, folds)
    rngs = np.random.default_rng(seed).spawn(len(sizes))
    for turn in batch_sizes(reps, sizes[0] * features):
        for size, rng in zip(sizes, rngs, strict=True):
            for count in full_sizes(turn, size * features):
                datasets = draw(rng, count, size, features, fresh=False)
                yield partial(_score, datasets, min(folds, size))


def summarise(records: Records, settings: Settings) -> Result:
    sizes = np.unique(records["rows"]).tolist()
    by_size = [_figures(records, records["rows"] == size) for size in sizes]
    figures = {name: stats.series(at_size[name] for at_size in by_size) for name in FIGURES}
    columns = {name: records[name] for name in COLUMNS}
    return Result.of(columns, {"rows": sizes, **figures}, LEAST_SQUARES_NOTES)


def _score(datasets: Datasets, folds: int) -> Batch:
    count, rows = datasets.order.shape
    folded = Folds(datasets.tables, datasets.order, folds)
    cv = Interval.from_losses(folded.losses())
    records = {
        "rows": np.full(count, rows),
        "cv": cv.centre,
        "half_width": cv.half_width,
        "err_xy": true_error(folded.full_fit()),
    }
    return Batch(count, records)


def _figures(records: Records, chosen: Array) -> dict[str, Estimate]:
    """Return the figures for the chosen records, which all have one size."""
    cv = Interval(records["cv"][chosen], records["half_width"][chosen])
    err_xy = records["err_xy"][chosen]
    return {
        "corr": stats.corr(cv.centre, err_xy),
        "err": stats.mean(err_xy),
        "err_xy_sd": stats.sd(err_xy),
        "cv_sd": stats.sd(cv.centre),
        **{
            f"cover_{name}": stats.coverage(cv.low, cv.high, target)
            for name, target in stats.targets(err_xy).items()
        },
    }
