"""A widget that shows ready-made lines, and sends the terminal only the parts that changed."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from cvtutor.frontends.textual.clicks import Target, target_at
from cvtutor.frontends.textual.typeset import BLANK


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Strip] = []

    def paint(self, lines: Sequence[Strip]) -> None:
        before, self.lines = self.lines, lines
        for y, (old, new) in enumerate(zip_longest(before, lines, fillvalue=BLANK)):
            if old != new:
                pairs = enumerate(zip_longest(_cells(old), _cells(new)))
                if changed := [x for x, (was, now) in pairs if was != now]:
                    self.refresh(Region(changed[0], y, changed[-1] - changed[0] + 1, 1))

    def paint_to_fit(self, lines: Sequence[Strip]) -> None:
        self.styles.height = len(lines)
        self.paint(lines)

    def target_at(self, x: int, y: int) -> Target | None:
        """Return what a click at this place on the screen lands on."""
        row = y - self.region.y
        return target_at(self.lines[row], x - self.region.x) if row < len(self.lines) else None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Render the lines directly. Textual would compute the style again for each line."""
        style, background = self.rich_style, self.background_colors[1]
        lines = [self.lines[y] if y < len(self.lines) else BLANK for y in crop.line_range]
        lines = [line.crop_extend(crop.x, crop.right, None).apply_style(style) for line in lines]
        for line_filter in self.get_line_filters():
            lines = [line.apply_filter(line_filter, background) for line in lines]
        return lines


def _cells(line: Strip) -> list[tuple[str, Style | None]]:
    """Return one entry for each cell, so that an index is a column even after wide characters."""
    return [cell for segment in line for cell in _spread(segment)]


def _spread(segment: Segment) -> list[tuple[str, Style | None]]:
    text, style, width = segment.text, segment.style, segment.cell_length
    return [(c, style) for c in text] if len(text) == width else [(text, style)] * width
