"""How the margin of a held-out score depends on the number of rows, for each metric.

The intervals are those of `score`. Before any rows exist, their standard errors have to come from
an assumption, which each plan states.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

from cvtutor.evaluation.fitted.proportions import (
    binomial_size,
    f1_interval,
    wilson_interval,
    z_quantile,
)
from cvtutor.evaluation.levels import percent
from cvtutor.evaluation.metrics import METRICS, Metric

ERROR_RATE = METRICS["accuracy"]._replace(name="error", words="error rate", lower_is_better=True)
_AS_MANY_PREDICTED = (
    "This assumes that the model predicts as many positive rows as there really are."
)


@dataclass(frozen=True)
class Proportion:
    """A score from 0 to 1. `positives` is the share of rows in the positive class."""

    metric: Metric
    score: float
    level: float
    positives: float | None = None

    def interval(self, rows: int) -> tuple[float, float]:
        z, positives = z_quantile(self.level), rows * (self.positives or 0)
        negatives = rows - positives
        size: float = rows
        match self.metric.name:
            case "recall" | "precision":
                size = positives
            case "balanced_accuracy":
                size = 4 / (1 / positives + 1 / negatives)
            case "f1":
                return f1_interval(self.score, 0, positives, z)
            case "auc":
                error = math.sqrt(_placement_variance(self.score) * (1 / positives + 1 / negatives))
                size = binomial_size(self.score, error, 3 * min(positives, negatives))
        return wilson_interval(self.score, size, z)

    def margin(self, rows: int) -> float:
        """Return the distance to the further end, because the interval is not symmetric."""
        low, high = self.interval(rows)
        return max(self.score - low, high - self.score)

    def spell(self, margin: float) -> str:
        if not self.metric.percent:
            return f"{margin:.3g}"
        points = f"{100 * margin:.3g}"
        return f"{points} percentage point{'' if points == '1' else 's'}"

    def describe(self, rows: int) -> str:
        low, high = self.interval(rows)
        ends = " to ".join(self.metric.spell(end, high - low) for end in (low, high))
        score = percent(self.score) if self.metric.percent else f"{self.score:g}"
        sentence = (
            f"For {self.metric.phrase} of {score}, the {percent(self.level)} interval is {ends}"
        )
        if self.positives is None:
            return f"{sentence}."
        assumed = f" {_AS_MANY_PREDICTED}" if self.metric.name in ("precision", "f1") else ""
        return f"{sentence}, if {percent(self.positives)} of the rows are positive.{assumed}"


@dataclass(frozen=True)
class Mean:
    """A score whose standard error is `sd` over the root of the number of rows."""

    sd: float
    level: float
    metric: Metric | None = None  # given where the SD was derived from an expected score
    score: float | None = None

    @classmethod
    def with_normal_errors(cls, metric: Metric, score: float, level: float) -> "Mean":
        """Derive the SD from the score, by the delta method for normally distributed errors."""
        sd = {
            "mse": math.sqrt(2) * score,
            "rmse": score / math.sqrt(2),
            "mae": math.sqrt(math.pi / 2 - 1) * score,
            "r2": 2 * math.sqrt(score) * (1 - score),
        }[metric.name]
        return cls(sd, level, metric, score)

    def margin(self, rows: int) -> float:
        return z_quantile(self.level) * self.sd / math.sqrt(rows)

    def spell(self, margin: float) -> str:
        return f"{margin:,.0f}" if 1000 <= margin < 1e12 else f"{margin:.3g}"

    def describe(self, rows: int) -> str:
        interval = f"That is a {percent(self.level)} interval for"
        if self.metric:
            return (
                f"{interval} {self.metric.phrase} of {self.score:g}, if the errors are normally"
                " distributed. A skewed target can need several times more rows."
            )
        return (
            f"{interval} a mean loss whose SD between rows is {self.sd:g}. Skewed losses need more"
            " rows."
        )


Expected = Proportion | Mean


def _placement_variance(auc: float) -> float:
    """Return the variance of DeLong's placement values, if both classes' scores are normal.

    The classes are taken to have equal variances. Two pairs that share a row then have a
    correlation of one half, and Owen's (1956) T function gives the chance that both are in order.
    """
    from scipy.special import owens_t  # slow to import, and only AUC needs it

    if not 0 < auc < 1:
        return 0.0
    both_in_order = auc - 2 * float(owens_t(NormalDist().inv_cdf(auc), 1 / math.sqrt(3)))
    return max(both_in_order - auc**2, 0.0)
