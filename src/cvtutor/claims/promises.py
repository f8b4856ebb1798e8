"""Find the clauses that say how one fitted model does, or will do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cvtutor.claims.language.grammar import METRICS, MODIFIERS, OWNERS, RESULTS, Sentence, first
from cvtutor.claims.language.lexicon import spellings
from cvtutor.claims.language.tokens import Clause, Term
from cvtutor.claims.language.vocabulary import CHORES

_CHORES = {word for (word,) in spellings(CHORES)}
MERELY_POSSIBLE = {"can", "could", "may", "might", "would", "must"}
_SETTINGS = {"in", "under", "during", "across", "over", "using", "with", "on", "from"}


class Promise(NamedTuple):
    rule: str
    is_firm: bool  # False if it could also be a plain report of a result
    clause: Clause
    owner: Term | None  # the model that it speaks of


def promises_in(sentence: Sentence, earlier: Sequence[Sentence] = ()) -> Iterator[Promise]:
    """Yield what a sentence promises, whatever the source of its figure."""
    if sentence.text.rstrip().endswith("?") or sentence.first("retraction"):
        return
    for clause in sentence.clauses:
        if not first(clause, *RESULTS, "will", "expect") or first(clause, "doubt"):
            continue
        terms = _asserted(sentence, clause)
        owner = _subject(sentence, terms) or _antecedent(sentence, clause, earlier)
        found = _promise(sentence, terms, owner)
        if found and not _is_about_procedure(sentence, terms, owner):
            yield Promise(*found, clause, owner)


def _promise(sentence: Sentence, terms: Clause, owner: Term | None) -> tuple[str, bool] | None:
    modal, target = first(terms, "will", "expect"), first(terms, "deployed", "new data")
    is_fit = owner is not None and owner.role == "fit"
    has_value = first(terms, "figure", "same") is not None
    is_labelled = _is_labelled(sentence, terms, modal)
    if modal and modal.word in MERELY_POSSIBLE and not (is_fit or target):
        modal = first(terms, "expect")
    is_foretold = modal and (first(terms, "audience") or (owner and first(terms, "number", "is")))
    if not first(terms, *RESULTS) and not is_foretold:
        return None
    if modal and (target or not is_labelled) and (owner or target or has_value or is_foretold):
        return "promise", bool(has_value or is_fit or target)
    if _is_history(terms) or (is_labelled and not (target or (is_fit and first(terms, "is")))):
        return None
    if target and (owner or has_value):
        is_firm = (has_value or is_fit) and (not is_labelled or is_fit or target.role == "deployed")
        return "new-data", is_firm
    if owner and (has_value or (is_fit and first(terms, "accurate", "proof"))):
        is_habit = first(terms, "accurate", "perform", "same") is not None
        return "fit-score", (is_fit or is_habit) and not is_labelled
    return None


def _asserted(sentence: Sentence, clause: Clause) -> Clause:
    """Return a clause without what it denies, and without plans such as "we will report it"."""
    terms, in_plan = [], False
    for term in clause:
        if term.role == "will" or (term.word == "to" and not in_plan):
            verb = sentence.after(term, "filler")
            in_plan = verb.word in _CHORES or verb.role in ("made", "refit", "cv", "tuning")
        elif term.role == "that" or term.word in (",", "as"):
            in_plan = False
        if not in_plan and not term.denied:
            terms.append(term)
    return terms


def _subject(sentence: Sentence, terms: Clause) -> Term | None:
    """Return the model or procedure that a clause is about. A fitted model is preferred."""
    owners = [term for term in terms if term.role in OWNERS]
    free = [term for term in owners if sentence.introducer(term).role != "preposition"]
    return first(free or owners, "fit") or first(free or owners, *OWNERS)


def _antecedent(sentence: Sentence, clause: Clause, earlier: Sequence[Sentence]) -> Term | None:
    """Return the earlier model or procedure that a clause without a subject refers to."""
    previous = earlier[-1].terms if earlier else []
    told = sentence.terms[: clause[0].at]
    owner = first(told, "fit") or first(reversed(previous + told), *OWNERS)
    owner = owner or sentence.first("procedure", "models")
    is_continued = first(clause, "it") or (clause[0].role == "and" and first(clause, "will"))
    return owner if owner and (is_continued or owner.role in ("procedure", "models")) else None


def _is_about_procedure(sentence: Sentence, terms: Clause, owner: Term | None) -> bool:
    in_use = first(terms, "deployed", "audience") is not None
    is_average = first(terms, "mean") is not None and not in_use
    if not owner:
        is_repeated = sentence.first("samples", "refit", "made")
        return is_average and bool(is_repeated or not first(terms, "new data", "expect"))
    if owner.role == "model":  # "retrain the model, and it gets 94% on average"
        return is_average and sentence.first("refit", "samples") is not None
    if owner.role == "fit":
        return False
    # "Our pipeline will score 94% in production" speaks of a fit.
    if owner not in terms:
        return not in_use and not (first(terms, "will") and first(terms, "same"))
    return not in_use or owner.role == "models" or sentence.first("mean", "samples") is not None


def _is_history(terms: Clause) -> bool:
    """Tell whether a clause only reports what happened."""
    verbs = (term for term in terms if term.role in ("was", "is", "score", "perform", "proof"))
    is_past = [term.role == "was" or term.word.endswith(("ed", "caught")) for term in verbs]
    return bool(is_past) and all(is_past)


def _is_labelled(sentence: Sentence, terms: Clause, modal: Term | None) -> bool:
    """Tell whether a score is labelled as CV: "has a CV accuracy of 0.9", "scores 0.9 in CV"."""
    for term in terms:
        if term.role == "cv" and not (modal and term.at < modal.at and first(terms, *OWNERS)):
            names_score = sentence.after(term, "mean").role in METRICS
            if not modal:
                return names_score or is_setting(sentence, term)
            return names_score and not first(terms, *OWNERS, "proof", "expect", "audience")
    return False


def is_setting(sentence: Sentence, cv: Term) -> bool:
    """Tell whether a term says where a score was measured: "in our spatial cross-validation"."""
    return not _SETTINGS.isdisjoint((cv.word, sentence.before(cv, "the", "a", *MODIFIERS).word))
