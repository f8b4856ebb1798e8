"""Questions that must be answered before a tool can go on, and how to name an option in them."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from cvtutor.errors import InputError
from cvtutor.text import shorten

_IN_PYTHON = ContextVar("in_python", default=False)
_PYTHON_WORDS = {"none": "False", "no": "False", "yes": "True"}
_LIST_ARGUMENTS = ("drop", "keep")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")


@contextmanager
def called_from_python() -> Iterator[None]:
    """Make `option` name Python arguments, and not command line options, inside this block."""
    token = _IN_PYTHON.set(True)
    try:
        yield
    finally:
        _IN_PYTHON.reset(token)


def option(name: str, *values: object) -> str:
    """Spell a setting as the user would type it, on the command line or in Python.

    Examples
    --------
    >>> option("drop", "door", "web sales"), option("groups", "none")
    ("--drop door --drop 'web sales'", '--groups none')
    >>> with called_from_python():
    ...     option("drop", "door"), option("groups", "none"), option("folds", 5)
    ('drop=["door"]', 'groups=False', 'folds=5')
    """
    texts = [str(value) for value in values]
    if not _IN_PYTHON.get():
        flag = f"--{name.replace('_', '-')}"
        return " ".join(f"{flag} {shlex.quote(text)}" for text in texts) or flag
    name = name.replace("-", "_")
    if len(texts) > 1 or (texts and name in _LIST_ARGUMENTS):
        return f"{name}={json.dumps(texts, ensure_ascii=False)}"
    return f"{name}={''.join(map(_python_literal, texts))}"


def _python_literal(text: str) -> str:
    if text in _PYTHON_WORDS:
        return _PYTHON_WORDS[text]
    return text if _NUMBER.fullmatch(text) else json.dumps(text, ensure_ascii=False)


class Answer(NamedTuple):
    """One answer to a question: its words, and the setting and values that it stands for."""

    label: str
    field: str
    values: tuple[str, ...]


class Doubt(InputError):
    """A question about input that could mean several things.

    A terminal or the lesson asks it. Anywhere else it is an error that names the option to give.

    Parameters
    ----------
    cause : str
        What was found, with no full stop at the end.
    question : str
        The question, as a whole sentence.
    field : str
        The setting that the answer gives.
    choices : sequence of str or of Answer
        The possible answers. A string is a value for `field`. With none, the answer is free text.
    usage : str
        How to give the answer, where the choices do not show it.
    """

    def __init__(
        self,
        cause: str,
        question: str,
        field: str,
        choices: Sequence[str | Answer] = (),
        usage: str = "",
    ) -> None:
        self.cause, self.question = f"{cause[0].upper()}{cause[1:]}.", question
        self.answers = [c if isinstance(c, Answer) else Answer(c, field, (c,)) for c in choices]
        self.choices = [answer.label for answer in self.answers]
        if any(isinstance(choice, Answer) for choice in choices):
            how = "".join(f"\n  {a.label}: {option(a.field, *a.values)}" for a in self.answers)
        else:
            how = " Give " + (usage or f"{option(field)} with one of: {listed(self.choices, 12)}")
        super().__init__(f"{cause}. {question}{how}", field=field)


class Doubts(Doubt):
    """Several questions in one message.

    Whoever can ask treats it as its first question, because that answer may settle the others.
    """

    def __init__(self, doubts: Sequence[Doubt]) -> None:
        first, self.doubts = doubts[0], list(doubts)
        self.cause, self.question = first.cause, first.question
        self.answers, self.choices = first.answers, first.choices
        numbered = (f"{number}. {doubt}" for number, doubt in enumerate(doubts, 1))
        several = "\n\n".join([f"{len(doubts)} questions need an answer first.", *numbered])
        InputError.__init__(self, several if doubts[1:] else str(first), field=first.field)


def listed(names: Sequence[str], most: int = 6) -> str:
    """Join names with commas, and count those that do not fit."""
    shown = ", ".join(shorten(name) for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def joined(
    names: Sequence[str], conjunction: str = "and", most: int = 4, rest: str = "others"
) -> str:
    """Join names for a sentence, and count those that do not fit.

    >>> joined(["a", "b", "c"], "or"), joined(list("abcde"))
    ('a, b or c', 'a, b, c and 2 others')
    """
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} {rest}"]
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
