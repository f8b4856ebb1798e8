"""How fast an audit is, end to end: `python -m benchmarks.audit_speed [GROUP...]`.

`experiment`, `interval`, `other_model` and `skore` are CPU seconds on one core. `commands` and
`cores` go by the clock, and need an idle machine. skore is not a dependency: install it in any
environment, and set SKORE_PYTHON to that environment's Python.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.base import clone
from sklearn.model_selection import KFold, RepeatedKFold, cross_val_score

import cvtutor
from benchmarks.timing import (
    PEAK_MEGABYTES,
    Line,
    best_seconds,
    faster_by,
    on_one_core,
    report,
    run_python,
)
from cvtutor.evaluation.default_model import pipeline
from cvtutor.evaluation.planning import built_in

ROWS, SAMPLE = 1200, 200
RUN_COMMAND = "from cvtutor.cli import main; main()"


def classified(columns: int, classes: int = 2, rows: int = ROWS, **options: object) -> tuple:
    shape = {"n_informative": min(columns - 2, 12), "n_clusters_per_class": 1} | options
    x, y = datasets.make_classification(rows, columns, n_classes=classes, random_state=0, **shape)
    return pd.DataFrame(x).add_prefix("x"), y


def quantity(columns: int, **options: object) -> tuple:
    x, y = datasets.make_regression(ROWS, columns, noise=20, random_state=0, **options)
    return pd.DataFrame(x).add_prefix("x"), y


def untidy(x: pd.DataFrame, y: np.ndarray) -> tuple:
    """With a tenth of the cells missing, and a third of the columns cut into categories."""
    x = x.mask(np.random.default_rng(0).random(x.shape) < 0.1)
    return x.assign(**{name: pd.cut(x[name], 12).astype(str) for name in x.columns[::3]}), y


def tables() -> Iterator[tuple[str, pd.DataFrame, np.ndarray]]:
    yield "20 columns", *classified(20)
    yield "badly scaled", *classified(20, scale=np.logspace(-8, 8, 20), shift=1000.0)
    yield "collinear", *classified(60, n_redundant=40, n_repeated=8)
    yield "separable", *classified(10, class_sep=6.0, flip_y=0)
    yield "rare class", *classified(20, weights=[0.95])
    yield "text and gaps", *untidy(*classified(18, 3))
    yield "10 classes", *classified(40, 10)
    yield "30 classes", *classified(20, 30)
    yield "150 columns", *classified(150)
    yield "500 columns", *classified(500)
    yield "500 columns, 4 classes", *classified(500, 4)
    yield "regression", *quantity(30)
    yield "regression, text and gaps", *untidy(*quantity(18))
    yield "regression, 150 columns", *quantity(150)
    yield "regression, 500 columns", *quantity(500, effective_rank=20)


def plain_interval(model: object, x: object, y: np.ndarray) -> None:
    cross_val_score(model, x, y, cv=RepeatedKFold(n_splits=10, n_repeats=3, random_state=0))


def plain_experiment(model: object, x: object, y: np.ndarray, reps: int) -> None:
    """For each data set: ten folds, the full fit and an 80/20 fit."""
    rng, at = np.random.default_rng(0), getattr(x, "iloc", x)
    test, pool = np.split(rng.permutation(len(y)), [round(0.44 * len(y))])
    for _ in range(reps):
        rows = rng.choice(pool, SAMPLE, replace=False)
        cross_val_score(model, at[rows], y[rows], cv=KFold(10))
        for train in rows, rows[: round(0.8 * SAMPLE)]:
            clone(model).fit(at[train], y[train]).score(at[test], y[test])


def race_experiment(x: pd.DataFrame, y: np.ndarray, reps: int = 205, plain_reps: int = 6) -> str:
    """From the cost of each further data set. The plain loop gets an array, if it can."""
    model = pipeline(x, 0 if y.dtype.kind == "f" else y.max() + 1)
    plain_x = x.to_numpy() if (x.dtypes == "float64").all() else x
    labels = y if y.dtype.kind == "f" else y.astype(str)

    def ours(count: int) -> None:
        found = cvtutor.audit("linear", x, labels, rows=SAMPLE, reps=count, keep=list(x))
        assert len(found.experiment.scores["cv"]) == count, found.no_experiment

    first, all_of_them, theirs = best_seconds(
        lambda: ours(5),
        lambda: ours(reps),
        lambda: plain_experiment(model, plain_x, y, plain_reps),
        rounds=2,
    )
    return faster_by(200 * (all_of_them - first) / (reps - 5), 200 * theirs / plain_reps)


@on_one_core
def experiment() -> Iterator[Line]:
    for name, x, y in tables():
        yield f"200 data sets, {name}", race_experiment(x, y)


@on_one_core
def interval() -> Iterator[Line]:
    x, y = datasets.load_breast_cancer(return_X_y=True)
    model = pipeline(pd.DataFrame(x), 2)
    times = best_seconds(
        lambda: cvtutor.audit("linear", x, y, reps=0), lambda: plain_interval(model, x, y)
    )
    yield "interval, breast cancer, against scikit-learn", faster_by(*times)


@on_one_core
def other_model() -> Iterator[Line]:
    frame, y = classified(20)
    x = frame.to_numpy()
    for name in "tree", "knn":
        model = built_in(name, frame, 2)
        times = best_seconds(
            lambda model=model: cvtutor.audit(model, x, y, rows=SAMPLE, reps=8),
            lambda model=model: (plain_interval(model, x, y), plain_experiment(model, x, y, 8)),
        )
        yield f"{name}, against the plain loop", faster_by(*times)


def skore() -> Iterator[Line]:
    """Against skore's report with its checks, on one table with one scikit-learn pipeline."""
    if not (python := os.environ.get("SKORE_PYTHON")):
        yield "against skore", "skipped, because SKORE_PYTHON is not set"
        return
    report = "skore.evaluate(model, x, y, splitter={}).checks.summarize().frame()"
    for rows, columns in (1000, 30), (20_000, 30):
        theirs = {
            name: cpu_seconds(python, "skore", report.format(splitter), rows, columns)
            for name, splitter in [("10 folds", 10), ("one split", 0.2)]
        }
        for name, call in [
            ("the same pipeline", "cvtutor.audit(model, x, y, reps=0)"),
            ("the same pipeline, all defaults", "cvtutor.audit(model, x, y)"),
            ("'linear', all defaults", "cvtutor.audit('linear', x, y)"),
        ]:
            ours = cpu_seconds(sys.executable, "cvtutor", call, rows, columns)
            for design, seconds in theirs.items():
                yield f"{rows:,} rows, {name}; skore with {design} ", faster_by(ours, seconds)


