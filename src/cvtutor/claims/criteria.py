"""One judge for each of the six criteria."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from cvtutor.claims.evidence import held_out_evidence
from cvtutor.claims.marks import MET, MISSED, UNSURE, Mark
from cvtutor.claims.overclaims import Overclaim, find_overclaim
from cvtutor.claims.reading.figures import (
    Located,
    complementary,
    rounded_digits,
    same_score,
    scores,
    sizes,
)
from cvtutor.claims.reading.grammar import RESULTS, VERBS, Sentence, first
from cvtutor.claims.reading.language import is_word_list
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import Role

_USUAL_FOLDS = (5, 10)
_FOLDS_IN_WORDS = {"twofold": 2, "threefold": 3, "fourfold": 4}
_ROUNDING = 0.05


@dataclass(frozen=True)
class Attempt:
    original: list[Sentence]
    rows: int | None
    rewrite: list[Sentence]

    def stated(self, *roles: Role) -> Iterator[Located]:
        for sentence in self.rewrite:
            yield from ((sentence, term) for term in sentence.every(*roles) if not term.denied)

    def has(self, *roles: Role) -> bool:
        return any(sentence.first(*roles) for sentence in self.rewrite)

    @cached_property
    def overclaim(self) -> tuple[Sentence, Overclaim] | None:
        if is_word_list(self.rewrite) and not self.has("will", "expect"):
            return None
        for index, sentence in enumerate(self.rewrite):
            if claim := find_overclaim(sentence, self.rewrite[:index]):
                return sentence, claim
        return None

    @cached_property
    def procedure(self) -> Located | None:
        """Where the rewrite speaks of the procedure, other than as the origin of the one fit."""
        for sentence, term in self.stated("procedure", "models", "refit"):
            if (
                self.overclaim
                and self.overclaim[1].is_explicit
                and term in self.overclaim[1].clause
            ):
                continue
            if self.overclaim and not first(sentence.clause_of(term), *VERBS, *RESULTS, "mean"):
                continue
            introducer = sentence.introducer(term)
            if self.overclaim and introducer and introducer.word in ("using", "with", "by"):
                continue
            if term.role == "refit" and not self.has("mean", "samples"):
                continue
            lead = sentence.before(term, 6)
            maker = first(lead, "made")
            if not (maker and first(sentence.before(maker, 5), "fit", "model")):
                return sentence, term
        return None


def _method(attempt: Attempt) -> Mark:
    for sentence in attempt.rewrite:
        for term in sentence.every("cv", "cv?"):
            if term.denied and first(sentence.before(term, 2), "not"):
                return Mark(MISSED, "Says that it is not cross-validated", sentence.quote(term))
            return Mark(MET, "Says where the figure comes from", sentence.quote(term))
    for sentence, term in attempt.stated("folds"):
        verdict = MET if term.word.startswith("fold") and attempt.has("figure") else UNSURE
        return Mark(verdict, "Describes splitting the rows", sentence.quote(term))
    for sentence, term in attempt.stated("held out"):
        return Mark(MISSED, "Names a held-out score instead", sentence.quote(term))
    return Mark(MISSED, "Does not say where the figure comes from")


def _procedure(attempt: Attempt) -> Mark:
    if is_word_list(attempt.rewrite):
        return Mark(MISSED, "Lists terms without saying whose score it is")
    if attempt.procedure:
        sentence, term = attempt.procedure
        if not attempt.has(*RESULTS, "number", "mean", "cv"):
            return Mark(MISSED, "Gives the procedure no score", sentence.quote(term))
        return Mark(MET, "Gives the score to the procedure", sentence.quote(term))
    implied = attempt.has("alike") or (attempt.has("mean") and attempt.has("samples", "made"))
    for sentence, term in attempt.stated("fit", "model"):
        if implied and not attempt.overclaim and not attempt.has("folds"):
            return Mark(UNSURE, "May mean one fit, or models like it", sentence.quote(term))
        return Mark(MISSED, "Speaks of one model, not of how it is made", sentence.quote(term))
    if implied and not attempt.overclaim:
        return Mark(UNSURE, "Implies the procedure without naming it")
    return Mark(MISSED, "Does not say whose score it is")


def _average(attempt: Attempt) -> Mark:
    if is_word_list(attempt.rewrite):
        return Mark(MISSED, "Lists terms without saying what is averaged")
    marks = [
        _average_at(attempt, sentence, term)
        for sentence, term in attempt.stated("mean", "expect", "will")
        if term.role == "mean" or term.word.startswith("expect")
    ]
    if marks:
        return min(marks, key=lambda mark: (MET, UNSURE, MISSED).index(mark.verdict))
    for sentence, term in attempt.stated("over"):
        if attempt.procedure and (samples := first(sentence.after(term, 4), "samples")):
            return Mark(UNSURE, "Mentions samples, but no average", sentence.quote(term, samples))
    return Mark(MISSED, "Does not say that it is an average")


def _average_at(attempt: Attempt, sentence: Sentence, mean: Term) -> Mark:
    """Judge one mention of an average by what it is taken over."""
    words = sentence.quote(mean)
    ranges = [term for term in sentence.after(mean, 14) if term.role == "over"]
    ranges += [term for term in sentence.before(mean, 14) if term.role == "over"]
    for over in ranges:
        noun = first(sentence.after(over, 7), "samples", "models", "refit", "folds", "cv")
        if noun and noun.role in ("folds", "cv"):
            return Mark(MISSED, "A mean over folds, not samples", sentence.quote(mean, noun))
        if noun and (attempt.procedure or not attempt.overclaim):
            return Mark(MET, "An average over training samples", sentence.quote(mean, noun))
    if not attempt.procedure and (attempt.overclaim or not attempt.has("samples")):
        if attempt.has("made") and not attempt.overclaim and not ranges:
            return Mark(UNSURE, "Does not say what the average is over", words)
        return Mark(MISSED, "Not an average over training samples", words)
    if first(sentence.after(mean, 4), "folds"):
        return Mark(MISSED, "A mean over folds, not samples", words)
    if attempt.has("samples", "models", "refit"):
        return Mark(MET, "An average over what the procedure produces", words)
    if ranges:
        return Mark(MISSED, "Not an average over training samples", sentence.quote(mean, ranges[0]))
    clause = sentence.clause_of(mean)
    if (
        first(clause, "was")
        and first(clause, "cv")
        and mean.word in ("mean", "average", "averaged")
    ):
        return Mark(MISSED, "Reads as the mean over this sample's folds", words)
    if mean.word not in ("mean", "average", "averaged", "avg") or any(sizes(attempt.rewrite)):
        return Mark(MET, "Says how the procedure does on average", words)
    return Mark(UNSURE, "Does not say what the average is over", words)


def _size(attempt: Attempt) -> Mark:
    for sentence, term in attempt.stated("any size"):
        return Mark(MISSED, "The figure holds at one size only", sentence.quote(term))
    stated = [(s, term) for s, term in sizes(attempt.rewrite) if not _is_score(attempt, term)]
    numbers = [(s, term) for s in attempt.rewrite for term in s.every("number", "figure")]
    for sentence, term in numbers if attempt.rows else stated:
        if attempt.rows is None or _matches_rows(attempt, term, attempt.rows):
            if is_word_list(attempt.rewrite):
                return Mark(UNSURE, "Does not say what this counts", sentence.quote(term))
            return Mark(MET, "Gives the size of the sample", sentence.quote(term))
    relative = next(attempt.stated("this size"), None)
    if stated:
        sentence, term = stated[0]
        verdict = UNSURE if relative else MISSED
        return Mark(verdict, f"The sample has {attempt.rows:,} rows", sentence.quote(term))
    if relative:
        return Mark(MET, "Ties the figure to this size", relative[0].quote(relative[1]))
    return Mark(MISSED, "Does not say how many rows")


def _is_score(attempt: Attempt, term: Term) -> bool:
    return any(same_score(score, term) for _, score in scores(attempt.original))


def _matches_rows(attempt: Attempt, term: Term, rows: int) -> bool:
    """All of the rows, or those that one fold trains on, give or take rounding."""
    if term.share or (rows not in term.values and _is_score(attempt, term)):
        return False
    named = [fold for s in attempt.original + attempt.rewrite for fold in s.every("cv", "cv?")]
    counts = [_FOLDS_IN_WORDS.get(fold.word) or sum(fold.values[:1]) for fold in named]
    shares = [1, *((k - 1) / k for k in (*counts, *_USUAL_FOLDS) if k > 1)]
    return any(
        math.isclose(value, share * rows, rel_tol=_ROUNDING)
        for value in term.values
        for share in shares
    )


def _figure(attempt: Attempt) -> Mark:
    wanted = [term for _, term in scores(attempt.original)]
    if not wanted:
        return Mark(UNSURE, "The original gives no figure to keep")
    numbers = [(s, term) for s in attempt.rewrite for term in s.every("figure", "number")]
    for sentence, term in numbers:
        if _is_score(attempt, term):
            return Mark(MET, "The same figure as the original", sentence.quote(term))
    for sentence, term in scores(attempt.rewrite):
        if any(complementary(score, term) for score in wanted):
            return Mark(MET, "The same figure, from the other side", sentence.quote(term))
        if digits := max(rounded_digits(score, term) for score in wanted):
            verdict = MET if digits > 1 else UNSURE
            return Mark(verdict, "The original figure, rounded", sentence.quote(term))
        if term.role == "figure":
            return Mark(MISSED, "Not the figure in the original", sentence.quote(term))
    return Mark(MISSED, "Leaves the figure out")


def _no_overclaim(attempt: Attempt) -> Mark:
    if not attempt.overclaim:
        for sentence, modal in attempt.stated("will"):
            clause = sentence.clause_of(modal)
            if modal.word in ("will", "should") and first(clause[: clause.index(modal)], "fit"):
                return Mark(UNSURE, "Looks ahead for the fitted model", sentence.quote(*clause))
        return Mark(MET, "Makes no promise about the fitted model")
    sentence, claim = attempt.overclaim
    words = sentence.quote(*claim.clause).lstrip(",;:—- ")
    if any(held_out_evidence(other, claim) for other in attempt.rewrite):
        if _has_held_out_score(attempt, claim):
            return Mark(MET, "Rests on a held-out score", words)
        return Mark(MISSED, "The figure is cross-validated, not held out", words)
    if attempt.procedure and not claim.is_explicit:
        return Mark(UNSURE, "Could be read as a claim about one fit", words)
    return Mark(MISSED, "Promises the score for one fitted model", words)


def _has_held_out_score(attempt: Attempt, claim: Overclaim) -> bool:
    """Calling the cross-validated figure a test score does not make it one."""
    if any(held_out_evidence(sentence) for sentence in attempt.original):
        return True
    promised = [term for term in claim.clause if term.role == "figure"]
    figures = promised or [term for _, term in scores(attempt.rewrite)]
    return any(not _is_score(attempt, term) for term in figures)


JUDGES: Mapping[str, Callable[[Attempt], Mark]] = {
    "method": _method,
    "procedure": _procedure,
    "average": _average,
    "size": _size,
    "figure": _figure,
    "no_overclaim": _no_overclaim,
}
