"""Was the digits correlation a lucky split? The digits study again, at consecutive seeds."""

from collections.abc import Iterator

import numpy as np

from cvtutor.studies import stats
from cvtutor.studies.batch import Array, Batch, Records
from cvtutor.studies.digits import warm
from cvtutor.studies.draws import NOTES, SCORES, score_draws
from cvtutor.studies.result import Summary
from cvtutor.studies.study import Settings

__all__ = ["RECORDED", "batches", "summarise", "warm"]

RECORDED = ("seed", "corr", "complement_corr")


def batches(seed: int, reps: int, rows: int, folds: int, draws: int) -> Iterator[Batch]:
    for run_seed in range(seed, seed + reps):
        scores = np.empty((len(SCORES), 0))
        for batch in score_draws(run_seed, draws, rows, folds):
            if batch.done:
                scores = np.hstack([scores, [batch.records[name] for name in SCORES]])
            is_finished = scores.shape[1] == draws
            yield Batch(batch.done, _row(run_seed, *scores) if is_finished else {})


def summarise(records: Records, settings: Settings) -> Summary:
    corr, complement_corr = records["corr"], records["complement_corr"]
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
    return Summary(records, {**estimates, **counts}, NOTES)


def _row(seed: int, cv: Array, test: Array, complement: Array) -> Records:
    return {
        "seed": np.array([seed]),
        "corr": np.array([stats.corr(cv, test).value]),
        "complement_corr": np.array([stats.corr(cv, complement).value]),
    }
