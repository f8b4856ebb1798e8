"""Blocks as a command prints them: plots drawn, and tables in columns."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from cvtutor.render.blocks import Block, Picture, Table
from cvtutor.render.spoken import passages
from cvtutor.text import asciify, one_line, printable

_WIDEST, _PLOT_HEIGHT, _NARROWEST_COLUMN = 100, 16, 8


def as_text(blocks: Iterable[Block], ascii_only: bool = False) -> str:
    parts = (part for block in blocks for part in _parts(block, ascii_only) if part)
    text = printable("\n\n".join(parts))
    return asciify(text) if ascii_only else text


def column_widths(widest_cells: Iterable[int], room: int) -> list[int]:
    """Narrow the widest columns until all of them fit, or none can be narrowed further."""
    widths = list(widest_cells)
    while sum(widths) > room and max(widths) > _NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    return widths


def _parts(block: Block, ascii_only: bool) -> Iterable[str]:
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    match block:
        case Picture():
            from cvtutor.render import plots  # most commands draw none

            height = min(_PLOT_HEIGHT, max(plot.tallest() for plot in block.plots))
            return [plots.draw_text(block.plots, block.data, plots.Area(width, height, ascii_only))]
        case Table():
            rows = [[one_line(asciify(c) if ascii_only else c) for c in row] for row in block.rows]
            return ["\n".join(_columns(rows, width))]
    return passages(block)


def _columns(rows: Sequence[Sequence[str]], width: int) -> Iterator[str]:
    widest = (max(1, *map(len, column)) for column in zip(*rows, strict=True))
    widths = column_widths(widest, width - 2 * (len(rows[0]) - 1))
    for row in rows:
        for cells in zip_longest(*map(textwrap.wrap, row, widths), fillvalue=""):
            yield "  ".join(map(str.ljust, cells, widths)).rstrip()
