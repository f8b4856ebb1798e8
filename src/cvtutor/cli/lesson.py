"""`cvtutor`, with no command: the lesson."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

import click

from cvtutor import terminal
from cvtutor.cli.learner import report_problems, sign_in
from cvtutor.errors import InputError
from cvtutor.hangup import Guard
from cvtutor.lesson import content
from cvtutor.lesson.screens import SCREEN_MODULES
from cvtutor.lesson.tutor import Tutor
from cvtutor.text import asciify, printable


def take_lesson(
    learner: str | None,
    step: str | None,
    plan: str | None,
    workshop: Path | None,
    *,
    plain: bool,
    ascii_only: bool,
    mouse: bool,
) -> None:
    if step is not None:
        step = content.step(step.strip().lower()).id
    if plan and workshop:
        raise InputError("A workshop follows its instructor's plan, so leave out --plan.")
    chosen = content.plan(plan) if plan else None
    store, room = sign_in(learner, workshop)
    tutor = Tutor(store, step, room, ascii_only, chosen)
    offer_plans = not (step or plan or room)
    try:
        if plain or not terminal.allows_full_screen():
            _plainly(tutor, offer_plans)
        else:
            _full_screen(tutor, offer_plans, mouse)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl+C must not stop the saving
        tutor.close()
        report_problems(store)
        farewell = printable(tutor.farewell())
        click.echo(asciify(farewell) if ascii_only else farewell, err=True)


def _plainly(tutor: Tutor, offer_plans: bool) -> None:
    from cvtutor.frontends.lines.dialogue import Dialogue

    Guard(tutor.close).start()
    tutor.begin(offer_plans=offer_plans)
    Dialogue(tutor).run()


def _needed_soon() -> Iterator[Callable[[], object]]:
    """Yield the loading that is too slow for the first screen, or for the key that needs it."""
    sentence = "Our model scored 94% in cross-validation."
    yield partial(import_module, "cvtutor.frontends.textual.widgets.editor")
    yield lambda: [import_module(name) for name in SCREEN_MODULES]
    yield partial(import_module, "cvtutor.claims")
    yield lambda: import_module("cvtutor.claims").review(sentence, None, sentence)  # its lexicon
    yield partial(import_module, "jinja2")
    yield partial(import_module, "plotext")


def _full_screen(tutor: Tutor, offer_plans: bool, mouse: bool) -> None:
    gc.disable()  # loading makes no garbage, and looking for some delays the first screen
    from cvtutor.frontends.textual.app import LessonApp

    tutor.begin(paint_first=True, offer_plans=offer_plans)
    app = LessonApp(tutor, mouse=mouse)
    app.in_pauses(_needed_soon())
    gc.freeze()
    gc.enable()
    app.run_guarded(save=tutor.close)
    if app.return_code:
        sys.exit(app.return_code)
