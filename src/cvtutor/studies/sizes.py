"""Does cross-validation start to track the fit when there are more rows?"""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from cvtutor.studies import stats
from cvtutor.studies.batch import Array, Batch, Records, batch_sizes, full_sizes
from cvtutor.studies.ladder import ladder
from cvtutor.studies.least_squares import Folds
from cvtutor.studies.result import Summary
from cvtutor.studies.simulation import LEAST_SQUARES_NOTES, draw, true_error
from cvtutor.studies.stats import Estimate, Interval
from cvtutor.studies.study import Settings

COLUMNS = ("rows", "cv", "err_xy")
RECORDED = (*COLUMNS, "half_width")
FIGURES = ("corr", "err", "err_xy_sd", "cv_sd", "cover_err_xy", "cover_err")


def batches(seed: int, reps: int, rows: int, features: int, folds: int) -> Iterator[Batch]:
    """The sizes take turns, so that the whole curve appears early and progress is even."""
    sizes = ladder(rows, features, folds)
    rngs = np.random.default_rng(seed).spawn(len(sizes))
    for turn in batch_sizes(reps, sizes[0] * features):
        for size, rng in zip(sizes, rngs, strict=True):
            for count in full_sizes(turn, size * features):
                yield _batch(rng, count, size, features, min(folds, size))


def summarise(records: Records, settings: Settings) -> Summary:
    sizes = np.unique(records["rows"]).tolist()
    by_size = [_figures(records, records["rows"] == size) for size in sizes]
    figures = {name: stats.series(at_size[name] for at_size in by_size) for name in FIGURES}
    columns = {name: records[name] for name in COLUMNS}
    return Summary(columns, {"rows": sizes, **figures}, LEAST_SQUARES_NOTES)


def _batch(rng: Generator, count: int, rows: int, features: int, folds: int) -> Batch:
    datasets = draw(rng, count, rows, features, fresh=False)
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
