"""The `intervals` study: the usual 90% interval, and the nested interval.

The nested interval is from Bates, Hastie and Tibshirani (2023), "Cross-validation: what does it
estimate and how well does it do it?". docs/method.md lists its steps.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task, batch_sizes, in_turns
from cvtutor.studies.numerics import stats
from cvtutor.studies.numerics.least_squares import Folds
from cvtutor.studies.numerics.stats import Z_90, Interval
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation.data import (
    LEAST_SQUARES_NOTES,
    Datasets,
    draw,
    shuffles,
    true_error,
)

_TURN_CELLS = 1_200_000  # the solver needs thousands of systems to hide its overhead
_BATCH_CELLS = 5 * _TURN_CELLS


class _Moments(NamedTuple):
    """The means that the nested interval needs. Each field has one entry for each shuffle."""

    outer_loss: Array
    inner_loss: Array
    squared_inner_loss: Array
    squared_error: Array  # of the inner CV, as an estimate of the outer model's error


def tasks(
    seed: int, reps: int, rows: int, features: int, folds: int, repeats: int
) -> Iterator[Task]:
    rng = np.random.default_rng(seed)
    shuffle_rng = rng.spawn(1)[0]  # so that the data sets are those of the linear study
    cells = folds * (folds * features**2 // 2 + rows) + rows * features
    for count in batch_sizes(reps, repeats * cells, _BATCH_CELLS, first=2):
        datasets = draw(rng, count, rows, features)
        yield partial(_score, datasets, shuffles(shuffle_rng, (count, repeats), rows), folds, cells)


def _score(datasets: Datasets, orders: Array, folds: int, cells: int) -> Batch:
    count, repeats, rows = orders.shape
    moments = [
        _moments(Folds(table[None], some, folds))
        for table, own in zip(datasets.tables, orders, strict=True)
        for some in in_turns(own[None], cells, _TURN_CELLS)
    ]
    by_dataset: Array = np.concatenate(moments, axis=-1).reshape(-1, count, repeats)
    nested = _nested_interval(_Moments(*by_dataset), rows, folds)
    folded = Folds(datasets.tables, datasets.order, folds)
    naive = Interval.from_losses(folded.losses())
    records = {
        "cv": naive.centre,
        "err_xy": true_error(folded.full_fit()),
        "naive_low": naive.low,
        "naive_high": naive.high,
        "nested": nested.centre,
        "nested_low": nested.low,
        "nested_high": nested.high,
    }
    return Batch(count, records)


def summarise(records: Records, settings: Settings) -> Result:
    err_xy = records["err_xy"]
    figures, widths = {"err": stats.mean(err_xy)}, {}
    for method, centre in (("naive", records["cv"]), ("nested", records["nested"])):
        low, high = records[f"{method}_low"], records[f"{method}_high"]
        widths[method] = high - low
        figures[f"{method}_width"] = stats.mean(widths[method])
        figures[f"{method}_corr"] = stats.corr(centre, err_xy)
        for name, target in stats.targets(err_xy).items():
            figures[f"{method}_cover_{name}"] = stats.coverage(low, high, target)
            figures[f"{method}_below_{name}"] = stats.mean(high < target)
            figures[f"{method}_above_{name}"] = stats.mean(low > target)
    figures["nested_width_ratio"] = stats.ratio_of_means(widths["nested"], widths["naive"])
    wildness = stats.sd_over_median(records["cv"], widths["nested"])
    return Result.of(records, {**figures, "wildness": wildness}, LEAST_SQUARES_NOTES)


def _moments(folds: Folds) -> _Moments:
    """Run the inner and the outer CV for each shuffle, and return their means."""
    losses = folds.nested_residuals() ** 2  # [scored fold, other fold left out, row]
    sizes, each = folds.sizes, np.arange(len(folds.sizes))
    outer = losses[..., each, each, :]
    losses[..., each, each, :] = 0
    inner_counts = sizes.sum() - sizes
    inner_sums = np.einsum("...ijr->...j", losses)
    outer_means = outer.sum(axis=-1) / sizes
    outer_variances = ((outer - outer_means[..., None]) ** 2 * folds.is_real).sum(-1) / (sizes - 1)
    # The squared gap between the inner and outer means, minus the outer mean's own variance.
    squared_errors = (inner_sums / inner_counts - outer_means) ** 2 - outer_variances / sizes
    return _Moments(
        outer_loss=outer_means @ sizes / sizes.sum(),
        inner_loss=inner_sums.sum(axis=-1) / inner_counts.sum(),
        squared_inner_loss=np.einsum("...ijr,...ijr->...", losses, losses) / inner_counts.sum(),
        squared_error=squared_errors.mean(axis=-1),
    )


def _nested_interval(moments: _Moments, rows: int, folds: int) -> Interval:
    """Return the nested interval: the usual one, widened and corrected for its bias."""
    cv, inner, inner_square, squared_error = (moment.mean(axis=-1) for moment in moments)
    inner_count = moments.inner_loss.shape[-1] * rows * (folds - 1)
    sd = np.sqrt((inner_square - inner**2) * inner_count / (inner_count - 1))
    naive_inner_error = sd / math.sqrt(rows * (folds - 1) / folds)
    inflation = np.sqrt(np.maximum(squared_error, 0)) / naive_inner_error
    half_width = Z_90 * np.clip(inflation, 1, math.sqrt(folds)) * sd / math.sqrt(rows)
    bias = (inner - cv) * (1 + ((folds - 2) / folds) ** 1.5)
    return Interval(inner - bias, half_width)
