"""Filters that remove whatever a limited terminal cannot show."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from cvtutor.text import asciify


class ColourlessFilter(LineFilter):
    """Removes colour, and keeps bold, underline and reverse video."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return list(Segment.remove_color(segments))


class AsciiFilter(LineFilter):
    """Turns borders and typed text into ASCII, without moving any cell."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text=_same_width(segment.text))
            for segment in segments
        ]


def _same_width(text: str) -> str:
    return "".join(asciify(c).ljust(cell_len(c))[: cell_len(c)] for c in text)
