"""Look up the vocabulary's phrases in a run of tokens."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

from cvtutor.claims.language.tokens import Term, tokenize
from cvtutor.claims.language.vocabulary import PHRASES

_ROLE = ""  # the key under which a branch of the tree holds the role of the phrase that ends there


def terms_of(text: str) -> list[Term]:
    """Return the text's tokens, with each known phrase joined into one term. The longest wins."""
    tokens, tree = tokenize(text), _tree()
    words = [token.word for token in tokens] + ["."]
    terms: list[Term] = []
    resume = 0
    for at, term in enumerate(tokens):
        if at < resume:
            continue
        term.at = len(terms)
        terms.append(term)
        branch, ahead = tree.get(term.word), at + 1
        while branch and ahead < len(words):
            if _ROLE in branch:
                term.role, term.end, resume = branch[_ROLE], tokens[ahead - 1].end, ahead
            branch, ahead = branch.get(words[ahead]) or branch.get("_"), ahead + 1
    return terms


@cache
def _tree() -> dict[str, Any]:
    root: dict[str, Any] = {mark: {_ROLE: "comma"} for mark in ",()"}
    for role, phrases in PHRASES.items():
        for words in spellings(phrases):
            branch = root
            for word in words:
                branch = branch.setdefault(word, {})
            branch.setdefault(_ROLE, role)
    return root


def spellings(phrases: str) -> Iterator[tuple[str, ...]]:
    """Yield every sequence of words that an entry in the vocabulary stands for."""
    for phrase in filter(str.strip, phrases.split(",")):
        yield from (tuple(filter(None, words)) for words in product(*map(_choices, phrase.split())))


def _choices(slot: str) -> Iterator[str]:
    for spelt in slot.replace("[", "/").strip("]").split("/"):
        yield (word := spelt.removesuffix("*"))
        if word != spelt:
            yield word + ("es" if word.endswith(("ch", "sh", "ss")) else "s")
            yield from (word.removesuffix("e") + ending for ending in ("ed", "ing"))
