"""Making users' text safe to show on a terminal, in Markdown or in a spreadsheet."""

import re
import unicodedata
from functools import lru_cache

# Controls other than tab and newline, overrides of writing direction, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKDOWN_INLINE = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])")
_MARKDOWN_BLOCK = re.compile(r"^(?=[-+=](?![\d.]))|(?:^\d+)(?=[.)](?: |$))")
_DRAWN_AS = {
    "-": "─━╌−–—",
    "|": "│╵╷▎▊▏▕",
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
    """Return printable text on one line, with single spaces between its words."""
    return " ".join(printable(text).split())


def shorten(text: str, width: int = 40) -> str:
    """Return one printable line of at most `width` characters, ending in `…` if it was cut."""
    line = one_line(text)
    return line if len(line) <= width else line[: width - 1] + "…"


def capitalised(text: str) -> str:
    """Return the text with a capital first letter, and the other letters unchanged."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as `1 row` or `1,200 rows`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=1024)  # a report repeats the same questions for every learner
def markdown_literal(text: str) -> str:
    """Escape text as one line of Markdown that shows exactly these words."""
    line = _MARKDOWN_INLINE.sub(r"\\\g<0>", one_line(text))
    return _MARKDOWN_BLOCK.sub(r"\g<0>\\", line)


def spreadsheet_literal(text: str) -> str:
    """Escape a CSV cell so that a spreadsheet will not run it as a formula."""
    cell = printable(text)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def asciify(text: str) -> str:
    """Convert text to ASCII. Each drawing character becomes one, so plots keep their shape."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII_LOOKALIKES))
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return unaccented.encode("ascii", "replace").decode()
