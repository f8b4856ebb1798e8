"""A shallow parse of one sentence: its clauses, what they deny, and whom they are about."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cvtutor.claims.lexicon import Term, terms_of
from cvtutor.claims.vocabulary import Role

OWNERS: tuple[Role, ...] = ("procedure", "models", "model", "fit")
_MODIFIERS = {"word", "number", "made", "particular", "deployed", "mean", "metric", "chore"}
_MODIFIERS |= {"model", "new data", "same", "refit", "alike", "cv", "cv?"}
_VERBS = {"is", "was", "will", "perform", "expect"}
_YEARS = range(1990, 2060)


def first(terms: Iterable[Term], *roles: Role) -> Term | None:
    """The first term in one of these roles that is not denied."""
    for term in terms:
        if term.role in roles and not term.denied:
            return term
    return None


@dataclass(slots=True)
class Sentence:
    text: str
    terms: list[Term]
    clauses: list[list[Term]]
    roles: set[Role]  # of the terms that are not denied

    def first(self, *roles: Role) -> Term | None:
        return None if self.roles.isdisjoint(roles) else first(self.terms, *roles)

    def every(self, *roles: Role) -> list[Term]:
        """The terms in these roles, denied or not."""
        return [term for term in self.terms if term.role in roles]

    def before(self, term: Term, reach: int) -> list[Term]:
        """Nearest first."""
        return self.terms[max(0, term.at - reach) : term.at][::-1]

    def after(self, term: Term, reach: int) -> list[Term]:
        return self.terms[term.at + 1 : term.at + 1 + reach]

    def clause_of(self, term: Term) -> list[Term]:
        return next(clause for clause in self.clauses if clause[-1].at >= term.at)

    def quote(self, *terms: Term) -> str:
        """The writer's words from the first of these terms to the last."""
        start, end = min(term.start for term in terms), max(term.end for term in terms)
        if start and self.text[start - 1] in "$£€":
            start -= 1
        return " ".join(self.text[start:end].split())

    def introducer(self, noun: Term) -> Term | None:
        """The word before a noun's phrase: "with" in "with our usual training pipeline"."""
        for term in self.before(noun, 6):
            if term.role not in _MODIFIERS and term.role not in ("the", "a"):
                return term
        return None


def parse(text: str) -> Sentence:
    terms = terms_of(text)
    sentence = Sentence(text, terms, list(_clauses(terms)), set())
    _settle_numbers(sentence)
    _settle_cv(sentence)
    _settle_nouns(sentence)
    for clause in sentence.clauses:
        _mark_denials(clause)
    sentence.roles = {term.role for term in terms if not term.denied}
    return sentence


def _clauses(terms: list[Term]) -> Iterator[list[Term]]:
    clause: list[Term] = []
    for term in terms:
        if clause and _starts_clause(term, clause, terms):
            yield clause
            clause = []
        clause.append(term)
    if clause:
        yield clause


def _starts_clause(term: Term, clause: list[Term], terms: list[Term]) -> bool:
    if term.role not in ("comma", "and"):
        return term.role in ("break", "opener")
    if term.word in "()|" or term.word == "or":
        return False
    following = terms[term.at + 1 : term.at + 7]
    if not following:
        return False
    if following[0].role in ("it", "person") or (term.role == "and" and clause[-1].word == ","):
        return True
    has_subject = following[0].role in ("the", "fit") or following[0].word == "that"
    has_verb = any(ahead.role in _VERBS for ahead in following)
    if term.role == "and":
        return (has_subject and has_verb) or following[0].role in ("will", "not")
    fronted = clause[0].role == "opener" or clause[0].word in ("with", "without")
    return has_subject and (fronted or (has_verb and first(clause, "is", "was") is not None))


def _settle_numbers(sentence: Sentence) -> None:
    """A number is a figure if it is a share, a decimal, a sum of money or a metric's value."""
    for term in sentence.every("number"):
        value, lead = term.values[0], sentence.before(term, 4)
        if term.share or not value.is_integer() or sentence.quote(term)[0] in "$£€":
            term.role = "figure"
            continue
        next_term = sentence.after(term, 1)
        if value in _YEARS or first(next_term, "folds", "samples", "models", "cv", "cv?"):
            continue
        link = next(
            (t for t in lead if t.role not in ("word", "filler", "is", "was", "will")), None
        )
        if link and link.word in ("of", "at", "about", "=", ":", "by"):
            link = first(lead, "metric", "perform", "samples", "made")
        if (link and link.role == "metric") or (link and link.word in ("off", "to", "missing")):
            term.role = "figure" if link.role != "preposition" else "number"


