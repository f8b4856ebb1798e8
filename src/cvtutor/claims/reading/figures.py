"""The score and the sample size that a text states."""

import math
from collections.abc import Iterator, Sequence

from cvtutor.claims.reading.grammar import Sentence, first
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import words

Located = tuple[Sentence, Term]

_SMALLEST_SAMPLE = 15
_YEARS = range(1990, 2060)
_NOT_ROWS = words("""features feature predictors variables genes gene times trees epochs days
    day hours minutes weeks months years classes columns seeds runs later""")


def scores(sentences: Sequence[Sentence]) -> list[Located]:
    """The figures stated, or failing that any number that could be one."""
    for role in ("figure", "number"):
        found = [
            (sentence, term)
            for sentence in sentences
            for term in sentence.terms
            if term.role == role and not _is_margin(sentence, term)
        ]
        found = [(s, term) for s, term in found if role == "figure" or _could_score(s, term)]
        if found:
            return found
    return []


def _is_margin(sentence: Sentence, term: Term) -> bool:
    """True of the numbers in "± 0.02" and "95% CI"."""
    interval = any(t.word in ("ci", "confidence") for t in sentence.after(term, 1))
    return interval or sentence.text[max(0, term.start - 4) : term.start].rstrip().endswith(
        ("±", "+/-")
    )


def _could_score(sentence: Sentence, term: Term) -> bool:
    counts_something = first(sentence.after(term, 1), "folds", "cv", "cv?", "samples")
    near_result = first(
        sentence.before(term, 6) + sentence.after(term, 3), "metric", "score", "perform", "accurate"
    )
    return bool(near_result) and not counts_something and not _follows_data(sentence, term)


def _follows_data(sentence: Sentence, term: Term) -> bool:
    lead = sentence.before(term, 3)
    return bool(first(lead, "samples", "made")) or any(t.word in ("n", "on", "size") for t in lead)


def sizes(sentences: Sequence[Sentence]) -> Iterator[Located]:
    """The numbers that read as a count of training rows."""
    for sentence in sentences:
        for term in sentence.every("number"):
            if term.values[0] >= _SMALLEST_SAMPLE and _counts_rows(sentence, term):
                yield sentence, term


def _counts_rows(sentence: Sentence, number: Term) -> bool:
    following = sentence.after(number, 2)
    unit = following[0].word if following else ""
    if first(following[:1], "folds", "cv", "models") or unit in _NOT_ROWS:
        return False
    if first(following + sentence.before(number, 3), "held out", "new data") and not (
        first(sentence.before(number, 3), "samples", "made")
    ):
        return False
    is_year = number.values[0] in _YEARS and sentence.quote(number).isdigit()
    return unit.endswith("s") or (_follows_data(sentence, number) and not (is_year and unit))


def same_score(one: Term, other: Term) -> bool:
    """0.94, 94% and a bare 94 are the same score; 0.94% is not."""
    if other.share and not one.share:
        one, other = other, one
    readings = list(other.values)
    if one.share and not other.share:
        readings += [value / 100 for value in other.values if value > 1]
    return any(math.isclose(mine, theirs) for mine in one.values for theirs in readings)


def rounded_digits(exact: Term, rounded: Term) -> int:
    """To how many significant digits one score is the other, rounded; 0 if it is not."""
    for digits in (3, 2, 1):
        if math.isclose(float(f"{exact.values[0]:.{digits}g}"), rounded.values[0]):
            return digits
    return 0


def complementary(one: Term, other: Term) -> bool:
    """An error of 6% is an accuracy of 94%."""
    return math.isclose(one.values[0] + other.values[0], 1)


def restates(loose: Term, exact: Term) -> bool:
    return (
        same_score(loose, exact) or complementary(loose, exact) or rounded_digits(exact, loose) > 0
    )


def metric_near(sentence: Sentence, figure: Term) -> Term | None:
    metrics = [term for term in sentence.every("metric") if not term.word.startswith("score")]
    return min(metrics, key=lambda term: abs(term.at - figure.at), default=None)
