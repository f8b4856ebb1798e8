"""A few points with their fitted line, and meters for the line's errors."""

import math
from typing import Literal

from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.base import Area, BasePlot
from cvtutor.render.plots.canvas import Canvas, Ink, Span
from cvtutor.render.plots.chart import Chart
from cvtutor.studies.result import Result

Meter = Literal["distance", "cv", "err_xy"]

_METERS: dict[Meter, tuple[str, Ink]] = {
    "distance": ("Distance", "cv"),
    "cv": ("CV error", "cv"),
    "err_xy": ("True error", "truth"),
}
_FULL_SCALE = 4.5
_SIDE_WIDTH = 20  # of the meters, where they stand beside the chart
_LABEL_WIDTH = 14
_ROWS_FOR_EVERY_MISS = 14  # with fewer rows, twelve misses hide the two lines


class FittedLine(BasePlot, frozen=True, kw_only=True):
    """One data set from `twelve_points.measure`.

    The axes are fixed, so that a learner can see what moves and what does not.
    """

    data_set: str = "A"
    named: bool = False  # one of two: it has a heading, and its meters go underneath
    true_line: bool = False
    meters: tuple[Meter, ...] = ()
    reach: float  # the y axis runs this far on each side of zero

    def has_data(self, data: Result) -> bool:
        return f"{self.data_set}.y" in data.columns

    def draw(self, data: Result, area: Area) -> Canvas:
        canvas = Canvas(area.width, area.height)
        if self.named:
            top = area.height - len(self.meters)
            canvas.paste(0, 0, self._chart(data, area._replace(height=top)))
            for row, meter in enumerate(self.meters, top):
                self._meter_in_a_line(canvas, row, data, meter)
        else:
            width = max(16, area.width - _SIDE_WIDTH - 3)
            canvas.paste(0, 0, self._chart(data, area._replace(width=width)))
            for index, meter in enumerate(self.meters):
                top = max(0, area.height // 2 - 3) + 4 * index
                self._meter_in_a_box(canvas, width + 3, top, data, meter)
        return canvas

    def describe(self, data: Result) -> str:
        count, slope = len(data.column("x")), self._figure(data, "slope")
        words = [f"Data set {self.data_set}:"] if self.named else []
        if "held_out" in data.figures:
            words.append(
                f"Point {data.figures['held_out'] + 1} is held out. The line fitted to the other "
                f"{count - 1} points has slope {slope:z.2f}."
            )
        else:
            words.append(f"The line fitted to {count} points has slope {slope:z.2f}.")
        if self.true_line:
            words.append(f"The true line has slope {data.figures['true_slope']:.2f}.")
        for meter in self.meters:
            change = self._change(data, meter)
            value = f"{_METERS[meter][0]} {self._figure(data, meter):.2f}"
            words.append(f"{value} ({change})." if change else f"{value}.")
        return " ".join(words)

    def _chart(self, data: Result, area: Area) -> Canvas:
        heading = f"Data set {self.data_set}" if area.width > 30 else self.data_set
        y_axis = Axis(-self.reach, self.reach, {}, heading if self.named else "")
        chart = Chart(area, Axis(-6.2, 6.2, {}), y_axis)
        held_out = data.figures.get("held_out")
        chart.line(self._figure(data, "intercept"), self._figure(data, "slope"), "trend", over=True)
        if self.true_line:  # on top, so that it shows even where the fitted line is almost right
            cells = chart.line(0, data.figures["true_slope"], "truth", dashed=True, over=True)
            for cell in cells if area.ascii_only else ():  # there, both lines would be dashes
                chart.put(*cell, ".", "truth")
        ys, misses = (data.columns[f"{self.data_set}.{name}"] for name in ("y", "miss"))
        shows_misses = held_out is not None or chart.rows >= _ROWS_FOR_EVERY_MISS
        for index, (x, y, miss) in enumerate(zip(data.columns["x"], ys, misses, strict=True)):
            column, row = chart.column(x), min(max(chart.row(y), 0), chart.rows - 1)
            if shows_misses and math.isfinite(miss):
                # Measured from the point, so that equal misses are always drawn equally long.
                _draw_miss(chart, column, row, miss * (chart.rows - 1) / (2 * self.reach))
            if index == held_out:
                chart.put(column - 1, row, "(●)", "cv")
            else:
                chart.put(column, row, "●", "text")
        chart.legend(self._legend(is_holding_out=held_out is not None, shows_misses=shows_misses))
        return chart.canvas

    def _legend(self, *, is_holding_out: bool, shows_misses: bool) -> list[Span]:
        noun = "" if self.named and self.true_line else " line"
        entries = [Span(f"── fitted{noun}", "trend")]
        if self.true_line:
            entries.append(Span(f"·· true{noun}", "truth"))
        if shows_misses and not self.named:
            entries.insert(0, Span("(●) held out" if is_holding_out else "│ distance", "cv"))
        return entries

    def _meter_in_a_line(self, canvas: Canvas, row: int, data: Result, meter: Meter) -> None:
        (label, ink), value = _METERS[meter], self._figure(data, meter)
        left = _LABEL_WIDTH + 6
        canvas.write(0, row, label)
        canvas.write(_LABEL_WIDTH, row, f"{value:.2f}", ink)
        _draw_bar(canvas, left, row, canvas.width - left - 1, value, ink)

    def _meter_in_a_box(
        self, canvas: Canvas, left: int, top: int, data: Result, meter: Meter
    ) -> None:
        (label, ink), value = _METERS[meter], self._figure(data, meter)
        canvas.write(left, top, label)
        _draw_bar(canvas, left, top + 1, _SIDE_WIDTH, value, ink)
        canvas.write(left, top + 2, f"{value:.2f}", ink)
        canvas.write(left + 6, top + 2, self._change(data, meter))

    def _figure(self, data: Result, name: str) -> float:
        return float(data.figures[f"{self.data_set}.{name}"])

    def _change(self, data: Result, meter: Meter) -> str:
        """Say how the meter changed at the last turn of a dial."""
        before = data.figures.get(f"{self.data_set}.{meter}_before")
        if before is None:
            return ""
        change = self._figure(data, meter) - before
        if abs(change) < 1e-9:
            return "did not change"
        return "went up" if change > 0 else "went down"


def _draw_miss(chart: Chart, column: int, row: int, rows: float) -> None:
    """Draw a bar from the middle of a point's cell, to the nearest half of a row."""
    whole, half = divmod(max(1, round(2 * abs(rows)) - 1), 2)
    marks = "│" * whole + ("╵" if rows > 0 else "╷") * half if abs(rows) > 0.25 else ""
    for step, mark in enumerate(marks, 1):
        chart.put(column, row - step if rows > 0 else row + step, mark, "cv")


def _draw_bar(canvas: Canvas, left: int, row: int, width: int, value: float, ink: Ink) -> None:
    canvas.write(left, row, "·" * width, "faint")
    canvas.write(left, row, "▆" * round(width * min(1, value / _FULL_SCALE)), ink)
