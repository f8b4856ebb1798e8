"""An axis: its extent, its round-numbered ticks, and where a value falls along it."""

import math
from collections.abc import Iterable
from itertools import count, product
from typing import NamedTuple

from cvtutor.evaluation.levels import percent
from cvtutor.render.plots.canvas import Ink

# The height of a row, over a power of ten, and how many rows make a round number.
_ROW_SIZES = {
    1: 2,
    1.25: 2,
    1.5: 2,
    5 / 3: 3,
    2: 2,
    2.5: 2,
    10 / 3: 3,
    4: 2,
    5: 2,
    20 / 3: 3,
    7.5: 2,
}


class Axis(NamedTuple):
    low: float
    high: float
    ticks: dict[float, str]
    label: str = ""
    ink: Ink = "text"  # the label's colour

    @classmethod
    def around(cls, values: Iterable[float], most_ticks: int, label: str = "") -> "Axis":
        """Return a level axis. Its ends are rounded outwards, so that it seldom moves in a run."""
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
        """Return an upright axis whose ticks fall exactly on rows, and so are evenly spaced."""
        low, high = _extent(values)
        power = 10.0 ** math.floor(math.log10((high - low) / rows))
        for scale, factor in product((1, 10, 100), _ROW_SIZES):
            size = scale * power * factor
            first, last = math.floor(low / size + 0.5), math.ceil(high / size - 0.5)
            if last - first < rows:
                break
        spare = (rows - 1 - (last - first)) // 2
        first -= min(spare, first) if first >= 0 else spare
        every = _ROW_SIZES[factor]
        if rows >= 16 and every == 2:
            every = 5 if factor in (2, 4) else 4
        marked = [n * size for n in range(first, first + rows) if n % every == 0]
        decimals = next(d for d in count() if math.isclose(round(every * size, d), every * size))
        ticks = {value: f"{value:,.{decimals}f}" for value in marked}
        return cls(first * size, (first + rows - 1) * size, ticks, label)

    def in_percent(self) -> "Axis":
        return self._replace(ticks={value: percent(value) for value in self.ticks})

    def cell(self, value: float, cells: int) -> int:
        """Return the value's cell. It rounds as plotext does, so that our marks match its ticks."""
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
