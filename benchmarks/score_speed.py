"""The speed of `score`: python -m benchmarks.score_speed [command] [auc_interval]

The second group needs the `confidenceinterval` package.
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import Line, best_seconds, faster_by, on_one_core, report

ROWS = 1_000_000


def _predictions(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    y = (random.random(rows) < 0.3).astype(int)
    p, q = (1 / (1 + np.exp(1 - gain * y - random.normal(size=rows))) for gain in (1.5, 1.4))
    words, price = np.array(["No", "Yes"]), np.exp(random.normal(size=rows))
    return pd.DataFrame(
        {
            "y": y,
            "p": p,
            "q": q,
            "word": words[y],
            "label": words[(p > 0.5) * 1],
            "price": price,
            "guess": price + random.normal(size=rows),
            "shop": random.integers(max(50, rows // 100), size=rows),
        }
    )


def _run(arguments: list[str]) -> tuple[float, float]:
    """Return a command's seconds by the clock and on the processor."""
    began, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "cvtutor", *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.monotonic() - began, sum(after[:2]) - sum(before[:2])


def command() -> Iterator[Line]:
    cases = {
        "accuracy from words": (["word", "label"], []),
        "AUC": (["y", "p"], ["--metric=auc"]),
        "AUC of two models": (["y", "p", "q"], ["--metric=auc"]),
        "AUC in groups": (["y", "p", "shop"], ["--metric=auc", "--groups=shop"]),
        "RMSE": (["price", "guess"], []),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "predictions.csv")
        for table in map(_predictions, (1_000, ROWS)):
            for name, (columns, options) in cases.items():
                table[columns].to_csv(path, index=False)
                target, *models = (column for column in columns if column != "shop")
                named = [f"--target={target}", *(f"--prediction={model}" for model in models)]
                clock, cpu = min(_run(["score", str(path), *named, *options]) for _ in range(3))
                yield f"{name}, {len(table):,} rows", f"{clock:.2f} s ({cpu:.2f} s of CPU)"


@on_one_core
def auc_interval() -> Iterator[Line]:
    from confidenceinterval import roc_auc_score

    from cvtutor.scoring.from_file import score_table
    from cvtutor.scoring.request import Request

    request = Request(target="y", prediction=("p",), metric="auc")
    for rows in (100_000, ROWS):
        table = _predictions(rows)[["y", "p"]]
        y, p = table.y.to_numpy(), table.p.to_numpy()
        ours, theirs = best_seconds(
            lambda table=table: score_table(table, request),
            lambda y=y, p=p: roc_auc_score(y, p, confidence_level=0.9),
        )
        yield f"AUC against confidenceinterval, {rows:,} rows", faster_by(ours, theirs)


if __name__ == "__main__":
    sys.exit(report([command, auc_interval], sys.argv[1:]))
