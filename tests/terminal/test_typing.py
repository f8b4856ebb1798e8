"""What is typed arrives in order, and stays text."""

import os

from cvtutor.answers.records import Prediction
from cvtutor.answers.store import Store
from cvtutor.lesson.content.pages import Choose, Duel, PickTable
from tests.support.terminal import (
    BACKSPACE,
    CTRL_C,
    ENTER,
    ESCAPE,
    Terminal,
    pasted,
)
from tests.terminal.helpers import TO_THE_EDITOR, drafts, editor, rewrites, start_at

LEFT, HOME = "\x1b[D", "\x1b[H"


def quit_with(terminal, keys=""):
    terminal.child.ptyproc.write((keys + CTRL_C).encode())
    assert terminal.exit_status() == 0


def test_editing_keys_keep_their_place_among_letters(home):
    with editor(home) as terminal:
        terminal.send("zz")
        terminal.wait_for("│ zz")
        quit_with(terminal, f"{BACKSPACE * 2}is{HOME}it {LEFT}!")
    assert drafts(home) == ["it! is"]


def test_a_burst_runs_across_page_turns(home):
    start_at(home, "folds", Choose)
    with Terminal(home) as terminal:
        terminal.wait_for("Enter")
        quit_with(terminal, f"2{ENTER}{ESCAPE}{TO_THE_EDITOR}first{ENTER}e again")
    assert Store(home=home).load().latest(Prediction, "folds").answer
    assert (rewrites(home), drafts(home)) == (["first"], ["first again"])


def test_a_column_name_in_a_hint_is_not_markup(home, tmp_path):
    names = [*(f"x{n}" for n in range(120)), "mass [kg] [/day]"]
    rows = [names, *([str(n % 7)] * len(names) for n in range(30))]
    (table := tmp_path / "wide.csv").write_text("\n".join(map(",".join, rows)))
    start_at(home, "own-data", PickTable)
    with Terminal(home) as terminal:
        terminal.wait_for("Enter")
        terminal.send(f"1{ENTER}{table}{ENTER}")
        terminal.wait_for("such as mass [kg] [/day]")
        quit_with(terminal)


def test_keys_after_a_quit_are_not_obeyed(home):
    with editor(home) as terminal:
        quit_with(terminal, f"kept{CTRL_C}ls{ENTER}")
    assert (drafts(home), rewrites(home)) == (["kept"], [])


def test_a_question_that_appears_by_itself_can_be_answered(home):
    start_at(home, "correlation", Duel)
    with Terminal(home) as terminal:
        terminal.wait_for("1-2 choose")
        quit_with(terminal, f"2{ENTER}")
    assert Store(home=home).load().latest(Prediction).choice == "B"


def test_markup_and_escape_codes_are_shown_as_text(home):
    markup = "[k=5, n=10] [train] [@click=app.quit]x[/] 漢字"
    shown = [markup, r"\x1b]0;title\x07\x1b[2J"]
    with editor(home) as terminal:
        terminal.send(markup + pasted("\r\x1b]0;title\x07\x1b[2J"))
        for line in shown:
            terminal.wait_for(line)
        terminal.send(ENTER)
        terminal.wait_for("You wrote")
        terminal.wait_for("[@click=app.quit]x[/] 漢字")
        quit_with(terminal)
        assert b"\x1b]0;" not in terminal.received
    assert rewrites(home) == ["\n".join(shown)]


def test_bytes_that_are_not_utf8_and_keys_that_terminals_keep(home):
    with editor(home) as terminal:
        os.write(terminal.child.child_fd, b"caf\xe9 \x13\x02\x10\x1c\x00ok")  # Ctrl+S, B, P, \, @
        terminal.wait_for("caf\ufffd ok")


def test_a_paste_gives_no_commands(home):
    commands = f"1{ENTER}\x1b[31mq{ENTER}{CTRL_C}" + "s" * 40
    start_at(home, "folds", Choose)
    with Terminal(home) as terminal:
        terminal.wait_for("Enter")
        terminal.send(pasted(commands) + TO_THE_EDITOR + pasted(commands))
        terminal.wait_for("s" * 40)
        quit_with(terminal)
    assert not any(guess.answer for guess in Store(home=home).load().all(Prediction))
    assert drafts(home) == ["1\n\\x1b[31mq\n\\x03" + "s" * 40]


def test_a_large_paste_is_kept_and_a_huge_one_refused(home):
    text = "many words, 漢字 " * 3000
    with editor(home) as terminal:
        terminal.child.ptyproc.write(pasted(text * 20).encode())
        terminal.wait_for("too long")
        terminal.child.ptyproc.write((pasted(text) + ENTER).encode())
        terminal.wait_for("the limit is 5,000")
        quit_with(terminal)
    assert drafts(home) == [text]


def test_a_paste_from_a_terminal_that_does_not_mark_it(home):
    text = " ".join(map(str, range(150)))
    with editor(home) as terminal:
        quit_with(terminal, text)
    assert drafts(home) == [text]


def test_undo_is_where_a_shell_has_it(home):
    with editor(home) as terminal:
        quit_with(terminal, f"kept{pasted(' and a slip')}\x1f")
    assert drafts(home) == ["kept"]
