"""One judge for each of the six criteria."""

import math
import re

from cvtutor.claims.coach.attempt import Attempt
from cvtutor.claims.coach.marks import Mark, Verdict
from cvtutor.claims.coach.recognition import unrecognised
from cvtutor.claims.language.figures import Located, is_error, same_score, sizes, unit_of
from cvtutor.claims.language.grammar import MODIFIERS, RESULTS, Sentence, first
from cvtutor.claims.language.tokens import Term

_BARE_MEAN = ("mean", "average", "averaged", "avg")  # unlike "on average", may be over anything
_USUAL_FOLDS = (5, 10)
_ROUNDING = 0.05  # how far a stated number may be from the true one
_AMOUNT = re.compile(r"\b(?:size|hundred|thousand|million|amount|this (?:little|few))", re.I)


def _mark(verdict: Verdict, why: str, *places: Located) -> Mark:
    return Mark(verdict, why, tuple(sentence.quote(term) for sentence, term in places))


def _best(marks: list[Mark]) -> Mark:
    return min(marks, key=lambda mark: ("met", "unsure", "missed").index(mark.verdict))


def _method(attempt: Attempt) -> Mark:
    marks = [Mark("missed", "Cross-validation is not named")]
    for sentence in attempt.rewrite:
        for term in sentence.every("cv", "cv?", "folds"):
            is_denied = sentence.before(term, "a", "preposition").role == "not"
            if is_denied or term.role == "folds":
                marks.append(_mark("unsure", "This may name the method", (sentence, term)))
            else:
                marks.append(_mark("met", "The method is named", (sentence, term)))
    return _best(marks)


def _procedure(attempt: Attempt) -> Mark:
    promise = attempt.clear_promise
    if attempt.procedure and attempt.has(*RESULTS, "number", "mean", "cv"):
        sentence, term = attempt.procedure
        if not promise or (
            sentence.clause_of(term) is not promise[1].clause and attempt.has("mean")
        ):
            return _mark("met", "The score describes the procedure", attempt.procedure)
    if promise and not attempt.procedure:
        sentence, found = promise
        words = sentence.quote_clause(found.clause)
        owner = sentence.quote(found.owner) if found.owner in sentence.terms else words
        return Mark("missed", "The score is given to one model", (owner,))
    owners = attempt.stated("procedure", "models", "alike", "fit", "model")
    return _mark("unsure", "The coach cannot tell what the score describes", *owners)


def _average(attempt: Attempt) -> Mark:
    marks = [
        _average_at(attempt, sentence, term)
        for sentence, term in attempt.stated("mean", "expect", "will")
        if term.role == "mean" or term.word.startswith("expect")
    ]
    return _best(marks or [Mark("unsure", "The coach found no word for an average")])


def _average_at(attempt: Attempt, sentence: Sentence, mean: Term) -> Mark:
    """Judge one mention of an average by what it is taken over, or else by whose it is."""
    clause, place = sentence.clause_of(mean), (sentence, mean)
    between = (*MODIFIERS, "the", "a", "filler", "this size", "preposition")
    over = {sentence.after(term, *between).role for term in sentence.every("over")}
    over.add(sentence.after(mean, "preposition", "the").role)
    is_of_folds = "folds" in over or any(
        term.role == "cv" and term.word in ("over", "across") for term in clause
    )
    if is_of_folds and not attempt.procedure and not attempt.has("samples"):
        return Mark(
            "missed", "This averages folds, not data sets", (sentence.quote_clause(clause),)
        )
    if attempt.procedure and not is_of_folds and not first(clause, "fit"):
        is_bare = mean.word in _BARE_MEAN
        has_size = any(sizes(attempt.rewrite)) or attempt.has("this size")
        is_habit = not is_bare or (
            has_size and mean.word != "averaged" and not first(clause, "was")
        )
        if attempt.has("samples", "models", "refit") or (is_habit and not sentence.every("over")):
            return _mark("met", "The score is an average over data sets", place)
    return _mark("unsure", "The coach cannot tell what is averaged", place)


