"""What every reader produces."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

_LONGEST_HEADING = 80  # characters of a column's heading that are repeated in each row


class Block(NamedTuple):
    """A paragraph, heading, list item or table row, without markup and with its line breaks."""

    text: str
    line: int
    place: str = ""  # "cell 4", where people do not count lines; `line` then holds the 4


def table_row(headings: Sequence[str], cells: Sequence[str]) -> str:
    """A row as a phrase that stands alone: `Model = forest | CV accuracy = 0.94`."""
    pairs = zip_longest(headings[: len(cells)], cells, fillvalue="")
    labelled = (
        f"{heading[:_LONGEST_HEADING]} = {cell}" if heading.strip() else cell
        for heading, cell in pairs
        if cell.strip()
    )
    return " ".join(" | ".join(labelled).split())


def unix_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
