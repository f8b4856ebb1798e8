"""A rewrite beside its original, with the readings that several criteria share."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cvtutor.claims.overclaims import Overclaim, find_overclaim
from cvtutor.claims.reading.figures import Located, same_score, scores
from cvtutor.claims.reading.grammar import RESULTS, VERBS, Sentence, first
from cvtutor.claims.reading.language import is_word_list
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import Role

_USUAL_FOLDS = (5, 10)
_FOLDS_IN_WORDS = {"twofold": 2, "threefold": 3, "fourfold": 4}
_MOST_SCORES = 20  # each is compared with every number in the rewrite
_ROUNDING = 0.05  # how far a stated size may be from the true one


@dataclass(frozen=True)
class Attempt:
    original: list[Sentence]
    rows: int | None
    rewrite: list[Sentence]

    def stated(self, *roles: Role) -> Iterator[Located]:
        """The rewrite's terms in these roles, unless it denies them."""
        for sentence in self.rewrite:
            yield from ((sentence, term) for term in sentence.every(*roles) if not term.denied)

    def has(self, *roles: Role) -> bool:
        return any(sentence.first(*roles) for sentence in self.rewrite)

    @cached_property
    def numbers(self) -> list[Located]:
        return [(s, term) for s in self.rewrite for term in s.every("figure", "number")]

    @cached_property
    def is_word_list(self) -> bool:
        return is_word_list(self.rewrite)

    @cached_property
    def original_scores(self) -> list[Term]:
        return [term for _, term in scores(self.original)[:_MOST_SCORES]]

    def is_the_score(self, number: Term) -> bool:
        return any(same_score(score, number) for score in self.original_scores)

    @cached_property
    def training_shares(self) -> set[float]:
        """All of the rows, or those that one fold trains on."""
        named = [term for s in self.original + self.rewrite for term in s.every("cv", "cv?")]
        counts = [_FOLDS_IN_WORDS.get(term.word) or sum(term.values[:1]) for term in named]
        return {1, *((k - 1) / k for k in (*counts, *_USUAL_FOLDS) if k > 1)}

    def is_the_size(self, number: Term, rows: int) -> bool:
        if number.share or (rows not in number.values and self.is_the_score(number)):
            return False
        return any(
            math.isclose(value, share * rows, rel_tol=_ROUNDING)
            for value in number.values
            for share in self.training_shares
        )

    @cached_property
    def overclaim(self) -> tuple[Sentence, Overclaim] | None:
        if self.is_word_list and not self.has("will", "expect"):
            return None
        for index, sentence in enumerate(self.rewrite):
            if claim := find_overclaim(sentence, self.rewrite[:index]):
                return sentence, claim
        return None

    @cached_property
    def procedure(self) -> Located | None:
        """Where the rewrite speaks of the procedure in its own right."""
        for sentence, term in self.stated("procedure", "models", "refit"):
            if term.role == "refit" and not self.has("mean", "samples"):
                continue
            if not _is_origin_of_a_fit(sentence, term) and not self._is_dressing(sentence, term):
                return sentence, term
        return None

    def _is_dressing(self, sentence: Sentence, procedure: Term) -> bool:
        """Whether the procedure is only mentioned on the way to a promise about one fit."""
        if not self.overclaim:
            return False
        claim, introducer = self.overclaim[1], sentence.introducer(procedure)
        return (
            (claim.is_explicit and procedure in claim.clause)
            or (introducer is not None and introducer.word in ("using", "with", "by"))
            or not first(sentence.clause_of(procedure), *VERBS, *RESULTS, "mean")
        )


def _is_origin_of_a_fit(sentence: Sentence, procedure: Term) -> bool:
    """True of the pipeline in "our model, trained with this pipeline"."""
    made = first(sentence.before(procedure, 6), "made")
    if not made or made not in sentence.clause_of(procedure):
        return False
    return first(sentence.before(made, 5), "fit", "model") is not None
