"""The `tuning` study: the best CV error of a search, beside nested CV and the true error."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task, batch_sizes
from cvtutor.studies.numerics import least_squares, stats
from cvtutor.studies.numerics.added_features import nested_losses
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation.data import EXACT_TRUTH, Datasets, draw, true_error
from cvtutor.studies.tuning.spec import USELESS

_BATCH_CELLS = 400_000


def tasks(
    seed: int, reps: int, rows: int, features: int, folds: int, candidates: int
) -> Iterator[Task]:
    rng = np.random.default_rng(seed)
    useless_rng = rng.spawn(1)[0]  # so that the data sets are those of the linear study
    for count in batch_sizes(reps, rows * (5 * features + USELESS * candidates), _BATCH_CELLS):
        useless = useless_rng.standard_normal((count, rows, USELESS, candidates))
        yield partial(_score, draw(rng, count, rows, features), useless, folds)


def summarise(records: Records, settings: Settings) -> Result:
    best_score, best_err, outer = (records[n] for n in ("best_score", "best_err", "outer_score"))
    figures = {name: stats.mean(column) for name, column in records.items()} | {
        "flattery": stats.mean(best_err - best_score),
        "outer_excess": stats.mean(outer - best_err),
        "search_cost": stats.mean(best_err - records["first_err"]),
        "outer_corr": stats.corr(outer, best_err),
        "wildness": stats.sd_over_median(*records.values()),
    }
    model = f"linear regression, to which each candidate adds its own {USELESS} useless features"
    return Result.of(records, figures, {"model": model, "truth": EXACT_TRUTH})


def _score(datasets: Datasets, useless: Array, folds: int) -> Batch:
    """Run the search on each data set, both on all its rows and inside nested CV."""
    count, rows = datasets.order.shape
    each = zip(datasets.tables, useless, datasets.order, strict=True)
    winners, scores, outer_scores = np.empty(count, int), np.empty(count), np.empty(count)
    for index, (table, added, order) in enumerate(each):
        losses = nested_losses(table, added, order, folds)
        outer = losses.diagonal().T  # [fold, candidate]
        inner = losses.sum(axis=0) - outer
        winners[index], scores[index] = outer.sum(axis=0).argmin(), outer.sum(axis=0).min() / rows
        outer_scores[index] = outer[np.arange(folds), inner.argmin(axis=1)].sum() / rows
    records = {
        "best_score": scores,
        "best_err": _refit_error(datasets.tables, useless[np.arange(count), ..., winners]),
        "outer_score": outer_scores,
        "first_err": _refit_error(datasets.tables, useless[..., 0]),
    }
    return Batch(count, records)


def _refit_error(tables: Array, useless: Array) -> Array:
    """Return the true errors of the models that are fitted with these useless features added."""
    fits = least_squares.fit(np.concatenate([useless, tables], axis=-1))
    return np.asarray(true_error(fits[:, USELESS:]) + (fits[:, :USELESS] ** 2).sum(axis=-1))
