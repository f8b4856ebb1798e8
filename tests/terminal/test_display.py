"""What the lesson sends: to small terminals, poor ones, none at all, and while nothing happens."""

import re
import subprocess

import pytest

from cvtutor.answers.records import Prediction, Setup
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Adjust, Choose, Show
from cvtutor.studies import STUDIES
from tests.support.terminal import (
    CTRL_C,
    CVTUTOR,
    ENTER,
    ESCAPE,
    PAGE_DOWN,
    PATIENCE,
    Terminal,
    environment,
)
from tests.terminal.helpers import TO_THE_EDITOR, drafts, editor, keys_to, long_run, start_at

BUSY = re.compile(r"Starting|x stop|Working| s left")
PLAIN_STYLES = {0, 1, 2, 3, 4, 7}  # none, bold, faint, italic, underlined, reversed


def styles_sent(terminal):
    codes = re.findall(rb"\x1b\[([\d;]*)m", terminal.received)
    return {int(number) for code in codes for number in code.split(b";") if number}


def cells(terminal):
    return [cell for row in terminal.screen.buffer.values() for cell in row.values()]


def press(terminal, keys):
    """Returns once the page has answered, and any run on it has ended."""
    seen = len(terminal.received)
    terminal.send(keys)
    terminal.wait_until(lambda: len(terminal.received) > seen)
    terminal.settle(0.05)
    terminal.wait_until(lambda: not BUSY.search("".join(terminal.lines[-2:])))
    assert "Enter" in terminal.lines[-1] or "Esc" in terminal.lines[-1]


def shorten_runs(home):
    for step in map(content.step, content.every_step()):
        if step.study and "reps" not in step.settings and not step.private:
            small = dict(STUDIES[step.study].small)
            Store(home=home).save(Setup(step=step.id, page=step.pages[0].id, settings=small))


def test_the_short_plan_at_60_by_20_in_ascii_without_colour(home):
    shorten_runs(home)
    steps, titles = len(content.plan("short").steps), set()
    with Terminal(home, "--ascii", "--plan", "short", size=(60, 20), NO_COLOR="1") as terminal:
        terminal.wait_for("Enter")
        terminal.settle()
        while "Step" in terminal.lines[0]:
            titles.add(terminal.lines[0])
            footer = terminal.lines[-1]
            if "Enter save" in footer:
                press(terminal, "café “94%” ± 漢" + ENTER)
            else:
                press(terminal, ENTER if "Enter next" in footer else PAGE_DOWN)
        for keys in [ESCAPE, "?", "w", "a", "l", keys_to("targets", Show), "c", "t"]:
            press(terminal, keys)
        terminal.send(CTRL_C)
        assert terminal.exit_status() == 0
    assert terminal.received.isascii()
    assert styles_sent(terminal) <= PLAIN_STYLES
    for number in range(1, steps + 1):
        assert any(f"Step {number} of" in title for title in titles)


@pytest.mark.parametrize(
    ("locale", "is_ascii"),
    [
        ({"LANG": None}, True),
        ({"LC_ALL": "C"}, True),
        ({"LANG": "en_GB.ISO-8859-1"}, True),
        ({"LANG": "xx_XX.UTF-8"}, False),  # the client's, and unknown to the server
        ({"LANG": None, "LC_CTYPE": "UTF-8"}, False),  # as a Mac sends
    ],
    ids=str,
)
def test_the_locale_chooses_the_characters(home, locale, is_ascii):
    with editor(home, **locale) as terminal:
        terminal.send("é!" + CTRL_C)
        terminal.exit_status()
    assert terminal.received.isascii() == is_ascii
    assert drafts(home) == ["é!"]


def test_an_empty_no_color_means_colour_and_sixteen_means_sixteen(home):
    with editor(home, NO_COLOR="", TERM="xterm") as terminal:
        terminal.settle()
    assert len({cell.fg for cell in cells(terminal)}) > 3
    assert not styles_sent(terminal) & {38, 48}


