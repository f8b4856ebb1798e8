"""Was the digits correlation a lucky split? The digits study again, at consecutive seeds."""

from collections.abc import Iterator

import numpy as np

from cvtutor.studies import stats
from cvtutor.studies.batch import Batch, Records
from cvtutor.studies.digits import warm
from cvtutor.studies.draws import NOTES, Experiment
from cvtutor.studies.result import Summary
from cvtutor.studies.study import Settings

__all__ = ["RECORDED", "batches", "summarise", "warm"]

RECORDED = ("seed", "corr", "complement_corr")


def batches(seed: int, reps: int, rows: int, folds: int, draws: int) -> Iterator[Batch]:
    for run_seed in range(seed, seed + reps):
        experiment = Experiment(run_seed, rows, folds)
        scores = np.empty((draws, 3))
        for index in range(draws):
            if index:
                yield Batch(1, {})  # the run's last draw is counted with its row, below
            draw = yield from experiment.next_draw()
            scores[index] = draw.cv, draw.test, draw.complement
        cv, test, complement = scores.T
        row = run_seed, stats.corr(cv, test).value, stats.corr(cv, complement).value
        yield Batch(1, {name: np.array([value]) for name, value in zip(RECORDED, row, strict=True)})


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
