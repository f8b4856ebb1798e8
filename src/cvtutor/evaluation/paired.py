"""Paired tests between training procedures that were scored on the same splits.

References
----------
Nadeau and Bengio (2003), "Inference for the generalization error", Machine Learning 52.
Hochberg (1988), "A sharper Bonferroni procedure for multiple tests of significance",
Biometrika 75.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Literal, NamedTuple

from cvtutor.doubt import joined
from cvtutor.evaluation.intervals import corrected_interval, corrected_standard_error
from cvtutor.evaluation.levels import LESSON_LEVEL, check_level, percent
from cvtutor.text import shorten

Outcome = Literal["separated", "cannot_tell", "constant", "identical"]

MOST_PROCEDURES_FOR_ALL_PAIRS = 8
_ROUNDING = 1e-13  # relative to the scores: 0.9 - 0.8 and 0.8 - 0.7 are the same difference
_NAME_WIDTH = 32
_NOT_ONE_MODEL = "This describes the procedure, and not any one fitted model."


@dataclass(frozen=True)
class Comparison:
    """The corrected paired t test between two procedures, beside the naive test.

    Attributes
    ----------
    a, b : str
        The two procedures. `a` has the higher mean score, whichever direction is better.
    better : str or None
        The one with the better mean. It is None for a tie, or if the direction is not known.
    difference : float
        The mean of `differences`, which is never negative.
    differences : list of float
        The score of `a` minus the score of `b`, on each split.
    t, p : float or None
        The corrected statistic and its two-sided p-value. They are None if the difference is the
        same on every split.
    interval : tuple of float
        The corrected interval for the mean difference.
    naive_t, naive_p, naive_interval
        The same figures from the ordinary paired t test, which treats the splits as independent.
    outcome : {"separated", "cannot_tell", "constant", "identical"}
        The result for this pair alone.
    level : float
        The confidence level of the intervals.
    """

    a: str
    b: str
    better: str | None
    difference: float
    differences: list[float]
    t: float | None
    p: float | None
    interval: tuple[float, float]
    naive_t: float | None
    naive_p: float | None
    naive_interval: tuple[float, float]
    outcome: Outcome
    level: float

    @property
    def verdict(self) -> str:
        """The outcome, in sentences."""
        if self.outcome == "identical":
            return (
                "The scores are identical on every split, so these splits cannot tell the two "
                "procedures apart. Check that the same scores were not given twice."
            )
        if not self.difference:
            return (
                "Cannot tell: the mean scores are equal. That does not show that the procedures "
                "are equal. Choose the one that is cheaper or simpler."
            )
        ahead = self.better or self.a
        name = shorten(ahead, _NAME_WIDTH)
        if shorten(self.a, _NAME_WIDTH) == shorten(self.b, _NAME_WIDTH):
            name = "the first of the two" if ahead == self.a else "the second of the two"
        interval = f"the corrected {percent(self.level)} interval"
        if self.outcome == "constant":
            return (
                f"{name} is {'ahead' if self.better else 'higher'} by exactly "
                f"{self.difference:.3g} on every split. A test needs differences that vary. "
                "Check whether the scores were rounded or copied."
            )
        if self.outcome == "separated":
            claim = "does better" if self.better else "is higher"
            return f"{name} {claim} on average: {interval} excludes zero. {_NOT_ONE_MODEL}"
        lead = "has the better mean score" if self.better else "is higher"
        return (
            f"Cannot tell: {interval} includes zero. That does not mean they are equal. "
            f"On these splits, {name} {lead}."
        )

    def as_json(self) -> dict[str, object]:
        """Return every attribute, and the verdict, as the commands print them."""
        return {**vars(self), "verdict": self.verdict}


@dataclass(frozen=True)
class Ranking:
    """Procedures in the order of their mean scores, and the tests between them.

    Attributes
    ----------
    means : dict of str to float
        Each procedure's mean score. The best is first, or the highest if no direction is known.
    comparisons : list of Comparison
        The leader against each rival, starting with the nearest. With up to 8 procedures, the
        other pairs follow.
    level : float
        The confidence level of the tests.
    lower_is_better : bool or None
        The direction of the metric, if it is known.
    """

    means: dict[str, float]
    comparisons: list[Comparison]
    level: float
    lower_is_better: bool | None

    @property
    def leader(self) -> str:
        """The procedure with the best mean score."""
        return next(iter(self.means))

    @property
    def against_leader(self) -> dict[str, Comparison]:
        """Each rival's comparison with the leader."""
        pairs = self.comparisons[: len(self.means) - 1]
        return {pair.b if pair.a == self.leader else pair.a: pair for pair in pairs}

    @property
    def behind(self) -> list[str]:
        """The rivals that are clearly behind the leader, allowing for the number of tests."""
        return clearly_behind({name: x.p for name, x in self.against_leader.items()}, self.level)

    @property
    def summary(self) -> str:
        """What the tests show about two or more procedures, and then what they leave open."""
        if len(self.means) == 2:
            return self.comparisons[0].verdict
        leader, rivals, behind = _quoted(self.leader), self.against_leader, self.behind
        is_directed = self.lower_is_better is not None
        undecided = dict.fromkeys(rivals)
        for name in behind:
            del undecided[name]
        copies = [name for name in undecided if rivals[name].outcome == "identical"]
        constant = [name for name in undecided if rivals[name].outcome == "constant"]
        close = [name for name in undecided if rivals[name].p is not None]

        sentences = []
        if behind:
            claim = "does better" if is_directed else "is higher"
            others = _names(behind, "and") if undecided else "every other procedure"
            sentences.append(f"{leader} {claim} on average than {others}.")
        else:
            sentences.append(f"{leader} has the {'best' if is_directed else 'highest'} mean score.")
        if close:
            sentences.append(f"These splits cannot tell it apart from {_names(close, 'or')}.")
        if constant:
            sentences.append(
                f"Its lead over {_names(constant, 'and')} is exactly the same on every split, "
                "so that lead cannot be tested."
            )
        if copies:
            sentences.append(f"It has the same score as {_names(copies, 'and')} on every split.")
        return " ".join([*sentences, _NOT_ONE_MODEL] if behind else sentences)


