"""Text-mode plots. Each kind is declared as content, draws itself and describes itself in words."""

from collections.abc import Sequence

from cvtutor.plots.base import Room
from cvtutor.plots.canvas import Canvas, Line
from cvtutor.plots.diagrams import Bars, Digits, Folds
from cvtutor.plots.distributions import Dots, Histograms
from cvtutor.plots.intervals import Intervals
from cvtutor.plots.snapshot import Snapshot
from cvtutor.plots.xy import Curve, Scatter
from cvtutor.text import asciify

__all__ = ["Curve", "Dots", "Plot", "Room", "Snapshot", "describe", "draw", "draw_text"]

Plot = Scatter | Curve | Histograms | Dots | Intervals | Bars | Folds | Digits

_GUTTER = 2
_NARROWEST = 18
_LOWEST = 6


def draw(plots: Sequence[Plot], data: Snapshot, room: Room) -> list[Line]:
    """Plots side by side, exactly filling the room; their description if they cannot fit."""
    page = Canvas(room.width, room.height)
    width = (room.width + _GUTTER) // len(plots) - _GUTTER
    if width < _NARROWEST or room.height < min(_LOWEST, *(plot.tallest() for plot in plots)):
        page.write_wrapped(describe(plots, data))
    else:
        for index, plot in enumerate(plots):
            if plot.has_data(data):
                page.paste(
                    index * (width + _GUTTER), 0, plot.draw(data, room._replace(width=width))
                )
    return page.lines()


def draw_text(plots: Sequence[Plot], data: Snapshot, room: Room) -> str:
    lines = ("".join(span.text for span in line).rstrip() for line in draw(plots, data, room))
    text = "\n".join(lines).strip("\n")
    return asciify(text) if room.ascii_only else text


def describe(plots: Sequence[Plot], data: Snapshot) -> str:
    return " ".join(plot.describe(data) for plot in plots if plot.has_data(data))