def _settle_cv(sentence: Sentence) -> None:
    """Decide whether a bare "CV", "tenfold" or "folds" means cross-validation."""
    doubtful = sentence.every("cv?", "folds")
    if not doubtful:
        return
    scored = first(sentence.terms, "metric", "perform", *OWNERS) is not None
    rival = first(sentence.terms, "not cv") is not None
    for term in doubtful:
        lead, following = sentence.before(term, 3), sentence.after(term, 2)
        if term.role == "folds":
            counted = term.word.startswith("fold") and first(lead, "over", "number", "mean")
            means_cv = bool(counted and scored)
        elif term.word == "cv":
            means_cv = bool(first(following, "metric") or (scored and not rival))
        else:
            means_cv = scored and _names_an_evaluation(lead, following)
        if means_cv:
            term.role = "cv"


def _names_an_evaluation(lead: list[Term], following: list[Term]) -> bool:
    """True of "our five-fold experiments" and "(10-fold)"; false of "cut latency tenfold"."""
    if first(following[:1], "metric", "mean", "figure", "chore", "proof"):
        return True
    if any(term.word in ("increased", "cut", "reduced", "improved", "grew") for term in lead):
        return False
    opens_phrase = not lead or lead[0].role in ("the", "comma", "preposition", "break", "figure")
    return opens_phrase or lead[0].word in ("stratified", "repeated", "nested", "grouped")


def _settle_nouns(sentence: Sentence) -> None:
    """Decide from its modifiers whether a noun names one fit, or the procedure and its models."""
    for term in sentence.every("procedure", "model", "models"):
        following = sentence.after(term, 5)
        modifiers, determiner = _phrase_before(sentence, term)
        if term.role == "model" and _modifies_a_noun(following):
            term.role = "word"
        elif _is_particular(term, modifiers, following) and determiner != "a":
            term.role = "fit" if term.role != "models" or determiner == "the" else "models"
        elif term.role == "model" and _is_generic(modifiers, determiner, following):
            term.role = "models"
    for term in sentence.every("made"):
        lead = sentence.before(term, 1)
        unknown_plural = lead and lead[0].role == "word" and lead[0].word.endswith("s")
        if unknown_plural and first(sentence.after(term, 4), "alike", "procedure"):
            lead[0].role = "models"


def _phrase_before(sentence: Sentence, noun: Term) -> tuple[list[Term], Role | None]:
    modifiers: list[Term] = []
    for term in sentence.before(noun, 5):
        if term.role not in _MODIFIERS:
            return modifiers, term.role
        modifiers.append(term)
    return modifiers, None


def _modifies_a_noun(following: list[Term]) -> bool:
    """True of "scorecard" in "the scorecard development process"."""
    if first(following[:1], *OWNERS):
        return True
    bridge = following and following[0].word.endswith(("ing", "ment", "ion", "ery"))
    return bool(bridge and following[0].word != "using" and first(following[1:2], "procedure"))


def _is_particular(noun: Term, modifiers: list[Term], following: list[Term]) -> bool:
    """True of "the final model", "the fitted pipeline" and "the classifier that we shipped"."""
    if first(modifiers, "particular", "deployed", "made") and not first(modifiers, "mean"):
        return (
            noun.role != "procedure"
            or not first(modifiers[:1], "made", "word")
            or (modifiers[0].word in ("fitted", "trained"))
        )
    if noun.role == "procedure":
        return False
    for term in following:
        if term.role in ("particular", "deployed"):
            return True
        if term.role not in ("that", "person", "preposition", "the", "word", "filler"):
            break
    return False


def _is_generic(modifiers: list[Term], determiner: Role | None, following: list[Term]) -> bool:
    """True of "a model trained this way", "the typical fit" and "each its own model"."""
    if first(modifiers, "mean", "alike", "refit"):
        return determiner != "the" or not first(modifiers, "refit")
    return determiner == "a" and first(following, "made", "alike", "procedure") is not None


def _mark_denials(clause: list[Term]) -> None:
    """A negation covers the rest of its clause, or of its aside. A doubt covers all of it."""
    denying = in_aside = False
    for index, term in enumerate(clause):
        if term.role == "comma" and in_aside:
            denying = in_aside = False
        term.denied = denying
        if term.role == "not" and not denying:
            lead = clause[max(0, index - 2) : index]
            denying, in_aside = True, first(lead, "comma", "that") is not None
            for earlier in lead:
                earlier.denied |= earlier.role == "will"
    if first(clause, "doubt", "wrong", "skipped"):
        for term in clause:
            term.denied |= term.role in ("will", "expect", "new data", "deployed", "held out")
