"""Where clauses begin, and how far a negation reaches in one."""

from collections.abc import Iterator
from itertools import takewhile

from cvtutor.claims.reading.grammar import OWNERS, VERBS, first
from cvtutor.claims.reading.tokens import Term

_JOINTS = {"break", "opener", "comma", "and"}
_BEFORE_AN_ADVERB = {"is", "will", "person", "it"}
_DENIALS = {"not", "without", "doubt", "wrong"}
# What a denial or a doubt takes back from the part of its clause that came before it.
_CLAIM = {"will", "expect", "new data", "deployed", "held out", "fit", "model", "it", "same"}


def split_clauses(terms: list[Term]) -> Iterator[list[Term]]:
    clause: list[Term] = []
    for term in terms:
        if term.role in _JOINTS and clause and _starts_clause(term, clause, terms):
            yield clause
            clause = []
        clause.append(term)
    if clause:
        yield clause


def _starts_clause(joint: Term, clause: list[Term], terms: list[Term]) -> bool:
    following = terms[joint.at + 1 : joint.at + 9]
    if not following:
        return False
    if joint.word == ":":  # "Accuracy in production: 94%" is one clause
        gives_value = first(following[:1], "number") or first(following[:2], "metric")
        return not gives_value or first(clause, "not") is not None
    if joint.role == "break":  # and so is "it is therefore 94% accurate"
        is_adverb = joint.word in ("therefore", "thus") and clause[-1].role in OWNERS
        return joint.word == ";" or not (is_adverb or clause[-1].role in _BEFORE_AN_ADVERB)
    if joint.word == "and":
        coordinated = clause[-1].word == "," or following[0].role in ("will", "not")
        return coordinated or _has_own_subject(following, ("the", "fit"))
    if joint.word == ",":
        ends_opening = clause[0].role == "opener" and first(clause, *VERBS)
        if ends_opening and following[0].role not in VERBS:
            return True
        if following[0].word == "as" and following[1:] and first(clause, "not"):
            return _has_own_subject(following[1:], ("the",))  # "none is needed, as the score is"
        return _has_own_subject(following, ("the", "fit", "word", "cv", "audience"))
    return joint.role == "opener"


def _has_own_subject(terms: list[Term], subjects: tuple[str, ...]) -> bool:
    if terms[0].role in ("it", "person") or terms[0].word in ("which", "only"):
        return True
    if terms[0].role not in subjects and terms[0].word != "that":
        return False
    verb = first(terms, *VERBS, "comma", "break")
    return verb is not None and verb.role in VERBS


def mark_denials(clause: list[Term]) -> None:
    """A negation covers the rest of its clause, or of its aside. A doubt covers the whole claim."""
    head = clause[1] if clause[0].role in _JOINTS and clause[1:] else clause[0]
    if head.word == "how" and not first(clause, "figure", "cv"):
        head.role = "doubt"  # "How it does in the field is for a trial to settle"
    for index, term in enumerate(clause):
        if term.role not in _DENIALS or term.denied:
            continue
        before, after = clause[:index], clause[index + 1 :]
        if term.role in ("doubt", "wrong"):
            _deny(_claim_in(clause))
            return
        if term.role == "without":
            _deny(_up_to_comma(after[:4]))
        elif _opens_aside(term, before) or (
            first(before[-1:], "opener") and first(after[:3], "comma")
        ):
            _deny(_up_to_comma(after))
        else:
            _deny(after + (_claim_in(before) if _negates_verb(term, before) else []))


def _deny(terms: list[Term]) -> None:
    for term in terms:
        term.denied = True


def _claim_in(terms: list[Term]) -> list[Term]:
    return [term for term in terms if term.role in _CLAIM]


def _up_to_comma(terms: list[Term]) -> list[Term]:
    return list(takewhile(lambda term: term.role != "comma", terms))


def _opens_aside(negation: Term, before: list[Term]) -> bool:
    """True of "the method, not the model, scores" and "unlike a test score, it is"."""
    contrast = negation.word in ("unlike", "rather", "instead")
    return contrast or first(before[-2:], "comma", "that", "and") is not None


def _negates_verb(negation: Term, before: list[Term]) -> bool:
    """True of "its accuracy is not 94%"; false of "it will find those who do not pay"."""
    if first(before[-1:], "is", "was", "will"):
        return not first(before[:-1], *VERBS) or before[-1].role == "will"
    return negation.word.endswith(("nt", "cannot")) and not first(before, *VERBS)
