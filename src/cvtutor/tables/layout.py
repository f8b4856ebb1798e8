"""Finding a table's delimiter and headings from the first lines of its text."""

import csv
import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from cvtutor.errors import InputError
from cvtutor.numerals import is_number, parse_cell

_DELIMITERS = "\t;|,"  # a tie goes to the earlier
_ONE_COLUMN = "\x1f"
_DECLARED = re.compile(r'\W*sep=([ -~\t])"?\W*', re.IGNORECASE)
NO_ROWS = "the table has headings, and no rows under them"


class TextRow(NamedTuple):
    """The cells of one row. A quoted cell can make a row cover several lines."""

    start: int  # the number of lines above it
    end: int
    cells: list[str]
    span: int  # the number of cells, up to the last one that is filled


class Layout(NamedTuple):
    """How a text holds its table. `body` has only the first rows."""

    delimiter: str
    header: TextRow | None
    headings: list[str]
    body: list[TextRow]

    @property
    def span(self) -> int:
        """The number of columns, up to the last one that has a heading."""
        return _span(self.headings) or 1

    @property
    def width(self) -> int:
        """The number of cells in the widest of the headings and the first rows."""
        return max(len(self.headings), *(len(row.cells) for row in self.body))


def find_layout(lines: list[str]) -> Layout:
    """Find the delimiter, the headings and the first rows, passing over any title."""
    if declared := _DECLARED.fullmatch(lines[0]):
        lines = ["\n", *lines[1:]]
    delimiter = declared[1] if declared else _delimiter(lines)
    records = _records(lines, delimiter)
    if not records:
        raise InputError("there is no table to read: the text is empty, or it is all one cell")
    width = _most_common([record.span for record in records if record.span > 1] or [1])
    top = _top(records, width)
    first, body = records[top], records[top:]
    if _is_data(first, body[min(1, len(body) - 1)]):
        return Layout(delimiter, *_short_header(records[:top], body, width, lines), body)
    if body := [record for record in body if record.cells != first.cells]:
        return Layout(delimiter, first, first.cells, body)
    raise InputError(NO_ROWS)


def _top(records: list[TextRow], width: int) -> int:
    """Return the place of the table's first record, which is the first as wide as the table."""
    top = next(
        place
        for place, (_, _, cells, span) in enumerate(records)
        if span >= width or (len(cells) == width > 3 and all(cells[:-1]))
    )
    # Notes such as `Seed,42` are as wide as two columns, and stand above headings over numbers.
    kinds = "".join(_kinds(record) + " " for record in records[top : top + 8])
    if notes := re.match(r"((?:w[wn] )*wn )ww nn ", kinds):
        return top + notes[1].count(" ")
    has_numbers = any(is_number(cell) for record in records for cell in record.cells)
    # Titles can be as wide as the table. Then an empty line separates them from the headings.
    for place, (above, below) in enumerate(pairwise(records[top : top + 6]), top + 1):
        if any(map(is_number, below.cells)) or not has_numbers:
            break
        if below.start > above.end and below.span >= width:
            top = place
    return top


def _kinds(record: TextRow) -> str:
    """Describe a record with `n` for each number and `w` for each word."""
    return "".join("n" if is_number(cell) else "w" for cell in record.cells if cell)


def _short_header(
    above: list[TextRow], body: list[TextRow], width: int, lines: list[str]
) -> tuple[TextRow | None, list[str]]:
    """Return the header and the headings of a table whose first full record is data.

    R and pandas print no heading over the names of the rows, or they print it one line lower.
    """
    if [record.span for record in above[-2:]] == [width - 1, 1]:
        return above[-2], [above[-1].cells[0], *above[-2].cells]
    for header in above[-1:]:
        row_names = lines[header.start][0] in '" ' or _counts_up([row.cells[0] for row in body])
        if header.span == width - 1 and row_names:
            return header, ["", *header.cells]
        if header.span > 1:  # too few headings, which the reader reports
            return header, header.cells
    return None, [f"column {n + 1}" for n in range(len(body[0].cells))]


def _span(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell), default=0)


def _records(lines: list[str], delimiter: str) -> list[TextRow]:
    trimmed = (line.strip() + "\n" for line in lines) if delimiter == " " else lines
    reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True)
    records, start = [], 0
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            records.append(TextRow(start, reader.line_num, cells, _span(cells)))
            start = reader.line_num
    except csv.Error:
        pass  # a cell is too long for the csv module, so use the records above it
    return [record for record in records if record.span]


def _most_common(widths: list[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))


def _delimiter(lines: list[str]) -> str:
    """Return the delimiter that splits the most lines into the same number of cells."""
    whole = [record.cells[0] for record in _records(lines, _ONE_COLUMN)]

    def agreeing(delimiter: str) -> int:
        widths = [len(record.cells) for record in _records(lines, delimiter)]
        return widths.count(_most_common([width for width in widths if width > 1] or [0]))

    best = max(_DELIMITERS, key=agreeing)
    words = [line for line in whole if not is_number(line)]
    if len(words) < len(whole) / 2 and not (words and best in words[-1]):
        return _ONE_COLUMN  # any commas are decimal commas
    if 2 * agreeing(best) > agreeing(" ") or not any(map(is_number, " ".join(whole).split())):
        return best
    return " "


def _counts_up(cells: list[str]) -> bool:
    numbers = [parse_cell(cell) for cell in cells]
    return all(a is not None and b == a + 1 for a, b in pairwise(numbers))


def _is_data(first: TextRow, second: TextRow) -> bool:
    """Say whether the first record is data and not headings.

    It is data if it has numbers wherever the second has, unless they count up as `0,1,2` does.
    """
    numbers = [cell for cell in first.cells if is_number(cell)]
    count = len(numbers) > 1 and all(map(str.isdigit, numbers)) and _counts_up(numbers)
    if not numbers or (count and not all(c.isdigit() for c in second.cells if is_number(c))):
        return False
    pairs = zip(first.cells, second.cells, strict=False)
    return all(is_number(a) or a.upper() in ("NA", "NAN", "?") for a, b in pairs if is_number(b))
