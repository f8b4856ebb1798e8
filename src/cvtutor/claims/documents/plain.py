"""Plain text. Fenced code and pipe tables are known here too, since people paste Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from cvtutor.claims.documents.blocks import Block, table_row, unix_newlines

_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)])\s+")
_FENCE = re.compile(r"\s*(```+(?=[^`]*$)|~~~(?=[^~]*$))")
_HEADING = re.compile(r"#{1,6} ")
_RULE = "-=~_*^|: \t"

Line = tuple[int, str]


def plain_blocks(text: str) -> Iterator[Block]:
    for is_table, lines in groupby(_outside_code(text), key=lambda line: line[1].startswith("|")):
        read = _rows if is_table else _paragraphs
        yield from read(lines)


def _outside_code(text: str) -> Iterator[Line]:
    """The numbered lines, with those of fenced code left blank."""
    fence = ""
    for number, line in enumerate(unix_newlines(text).split("\n"), start=1):
        found = _FENCE.match(line)
        yield number, "" if fence or found else line
        if found and found[1].startswith(fence):
            fence = "" if fence else found[1]


def _rows(lines: Iterator[Line]) -> Iterator[Block]:
    rows = [(number, line.strip("| ").split("|")) for number, line in lines]
    has_headings = len(rows) > 2 and not "".join(rows[1][1]).strip(_RULE)
    headings = rows[0][1] if has_headings else []
    for number, cells in rows[2:] if has_headings else rows:
        yield Block(table_row(headings, cells), number)


def _paragraphs(lines: Iterator[Line]) -> Iterator[Block]:
    held: list[str] = []
    start = 0
    for number, line in lines:
        bullet, heading, is_blank = _BULLET.match(line), _HEADING.match(line), not line.strip(_RULE)
        if held and (bullet or heading or is_blank):
            yield Block("\n".join(held), start)
            held = []
        if heading:
            yield Block(line[heading.end() :], number)
        elif not is_blank:
            start = start if held else number
            held.append(line[bullet.end() :] if bullet else line)
    if held:
        yield Block("\n".join(held), start)
