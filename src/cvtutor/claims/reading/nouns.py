"""Whether a noun phrase names one fit, or the procedure and the models that it would produce."""

from itertools import takewhile

from cvtutor.claims.reading.grammar import MODIFIERS, OWNERS, Sentence, first
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import words

# These single out one of several; the other "particular" words put something to use.
_ONLY_SINGLES_OUT = words(
    "final finished definitive particular specific exact current published attached approved "
    "provided in on as running once registered submitted embedded distributed"
)
_RELATIVE_CLAUSE = {"that", "person", "preposition", "the", "word", "filler", "comma", "is"}


def settle_owner(sentence: Sentence, term: Term) -> None:
    if term.role == "particular":
        _settle_unknown_fit(sentence, term)
    elif term.role == "made":
        _settle_unknown_models(sentence, term)
    else:
        _settle_noun(sentence, term)


def _settle_noun(sentence: Sentence, noun: Term) -> None:
    lead, following = sentence.before(noun, 5), sentence.after(noun, 5)
    modifiers = list(takewhile(lambda term: term.role in MODIFIERS, lead))
    determiner = lead[len(modifiers)].role if len(modifiers) < len(lead) else None
    if noun.role == "model" and _modifies_a_noun(following):
        noun.role = "word"
    elif determiner != "a" and _is_particular(noun, modifiers, following):
        is_one = noun.role != "models" or (determiner == "the" and not first(modifiers, "made"))
        noun.role = "fit" if is_one else "models"
    elif noun.role == "model" and _is_generic(modifiers, determiner, following):
        noun.role = "models"


def _modifies_a_noun(following: list[Term]) -> bool:
    """True of "scorecard" in "the scorecard development process"."""
    if first(following[:1], *OWNERS):
        return True
    bridge = following and following[0].word.endswith(("ing", "ment", "ion", "ery"))
    return bool(bridge and following[0].word != "using" and first(following[1:2], "procedure"))


def _is_in_use(term: Term) -> bool:
    return term.role == "particular" and term.word not in _ONLY_SINGLES_OUT


def _is_particular(noun: Term, modifiers: list[Term], following: list[Term]) -> bool:
    """True of "the final model", "the fitted pipeline" and "the classifier that we shipped"."""
    if noun.role == "procedure":
        fitted = noun.word != "our" and any(t.word in ("fitted", "trained") for t in modifiers[:1])
        return fitted or any(map(_is_in_use, modifiers[:2] + following[:3]))
    if first(modifiers, "particular", "deployed", "made"):
        return not first(modifiers, "mean", "alike")
    link = list(takewhile(lambda term: term.role in _RELATIVE_CLAUSE, following))
    rest = following[len(link) : len(link) + 1]
    return bool(
        first(rest, "particular")
        or (first(rest, "deployed") and not first(link, "is"))
        or (first(rest, "made") and first(link, "person") and noun.role == "model")
    )


def _is_generic(modifiers: list[Term], determiner: str | None, following: list[Term]) -> bool:
    """True of "a model trained this way", "the typical fit" and "each its own model"."""
    if first(modifiers, "mean", "alike", "refit"):
        return determiner != "the" or not first(modifiers, "refit")
    return determiner == "a" and first(following, "made", "alike", "procedure") is not None


def _settle_unknown_fit(sentence: Sentence, adjective: Term) -> None:
    """Whatever the noun, "the released potential" and "the thing we shipped" are fits."""
    lead = [term for term in sentence.before(adjective, 3) if not term.word.endswith("ly")][:2]
    following = sentence.after(adjective, 3)
    is_attribute = first(lead[:1], "the") and first(following[:1], "word")
    is_our_doing = first(lead[:1], "person") and first(lead[1:], "word", "that")
    if (is_attribute or is_our_doing) and _is_in_use(adjective) and not first(following, *OWNERS):
        adjective.role = "fit"


def _settle_unknown_models(sentence: Sentence, made: Term) -> None:
    """Any plural that is "built this way" or "trained by this method" means models."""
    for noun in sentence.before(made, 1):
        is_plural = noun.role in ("word", "metric") and noun.word.endswith("s")
        if is_plural and first(sentence.after(made, 4), "alike", "procedure"):
            noun.role = "models"
