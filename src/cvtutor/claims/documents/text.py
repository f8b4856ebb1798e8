"""Read plain text, with the fenced code and pipe tables that people paste from Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from cvtutor.claims.documents.passages import Passage, ignore_mark, table_row

_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)])\s+")
_FENCE = re.compile(r"\s*(```+(?=[^`]*$)|~~~+(?=[^~]*$))")
_HEADING = re.compile(r"#{1,6} ")
_COMMENT = re.compile(r"\s*(?:<!--|\.\.|#|%|//)(.*)")
_RULE = "-=~_*^`|: \t"

NumberedLine = tuple[int, str]


def text_passages(text: str, first_line: int = 1) -> Iterator[Passage]:
    lines = text.split("\n")
    labelled = zip(_kinds(lines), enumerate(lines, first_line), strict=True)
    for kind, run in groupby(labelled, key=lambda pair: pair[0]):
        numbered = [line for _, line in run]
        if kind == "code":
            yield Passage("\n".join(line for _, line in numbered), numbered[0][0], "code")
        else:
            yield from _rows(numbered) if kind == "row" else _paragraphs(numbered)


def _kinds(lines: list[str]) -> list[str]:
    """Label each line. A fence that never closes, or that underlines a heading, is not code."""
    kinds = ["row" if line.startswith("|") else "prose" for line in lines]
    fence, start = "", 0
    for at, line in enumerate(lines):
        if not (found := _FENCE.match(line)):
            continue
        is_underline = line.strip() == found[1] and len(found[1]) > len("```")
        if fence and found[1].startswith(fence):
            fence, kinds[start : at + 1] = "", ["code"] * (at + 1 - start)
        elif not fence and not is_underline:
            fence, start = found[1], at
    return kinds


def _rows(lines: list[NumberedLine]) -> Iterator[Passage]:
    rows = [(number, line.strip("| ").split("|")) for number, line in lines]
    has_headings = len(rows) > 2 and not "".join(rows[1][1]).strip(_RULE)
    for number, cells in rows[2:] if has_headings else rows:
        yield table_row(rows[0][1] if has_headings else [], cells, number)


def _paragraphs(lines: list[NumberedLine]) -> Iterator[Passage]:
    held: list[str] = []
    for number, line in [*lines, (lines[-1][0] + 1, "")]:
        bullet, heading, is_blank = _BULLET.match(line), _HEADING.match(line), not line.strip(_RULE)
        mark = ignore_mark(comment[1]) if (comment := _COMMENT.match(line)) else ""
        if held and (bullet or heading or is_blank or mark):
            yield Passage("\n".join(held), number - len(held))
            held = []
        if mark:
            yield Passage(mark + line.partition("-->")[2], number)
        elif heading:
            yield Passage(line[heading.end() :], number, "heading")
        elif not is_blank:
            held.append(line[bullet.end() :] if bullet else line)
