"""Intervals side by side, each shifted so that its true value lies on one line."""

from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.base import Area, BasePlot
from cvtutor.render.plots.canvas import Canvas, Span
from cvtutor.render.plots.chart import Chart, rows_inside
from cvtutor.studies.result import Result

_MOST = 100


class Intervals(BasePlot, frozen=True, kw_only=True):
    low: str
    high: str
    target: str  # a column or a figure
    heading: str
    y_covers: tuple[float, ...] = ()

    def has_data(self, data: Result) -> bool:
        return bool(data.column(self.low))

    def draw(self, data: Result, area: Area) -> Canvas:
        intervals = self._offsets(data)
        ends = sorted(end for interval in intervals for end in interval)
        spared = len(ends) // 50  # a few long intervals may run off, so that the rest can be seen
        reach = [ends[spared], ends[-1 - spared], 0, *self.y_covers]
        y_axis = Axis.upright(reach, rows_inside(area), self.heading)
        y_axis.ticks[0.0] = "truth"
        columns = area.width - 1 - max(map(len, y_axis.ticks.values()))
        intervals = intervals[:columns]
        count = len(intervals)
        ticks = {float(n): str(n) for n in range(10, count + 1, 10)}
        x_axis = Axis(1, columns, ticks, f"The first {count} data sets (one interval for each)")
        if columns >= 3 * count // 2:  # room to spread them out
            x_axis = x_axis._replace(high=max(2, count))
        chart = Chart(area, x_axis, y_axis)
        chart.rule_across(0, "─", "truth")
        zero = chart.row(0)
        for number, (low, high) in enumerate(area.so_far(intervals), 1):
            column, bottom, top = chart.column(number), chart.row(low), chart.row(high)
            covers = low <= 0 <= high
            if not covers:  # however near a miss, it must show on its own side of the line
                bottom, top = (
                    (bottom, max(top, zero + 1)) if low > 0 else (min(bottom, zero - 1), top)
                )
            for row in range(max(0, bottom), min(top + 1, chart.rows)):
                chart.put(column, row, "│" if covers else "┃", "some" if covers else "miss")
            chart.put(column, zero, "┼" if covers else "x", "truth" if covers else "miss")
        chart.legend([Span("┼ right", "truth"), Span("x wrong", "miss")])
        return chart.canvas

    def describe(self, data: Result) -> str:
        intervals = self._offsets(data)
        above = sum(low > 0 for low, _ in intervals)
        below = sum(high < 0 for _, high in intervals)
        return (
            f"{self.heading}: of the first {len(intervals)} intervals, "
            f"{len(intervals) - above - below} contain the true value, {below} lie wholly below it "
            f"and {above} wholly above."
        )

    def _offsets(self, data: Result) -> list[tuple[float, float]]:
        rows = data.rows(self.low, self.high, self.target)[:_MOST]
        return [(low - target, high - target) for low, high, target in rows]
