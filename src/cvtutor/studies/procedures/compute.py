"""The `procedures` study: choosing between ridge and least squares on the same folds.

The test is the corrected paired t test of Nadeau and Bengio (2003), "Inference for the
generalization error".
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cvtutor.batch import Batch, Records, Task, batch_sizes
from cvtutor.evaluation import intervals
from cvtutor.evaluation.student import t_quantile
from cvtutor.studies.numerics import stats
from cvtutor.studies.numerics.least_squares import Folds
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.simulation.data import EXACT_TRUTH, Datasets, draw, true_error

TEST_LEVEL = 0.9  # the default of `cvtutor compare`


def tasks(
    seed: int, reps: int, rows: int, features: int, folds: int, penalty: float
) -> Iterator[Task]:
    rng = np.random.default_rng(seed)
    for count in batch_sizes(reps, rows * features):
        yield partial(_score, draw(rng, count, rows, features), folds, penalty)


def _score(datasets: Datasets, folds: int, ridge_penalty: float) -> Batch:
    folded = Folds(datasets.tables, datasets.order, folds)
    records, scores = {}, {}
    for name, penalty in (("ols", 0.0), ("ridge", ridge_penalty)):
        scores[name] = folded.scores(penalty)
        records[f"cv_{name}"] = np.average(scores[name], axis=-1, weights=folded.sizes)
        records[f"err_{name}"] = true_error(folded.full_fit(penalty))
    records["cv_difference"] = records["cv_ridge"] - records["cv_ols"]
    records["err_difference"] = records["err_ridge"] - records["err_ols"]
    differences = scores["ridge"] - scores["ols"]
    records["t"] = differences.mean(axis=-1) / intervals.corrected_standard_error(
        differences, 1 / folds
    )
    return Batch(len(datasets.tables), records)


def summarise(records: Records, settings: Settings) -> Result:
    err_difference = stats.mean(records["err_difference"])
    cv_prefers_ridge = records["cv_difference"] < 0
    ridge_fit_is_better = records["err_difference"] < 0
    t_for_better = records["t"] * (-1 if err_difference.value < 0 else 1)
    critical = t_quantile(settings["folds"] - 1, TEST_LEVEL)
    figures = {
        "ols_err": stats.mean(records["err_ols"]),
        "ridge_err": stats.mean(records["err_ridge"]),
        "cv_difference": stats.mean(records["cv_difference"]),
        "err_difference": err_difference,
        "picks_better_procedure": stats.mean(cv_prefers_ridge == (err_difference.value < 0)),
        "test_finds_better": stats.mean(t_for_better > critical),
        "test_cannot_tell": stats.mean(abs(t_for_better) <= critical),
        "test_finds_worse": stats.mean(t_for_better < -critical),
        "ridge_fit_better": stats.mean(ridge_fit_is_better),
        "picks_better_fit_same_sample": stats.mean(cv_prefers_ridge == ridge_fit_is_better),
        "picks_better_fit": stats.picks_better_fit(records["cv_ols"], records["err_ols"]),
        "wildness": stats.sd_over_median(records["cv_ols"], records["err_ols"]),
    }
    model = f"ridge regression with penalty {settings['penalty']:g}, and linear regression"
    return Result.of(records, figures, {"model": model, "truth": EXACT_TRUTH})
