"""The lab's own costs: `python -m benchmarks.lab [GROUP...]`. `clock` needs an idle machine."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial

from sklearn.linear_model import Lasso
from sklearn.neighbors import KNeighborsRegressor

from benchmarks.timing import Line, best_seconds, faster_by, on_one_core, report
from cvtutor import studies
from cvtutor.lesson import content
from cvtutor.studies.simulation.models import MODEL


@on_one_core
def models() -> Iterator[Line]:
    """Against the same study given scikit-learn's estimator, which it fits once for each fold."""
    for name, estimator, reps in (
        ("lasso", Lasso(alpha=0.05, fit_intercept=False, max_iter=50_000), 200),
        ("knn", KNeighborsRegressor(5), 50),
    ):
        jobs = (partial(studies.run, "linear", model=m, reps=reps) for m in (name, estimator))
        yield f"{name}, {reps} data sets", faster_by(*best_seconds(*jobs, rounds=2))


def clock() -> Iterator[Line]:
    """Each default run as a whole command, with its imports, on however many cores are free."""
    runs = {step.study: [step.study] for step in map(content.step, content.outline().lab)}
    runs |= {model: ["linear", "--model", model] for model in MODEL.choices[1:]}
    for arguments in runs.values():
        began = time.monotonic()
        command = [sys.executable, "-m", "cvtutor", "run", *arguments, "--json"]
        subprocess.run(command, check=True, capture_output=True)
        yield f"run {' '.join(arguments)}", f"{time.monotonic() - began:.1f} s"


if __name__ == "__main__":
    sys.exit(report([models, clock], sys.argv[1:]))
