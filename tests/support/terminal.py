"""The installed command in a real pseudo-terminal, read through a terminal emulator."""

import os
import re
import sys
import time
from pathlib import Path

import pexpect
import psutil
import pyte
import pytest

from cvtutor.processes import kill_with_workers

CVTUTOR = str(Path(sys.executable).with_name("cvtutor"))
ENTER, ESCAPE, BACKSPACE, CTRL_C, CTRL_Z = "\r", "\x1b", "\x7f", "\x03", "\x1a"
PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
PATIENCE = 60  # seconds: only ever reached when something is broken


def environment(home, **changes):
    """A UTF-8 colour terminal. A change of None removes the variable."""
    unset = dict.fromkeys(["LC_ALL", "LC_CTYPE", "NO_COLOR", "COLORTERM", "COLUMNS", "LINES"])
    unset["PYTHONDONTWRITEBYTECODE"] = None  # or every start compiles the whole package
    usual = {"CVTUTOR_HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    merged = os.environ | unset | usual | changes
    return {name: value for name, value in merged.items() if value is not None}


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def wait_until(condition, pause=lambda: time.sleep(0.005)):
    """Returns what the condition gave, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        pause()
    return outcome


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Terminal:
    def __init__(self, home, *arguments, size=(80, 24), program=CVTUTOR, cwd=None, **changes):
        if sys.platform != "linux":
            pytest.skip("needs a Linux pseudo-terminal")
        columns, rows = size
        self.screen = pyte.Screen(columns, rows)
        self.received = bytearray()
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            program,
            [str(argument) for argument in arguments],
            env=environment(home, **changes),
            dimensions=(rows, columns),
            cwd=cwd,
            use_poll=True,
        )
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.child.isalive():
            kill_with_workers(self.child.pid)  # and all that it has started
        wait_until(lambda: not self.child.isalive())
        self.child.close()

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def lines(self):
        """As `screen.display`, which would cost more than the program under test."""
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        columns = range(self.screen.columns)
        return ["".join([row[x].data for x in columns]).rstrip() for row in rows]

    @property
    def process(self):
        return psutil.Process(self.child.pid)

    def send(self, keys):
        """All in one write, as a slow link would deliver them."""
        self.child.send(keys)

    def read(self, timeout=0.05):
        """Take in what has arrived, and say whether the program is still there."""
        try:
            data = self.child.read_nonblocking(65536, timeout)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.feed(data)
        return True

    def feed(self, data):
        self.received += data
        # pyte does not know the request for the kitty keyboard protocol, and would print its tail.
        self._stream.feed(re.sub(rb"\x1b\[[<>]\d*u", b"", data))

    def wait_for(self, words):
        deadline = time.monotonic() + PATIENCE
        while words not in self.text:
            alive = self.read()
            assert alive and time.monotonic() < deadline, f"no {words!r} in:\n{self.text}"

    def watch(self, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self.read():
            pass

    def wait_until(self, condition):
        try:
            return wait_until(condition, pause=self.read)
        except AssertionError as error:
            error.add_note(self.text)
            raise

    def settle(self, quiet=0.15):
        """Read until nothing has come for a while."""
        seen = None
        while seen != len(self.received):
            seen = len(self.received)
            self.watch(quiet)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while self.read():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        return self.child.wait()
