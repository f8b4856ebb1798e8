"""Plots of how one quantity is distributed."""

import statistics
from collections import Counter
from collections.abc import Sequence

from cvtutor.render.authored import Content
from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.base import Area, BasePlot, Marker, name_of
from cvtutor.render.plots.canvas import Canvas, Ink, Span
from cvtutor.render.plots.chart import Chart
from cvtutor.studies.result import Result

_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Series(Content, frozen=True, kw_only=True):
    column: str
    label: str
    ink: Ink = "accent"


class Distribution(BasePlot, frozen=True, kw_only=True):
    """Values along one axis, with an upright line at a reference value."""

    x_label: str
    x_covers: tuple[float, ...] = ()
    mark: Marker | None = None

    def _chart(self, data: Result, area: Area, values: Sequence[float], heading: str) -> Chart:
        marks = [self.mark.value(data)] if self.mark else []
        x_axis = Axis.around([*values, *marks, *self.x_covers], area.width // 8, self.x_label)
        chart = Chart(area, x_axis, Axis(0, 1, {}, heading))
        if self.mark:
            chart.rule_up(marks[0], "│", self.mark.ink)
        return chart

    def _legend(self) -> list[Span]:
        return [Span(f"vertical line: {self.mark.label}", self.mark.ink)] if self.mark else []

    def _spread(self, data: Result, values: Sequence[float]) -> str:
        words = (
            f"{len(values):,} values from {min(values):.3g} to {max(values):.3g}, with mean "
            f"{statistics.fmean(values):.3g} and SD {statistics.pstdev(values):.2g}"
        )
        if self.mark:
            mark = self.mark.value(data)
            below = sum(value < mark for value in values)
            words += f"; {below:,} lie below the line at {mark:.3g} ({self.mark.label})"
        return words + "."


class Histograms(Distribution, frozen=True, kw_only=True):
    """Histograms above one another on a shared axis. Each is scaled to its own peak."""

    series: tuple[Series, ...]

    def has_data(self, data: Result) -> bool:
        return all(data.column(series.column) for series in self.series)

    def draw(self, data: Result, area: Area) -> Canvas:
        columns = [data.column(series.column) for series in self.series]
        heading = "Histograms" if len(columns) > 1 else "Histogram"
        chart = self._chart(data, area, [v for column in columns for v in column], heading)
        band = chart.rows // len(columns)
        for index, (series, values) in enumerate(zip(self.series, columns, strict=True)):
            floor = band * (len(columns) - 1 - index)
            peak = max(Counter(map(chart.column, values)).values())
            for column, count in Counter(map(chart.column, area.so_far(values))).items():
                eighths = max(1, round((8 * band - 3) * count / peak))
                for row, below in enumerate(range(0, eighths, 8), floor):
                    chart.put(column, row, _EIGHTHS[min(8, eighths - below)], series.ink)
            left = max(0, chart.columns - len(series.label))
            chart.put(left, floor + min(band - 1, 1), series.label, series.ink)
        if self.mark:
            chart.rule_through_bars(self.mark.value(data), self.mark.ink)
            chart.mark_axis(self.mark.value(data), self.mark.ink)
            chart.legend(self._legend())
        return chart.canvas

    def describe(self, data: Result) -> str:
        spreads = (
            f"{series.label}: {self._spread(data, data.column(series.column))}"
            for series in self.series
        )
        return " ".join([f"A histogram. Across: {name_of(self.x_label)}.", *spreads])


class Band(Content, frozen=True, kw_only=True):
    low: float
    high: float
    label: str


class Dots(Distribution, frozen=True, kw_only=True):
    """One dot for each value, stacked where values coincide, with any intervals above them."""

    column: str
    heading: str
    ink: Ink = "accent"
    published: Marker | None = None
    bands: tuple[Band, ...] = ()

    def tallest(self) -> int:
        return 12 + 2 * len(self.bands)

    def has_data(self, data: Result) -> bool:
        return bool(data.column(self.column))

    def draw(self, data: Result, area: Area) -> Canvas:
        values = data.column(self.column)
        published = [self.published.value(data)] if self.published else []
        ends = [end for band in self.bands for end in (band.low, band.high)]
        chart = self._chart(data, area, [*values, *published, *ends], self.heading)
        legend = self._legend()
        if self.published:
            chart.rule_up(published[0], ":", "trend")
            legend.append(Span(f"dotted line: {self.published.label}", "trend"))
        for index, band in enumerate(self.bands):
            self._draw_band(chart, data, band, row=chart.rows - 2 * index - 2)
        tallest = max(1, chart.rows - 2 * len(self.bands))
        for column, count in Counter(map(chart.column, area.so_far(values))).items():
            for row in range(min(count, tallest)):
                chart.put(column, row, "●", self.ink)
            if count > tallest:
                chart.put(column, tallest - 1, "+", self.ink)
                legend.append(Span("+ several", self.ink))
        chart.legend(dict.fromkeys(legend))
        return chart.canvas

    def _draw_band(self, chart: Chart, data: Result, band: Band, row: int) -> None:
        left, right = chart.column(band.low), chart.column(band.high)
        centred = (left + right - len(band.label)) // 2
        chart.put(
            max(0, min(centred, chart.columns - len(band.label))), row + 1, band.label, "trend"
        )
        chart.put(left, row, f"├{'─' * (right - left - 1)}┤", "trend")
        if self.mark and band.low <= self.mark.value(data) <= band.high:
            chart.put(chart.column(self.mark.value(data)), row, "┼", "text")

    def describe(self, data: Result) -> str:
        words = [
            f"A dot plot. {name_of(self.x_label)}: {self._spread(data, data.column(self.column))}"
        ]
        if self.published:
            words.append(
                f"A dotted line marks {self.published.value(data):.3g} ({self.published.label})."
            )
        words += [f"The {b.label} runs from {b.low:.3g} to {b.high:.3g}." for b in self.bands]
        return " ".join(words)
