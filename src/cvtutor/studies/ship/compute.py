"""Which model should ship: the best fold's, the average of the folds', or the refit?"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task
from cvtutor.studies.linear import models, truth
from cvtutor.studies.linear.model_tasks import model_tasks
from cvtutor.studies.linear.regressors import Trainer, leaving_out
from cvtutor.studies.numerics import least_squares, stats
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation.limits import split_rows
from cvtutor.studies.simulation.world import COEFFICIENT, Datasets


def tasks(**settings: Any) -> Iterator[Task]:
    return model_tasks(_closed_form, _fitted, **settings)


def summarise(records: Records, settings: Settings) -> Result:
    columns = {name: rows for name, rows in records.items() if name != "truth_se"}
    refit, split, split_err = records["refit_err"], records["split"], records["split_err"]
    figures = {
        "refit_err": stats.mean(refit),
        "best_fold_score": stats.mean(records["best_fold_score"]),
        "best_fold_err": stats.mean(records["best_fold_err"]),
        "best_fold_excess": stats.mean(records["best_fold_err"] - refit),
        "best_fold_flattery": stats.mean(records["best_fold_err"] - records["best_fold_score"]),
        "averaged_err": stats.mean(records["averaged_err"]),
        "averaged_excess": stats.mean(records["averaged_err"] - refit),
        "averaged_corr": stats.corr(records["cv"], records["averaged_err"]),
        "split_err": stats.mean(split_err),
        "split_corr": stats.corr(split, split_err),
        "split_refit_corr": stats.corr(split, refit),
        "refit_beats_split": stats.mean(refit < split_err),
        "wildness": stats.wildness(records["averaged_err"], records["best_fold_err"], split_err),
    }
    notes = {
        "model": models.describe(settings["model"]),
        "truth": truth.describe(stats.mean(records["truth_se"]).value),
    }
    return Result.of(columns, figures, notes)


def _closed_form(datasets: Datasets, folds: int, penalty: float) -> Batch:
    tables = datasets.tables
    cut = split_rows(tables.shape[1])
    folded = least_squares.Folds(tables, datasets.order, folds)
    fold_fits, scores = folded.fits_and_scores(penalty)
    split_fit = least_squares.fit(tables[:, :cut], penalty)
    split = (least_squares.residuals(tables[:, cut:], split_fit) ** 2).mean(axis=-1)
    fits = np.hstack([folded.full_fit(penalty)[:, None], split_fit[:, None], fold_fits])
    return _batch(fits - COEFFICIENT, split, scores, folded.sizes, truth_se=0.0)


def _fitted(train: Trainer, dataset: Datasets, folds: int, truth_rng: np.random.Generator) -> Batch:
    (table,), (order,) = dataset.tables, dataset.order
    x, y = np.ascontiguousarray(table[:, :-1]), table[:, -1]
    rows, features = x.shape
    parts = [np.arange(0), np.arange(split_rows(rows), rows), *np.array_split(order, folds)]
    left_out = leaving_out(parts, rows)
    fits = train(x, y, left_out)
    scored = zip(left_out[1:], fits.held_out()[1:], strict=True)
    scores = np.array([[np.mean((y[part] - predicted) ** 2) for part, predicted in scored]])
    misses, truth_se = truth.Truth.of(fits, features, truth_rng)
    return _batch(misses[None], scores[:, 0], scores[:, 1:], left_out[2:].sum(axis=1), truth_se)


def _batch(misses: Array, split: Array, scores: Array, sizes: Array, truth_se: float) -> Batch:
    """A dataset's `misses` are the refit's, the 80/20 split's, and then each fold's."""
    count, fold_misses = len(misses), misses[:, 2:]
    records = {
        "cv": scores @ sizes / sizes.sum(),
        "refit_err": truth.errors(misses[:, 0]),
        "best_fold_score": scores.min(axis=1),
        "best_fold_err": truth.errors(fold_misses[np.arange(count), scores.argmin(axis=1)]),
        "averaged_err": truth.errors(fold_misses.mean(axis=1)),
        "split": split,
        "split_err": truth.errors(misses[:, 1]),
        "truth_se": np.full(count, truth_se),
    }
    return Batch(count, records)
