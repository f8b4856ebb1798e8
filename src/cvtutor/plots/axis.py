"""An axis: its extent, its round-numbered ticks, and where a value falls along it."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Axis(NamedTuple):
    low: float
    high: float
    ticks: dict[float, str]
    label: str = ""

    @classmethod
    def around(cls, values: Iterable[float], most_ticks: int, label: str = "") -> "Axis":
        """Ends are rounded outwards, so the axis holds still while more values arrive."""
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        if math.isclose(low, high, abs_tol=1e-9):
            slack = abs(low) / 10 or 1.0
            low, high = low - slack, high + slack
        notch = _round_step((high - low) / 20)
        low, high = math.floor(low / notch + 1e-6) * notch, math.ceil(high / notch - 1e-6) * notch
        step = _round_step((high - low) / max(3, most_ticks))
        decimals = max(0, -math.floor(math.log10(step) + 1e-9))
        multiples = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
        ticks = {min(high, max(low, n * step)): f"{n * step:,.{decimals}f}" for n in multiples}
        return cls(low, high, ticks, label)

    def cell(self, value: float, cells: int) -> int:
        """The same rounding as plotext's, so that what we draw lines up with its ticks."""
        return math.floor(0.5 + (cells - 1) * (value - self.low) / (self.high - self.low))

    def value(self, cell: int, cells: int) -> float:
        return self.low + (self.high - self.low) * cell / max(1, cells - 1)


def _round_step(at_least: float) -> float:
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= at_least * 0.999)
