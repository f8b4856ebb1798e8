"""The pages of the `why` step that draw twelve points and a fitted line."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from cvtutor.errors import InputError
from cvtutor.lesson.content.pages import Dials, Points
from cvtutor.lesson.screens.questions import ChooseScreen
from cvtutor.lesson.screens.revealing import RevealingScreen
from cvtutor.lesson.twelve_points import TWIN_TILTS, XS, measure, targets
from cvtutor.lesson.view import Body
from cvtutor.numerals import parse_number
from cvtutor.render.blocks import Block, Dial, Picture, Prose
from cvtutor.render.plots.fitted_line import FittedLine, Meter
from cvtutor.studies.result import Result


class Scale(NamedTuple):
    """The values that a dial can take."""

    label: str
    low: float
    high: float
    step: float
    upright: bool = False

    def dial(self, value: float, shown: str) -> Dial:
        position = (value - self.low) / (self.high - self.low)
        steps = round((self.high - self.low) / self.step)
        values = [self.turned(self.low, clicks) for clicks in range(steps + 1)]
        hint = f"{self.low:g} to {self.high:g}"
        return Dial(self.label, shown, position, hint, self.upright, values)

    def turned(self, value: float, clicks: int) -> float:
        return min(self.high, max(self.low, round(value + clicks * self.step, 6)))

    def parse(self, typed: str) -> float:
        if not self.low <= (value := parse_number(typed)) <= self.high:
            raise InputError(f"Type a number from {self.low:g} to {self.high:g}.")
        return value


_HELD_OUT = Scale("Held-out point", 1, len(XS), 1)
_FIRST_HELD_OUT = 5  # the line misses this point by enough to see
_NOISE = (Scale("Tilt", -0.5, 0.5, 0.05, upright=True), Scale("Scatter", 0, 2, 0.1))


def _twins(names: Iterable[str]) -> dict[str, list[float]]:
    return {name: targets(TWIN_TILTS[name]) for name in names}


def _plots(
    names: Collection[str], meters: tuple[Meter, ...], *, true_line: bool
) -> list[FittedLine]:
    """Return a plot of each twin, on a shared axis that just holds their points."""
    reach, named = max(abs(y) for ys in _twins(names).values() for y in ys), len(names) > 1
    return [
        FittedLine(data_set=name, named=named, true_line=true_line, meters=meters, reach=reach)
        for name in names
    ]


class PickLineScreen(ChooseScreen):
    """Two data sets with the same CV error. The true line is hidden."""

    def pictures(self) -> list[Picture]:
        plots = _plots(TWIN_TILTS, ("cv",), true_line=False)
        return [Picture(plots, measure(_twins(TWIN_TILTS)))]


class PointsScreen(RevealingScreen[Points]):
    """One or both of those data sets, where the learner may hold out one point at a time."""

    def reveal(self) -> None:
        self._hold_out(_FIRST_HELD_OUT if self.page.hold_out else None)

    def revealed(self) -> Body:
        page = self.page
        meters: tuple[Meter, ...] = ("distance", "cv") if page.hold_out else ("cv", "err_xy")
        plots = _plots(page.data_sets, meters, true_line=page.true_line)
        blocks: list[Block] = [Picture(plots, self._data), *self.feedback(Result())]
        if self._point:
            blocks.append(_HELD_OUT.dial(self._point, f"{self._point} of {len(XS)}"))
        return Body([*blocks, Prose(page.text)])

    def turn_dial(self, number: int, clicks: int) -> None:
        if self._point:
            self._hold_out(round(_HELD_OUT.turned(self._point, clicks)))

    def set_dial(self, number: int, typed: str) -> None:
        self._hold_out(round(_HELD_OUT.parse(typed)))

    def _hold_out(self, point: int | None) -> None:
        """Hold out this point, counted from 1."""
        self._point = point
        self._data = measure(_twins(self.page.data_sets), point - 1 if point else None)


class DialsScreen(RevealingScreen[Dials]):
    """One dial changes only the model's true error, and the other only its CV error."""

    def reveal(self) -> None:
        self._values = [0.2, 1.0]
        self._data, self._text = self._measure(), ""

    def revealed(self) -> Body:
        plot = FittedLine(true_line=True, meters=("cv", "err_xy"), reach=5.2)
        dials = (s.dial(v, f"{v:z.2f}") for s, v in zip(_NOISE, self._values, strict=True))
        news = [Prose(self._text)] if self._text else self.feedback(Result())
        task = [] if self._text == self.page.on_fooled else [Prose(self.page.text)]
        return Body([Picture([plot], self._data), *dials, *news, *task])

    def turn_dial(self, number: int, clicks: int) -> None:
        if (value := _NOISE[number].turned(self._values[number], clicks)) != self._values[number]:
            self._set(number, value)

    def set_dial(self, number: int, typed: str) -> None:
        self._set(number, _NOISE[number].parse(typed))

    def _measure(self) -> Result:
        return measure({"A": targets(*self._values)}, every_miss=True)

    def _set(self, number: int, value: float) -> None:
        self._values[number] = value
        before = {f"{name}_before": self._data.figures[name] for name in ("A.cv", "A.err_xy")}
        now = self._measure()
        self._data = replace(now, figures={**now.figures, **before})
        if now.figures["A.cv"] < 0.05 and now.figures["A.err_xy"] > 1.4:
            self._text = self.page.on_fooled
        else:
            self._text = (self.page.on_tilt, self.page.on_scatter)[number]
