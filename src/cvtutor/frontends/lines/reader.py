"""Reading standard input by lines, and telling a pasted paragraph from a run of answers."""

import os
import select
import sys
import time
from collections import deque

from cvtutor.errors import InputError

LONGEST_TEXT = 100_000
SECONDS_WITHIN_A_PASTE = 0.1  # nobody begins the next answer sooner than this after Enter
_END = "\0"  # what a terminal keeps of a Ctrl+D that has not been read yet
_FULL_TERMINAL_LINE = 4096  # bytes; Linux drops what is typed beyond it, without a word


class LineReader:
    """Reads standard input. Its methods raise EOFError at the end of the input."""

    def __init__(self) -> None:
        self._ahead: deque[str] = deque()  # empty lines, or the end, that came behind a paste

    def line(self) -> str:
        if not (line := self._ahead.popleft() if self._ahead else _read_line()):
            raise EOFError
        return line

    def paragraph(self) -> str:
        """Return a line and, on a terminal, everything that was pasted with it."""
        text = self.line()
        if not sys.stdin.isatty():
            return text
        first = text
        while more := _already_typed():
            text += more if more.endswith(("\n", _END)) else more + _read_line()  # up to Enter
        if sys.platform == "linux" and len(first.encode()) >= _FULL_TERMINAL_LINE:
            raise InputError("The terminal cut that line short. Paste it as several shorter lines.")
        paragraph = text.rstrip(f" \t\n{_END}")
        behind = text[len(paragraph) :].partition("\n")[2]
        self._ahead += ["\n"] * behind.count("\n") + [""] * behind.count(_END)
        return paragraph


def _read_line() -> str:
    line = rest = sys.stdin.readline(LONGEST_TEXT)
    while len(rest) == LONGEST_TEXT and not rest.endswith("\n"):
        rest = sys.stdin.readline(LONGEST_TEXT)  # or it would answer the next questions
    return line


if sys.platform == "win32":
    import msvcrt

    def _already_typed() -> str:
        time.sleep(SECONDS_WITHIN_A_PASTE)
        lines = []
        while msvcrt.kbhit() and (line := _read_line()):
            lines.append(line)
        return "".join(lines)

else:
    import termios
    import tty

    def _already_typed() -> str:
        """Return the waiting input, including a last line that Enter has not yet ended."""
        time.sleep(SECONDS_WITHIN_A_PASTE)
        editing, at_once = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        at_once[tty.LFLAG] &= ~termios.ICANON
        at_once[tty.CC][termios.VMIN], at_once[tty.CC][termios.VTIME] = 1, 0
        data, patience = b"", 0.0
        termios.tcsetattr(sys.stdin, termios.TCSANOW, at_once)
        try:
            while select.select([sys.stdin], [], [], patience)[0] and (more := os.read(0, 65536)):
                data, patience = data + more, SECONDS_WITHIN_A_PASTE
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, editing)
        return data.decode(sys.stdin.encoding, "replace")
