"""Bars, for the pages of the projected view."""

from collections.abc import Sequence

from textual.strip import Strip

from cvtutor.frontends.textual.typeset import Piece, Typesetter

SOLID, SHADED = "█", "▒"


def bar(count: int, most: int, cells: int, role: str, fill: str = SOLID) -> list[Piece]:
    """Draw a bar that is padded to `cells`. A count above zero fills at least one cell."""
    filled = max(1, round(cells * count / most)) if count else 0
    return [(fill * filled, role), (" " * (cells - filled), "text")]


def paired_bars(
    headings: tuple[str, str, str],
    rows: Sequence[tuple[str, int, int]],
    total: int,
    width: int,
    type: Typesetter,
) -> list[Strip]:
    """Draw a row for each label, with one bar for before and one for after."""
    labels = max(len(label) for label, _, _ in (headings, *rows)) + 2
    column, digits = (width - labels) // 2, len(str(total))
    cells = max(1, column - digits - 3)
    corner, left, right = headings
    return [
        type.line((corner.ljust(labels) + left.ljust(column) + right, "faint")),
        *(
            type.line(
                (f"{label:{labels}}{before:>{digits}} ", "text"),
                *bar(before, total, cells, "faint", SHADED),
                (f"  {after:>{digits}} ", "text"),
                *bar(after, total, cells, "good"),
            )
            for label, before, after in rows
        ),
    ]
