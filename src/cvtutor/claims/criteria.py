"""One judge for each of the six criteria."""

from collections.abc import Callable, Mapping
from itertools import takewhile

from cvtutor.claims.attempt import Attempt
from cvtutor.claims.evidence import held_out_evidence, rests_on_held_out
from cvtutor.claims.marks import MET, MISSED, UNSURE, Mark
from cvtutor.claims.overclaims import CONSEQUENCES, MERELY_POSSIBLE, Overclaim
from cvtutor.claims.reading.figures import (
    complementary,
    rounded_digits,
    scores,
    sizes,
)
from cvtutor.claims.reading.grammar import RESULTS, Sentence, first
from cvtutor.claims.reading.tokens import Term

_PLAIN_MEAN = ("mean", "average", "averaged", "avg")  # unlike "on average", may be over anything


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
    if attempt.is_word_list:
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
    if attempt.is_word_list:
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
    """Judge one mention of an average by what it is taken over, or else by whose it is."""
    words, over = sentence.quote(mean), _taken_over(sentence, mean)
    if over and over.role in ("folds", "cv"):
        return Mark(MISSED, "A mean over folds, not samples", sentence.quote(mean, over))
    if attempt.overclaim and not attempt.procedure:
        return Mark(MISSED, "An average for one model, not over samples", words)
    if over and over.role != "over":
        return Mark(MET, "An average over training samples", sentence.quote(mean, over))
    if attempt.has("samples") or (attempt.procedure and attempt.has("models", "refit")):
        return Mark(MET, "An average over what the procedure produces", words)
    if over or not (attempt.procedure or attempt.has("made")):
        return Mark(MISSED, "Not an average over training samples", words)
    clause = sentence.clause_of(mean)
    if mean.word in _PLAIN_MEAN and first(clause, "was") and first(clause, "cv"):
        return Mark(MISSED, "Reads as the mean over this sample's folds", words)
    if attempt.procedure and (mean.word not in _PLAIN_MEAN or any(sizes(attempt.rewrite))):
        return Mark(MET, "Says how the procedure does on average", words)
    return Mark(UNSURE, "Does not say what the average is over", words)


def _taken_over(sentence: Sentence, mean: Term) -> Term | None:
    """The samples or folds that a mean ranges over; just the "over" if it is something else."""
    following = sentence.after(mean, 14)
    for over in following + sentence.before(mean, 14):
        if over.role == "over":
            phrase = takewhile(lambda term: term.role != "comma", sentence.after(over, 7))
            if noun := first(phrase, "samples", "models", "refit", "procedure", "folds", "cv"):
                return noun
    folds = (term for term in following[:4] if term.word.startswith("fold"))
    return next(folds, None) or first(following, "over")


def _size(attempt: Attempt) -> Mark:
    for sentence, term in attempt.stated("any size"):
        return Mark(MISSED, "The figure holds at one size only", sentence.quote(term))
    stated = [(s, term) for s, term in sizes(attempt.rewrite) if not attempt.is_the_score(term)]
    for sentence, term in attempt.numbers if attempt.rows else stated:
        if attempt.rows is None or attempt.is_the_size(term, attempt.rows):
            if attempt.is_word_list:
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


def _figure(attempt: Attempt) -> Mark:
    wanted = attempt.original_scores
    if not wanted:
        return Mark(UNSURE, "The original gives no figure to keep")
    for sentence, term in attempt.numbers:
        if attempt.is_the_score(term):
            if _turned_into_an_error(attempt, sentence, term):
                return Mark(MISSED, "The original's figure is not an error", sentence.quote(term))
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


def _turned_into_an_error(attempt: Attempt, sentence: Sentence, figure: Term) -> bool:
    """True of "94% error" for an accuracy of 94%."""
    called_error = any(term.word in ("error", "wrong") for term in sentence.after(figure, 1))
    was_success = any(original.first("accurate") for original in attempt.original)
    return called_error and was_success and figure.share and figure.values[0] > 0.5


def _no_overclaim(attempt: Attempt) -> Mark:
    if not attempt.overclaim:
        for sentence, fit in attempt.stated("fit", "deployed"):
            if _draws_a_conclusion(clause := sentence.clause_of(fit)):
                return Mark(UNSURE, "May be a claim about the fit", sentence.quote(*clause))
        return Mark(MET, "Makes no promise about the fitted model")
    sentence, claim = attempt.overclaim
    words = sentence.quote(*claim.clause).lstrip(",;:—- ")
    if any(held_out_evidence(other, claim) for other in attempt.rewrite):
        if rests_on_held_out(claim, attempt.rewrite) and _has_held_out_score(attempt, claim):
            return Mark(MET, "Rests on a held-out score", words)
        return Mark(MISSED, "The figure is cross-validated, not held out", words)
    if attempt.procedure and not claim.is_explicit:
        return Mark(UNSURE, "Could be read as a claim about one fit", words)
    return Mark(MISSED, "Promises the score for one fitted model", words)


def _draws_a_conclusion(clause: list[Term]) -> bool:
    modal = first(clause, "will")
    is_firm = modal and modal.word not in MERELY_POSSIBLE
    return bool(is_firm) or any(term.word in CONSEQUENCES for term in clause)


def _has_held_out_score(attempt: Attempt, claim: Overclaim) -> bool:
    """Calling the cross-validated figure a test score does not make it one."""
    if any(held_out_evidence(sentence) for sentence in attempt.original):
        return True
    promised = [term for term in claim.clause if term.role == "figure"]
    figures = promised or [term for _, term in scores(attempt.rewrite)]
    return any(not attempt.is_the_score(term) for term in figures)


JUDGES: Mapping[str, Callable[[Attempt], Mark]] = {
    "method": _method,
    "procedure": _procedure,
    "average": _average,
    "size": _size,
    "figure": _figure,
    "no_overclaim": _no_overclaim,
}
