"""Finding out who the learner is."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cvtutor.answers.store import Store
from cvtutor.errors import InputError
from cvtutor.text import printable

if TYPE_CHECKING:
    from cvtutor.lesson.workshop_protocol import Workshop


def sign_in(learner: str | None, workshop: Path | None) -> tuple[Store, "Workshop | None"]:
    """Return the learner's store and, if a folder is given, their workshop."""
    if workshop is None:
        return Store(learner), None
    from cvtutor.workshop.learner.joining import join

    return join(workshop, learner, ask)


def ask(question: str) -> str:
    """Ask a question on standard error, and return the line that is typed."""
    click.echo(printable(question), err=True, nl=False)
    if line := sys.stdin.readline(1_000):
        return line.strip()
    click.echo(err=True)
    raise InputError("the input ended before that question was answered; nothing was changed")


def report_problems(store: Store) -> None:
    for problem in store.problems:
        click.echo(f"cvtutor: {printable(problem)}", err=True)
