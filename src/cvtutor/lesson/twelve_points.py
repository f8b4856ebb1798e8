"""The data sets of twelve points in the `why` step, with their fitted lines and their errors.

They are small enough for plain Python, so a key press never waits for the worker process.
"""

import math
import random
from collections.abc import Mapping, Sequence
from statistics import fmean, linear_regression
from typing import NamedTuple

from cvtutor.studies.result import Result

TRUE_SLOPE, NOISE_VARIANCE = 0.15, 1.0
XS = [n - 5.5 for n in range(12)]
TWIN_TILTS = {"A": 0.0, "B": 0.35}
_SEED = 199  # chosen so that the points are easy to tell apart at any tilt and scatter


class Line(NamedTuple):
    slope: float
    intercept: float

    def at(self, x: float) -> float:
        return self.intercept + self.slope * x


def targets(tilt: float, scatter: float = 1.0) -> list[float]:
    """Return each point's y. `tilt` is added to the slope, and `scatter` scales the residuals."""
    gauss = random.Random(_SEED).gauss
    noise = [gauss() for _ in XS]
    slope, intercept = linear_regression(XS, noise)
    return [
        intercept + (TRUE_SLOPE + tilt) * x + scatter * (error - intercept - slope * x)
        for x, error in zip(XS, noise, strict=True)
    ]


def measure(
    data_sets: Mapping[str, Sequence[float]],
    held_out: int | None = None,
    *,
    every_miss: bool = False,
) -> Result:
    """Fit a line to each data set, and return what `FittedLine` draws.

    The line to draw leaves out the point `held_out`. The CV error and the true error always
    describe the whole data set. Only that point's miss is drawn, unless `every_miss` is set.
    """
    columns: dict[str, Sequence[float]] = {"x": XS}
    figures: dict[str, float] = {"true_slope": TRUE_SLOPE}
    for name, ys in data_sets.items():
        misses = [ys[row] - _fit(ys, row).at(x) for row, x in enumerate(XS)]
        final, drawn = _fit(ys), _fit(ys, held_out)
        columns[f"{name}.y"] = ys
        columns[f"{name}.miss"] = [
            miss if every_miss or row == held_out else math.nan for row, miss in enumerate(misses)
        ]
        misfit = fmean((final.at(x) - TRUE_SLOPE * x) ** 2 for x in XS)
        figures |= {
            f"{name}.cv": fmean(miss**2 for miss in misses),
            f"{name}.err_xy": NOISE_VARIANCE + misfit,
            f"{name}.slope": drawn.slope,
            f"{name}.intercept": drawn.intercept,
        }
        if held_out is not None:
            figures |= {"held_out": held_out, f"{name}.distance": abs(misses[held_out])}
    return Result(done=1, total=1, columns=columns, figures=figures)


def _fit(ys: Sequence[float], held_out: int | None = None) -> Line:
    rows = [row for row in range(len(XS)) if row != held_out]
    return Line(*linear_regression([XS[row] for row in rows], [ys[row] for row in rows]))
