"""Each study beside its plain version: `python -m benchmarks.studies [GROUP...]`.

The figures are CPU seconds on one core, except in the group `cores`, which needs an idle machine.
A plain loop costs the same for every replicate, so it is timed on a few and scaled up.
"""

import math
import sys
from collections.abc import Iterator
from importlib import import_module

import numpy as np
from cvmatrix.cvmatrix import CVMatrix
from sklearn.linear_model import Ridge

from benchmarks.timing import Line, best_seconds, faster_by, on_one_core, report, run_python
from cvtutor import studies
from cvtutor.batch import batch_sizes
from cvtutor.studies.numerics.least_squares import Folds
from cvtutor.studies.procedures.reference import ridge
from cvtutor.studies.simulation import data as simulation
from cvtutor.studies.simulation.models import RIDGE_PENALTY
from cvtutor.studies.sizes import reference as sizes_reference

OUR_SECONDS, PLAIN_SECONDS = 1.5, 0.5  # at most, and at least, for one timing
SHORTER = {"splits": {"draws": 17}}  # or one plain replicate takes half a minute

# Rows, features, folds and data sets.
SHAPES = [
    (30, 3, 10, 1000),
    (30, 20, 10, 500),
    (50, 40, 5, 100),
    (103, 20, 7, 500),
    (100, 20, 2, 500),
    (100, 20, 100, 100),
    (120, 90, 10, 30),
    (500, 50, 10, 50),
    (2000, 3, 10, 100),
    (2000, 100, 2, 10),
    (2000, 100, 10, 10),
    (500, 50, 500, 3),
]


def race(name: str, fit: object = None, **given: int | str) -> list[float]:
    """Return the seconds for the study with these settings, and for its plain version."""
    study = studies.find(name)
    settings = study.complete(given)
    reps = settings["reps"] if isinstance(settings["reps"], int) else 200
    timed = min(reps, math.ceil(OUR_SECONDS / (study.seconds(settings) if study.seconds else 1e-9)))
    arguments = {key: value for key, value in given.items() if key != "model"}
    arguments |= {"fit": fit} if fit else {}
    plain_study = import_module(f"{study.package}.reference").study

    def plain(count: int) -> list:
        return list(plain_study(**arguments | {"reps": count}))

    studies.run(name, **given | {"reps": 1})
    (one,) = best_seconds(lambda: plain(1), rounds=2)
    few = min(reps, math.ceil(PLAIN_SECONDS / one))
    ours, theirs = best_seconds(
        lambda: studies.run(name, **given | {"reps": timed}), lambda: plain(few), rounds=2
    )
    return [ours * reps / timed, theirs * reps / few]


@on_one_core
def every_study() -> Iterator[Line]:
    for name in studies.STUDIES:
        given = SHORTER.get(name, {})
        label = ", ".join([name, *(f"{count} {what}" for what, count in given.items())])
        yield label, faster_by(*race(name, **given))


@on_one_core
def linear() -> Iterator[Line]:
    yield "linear, CV only, against cvmatrix", faster_by(*race_cvmatrix())
    yield "ridge, against Ridge()", faster_by(*race("linear", sklearn_ridge, model="ridge"))
    yield "ridge, against numpy", faster_by(*race("linear", ridge, model="ridge"))
    for rows, features, folds, reps in SHAPES:
        times = race("linear", reps=reps, rows=rows, features=features, folds=folds)
        yield f"linear, {rows}x{features}, {folds} folds", faster_by(*times)


@on_one_core
def ceiling() -> Iterator[Line]:
    """How fast a study would be if it only drew its normal numbers, and computed nothing."""
    rng, block = np.random.default_rng(0), np.empty(100_000)
    swept_rows = sum(sizes_reference.SIZES)
    for name, numbers in ("linear", 2000 * 2 * 100 * 21), ("sizes", 1000 * swept_rows * 21):
        (one_block,) = best_seconds(lambda: rng.standard_normal(out=block), rounds=200)
        ours, plain = race(name)
        yield name, faster_by(ours, plain)
        yield f"{name}, only its random numbers", faster_by(one_block * numbers / len(block), plain)


def sklearn_ridge(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Ridge(alpha=RIDGE_PENALTY, fit_intercept=False).fit(x, y).coef_


def race_cvmatrix(reps: int = 2000, rows: int = 100, features: int = 20) -> list[float]:
    rng = np.random.default_rng(0)
    batches = [simulation.draw(rng, n, rows, features) for n in batch_sizes(reps, rows * features)]
    datasets = [
        (table[:, :-1].copy(), table[:, -1:].copy(), np.array_split(order, 10))
        for batch in batches
        for table, order in zip(batch.tables, batch.order, strict=True)
    ]

    def ours() -> np.ndarray:
        return np.hstack([Folds(b.tables, b.order, 10).losses().mean(axis=1) for b in batches])

    def theirs() -> list[float]:
        return [cvmatrix_score(*dataset) for dataset in datasets]

    np.testing.assert_allclose(ours(), theirs())
    return best_seconds(ours, theirs)


def cvmatrix_score(x: np.ndarray, y: np.ndarray, folds: list[np.ndarray]) -> float:
    matrices = CVMatrix(center_X=False, center_Y=False, scale_X=False, scale_Y=False, copy=False)
    matrices.fit(x, y)
    total = 0.0
    for fold in folds:
        (xtx, xty), _ = matrices.training_XTX_XTY(fold)
        residuals = (y[fold] - x[fold] @ np.linalg.solve(xtx, xty)).ravel()
        total += residuals @ residuals
    return total / len(y)


def cores() -> Iterator[Line]:
    """Wall-clock time on all the idle cores, against one core, each in a new process."""
    start = "from cvtutor.studies import run, warm; warm('digits')"
    for job in "run('digits', reps=1000)", "run('splits')", "run('intervals')", "run('tuning')":
        alone = f"import joblib; joblib.parallel_config(n_jobs=1); {start}"
        yield job, faster_by(run_python(start, job).seconds, run_python(alone, job).seconds)


def memory() -> Iterator[Line]:
    for job in "run('linear')", "run('digits', reps=20)", "run('linear', reps=200_000)":
        peak = run_python("from cvtutor.studies import run", job).megabytes
        yield job, f"peaks at {peak:.0f} MB"


if __name__ == "__main__":
    sys.exit(report([every_study, linear, ceiling, cores, memory], sys.argv[1:]))
