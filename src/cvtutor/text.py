"""Keeping users' text as text, wherever it is sent."""

import re
import unicodedata

# Controls other than tab and newline, overrides of writing direction, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_INLINE = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])")
_MARKDOWN_BLOCK = re.compile(r"^(?=[-+=](?![\d.]))|(?:^\d+)(?=[.)](?: |$))")
_DRAWN_AS = {
    "-": "─━╌−–—",
    "|": "│▎▊▏▕",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯✓",
    "#": "┃█▉▇▆▓",
    "=": "▅▄▒",
    ".": "·▃▂▁░",
    "*": "•",
    "o": "●○",
    "x": "×✗",
    "^": "↑▲",
    "v": "↓▼",
    "<": "←",
    ">": "→▸",
    "/": "╱",
    "'": "‘’",
    '"': "“”",
}
_ASCII_LOOKALIKES = str.maketrans(
    {drawn: plain for plain, group in _DRAWN_AS.items() for drawn in group} | {"±": "+/-"}
)


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey: Escape becomes `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def shorten(text: str, width: int = 40) -> str:
    line = one_line(text)
    return line if len(line) <= width else line[: width - 1] + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def markdown_literal(text: str) -> str:
    """One line of Markdown that renders as exactly these words."""
    line = _MARKDOWN_INLINE.sub(r"\\\g<0>", one_line(text))
    return _MARKDOWN_BLOCK.sub(r"\g<0>\\", line)


def spreadsheet_literal(text: str) -> str:
    """A CSV cell that a spreadsheet will not take for a formula."""
    cell = printable(text)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def asciify(text: str) -> str:
    """The nearest ASCII. Drawing characters map one to one, so that pictures keep their shape."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII_LOOKALIKES))
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return unaccented.encode("ascii", "replace").decode()
