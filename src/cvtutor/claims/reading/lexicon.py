"""Looking up the vocabulary's phrases in a run of tokens."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from cvtutor.claims.reading.tokens import NUMBER, Term, tokenize
from cvtutor.claims.reading.vocabulary import CHORES, OFTEN_MISSPELT, PHRASES, Role


@dataclass(slots=True)
class _Branch:
    role: Role | None = None
    following: dict[str, "_Branch"] = field(default_factory=dict)


def terms_of(text: str) -> list[Term]:
    """The text's tokens, with those of each longest known phrase joined into one term."""
    tokens, first_words, mended = tokenize(text), _tree().following, _misspellings()
    words = [mended.get(token.word, token.word) for token in tokens]
    terms: list[Term] = []
    resume = 0
    for at, term in enumerate(tokens):
        if at < resume:
            continue
        term.word, term.at = words[at], len(terms)
        terms.append(term)
        branch, ahead = first_words.get(term.word), at + 1
        while branch:
            if branch.role:
                term.role, term.end, resume = branch.role, tokens[ahead - 1].end, ahead
            if not branch.following or ahead == len(words):
                break
            branch = branch.following.get(words[ahead]) or branch.following.get("_")
            ahead += 1
    return terms


def is_chore(term: Term) -> bool:
    return term.word in _chores()


@cache
def _chores() -> set[str]:
    return {word for (word,) in spellings(CHORES)}


@cache
def _misspellings() -> dict[str, str]:
    """Each word with an inner letter dropped, doubled or swapped, or with another vowel."""
    slips = {}
    for word in OFTEN_MISSPELT.split():
        for at in range(1, len(word) - 1):
            head, letter, tail = word[:at], word[at], word[at + 1 :]
            vowels = "ae" if letter in "aeiou" else ""
            for typed in ("", letter * 2, *vowels):
                slips[head + typed + tail] = word
            slips[head + tail[0] + letter + tail[1:]] = word
    return slips


@cache
def _tree() -> _Branch:
    root = _Branch(following={mark: _Branch("comma") for mark in ",()|"})
    root.following[NUMBER] = _Branch("number")
    for role, phrases in PHRASES.items():
        for words in spellings(phrases):
            branch = root
            for word in words:
                branch = branch.following.get(word) or branch.following.setdefault(word, _Branch())
            branch.role = branch.role or role
    return root


def spellings(phrases: str) -> Iterator[tuple[str, ...]]:
    """Every sequence of words that an entry in the vocabulary stands for."""
    for phrase in phrases.split(","):
        for words in product(*map(_choices, phrase.split())):
            if any(words):
                yield tuple(filter(None, words))


def _choices(slot: str) -> list[str]:
    words = [form for word in slot.strip("[]").split("/") for form in _forms(word)]
    return [*words, ""] if slot.startswith("[") else words


def _forms(word: str) -> list[str]:
    if not word.endswith("*"):
        return [word]
    word = word.removesuffix("*")
    stem = word.removesuffix("e")
    plural = word + ("es" if word.endswith(("ch", "sh", "ss")) else "s")
    return [word, plural, stem + "ed", stem + "ing"]
