"""A run's figures as the course words them: labelled, rounded, and with their uncertainty."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, Self

from msgspec.structs import replace

from cvtutor import studies
from cvtutor.lessons.content import study_notes
from cvtutor.lessons.prose import fill
from cvtutor.lessons.schema import FigureNote, Style
from cvtutor.plots import Snapshot

_FORMATS: dict[Style, tuple[str, str]] = {  # for the value, and for its standard error
    "number": ("{:.3f}", "{:.3f}"),
    "correlation": ("{:+z.2f}", "{:.2f}"),
    "share": ("{:.0%}", "{:.0%}"),
    "ratio": ("{:.2f}", "{:.2f}"),
    "count": ("{:,.0f}", "{:,.0f}"),
}


def spell(value: float, style: Style) -> str:
    return _FORMATS[style][0].format(value) if math.isfinite(value) else "n/a"


class Figure(float):
    """A number that prints itself in its style, so that prose can say `{{ corr.pm }}`."""

    se: float
    style: Style

    def __new__(cls, value: float | None, se: float | None, style: Style) -> Self:
        figure = super().__new__(cls, math.nan if value is None else value)
        figure.se = math.nan if se is None else se
        figure.style = style
        return figure

    def __str__(self) -> str:
        return spell(self, self.style)

    @property
    def pm(self) -> str:
        """With one standard error, in an extra digit where it would round to nothing."""
        if not (math.isfinite(self) and self.se > 0):
            return str(self)
        error = _FORMATS[self.style][1].format(self.se)
        if not error.strip("0.%"):
            error = f"{self.se:.1%}" if self.style == "share" else f"{self.se:.4f}"
        return f"{self} ±{error}"

    def beside(self, value: float) -> str:
        """`above` or `below` by more than two standard errors, and otherwise `near`."""
        if not abs(self - value) > 2 * self.se:
            return "near"
        return "above" if self > value else "below"


class Measured(Protocol):
    @property
    def figures(self) -> Mapping[str, Any]: ...
    @property
    def errors(self) -> Mapping[str, Any]: ...
    @property
    def notes(self) -> Mapping[str, str]: ...


class Findings:
    """The figures of one run, whether live or saved."""

    def __init__(self, study: str, settings: Mapping[str, int | str], run: Measured) -> None:
        self.study, self.settings, self._run = study, settings, run
        self._notes = study_notes(study).figures
        self.figures: dict[str, Figure | list[Figure]] = {
            name: _figure(value, run.errors.get(name), self._note(name).style)
            for name, value in run.figures.items()
        }

    def label(self, name: str) -> str:
        return self._note(name).label

    def cell(self, name: str) -> str:
        figure = self.figures.get(name, [])
        return figure.pm if isinstance(figure, Figure) else ", ".join(map(str, figure))

    def published(self) -> dict[str, Figure]:
        """The published figures, unless this run differs in more than its seed and length."""
        usual = studies.settle(self.study)
        if any(self.settings.get(k) != v for k, v in usual.items() if k not in ("seed", "reps")):
            return {}
        return {
            name: Figure(note.published, None, note.style)
            for name, note in self._notes.items()
            if note.published is not None
        }

    def with_published(self, data: Snapshot) -> Snapshot:
        return replace(data, published=self.published())

    def table(
        self, names: Iterable[str] = (), guesses: Mapping[str, str] | None = None
    ) -> list[list[str]]:
        """A header and a row per figure. A column with nothing in it is left out."""
        names = list(names) or [
            name for name, note in self._notes.items() if name in self.figures and not note.minor
        ]
        if sweep := {n: f for n in names if isinstance(f := self.figures.get(n), list)}:
            return [[self.label(name), *map(_tight, figures)] for name, figures in sweep.items()]
        published = {name: str(figure) for name, figure in self.published().items()}
        columns = {
            "": {name: self.label(name) for name in names},
            "Your guess": guesses or {},
            "This run": {name: self.cell(name) or "…" for name in names},
            "Published": published,
        }
        kept = {head: cells for head, cells in columns.items() if cells.keys() & names}
        return [list(kept), *([cells.get(name, "") for cells in kept.values()] for name in names)]

    def tell(self, template: str) -> str:
        """Filled prose, or none if this run was saved without a figure that the prose needs."""
        from jinja2 import UndefinedError

        try:
            return fill(template, self.placeholders())
        except (UndefinedError, TypeError, ArithmeticError):
            return ""

    def placeholders(self) -> dict[str, object]:
        return {**self.figures, "published": self.published(), "notes": self._run.notes}

    def _note(self, name: str) -> FigureNote:
        return self._notes.get(name) or FigureNote(label=name)


def _tight(figure: Figure) -> str:
    """A sweep's table is wide, so only correlations and shares carry their uncertainty."""
    return figure.pm if figure.style in ("correlation", "share") else str(figure)


def _figure(value: Any, error: Any, style: Style) -> Figure | list[Figure]:
    if isinstance(value, list):
        errors = error or [None] * len(value)
        return [Figure(item, se, style) for item, se in zip(value, errors, strict=False)]
    return Figure(value, error, style)
