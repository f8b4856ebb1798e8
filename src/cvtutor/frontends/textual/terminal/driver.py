"""Textual's Unix driver, with input and output that suit a remote terminal.

Textual's own spins on a closed terminal, crashes on a byte that is not UTF-8, stops taking keys
when its output is not being read, and suspends itself even where no shell could resume it.
"""

import contextlib
import os
import re
import select
import signal
import sys
import termios
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from cvtutor.frontends.textual.terminal.escape_codes import compress
from cvtutor.frontends.textual.terminal.keyboard import Keyboard
from cvtutor.frontends.textual.terminal.mouse import ClicksOnly
from cvtutor.frontends.textual.terminal.writer import BackgroundWriter

SECONDS_TO_TELL_ESCAPE = 0.05  # an Esc with nothing behind it for this long is the Esc key

# The kitty keyboard protocol, focus reports and resize reports. None is needed, and a dropped link
# would leave them switched on, to type escape codes into the learner's own shell.
_UNWANTED_MODE = re.compile(r"\x1b\[(?:[<>]\d*u|\?1004[hl]|\?2048\$p)")
_TAKE_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l"  # alternate screen, cursor, paste, wrap
_GIVE_SCREEN = "\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l"


class RemoteDriver(ClicksOnly, LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._writer = BackgroundWriter(sys.__stderr__ or sys.stderr)
        self._stop_reading: int | None = None  # closing this end of a pipe wakes the input thread
        self._raw_modes: list[Any] | None = None

    def start_application_mode(self) -> None:
        if self._stop_reading is None:  # Textual's own handler of SIGCONT calls this too
            with contextlib.suppress(termios.error):
                self._set_modes(termios.tcgetattr(self.fileno))  # to wait for the foreground
            self._stopped, self._stop_reading = os.pipe()
            super().start_application_mode()  # type: ignore[no-untyped-call]
            with contextlib.suppress(termios.error):
                self._raw_modes = termios.tcgetattr(self.fileno)
            self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
            self._loop.add_signal_handler(signal.SIGCONT, self._resume)

    def _suspend(self) -> None:
        """Give the terminal back to the shell. If there is no shell, the signal does nothing."""
        if self._stop_reading is None:
            return
        self._disable_mouse_support()
        self._writer.write(_GIVE_SCREEN)
        self._writer.drain()
        self._set_modes(self.attrs_before)
        self._loop.remove_signal_handler(signal.SIGTSTP)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        self._resume()

    def _resume(self) -> None:
        """Take the terminal again and repaint, since a shell may have used or resized it."""
        if self._stop_reading is not None and self._set_modes(self._raw_modes):
            self._writer.write(_TAKE_SCREEN)
            self._enable_mouse_support()
            signal.raise_signal(signal.SIGWINCH)
            self._app.refresh()

    def _set_modes(self, modes: list[Any] | None) -> bool:
        """Set the terminal's modes. In a background job, this waits for `fg`."""
        with contextlib.suppress(termios.error):  # a hang-up sends SIGCONT too
            if modes:
                termios.tcsetattr(self.fileno, termios.TCSANOW, modes)
                return True
        return False

    def disable_input(self) -> None:
        """Stop reading, after delivering the keys that have already arrived."""
        if self._stop_reading is not None:
            os.close(self._stop_reading)
            self._stop_reading = None
            super().disable_input()
            os.close(self._stopped)

    def write(self, data: str) -> None:
        if not _UNWANTED_MODE.fullmatch(data):
            self._writer.write(compress(data))

    def close(self) -> None:
        self._writer.drain()
        super().close()

    def run_input_thread(self) -> None:
        keyboard = Keyboard((sys.__stdin__ or sys.stdin).encoding)
        while (data := self._read(SECONDS_TO_TELL_ESCAPE if keyboard.undecided else None)) != b"":
            for event in keyboard.flush() if data is None else keyboard.feed(data):
                self.process_message(event)
        for event in keyboard.flush():
            self.process_message(event)

    def _read(self, timeout: float | None) -> bytes | None:
        """Return the next bytes, None if the time runs out, or nothing at the end of input."""
        ready, _, _ = select.select([self.fileno, self._stopped], [], [], timeout)
        if self.fileno in ready:
            with contextlib.suppress(OSError):
                return os.read(self.fileno, 65536)
        return b"" if ready else None
