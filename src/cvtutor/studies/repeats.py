"""Does repeating cross-validation with new shuffles make it track the fit?"""

from collections.abc import Iterator

import numpy as np

from cvtutor.studies import stats
from cvtutor.studies.batch import STILL_WORKING, Array, Batch, Records, batch_sizes, full_sizes
from cvtutor.studies.least_squares import Folds
from cvtutor.studies.result import Summary
from cvtutor.studies.simulation import LEAST_SQUARES_NOTES, draw, shuffles, true_error
from cvtutor.studies.study import Settings

COLUMNS = ("cv_once", "cv_repeated", "err_xy", "noise")
RECORDED = (*COLUMNS, "shuffle_variance")

_BATCH_CELLS = 240_000


def batches(
    seed: int, reps: int, rows: int, features: int, folds: int, repeats: int
) -> Iterator[Batch]:
    rng = np.random.default_rng(seed)
    shuffle_rng = rng.spawn(1)[0]  # so that the datasets are those of the linear study
    cells = rows * features
    # A batch of several datasets takes all its shuffles at once; only a lone one takes turns.
    for count in batch_sizes(reps, repeats * cells, _BATCH_CELLS):
        datasets = draw(rng, count, rows, features)
        turns: list[Array] = []
        for size in full_sizes(repeats, count * cells, _BATCH_CELLS):
            if turns:
                yield STILL_WORKING
                orders = shuffles(shuffle_rng, (count, size), rows)
            else:
                others = shuffles(shuffle_rng, (count, size - 1), rows)
                orders = np.concatenate([datasets.order[:, None], others], axis=1)
            folded = Folds(datasets.tables, orders, folds)
            turns.append(folded.losses().mean(axis=-1))
        scores = np.hstack(turns)
        records = {
            "cv_once": scores[:, 0],
            "cv_repeated": scores.mean(axis=1),
            "err_xy": true_error(folded.full_fit()),
            "noise": datasets.mean_squared_noise,
            "shuffle_variance": scores.var(axis=1, ddof=1),
        }
        yield Batch(count, records)


def summarise(records: Records, settings: Settings) -> Summary:
    once, repeated, err_xy, noise = (records[name] for name in COLUMNS)
    squared_deviations = (once - stats.mean(once).value) ** 2
    figures = {
        "cv_sd_once": stats.sd(once),
        "cv_sd_repeated": stats.sd(repeated),
        "corr_once": stats.corr(once, err_xy),
        "corr_repeated": stats.corr(repeated, err_xy),
        "shuffle_share": stats.ratio_of_means(records["shuffle_variance"], squared_deviations),
        "noise_corr": stats.corr(once, noise),
        "err": stats.mean(err_xy),
        "err_xy_sd": stats.sd(err_xy),
    }
    return Summary({name: records[name] for name in COLUMNS}, figures, LEAST_SQUARES_NOTES)
