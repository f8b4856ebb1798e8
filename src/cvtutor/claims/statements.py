"""What a clause asserts about a result: of whom, about when, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from cvtutor.claims.reading.grammar import OWNERS, RESULTS, VERBS, Sentence, first
from cvtutor.claims.reading.lexicon import is_chore
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import Role, words

_MEMORY = 50  # terms of a sentence in which to look for what "it" means
# Even with a model as their subject, these verbs foretell no result.
_UPKEEP = words("use need require take cost run ship go improve overfit change start depend serve")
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
    def points_back(self) -> bool:
        """True of "that is the recall they will have"."""
        opening = pairwise(self.terms[:3])
        return any(one.word in ("that", "which") and other.role == "is" for one, other in opening)

    @property
    def is_in_use(self) -> bool:
        return self.target is not None and self.target.role == "deployed"

    @property
    def names_the_fit(self) -> bool:
        return self.owner is not None and self.owner.role == "fit"


def statement_in(
    sentence: Sentence, clause: list[Term], earlier: Sequence[Sentence]
) -> Statement | None:
    """None if the clause asserts no result, or asserts it of the procedure."""
    if not first(clause, *RESULTS, "will", "number", "fit") or first(clause, "doubt", "wrong"):
        return None
    terms = _asserted(sentence, clause)
    modal = first(terms, "will", "expect")
    target = _target(sentence, clause, terms)
    result = first(terms, *RESULTS) or _implied_result(sentence, terms, modal, target)
    if not result:
        return None
    owner = _subject(sentence, terms, modal or result) or _antecedent(sentence, terms, earlier)
    said = Statement(sentence, terms, modal, target, owner)
    return None if _is_about_procedure(said) else said


def _implied_result(
    sentence: Sentence, terms: list[Term], modal: Term | None, target: Term | None
) -> Term | None:
    """A result in plain words: "next month it stops seven", "that is what they will get"."""
    if target and first(terms, "fit") and first(terms, "is") and first(terms[:2], "break"):
        return target
    if target and sentence.first(*RESULTS, "compare"):
        return first(terms, "number") or (modal and first(terms, "compare", "person", "audience"))
    if modal and first(terms, "fit", "audience"):
        return first(terms[terms.index(modal) :], "number", "compare")
    points_back = any(term.word == "that" for term in terms[:2]) and sentence.first("figure")
    return first(terms, "is") if modal and points_back else None


def _target(sentence: Sentence, clause: list[Term], terms: list[Term]) -> Term | None:
    """Where the result is said to hold, which an opening phrase may give: "Once live, ..."."""
    opening = sentence.clauses[0]
    if sentence.clauses[1:2] == [clause] and clause[0].word == "," and not first(opening, *RESULTS):
        terms = terms + _asserted(sentence, opening)
    return first(terms, "deployed") or first(terms, "new data")


def _asserted(sentence: Sentence, clause: list[Term]) -> list[Term]:
    """The clause without what it denies, and without plans such as "we will report the AUC"."""
    terms, in_plan = [], False
    for term in clause:
        if term.role == "will" or (term.word == "to" and not in_plan):
            in_plan = _announces_chore(sentence, term)
        elif term.role == "that" or term.word in (",", "as") or _acts_now(term):
            in_plan = False
        if not in_plan and not term.denied:
            terms.append(term)
    return terms


def _acts_now(term: Term) -> bool:
    return term.role in ("perform", "score") and term.word.endswith("s")


def verb_after(sentence: Sentence, modal: Term) -> Term:
    """The "reach" of "will probably still reach"."""
    following = sentence.after(modal, 4)
    return next((t for t in following if t.role != "filler" and t.word[-2:] != "ly"), modal)


def _announces_chore(sentence: Sentence, modal: Term) -> bool:
    verb = verb_after(sentence, modal)
    if modal.word == "to":
        return is_chore(verb)
    if verb.word in ("quote", "take", "treat") and modal.word in ("can", "may"):
        return False  # leave to make a claim is as good as making it
    if verb.role == "expect" or (verb.word not in _UPKEEP and _is_done_by_a_model(sentence, modal)):
        return False
    if verb.role == "score":  # "we will perform cross-validation"
        return first(sentence.after(verb, 2), "cv") is not None and verb.word == "perform"
    return is_chore(verb) or verb.role in ("made", "refit", "particular", "cv", "tuning")


def _is_done_by_a_model(sentence: Sentence, modal: Term) -> bool:
    """True of "the model we ship will read"; false of "we will read" and "will be read"."""
    lead = sentence.before(modal, 6)
    is_passive = any(term.word == "be" for term in sentence.after(modal, 2))
    by_someone = first(lead[:2], "person", "audience") and not first(lead[:1], "particular", "made")
    return bool(first(lead, "model", "fit")) and not by_someone and not is_passive


def _subject(sentence: Sentence, terms: list[Term], verb: Term) -> Term | None:
    """The nearest model or procedure before the verb that is not the object of a preposition."""
    owners = [term for term in terms if term.role in OWNERS]
    leading = [term for term in reversed(owners) if term.at < verb.at]
    if first(sentence.before(verb, 1), "comma") and verb.role == "will":
        return first(owners, "fit") or sentence.first(*OWNERS)  # "The model, made this way, will"
    for term in leading:
        introducer = sentence.introducer(term)
        if not introducer or introducer.role != "preposition":
            return term
    return first(owners, "fit") or next(iter(leading + owners), None)


def _antecedent(sentence: Sentence, terms: list[Term], earlier: Sequence[Sentence]) -> Term | None:
    """Whom a clause speaks of when it names nobody."""
    owner = first(sentence.before(terms[0], _MEMORY), *OWNERS)
    for other in reversed(earlier[-2:]):
        owner = owner or first(reversed(other.terms[-_MEMORY:]), *OWNERS)
    owner = owner or sentence.first("procedure", "models")
    if not owner:
        return None
    if owner.role in ("procedure", "models"):
        carried_over = first(terms, "will") and first(terms, "same", "audience")
        in_use = first(terms, "deployed") or (carried_over and not first(terms, "it", "mean"))
        return None if in_use else owner
    continues = owner.role == "fit" and first(terms[:2], "will", "that")
    return owner if continues or first(terms, "it") else None


def _is_about_procedure(said: Statement) -> bool:
    sentence, in_use = said.sentence, said.is_in_use
    if not said.owner:
        return _is_an_average(said) and not in_use and not said.has("audience")
    if said.owner.role == "procedure":  # "our pipeline will score 94% in production" is a fit
        return not in_use or sentence.first("mean", "samples", "models") is not None
    if said.owner.role == "model":  # "retrain the model, and it gets 94% on average"
        repeated = sentence.first("refit") or (sentence.first("samples") and not in_use)
        return _is_an_average(said) and bool(repeated or said.determiner == "a")
    return said.owner.role == "models"


def _is_an_average(said: Statement) -> bool:
    """Over anything but the folds."""
    mean = first(said.terms, "mean")
    following = said.sentence.after(mean, 4) if mean else []
    return mean is not None and not any(term.word.startswith("fold") for term in following)


def is_history(terms: list[Term]) -> bool:
    """Whether a clause only reports what happened."""
    if any(aux.word in ("has", "have") and _is_past(verb) for aux, verb in pairwise(terms)):
        return not first(terms, "proof") and not first(terms[:2], "cv")
    if first(terms, "is", "proof", "same") or any(map(_acts_now, terms)):
        return False
    if (
        first(terms, "cv")
        and (first(terms, "new data") or first(terms[:2], "deployed"))
        and not first(terms, "tuning", "score")
    ):
        return False  # "its future error was put at 9% by CV"
    verbs = [term for term in terms if term.role in ("was", "perform", "score", "mean")]
    verbs += [
        verb for noun, verb in pairwise(terms) if (noun.role, verb.role) == ("metric", "word")
    ]
    return any(map(_is_past, verbs))


def _is_past(verb: Term) -> bool:
    return verb.role == "was" or verb.word.endswith(("ed", "caught"))


def score_is_labelled(said: Statement) -> bool:
    """True of "has a CV accuracy of 0.9" and "scores 0.9 in CV", which say just what they are."""
    if said.has("same") or any(term.word in ("means", "implies") for term in said.terms):
        return False
    opening = said.sentence.terms[:4]
    if not said.modal and opening[0].word in _SETTINGS and first(opening, "cv"):  # "In CV, it"
        return not first(said.sentence.clauses[0], "figure") or said.terms[0] is opening[0]
    terms = _before_afterthought(said.terms)
    for index, term in enumerate(terms):
        if term.role != "cv" or (said.modal and term.at < said.modal.at):
            continue
        if said.modal and _recalls(terms, said.modal, term):
            return False
        lead, rest = terms[max(0, index - 3) : index], terms[index + 1 :]
        if any(other.word in _SETTINGS for other in lead):
            return not (said.names_the_fit and said.has("perform"))
        if first(rest[:2], "metric") and not (said.modal and first(lead, "it", "the", "comma")):
            return not _is_equated(terms[:index], rest)
    return False


def _recalls(terms: list[Term], modal: Term, cv: Term) -> bool:
    """True of "will get the 0.9 that it earned in CV" and of "CV says it will get 0.9 in CV"."""
    between = [term for term in terms if modal.at < term.at < cv.at]
    before = [term for term in terms if term.at < modal.at]
    cited = first(before, "cv") and first(before, "proof")
    in_brackets = any(term.word == "(" for term in between)
    return (
        bool(cited)
        or in_brackets
        or (
            first(between, "figure", "number", "same") is not None
            and any(map(_is_past, between[1:]))
        )
    )


def _is_equated(before: list[Term], after: list[Term]) -> bool:
    """True of "the CV error is the error of our fit", and of the same the other way round."""
    says_more = first(after, "proof") or (first(after, *VERBS) and first(after[2:], "metric"))
    if says_more and first(after, "fit", "model", "audience"):
        return True
    return all(first(before, role) for role in ("fit", "metric", "is"))


def _could_be_a_verb(term: Term) -> bool:
    return term.role in VERBS or (term.role == "word" and term.word.endswith("s"))


def _before_afterthought(terms: list[Term]) -> list[Term]:
    """Up to the comma in "it will be 90% right, in line with its score in CV"."""
    has_result = has_verb = False
    for index, term in enumerate(terms):
        if term.word == "," and has_result and has_verb and not first(terms[:index], "cv"):
            return terms[:index]
        has_result, has_verb = (
            has_result or term.role in RESULTS,
            has_verb or _could_be_a_verb(term),
        )
    return terms