def cpu_seconds(python: str, package: str, call: str, rows: int, columns: int) -> float:
    """The time of one call in a new process, without the imports."""
    script = f"""
import time, pandas, {package}
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
x, y = make_classification({rows}, {columns}, n_informative=12, random_state=0)
x = pandas.DataFrame(x).add_prefix("x")
model = make_pipeline(StandardScaler(), LogisticRegression())
getattr({package}, "audit", None)
began = time.process_time()
{call}
print(time.process_time() - began)
"""
    one_core = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT"], "1")
    printed = subprocess.check_output([python, "-c", script], env=os.environ | one_core, text=True)
    return float(printed.split()[-1])


def cores() -> Iterator[Line]:
    start = (
        "import cvtutor; from benchmarks.audit_speed import classified; x, y = classified(20);"
        "from sklearn.ensemble import RandomForestClassifier as Forest"
    )
    job = "cvtutor.audit(Forest(50), x, y, reps=25)"
    alone = f"import joblib; joblib.parallel_config(n_jobs=1); {start}"
    seconds = run_python(start, job).seconds, run_python(alone, job).seconds
    yield "a forest on idle cores, against one core", faster_by(*seconds)


def commands() -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as folder:
        for rows, columns in (1000, 30), (50_000, 50), (200_000, 50):
            x, y = classified(columns, rows=rows)
            path = Path(folder, "table.csv")
            x.round(4).assign(y=y).to_csv(path, index=False)
            yield f"cvtutor audit, {rows:,} rows by {columns}", time_command(path)


def time_command(path: Path) -> str:
    script = f"import atexit; atexit.register(lambda: print({PEAK_MEGABYTES}));{RUN_COMMAND}"
    command = [sys.executable, "-c", script, "audit", str(path), "--target", "y"]
    began = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "interval" in line)
        first = time.monotonic() - began
        peak = float(process.stdout.read().split()[-1])
    assert process.returncode == 0
    return f"interval at {first:.1f} s, all at {time.monotonic() - began:.1f} s; {peak:.0f} MB"


if __name__ == "__main__":
    sys.exit(report([experiment, interval, other_model, skore, commands, cores], sys.argv[1:]))
