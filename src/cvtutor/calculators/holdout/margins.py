"""How the margin of a held-out score depends on its rows, for each kind of score."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from cvtutor.evaluation.levels import percent


def _z(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


@dataclass(frozen=True)
class Accuracy:
    """A share of rows predicted correctly, with Wilson's interval."""

    share: float
    level: float

    def interval(self, rows: int) -> tuple[float, float]:
        pull = _z(self.level) ** 2 / rows
        centre = (self.share + pull / 2) / (1 + pull)
        half = math.sqrt(pull * self.share * (1 - self.share) + pull**2 / 4) / (1 + pull)
        return max(centre - half, 0.0), min(centre + half, 1.0)

    def margin(self, rows: int) -> float:
        """The distance to the further end: the interval leans towards one half."""
        low, high = self.interval(rows)
        return max(self.share - low, high - self.share)

    def spell(self, margin: float) -> str:
        points = f"{100 * margin:.3g}"
        return f"{points} percentage point{'' if points == '1' else 's'}"

    def describe(self, rows: int) -> str:
        low, high = self.interval(rows)
        # Enough decimals to tell the ends apart, however narrow the interval.
        decimals = max(1, -math.floor(math.log10(high - low)) - 1)
        return (
            f"A score of {percent(self.share)} would have a {percent(self.level)} Wilson "
            f"interval of {low:.{decimals}%} to {high:.{decimals}%}."
        )


@dataclass(frozen=True)
class MeanLoss:
    """A mean of per-row losses, with the normal interval that the lesson uses."""

    sd: float
    level: float

    def margin(self, rows: int) -> float:
        return _z(self.level) * self.sd / math.sqrt(rows)

    def spell(self, margin: float) -> str:
        return f"{margin:,.0f}" if 1000 <= margin < 1e12 else f"{margin:.3g}"

    def describe(self, rows: int) -> str:
        return (
            f"That is a {percent(self.level)} normal interval for a mean loss with a per-row SD "
            f"of {self.sd:g}; it covers less often when losses are skewed or rows are few."
        )


Measure = Accuracy | MeanLoss
