"""Clicks and the wheel, as a terminal reports them."""

from cvtutor.answers.records import Prediction
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Choose, Dials
from tests.support.terminal import CTRL_C, ESCAPE, Terminal
from tests.terminal.helpers import assert_restored, drafts, editor, modes_left_on, start_at

CLICKS = {b"1000", b"1006"}
WHEEL_DOWN = 65


def find(terminal, words):
    """The column and row of the words, counted from 1 as a terminal reports them."""
    terminal.wait_for(words)
    row = next(number for number, line in enumerate(terminal.lines) if words in line)
    return terminal.lines[row].index(words) + 1, row + 1


def click(terminal, words, right=0, dragged=0):
    x, y = find(terminal, words)
    terminal.send(f"\x1b[<0;{x + right};{y}M\x1b[<0;{x + right + dragged};{y}m")


def test_options_footer_keys_the_menu_and_the_outline_take_clicks(home):
    start_at(home, "folds", Choose)
    third = content.step("folds").pages[0].choices[2]
    with Terminal(home, size=(140, 40)) as terminal:
        click(terminal, f"3  {third.text}")
        terminal.wait_for("click it again")
        assert not Store(home=home).load().all(Prediction)
        click(terminal, f"3  {third.text}")
        terminal.wait_until(lambda: Store(home=home).load().all(Prediction))
        terminal.wait_for("Enter next")  # the next page has other keys in its footer
        click(terminal, "? help")
        terminal.wait_for("In each experiment")
        click(terminal, "Esc close")
        click(terminal, content.title("rewrite"))
        terminal.wait_for("Enter save")
        terminal.send("\x1b[<0;900;900M\x1b[<0;900;900m")  # outside the window
        click(terminal, "Esc menu")
        click(terminal, "q  quit")
        assert terminal.exit_status() == 0
        assert_restored(terminal)
    assert Store(home=home).load().all(Prediction)[0].choice == third.id


def test_a_click_sets_a_dial_and_the_wheel_scrolls(home):
    start_at(home, "why", Dials)
    with Terminal(home) as terminal:
        click(terminal, "Scatter  ", right=len("Scatter  "))
        terminal.wait_until(lambda: any("Scatter  ●" in line for line in terminal.lines))
        terminal.send("w")
        x, y = find(terminal, "AUC.")
        terminal.send(f"\x1b[<{WHEEL_DOWN};{x};{y}M" * 40)
        terminal.wait_for("Variance.")


def test_a_click_moves_the_cursor(home):
    with editor(home) as terminal:
        terminal.send("uno tres")
        click(terminal, "tres")
        terminal.send("dos " + CTRL_C)
        terminal.exit_status()
    assert drafts(home) == ["uno dos tres"]


def test_movement_is_never_reported_and_the_mouse_can_be_given_back(home):
    with editor(home) as terminal:
        assert modes_left_on(terminal.received) >= CLICKS
        click(terminal, "The report", dragged=5)
        terminal.wait_for("hold Shift")
        terminal.send(ESCAPE + "k")
        terminal.wait_for("now selects text")
        assert not modes_left_on(terminal.received) & CLICKS
        terminal.send(ESCAPE + "k")
        terminal.wait_until(lambda: modes_left_on(terminal.received) >= CLICKS)
    assert b"?1002h" not in terminal.received and b"?1003h" not in terminal.received