def _size(attempt: Attempt) -> Mark:
    for place in attempt.stated("any size"):
        return _mark("missed", "The score is true for one size only", place)
    stated = [(s, term) for s, term in sizes(attempt.rewrite) if not attempt.is_a_score(term)]
    for place in attempt.numbers if attempt.rows else stated:
        if attempt.rows is None or _is_the_size(attempt, place[1], attempt.rows):
            return _mark("met", "The number of rows is given", place)
    for place in stated:
        verdict: Verdict = "unsure" if attempt.mentions("this size") else "missed"
        return _mark(verdict, f"The data set has {attempt.rows:,} rows", place)
    for place in attempt.stated("this size"):
        return _mark("met", "The score is tied to this size", place)
    if attempt.mentions("this size") or any(_AMOUNT.search(s.text) for s in attempt.rewrite):
        return Mark("unsure", "The coach found no number of rows")
    return Mark("missed", "The number of rows is not given")


def _is_the_size(attempt: Attempt, number: Term, rows: int) -> bool:
    """Accept all the rows, or those that one fold trains on."""
    if number.share or (rows not in number.values and attempt.is_a_score(number)):
        return False
    named = (term for s in attempt.original + attempt.rewrite for term in s.every("cv", "cv?"))
    folds = {*_USUAL_FOLDS, *(k for term in named for k in term.values if k > 1)}
    counts = [rows, *(rows * (k - 1) / k for k in folds)]
    return any(math.isclose(a, b, rel_tol=_ROUNDING) for a in number.values for b in counts)


def _figure(attempt: Attempt) -> Mark:
    if not attempt.original_scores:
        return Mark("unsure", "The coach found no score in the report")
    for sentence, score in attempt.held_out_scores:
        if not any(same_score(score, term) for _, term in attempt.numbers):
            return Mark("missed", f"The held-out score, {sentence.quote(score)[:20]}, is not given")
    wanted = attempt.cv_scores or attempt.held_out_scores
    marks = [mark for old in wanted for new in attempt.numbers if (mark := _compared(old, new))]
    return _best(marks or [Mark("missed", "The report's score is not given")])


def _compared(old: Located, new: Located) -> Mark | None:
    """Mark a number in the rewrite, if it could stand for this score of the original."""
    score, number = old[1], new[1]
    value, other = score.values[0], number.values[0]
    if same_score(score, number) or math.isclose(value + other, 1):
        # A reported model is right more often than wrong, unless the original says otherwise.
        was_poor = is_error(*old) == (value > 0.5)
        if number.share and is_error(*new) == (other > 0.5) and not was_poor:
            return _mark("unsure", "Right and wrong answers may be swapped", new)
        units = [unit_of(*place).lower().strip() for place in (old, new)]
        if not max(units).startswith(min(units)):
            return _mark("unsure", "The unit may have changed", new)
        return _mark("met", "The score is the same as in the report", new)
    if any(math.isclose(float(f"{value:.{digits}g}"), other) for digits in (3, 2)):
        return _mark("met", "The report's score is rounded", new)
    nearby = (other, 1 - other) if is_error(*new) else (other,)
    if any(math.isclose(value, near, rel_tol=_ROUNDING) for near in nearby):
        return _mark("unsure", "This is close to the report's score", new)
    return None


def _no_overclaim(attempt: Attempt) -> Mark:
    if attempt.clear_promise:
        sentence, promise = attempt.clear_promise
        words = sentence.quote_clause(promise.clause)
        return Mark("missed", "This promises a score for one fitted model", (words,))
    if doubtful := tuple(unrecognised(attempt)):
        return Mark("unsure", "The coach cannot tell whether this is a promise", doubtful)
    return Mark("met", "Nothing is promised for the fitted model")


JUDGES = {
    "method": _method,
    "procedure": _procedure,
    "average": _average,
    "size": _size,
    "figure": _figure,
    "no_overclaim": _no_overclaim,
}
