"""Turning a view's blocks into styled lines. Nothing here reads markup in anyone's text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from keyword import iskeyword
from math import ceil

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.strip import Strip

from cvtutor.frontends.textual.clicks import DialTarget, clickable
from cvtutor.frontends.textual.palette import Palette
from cvtutor.render.blocks import (
    Block,
    Checklist,
    Code,
    Dial,
    Pair,
    Prose,
    Quote,
    Remark,
    Table,
    Verdict,
)
from cvtutor.render.plots.canvas import Line
from cvtutor.render.prose import paragraphs
from cvtutor.render.text import column_widths
from cvtutor.text import asciify, printable, shorten

BLANK = Strip([], 0)
Piece = tuple[str, str]  # some text, and its role in the palette

_NARROWEST_DETAIL = 24
_SHORTEST_DIAL = 21
_CELL_MARKS = {"✓ ": "good", "~ ": "notice", "✗ ": "miss"}  # these colour the cell that they begin
_OUTCOMES = {
    "right": ("✓", "good"),
    "close": ("~", "notice"),
    "wrong": ("✗", "miss"),
    "neutral": ("•", "accent"),
}
_VERDICTS = {
    "met": ("✓ met   ", "good"),
    "missed": ("✗ missed", "miss"),
    "unsure": ("? unsure", "notice"),
}


def beside(left: Sequence[Strip], right: Sequence[Strip], column: int) -> list[Strip]:
    rows = zip_longest(left, right, fillvalue=BLANK)
    return [one.adjust_cell_length(column) + other for one, other in rows]


def stacked(*groups: Sequence[Strip], gap: int = 1) -> list[Strip]:
    lines: list[Strip] = []
    for group in filter(None, groups):
        lines += [*[BLANK] * gap, *group] if lines else group
    return lines


def spaced(lines: Sequence[Strip], roomy: bool) -> list[Strip]:
    return stacked(*([line] for line in lines), gap=int(roomy))


def in_columns(items: Sequence[Strip], across: int) -> list[Strip]:
    """Arrange items of equal width in columns that are read downwards."""
    down = ceil(len(items) / across)
    return [Strip.join(items[row::down]) for row in range(down)]


class Typesetter:
    """Sets text in one palette, and makes it safe to send to a terminal."""

    def __init__(self, palette: Palette, ascii_only: bool) -> None:
        self.palette, self.ascii_only = palette, ascii_only
        self._console = Console(color_system=None)

    def line(self, *pieces: Piece, width: int | None = None) -> Strip:
        """Return one line. If it is wider than `width`, it is cut and ends in an ellipsis."""
        styles = self.palette.styles
        line = Strip(Segment(self._safe(text), styles[role]) for text, role in pieces)
        if width is None or line.cell_length <= width:
            return line
        mark = self.line(("…", "faint"))
        return line.crop(0, max(0, width - mark.cell_length)) + mark

    def plot_line(self, runs: Line) -> Strip:
        styles, tints = self.palette.styles, self.palette.tints
        return Strip(
            Segment(self._safe(text), styles[role] + tints[tint]) for text, role, tint in runs
        )

    def wrap(self, pieces: Iterable[Piece], width: int, lead: Piece = ("", "text")) -> list[Strip]:
        """Return wrapped lines. The first starts with `lead`, and the rest line up after it."""
        text = Text.assemble(*((self._safe(t), self.palette.styles[role]) for t, role in pieces))
        first = self.line(lead)
        rest = self.line((" " * first.cell_length, "text"))
        lines = text.wrap(self._console, max(8, width - first.cell_length), tab_size=4)
        return [
            (rest if number else first) + Strip(line.render(self._console))
            for number, line in enumerate(lines)
        ]

    def spread(self, left: Strip, right: Strip, width: int) -> Strip:
        return left.adjust_cell_length(max(0, width - right.cell_length)) + right

    def blocks(self, blocks: Iterable[Block], width: int, *, tight: bool = False) -> list[Strip]:
        """Return the lines of all blocks but pictures. `tight` leaves out the blank lines."""
        groups: list[list[Strip]] = []
        for is_dial, alike in groupby(blocks, lambda block: isinstance(block, Dial)):
            if is_dial:
                groups.append(
                    self._dials([dial for dial in alike if isinstance(dial, Dial)], width)
                )
            else:
                groups += [group for block in alike for group in self._groups(block, width)]
        return stacked(*groups, gap=0 if tight else 1)

    def _groups(self, block: Block, width: int) -> Iterator[list[Strip]]:
        match block:
            case Prose():
                yield from self._prose(block, width)
            case Verdict():
                yield self._verdict(block, width)
            case Remark() if block.text:
                yield self.wrap([(block.text, "text")], width)
            case Quote():
                yield self._quote(block, width)
            case Pair():
                half = (width - 2) // 2
                yield beside(
                    self._quote(block.left, half), self._quote(block.right, half), half + 2
                )
            case Table():
                yield self._table(block.rows, width)
            case Checklist():
                yield self._checklist(block, width)
            case Code():
                yield [self._code(line, width) for line in block.text.rstrip().split("\n")]

    def _prose(self, prose: Prose, width: int) -> Iterator[list[Strip]]:
        """Yield each paragraph. A list whose items are one line each stays together."""
        for is_list, alike in groupby(paragraphs(prose.text), lambda paragraph: paragraph.bullet):
            items = [self.wrap(each.phrases, width, ("• " * is_list, "accent")) for each in alike]
            is_compact = is_list and all(len(lines) == 1 for lines in items)
            yield from [stacked(*items, gap=0)] if is_compact else items

    def _verdict(self, verdict: Verdict, width: int) -> list[Strip]:
        symbol, ink = _OUTCOMES[verdict.outcome]
        lines = []
        for paragraph in paragraphs(verdict.text):
            pieces = [
                (text, f"strong {ink}" if emphasis == "strong" else emphasis)
                for text, emphasis in paragraph.phrases
            ]
            lines += self.wrap(pieces, width - 4)
        badge = self.line((f" {symbol} ", f"badge {ink}"))
        return beside([badge], lines, 4)

    def _quote(self, quote: Quote, width: int) -> list[Strip]:
        bar = self.line(("│ ", "accent"))
        label = self.wrap([(quote.label, "accent")], width - 2) if quote.label else []
        pieces = [(text, "marked" if marked else "bright") for text, marked in quote.parts()]
        return [bar + line for line in [*label, *self.wrap(pieces, width - 2)]]

    def _table(self, rows: Sequence[Sequence[str]], width: int) -> list[Strip]:
        cells = [[self._safe(cell) for cell in row] for row in rows]
        widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
        gap = 3 if sum(widths) + 3 * (len(widths) - 1) <= width else 2
        widths = column_widths(widths, width - gap * (len(widths) - 1))
        lines = []
        for number, row in enumerate(cells):
            roles = [
                _CELL_MARKS.get(cell[:2], "bright" if column else "text") if number else "faint"
                for column, cell in enumerate(rows[number])
            ]
            wrapped = [self.wrap([(c, r)], w) for c, r, w in zip(row, roles, widths, strict=False)]
            for parts in zip_longest(*wrapped, fillvalue=BLANK):
                padded = (p.adjust_cell_length(w + gap) for p, w in zip(parts, widths, strict=True))
                lines.append(Strip.join(padded).crop(0, width))
        return lines

    def _checklist(self, checklist: Checklist, width: int) -> list[Strip]:
        checks = checklist.checks
        column = max(len(check.label) for check in checks) + 2
        lines = []
        for check in checks:
            head = self.line(_VERDICTS[check.verdict], (f"  {check.label.ljust(column)}", "text"))
            fits = width - head.cell_length >= _NARROWEST_DETAIL
            indent = BLANK.adjust_cell_length(head.cell_length if fits else 12)
            room = width - indent.cell_length
            first, *rest = self.wrap([(shorten(check.detail, 2 * room - 10), "faint")], room)
            lines += [head + first] if fits else [head, indent + first]
            lines += [indent + line for line in rest]
        return lines

    def _dials(self, dials: Sequence[Dial], width: int) -> list[Strip]:
        """Return one line for each dial, with their tracks aligned."""
        column = max(len(dial.label) for dial in dials) + 2
        cells = max(_SHORTEST_DIAL, width // 3) | 1  # odd, so that the track has a middle
        lines = []
        for dial in dials:
            before = round(dial.position * (cells - 1))
            lead = self.line(
                ("↑↓ " if dial.upright else "←→ ", "key"), (dial.label.ljust(column), "strong")
            )
            track = self.line(
                ("━" * before, "accent"),
                ("●", "key"),
                ("─" * (cells - 1 - before), "faint"),
                (f"  {dial.shown}", "bright"),
            )
            lines.append(clickable(lead + track, DialTarget(dial.label, lead.cell_length, cells)))
        return lines

    def _code(self, line: str, width: int) -> Strip:
        code, sign, comment = line.partition("# ")
        words = [(w, "accent" if iskeyword(w) else "text") for w in re.split(r"(\w+)", code)]
        return self.line(*words, (sign + comment, "faint"), width=width)

    def _safe(self, text: str) -> str:
        return asciify(printable(text)) if self.ascii_only else printable(text)
