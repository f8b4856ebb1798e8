"""Bars and columns, for the pages of the projected view."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.strip import Strip

from cvtutor.tui.typeset import BLANK, Piece

SOLID, SHADED = "█", "▒"


def bar(count: int, most: int, cells: int, role: str, fill: str = SOLID) -> list[Piece]:
    """Always `cells` wide. Anything above nothing gets at least one cell."""
    filled = max(1, round(cells * count / most)) if count else 0
    return [(fill * filled, role), (" " * (cells - filled), "text")]


def beside(left: Sequence[Strip], right: Sequence[Strip], column: int) -> list[Strip]:
    rows = zip_longest(left, right, fillvalue=BLANK)
    return [one.adjust_cell_length(column) + other for one, other in rows]


def stacked(*groups: Sequence[Strip], gap: int = 1) -> list[Strip]:
    lines: list[Strip] = []
    for group in filter(None, groups):
        lines += [*[BLANK] * gap, *group] if lines else group
    return lines
