"""Putting a calculator's doubts to whoever is at the terminal."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.text import asciify, one_line

T = TypeVar("T")


def can_ask() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def asking(work: Callable[[], T], take: Callable[[str, str], None], ascii_only: bool) -> T:
    """Try `work` until it has no doubts, giving `take` the field and the text of each answer."""
    doubt = None
    while True:
        try:
            if doubt:
                take(doubt.field, _ask(doubt, ascii_only))
            return work()
        except Doubt as new:
            if not can_ask():
                raise
            doubt = new
        except InputError as error:
            if not doubt or error.field != doubt.field:
                raise
            click.echo(error, err=True)


def _ask(doubt: Doubt, ascii_only: bool) -> str:
    numbered = {str(number): choice for number, choice in enumerate(doubt.choices, 1)}
    menu = [f"  {number}. {one_line(choice)}" for number, choice in numbered.items()]
    text = "\n".join([click.wrap_text(f"{doubt.cause} {doubt.question}"), *menu])
    click.echo(asciify(text) if ascii_only else text, err=True)
    while True:
        typed: str = click.prompt("Answer", err=True).strip()
        named = [choice for choice in doubt.choices if choice.casefold() == typed.casefold()]
        if not numbered or typed in numbered or named:
            return numbered.get(typed) or (named or [typed])[0]
        click.echo(f"Choose a number from 1 to {len(numbered)}.", err=True)
