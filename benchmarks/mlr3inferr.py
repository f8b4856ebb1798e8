"""audit's interval beside mlr3inferr's corrected t, on the breast cancer data, with CPU times.

    python -m benchmarks.mlr3inferr [RSCRIPT]

It needs R with mlr3inferr and mlr3learners (conda-forge: r-mlr3inferr, r-mlr3learners).
Both make 30 logistic fits on nine tenths of the rows. Audit's are penalised, and score higher.
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer

from benchmarks.timing import best_seconds
from cvtutor import audit
from cvtutor.evaluation.intervals import corrected_standard_error, proportion_interval

SCRIPT = """
suppressMessages({library(mlr3); library(mlr3learners); library(mlr3inferr)})
lgr::get_logger("mlr3")$set_threshold("error")
task <- as_task_classif(read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE), target = "target")
once <- function() {
  set.seed(0)
  cut <- rsmp("subsampling", repeats = 30, ratio = 0.9)
  fits <- suppressWarnings(resample(task, lrn("classif.log_reg"), cut))
  interval <- fits$aggregate(msr("ci.cor_t", "classif.acc", alpha = 0.1))
  c(interval, fits$score(msr("classif.acc"))$classif.acc)
}
seconds <- min(replicate(3, sum(system.time(once())[1:2])))
cat(format(c(seconds, once()), digits = 12), sep = "\\n")
"""


def main():
    table = load_breast_cancer(as_frame=True).frame
    with tempfile.TemporaryDirectory() as folder:
        data, script = Path(folder, "table.csv"), Path(folder, "peer.R")
        table.assign(target=table.target.map({0: "m", 1: "b"})).to_csv(data, index=False)
        script.write_text(SCRIPT)
        rscript = sys.argv[1] if len(sys.argv) > 1 else "Rscript"
        printed = subprocess.check_output([rscript, script, data], text=True)
    seconds, mean, low, high, *scores = np.loadtxt(io.StringIO(printed))
    print(f"mlr3inferr: {mean:.4f} ({low:.4f} to {high:.4f}) in {seconds:.3f} s")

    ours = proportion_interval(np.array(scores), 10, len(table), len(table))
    print(f"audit's rule on mlr3's own scores: {ours[0]:.4f} to {ours[1]:.4f}")
    reach = 1.6991 * corrected_standard_error(scores, 1 / 10)  # t with 29 degrees
    print(f"  from a standard error that gives ±{reach:.4f}, against ±{(high - low) / 2:.4f}")

    y = table.pop("target")
    found = audit("linear", table, y, reps=0)
    (taken,) = best_seconds(lambda: audit("linear", table, y, reps=0))
    low, high = found.interval
    print(f"audit: {found.estimate:.4f} ({low:.4f} to {high:.4f}) in {taken:.3f} s")
    print(f"{seconds / taken:.0f} times as fast")


if __name__ == "__main__":
    main()
