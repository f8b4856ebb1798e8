"""Text-mode plots. Each kind is declared as content, draws itself and describes itself in words."""

from collections.abc import Sequence

from cvtutor.render.plots.bars import Bars, Levels, Promises
from cvtutor.render.plots.base import Area, BasePlot
from cvtutor.render.plots.canvas import Canvas, Line
from cvtutor.render.plots.diagrams import Clouds, Digits, FoldDiagram
from cvtutor.render.plots.distributions import Dots, Histograms
from cvtutor.render.plots.fitted_line import FittedLine
from cvtutor.render.plots.intervals import Intervals
from cvtutor.render.plots.xy import Curve, Scatter
from cvtutor.studies.result import Result
from cvtutor.text import asciify

__all__ = ["Area", "BasePlot", "Curve", "Dots", "Plot", "describe", "draw", "draw_text"]

Plot = (
    Scatter
    | Curve
    | Histograms
    | Dots
    | Intervals
    | Bars
    | Levels
    | Promises
    | FoldDiagram
    | Clouds
    | Digits
    | FittedLine
)

_GUTTER = 3
_NARROWEST = 17


def draw(plots: Sequence[BasePlot], data: Result, area: Area) -> list[Line]:
    """Draw plots side by side, filling the area. If they cannot fit, write their description."""
    page = Canvas(area.width, area.height)
    width = (area.width + _GUTTER) // len(plots) - _GUTTER
    if width < _NARROWEST or area.height < max(plot.lowest() for plot in plots):
        page.write_wrapped(describe(plots, data))
    else:
        for index, plot in enumerate(plots):
            if plot.has_data(data):
                page.paste(
                    index * (width + _GUTTER), 0, plot.draw(data, area._replace(width=width))
                )
    return page.lines()


def draw_text(plots: Sequence[BasePlot], data: Result, area: Area) -> str:
    lines = ("".join(span.text for span in line).rstrip() for line in draw(plots, data, area))
    text = "\n".join(lines).strip("\n")
    return asciify(text) if area.ascii_only else text


def describe(plots: Sequence[BasePlot], data: Result) -> str:
    return " ".join(plot.describe(data) for plot in plots if plot.has_data(data))
