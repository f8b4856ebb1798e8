"""A result as a paragraph, charts and notes, in each format that users read."""

import re
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from cvtutor.render.blocks import Block, Code, Picture, Prose, Remark, Table
from cvtutor.render.markdown import as_markdown
from cvtutor.render.text import as_text
from cvtutor.reporting.chart import Chart
from cvtutor.reporting.svg_picture import as_svg, html_literal
from cvtutor.reporting.text_picture import IntervalBars
from cvtutor.studies.result import Result
from cvtutor.text import markdown_literal, one_line

_TO_REPEAT = "To repeat this:"
# These classes stop a notebook from reading the text between two dollar signs as a formula.
_CONTAINER = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:46em">'
_CELL, _CELL_STYLE = re.compile("<(t[hd])>"), r'<\1 style="text-align:left;padding:0.2em 0.8em">'


class Report(NamedTuple):
    """What a result says. All its texts are plain text, with no markup.

    Attributes
    ----------
    title : str
    paragraph : str
        What to send to someone who will act on the result. An empty line divides it.
    charts : sequence of Chart
    notes : sequence of str
        Sentences for the person who ran it.
    command : str
        How to get the same result again.

    Examples
    --------
    >>> from cvtutor.reporting import Estimate
    >>> chart = Chart("Accuracy", [Estimate("tree", 0.9, (0.84, 0.94))], "{:.0%}".format)
    >>> print(Report("Held-out score", "The tree is good.", [chart]).markdown())
    ### Held-out score
    <BLANKLINE>
    The tree is good.
    <BLANKLINE>
    | Model | Accuracy | 90% interval |
    | --- | --- | --- |
    | tree | 90% | 84% to 94% |
    """

    title: str
    paragraph: str
    charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()
    command: str = ""

    @property
    def _paragraphs(self) -> list[str]:
        return self.paragraph.split("\n\n")

    def blocks(self) -> list[Block]:
        """Lay the report out for a terminal. Only the first chart is drawn."""
        return [
            *map(Remark, self._paragraphs),
            *(Table(chart.table()) for chart in self.charts),
            *(picture(chart) for chart in self.charts[:1]),
            *map(Remark, self.notes),
            *([Code(f"{_TO_REPEAT}\n{self.command}")] if self.command else []),
        ]

    def markdown(self) -> str:
        """Write the report for a pull request."""
        repeat: list[Block] = [Remark(_TO_REPEAT), Code(one_line(self.command))]
        return as_markdown(
            [
                Prose(f"### {markdown_literal(self.title)}"),
                *map(Remark, self._paragraphs),
                *(Table(chart.table()) for chart in self.charts),
                Prose("\n".join(f"- {markdown_literal(note)}" for note in self.notes)),
                *(repeat if self.command else []),
            ]
        )

    def html(self, more: str = "") -> str:
        """Write the report for a notebook, with a picture of each chart. `more` is HTML."""
        parts = [_tag("h4", self.title), *(_tag("p", text) for text in self._paragraphs)]
        for chart in self.charts:
            parts += [f"<div>{as_svg(chart)}</div>", _html_table(chart.table())]
        if self.notes:
            parts.append(f"<ul>{''.join(_tag('li', note) for note in self.notes)}</ul>")
        parts += [more] * bool(more)
        if self.command:
            parts.append(f"<p>{_TO_REPEAT} {_tag('code', self.command)}</p>")
        return _CELL.sub(_CELL_STYLE, "\n".join([_CONTAINER, *parts, "</div>"]))


class Displayed:
    """A base for results. It shows their `report` at a prompt, in a notebook and as Markdown."""

    def report(self) -> Report:
        raise NotImplementedError

    def to_markdown(self) -> str:
        """Return the paragraph and the tables as Markdown, ready for a pull request."""
        return self.report().markdown()

    def __repr__(self) -> str:
        return as_text(self.report().blocks())

    def _repr_markdown_(self) -> str:
        return self.to_markdown()

    def _repr_html_(self) -> str:
        return self.report().html()


def as_json(value: Any) -> Any:
    """Return a result as JSON's dicts and lists. Fields that a result hides are left out."""
    if is_dataclass(value):
        return {f.name: as_json(getattr(value, f.name)) for f in fields(value) if f.compare}
    if isinstance(value, dict):
        return {name: as_json(each) for name, each in value.items()}
    return list(map(as_json, value)) if isinstance(value, list | tuple) else value


def picture(chart: Chart) -> Picture:
    """Return a chart as a text-mode plot."""
    return Picture([IntervalBars(chart=chart)], Result())


def _tag(name: str, text: str) -> str:
    return f"<{name}>{html_literal(text)}</{name}>"


def _html_table(rows: Sequence[Sequence[str]]) -> str:
    head, *body = (
        f"<tr>{''.join(_tag('td' if number else 'th', cell) for cell in row)}</tr>"
        for number, row in enumerate(rows)
    )
    return f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
