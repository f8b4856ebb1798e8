"""A grid of characters, each with an ink that a theme turns into a colour."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

Ink = Literal[
    "text",
    "faint",
    "accent",  # a quantity that is none of the next three
    "cv",  # anything that cross-validation measured
    "truth",  # a true error
    "held_out",  # a score on a test set
    "miss",
    "trend",
    "few",  # three shades of points, by density
    "some",
    "many",
]


INVERTED = 4  # a tint that fills the cell with its ink, and cuts the character out of it


class Span(NamedTuple):
    text: str
    role: Ink


class Run(NamedTuple):
    """Neighbouring cells that look the same."""

    text: str
    role: Ink
    tint: int


Line = list[Run]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells: list[list[tuple[str, Ink]]] = [[(" ", "text")] * width for _ in range(height)]
        self._tints: dict[tuple[int, int], int] = {}

    def write(self, column: int, row: int, text: str, role: Ink = "text") -> None:
        """Write text along a row. Whatever falls outside the canvas is dropped."""
        if 0 <= row < self.height:
            for place, character in enumerate(text, column):
                if 0 <= place < self.width:
                    self._cells[row][place] = (character, role)

    def tint(self, column: int, row: int, strength: int) -> None:
        """Give a cell a background of strength 1 to 3, which stays whatever is written there."""
        self._tints[column, row] = strength

    def cross(self, column: int, row: int, ink: Ink) -> None:
        """Draw one cell of an upright line, without leaving a gap in a bar that it crosses."""
        if self.read(column, row) == "█":
            self.tint(column, row, INVERTED)
            ink = self._cells[row][column][1]
        self.write(column, row, "│", ink)

    def read(self, column: int, row: int) -> str:
        inside = 0 <= row < self.height and 0 <= column < self.width
        return self._cells[row][column][0] if inside else ""

    def write_wrapped(self, text: str) -> None:
        for row, line in enumerate(textwrap.wrap(text, max(1, self.width))):
            self.write(0, row, line)

    def paste(self, column: int, row: int, other: "Canvas") -> None:
        for target, cells in zip(self._cells[row:], other._cells, strict=False):
            target[column : column + other.width] = cells[: self.width - column]
        self._tints |= {(column + x, row + y): tint for (x, y), tint in other._tints.items()}

    def lines(self) -> list[Line]:
        return [list(self._runs(row)) for row in range(self.height)]

    def _runs(self, row: int) -> Iterator[Run]:
        cells = (
            (character, role, self._tints.get((column, row), 0))
            for column, (character, role) in enumerate(self._cells[row])
        )
        for look, run in groupby(cells, key=lambda cell: cell[1:]):
            yield Run("".join(cell[0] for cell in run), *look)
