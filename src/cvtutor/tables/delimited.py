"""Delimited text, cut into a data frame by pandas' C parser."""

import csv
import io
import re
import warnings
from itertools import islice

import pandas as pd

from cvtutor.errors import InputError
from cvtutor.numerals import is_number
from cvtutor.tables.columns import MISSING, decimal_marks, typed
from cvtutor.tables.layout import NO_ROWS, Layout, find_layout
from cvtutor.tables.names import unique_names
from cvtutor.text import counted, one_line

MOST_COLUMNS = 20_000
_SAMPLE_LINES, _SAMPLE_BYTES = 200, 100_000
_NOTE = re.compile(r"(?i)(?:grand )?totals?[: ]*$|(?:notes?|source) ?: |[*†‡]+ ?[^\W\d]+ ")


def read_delimited(data: bytes) -> pd.DataFrame:
    """The table in UTF-8 text."""
    data = data.removeprefix("\ufeff".encode()).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    head = _first_lines(data)
    layout = find_layout([line.decode() for line in head])
    data = data[sum(map(len, head[: layout.body[0].start])) :]
    if header := layout.header:  # repeated where files were joined, or once for each page
        data = data.replace(b"".join([b"\n", *head[header.start : header.end]]), b"\n\n")

    marks = decimal_marks(cell for record in layout.body for cell in record.cells)
    usual_mark = "," if layout.delimiter == ";" else "."
    frame = _cut(data, layout, decimal=min(marks) if len(marks) == 1 else usual_mark)
    del data
    frame = _without_notes(frame.dropna(how="all"))
    if frame.empty:
        raise InputError(NO_ROWS)
    names = unique_names(one_line(x) or f"Unnamed: {n}" for n, x in enumerate(layout.headings))
    columns = {
        name: typed(frame[place], name, marks, usual_mark)
        for place, name in enumerate(names)
        if layout.headings[place] or frame[place].notna().any()
    }
    table = pd.DataFrame(columns, copy=False).reset_index(drop=True)
    table.attrs["title"] = b"".join(head[: (header or layout.body[0]).start]).decode()
    return table


def _first_lines(data: bytes) -> list[bytes]:
    if b"\0" in data:
        raise InputError("this is not a text table: save it as CSV in UTF-8, or as .xlsx")
    stream = io.BytesIO(data)
    head = [*islice(stream, 10), *stream.readlines(_SAMPLE_BYTES)][:_SAMPLE_LINES] or [b""]
    if max(line.count(mark) for line in head for mark in b",;\t|") > MOST_COLUMNS:
        raise InputError(f"the table is wider than the limit of {MOST_COLUMNS:,} columns")
    return head


def _cut(body: bytes, layout: Layout, decimal: str) -> pd.DataFrame:
    """Columns of plain numbers are converted as they are cut; all others are left as text."""
    plain = re.compile(rf"-?\d{{0,15}}(?:[{decimal}]\d+)?(?:[eE][-+]?\d+)?|NA|NaN|nan|\?")
    text = {p for row in layout.body for p, x in enumerate(row.cells) if not plain.fullmatch(x)}
    width = max(len(layout.headings), *(len(row.cells) for row in layout.body))

    def read(text: set[int]) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(body),
                sep=r"\s+" if layout.delimiter == " " else layout.delimiter,
                names=range(width),
                index_col=False,
                dtype=dict.fromkeys(text, object),
                decimal=decimal,
                na_values=MISSING,
                keep_default_na=False,
                skipinitialspace=True,
            )

    try:
        frame = read(text)
        if late := {p for p in range(width) if frame[p].dtype.kind not in "if"} - text:
            del frame
            frame = read(text | late)
    except pd.errors.ParserError as error:
        _check_widths(body, layout)
        raise InputError("a quote is opened and never closed") from error
    if width > len(layout.headings) or frame[layout.span - 1].hasnans:
        _check_widths(body, layout)
    return frame


def _check_widths(body: bytes, layout: Layout) -> None:
    """pandas pads a short row, though its cells may have slipped under the wrong headings."""
    width, span = len(layout.headings), layout.span
    lines = (line.decode().strip(" \n") + "\n" for line in io.BytesIO(body))
    reader = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            short = len(cells) < span and (any(cells[1:]) or any(map(is_number, cells)))
            if (short and not _NOTE.match(cells[0])) or any(map(str.strip, cells[width:])):
                raise InputError(
                    f"line {layout.body[0].start + reader.line_num} has "
                    f"{counted(len(cells), 'cell')} under {counted(width, 'heading')}. "
                    "Give every row one cell for each heading, and quote text that holds the "
                    "delimiter"
                )
    except csv.Error as error:
        raise InputError("a cell is far too long: look for a quote that is not closed") from error


def _without_notes(frame: pd.DataFrame) -> pd.DataFrame:
    """Drop the footnotes and totals at the foot of a sheet."""
    end = len(frame)
    while end > max(1, len(frame) - 20) and frame.shape[1] > 1:
        first, *rest = map(str, frame.iloc[end - 1].dropna())
        is_note = _NOTE.match(first) and first not in frame.iloc[end - 2].values
        if is_number(first) or (rest and not is_note):
            break
        end -= 1
    return frame.iloc[:end]
