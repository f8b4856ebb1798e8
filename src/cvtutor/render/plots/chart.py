"""A pair of axes, and the marks that can be drawn between them. Only this module uses plotext."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.base import Area, name_of
from cvtutor.render.plots.canvas import Canvas, Ink, Span

Point = Sequence[float]
Cell = tuple[int, int]  # column and row, from the bottom left corner inside the axes

_BRAILLE = 0x2800  # the empty pattern
_BRAILLE_DOTS = (0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08)  # by column, from the bottom
_FRAME_ROWS = 4  # the heading, the x axis, its ticks and its label
_SHADES: tuple[Ink, ...] = ("few", "some", "many")
_ASCII_CLOUD = {1: Span(".", "some"), 3: Span(":", "some"), 7: Span("o", "many")}


def rows_inside(area: Area) -> int:
    """Return how many rows are left for the data between labelled axes."""
    return area.height - _FRAME_ROWS


class Chart:
    """Axes on a canvas. The y axis's label is the heading, on the first row."""

    def __init__(self, area: Area, x: Axis, y: Axis) -> None:
        self.x, self.y, self._area = x, y, area
        self._left = 1 + max(map(len, y.ticks.values()), default=0)
        self.columns = area.width - self._left
        self.rows = rows_inside(area) + (not x.ticks) + (not x.label)
        self.canvas = Canvas(area.width, area.height)
        self._protected: set[Cell] = set()  # lines and labels, which no later label may hide
        self._densities: dict[Cell, int] = {}  # of a cloud's tinted cells
        # plotext puts each limit on a row's outermost braille dot. `y` means the row's middle.
        overhang = 0.0 if area.ascii_only else 0.375 * (y.high - y.low) / (self.rows - 1)
        self._y_limits = y._replace(low=y.low - overhang, high=y.high + overhang)
        for row, text in enumerate(self._plotext_lines(()), 1):
            self.canvas.write(0, row, text, "faint")
        self._label_x_ticks()
        self._heading = _fit(y.label, area.width)
        self.canvas.write(0, 0, self._heading, y.ink)
        x_label = _fit(x.label, area.width)
        self.canvas.write((area.width - len(x_label) + 1) // 2, area.height - 1, x_label, x.ink)

    def column(self, x: float) -> int:
        return self.x.cell(x, self.columns)

    def row(self, y: float) -> int:
        return self.y.cell(y, self.rows)

    def put(self, column: int, row: int, text: str, ink: Ink) -> None:
        """Write text that starts at this cell, unless the cell is outside the axes."""
        if 0 <= column < self.columns and 0 <= row < self.rows:
            self.canvas.write(self._left + column, self.rows - row, text, ink)

    def is_empty(self, column: int, row: int) -> bool:
        return self._read(column, row) == " "

    def dots(self, points: Iterable[Point], marks: Mapping[int, Span]) -> set[int]:
        """Draw one mark in each cell that has points, and return the keys of the marks used.

        `marks` is keyed by the fewest points that a cell needs for that mark.
        """
        used = set()
        for cell, count in Counter((self.column(x), self.row(y)) for x, y in points).items():
            used.add(key := max(fewest for fewest in marks if fewest <= count))
            self.put(*cell, *marks[key])
        return used

    def cloud(self, points: Sequence[Point], *, tinted: bool = False) -> None:
        """Draw a braille dot for each point, in a stronger shade where the points are dense.

        With `tinted`, dense cells get a background, so that they still show behind a line.
        plotext can draw the dots, but it is much slower and does not count them.
        """
        if self._area.ascii_only:
            self.dots(points, _ASCII_CLOUD)
            return
        patterns: defaultdict[Cell, int] = defaultdict(int)
        counts: Counter[Cell] = Counter()
        for x, y in points:
            column, across = divmod(self.x.cell(x, self.columns * 2), 2)
            row, up = divmod(self._y_limits.cell(y, self.rows * 4), 4)
            if 0 <= column < self.columns and 0 <= row < self.rows:
                patterns[column, row] |= _BRAILLE_DOTS[across][up]
                counts[column, row] += 1
        most = max(counts.values(), default=1)
        for cell, pattern in patterns.items():
            density = min(len(_SHADES) - 1, int(3.5 * counts[cell] / most))
            self.put(*cell, chr(_BRAILLE + pattern), _SHADES[density])
            if tinted and counts[cell] >= max(3, most / 6):
                self._densities[cell] = density
                self._tint(*cell, 1)

    def trace(
        self, points: Sequence[Point], ink: Ink, *, dashed: bool = False, over: bool = True
    ) -> list[Cell]:
        """Join the points with a thin line, and return its cells.

        A cell has one colour, so the line either replaces what is there (`over`) or leaves it.
        """
        cells = []
        for row, text in enumerate(reversed(self._plotext_lines(points)[: self.rows])):
            for column, mark in enumerate(text[self._left :]):
                is_gap = mark == " " or (dashed and column % 2)
                if not is_gap and (over or self.is_empty(column, row)):
                    crossed = self._read(column, row) if (column, row) in self._protected else ""
                    self.put(column, row, _overlaid(mark, crossed), ink)
                    cells.append((column, row))
                    if (density := self._densities.get((column, row))) is not None:
                        self._tint(column, row, 3 if density else 2)  # in place of its points
        self._protected.update(cells)
        return cells

    def line(
        self, intercept: float, slope: float, ink: Ink, *, dashed: bool = False, over: bool = False
    ) -> list[Cell]:
        """Draw a straight line from edge to edge, as `trace` does."""
        left, right = self.x.low, self.x.high
        bottom, top = self._y_limits.low, self._y_limits.high
        if slope:
            low, high = sorted((y - intercept) / slope for y in (bottom, top))
            left, right = max(left, low), min(right, high)
        if left >= right or not (slope or bottom <= intercept <= top):
            return []
        # Given only the two ends, plotext would round every point between them down.
        steps = 1 + 2 * (self.column(right) - self.column(left))
        xs = [left + (right - left) * step / steps for step in range(steps + 1)]
        return self.trace([(x, intercept + slope * x) for x in xs], ink, dashed=dashed, over=over)

    def label(self, line: Sequence[Cell], text: str, ink: Ink) -> bool:
        """Write text beside a line, where it hides the fewest points. Return whether it fitted."""

        def cells(start: Cell) -> list[Cell]:
            return [(start[0] + n, start[1]) for n in range(-1, len(text) + 1)]

        def cost(start: Cell) -> float:
            hidden = sum(not self.is_empty(*c) for c in cells(start) if c[0] < self.columns)
            return hidden - 8 * start[0] / self.columns  # readers look at a line's right end

        starts = [
            (column + across, row + up)
            for column, row in line
            for across, up in ((2, 0), (-len(text) - 1, 0), (1 - len(text), 1), (1 - len(text), -1))
            if 0 < column + across <= self.columns - len(text) and 0 <= row + up < self.rows
        ]
        free = [start for start in starts if self._protected.isdisjoint(cells(start))]
        if free:
            start = min(free, key=cost)
            self.put(start[0] - 1, start[1], f" {text} ", ink)
            self._protected.update(cells(start))
        return bool(free)

    def rule_across(self, y: float, character: str, ink: Ink, every: int = 1) -> None:
        """Draw a level line behind whatever is there already."""
        for column in range(0, self.columns, every):
            if self.is_empty(column, self.row(y)):
                self.put(column, self.row(y), character, ink)

    def rule_up(self, x: float, character: str, ink: Ink) -> None:
        for row in range(self.rows):
            self.put(self.column(x), row, character, ink)

    def rule_through_bars(self, x: float, ink: Ink) -> None:
        """Draw an upright line that leaves the tops of a histogram's bars as they are."""
        column = self.column(x)
        for row in range(self.rows):
            if self._read(column, row) in " │█":
                self.canvas.cross(self._left + column, self.rows - row, ink)

    def mark_axis(self, x: float, ink: Ink) -> None:
        self.canvas.write(self._left + self.column(x), self.rows + 1, "▲", ink)

    def legend(self, entries: Iterable[Span]) -> None:
        """Write entries at the right of the heading.

        If there is too little room, the heading loses its words in brackets, and then the first
        entries are left out.
        """
        entries = list(entries)
        needed = sum(len(entry.text) + 2 for entry in entries)
        heading = _fit(self._heading, self.canvas.width - needed)
        while entries and len(heading) + needed > self.canvas.width:
            needed -= len(entries.pop(0).text) + 2
        self.canvas.write(0, 0, heading.ljust(self.canvas.width), self.y.ink)
        column = max(len(heading), self.canvas.width - needed) + 2
        for entry in entries:
            self.canvas.write(column, 0, *entry)
            column += len(entry.text) + 2

    def _tint(self, column: int, row: int, strength: int) -> None:
        self.canvas.tint(self._left + column, self.rows - row, strength)

    def _read(self, column: int, row: int) -> str:
        return self.canvas.read(self._left + column, self.rows - row)

    def _label_x_ticks(self) -> None:
        """Label the x axis. plotext would drop one of two close labels at random."""
        free_until = self.canvas.width
        for value, label in sorted(self.x.ticks.items(), reverse=True):
            tick = self._left + self.column(value)
            start = max(0, min(tick - len(label) // 2, free_until - len(label)))
            if tick < start + len(label) <= free_until:
                self.canvas.write(tick, self.rows + 1, "┬", "faint")
                self.canvas.write(start, self.rows + 2, label, "faint")
                free_until = start - 1

    def _plotext_lines(self, points: Sequence[Point]) -> tuple[str, ...]:
        """Return the axes as plotext draws them, with a line through the points."""
        x, y = self.x, self._y_limits
        return _plotext_figure(
            (self._area.width, self.rows + 1),
            (x.low, x.high, y.low, y.high),
            tuple(y.ticks.items()),
            tuple((point[0], min(max(point[1], y.low), y.high)) for point in points),
            self._ascii_mark(points) if points and self._area.ascii_only else "braille",
        )

    def _ascii_mark(self, points: Sequence[Point]) -> str:
        """Return a slash for a line that crosses most of the rows, and otherwise a hyphen."""
        rise = self.row(points[-1][1]) - self.row(points[0][1])
        return "-" if abs(rise) < 0.75 * self.rows else "/" if rise > 0 else "\\"


@lru_cache(maxsize=16)  # each frame of an animation has the same axes and some of the same lines
def _plotext_figure(
    size: tuple[int, int],
    limits: tuple[float, float, float, float],
    y_ticks: tuple[tuple[float, str], ...],
    points: tuple[tuple[float, float], ...],
    marker: str,
) -> tuple[str, ...]:
    import plotext  # not needed for the first screen

    # plotext's functions all draw on one global figure, which may hold a user's own plot.
    figure = type(plotext.active())()
    figure._limit_size(False, False)
    figure.plot_size(*size)
    figure.theme("clear")
    figure.xaxes(True, False)
    figure.yaxes(True, False)
    figure.xlim(*limits[:2])
    figure.ylim(*limits[2:])
    figure.xticks([])
    figure.yticks([value for value, _ in y_ticks], [label for _, label in y_ticks])
    figure.plot([x for x, _ in points], [y for _, y in points], marker=marker)
    return tuple(plotext.uncolorize(figure.build()).splitlines())


def _overlaid(mark: str, under: str) -> str:
    """Return both braille patterns in one character, so that neither line breaks at a crossing."""
    is_braille = under and all(0 <= ord(c) - _BRAILLE <= 0xFF for c in (mark, under))
    return chr(ord(mark) | ord(under)) if is_braille else mark


def _fit(label: str, width: int) -> str:
    return label if len(label) <= width else name_of(label)
