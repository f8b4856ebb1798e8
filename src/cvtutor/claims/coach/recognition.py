"""Recognise the clauses of a rewrite that certainly make no promise about the fitted model.

There are endless ways to make a promise, so these rules do not look for them. They accept a few
harmless kinds of clause, and only if every word is known. Any other clause goes to the writer.
"""

from collections.abc import Iterator
from functools import partial

from cvtutor.claims.coach.attempt import Attempt
from cvtutor.claims.language.grammar import VERBS, Sentence, first
from cvtutor.claims.language.tokens import Clause, Term
from cvtutor.claims.language.vocabulary import PLAIN_WORDS, UNITS, Role

_ONE_MODEL: tuple[Role, ...] = ("fit", "model", "particular", "deployed", "audience")
_ASSURANCE: tuple[Role, ...] = ("same", "generalise", "compare", "without")
_CERTAINTY = ("confirm", "prov", "ensur", "guarant", "assur", "verif", "reassur", "surely")
_EVERY = ("all", "any", "each", "every")
_TESTING = ("test", "tests", "tested", "testing", "check", "checked")
_SAYING = ("know", "known", "say", "tell", "promise", "promises", "guarantee", "claim", "describe")


def unrecognised(attempt: Attempt) -> Iterator[str]:
    """Yield the words of each clause that is not known to be harmless."""
    known = {*attempt.known_words, *UNITS, *_TESTING, *_SAYING}
    promises = [promise.clause for _, promise in attempt.promises]
    it_is_a_model = False
    for sentence in attempt.rewrite:
        for clause in sentence.clauses:
            terms = [term for term in clause if not _is_part_of_a_name(sentence, term)]
            is_read = all(term.role != "word" or term.word in known for term in terms)
            has_no_owner = (
                not attempt.procedure and first(terms, "figure") and not first(terms, "cv")
            )
            may_be_one_model = has_no_owner or (it_is_a_model and first(terms, "it"))
            is_general = clause not in promises and not may_be_one_model
            is_harmless = is_read and (
                _reports_a_test(attempt, terms)
                or _leaves_the_model_open(sentence, terms)
                or (is_general and _describes_the_estimate(sentence, terms))
            )
            it_is_a_model |= any(term.role in _ONE_MODEL for term in terms)
            if not is_harmless and (words := sentence.quote_clause(clause)):
                yield words


def _is_part_of_a_name(sentence: Sentence, term: Term) -> bool:
    """Tell whether a word only names rows or the procedure: "300 scans", "our learning method"."""
    if term.role not in ("word", "audience") or term.word in _EVERY:
        return False
    count, noun = sentence.before(term), sentence.after(term)
    count = sentence.before(count) if count.word in PLAIN_WORDS else count
    is_modifier = term.role == "word" and noun.role in ("procedure", "models", "samples", "cv")
    is_in_a_name = sentence.before(term).role in ("the", "a", "over", "preposition", "edge")
    return (count.role == "number" and term.word.endswith("s")) or (is_modifier and is_in_a_name)


def _describes_the_estimate(sentence: Sentence, terms: Clause) -> bool:
    """Accept "the procedure averages 94%, not the model", and "this comes from 10-fold CV"."""
    has = partial(first, terms)
    for negation in (term for term in terms if term.role == "not"):
        is_contrast = sentence.after(negation).role in ("the", "a", "preposition", "that", "gauge")
        if not is_contrast or not any(t.denied and t.role in _ONE_MODEL for t in terms):
            return False
    if any(_goes_further(sentence, term) for term in terms):
        return False
    if has("procedure") or (has("models") and has("mean", "made", "alike")):
        return not has("will", "new data") or sentence.first("mean", "samples") is not None
    if has("mean") and has("samples", "made", "refit", "number", "this size"):
        return True
    if has("will", "expect", "new data", "so") or any(t.word in ("what", "you") for t in terms):
        return False
    is_label = not has(*VERBS, "was", "the", "it")
    is_result = has("was") and has("figure") and sentence.first("cv") and not has("it")
    return bool(is_label or is_result or has("cv", "cv?", "mean", "samples", "gauge", "number"))


def _goes_further(sentence: Sentence, term: Term) -> bool:
    """Tell whether a term does more than describe an average."""
    if term.role == "doubt" or (term.role in _ASSURANCE and term.word != "is"):
        return True
    if term.denied:
        return False
    if term.role == "alike":  # "models trained this way, like ours, score 94%"
        return sentence.before(term).role == "comma"
    if term.role == "model":  # "the procedure gives a model that averages 94%"
        return sentence.before(term).role != "a" or not sentence.first("mean")
    is_more = term.word in (*_EVERY, *_TESTING) or term.word.startswith(_CERTAINTY)
    is_carried_over = term.role == "same" and not sentence.first("mean")
    return is_more or is_carried_over or term.role in (*_ONE_MODEL, "held out")


def _leaves_the_model_open(sentence: Sentence, terms: Clause) -> bool:
    """Accept "it may do worse", "we have not tested it" and "we need a test set"."""
    signs = [term for term in terms if term.role in ("not", "doubt")]
    tests = [term for term in terms if term.role == "held out" or term.word in _TESTING]
    if len(signs) > 1:  # two can cancel, as in "it needs no test"
        return False
    if any(term.role in (*_ASSURANCE, "figure") for term in terms):
        return False
    if signs and signs[0].role == "not":
        return _denies_knowing(sentence, signs[0], tests)
    if any(term.word.startswith(_CERTAINTY) for term in terms):
        return False
    if signs and not signs[0].word.startswith(("need", "require")):
        return not any(term.word in ("only", "just") for term in terms)
    asks_how = any(term.word == "how" or term.role == "gauge" for term in terms)
    is_purpose = asks_how and terms[0].word == "to"  # "to know how it will do, ..."
    is_ours_to_do = any(
        sentence.before(test, "filler", "will").role == "person" and first(terms, "will")
        for test in tests
    )
    is_planned = is_ours_to_do or (tests and (signs or (asks_how and first(terms, "will"))))
    return bool(is_purpose or is_planned) and not first(terms, "cv", "cv?", "folds", "procedure")


def _denies_knowing(sentence: Sentence, negation: Term, tests: list[Term]) -> bool:
    """Tell "we cannot test it" and "it is not a promise" from "we do not have to test it"."""
    verb = sentence.before(negation)
    denied = sentence.after(negation, "filler", "a", "is", "was")
    if denied.word in ("test", "check") and sentence.before(denied).role != "a":
        return negation.word in ("cannot", "cant", "didnt") or verb.word == "did"
    if negation.word == "nothing":
        return verb.role == "proof" or verb.word in _SAYING
    is_knowing = denied in tests or denied.role in ("gauge", "proof") or denied.word in _SAYING
    return is_knowing and denied.word != "to" and "should" not in negation.word + verb.word


def _reports_a_test(attempt: Attempt, terms: Clause) -> bool:
    """Accept "it scored 91% on held-out rows", if 91% is not the cross-validated score."""
    is_forecast = first(terms, "will", "expect", *_ASSURANCE)
    is_tested = first(terms, "held out") and sum(term.role == "figure" for term in terms) == 1
    return bool(is_tested and attempt.has_another_score(terms) and not is_forecast)
