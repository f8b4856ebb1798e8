"""Plots of one quantity against another."""

import math
import statistics
from collections.abc import Callable, Mapping, Sequence

from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.base import Area, BasePlot, Marker, name_of
from cvtutor.render.plots.canvas import Canvas, Ink, Span
from cvtutor.render.plots.chart import Chart, Point, rows_inside
from cvtutor.studies.result import Result

_COLUMNS_PER_TICK = 8
_FEWEST_FOR_A_TREND = 20
_MOST_LARGE_POINTS = 400  # more than this are drawn as braille dots, which are too faint for a few
_POINTS = {1: Span("•", "some"), 2: Span("●", "some"), 4: Span("■", "many")}
_ASCII_POINTS = {1: Span("*", "some"), 2: Span("o", "some"), 4: Span("@", "many")}


class Scatter(BasePlot, frozen=True, kw_only=True):
    """Points, with up to three lines.

    The diagonal shows what x claims, so it has x's colour. The trend is the least-squares line
    through the points, and has y's colour.
    """

    x: str
    y: str
    x_label: str
    y_label: str
    x_ink: Ink = "cv"
    y_ink: Ink = "truth"
    x_covers: tuple[float, ...] = ()  # values that the axis must reach, to fix it from the start
    y_covers: tuple[float, ...] = ()
    y_with: str = ""  # a neighbouring plot's column, so that their slopes can be compared
    diagonal: str = ""  # a label for the line x = y
    level: Marker | None = None
    trend: bool = False
    percent: bool = False  # both axes are shares
    unit: str = "models"  # what the points are, for the legend

    def has_data(self, data: Result) -> bool:
        return self.x in data.columns and self.y in data.columns and bool(data.rows(self.x, self.y))

    def draw(self, data: Result, area: Area) -> Canvas:
        points = data.rows(self.x, self.y)
        shown = area.so_far(points)
        chart = self._chart(data, area)
        room = min(_MOST_LARGE_POINTS, 0.4 * chart.columns * chart.rows)
        is_crowd = max(len(points), data.total) > room
        legend = []
        if is_crowd:
            chart.cloud(shown, tinted=area.filled == 1)  # tinting every frame would cost bytes
        else:
            marks = _ASCII_POINTS if area.ascii_only else _POINTS
            legend += self._density_legend(marks, chart.dots(shown, marks))
        if self.level:
            chart.rule_across(self.level.value(data), "─", "faint", every=2)
            legend.append(Span(f"─ {self.level.label}", "faint"))
        lines = []
        if self.trend and (fitted := _trend(shown)):
            cells = chart.line(fitted.intercept, fitted.slope, self.y_ink, over=is_crowd)
            lines.append((cells, "trend", self.y_ink))
        if self.diagonal:
            lines.append((chart.line(0, 1, self.x_ink, over=True), self.diagonal, self.x_ink))
        for cells, label, ink in lines:
            if cells and not chart.label(cells, label, ink):
                legend.append(Span(f"· {label}", ink))
        chart.legend(legend)
        return chart.canvas

    def _chart(self, data: Result, area: Area) -> Chart:
        xs, ys = _bulk(data.column(self.x)), _bulk(data.column(self.y))
        if self.y_with:
            ys += _bulk(data.column(self.y_with))
        x = Axis.around([*xs, *self.x_covers], area.width // _COLUMNS_PER_TICK, self.x_label)
        y = Axis.upright([*ys, *self.y_covers], rows_inside(area), f"↑ {self.y_label}")
        if self.percent:
            x, y = x.in_percent(), y.in_percent()
        return Chart(area, x._replace(ink=self.x_ink), y._replace(ink=self.y_ink))

    def _density_legend(self, marks: Mapping[int, Span], used: set[int]) -> list[Span]:
        if used <= {1}:
            return []
        counts = {1: f"1 {self.unit.removesuffix('s')}", 2: "2-3", 4: "4 or more"}
        return [Span(f"{mark.text} {counts[key]}", mark.role) for key, mark in marks.items()]

    def describe(self, data: Result) -> str:
        points = sorted(data.rows(self.x, self.y))
        xs, ys = [x for x, _ in points], [y for _, y in points]
        across, up = name_of(self.x_label), name_of(self.y_label)
        words = (
            f"A scatter plot of {len(points):,} points. Across: {across}, from {min(xs):.3g} to "
            f"{max(xs):.3g}. Up: {up}, from {min(ys):.3g} to {max(ys):.3g}."
        )
        if third := len(points) // 3:
            words += (
                f" The left third of the points has mean height {statistics.fmean(ys[:third]):.3f}"
                f" and the right third {statistics.fmean(ys[-third:]):.3f}."
            )
        if self.level:
            words += f" A level line marks {self.level.label}, at {self.level.value(data):.3f}."
        if self.diagonal:
            words += f" The diagonal is labelled: {self.diagonal}."
        if self.trend and (fitted := _trend(points)):
            words += f" The trend line has slope {fitted.slope:z.2f}."
        return words


def _bulk(values: list[float]) -> list[float]:
    """Return the range. Of many values, the outer 0.5% are left out so that the rest show."""
    ordered, strays = sorted(values), len(values) // 200 if len(values) > _MOST_LARGE_POINTS else 0
    return [ordered[strays], ordered[-1 - strays]]


def _trend(points: Sequence[Point]) -> "statistics.LinearRegression | None":
    xs, ys = [x for x, _ in points], [y for _, y in points]
    is_enough = len(points) >= _FEWEST_FOR_A_TREND and min(xs) < max(xs)
    return statistics.linear_regression(xs, ys) if is_enough else None


class Curve(BasePlot, frozen=True, kw_only=True):
    """A line through two lists of figures, with bars of two standard errors if the run has them."""

    x: str
    y: str
    x_label: str
    y_label: str
    y_covers: tuple[float, ...] = ()
    ink: Ink = "accent"
    log_x: bool = False
    level: Marker | None = None
    point: tuple[float, float] | None = None  # mark this one point instead of all

    def has_data(self, data: Result) -> bool:
        return bool(self._points(data))

    def draw(self, data: Result, area: Area) -> Canvas:
        points = self._points(data)
        place: Callable[[float], float] = math.log10 if self.log_x else float
        x_axis = Axis.around(
            (place(x) for x, _, _ in points), area.width // _COLUMNS_PER_TICK, self.x_label
        )
        if self.log_x:
            x_axis = x_axis._replace(ticks={place(x): f"{x:.0f}" for x, _, _ in points})
        heights = [y + side * reach for _, y, reach in points for side in (-1, 1)]
        levels = [self.level.value(data)] if self.level else []
        y_axis = Axis.upright(
            [*heights, *levels, *self.y_covers], rows_inside(area), f"↑ {self.y_label}"
        )
        chart = Chart(area, x_axis, y_axis)
        chart.trace([(place(x), y) for x, y, _ in points], "some")
        if self.level:
            chart.rule_across(levels[0], "─", "faint", every=2)
            chart.legend([Span(f"─ {self.level.label}", "faint")])
        for x, y, reach in [(*self.point, 0.0)] if self.point else points:
            column = chart.column(place(x))
            arm = int(reach * (chart.rows - 1) / (y_axis.high - y_axis.low))
            for row in range(chart.row(y) - arm, chart.row(y) + arm + 1):
                chart.put(column, row, "│", self.ink)
            chart.put(column, chart.row(y), "●", self.ink)
        return chart.canvas

    def describe(self, data: Result) -> str:
        points = self._points(data)
        spoken = points[:: math.ceil(len(points) / 8)]
        values = "; ".join(f"{y:.3g} at {x:,.0f}" for x, y, _ in spoken)
        return f"A curve. Across: {name_of(self.x_label)}. Up: {name_of(self.y_label)}: {values}."

    def _points(self, data: Result) -> list[tuple[float, float, float]]:
        xs, ys = data.figures.get(self.x, []), data.figures.get(self.y, [])
        errors = data.errors.get(self.y, [0.0] * len(ys))
        return [
            (x, y, 2 * error if math.isfinite(error) else 0.0)
            for x, y, error in zip(xs, ys, errors, strict=True)
            if math.isfinite(y)
        ]
