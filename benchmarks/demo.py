"""Record the README's animation from a real run: `python -m benchmarks.demo`. Linux only.

The installed command runs in a pseudo-terminal. Each screen is read from a terminal emulator and
drawn in one SVG file. Braille and block characters become shapes, so they need no special font.
"""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from html import escape
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from pyte.screens import Char

from cvtutor.lesson.content.pages import Dials, Guess
from tests.support.terminal import ENTER, Terminal
from tests.terminal.helpers import keys_to

OUTPUT = Path(__file__).parents[1] / "docs" / "recording.svg"
COLUMNS, ROWS = 80, 24
WIDTH, HEIGHT = 9, 18  # of a character cell, in pixels
UP, LEFT = "\x1b[A", "\x1b[D"
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]  # by bit
BOXES = {  # left, top, width and height, in pixels
    "█": [(0, 0, 9, 18)],
    "▀": [(0, 0, 9, 9)],
    "▄": [(0, 9, 9, 9)],
    "▂": [(0, 14, 9, 4)],
    "─": [(0, 9, 9, 1)],
    "━": [(0, 8, 9, 3)],
    "│": [(4, 0, 1, 18)],
    "┤": [(4, 0, 1, 18), (0, 9, 4, 1)],
    "┬": [(0, 9, 9, 1), (4, 9, 1, 9)],
    "└": [(4, 0, 1, 10), (4, 9, 5, 1)],
}


class Frame(NamedTuple):
    rows: list[str]  # each as SVG
    seconds: float
    is_poster: bool = False  # shown wherever the image is not animated


def record(terminal: Terminal) -> Iterator[Frame]:
    """Choose the short course, guess the correlation, watch the run, and turn the two dials."""

    def after(keys: str, seconds: float) -> Frame:
        terminal.send(keys)
        terminal.settle(0.8)
        return Frame(screen(terminal), seconds)

    terminal.wait_for("Esc menu")
    yield after("", 2)
    yield after("1", 1)
    terminal.send(ENTER + keys_to("correlation", Guess))
    terminal.wait_for("Your guess")
    yield after("0", 2)
    yield after(".8", 1)
    terminal.send(ENTER)
    terminal.wait_for("trend")
    for _ in range(4):
        terminal.settle(0.1)
        yield Frame(screen(terminal), 0.4)
        terminal.watch(0.25)
    yield after("", 5)._replace(is_poster=True)
    yield after(keys_to("why", Dials), 1.5)
    for keys in [UP] * 4 + [LEFT * 2] * 4:
        yield after(keys, 0.5)
    yield after(LEFT * 2, 4)


def screen(terminal: Terminal) -> list[str]:
    buffer = terminal.screen.buffer
    return [row([buffer[y][x] for x in range(COLUMNS)]) for y in range(ROWS)]


def row(cells: list[Char]) -> str:
    """Return one row of the screen as SVG: its backgrounds, then its shapes, then its text."""
    cells = [cell._replace(fg=cell.bg, bg=cell.fg) if cell.reverse else cell for cell in cells]
    parts = [
        f'<path fill="#{run[0].bg}" d="M{x} 0h{WIDTH * len(run)}v{HEIGHT}H{x}z"/>'
        for x, run in runs(cells, lambda cell: cell.bg)
    ]
    dots, boxes = defaultdict(str), defaultdict(str)
    for column, cell in enumerate(cells):
        x = column * WIDTH
        for left, top, width, height in BOXES.get(cell.data, ()):
            boxes[cell.fg] += f"M{x + left} {top}h{width}v{height}h-{width}z"
        for bit, (across, down) in enumerate(BRAILLE_DOTS):
            if is_braille(cell) and ord(cell.data) >> bit & 1:
                dots[cell.fg] += f"M{x + 2.5 + 4.5 * across:g} {2.5 + 4.5 * down:g}h0"
    parts += [f'<path fill="#{ink}" d="{path}"/>' for ink, path in boxes.items()]
    parts += [f'<path stroke="#{ink}" d="{path}"/>' for ink, path in dots.items()]
    for x, run in runs(cells, lambda cell: is_text(cell) and (cell.fg, cell.bold)):
        if is_text(run[0]):
            words, bold = escape("".join(cell.data for cell in run)), ' class="b"' * run[0].bold
            parts.append(
                f'<text x="{x}" y="14" textLength="{WIDTH * len(run)}" fill="#{run[0].fg}"{bold}>'
                f"{words}</text>"
            )
    return "".join(parts)


def runs(cells: list[Char], key: Callable[[Char], object]) -> Iterator[tuple[int, list[Char]]]:
    """Yield each run of cells that have one key, with its distance from the left in pixels."""
    x = 0
    for _, group in groupby(cells, key):
        yield x, (run := list(group))
        x += WIDTH * len(run)


def is_braille(cell: Char) -> bool:
    return "\u2800" <= cell.data <= "\u28ff"


def is_text(cell: Char) -> bool:
    return not (cell.data == " " or cell.data in BOXES or is_braille(cell))


def animation(frames: list[Frame]) -> str:
    """Return the frames side by side, sliding past a window. A repeated row is stored once."""
    width, height = COLUMNS * WIDTH, ROWS * HEIGHT
    names = {svg: f"r{n}" for n, svg in enumerate(dict.fromkeys(r for f in frames for r in f.rows))}
    *starts, total = accumulate((frame.seconds for frame in frames), initial=0)
    moves = "".join(
        f"{start / total:.2%}{{transform:translateX({-number * width}px)}}"
        for number, start in enumerate(starts)
    )
    poster = next(number for number, frame in enumerate(frames) if frame.is_poster)
    film = "".join(
        f'<use href="#{names[svg]}" x="{number * width}" y="{y * HEIGHT}"/>'
        for number, frame in enumerate(frames)
        for y, svg in enumerate(frame.rows)
    )
    rows = "".join(f'<g id="{name}">{svg}</g>' for svg, name in names.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}"><title>The cvtutor course in a terminal</title><style>'
        'text{font:15px "DejaVu Sans Mono",Menlo,Consolas,monospace}.b{font-weight:bold}'
        "path[fill]{shape-rendering:crispEdges}path[stroke]{stroke-width:2.6;stroke-linecap:round}"
        f"@keyframes play{{{moves}}}"
        "@media(prefers-reduced-motion:no-preference)"
        f"{{#film{{animation:play {total:g}s step-end infinite}}}}</style><defs>{rows}</defs>"
        f'<g id="film" transform="translate({-poster * width})">{film}</g></svg>\n'
    )


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(
            home, "--learner", "learner", size=(COLUMNS, ROWS), COLORTERM="truecolor"
        ) as terminal,
    ):
        frames = list(record(terminal))
    OUTPUT.write_text(animation(frames), encoding="utf-8")
    print(f"{OUTPUT.name}: {len(frames)} frames, {OUTPUT.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
