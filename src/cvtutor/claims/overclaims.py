"""The ways in which a sentence promises something about one fitted model."""

from collections.abc import Sequence
from typing import NamedTuple

from cvtutor.claims.reading.figures import restates
from cvtutor.claims.reading.grammar import Sentence, first
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import ALGORITHMS, Role
from cvtutor.claims.statements import (
    Statement,
    is_history,
    score_is_labelled,
    statement_in,
    verb_after,
)

MERELY_POSSIBLE = {"can", "could", "may", "might", "would", "must"}
_FIRM = {"will", "shall", "going", "gonna", "bound", "sure", "certain", "guaranteed"}
CONSEQUENCES = {"so", "therefore", "thus", "hence", "means", "meaning"}
_CAVEATS: tuple[Role, ...] = (
    "procedure",
    "samples",
    "alike",
    "refit",
    "held out",
    "not",
    "doubt",
    "wrong",
)
_WITNESS = {"see", "get", "experience", "observe", "find", "notice", "enjoy"}


class Overclaim(NamedTuple):
    rule: str
    why: str
    clause: list[Term]
    trigger: Term
    is_vague: bool  # without a figure nearby, it could be a textbook's remark on models at large

    @property
    def is_explicit(self) -> bool:
        """Whether it names a model, or where it is used, and says something definite of it."""
        is_firm = self.trigger.word in _FIRM
        if first(self.clause, "fit", "model", "it", "deployed", "audience"):
            return is_firm or first(self.clause, "figure", "same", "expect") is not None
        return is_firm and first(self.clause, "same") is not None


def _promise(said: Statement) -> Term | None:
    """A forecast: "our model will be right 94% of the time", "expect 94% in production"."""
    modal = said.modal
    if not modal or said.target:
        return modal
    if score_is_labelled(said):
        return None
    if modal.word in MERELY_POSSIBLE and not said.has("expect"):
        ours_to_do = first(said.sentence.before(modal, 1), "person")  # "we can see its scores"
        if ours_to_do or said.determiner in (None, "a"):
            return None
    if said.owner:
        concrete = said.has("same", "accurate", "perform", "score", "expect")
        return modal if concrete or said.names_the_fit or said.sentence.first("figure") else None
    if first(said.sentence.before(modal, 2), "cv") and not said.has("same"):
        return None  # "the CV accuracy will be near 0.95"
    witnessed = said.has("audience") or verb_after(said.sentence, modal).word in _WITNESS
    outcome = [term for term in said.terms if term.at > modal.at]
    gives_figure = first(outcome, "figure") or (said.has("figure") and not said.has("metric"))
    return modal if witnessed or gives_figure or said.points_back or said.has("same") else None


def _new_data(said: Statement) -> Term | None:
    """A score placed in the world: "it is 94% accurate on unseen patients", "live recall: 0.9"."""
    if not said.target or is_history(said.terms):
        return None
    in_use = said.is_in_use or not said.has("cv", "metric")
    stated = in_use and said.has("figure", "same") and not score_is_labelled(said)
    return said.target if said.owner or stated else None


def _fit_score(said: Statement) -> Term | None:
    """A score given to one fit: "the shipped model's AUC is 0.9", "it blocks 99% of spam"."""
    if is_history(said.terms) or score_is_labelled(said):
        return None
    if said.names_the_fit:
        asserted = said.has("same", "accurate", "proof") or said.sentence.first("figure")
        return said.owner if asserted else None
    if said.has("compare", "tuning", "folds") or _reports_a_result(said):
        return None
    holder = said.owner or first(said.terms, "audience")
    if not holder:
        return first(said.terms, "accurate") if said.has("figure") and said.has("is") else None
    task_done = said.has("perform", "accurate") and said.sentence.first("figure", "number")
    is_ours = said.determiner in ("our", "my", "this") and said.has("is") and said.has("metric")
    stated = said.has("figure", "same") or (is_ours and said.sentence.every("figure"))
    return holder if task_done or stated else None


