"""However the lesson ends, the draft is saved and nothing is left running."""

import re
import signal
import sys
import time

import pytest

from tests.support.terminal import CTRL_C, CVTUTOR, ESCAPE, Terminal
from tests.terminal import links
from tests.terminal.helpers import (
    TO_THE_EDITOR,
    assert_restored,
    drafts,
    editor,
    long_run,
    modes_left_on,
    wait_for_end,
    with_worker,
)

LAST_WORDS = "typed an instant before the end"


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM, signal.SIGINT])
def test_a_signal_saves_and_restores_the_terminal(home, number):
    with long_run(home) as terminal:
        processes = with_worker(terminal.process)
        terminal.send(TO_THE_EDITOR + LAST_WORDS)
        terminal.child.kill(number)
        assert terminal.exit_status() == 128 + number
        assert_restored(terminal)
        wait_for_end(processes)
    assert drafts(home) == [LAST_WORDS]


@pytest.mark.parametrize("keys", [CTRL_C, ESCAPE + "q"])
def test_quitting_restores_the_terminal(home, keys):
    with editor(home) as terminal:
        terminal.send(LAST_WORDS + keys)
        assert terminal.exit_status() == 0
        assert_restored(terminal)
        assert "Your answers are saved." in terminal.text
    assert drafts(home) == [LAST_WORDS]


def test_a_closed_terminal(home):
    with long_run(home) as terminal:
        processes = with_worker(terminal.process)
        links.deliver(terminal, TO_THE_EDITOR + LAST_WORDS)
        links.close(terminal)
        wait_for_end(processes)
        assert terminal.child.wait() == 128 + signal.SIGHUP
    assert drafts(home) == [LAST_WORDS]


@pytest.mark.parametrize("mode", [[], ["--plain"]], ids=["full screen", "plain"])
def test_a_closed_terminal_under_a_shell_that_passes_no_signal_on(home, mode):
    script = 'trap "" HUP; "$@"; true'
    with Terminal(home, "-c", script, "sh", CVTUTOR, *mode, program="sh") as terminal:
        terminal.wait_for(">" if mode else "Esc menu")
        (lesson,) = terminal.process.children()
        links.close(terminal)
        wait_for_end([lesson])


@pytest.mark.parametrize(
    "end", [links.close, lambda t: t.process.terminate()], ids=["close", "term"]
)
def test_a_stalled_link_still_takes_keys(home, end):
    with long_run(home) as terminal:
        processes = with_worker(terminal.process)
        links.stall(terminal.process)
        for keys in [TO_THE_EDITOR, *LAST_WORDS * 2]:
            time.sleep(0.02)  # a frame for each, and more frames than Textual will queue
            links.deliver(terminal, keys)
        end(terminal)
        wait_for_end(processes)
    assert drafts(home) == [LAST_WORDS * 2]


def test_kill_9_takes_the_worker_too(home):
    with long_run(home) as terminal:
        processes = with_worker(terminal.process)
        terminal.process.kill()
        wait_for_end(processes)


def test_without_the_mouse_a_dropped_link_leaves_input_as_it_was(home):
    with editor(home, "--no-mouse") as terminal:
        terminal.settle()
        screen, cursor, wrap, paste = b"1049", b"25", b"7", b"2004"
        assert modes_left_on(terminal.received) == {screen, cursor, wrap, paste}
        assert b"\x1b[>" not in terminal.received  # the kitty keyboard protocol


INTERRUPT_ON_IMPORT = """
import signal, sys
module = sys.argv.pop(1)
def interrupt(event, details):
    if event == "import" and details[0] == module:
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(interrupt)
from cvtutor.cli import main
main()
"""


@pytest.mark.parametrize(
    "moment",
    [
        "click",
        "msgspec",
        "textual.app",
        "cvtutor.frontends.textual.terminal.driver",
        "cvtutor.frontends.lines.dialogue --plain",
        "numpy.linalg run linear",
    ],
)
def test_ctrl_c_is_quiet_during_start_up(home, moment):
    with Terminal(home, "-c", INTERRUPT_ON_IMPORT, *moment.split(), program=sys.executable) as t:
        assert t.exit_status() == 130
        assert_restored(t)


def test_ctrl_c_is_quiet_in_the_run_command(home):
    with Terminal(home, "run", "linear", "--reps", "900000") as terminal:
        terminal.wait_until(lambda: re.search("[1-9]%", terminal.text))
        terminal.send(CTRL_C)
        assert terminal.exit_status() == 130
        assert_restored(terminal)
