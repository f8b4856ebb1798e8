"""Plots and tables for commands to print."""

import shutil
from collections.abc import Sequence

from cvtutor import plots

_WIDEST, _HEIGHT = 100, 16


def plot_text(charts: Sequence[plots.Plot], data: plots.Snapshot, ascii_only: bool) -> str:
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    height = min(_HEIGHT, max(chart.tallest() for chart in charts))
    return plots.draw_text(charts, data, plots.Room(width, height, ascii_only))


def table_text(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