def _reports_a_result(said: Statement) -> bool:
    """True of "our model achieves 0.9" and "the SVM has 0.9", which is how papers put it."""
    if said.sentence.first("proof") or said.has("perform", "accurate", "same", "audience"):
        return False
    names_algorithm = said.owner and said.owner.word in ALGORITHMS and said.determiner == "the"
    has_verb = said.has("is") or any(t.word[-1] == "s" and t.role == "word" for t in said.terms)
    return bool(names_algorithm) or said.has("score", "mean") or not has_verb


def _carry_over(said: Statement) -> Term | None:
    """A score restated as a consequence of itself: "0.79 in CV, so 0.79 when it runs"."""
    link = next((term for term in said.terms if term.word in CONSEQUENCES), None)
    if not link or said.has("compare"):
        return None
    drawn = [term for term in said.terms if term.at > link.at]
    if first(drawn, "cv", "folds", "samples", "mean", "tuning") or is_history(drawn):
        return None
    given = [term for term in said.sentence.terms[: link.at] if term.role == "figure"]
    figure = first(drawn, "figure")
    if not figure or not given:
        return None
    for_reader = any(term.word in ("you", "your") for term in drawn)
    return link if for_reader or any(restates(figure, term) for term in given) else None


RULES = {
    "promise": (_promise, "Promises how one fitted model will do, from a cross-validated score."),
    "new-data": (_new_data, "Gives a cross-validated score as one model's score on new data."),
    "fit-score": (_fit_score, "Credits one fitted model with a score that other fits earned."),
    "carry-over": (_carry_over, "Carries a cross-validated score over to the model in use."),
}


def find_overclaim(sentence: Sentence, earlier: Sequence[Sentence] = ()) -> Overclaim | None:
    """What the sentence promises, supposing that its evidence is cross-validation."""
    if sentence.is_question or sentence.first("wrong"):
        return None
    for clause in sentence.clauses:
        said = statement_in(sentence, clause, earlier)
        if not said:
            continue
        for name, (rule, why) in RULES.items():
            if trigger := rule(said):
                return Overclaim(name, why, clause, trigger, _is_vague(said))
    return None


def unqualified(sentence: Sentence, paragraph: Sequence[Sentence]) -> Overclaim | None:
    """For grammar that the rules cannot follow: a fit, its future, one score, and no caveat."""
    if sentence.is_question:  # "How will it do?" is a promise once it is answered with the score
        is_answered = sentence is not paragraph[-1] and any(
            t.word == "how" for t in sentence.terms[:3]
        )
        terms = sentence.terms if is_answered else []
    else:
        terms = (
            [term for term in sentence.terms if not term.denied] if sentence.first("fit") else []
        )
    fit = next((term for term in terms if term.role == "fit"), None)
    if not fit or is_history(sentence.clause_of(fit)):
        return None
    future = [term for term in terms if term.role in ("new data", "deployed", "same")]
    future += [term for term in terms if term.word in _FIRM and term.at > fit.at]
    if not future:
        return None
    told = [other for other in paragraph if not other.is_question]
    figures = [term for other in told for term in other.every("figure")]
    if not figures or any(other.every(*_CAVEATS) for other in told):
        return None
    if not all(restates(figures[0], figure) for figure in figures):
        return None
    why = "Gives a cross-validated score as the only figure for one fitted model's future."
    return Overclaim("unqualified", why, sentence.clause_of(fit), future[0], is_vague=False)


def _is_vague(said: Statement) -> bool:
    if said.determiner == "a":
        return True
    if said.names_the_fit or (said.determiner in ("our", "my") and said.modal):
        return not (said.modal or said.target or said.has("same", "proof"))
    if (
        (said.modal or said.target)
        and said.has("number")
        and said.has("perform", "accurate", "metric")
    ):
        return False
    return not (said.is_in_use or (said.modal and said.has("same", "audience")))
