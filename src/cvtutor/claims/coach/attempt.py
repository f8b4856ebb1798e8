"""A rewrite beside its original, with the readings that several criteria share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from cvtutor.claims.language.figures import Located, same_score, scores
from cvtutor.claims.language.grammar import Sentence, first
from cvtutor.claims.language.tokens import Clause, Term
from cvtutor.claims.language.vocabulary import PLAIN_WORDS, Role
from cvtutor.claims.promises import MERELY_POSSIBLE, Promise, promises_in
from cvtutor.claims.sources import named_source

_JOINING_WORDS = ("the", "a", "preposition", "is", "was", "will", "it", "person", "not")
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
    def is_readable(self) -> bool:
        """Whether this is English prose, in which small words such as "the" join the others."""
        words = [t for sentence in self.rewrite for t in sentence.terms if t.word.isalpha()]
        known = sum(term.role != "word" for term in words)
        return known > len(words) / 3 and any(term.role in _JOINING_WORDS for term in words)

    @cached_property
    def known_words(self) -> set[str]:
        """The words that have no role, but that cannot hide a promise."""
        named = [t.word for s in self.original for t in s.every("word", "model")]
        return {*PLAIN_WORDS, *named, *(f"{word}s" for word in named)}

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
        clause, owner, has = promise.clause, promise.owner, partial(first, promise.clause)
        modal, subject = has("expect") or has("will"), has("figure", "fit", "model", "it")
        if not promise.is_firm or self._is_qualified(sentence, clause):
            return False
        if (modal and modal.word in MERELY_POSSIBLE) or (not modal and subject is has("figure")):
            return False  # "it may score 94%", or "94% applies to ..."
        is_tested = self.has("held out") and (not has("figure") or self.has_another_score(clause))
        if is_tested or self.mentions("retraction"):
            return False
        if not (self.procedure or self.has("mean", "alike", "samples", "made")):
            return True
        # Beside talk of the procedure, "a model will score 94%" may mean a typical model.
        is_ours = owner and owner in clause and sentence.before(owner, "word").word in ("our", "my")
        is_one_model = has("audience", "deployed", "fit") or (is_ours and not has("procedure"))
        is_repeated = has("samples", "alike") or sentence.first("refit")
        return bool(is_one_model and has("figure", "same") and not is_repeated)

    def _is_qualified(self, sentence: Sentence, clause: Clause) -> bool:
        """Tell whether a promise has a denial, a condition, or an opening like "I doubt that"."""
        verb = first(clause, "will", "expect", "figure") or clause[-1]
        subjects = (t.at for t in clause if t.at < verb.at and t.role in ("the", "it", "person"))
        opening = sentence.terms[clause[0].at : max(subjects, default=0)]
        is_unread = any(t.role == "word" and t.word not in self.known_words for t in opening)
        is_conditional = any(t.word in ("if", "unless", "assuming", "how") for t in sentence.terms)
        return is_unread or is_conditional or bool(sentence.every("not", "doubt", "interval"))
