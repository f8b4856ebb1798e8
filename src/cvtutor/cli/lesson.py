"""`cvtutor`, with no command: the lesson."""

import gc
import signal
import sys
from pathlib import Path

import click

from cvtutor import terminal
from cvtutor.cli.learner import report_problems, sign_in
from cvtutor.hangup import Guard
from cvtutor.lessons import content
from cvtutor.store.answers import Answers
from cvtutor.store.records import Draft, Position
from cvtutor.text import asciify, printable
from cvtutor.tutor.tutor import Tutor


def take_lesson(
    learner: str | None, step: str | None, workshop: Path | None, *, plain: bool, ascii_only: bool
) -> None:
    if step is not None:
        step = content.step(step.strip().lower()).id
    store, room = sign_in(learner, workshop)
    tutor = Tutor(store, step, room, ascii_only)
    try:
        if plain or not terminal.allows_full_screen():
            _plainly(tutor)
        else:
            _full_screen(tutor)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl+C must not stop the saving
        tutor.close()
        report_problems(store)
        _say_goodbye(tutor)


def _plainly(tutor: Tutor) -> None:
    from cvtutor.plain.dialogue import Dialogue

    Guard(tutor.close).start()
    tutor.begin()
    Dialogue(tutor).run()


def _full_screen(tutor: Tutor) -> None:
    gc.disable()  # loading makes no garbage, and looking for some delays the first screen
    from cvtutor.tui.app import LessonApp

    tutor.desk.runner.postpone()
    tutor.begin()
    app = LessonApp(tutor)
    gc.freeze()
    gc.enable()
    app.run_guarded(save=tutor.close)
    if app.return_code:
        sys.exit(app.return_code)


def _say_goodbye(tutor: Tutor) -> None:
    journal = tutor.desk.journal
    words = journal.trouble or "Saved. The same command resumes; cvtutor export prints a recap."
    if unsaved := [item for item in journal.unsaved() if not isinstance(item, Position)]:
        from cvtutor.export.markdown import markdown

        records = [item for item in unsaved if not isinstance(item, Draft)]
        drafts = [item for item in unsaved if isinstance(item, Draft)]
        lost = Answers(learner=journal.store.learner, records=records, drafts=drafts)
        words += f"\n\nCopy what you want to keep:\n\n{markdown(lost)}"
    words = printable(words)
    click.echo(asciify(words) if tutor.desk.ascii_only else words, err=True)
