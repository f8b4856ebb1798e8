"""What a clause asserts about a result: of whom, about when, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

from cvtutor.claims.grammar import OWNERS, VERBS, Sentence, first
from cvtutor.claims.lexicon import Term, is_chore
from cvtutor.claims.vocabulary import Role

RESULTS: tuple[Role, ...] = ("figure", "metric", "score", "perform", "accurate", "same")

_SETTINGS = {"in", "under", "during", "across", "over", "using", "with", "on"}


@dataclass(slots=True)
class Statement:
    sentence: Sentence
    terms: list[Term]  # those of the clause that are asserted
    modal: Term | None  # "will", "expect"
    target: Term | None  # "in production", "unseen"
    owner: Term | None  # the model that it speaks of

    def has(self, *roles: Role) -> bool:
        return first(self.terms, *roles) is not None

    @property
    def determiner(self) -> str | None:
        """The owner's: "our", "this", "the" or "a". One named elsewhere counts as "the"."""
        if not self.owner:
            return None
        found = self.owner in self.terms and first(self.sentence.before(self.owner, 4), "the", "a")
        return "the" if not found else "a" if found.role == "a" else found.word

    @property
    def names_the_fit(self) -> bool:
        return self.owner is not None and self.owner.role == "fit"


def statement_in(
    sentence: Sentence, clause: list[Term], earlier: Sequence[Sentence]
) -> Statement | None:
    """None if the clause asserts no result, or asserts it of the procedure."""
    if not first(clause, *RESULTS, "will", "number") or first(clause, "doubt", "wrong"):
        return None
    terms = _asserted(sentence, clause)
    modal = first(terms, "will", "expect")
    target = first(terms, "deployed") or first(terms, "new data")
    result = first(terms, *RESULTS)
    if not result and target and sentence.first(*RESULTS, "compare"):
        result = first(terms, "number") or (modal and first(terms, "compare", "person", "audience"))
    if not result and modal and first(terms, "fit", "audience"):
        result = first(terms[terms.index(modal) :], "number", "compare")
    if not result and modal and any(term.word == "that" for term in terms[:2]):
        result = first(terms, "is") if sentence.first("figure") else None  # "that is what will"
    if not result:
        return None
    owner = _subject(sentence, terms, modal or result) or _antecedent(sentence, terms, earlier)
    if _is_about_procedure(sentence, terms, owner):
        return None
    return Statement(sentence, terms, modal, target, owner)


def _asserted(sentence: Sentence, clause: list[Term]) -> list[Term]:
    """The clause without what it denies, and without plans such as "we will report the AUC"."""
    terms, in_plan = [], False
    for term in clause:
        if term.role == "will" or (term.word == "to" and not in_plan):
            in_plan = _announces_chore(sentence, term)
        elif term.role == "that" or term.word == ",":
            in_plan = False
        if not in_plan and not term.denied:
            terms.append(term)
    return terms


def verb_after(sentence: Sentence, modal: Term) -> Term:
    following = sentence.after(modal, 4)
    return next((t for t in following if t.role != "filler" and t.word[-2:] != "ly"), modal)


def _announces_chore(sentence: Sentence, modal: Term) -> bool:
    verb = verb_after(sentence, modal)
    if modal.word == "to":
        return is_chore(verb)
    if verb.role == "score":  # "we will perform cross-validation"
        return first(sentence.after(verb, 2), "cv") is not None and verb.word == "perform"
    return is_chore(verb) or verb.role in ("made", "refit", "particular", "cv", "tuning")


def _subject(sentence: Sentence, terms: list[Term], verb: Term) -> Term | None:
    """The nearest model or procedure before the verb that is not the object of a preposition."""
    owners = [term for term in terms if term.role in OWNERS]
    leading = [term for term in reversed(owners) if term.at < verb.at]
    for term in leading:
        introducer = sentence.introducer(term)
        if not introducer or introducer.role != "preposition":
            return term
    if first(sentence.before(verb, 1), "comma"):  # "The model, built with this method, will"
        return sentence.first(*OWNERS)
    return first(owners, "fit") or next(iter(leading + owners), None)


def _antecedent(sentence: Sentence, terms: list[Term], earlier: Sequence[Sentence]) -> Term | None:
    """Whom a clause speaks of when it names nobody."""
    before = [term for other in earlier[-2:] for term in other.terms]
    before += sentence.terms[: terms[0].at]
    owner = first(reversed(before), *OWNERS) or sentence.first("procedure", "models")
    refers_back = first(terms, "it") or first(terms[:2], "will", "that")
    if not owner or owner.role == "model":
        refers_back = first(terms, "it")
    if owner and owner.role in ("procedure", "models"):
        carried_over = first(terms, "same") and first(terms, "will") and not first(terms, "it")
        in_use = first(terms, "deployed") or (carried_over and not first(terms, "mean"))
        return None if in_use else owner
    return owner if refers_back else None


def _is_about_procedure(sentence: Sentence, terms: list[Term], owner: Term | None) -> bool:
    role = owner.role if owner else None
    in_use = first(terms, "deployed") is not None
    if role == "procedure":  # "our pipeline will score 94% in production" means a fitted one
        return not in_use or sentence.first("mean", "samples", "models") is not None
    if role in ("fit", "models"):
        return role == "models"
    repeated = sentence.first("refit") or (sentence.first("samples") and not in_use)
    return bool(repeated and first(terms, "mean"))


def is_history(terms: list[Term]) -> bool:
    """Whether a clause only reports what happened."""
    if first(terms, "is", "proof", "same"):
        return False
    if first(terms, "cv") and first(terms, "new data") and not first(terms, "tuning", "score"):
        return False  # "its future error was put at 9% by CV"
    verbs = [term for term in terms if term.role in ("was", "perform", "score", "mean")]
    if any(term.role != "was" and term.word.endswith("s") for term in verbs):
        return False
    return any(term.role == "was" or term.word.endswith(("ed", "caught")) for term in verbs)


def score_is_labelled(said: Statement) -> bool:
    """True of "has a CV accuracy of 0.9" and "scores 0.9 in CV", which say just what they are."""
    if said.has("same") or any(term.word in ("means", "implies") for term in said.terms):
        return False
    terms = _before_afterthought(said.terms)
    opening = said.sentence.terms[:4]
    if not said.modal and opening[0].word in _SETTINGS and first(opening, "cv"):
        return not first(said.sentence.clauses[0], "figure") or said.terms[0] is opening[0]
    for index, term in enumerate(terms):
        if term.role != "cv" or (said.modal and term.at < said.modal.at):
            continue
        lead, rest = terms[max(0, index - 3) : index], terms[index + 1 :]
        if any(other.word in _SETTINGS for other in lead):
            return not (said.names_the_fit and said.has("perform"))
        if first(rest[:2], "metric") and not (said.modal and first(lead, "it", "the")):
            equated = first(rest, "proof") or (first(rest, "is") and first(rest[2:], "metric"))
            return not (equated and first(rest, "fit", "model", "audience"))
    return False


def _before_afterthought(terms: list[Term]) -> list[Term]:
    """Up to the comma in "it will be 90% right, in line with its score in CV"."""
    result = first(terms, *RESULTS)
    for index, term in enumerate(terms):
        if result and term.word == "," and term.at > result.at and first(terms[:index], *VERBS):
            return terms[:index]
    return terms
