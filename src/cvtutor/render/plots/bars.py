"""Plots of a few figures, compared by length or by position."""

import math

from cvtutor.render.authored import Content
from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.base import Area, BasePlot, Marker
from cvtutor.render.plots.canvas import Canvas, Ink, Span
from cvtutor.render.plots.chart import Chart
from cvtutor.studies.result import Result

_TALL = 20  # rows; with this many, each bar is two rows thick


class Bar(Marker, frozen=True, kw_only=True):
    ink: Ink = "accent"
    should: float | None = None  # the right value for this bar; longer is then no better


class Bars(BasePlot, frozen=True, kw_only=True):
    """Shares from 0% to 100%, with a line at a reference value."""

    bars: tuple[Bar, ...]
    reference: Marker | None = None
    heading: str = ""

    def tallest(self) -> int:
        return 3 * len(self.bars) - (self.reference is None) + self._top()

    def lowest(self) -> int:
        return self.tallest() - len(self.bars) + 1

    def height_in(self, rows: int) -> int:
        thick = self.tallest() + len(self.bars)
        return thick if rows >= max(thick, _TALL) else super().height_in(rows)

    def has_data(self, data: Result) -> bool:
        return bool(data.figures) and all(math.isfinite(value) for value in self._values(data))

    def draw(self, data: Result, area: Area) -> Canvas:
        canvas = Canvas(area.width, area.height)
        figures = [self._figure(bar, data) for bar in self.bars]
        length = area.width - 1 - max(4, *map(len, figures))
        cells = length / self._full_scale(data)
        thickness = 2 if area.height == self.tallest() + len(self.bars) else 1
        pitch = thickness + (2 if area.height >= self.tallest() else 1)

        def column(value: float) -> int:
            return min(length - 1, int(value * cells))

        inks = {bar.ink for bar in self.bars}
        canvas.write(0, 0, self.heading, inks.pop() if len(inks) == 1 else "text")
        for index, (bar, figure) in enumerate(zip(self.bars, figures, strict=True)):
            top = self._top() + index * pitch
            end = round(bar.value(data) * cells * area.filled)
            canvas.write(0, top, bar.label)
            canvas.write(0, top + thickness, "·" * length, "faint")
            canvas.write(length + 1, top + thickness, figure)
            for row in range(top + 1, top + 1 + thickness):
                canvas.write(0, row, "█" * end, bar.ink)
                if bar.should is not None:
                    mark = column(bar.should)
                    canvas.write(mark, row, "▒" * (end - mark), "miss")
                    canvas.cross(mark, row, "text")
                if self.reference:
                    canvas.cross(column(self.reference.value(data)), row, self.reference.ink)
        if self.reference:
            at, label = column(self.reference.value(data)), self.reference.label
            start, text = (
                (at - len(label) - 1, f"{label} ↑") if at > len(label) else (at, f"↑ {label}")
            )
            canvas.write(start, row + 1, text, self.reference.ink)
        return canvas

    def describe(self, data: Result) -> str:
        words = [f"{bar.label}: {self._figure(bar, data)}." for bar in self.bars]
        if mark := self.reference:
            words.append(f"A line at {self._spell(mark.value(data))} marks {mark.label}.")
        return " ".join([f"A bar chart{': ' * bool(self.heading)}{self.heading}.", *words])

    def _top(self) -> int:
        return 2 if self.heading else 0

    def _figure(self, bar: Bar, data: Result) -> str:
        should = "" if bar.should is None else f" (should be {self._spell(bar.should)})"
        return self._spell(bar.value(data)) + should

    def _values(self, data: Result) -> list[float]:
        return [mark.value(data) for mark in (*self.bars, self.reference) if mark]

    def _full_scale(self, data: Result) -> float:
        return 1.0

    def _spell(self, value: float) -> str:
        return f"{value:.0%}"


class Levels(Bars, frozen=True, kw_only=True):
    """Bars from zero, on whatever scale the figures have."""

    decimals: int = 2
    x_covers: tuple[float, ...] = ()  # values that the scale must reach, so that plots can share it

    def _full_scale(self, data: Result) -> float:
        return 1.05 * max(*self._values(data), *self.x_covers, 0) or 1.0

    def _spell(self, value: float) -> str:
        return f"{value:,.{self.decimals}f}" if value < 1e4 else f"{value:.1e}"


class Arrow(Content, frozen=True, kw_only=True):
    label: str
    promised: str
    delivered: str


class Promises(BasePlot, frozen=True, kw_only=True):
    """For each of a few cases, an arrow from the CV accuracy to the test accuracy."""

    cases: tuple[Arrow, ...]

    def tallest(self) -> int:
        return 3 * len(self.cases) + 5

    def lowest(self) -> int:
        return 2 * len(self.cases) + 3

    def has_data(self, data: Result) -> bool:
        return bool(self._arrows(data))

    def draw(self, data: Result, area: Area) -> Canvas:
        arrows = self._arrows(data)
        ends = [end + side for _, *pair in arrows for end in pair for side in (-0.6, 0.6)]
        chart = Chart(area, Axis.around(ends, area.width // 8, "Accuracy, %"), Axis(0, 1, {}))
        pitch = 3 if chart.rows >= 3 * len(arrows) - 1 else 2
        floor = int(chart.rows > 3 * len(arrows))
        for index, (label, promised, delivered) in enumerate(arrows):
            row = floor + pitch * (len(arrows) - 1 - index)
            start, end = chart.column(promised), chart.column(delivered)
            caption = f"{label} promised {promised:.1f}%, and got {delivered:.1f}%"
            left = min((start + end - len(caption)) // 2, chart.columns - len(caption))
            chart.put(max(1, left), row + 1, caption, "text")
            shaft = "─" * (abs(end - start) - 2)
            if end < start:
                chart.put(end + 1, row, f"←{shaft}", "text")
            elif start < end:
                chart.put(start + 1, row, f"{shaft}→", "text")
            chart.put(start, row, "●", "cv")
            chart.put(end, row, "█", "held_out")
        chart.legend(
            [Span("● promised by CV", "cv"), Span("█ measured on the test set", "held_out")]
        )
        return chart.canvas

    def describe(self, data: Result) -> str:
        return " ".join(
            f"{label} promised {promised:.1f}%, and got {delivered:.1f}% on the test set."
            for label, promised, delivered in self._arrows(data)
        )

    def _arrows(self, data: Result) -> list[tuple[str, float, float]]:
        figures = data.figures
        return [
            (case.label, 100 * figures[case.promised], 100 * figures[case.delivered])
            for case in self.cases
            if math.isfinite(figures.get(case.delivered, math.nan))
        ]
