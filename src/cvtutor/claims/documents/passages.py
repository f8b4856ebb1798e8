"""The passages that every reader produces, and what the readers share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

MOST_CHARACTERS = 10_000_000  # once markup and images are removed
MOST_TAGS = 2_000_000  # in HTML or XML

_IGNORE = "\ue010"  # a private-use character
_LONGEST_HEADING = 80  # characters of a column's heading that are repeated in each row

Kind = Literal["prose", "heading", "row", "code"]  # what code printed counts as code


class Passage(NamedTuple):
    """A paragraph, list item, table row or chunk of code. It keeps its line breaks."""

    text: str
    line: int
    kind: Kind = "prose"
    unit: str = "line"  # what `line` counts: "line", "cell", "page" or "paragraph"
    is_ignored: bool = False


class NoTextError(ValueError):
    """A file is undamaged, but has no text that can be read."""


def check_limit(count: int, limit: int, things: str) -> None:
    """Raise ValueError if a document has too many of something."""
    if count > limit:
        raise ValueError(f"it has more than {limit:,} {things}")


def ignore_mark(comment: str) -> str:
    """Return what a reader puts in place of a comment: a mark if it says to ignore, or nothing."""
    return _IGNORE if re.match(r"\s*cvtutor: ?ignore\b", comment, re.IGNORECASE) else ""


def apply_ignore_comments(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Mark each paragraph that contains an ignore comment, and the paragraph or table after one."""
    is_waiting = in_table = False
    for passage in passages:
        text = passage.text.replace(_IGNORE, "")
        has_comment = text != passage.text
        if not text.strip():
            is_waiting |= has_comment
            continue
        in_table = passage.kind == "row" and (is_waiting or in_table)
        if has_comment or is_waiting or in_table:
            passage = passage._replace(text=text, is_ignored=True)
        is_waiting &= passage.kind in ("heading", "code")
        yield passage


def table_row(headings: Sequence[str], cells: Sequence[str], line: int) -> Passage:
    """Write a row so that it can be read alone: `Model = forest | CV accuracy = 0.94`."""
    pairs = zip_longest(headings[: len(cells)], cells, fillvalue="")
    labelled = (
        f"{heading[:_LONGEST_HEADING]} = {cell}" if heading[:_LONGEST_HEADING].strip() else cell
        for heading, cell in pairs
        if cell.strip()
    )
    return Passage(" ".join(" | ".join(labelled).split()), line, "row")
