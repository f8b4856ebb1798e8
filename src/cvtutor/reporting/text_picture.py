"""A chart's intervals as a text-mode plot."""

from cvtutor.render.plots.base import Area, BasePlot
from cvtutor.render.plots.canvas import Canvas
from cvtutor.reporting.chart import Chart
from cvtutor.studies.result import Result
from cvtutor.text import one_line, shorten

_ROWS_AROUND = 5  # the heading, an empty row, the reference's name, the axis and its ticks
_COLUMNS_A_TICK = 10


class IntervalBars(BasePlot, frozen=True, kw_only=True):
    """One horizontal bar for each interval, and a vertical line at the reference."""

    chart: Chart

    def tallest(self) -> int:
        return len(self.chart.drawn) + _ROWS_AROUND

    def has_data(self, data: Result) -> bool:
        return bool(self.chart.estimates)

    def describe(self, data: Result) -> str:
        return self.chart.description()

    def draw(self, data: Result, area: Area) -> Canvas:
        chart, canvas = self.chart, Canvas(area.width, area.height)
        drawn = chart.drawn[: max(1, area.height - _ROWS_AROUND)]
        names = [shorten(estimate.name, area.width // 3) for estimate in drawn]
        left = max(map(len, names)) + 2
        columns, bottom = area.width - left - 1, len(drawn) + 3
        axis = chart.axis(columns // _COLUMNS_A_TICK)

        def column(value: float) -> int:
            return left + axis.cell(value, columns)

        def centred(value: float, text: str) -> int:
            return max(0, min(column(value) - len(text) // 2, area.width - len(text)))

        canvas.write(0, 0, one_line(chart.heading))
        canvas.write(left, bottom, "─" * columns, "faint")
        free = 0
        for tick, label in axis.ticks.items():
            if (start := centred(tick, label)) >= free:
                canvas.write(column(tick), bottom, "┬", "faint")
                canvas.write(start, bottom + 1, label, "faint")
                free = start + len(label) + 1
        if reference := chart.reference:
            at = column(reference.value)
            room = max(at - left, area.width - at) - 2
            name = shorten(reference.name, room)
            if len(name) + 2 <= area.width - at:
                canvas.write(at, 1, f"┌ {name}", "trend")
            else:
                canvas.write(at - len(name) - 1, 1, f"{name} ┐", "trend")
            for row in range(2, bottom):
                canvas.write(column(reference.value), row, "│", "trend")
        for row, (name, estimate) in enumerate(zip(names, drawn, strict=True), 2):
            canvas.write(0, row, name)
            if estimate.interval:
                low, high = map(column, estimate.interval)
                canvas.write(low, row, "├" + "─" * (high - low - 1), chart.ink)
                canvas.write(high, row, "┤", chart.ink)
            canvas.write(column(estimate.value), row, "●", chart.ink)
        return canvas
