"""A rewrite beside its original, with the readings that several criteria share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cvtutor.claims.language.english import is_word_list
from cvtutor.claims.language.figures import Located, same_score, scores
from cvtutor.claims.language.grammar import Sentence, first
from cvtutor.claims.language.tokens import Clause, Term
from cvtutor.claims.language.vocabulary import Role
from cvtutor.claims.promises import MERELY_POSSIBLE, Promise, promises_in
from cvtutor.claims.sources import named_source

_MOST_SCORES = 20  # each is compared with every number in the rewrite


@dataclass(frozen=True)
class Attempt:
    original: list[Sentence]
    rows: int | None
    rewrite: list[Sentence]

    def stated(self, *roles: Role) -> Iterator[Located]:
        """Yield the rewrite's terms in these roles, except those that it denies."""
        for sentence in self.rewrite:
            yield from ((sentence, term) for term in sentence.every(*roles) if not term.denied)

    def has(self, *roles: Role) -> bool:
        return any(sentence.first(*roles) for sentence in self.rewrite)

    def mentions(self, *roles: Role) -> bool:
        """Tell whether the rewrite has a term in one of these roles, even a denied one."""
        return any(sentence.every(*roles) for sentence in self.rewrite)

    @cached_property
    def numbers(self) -> list[Located]:
        return [(s, t) for s in self.rewrite for t in s.every("figure", "number") if t.values]

    @cached_property
    def original_scores(self) -> list[Located]:
        return [(s, term) for s, term in scores(self.original) if term.values][:_MOST_SCORES]

    @cached_property
    def held_out_scores(self) -> list[Located]:
        return [pair for pair in self.original_scores if named_source(*pair) == "held out"]

    @cached_property
    def cv_scores(self) -> list[Located]:
        return [pair for pair in self.original_scores if pair not in self.held_out_scores]

    def is_a_score(self, number: Term) -> bool:
        return any(same_score(score, number) for _, score in self.original_scores)

    def has_another_score(self, clause: Clause) -> bool:
        """Tell whether a clause has a figure other than the cross-validated score."""
        figures = [term for term in clause if term.role == "figure"]
        return any(not any(same_score(cv, f) for _, cv in self.cv_scores) for f in figures)

    @cached_property
    def procedure(self) -> Located | None:
        """Where the rewrite speaks of the procedure, other than to say how one model was made."""
        if is_word_list(self.rewrite):
            return None
        for sentence, term in self.stated("procedure", "models", "refit"):
            earlier = [other for other in sentence.clause_of(term) if other.at < term.at]
            is_means = sentence.introducer(term).word in ("using", "with", "by", "from")
            is_origin = is_means and first(earlier, "fit", "model")
            if not is_origin and (term.role != "refit" or self.has("mean", "samples")):
                return sentence, term
        return None

    @cached_property
    def promises(self) -> list[tuple[Sentence, Promise]]:
        """Every clause that the rules read as saying how one fitted model does."""
        return [
            (sentence, promise)
            for index, sentence in enumerate(self.rewrite)
            for promise in promises_in(sentence, self.rewrite[:index])
        ]

    @cached_property
    def clear_promise(self) -> tuple[Sentence, Promise] | None:
        """The first promise that has no innocent reading."""
        return next((pair for pair in self.promises if self._is_clear(*pair)), None)

    def _is_clear(self, sentence: Sentence, promise: Promise) -> bool:
        clause, modal = promise.clause, first(promise.clause, "expect", "will")
        is_qualified = sentence.every("doubt", "interval") or any(
            term.role == "not" or term.word in ("if", "whether", "how")
            for term in sentence.terms[: clause[-1].at]
        )
        is_only_possible = modal and modal.word in MERELY_POSSIBLE and not first(clause, "expect")
        may_be_tested = (self.has("held out") or self.held_out_scores) and (
            not first(clause, "figure") or self.has_another_score(clause)
        )
        if not promise.is_firm or is_qualified or is_only_possible or may_be_tested:
            return False
        if not modal and first(clause, "figure", "fit", "model", "it") is first(clause, "figure"):
            return False  # the clause is about the figure, and not about a model
        if not (self.procedure or self.has("mean", "alike", "samples", "made")):
            return True
        # Beside talk of the procedure, "a model will score 94%" may mean a typical model.
        owner = promise.owner
        is_one_model = first(clause, "audience", "deployed") or (
            owner and (owner.role == "fit" or _is_definite(sentence, owner, clause))
        )
        is_average = first(clause, "mean") and first(clause, "samples")
        return bool(is_one_model and first(clause, "figure", "same") and not is_average)


def _is_definite(sentence: Sentence, owner: Term, clause: Clause) -> bool:
    """Tell "our model" from "a model", and from a model that is trained many times."""
    is_general = first(clause, "mean", "alike", "samples", "procedure") or sentence.first("refit")
    is_ours = owner in clause and sentence.before(owner, "word").word in ("our", "my", "this")
    return owner.role == "model" and is_ours and not is_general
