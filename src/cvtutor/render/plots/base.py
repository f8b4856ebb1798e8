"""What all kinds of plot have in common."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from msgspec.structs import asdict

from cvtutor.render.authored import Content
from cvtutor.render.plots.canvas import Canvas, Ink
from cvtutor.studies.result import Result

T = TypeVar("T")
# The fields that name a column or a figure.
_NAMING = {"at", "column", "delivered", "high", "low", "promised", "target", "x", "y", "y_with"}


class Area(NamedTuple):
    """The room that a plot has, and how to draw in it."""

    width: int
    height: int
    ascii_only: bool = False
    filled: float = 1.0  # the share of the points to draw; the axes always allow for them all

    def so_far(self, points: Sequence[T]) -> Sequence[T]:
        """Return the points that this frame of the animation shows."""
        return points[: math.ceil(len(points) * self.filled)]


class Marker(Content, frozen=True, kw_only=True):
    """A reference value: a figure of the run, by name, or a number."""

    at: str | float
    label: str
    ink: Ink = "text"

    def value(self, data: Result) -> float:
        return float(data.figures[self.at] if isinstance(self.at, str) else self.at)


class BasePlot(Content, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    """A plot that can draw itself from a result, and describe itself in words."""

    def tallest(self) -> int:
        """Return the most rows that the plot uses in its usual form."""
        return 34

    def lowest(self) -> int:
        """Return the fewest rows in which the plot can be drawn."""
        return min(6, self.tallest())

    def height_in(self, rows: int) -> int:
        """Return how many of these rows the plot wants. Some have a larger form for tall pages."""
        return min(rows, self.tallest())

    def reads(self) -> Iterator[str]:
        """Yield the columns and figures that the plot names, so that they can be checked."""
        return _names_in(self)

    def has_data(self, data: Result) -> bool:
        raise NotImplementedError

    def draw(self, data: Result, area: Area) -> Canvas:
        raise NotImplementedError

    def describe(self, data: Result) -> str:
        raise NotImplementedError


def _names_in(part: object) -> Iterator[str]:
    if isinstance(part, tuple):
        yield from chain.from_iterable(map(_names_in, part))
    elif isinstance(part, Content):
        for field, value in asdict(part).items():
            if field in _NAMING and isinstance(value, str) and value:
                yield value
            yield from _names_in(value)


def name_of(label: str) -> str:
    """Return a label without its words in brackets, such as `(lower is better)`."""
    return label.partition(" (")[0]
