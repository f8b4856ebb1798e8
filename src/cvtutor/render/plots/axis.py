"""An axis: its extent, its round-numbered ticks, and where a value falls along it."""

import math
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from cvtutor.render.plots.canvas import Ink

_ROW_FACTORS = (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 7.5)


class Axis(NamedTuple):
    low: float
    high: float
    ticks: dict[float, str]
    label: str = ""
    ink: Ink = "text"  # the label's colour

    @classmethod
    def around(cls, values: Iterable[float], most_ticks: int, label: str = "") -> "Axis":
        """Ends are rounded outwards, so the axis holds still while more values arrive."""
        low, high = _extent(values)
        notch = _round_step((high - low) / 20)
        low, high = math.floor(low / notch + 1e-6) * notch, math.ceil(high / notch - 1e-6) * notch
        step = _round_step((high - low) / max(4, most_ticks))
        decimals = max(0, -math.floor(math.log10(step) + 1e-9))
        multiples = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
        ticks = {min(high, max(low, n * step)): f"{n * step:,.{decimals}f}" for n in multiples}
        return cls(low, high, ticks, label)

    @classmethod
    def upright(cls, values: Iterable[float], rows: int, label: str = "") -> "Axis":
        """Rows are few, so each is given a round value, and the ticks come out evenly spaced."""
        low, high = _extent(values)
        power = 10.0 ** math.floor(math.log10((high - low) / rows))
        for size in (scale * power * factor for scale in (1, 10, 100) for factor in _ROW_FACTORS):
            first, last = math.floor(low / size + 0.5), math.ceil(high / size - 0.5)
            if last - first < rows:
                break
        spare = (rows - 1 - (last - first)) // 2
        first -= min(spare, first) if first >= 0 else spare
        every = 2 if rows < 16 else 4
        marked = [n * size for n in range(first, first + rows) if n % every == 0]
        decimals = next(d for d in count() if math.isclose(round(every * size, d), every * size))
        ticks = {value: f"{value:,.{decimals}f}" for value in marked}
        return cls(first * size, (first + rows - 1) * size, ticks, label)

    def cell(self, value: float, cells: int) -> int:
        """The same rounding as plotext's, so that what we draw lines up with its ticks."""
        return math.floor(0.5 + (cells - 1) * (value - self.low) / (self.high - self.low))

    def holds(self, value: float, cells: int) -> bool:
        return 0 <= self.cell(value, cells) < cells

    def value(self, cell: int, cells: int) -> float:
        return self.low + (self.high - self.low) * cell / max(1, cells - 1)


def _extent(values: Iterable[float]) -> tuple[float, float]:
    finite = [value for value in values if math.isfinite(value)] or [0.0]
    low, high = min(finite), max(finite)
    slack = (abs(low) / 10 or 1.0) if math.isclose(low, high, abs_tol=1e-9) else 0.0
    return low - slack, high + slack


def _round_step(at_least: float) -> float:
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= at_least * 0.999)
