"""Can cross-validation choose between two procedures, given the same sample and folds?"""

from collections.abc import Iterator

import numpy as np

from cvtutor.studies import stats
from cvtutor.studies.batch import Batch, Records, batch_sizes
from cvtutor.studies.least_squares import Folds
from cvtutor.studies.result import Summary
from cvtutor.studies.simulation import EXACT_TRUTH, RIDGE_PENALTY, draw, true_error
from cvtutor.studies.study import Settings

RECORDED = ("cv_ols", "cv_ridge", "err_ols", "err_ridge", "cv_difference", "err_difference")


def batches(seed: int, reps: int, rows: int, features: int, folds: int) -> Iterator[Batch]:
    rng = np.random.default_rng(seed)
    for count in batch_sizes(reps, rows * features):
        datasets = draw(rng, count, rows, features)
        folded = Folds(datasets.tables, datasets.order, folds)
        records = {}
        for name, penalty in (("ols", 0.0), ("ridge", RIDGE_PENALTY)):
            records[f"cv_{name}"] = folded.losses(penalty).mean(axis=-1)
            records[f"err_{name}"] = true_error(folded.full_fit(penalty))
        records["cv_difference"] = records["cv_ridge"] - records["cv_ols"]
        records["err_difference"] = records["err_ridge"] - records["err_ols"]
        yield Batch(count, records)


def summarise(records: Records, settings: Settings) -> Summary:
    err_difference = stats.mean(records["err_difference"])
    cv_prefers_ridge = records["cv_difference"] < 0
    ridge_fit_is_better = records["err_difference"] < 0
    figures = {
        "ols_err": stats.mean(records["err_ols"]),
        "ridge_err": stats.mean(records["err_ridge"]),
        "cv_difference": stats.mean(records["cv_difference"]),
        "err_difference": err_difference,
        "picks_better_procedure": stats.mean(cv_prefers_ridge == (err_difference.value < 0)),
        "ridge_fit_better": stats.mean(ridge_fit_is_better),
        "picks_better_fit_same_sample": stats.mean(cv_prefers_ridge == ridge_fit_is_better),
        "picks_better_fit": stats.picks_better_fit(records["cv_ols"], records["err_ols"]),
    }
    model = f"ridge with penalty {RIDGE_PENALTY:g} against least squares"
    return Summary(records, figures, {"model": model, "truth": EXACT_TRUTH})
