"""The `linear` study: CV errors and held-out scores, beside the models' true errors."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task
from cvtutor.studies.numerics import least_squares, stats
from cvtutor.studies.numerics.stats import Z_90, Interval
from cvtutor.studies.result import Estimate, Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation import fitting
from cvtutor.studies.simulation.data import COEFFICIENT, Datasets, signal, true_error
from cvtutor.studies.simulation.fitting import Trainer, held_out_mask
from cvtutor.studies.simulation.spec import split_rows

COLUMNS = ("cv", "cv_low", "cv_high", "err_xy", "holdout", "split", "split_err_xy", "noise")

# Only a few folds' models are kept at once, because a forest needs 850 bytes for each row.
_FITS_AT_ONCE = 20
_ROWS_AT_ONCE = 200_000


class Scores(NamedTuple):
    """The losses and true errors of a batch. Each field has one row for each data set."""

    cv_losses: Array
    holdout_losses: Array  # of the model fitted to all the rows, on fresh rows
    split_losses: Array  # of the model fitted to the first 80% of the rows, on the other rows
    err_xy: Array
    split_err_xy: Array
    truth_se: Array  # the standard error of `err_xy`, which is 0 where that is exact


def tasks(**settings: Any) -> Iterator[Task]:
    return fitting.model_tasks(_closed_form, _fitted, **settings)


def summarise(records: Records, settings: Settings) -> Result:
    cv, low, high, err_xy, holdout, split, split_err_xy, noise = (records[n] for n in COLUMNS)
    cv_mean, cv_sd, err = stats.mean(cv), stats.sd(cv), stats.mean(err_xy)
    offset, true_half_width = cv_mean.value - err.value, Z_90 * cv_sd.value
    holdout_interval = Interval(holdout, records["holdout_half_width"])
    split_interval = Interval(split, records["split_half_width"])
    truth_se = stats.mean(records["truth_se"]).value
    intervals = {
        "": (low, high),
        "_centred": (low - offset, high - offset),
        "_true_spread": (cv - true_half_width, cv + true_half_width),
    }
    figures = {
        "cv_mean": cv_mean,
        "cv_sd": cv_sd,
        "err": err,
        "err_xy_sd": stats.sd(err_xy),
        "corr": stats.corr(cv, err_xy),
        **{
            f"cover_{name}{variant}": stats.coverage(*ends, target)
            for variant, ends in intervals.items()
            for name, target in stats.targets(err_xy).items()
        },
        "rmse_err_xy": stats.rms(cv - err_xy),
        "rmse_err": stats.rms(cv - err.value),
        "holdout_corr": stats.corr(holdout, err_xy),
        "holdout_cover": stats.coverage(holdout_interval.low, holdout_interval.high, err_xy),
        "holdout_rmse": stats.rms(holdout - err_xy),
        # A mean of ten times as many independent losses has a tenth of the variance.
        "large_holdout_rmse": stats.rms((holdout - err_xy) / np.sqrt(10)),
        "split_corr": stats.corr(split, split_err_xy),
        "split_sd": stats.sd(split),
        "split_err": stats.mean(split_err_xy),
        "split_cover": stats.coverage(split_interval.low, split_interval.high, split_err_xy),
        "split_rmse": stats.rms(split - split_err_xy),
        "noise_corr": stats.corr(cv, noise),
        "cv_excess": stats.mean(cv - err_xy),
        "cv_se": stats.mean((high - cv) / Z_90),
        "wildness": stats.sd_over_median(cv, err_xy),
        "picks_better_fit": stats.picks_better_fit(cv, err_xy),
        **_best_and_worst(cv, err_xy),
    }
    extremes = {
        "err_xy_min": float(err_xy.min()),
        "err_xy_max": float(err_xy.max()),
    }
    baseline_err = float(true_error(np.zeros(settings["features"])))  # the target's mean is 0
    return Result.of(
        {name: records[name] for name in COLUMNS},
        {**figures, **extremes, "truth_se": truth_se, "baseline_err": baseline_err},
        fitting.notes(settings["model"], truth_se),
    )


def _best_and_worst(cv: Array, err_xy: Array) -> dict[str, Estimate]:
    """Return the mean true error and CV error of the best and the worst tenth of the models."""
    ranked, count = np.argsort(err_xy), max(1, len(err_xy) // 10)
    return {
        f"{group}_tenth_{name}": stats.mean(errors[chosen])
        for group, chosen in (("best", ranked[:count]), ("worst", ranked[-count:]))
        for name, errors in (("err", err_xy), ("cv", cv))
    }


def _fitted(train: Trainer, dataset: Datasets, folds: int, truth_rng: np.random.Generator) -> Batch:
    """Score one data set, by fitting the model once for each fold."""
    (table,), (order,), (fresh_x,) = dataset.tables, dataset.order, dataset.fresh_features
    x, y = np.ascontiguousarray(table[:, :-1]), table[:, -1]
    (rows, features), parts, cv_losses = x.shape, np.array_split(order, folds), []
    at_once = min(_FITS_AT_ONCE, _ROWS_AT_ONCE // rows)
    for start in range(0, folds, at_once):
        left_out = held_out_mask(parts[start : start + at_once], rows)
        predictions = np.concatenate(train(x, y, left_out).held_out())
        cv_losses.append((y[np.nonzero(left_out)[1]] - predictions) ** 2)

    cut = split_rows(rows)
    full_and_split = train(x, y, held_out_mask([np.arange(0), np.arange(cut, rows)], rows))
    deviations, truth_se = fitting.deviations(full_and_split, features, truth_rng)
    errors, fresh_y = fitting.true_errors(deviations), signal(fresh_x) + dataset.fresh_noise
    scores = Scores(
        cv_losses=np.concatenate(cv_losses)[None],
        holdout_losses=(fresh_y - full_and_split.predict(fresh_x)[0]) ** 2,
        split_losses=(y[cut:] - full_and_split.held_out()[1])[None] ** 2,
        err_xy=errors[:1],
        split_err_xy=errors[1:],
        truth_se=np.array([truth_se]),
    )
    return _batch(dataset, scores)


def _closed_form(datasets: Datasets, folds: int, penalty: float) -> Batch:
    """Score a stack of data sets with least squares or ridge."""
    tables = datasets.tables
    cut = split_rows(tables.shape[1])
    folded = least_squares.Folds(tables, datasets.order, folds)
    full_fit = folded.full_fit(penalty)
    split_fit = least_squares.fit(tables[:, :cut], penalty)
    fresh_deviations = datasets.fresh_features @ (COEFFICIENT - full_fit)[..., None]
    scores = Scores(
        cv_losses=folded.losses(penalty),
        holdout_losses=(fresh_deviations[..., 0] + datasets.fresh_noise) ** 2,
        split_losses=least_squares.residuals(tables[:, cut:], split_fit) ** 2,
        err_xy=true_error(full_fit),
        split_err_xy=true_error(split_fit),
        truth_se=np.zeros(len(tables)),
    )
    return _batch(datasets, scores)


def _batch(datasets: Datasets, scores: Scores) -> Batch:
    """Reduce the losses to one record for each data set."""
    cv = Interval.from_losses(scores.cv_losses)
    holdout = Interval.from_losses(scores.holdout_losses)
    split = Interval.from_losses(scores.split_losses)
    records = {
        "cv": cv.centre,
        "cv_low": cv.low,
        "cv_high": cv.high,
        "err_xy": scores.err_xy,
        "holdout": holdout.centre,
        "holdout_half_width": holdout.half_width,
        "split": split.centre,
        "split_half_width": split.half_width,
        "split_err_xy": scores.split_err_xy,
        "noise": datasets.mean_squared_noise,
        "truth_se": scores.truth_se,
    }
    return Batch(len(datasets.tables), records)
