"""A sentence as terms in clauses, and the ways of looking around in it."""

from collections.abc import Iterable
from dataclasses import dataclass

from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import CURRENCY_SIGNS, Role

OWNERS: tuple[Role, ...] = ("procedure", "models", "model", "fit")  # whose a score can be
VERBS: tuple[Role, ...] = ("is", "was", "will", "score", "perform", "expect")
RESULTS: tuple[Role, ...] = ("figure", "metric", "score", "perform", "accurate", "same")
# What can stand between "the" and its noun.
MODIFIERS: frozenset[Role] = frozenset((
    "word", "number", "made", "particular", "deployed", "mean", "metric", "tuning",
    "model", "new data", "same", "refit", "alike", "cv", "cv?", "audience",
))  # fmt: skip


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

    @property
    def is_question(self) -> bool:
        return self.text.rstrip().endswith("?")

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
        if self.text[start - 1 : start] in CURRENCY_SIGNS:
            start -= 1
        return " ".join(self.text[start:end].split())

    def introducer(self, noun: Term) -> Term | None:
        """The word before a noun's phrase: "with" in "with our usual training pipeline"."""
        for term in self.before(noun, 6):
            if term.role not in MODIFIERS and term.role not in ("the", "a"):
                return term
        return None
