"""The three ways in which a sentence promises something about one fitted model."""

from collections.abc import Sequence
from typing import NamedTuple

from cvtutor.claims.grammar import Sentence, first
from cvtutor.claims.lexicon import Term
from cvtutor.claims.statements import (
    Statement,
    is_history,
    score_is_labelled,
    statement_in,
    verb_after,
)

_MERELY_POSSIBLE = {"can", "could", "may", "might", "would", "must"}
_WITNESS = {"see", "get", "experience", "observe", "find", "notice", "enjoy"}


class Overclaim(NamedTuple):
    rule: str
    why: str
    clause: list[Term]
    trigger: Term
    is_vague: bool  # without a figure nearby, it could be a textbook's remark on models at large


def _promise(said: Statement) -> Term | None:
    """A forecast: "our model will be right 94% of the time", "expect 94% in production"."""
    modal = said.modal
    if not modal or said.target:
        return modal
    if score_is_labelled(said):
        return None
    if modal.word in _MERELY_POSSIBLE and first(said.sentence.before(modal, 1), "person"):
        return first(said.terms, "expect")  # "we can see the scores of the model"
    if said.owner:
        concrete = said.has("figure", "same", "accurate", "perform", "score") or said.names_the_fit
        return modal if concrete or said.has("expect") or said.sentence.first("figure") else None
    outcome = [term for term in said.terms if term.at > modal.at]
    if modal.word in _MERELY_POSSIBLE and not said.has("expect"):
        return None
    seen = verb_after(said.sentence, modal).word in _WITNESS and first(outcome, "metric")
    witnessed = seen or (said.has("audience") and first(outcome, "score", "perform", "accurate"))
    return modal if witnessed or first(outcome, "figure") or said.has("same") else None


def _new_data(said: Statement) -> Term | None:
    """A score placed in the world: "it is 94% accurate on unseen patients", "live recall: 0.9"."""
    if not said.target or is_history(said.terms):
        return None
    in_use = said.target.role == "deployed" or not said.has("cv", "metric")
    return said.target if said.owner or (in_use and said.has("figure", "same")) else None


def _fit_score(said: Statement) -> Term | None:
    """A score given to one fit: "the shipped model's AUC is 0.9", "it blocks 99% of spam"."""
    if not said.owner:
        return first(said.terms, "same") if said.has("is") and said.has("audience") else None
    if is_history(said.terms) or score_is_labelled(said):
        return None
    if said.names_the_fit:
        asserted = said.has("same", "accurate", "proof") or said.sentence.first("figure")
        return said.owner if asserted else None
    if said.has("compare") or not said.sentence.first("figure", "number"):
        return None
    vouched = said.sentence.first("proof") and said.has("is", "score") and said.has("figure")
    return said.owner if vouched or said.has("accurate", "same") or _does_its_job(said) else None


def _does_its_job(said: Statement) -> bool:
    """True of "blocks 99% of spam"; false of "achieves 99%", which is how results are reported."""
    if not said.owner or not said.has("figure", "number"):
        return False
    verb = verb_after(said.sentence, said.owner)
    acts = verb.role == "word" and verb.word.endswith("s") and said.has("figure")
    return acts or any(t.role == "perform" and t.word.endswith("s") for t in said.terms)


RULES = {
    "promise": (_promise, "Promises how one fitted model will do, from a cross-validated score."),
    "new-data": (_new_data, "Gives a cross-validated score as one model's score on new data."),
    "fit-score": (_fit_score, "Credits one fitted model with a score that other fits earned."),
}


def find_overclaim(sentence: Sentence, earlier: Sequence[Sentence] = ()) -> Overclaim | None:
    """What the sentence promises, supposing that its evidence is cross-validation."""
    if sentence.text.rstrip().endswith("?") or sentence.first("wrong"):
        return None
    for clause in sentence.clauses:
        said = statement_in(sentence, clause, earlier)
        if not said:
            continue
        for name, (rule, why) in RULES.items():
            if trigger := rule(said):
                return Overclaim(name, why, clause, trigger, _is_vague(said))
    return None


def _is_vague(said: Statement) -> bool:
    ours = said.owner and any(t.word in ("our", "my") for t in said.sentence.before(said.owner, 3))
    if said.names_the_fit or (ours and said.modal):
        return not (said.modal or said.target or said.has("same", "proof"))
    return not (said.has("deployed") or (said.has("same") and said.modal))
