"""A sentence as terms in clauses, with methods to find a term's neighbours."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from cvtutor.claims.language.tokens import CURRENCIES, Clause, Term
from cvtutor.claims.language.vocabulary import Role

OWNERS: tuple[Role, ...] = ("procedure", "models", "model", "fit")  # whose a score can be
VERBS: tuple[Role, ...] = ("is", "was", "will", "score", "perform", "expect")
METRICS: tuple[Role, ...] = ("metric", "error")
RESULTS: tuple[Role, ...] = ("figure", *METRICS, "score", "perform", "accurate", "same")
# What can stand between "the" and its noun.
MODIFIERS: tuple[Role, ...] = (
    "word", "number", "made", "particular", "deployed", "mean", "metric", "tuning", "best",
    "model", "new data", "same", "refit", "alike", "cv", "cv?",
)  # fmt: skip

_ERRING = re.compile(r"mis(?!classification).*|off|out|be|is|are|wrong|fails|incorrectly")
_EDGE = Term("", 0, 0, role="edge", at=-1)


def first(terms: Iterable[Term], *roles: Role) -> Term | None:
    """Return the first term in one of these roles that is not denied."""
    for term in terms:
        if term.role in roles and not term.denied:
            return term
    return None


def is_erring(term: Term) -> bool:
    """Recognise "misreads" and "is off by", which say what a model does and name no metric."""
    return term.role == "error" and _ERRING.fullmatch(term.word) is not None


@dataclass(slots=True)
class Sentence:
    text: str
    terms: list[Term]
    clauses: list[Clause] = field(default_factory=list)
    roles: set[Role] = field(default_factory=set)  # of the terms that are not denied

    def first(self, *roles: Role) -> Term | None:
        return None if self.roles.isdisjoint(roles) else first(self.terms, *roles)

    def every(self, *roles: Role) -> list[Term]:
        """Return the terms in these roles, denied or not."""
        return [term for term in self.terms if term.role in roles]

    def before(self, term: Term, *past: Role) -> Term:
        """Return the nearest earlier term that is in none of these roles."""
        at = term.at - 1
        while at >= 0 and self.terms[at].role in past:
            at -= 1
        return self.terms[at] if at >= 0 else _EDGE

    def after(self, term: Term, *past: Role) -> Term:
        at = term.at + 1
        while at < len(self.terms) and self.terms[at].role in past:
            at += 1
        return self.terms[at] if at < len(self.terms) else _EDGE

    def introducer(self, noun: Term) -> Term:
        """Return the word before a noun's phrase: "with" in "with our usual training pipeline"."""
        opening = self.before(noun, *MODIFIERS)
        return self.before(opening) if opening.role in ("the", "a") else opening

    def clause_of(self, term: Term) -> Clause:
        return next(clause for clause in self.clauses if clause[-1].at >= term.at)

    def nearest(self, term: Term, *roles: Role) -> Term | None:
        """Return the nearest term in one of these roles, without crossing a clause or an "and"."""
        parts = (list(part) for _, part in groupby(self.clause_of(term), lambda t: t.word == "and"))
        found = [other for part in parts if term in part for other in part if other.role in roles]
        return min(found, key=lambda other: abs(other.at - term.at), default=None)

    def quote(self, *terms: Term) -> str:
        """Return the writer's words from the first of these terms to the last."""
        start, end = min(term.start for term in terms), max(term.end for term in terms)
        if self.text[start - 1 : start] in CURRENCIES:
            start -= 1
        return " ".join(self.text[start:end].split())

    def quote_clause(self, clause: Clause) -> str:
        """Return the writer's words in a clause, without the punctuation that joins it."""
        return self.quote(*clause).strip(",;:—–-| ")
