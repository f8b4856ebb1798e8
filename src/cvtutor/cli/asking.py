"""Asking a tool's questions on the terminal."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

from cvtutor.doubt import Answer, Doubt
from cvtutor.errors import InputError
from cvtutor.text import asciify, one_line, printable

T = TypeVar("T")


def can_ask() -> bool:
    """Return whether someone is at a terminal to answer."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def asking(work: Callable[[], T], take: Callable[[str, str], None], ascii_only: bool) -> T:
    """Call `work` until it raises no `Doubt`. `take` gets each answer's field and each value."""
    doubt = None
    while True:
        try:
            if doubt:
                answer = _ask(doubt, ascii_only)
                for value in answer.values:
                    take(answer.field, value)
            return work()
        except Doubt as new:
            if not can_ask():
                raise
            doubt = new
        except InputError as error:
            if not doubt or error.field != doubt.field:
                raise
            click.echo(error, err=True)


def _ask(doubt: Doubt, ascii_only: bool) -> Answer:
    numbered = {str(number): answer for number, answer in enumerate(doubt.answers, 1)}
    named = {answer.label.casefold(): answer for answer in reversed(doubt.answers)}
    menu = [f"  {number}. {one_line(answer.label)}" for number, answer in numbered.items()]
    text = "\n".join([click.wrap_text(printable(f"{doubt.cause} {doubt.question}")), *menu])
    click.echo(asciify(text) if ascii_only else text, err=True)
    while True:
        try:
            typed: str = click.prompt("Answer", err=True).strip()
        except click.Abort:
            click.echo(err=True)  # the shell's prompt would follow ours on the same line
            raise
        if not numbered:
            return Answer(typed, doubt.field, (typed,))
        if answer := numbered.get(typed) or named.get(typed.casefold()):
            return answer
        click.echo(f"Choose a number from 1 to {len(numbered)}.", err=True)
