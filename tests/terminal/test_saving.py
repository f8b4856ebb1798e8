"""Saving while things go wrong: a kill, a second copy, a disk that refuses, a lost worker."""

import itertools

import psutil

from cvtutor.answers.store import Store
from tests.support.terminal import CTRL_C, ENTER, ESCAPE, Terminal
from tests.terminal.helpers import (
    TO_THE_EDITOR,
    drafts,
    editor,
    long_run,
    rewrites,
    start_at_a_long_run,
    with_worker,
)


def limit_files(terminal, size):
    terminal.process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


def test_typing_without_a_pause_is_saved_before_a_kill(home):
    with editor(home) as terminal:
        typed, digits = "", itertools.cycle("0123456789")

        def type_and_look():
            nonlocal typed
            typed += next(digits)
            terminal.send(typed[-1])
            return any(len(draft) > 30 for draft in drafts(home))

        terminal.wait_until(type_and_look)
        terminal.process.kill()
        terminal.exit_status()
    (draft,) = drafts(home)
    assert typed.startswith(draft)
    with editor(home) as terminal:
        terminal.wait_for(draft[:30])


def test_two_copies_lose_nothing(home):
    with editor(home) as one, editor(home) as other:
        for name, terminal in {"one": one, "other": other}.items():
            terminal.send(f"from {name}")
        for terminal in (one, other):
            terminal.wait_until(lambda: len(drafts(home)) == 2)
            terminal.wait_for("│ from ")
        assert sorted(drafts(home)) == ["from one", "from other"]
        for terminal in (one, other):
            terminal.send(f"{ENTER}e, and more{CTRL_C}")
        assert (one.exit_status(), other.exit_status()) == (0, 0)
    assert sorted(rewrites(home)) == ["from one", "from other"]
    assert sorted(drafts(home)) == ["from one, and more", "from other, and more"]


def test_a_full_disk_keeps_the_text_on_screen_and_saves_once_mended(home):
    with editor(home) as terminal:
        limit_files(terminal, 0)
        terminal.send("precious words" + ENTER)
        terminal.wait_for("Not saved: File too large")
        terminal.wait_for("│ precious words")
        assert rewrites(home) == []
        limit_files(terminal, psutil.RLIM_INFINITY)
        terminal.wait_until(lambda: "Not saved" not in terminal.text)
        assert rewrites(home) == ["precious words"]
        terminal.send(ENTER)
        terminal.wait_for("You wrote")
        terminal.send(CTRL_C)
        assert terminal.exit_status() == 0
    assert (rewrites(home), drafts(home)) == (["precious words"], [])
    assert {path.suffix for path in Store(home=home).folder.iterdir()} == {".json"}


def test_what_could_never_be_saved_is_printed_on_leaving(home):
    home.write_text("a file where the folder should be")
    with Terminal(home, "--step", "rewrite") as terminal:
        terminal.wait_for("Esc menu")
        terminal.send(ESCAPE + TO_THE_EDITOR + "precious words")
        terminal.wait_for("Not saved")
        terminal.send(CTRL_C)
        terminal.exit_status()
        last_words = terminal.received.rpartition(b"\x1b[?1049l")[2]
    assert b"Not saved" in last_words
    assert b"precious words" in last_words


def test_a_killed_worker_is_reported_and_replaced(home):
    with long_run(home) as terminal:
        _, worker = with_worker(terminal.process)
        worker.kill()
        terminal.wait_for("was killed")
        terminal.send("r")
        terminal.wait_for("of 900,000 data sets")
        terminal.send("x")
        terminal.wait_for("Stopped at")


def test_ctrl_c_in_plain_mode_stops_the_run_and_not_the_lesson(home):
    start_at_a_long_run(home)
    with Terminal(home, "--plain") as terminal:
        terminal.wait_for("of 900,000")
        terminal.send(CTRL_C)
        terminal.wait_for("Stopped at")
        terminal.send("q" + ENTER)
        assert terminal.exit_status() == 0
