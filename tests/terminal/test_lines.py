"""Plain mode's input: pastes on a terminal, scripts in a pipe, and forms with a mistake."""

import io
import sys
from contextlib import contextmanager

import pytest

from cvtutor.errors import InputError
from cvtutor.frontends.lines.dialogue import Dialogue
from cvtutor.frontends.lines.reader import LineReader
from cvtutor.lesson.content.pages import Write
from cvtutor.lesson.view import Body, Field, Form, View
from tests.support.terminal import CVTUTOR, ENTER, Terminal
from tests.terminal.helpers import drafts, rewrites, start_at, termios
from tests.workshop.helpers import run


@contextmanager
def prompt(home):
    start_at(home, "rewrite", Write)
    with Terminal(home, "--plain") as terminal:
        terminal.wait_until(lambda: terminal.text.rstrip().endswith(">"))
        yield terminal


def test_a_paste_is_kept_whole_and_enter_ends_its_last_line(home):
    with prompt(home) as terminal:
        terminal.send("q\rSecond, é.\r\rThe last")
        terminal.watch(0.5)
        terminal.send(" line." + ENTER)
        terminal.wait_until(lambda: rewrites(home))
        assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ICANON
    assert rewrites(home) == ["q\nSecond, é.\n\nThe last line."]


def test_a_paste_that_ends_its_last_line_and_the_input(home):
    with prompt(home) as terminal:
        terminal.send("\rFirst.\rSecond.\r\x04")
        assert terminal.exit_status() == 0
    assert rewrites(home) == ["First.\nSecond."]


def test_a_line_that_the_terminal_cut_short_is_not_saved(home):
    with prompt(home) as terminal:
        terminal.send("word " * 900 + ENTER)
        terminal.wait_for("cut that line short")
        terminal.send("Short." + ENTER)
        terminal.wait_until(lambda: rewrites(home))
    assert rewrites(home) == ["Short."]


def test_lines_typed_into_a_field_outlast_a_command_typed_among_them(home):
    run(home, "--step", "two-scores", typed="\nA: 0.91 0.88 0.93\nB: 0.90 0.89 0.91\nq\n")
    assert drafts(home)[:1] == ["A: 0.91 0.88 0.93\nB: 0.90 0.89 0.91"]


def test_a_pipe_has_one_answer_to_a_line(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("First.\nSecond.\n"))
    reader = LineReader()
    assert [reader.paragraph(), reader.paragraph()] == ["First.\n", "Second.\n"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--plain <&-", 0, "are saved."),
        ("compare - <&-", 2, "cvtutor: "),
        ("--plain >&- <&-", 0, "are saved."),
    ],
)
def test_closed_streams(home, arguments, status, words):
    with Terminal(home, "-c", f'"$0" {arguments}', CVTUTOR, program="sh") as terminal:
        assert terminal.exit_status() == status
    assert words in terminal.text and b"Traceback" not in terminal.received


class NumbersTutor:
    """Asks for three numbers, and keeps no drafts."""

    ascii_only = quitting = is_writing_a_file = False
    error = accepted = None

    def view(self):
        form = Form("Three numbers", [Field(name, name.upper()) for name in "abc"])
        return View((0, 0), "Numbers", "", (1, 1), False, Body(ask=form), [], error=self.error)

    def submit(self, fields):
        if bad := [name for name, text in fields.items() if text and not text.isdigit()]:
            self.error = InputError("Not a number.", field=bad[0])
        else:
            self.accepted, self.quitting = fields, True

    def draft(self, fields):
        self.error = None

    def catch_up(self):
        pass


@pytest.mark.parametrize(
    ("typed", "accepted"),
    [
        ("1,two,3,2", ["1", "2", "3"]),
        ("one,2,three,,3", ["", "2", "3"]),
        ("1,two,3,repeat,7,2,", ["7", "2", "3"]),
    ],
)
def test_only_the_field_at_fault_is_asked_for_again(monkeypatch, typed, accepted):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed.replace(",", "\n") + "\n"))
    Dialogue(tutor := NumbersTutor()).run()
    assert list(tutor.accepted.values()) == accepted