def rank_procedures(
    scores: Mapping[str, Sequence[float]],
    test_share: float,
    lower_is_better: bool | None = None,
    level: float = LESSON_LEVEL,
) -> Ranking:
    """Order procedures by their mean scores, and test the differences between them.

    Parameters
    ----------
    scores : mapping of str to sequence of float
        Each procedure's scores on the same two or more splits, in the same order.
    test_share : float
        The share of the rows that a split holds out, which is 1/K for K folds.
    lower_is_better : bool, optional
        The direction of the metric. Without it, no procedure is called better.
    level : float, default 0.9
        The confidence level.

    Returns
    -------
    Ranking

    Examples
    --------
    >>> scores = {"svm": [0.91, 0.95, 0.88], "tree": [0.80, 0.86, 0.78], "knn": [0.9, 0.97, 0.8]}
    >>> ranking = rank_procedures(scores, test_share=1 / 3, lower_is_better=False)
    >>> ranking.leader, ranking.behind
    ('svm', ['tree'])
    """
    check_level(level)
    columns = {name: list(map(float, column)) for name, column in scores.items()}
    means = {name: fmean(column) for name, column in columns.items()}
    leader, *rest = ranked = sorted(means, key=means.__getitem__, reverse=not lower_is_better)
    # A search repeats the leader's scores for a setting that does nothing. Those copies go last.
    pairs = [(leader, name) for name in sorted(rest, key=lambda x: columns[x] == columns[leader])]
    if len(ranked) <= MOST_PROCEDURES_FOR_ALL_PAIRS:
        pairs.extend(combinations(rest, 2))
    comparisons = [
        _compare_pair(columns, a, b, test_share, lower_is_better, level)
        for a, b in (pair[::-1] if lower_is_better else pair for pair in pairs)
    ]
    return Ranking({name: means[name] for name in ranked}, comparisons, level, lower_is_better)


def clearly_behind(p_values: Mapping[str, float | None], level: float) -> list[str]:
    """Name the rivals whose tests against the leader pass. A p-value of None is no test."""
    tested = {name: p for name, p in p_values.items() if p is not None}
    passed = significant(list(tested.values()), level)
    return [name for name, is_behind in zip(tested, passed, strict=True) if is_behind]


def significant(p_values: Sequence[float], level: float) -> list[bool]:
    """Say which of several tests pass Hochberg's step-up procedure.

    The chance that any test passes by luck alone is then at most `1 - level`.

    Examples
    --------
    >>> significant([0.01, 0.06, 0.5], level=0.9)
    [True, False, False]
    """
    falling = sorted(p_values, reverse=True)
    largest = next((p for rank, p in enumerate(falling, 1) if p * rank < 1 - level), -1.0)
    return [p <= largest for p in p_values]


class _TTest(NamedTuple):
    t: float | None
    p: float | None
    interval: tuple[float, float]


def _compare_pair(
    scores: Mapping[str, list[float]],
    a: str,
    b: str,
    test_share: float,
    lower_is_better: bool | None,
    level: float,
) -> Comparison:
    differences = [x - y for x, y in zip(scores[a], scores[b], strict=True)]
    noise = _ROUNDING * max(map(abs, [*scores[a], *scores[b]]))
    mean = fmean(differences)
    if mean <= noise:
        mean = 0.0

    outcome: Outcome
    if corrected_standard_error(differences, 0) <= noise:
        corrected = naive = _TTest(None, None, (mean, mean))
        outcome = "constant" if mean else "identical"
    else:
        corrected, naive = (_t_test(differences, mean, share, level) for share in (test_share, 0))
        outcome = "separated" if corrected.interval[0] > 0 else "cannot_tell"
    better = (b if lower_is_better else a) if mean and lower_is_better is not None else None
    return Comparison(a, b, better, mean, differences, *corrected, *naive, outcome, level)


def _t_test(differences: list[float], mean: float, test_share: float, level: float) -> _TTest:
    from scipy.special import stdtr  # slow to import, and refusals never need it

    t = mean / corrected_standard_error(differences, test_share)
    p = 2 * float(stdtr(len(differences) - 1, -t))
    return _TTest(t, p, corrected_interval(differences, test_share, level))


def _quoted(name: str) -> str:
    """Shorten a name, and put quotes around it if it has a comma."""
    return f"'{shorten(name)}'" if "," in name else shorten(name)


def _names(names: list[str], conjunction: str) -> str:
    """Join names for a sentence, as in `a, b and 12 others`."""
    return joined(list(map(_quoted, names)), conjunction)
