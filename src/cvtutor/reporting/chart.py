"""A few estimates with their intervals, which can be shown as a table or as a picture."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cvtutor.evaluation.levels import LESSON_LEVEL, percent
from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.canvas import Ink

MOST_DRAWN = 12  # the table has any others


class Estimate(NamedTuple):
    """A named value, and its interval if it has one."""

    name: str
    value: float
    interval: tuple[float, float] | None = None


class Chart(NamedTuple):
    """Estimates on one scale.

    Attributes
    ----------
    heading : str
        What was measured, such as "Accuracy".
    estimates : sequence of Estimate
    spell : callable
        Writes a value on this scale.
    level : float
        The confidence level of the intervals.
    reference : Estimate or None
        A value to compare with, such as a baseline. A picture draws it as a line.
    subject : str
        What the names stand for, such as "Procedure".
    ink : str
        The role whose colour the lesson gives the intervals.
    """

    heading: str
    estimates: Sequence[Estimate]
    spell: Callable[[float], str]
    level: float = LESSON_LEVEL
    reference: Estimate | None = None
    subject: str = "Model"
    ink: Ink = "accent"

    def table(self) -> list[list[str]]:
        """Return a row of headings, a row for each estimate, and a row for a reference score."""
        rows = [[self.subject, self.heading, f"{percent(self.level)} interval"]]
        rows += [[e.name, self.spell(e.value), self.spell_interval(e)] for e in self.estimates]
        if self.reference and self.reference.value:  # a zero only marks the axis
            rows.append([self.reference.name, self.spell(self.reference.value), ""])
        return rows

    def spell_interval(self, estimate: Estimate) -> str:
        return " to ".join(map(self.spell, estimate.interval)) if estimate.interval else "not given"

    def description(self) -> str:
        """Say in words what the picture shows."""
        interval = f"{percent(self.level)} interval"
        sentences = [
            f"{e.name}: {self.spell(e.value)} ({interval}: {self.spell_interval(e)})."
            for e in self.drawn
        ]
        if self.reference:
            value = self.spell(self.reference.value)
            sentences.append(f"A line at {value} marks {self.reference.name}.")
        return " ".join([f"{self.heading}.", *sentences])

    @property
    def drawn(self) -> Sequence[Estimate]:
        return self.estimates[:MOST_DRAWN]

    def axis(self, most_ticks: int) -> Axis:
        """Return an axis that holds every interval and the reference."""
        shown = [*self.drawn, *([self.reference] if self.reference else [])]
        axis = Axis.around((v for e in shown for v in (e.value, *(e.interval or ()))), most_ticks)
        labels = {tick: self.spell(tick) for tick in axis.ticks}
        return axis._replace(ticks=labels) if len(set(labels.values())) == len(labels) else axis
