"""Pictures that explain an idea, or show the data, and hold no result."""

import math
import random

from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.base import Area, BasePlot
from cvtutor.render.plots.canvas import Canvas
from cvtutor.render.plots.chart import Chart
from cvtutor.studies.result import Result


class FoldDiagram(BasePlot, frozen=True, kw_only=True, tag="folds"):
    """Which rows each model trains on, and which rows it is scored on."""

    folds: int
    rows: int
    final: bool = True  # also show the model that trains on all the rows

    def tallest(self) -> int:
        return self.folds + 1 + 2 * self.final

    def height_in(self, rows: int) -> int:
        return self._spaced_height() if rows >= self._spaced_height() else super().height_in(rows)

    def _spaced_height(self) -> int:
        return 2 * self.folds + 1 + 3 * self.final

    def has_data(self, data: Result) -> bool:
        return True

    def draw(self, data: Result, area: Area) -> Canvas:
        canvas = Canvas(area.width, area.height)
        left, fate = len("final model  "), "scored, then discarded"
        cell = max(1, (area.width - left - len(fate) - 2) // self.folds)
        right = left + cell * self.folds + 2
        canvas.write(left, 0, "░ training rows", "accent")
        canvas.write(left + 18, 0, "█ held-out rows", "cv")
        is_spaced = area.height >= self._spaced_height()
        shown = min(self.folds, area.height - 1 - self.final)
        for number in range(1, shown + 1):
            row, fold = number * (1 + is_spaced), number if number < shown else self.folds
            if number == shown - 1 and shown < self.folds:
                canvas.write(0, row, "...", "faint")
                continue
            canvas.write(0, row, f"model {fold}", "faint")
            canvas.write(left, row, "░" * cell * self.folds, "accent")
            canvas.write(left + cell * (fold - 1), row, "█" * cell, "cv")
            canvas.write(right, row, fate, "faint")
        if self.final:
            last = min(row + 2 + is_spaced, area.height - 1)
            canvas.write(0, last, "final model")
            canvas.write(left, last, "▒" * cell * self.folds, "accent")
            canvas.write(right, last, "never scored")
        return canvas

    def describe(self, data: Result) -> str:
        held = self.rows // self.folds
        final = f" The final model trains on all {self.rows} rows, and is never scored."
        return (
            f"A diagram of {self.folds} models. Each trains on {self.rows - held} rows, is scored "
            f"on the other {held}, and is then discarded.{final * self.final}"
        )


class Clouds(BasePlot, frozen=True, kw_only=True):
    """Made-up points with a given correlation, to show what that looks like."""

    correlation: float

    def tallest(self) -> int:
        return 16

    def has_data(self, data: Result) -> bool:
        return True

    def draw(self, data: Result, area: Area) -> Canvas:
        gauss, r = random.Random(0).gauss, self.correlation
        points = [(x := gauss(), r * x + math.sqrt(1 - r * r) * gauss()) for _ in range(250)]
        across, up = Axis(-3, 3, {}), Axis(-2.6, 2.6, {}, f"Correlation {r:g}")
        chart = Chart(area, across, up)
        chart.cloud(points)
        return chart.canvas

    def describe(self, data: Result) -> str:
        shape = "a narrow rising band" if self.correlation > 0.8 else "a tilted oval"
        shape = shape if self.correlation else "a round cloud"
        return f"A correlation of {self.correlation:g} looks like {shape}."


class Digits(BasePlot, frozen=True, kw_only=True):
    """8 by 8 images, two characters to a pixel."""

    pictures: str

    def tallest(self) -> int:
        return 10

    def has_data(self, data: Result) -> bool:
        return bool(data.pictures.get(self.pictures))

    def draw(self, data: Result, area: Area) -> Canvas:
        canvas = Canvas(area.width, area.height)
        greys = " .+*#" if area.ascii_only else " ░▒▓█"
        across = max(1, area.width // 15)
        for index, (caption, pixels) in enumerate(data.pictures[self.pictures][:across]):
            left = area.width // across * index
            canvas.write(left, 0, caption.center(14), "trend")
            for place, pixel in enumerate(pixels):
                row, column = divmod(place, 8)
                if pixel >= 3:  # the outer columns are nearly blank, so neighbours share them
                    canvas.write(left + 2 * column - 1, 1 + row, greys[(pixel + 1) // 4] * 2)
        return canvas

    def describe(self, data: Result) -> str:
        captions = "; ".join(caption for caption, _ in data.pictures[self.pictures])
        return f"Handwritten digits, each 8 by 8 grey pixels, captioned {captions}."
