"""What the terminal at the other end can do."""

import os
import sys
from typing import TextIO


def speaks_utf8() -> bool:
    """By the locale's name, since over SSH it describes a terminal on another machine."""
    if sys.platform == "win32":
        return True
    named = {name: os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")}
    if sys.flags.utf8_mode and named["LC_CTYPE"] == "C.UTF-8":
        del named["LC_CTYPE"]  # Python put it there, in place of an unusable locale (PEP 538)
    locale = next(filter(None, named.values()), "")
    return "utf8" in locale.lower().replace("-", "")


def can_redraw(stream: TextIO | None) -> bool:
    is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return stream is not None and stream.isatty() and not is_dumb


def allows_full_screen() -> bool:
    return all(map(can_redraw, (sys.stdin, sys.stdout, sys.stderr)))  # Textual draws on stderr
