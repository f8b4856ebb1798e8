"""Comparing procedures from their scores on the same splits."""

from dataclasses import dataclass

from cvtutor.evaluation.levels import LESSON_LEVEL
from cvtutor.evaluation.paired import Ranking, rank_procedures


@dataclass(frozen=True)
class SplitScores:
    """One metric's scores for each procedure, paired split by split.

    Attributes
    ----------
    by_procedure : dict of str to list of float
        Each procedure's score on every split.
    folds : int or None
        The number of folds in each repeat, or None for random splits.
    test_share : float
        The share of the rows that a split holds out.
    lower_is_better : bool or None
        The direction of the metric, if it is known.
    metric : str or None
        The metric's name as the input has it, if it has one.
    reading : str
        Sentences that say how the input was read, and what was left out.
    """

    by_procedure: dict[str, list[float]]
    folds: int | None
    test_share: float
    lower_is_better: bool | None = None
    metric: str | None = None
    reading: str = ""

    @property
    def splits(self) -> int:
        """The number of splits."""
        return len(next(iter(self.by_procedure.values())))


@dataclass(frozen=True)
class RankedScores(Ranking):
    """A ranking of procedures, with the scores that it was made from."""

    scores: SplitScores


def compare(scores: SplitScores, level: float = LESSON_LEVEL) -> RankedScores:
    """Order the procedures by their mean scores, and test the differences between them.

    Examples
    --------
    >>> by_procedure = {"svm": [0.91, 0.95, 0.88], "tree": [0.80, 0.86, 0.78]}
    >>> compare(SplitScores(by_procedure, 3, 1 / 3, lower_is_better=False)).behind
    ['tree']
    """
    ranking = rank_procedures(scores.by_procedure, scores.test_share, scores.lower_is_better, level)
    return RankedScores(**vars(ranking), scores=scores)
