"""One judge for each of the six criteria."""

import math
import re
from functools import partial

from cvtutor.claims.coach.attempt import Attempt
from cvtutor.claims.coach.marks import Mark, Verdict
from cvtutor.claims.coach.recognition import unrecognised
from cvtutor.claims.language.figures import Located, is_error, same_score, sizes, unit_of
from cvtutor.claims.language.grammar import first
from cvtutor.claims.language.tokens import Term

_BARE_MEAN = ("mean", "average", "averaged", "avg")  # unlike "on average", may be over anything
_CANNOT_TELL = "The coach cannot tell"
_ROUNDING = 0.05  # how far a stated number may be from the true one
_AMOUNT = re.compile(
    r"\b(?:(?<!any )size|hundred|thousand|million|amount|this (?:little|few))", re.I
)


def _mark(verdict: Verdict, why: str, *places: Located) -> Mark:
    return Mark(verdict, why, tuple(sentence.quote(term) for sentence, term in places))


def _method(attempt: Attempt) -> Mark:
    places = [(s, term) for s in attempt.rewrite for term in s.every("cv", "cv?", "folds")]
    for sentence, term in sorted(places, key=lambda place: place[1].start - place[1].end):
        if term.role != "folds" and sentence.before(term, "a", "preposition").role != "not":
            return _mark("met", "It is named", (sentence, term))
    if places or any("cross" in sentence.text.lower() for sentence in attempt.rewrite):
        return _mark("unsure", _CANNOT_TELL, *places)
    return Mark("missed", "It is not named")


def _procedure(attempt: Attempt) -> Mark:
    if attempt.clear_promise and not attempt.procedure:
        return _no_overclaim(attempt)._replace(why="You describe one model")
    if attempt.procedure and (not attempt.clear_promise or attempt.has("mean")):
        return _mark("met", "You describe the procedure", attempt.procedure)
    return _mark("unsure", _CANNOT_TELL, *attempt.stated("procedure", "alike", "fit", "model"))


def _average(attempt: Attempt) -> Mark:
    """Accept an average that belongs to the procedure, and is not taken over folds or rows."""
    has_size = _size(attempt).verdict == "met"
    found = attempt.stated("mean", "expect", "will")
    means = [(s, term) for s, term in found if term.role == "mean" or "expect" in term.word]
    for sentence, mean in means if attempt.procedure else ():
        has = partial(first, sentence.clause_of(mean))
        is_of_folds = has("folds") or "folds" in sentence.text.lower()
        is_habit = mean.word not in _BARE_MEAN or (has_size and not has("was"))
        is_repeated = attempt.has("samples", "models", "refit") or (is_habit and not has("over"))
        if is_repeated and not is_of_folds and not has("fit"):
            return _mark("met", "You average over data sets", (sentence, mean))
    return _mark("unsure", _CANNOT_TELL, *means)


def _size(attempt: Attempt) -> Mark:
    stated = [(s, term) for s, term in sizes(attempt.rewrite) if not attempt.is_a_score(term)]
    for place in attempt.numbers if attempt.rows else stated:
        if attempt.rows is None or _is_the_size(attempt, place[1], attempt.rows):
            return _mark("met", "It is given", place)
    for place in stated:
        is_a_fold = attempt.rows and attempt.rows / 2 <= place[1].values[0] < attempt.rows
        verdict: Verdict = "unsure" if is_a_fold or attempt.mentions("this size") else "missed"
        return _mark(verdict, f"There were {attempt.rows:,} rows", place)
    for place in attempt.stated("this size"):
        return _mark("met", "It is given", place)
    if attempt.mentions("this size") or any(_AMOUNT.search(s.text) for s in attempt.rewrite):
        return Mark("unsure", _CANNOT_TELL)
    return Mark("missed", "It is not given")


def _is_the_size(attempt: Attempt, number: Term, rows: int) -> bool:
    """Accept all the rows, or those that one of five or ten folds trains on."""
    if number.share or (rows not in number.values and attempt.is_a_score(number)):
        return False
    counts = (rows, 0.9 * rows, 0.8 * rows)
    return any(math.isclose(a, b, rel_tol=_ROUNDING) for a in number.values for b in counts)


def _figure(attempt: Attempt) -> Mark:
    if not attempt.original_scores:
        return Mark("unsure", "The report has no score")
    for sentence, score in attempt.held_out_scores:
        if not any(same_score(score, term) for _, term in attempt.numbers):
            return Mark("missed", f"The held-out {sentence.quote(score)[:20]} is absent")
    wanted = attempt.cv_scores or attempt.held_out_scores
    marks = [mark for old in wanted for new in attempt.numbers if (mark := _compared(old, new))]
    return min(marks, key=lambda m: m.verdict != "met", default=Mark("missed", "It is not given"))


def _compared(old: Located, new: Located) -> Mark | None:
    """Mark a number in the rewrite, if it could stand for this score of the original."""
    score, number = old[1], new[1]
    value, other = score.values[0], number.values[0]
    if same_score(score, number) or math.isclose(value + other, 1):
        # A reported model is right more often than wrong, unless the original says otherwise.
        was_poor = is_error(*old) == (value > 0.5)
        if number.share and is_error(*new) == (other > 0.5) and not was_poor:
            return _mark("unsure", "It may be reversed", new)
        units = [unit_of(*place).lower().strip() for place in (old, new)]
        if not max(units).startswith(min(units)):
            return _mark("unsure", "The unit may have changed", new)
        return _mark("met", "It is the same", new)
    if any(math.isclose(float(f"{value:.{digits}g}"), other) for digits in (3, 2)):
        return _mark("met", "It is rounded", new)
    nearby = (other, 1 - other) if is_error(*new) else (other,)
    if any(math.isclose(value, near, rel_tol=_ROUNDING) for near in nearby):
        return _mark("unsure", "It is not exactly the same", new)
    return None


def _no_overclaim(attempt: Attempt) -> Mark:
    if attempt.clear_promise:
        sentence, promise = attempt.clear_promise
        words = sentence.quote_clause(promise.clause)
        return Mark("missed", "See the marked words", (words,))
    if doubtful := tuple(unrecognised(attempt)):
        return Mark("unsure", _CANNOT_TELL, doubtful)
    return Mark("met", "No promise was found")


JUDGES = {
    "method": _method,
    "procedure": _procedure,
    "average": _average,
    "size": _size,
    "figure": _figure,
    "no_overclaim": _no_overclaim,
}
