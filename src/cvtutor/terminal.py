"""What the terminal at the other end can do."""

import io
import os
import sys
from typing import TextIO


def prepare_streams() -> None:
    """Make files and pipes UTF-8 on every system, and replace a closed stream by an empty one."""
    for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def speaks_utf8() -> bool:
    """Return whether the locale's name says UTF-8. Over SSH it describes the user's terminal."""
    if sys.platform == "win32":
        return True
    environment = os.environ
    if sys.flags.utf8_mode and environment.get("LC_CTYPE") == "C.UTF-8":
        import psutil

        # Python puts that in place of a locale that this machine lacks (PEP 538), such as the
        # plain "UTF-8" that a Mac sends. The system remembers what was there.
        environment = psutil.Process().environ()
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    return "utf8" in locale.lower().replace("-", "")


def can_redraw(stream: TextIO | None) -> bool:
    is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return stream is not None and stream.isatty() and not is_dumb


def allows_full_screen() -> bool:
    return all(map(can_redraw, (sys.stdin, sys.stdout, sys.stderr)))  # Textual draws on stderr
