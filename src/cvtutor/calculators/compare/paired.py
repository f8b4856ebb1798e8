"""Two procedures on the same splits: the corrected t test beside the naive one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from cvtutor.calculators.corrected import corrected_interval, standard_error
from cvtutor.evaluation.levels import percent
from cvtutor.text import shorten

Outcome = Literal["separated", "cannot_tell", "constant", "identical"]

_ROUNDING = 1e-13  # relative to the scores: 0.9 - 0.8 and 0.8 - 0.7 are the same difference
_NAME_WIDTH = 32


@dataclass(frozen=True)
class Comparison:
    """`a` minus `b`. Where that never varies there is no t or p, and an interval is a point."""

    a: str  # has the higher mean, whichever direction is better
    b: str
    better: str | None  # None when the means are equal, or nothing says which direction is better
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
        if self.outcome == "identical":
            return (
                "The scores are identical on every split, so these splits cannot tell the two "
                "apart. Check that the same scores were not given twice."
            )
        if not self.difference:
            return (
                "Cannot tell: the means tie, though the splits differ. That does not show that "
                "the procedures are equal; choose on cost or simplicity."
            )
        ahead = self.better or self.a
        name = shorten(ahead, _NAME_WIDTH)
        if shorten(self.a, _NAME_WIDTH) == shorten(self.b, _NAME_WIDTH):
            name = "the first of the two" if ahead == self.a else "the second of the two"
        interval = f"the corrected {percent(self.level)} interval"
        if self.outcome == "constant":
            return (
                f"{name} is {'ahead' if self.better else 'higher'} by exactly "
                f"{self.difference:.3g} on every split. With no spread there is no test; check "
                "for rounded or copied scores."
            )
        if self.outcome == "separated":
            return (
                f"{name} {'does better' if self.better else 'is higher'} on average: {interval} "
                "excludes zero. That speaks for the procedure, not for any one fitted model."
            )
        lead = ", with the better mean, is still the better bet" if self.better else " is higher"
        return (
            f"Cannot tell: {interval} includes zero. That does not mean they are equal, and "
            f"{name}{lead}."
        )


class _Test(NamedTuple):
    t: float | None
    p: float | None
    interval: tuple[float, float]


def compare_pair(
    scores: Mapping[str, Sequence[float]],
    a: str,
    b: str,
    test_share: float,
    level: float,
    lower_is_better: bool | None,
) -> Comparison:
    differences = [float(x - y) for x, y in zip(scores[a], scores[b], strict=True)]
    noise = _ROUNDING * max(map(abs, [*scores[a], *scores[b]]))
    mean = fmean(differences)
    if mean <= noise:
        mean = 0.0

    outcome: Outcome
    if standard_error(differences, 0) <= noise:
        corrected = naive = _Test(None, None, (mean, mean))
        outcome = "constant" if mean else "identical"
    else:
        corrected, naive = (_t_test(differences, mean, share, level) for share in (test_share, 0))
        outcome = "separated" if corrected.interval[0] > 0 else "cannot_tell"
    return Comparison(
        a=a,
        b=b,
        better=(b if lower_is_better else a) if mean and lower_is_better is not None else None,
        difference=mean,
        differences=differences,
        t=corrected.t,
        p=corrected.p,
        interval=corrected.interval,
        naive_t=naive.t,
        naive_p=naive.p,
        naive_interval=naive.interval,
        outcome=outcome,
        level=level,
    )


def _t_test(differences: list[float], mean: float, test_share: float, level: float) -> _Test:
    from scipy.special import stdtr  # slow to import, and refusals never need it

    t = mean / standard_error(differences, test_share)
    p = 2 * float(stdtr(len(differences) - 1, -t))
    return _Test(t, p, corrected_interval(differences, test_share, level))
