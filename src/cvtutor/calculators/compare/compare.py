"""Comparing procedures from their scores on the same cross-validation splits."""

from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import TYPE_CHECKING

from cvtutor.calculators.compare.paired import Comparison, compare_pair
from cvtutor.calculators.corrected import corrected_interval
from cvtutor.evaluation.levels import LESSON_LEVEL, check_level

if TYPE_CHECKING:
    from cvtutor.calculators.compare.scores import SplitScores

MOST_PROCEDURES_FOR_ALL_PAIRS = 8


@dataclass(frozen=True)
class Ranking:
    scores: "SplitScores"
    means: dict[str, float]  # best first, or highest first where nothing says which is better
    intervals: dict[str, tuple[float, float]]
    comparisons: list[Comparison]  # the leader against each of the rest come first
    level: float

    @property
    def leader(self) -> str:
        return next(iter(self.means))

    @property
    def splits(self) -> int:
        return len(self.scores.by_procedure[self.leader])

    @property
    def against_leader(self) -> list[Comparison]:
        return self.comparisons[: len(self.means) - 1]

    @property
    def behind(self) -> list[str]:
        """The rivals that trail the leader, allowing for their number by Hochberg's procedure."""
        tested = [(pair.p, self.rival(pair)) for pair in self.against_leader if pair.p is not None]
        tested.sort(reverse=True)
        for place, (p, _) in enumerate(tested):
            if p * (place + 1) < 1 - self.level:
                return [name for _, name in tested[place:]]
        return []

    def rival(self, pair: Comparison) -> str:
        return pair.b if pair.a == self.leader else pair.a


def compare(scores: "SplitScores", level: float = LESSON_LEVEL) -> Ranking:
    """Every pair of a few procedures, or the leader of many against each of the rest."""
    check_level(level)
    values, lower = scores.by_procedure, scores.lower_is_better
    means = {name: fmean(column) for name, column in values.items()}
    ranked = sorted(means, key=means.__getitem__, reverse=not lower)
    # A copy of the leader, as a search makes of a setting that does nothing, is no rival.
    leader, *rest = ranked
    rivals = sorted(rest, key=lambda name: values[name] == values[leader])
    pairs = [(leader, rival) for rival in rivals]
    if len(ranked) <= MOST_PROCEDURES_FOR_ALL_PAIRS:
        pairs.extend(combinations(rest, 2))
    return Ranking(
        scores,
        {name: means[name] for name in ranked},
        {name: corrected_interval(values[name], scores.test_share, level) for name in ranked},
        [
            compare_pair(values, a, b, scores.test_share, level, lower)
            for a, b in (pair[::-1] if lower else pair for pair in pairs)
        ],
        level,
    )
