"""Keeping users' text as text, wherever it is sent."""

import re

# Controls other than tab and newline, overrides of writing direction, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?<=\d)[.)](?=\s|$)", re.MULTILINE)


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey: Escape becomes `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def shorten(text: str, width: int = 40) -> str:
    line = one_line(text)
    return line if len(line) <= width else line[: width - 1] + "…"


def markdown_literal(text: str) -> str:
    """One line of Markdown that renders as exactly these words."""
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", one_line(text))


def spreadsheet_literal(text: str) -> str:
    """A CSV cell that a spreadsheet will not take for a formula."""
    cell = printable(text)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
