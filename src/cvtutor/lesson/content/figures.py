"""A run's figures as the course shows them: labelled, rounded, and with standard errors."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from cvtutor import studies
from cvtutor.lesson.content.load import study_notes
from cvtutor.lesson.content.schema import Style
from cvtutor.lesson.content.templates import fill, placeholders
from cvtutor.render.blocks import Block, Code, Picture, Prose, Remark, Table
from cvtutor.studies.export import command
from cvtutor.studies.result import Result

UNDEFINED = "n/a"
_FORMATS: dict[Style, tuple[str, str]] = {  # for the value, and for its standard error
    "number": ("{:.3f}", "{:.3f}"),
    "correlation": ("{:+z.2f}", "{:.2f}"),
    "share": ("{:.0%}", "{:.0%}"),
    "ratio": ("{:.2f}", "{:.2f}"),
    "count": ("{:,.0f}", "{:,.0f}"),
}


def spell(value: float, style: Style) -> str:
    """Format a value in one of the course's styles.

    >>> spell(0.796, "share"), spell(-0.0125, "correlation")
    ('80%', '-0.01')
    """
    return _FORMATS[style][0].format(value) if math.isfinite(value) else UNDEFINED


class Figure(float):
    """A number that knows its style and standard error, for use in templates.

    >>> corr = Figure(-0.0125, 0.022, "correlation")
    >>> corr.pm, corr.beside(0)
    ('-0.01 ±0.02', 'near')
    """

    se: float
    style: Style

    def __new__(cls, value: float | None, se: float | None, style: Style) -> Self:
        figure = super().__new__(cls, math.nan if value is None else value)
        figure.se = math.nan if se is None else se
        figure.style = style
        return figure

    def __str__(self) -> str:
        return spell(self, self.style)

    def to(self, decimals: int) -> str:
        """Format the number with this many decimals."""
        return f"{self:.{decimals}{'%' if self.style == 'share' else 'f'}}"

    @property
    def pm(self) -> str:
        """The number and one standard error. An error that rounds to zero gets an extra digit."""
        if not (math.isfinite(self) and self.se > 0):
            return str(self)
        error = _FORMATS[self.style][1].format(self.se)
        if not error.strip("0.%"):
            error = {"share": "{:.1%}", "number": "{:.4f}"}.get(self.style, "{:.3f}").format(
                self.se
            )
        return f"{self} ±{error}" if error.strip("0.%") else str(self)

    def beside(self, value: float) -> str:
        """Return `near` within two standard errors of the value, or else `above` or `below`."""
        if not abs(self - value) > 2 * self.se:
            return "near"
        return "above" if self > value else "below"


def figures_of(result: Result) -> dict[str, Figure | list[Figure]]:
    """Return each figure that the study labels. One that a saved run lacks is NaN."""
    return {
        name: _figure(result.figures.get(name), result.errors.get(name), note.style)
        for name, note in study_notes(result.study).figures.items()
    }


def label(result: Result, name: str) -> str:
    return study_notes(result.study).figures[name].label


def cell(result: Result, name: str) -> str:
    """Format one figure for a table, or return an empty string if the run lacks it."""
    if name not in result.figures:
        return ""
    figure = figures_of(result)[name]
    return figure.pm if isinstance(figure, Figure) else ", ".join(map(str, figure))


def published(result: Result) -> dict[str, Figure]:
    """Return the published figures, or none if this run's experiment is a different one.

    The seed and the number of data sets may differ.
    """
    usual = studies.settle(result.study)
    if any(result.settings.get(k, v) != v for k, v in usual.items() if k not in ("seed", "reps")):
        return {}
    return {
        name: Figure(note.published, None, note.style)
        for name, note in study_notes(result.study).figures.items()
        if note.published is not None
    }


def figure_table(
    result: Result, names: Iterable[str] = (), *, beside_published: bool = True
) -> Table:
    """Return a table with a row for each figure. Empty columns are left out."""
    notes, figures = study_notes(result.study).figures, figures_of(result)
    names = list(names) or [n for n in notes if n in result.figures and not notes[n].minor]
    if sweep := {n: f for n in names if isinstance(f := figures[n], list)}:
        return Table([[notes[name].label, *map(_tight, row)] for name, row in sweep.items()])
    columns = {
        "": {name: notes[name].label for name in names},
        "This run": {name: cell(result, name) or "…" for name in names},
        "Published": {
            name: str(figure) for name, figure in published(result).items() if beside_published
        },
    }
    kept = {head: cells for head, cells in columns.items() if cells.keys() & names}
    return Table([list(kept), *([cells.get(n, "") for cells in kept.values()] for n in names)])


def tell(result: Result, template: str) -> str:
    """Fill a template from a run. Return `UNDEFINED` if it uses a figure that is undefined."""
    if "{" not in template:
        return template
    figures = figures_of(result)
    used = [figures[name] for name, _ in placeholders(template) if name in figures]
    if not all(math.isfinite(n) for f in used for n in (f if isinstance(f, list) else [f])):
        return UNDEFINED
    values = {"published": published(result), "notes": result.notes, "settings": result.settings}
    return fill(template, figures | values)


class Shortfall(NamedTuple):
    """The reason why a run shows nothing, as a table cell and as a sentence."""

    cell: str
    sentence: str


def shortfall(result: Result, enough: int | None = None) -> Shortfall | None:
    """Return why this run shows nothing, or None if it can be explained."""
    enough = study_notes(result.study).enough if enough is None else enough
    if int(result.settings["reps"]) < enough:
        unit = studies.find(result.study).setting("reps").label.lower()
        words = f"**This run is too small to show anything.** Use {enough} {unit} or more."
        return Shortfall("too small", words)
    if (result.figures.get("wildness") or 0) > 1:
        words = "A few models have huge errors, which hide all the others. Use more rows."
        return Shortfall("unstable", f"**This run is too unstable to show anything.** {words}")
    return None


def overview(result: Result) -> list[Block]:
    """Return the blocks that `cvtutor run` prints."""
    notes = study_notes(result.study)
    footnotes = ["± is one standard error.", *(f"{k}: {v}" for k, v in result.notes.items())]
    return [
        Code(f"{notes.title}\n{command(result)}"),
        Picture(notes.plots, result),
        figure_table(result),
        *([Prose(short.sentence)] if (short := shortfall(result)) else []),
        Remark("\n".join(footnotes)),
    ]


def _tight(figure: Figure) -> str:
    """Format a cell of a sweep. Its table is wide, so only some cells show a standard error."""
    return figure.pm if figure.style in ("correlation", "share") else str(figure)


def _figure(value: Any, error: Any, style: Style) -> Figure | list[Figure]:
    if isinstance(value, list):
        errors = error or [None] * len(value)
        return [Figure(item, se, style) for item, se in zip(value, errors, strict=False)]
    return Figure(value, error, style)