def test_cursor_selection_and_focus_show_without_colour(home):
    def marked():
        text = "".join(cell.data for cell in cells(terminal) if cell.reverse or cell.underscore)
        return text.replace(" cvtutor ", "")

    start_at(home, "lab-size", Adjust)
    with Terminal(home, NO_COLOR="1") as terminal:
        terminal.wait_for("Tab next field")
        terminal.send("123\t456\x1b[H")
        terminal.wait_until(lambda: marked() == "4")
        terminal.send("\x1b[1;2F")  # Shift+End
        terminal.wait_until(lambda: marked().strip() == "456")
        terminal.send(f"{ESCAPE}g2")
        terminal.wait_until(
            lambda: marked().strip() == content.title(content.default_plan().steps[1])
        )


def test_resizing_in_mid_run(home):
    with long_run(home, COLUMNS="80", LINES="24") as terminal:  # stale, as a shell may leave them
        for columns, rows in [(200, 60), (1, 1), (9, 3), (30, 6), (20, 40), (60, 20)]:
            terminal.resize(columns, rows)
            if columns < 60:
                terminal.watch(0.3)
                continue
            terminal.wait_until(lambda: "x stop" in terminal.lines[-1])
            terminal.wait_until(lambda: re.search("[⠁-⣿]", terminal.text))
        terminal.send("x")
        terminal.wait_for("Stopped at")


def test_keys_work_in_a_terminal_too_small_to_show_them(home):
    start_at(home, "folds", Choose)
    with Terminal(home, size=(4, 2)) as terminal:
        terminal.wait_until(lambda: b"\x1b[?2004h" in terminal.received)
        terminal.send(f"\x1b[B{ENTER}{ESCAPE}{TO_THE_EDITOR}words{ESCAPE}?{ENTER}{CTRL_C}")
        assert terminal.exit_status() == 0
    assert Store(home=home).load().latest(Prediction, "folds").answer
    assert drafts(home) == ["words"]


def test_no_terminal_means_plain(home):
    ended = subprocess.run(
        [CVTUTOR],
        input=b"",
        capture_output=True,
        env=environment(home),
        timeout=PATIENCE,
        check=True,
    )
    assert b"Type an answer" in ended.stdout
    assert b"\x1b" not in ended.stdout + ended.stderr


@pytest.mark.parametrize("command", ['TERM=dumb "$0"', '"$0" | cat', '"$0" 2>/dev/null'])
def test_half_a_terminal_means_plain(home, command):
    with Terminal(home, "-c", command, CVTUTOR, program="sh") as terminal:
        terminal.wait_until(lambda: terminal.text.rstrip().endswith(">"))
        terminal.child.sendeof()
        assert terminal.exit_status() == 0
    assert b"\x1b" not in terminal.received


def test_every_kind_of_page_falls_idle(home):
    def activity():
        processes = [terminal.process, *terminal.process.children()]
        return len(terminal.received), [sum(p.cpu_times()[:2]) for p in processes]

    def is_idle():
        before = activity()
        terminal.watch(0.7)  # longer than a cursor's blink, a frame or the wait before saving
        return activity() == before

    with editor(home) as terminal:
        for keys in [
            "typing",
            ENTER,  # text
            ESCAPE,  # the menu
            keys_to("targets", Show),  # a plot
            "g3",  # options
        ]:
            press(terminal, keys)
            terminal.wait_until(is_idle)


def ends_at_the_margin(terminal):
    title = terminal.lines[0]
    return re.search(r"Step 1 of \d+$", title) and terminal.screen.columns - len(title) <= 3


def test_a_page_at_rest_follows_each_resize(home):
    with Terminal(home, "--plan", "full") as terminal:
        terminal.wait_for("Esc menu")
        for columns, rows in [(60, 20), (140, 40), (70, 22)]:
            terminal.resize(columns, rows)
            terminal.wait_until(lambda: ends_at_the_margin(terminal))
