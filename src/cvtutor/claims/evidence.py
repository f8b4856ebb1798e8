"""What a promise rests on: a held-out score, which can bear it, or a cross-validated one."""

from collections.abc import Sequence

from cvtutor.claims.overclaims import Overclaim
from cvtutor.claims.reading.figures import restates, same_score
from cvtutor.claims.reading.grammar import OWNERS, Sentence, first
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.statements import is_history


def held_out_evidence(sentence: Sentence, claim: Overclaim | None = None) -> list[Term] | None:
    """The clause that reports a held-out score, as opposed to forecasting or lacking one."""
    if not sentence.first("held out", "deployed", "new data") or sentence.is_question:
        return None
    for clause in sentence.clauses:
        term = first(clause, "held out")
        if term and not (
            _is_forecast(sentence, term, claim)
            or _is_a_fold(sentence, term)
            or _is_estimated(clause, term)
        ):
            return clause
        measured = first(clause, "deployed", "new data") and first(clause, "figure")
        if measured and not first(clause, "cv", "will", "expect") and is_history(clause):
            return clause
    return None


def _is_forecast(sentence: Sentence, held_out: Term, claim: Overclaim | None) -> bool:
    """True of the test set in "it will score 0.9 on the test set"."""
    if not claim or held_out not in claim.clause or claim.trigger.role not in ("will", "expect"):
        return False
    between = sentence.terms[claim.trigger.at : held_out.at]
    cited = first(between, "proof", "comma", "was", "that", "same", "it")
    return bool(between) and not cited and not first(sentence.after(held_out, 3), "metric")


def _is_estimated(clause: list[Term], held_out: Term) -> bool:
    """True of the test error in "the CV error is an estimate of the test error"."""
    before, after = clause[: clause.index(held_out)], clause[clause.index(held_out) :]
    equated = first(before, "cv") and first(before, "is") and not first(clause, "was")
    return bool(equated) and not first(after, "figure")


def _is_a_fold(sentence: Sentence, held_out: Term) -> bool:
    """Cross-validation holds out "each row in turn", and that is no test set."""
    around = sentence.before(held_out, 4) + sentence.after(held_out, 4)
    return any(term.word in ("each", "every", "turn", "fold", "folds") for term in around)


def rests_on_held_out(claim: Overclaim, passage: Sequence[Sentence]) -> bool:
    """A held-out score nearby bears a claim, unless the figure promised is the other one."""
    held_out = [clause for sentence in passage if (clause := held_out_evidence(sentence, claim))]
    if not held_out:
        return False
    is_scored = any(first(clause, "figure", "metric") for clause in held_out)
    if not is_scored and first(claim.clause, "cv") and not first(claim.clause, "tuning"):
        return False
    cited = [c for s in passage for c in s.clauses if first(c, "cv") and c is not claim.clause]
    return _shares_figure(claim.clause, held_out) or not _shares_figure(claim.clause, cited)


def _shares_figure(clause: list[Term], others: list[list[Term]]) -> bool:
    mine = [term for term in clause if term.role == "figure"]
    theirs = [term for other in others for term in other if term.role == "figure"]
    return any(same_score(one, other) for one in mine for other in theirs)


def offers_cv_score(sentence: Sentence, claim: Overclaim) -> bool:
    """Whether cross-validation is cited for the claim's score, not for another or for tuning."""
    if claim.rule in ("new-data", "fit-score") and _states_another_score(sentence, claim):
        return False
    return any(
        first(clause, "cv")
        and (
            not first(clause, "tuning")
            or (clause is not claim.clause and first(clause, "figure", "metric"))
            or first(clause, "proof")
            or _names_the_score(clause)
        )
        for clause in sentence.clauses
    )


def _states_another_score(sentence: Sentence, claim: Overclaim) -> bool:
    """True of "CV gave 0.9, and the live model gets 0.7", which was measured some other way."""
    mine = [term for term in claim.clause if term.role == "figure"]
    cited = [clause for clause in sentence.clauses if first(clause, "cv")]
    theirs = [term for clause in cited for term in clause if term.role == "figure"]
    if claim.clause in cited and claim.trigger.role == "deployed" and len(mine) == 2:
        return not restates(*mine) and not first(claim.clause, *OWNERS)  # "CV 0.9, live 0.7"
    restated = any(restates(one, other) for one in mine for other in theirs)
    return bool(mine and theirs) and not restated


def _names_the_score(clause: list[Term]) -> bool:
    return any(
        term.role == "cv" and first(clause[index + 1 : index + 3], "metric", "figure")
        for index, term in enumerate(clause)
    )
