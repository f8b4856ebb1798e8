"""The ways in which a sentence promises something about one fitted model."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cvtutor.claims.grammar import OWNERS, Sentence, first
from cvtutor.claims.lexicon import Term

_OUTCOME = ("figure", "metric", "perform", "same")
_PROCEDURE = ("procedure", "models")


class Overclaim(NamedTuple):
    rule: str
    why: str
    clause: list[Term]
    trigger: Term


def find_overclaim(sentence: Sentence, earlier: Sequence[Sentence] = ()) -> Overclaim | None:
    """What the sentence promises, supposing that its evidence is cross-validation."""
    if sentence.text.rstrip().endswith("?") or not sentence.first(*_OUTCOME):
        return None
    for clause in sentence.clauses:
        for name, (rule, why) in RULES.items():
            trigger = rule(sentence, clause)
            if trigger and not _about_procedure(sentence, clause, trigger, earlier):
                return Overclaim(name, why, clause, trigger)
    return None


def _promise(sentence: Sentence, clause: list[Term]) -> Term | None:
    """ "Our model will be right 94% of the time"; "expect 94% in production"."""
    for term in clause:
        if term.role not in ("will", "expect") or term.denied or _leads_to_chore(sentence, term):
            continue
        target = first(clause, "new data", "deployed")
        subject = first(clause, "fit", "model", "it")
        result = first(clause, "figure", "perform", "same") or (target and first(clause, "metric"))
        if target and (result or (subject and sentence.first("figure"))):
            return term
        if subject and (result or first(clause, "metric")) and not _score_is_labelled(clause):
            if first(clause, "fit", "figure", "same") or sentence.first("proof", "figure"):
                return term
        elif first(clause, "figure") and first(clause, "perform") and term.role == "will":
            if not _score_is_labelled(clause):
                return term
    return None


def _new_data(sentence: Sentence, clause: list[Term]) -> Term | None:
    """ "The classifier is 94% accurate on unseen patients"; "Real-world recall: 0.91"."""
    target = first(clause, "deployed", "new data")
    if not target or _is_history(clause) or not first(clause, *_OUTCOME):
        return None
    if not sentence.first("figure", "fit", "proof", "same"):
        return None
    if first(clause, "fit", "model", "it") or target.role == "deployed":
        return target
    return None


def _fit_score(sentence: Sentence, clause: list[Term]) -> Term | None:
    """ "The shipped model is 94% accurate"; "CV proves that our model gets 94% right"."""
    owner = first(clause, "fit") or (sentence.first("proof") and first(clause, "model", "it"))
    if not owner or _is_history(clause) or _score_is_labelled(clause):
        return None
    if first(clause, "doubt", "wrong") or not first(clause, "figure", "metric", "perform"):
        return None
    return owner if sentence.first("figure") and first(clause, "is", "perform") else None


RULES: dict[str, tuple[Callable[[Sentence, list[Term]], Term | None], str]] = {
    "promise": (_promise, "Promises how one fitted model will do, from a cross-validated score."),
    "new-data": (_new_data, "Gives a cross-validated score as one model's score on new data."),
    "fit-score": (_fit_score, "Credits the final fit with a score that other fits earned."),
}


def _leads_to_chore(sentence: Sentence, modal: Term) -> bool:
    """True of "we will report" and "it should be retrained", which promise no result."""
    if modal.role != "will":
        return False
    for term in sentence.after(modal, 4):
        if term.role != "filler" and not term.word.endswith("ly"):
            return term.role in ("chore", "made", "refit", "particular", "cv")
    return False


def _is_history(clause: list[Term]) -> bool:
    """Whether the clause only reports what happened."""
    if first(clause, "is", "proof"):
        return False
    return any(
        term.role == "was" or (term.role in ("perform", "mean") and term.word.endswith("ed"))
        for term in clause
    )


def _score_is_labelled(clause: list[Term]) -> bool:
    """True of "has a CV accuracy of 0.9" and "scores 0.9 in CV", which say just what they are."""
    modal = first(clause, "will", "expect", "is", "perform")
    for index, term in enumerate(clause):
        if term.role == "cv" and modal and term.at > modal.at:
            setting = any(t.word in ("in", "under", "during") for t in clause[index - 2 : index])
            if setting or first(clause[index + 1 : index + 2], "metric"):
                return True
    return False


def _about_procedure(
    sentence: Sentence, clause: list[Term], trigger: Term, earlier: Sequence[Sentence]
) -> bool:
    owner = trigger if trigger.role in OWNERS else _subject(sentence, clause, trigger, earlier)
    if owner and owner.role == "fit":
        return False
    if owner and owner.role in _PROCEDURE:
        return owner.role == "models" or not _is_deployed_procedure(sentence, clause)
    return bool(
        sentence.first("refit", "samples")
        and sentence.first("mean")
        and (sentence.first("refit") or not first(clause, "model", "deployed"))
    )


def _is_deployed_procedure(sentence: Sentence, clause: list[Term]) -> bool:
    """In "our pipeline will score 94% in production", the pipeline is a fitted one."""
    return bool(first(clause, "deployed")) and not sentence.first("mean", "samples", "models")


def _subject(
    sentence: Sentence, clause: list[Term], trigger: Term, earlier: Sequence[Sentence]
) -> Term | None:
    """The model or procedure that a trigger speaks of: the nearest that could be its subject."""
    owners = [term for term in clause if term.role in OWNERS and not term.denied]
    leading = [term for term in reversed(owners) if term.at < trigger.at]
    for term in leading:
        introducer = sentence.introducer(term)
        if not introducer or introducer.role != "preposition":
            return term
    if owners:
        return leading[0] if leading else owners[0]
    if first(clause, "deployed", "particular"):
        return None
    history = [term for other in earlier for term in other.terms] + sentence.terms[: trigger.at]
    return first(reversed(history), *OWNERS) or sentence.first(*_PROCEDURE)


def held_out_evidence(sentence: Sentence, claim: Overclaim | None = None) -> Term | None:
    """A held-out score that the sentence reports, as opposed to one it forecasts or lacks."""
    for term in sentence.every("held out"):
        if term.denied:
            continue
        if claim and term in claim.clause and claim.trigger.role in ("will", "expect"):
            between = sentence.terms[claim.trigger.at : term.at]
            if between and not first(between, "proof", "comma", "was", "that", "same"):
                continue
        return term
    return None
