"""Ways into the lesson, and what should be true when it has ended."""

import re
from contextlib import contextmanager

import pytest

from cvtutor.answers.records import Position, Prediction, Rewrite, Setup
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Question, Show, Write
from tests.support.terminal import CVTUTOR, ENTER, PAGE_DOWN, Terminal, has_ended, wait_until

termios = pytest.importorskip("termios")


def pages_up_to(step, kind):
    """Along the way that Enter takes, ending with the step's first page of this kind."""
    pages = [page for page in content.step(step).pages if not (page.more or page.when)]
    return pages[: 1 + next(n for n, page in enumerate(pages) if isinstance(page, kind))]


def keys_to(step, kind, plan="full"):
    """From any page that is not a form."""
    number = content.plan(plan).steps.index(step) + 1
    return f"g{number}{ENTER}" + PAGE_DOWN * (len(pages_up_to(step, kind)) - 1)


TO_THE_EDITOR = keys_to("rewrite", Write)


def start_at(home, step, kind, **settings):
    """Have the lesson resume at the step's first page of this kind, whatever leads up to it."""
    store, (*earlier, page) = Store(home=home), pages_up_to(step, kind)
    for skipped in (each for each in earlier if isinstance(each, Question)):
        store.save(Prediction(step=step, page=skipped.id, question="", answer=None))
    if settings:
        store.save(Setup(step=step, page=page.id, settings=settings))
    plan = content.default_plan().steps
    lesson = (step, page.id) if step in plan else (plan[0], "")
    store.save(Position(step=step, page=page.id, lesson=lesson))


def start_at_a_long_run(home):
    start_at(home, "lab-size", Show, reps=900_000)


@contextmanager
def editor(home, *arguments, **options):
    start_at(home, "rewrite", Write)
    with Terminal(home, *arguments, **options) as terminal:
        terminal.wait_for("Enter save")
        yield terminal


@contextmanager
def long_run(home, **options):
    start_at_a_long_run(home)
    with Terminal(home, **options) as terminal:
        terminal.wait_for("of 900,000")
        yield terminal


@contextmanager
def editor_in_a_shell(home):
    """Started from a shell with job control. Gives the terminal, and the lesson's process."""
    start_at(home, "rewrite", Write)
    with Terminal(home, "--norc", "-i", program="bash", PS1="shell> ", HISTFILE="") as terminal:
        terminal.wait_for("shell>")
        terminal.send(CVTUTOR + ENTER)
        terminal.wait_for("Enter save")
        yield terminal, terminal.process.children()[0]


def drafts(home):
    return [text for d in Store(home=home).load().open_drafts() for text in d.fields.values()]


def rewrites(home):
    return [rewrite.text for rewrite in Store(home=home).load().all(Rewrite)]


def with_worker(lesson):
    return [lesson, *wait_until(lesson.children)]


def wait_for_end(processes):
    wait_until(lambda: all(map(has_ended, processes)))


def modes_left_on(received):
    """Of those that the program changed: line wrap and the cursor start on, the rest off."""
    last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", received))
    return {mode for mode, state in last.items() if (state == b"h") != (mode in (b"7", b"25"))}


def assert_restored(terminal):
    assert not modes_left_on(terminal.received)
    cooked = termios.ECHO | termios.ICANON | termios.ISIG
    assert termios.tcgetattr(terminal.child.child_fd)[3] & cooked == cooked
    assert b"Traceback" not in terminal.received
