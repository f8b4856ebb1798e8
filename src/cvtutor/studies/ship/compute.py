"""The `ship` study: the best fold's model, the average of the folds' models, and the refit."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task
from cvtutor.studies.numerics import least_squares, stats
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation import fitting
from cvtutor.studies.simulation.data import COEFFICIENT, Datasets
from cvtutor.studies.simulation.fitting import Trainer, held_out_mask
from cvtutor.studies.simulation.spec import split_rows


def tasks(**settings: Any) -> Iterator[Task]:
    return fitting.model_tasks(_closed_form, _fitted, **settings)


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
        "wildness": stats.sd_over_median(
            records["averaged_err"], records["best_fold_err"], split_err
        ),
    }
    notes = fitting.notes(settings["model"], stats.mean(records["truth_se"]).value)
    return Result.of(columns, figures, notes)


def _closed_form(datasets: Datasets, folds: int, penalty: float) -> Batch:
    """Score a stack of data sets with least squares or ridge."""
    tables = datasets.tables
    cut = split_rows(tables.shape[1])
    folded = least_squares.Folds(tables, datasets.order, folds)
    fold_fits, scores = folded.fits_and_scores(penalty)
    split_fit = least_squares.fit(tables[:, :cut], penalty)
    split = (least_squares.residuals(tables[:, cut:], split_fit) ** 2).mean(axis=-1)
    fits = np.hstack([folded.full_fit(penalty)[:, None], split_fit[:, None], fold_fits])
    return _batch(fits - COEFFICIENT, split, scores, folded.sizes, truth_se=0.0)


def _fitted(train: Trainer, dataset: Datasets, folds: int, truth_rng: np.random.Generator) -> Batch:
    """Score one data set, by fitting the model once for each fold."""
    (table,), (order,) = dataset.tables, dataset.order
    x, y = np.ascontiguousarray(table[:, :-1]), table[:, -1]
    rows, features = x.shape
    parts = [np.arange(0), np.arange(split_rows(rows), rows), *np.array_split(order, folds)]
    left_out = held_out_mask(parts, rows)
    fits = train(x, y, left_out)
    scored = zip(left_out[1:], fits.held_out()[1:], strict=True)
    scores = np.array([[np.mean((y[part] - predicted) ** 2) for part, predicted in scored]])
    deviations, truth_se = fitting.deviations(fits, features, truth_rng)
    return _batch(deviations[None], scores[:, 0], scores[:, 1:], left_out[2:].sum(axis=1), truth_se)


def _batch(deviations: Array, split: Array, scores: Array, sizes: Array, truth_se: float) -> Batch:
    """Return one record for each data set.

    A data set's `deviations` are the refit's, then the 80/20 model's, and then each fold's.
    """
    count, fold_deviations = len(deviations), deviations[:, 2:]
    records = {
        "cv": scores @ sizes / sizes.sum(),
        "refit_err": fitting.true_errors(deviations[:, 0]),
        "best_fold_score": scores.min(axis=1),
        "best_fold_err": fitting.true_errors(
            fold_deviations[np.arange(count), scores.argmin(axis=1)]
        ),
        "averaged_err": fitting.true_errors(fold_deviations.mean(axis=1)),
        "split": split,
        "split_err": fitting.true_errors(deviations[:, 1]),
        "truth_se": np.full(count, truth_se),
    }
    return Batch(count, records)
