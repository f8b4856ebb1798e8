"""The `splits` study: the `digits` study at consecutive seeds, each with its own test set."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task
from cvtutor.studies.digits.scoring import NOTES, SCORES, digits_tasks
from cvtutor.studies.numerics import stats
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings


def tasks(seed: int, reps: int, rows: int, folds: int, draws: int) -> Iterator[Task]:
    for run_seed in range(seed, seed + reps):
        for task in digits_tasks(run_seed, draws, rows, folds):
            yield partial(_scores_only, task)


def summarise(records: Records, settings: Settings) -> Result:
    draws = settings["draws"]
    runs = len(records["cv"]) // draws
    cv, test, complement = (records[name][: runs * draws].reshape(runs, draws) for name in SCORES)
    corr, complement_corr = _correlations(cv, test), _correlations(cv, complement)
    seeds = settings["seed"] + np.arange(runs)
    columns = {"seed": seeds, "corr": corr, "complement_corr": complement_corr}
    estimates = {
        "corr_mean": stats.mean(corr),
        "corr_sd": stats.sd(corr),
        "complement_corr_mean": stats.mean(complement_corr),
    }
    counts = {
        "runs": len(corr),
        "negative": int((corr < 0).sum()),
        "complement_lower": int((complement_corr < corr).sum()),
    }
    return Result.of(columns, {**estimates, **counts}, NOTES)


def _scores_only(task: Task) -> Batch:
    """Run a task of the `digits` study, and drop its large masks of images."""
    done, records = task()
    return Batch(done, {name: records[name] for name in SCORES})


def _correlations(first: Array, second: Array) -> Array:
    return np.array([stats.corr(*run).value for run in zip(first, second, strict=True)])
