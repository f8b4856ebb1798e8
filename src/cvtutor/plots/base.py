"""What every kind of plot has in common."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from cvtutor.plots.canvas import Canvas
from cvtutor.plots.snapshot import Snapshot

T = TypeVar("T")


class Room(NamedTuple):
    width: int
    height: int
    ascii_only: bool = False
    filled: float = 1.0  # the share of the points to draw; the axes always allow for them all

    def so_far(self, points: Sequence[T]) -> Sequence[T]:
        return points[: math.ceil(len(points) * self.filled)]


class Content(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Anything that an author writes in `exercises/`. A misspelt field is an error."""


class Mark(Content, frozen=True, kw_only=True):
    """A reference value: a figure of the run, by name, or a number."""

    at: str | float
    label: str

    def value(self, data: Snapshot) -> float:
        return float(data.figures[self.at] if isinstance(self.at, str) else self.at)


class BasePlot(Content, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    def tallest(self) -> int:
        """More rows than this would only be empty."""
        return 34

    def has_data(self, data: Snapshot) -> bool:
        raise NotImplementedError

    def draw(self, data: Snapshot, room: Room) -> Canvas:
        raise NotImplementedError

    def describe(self, data: Snapshot) -> str:
        raise NotImplementedError


def name_of(label: str) -> str:
    """An axis label without its aside: `CV error (lower is better)` is `CV error`."""
    return label.partition(" (")[0]
