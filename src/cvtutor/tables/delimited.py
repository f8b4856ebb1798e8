"""Reading delimited text, such as CSV, with the C parser of pandas."""

import csv
import io
import re
import warnings
from itertools import islice

import pandas as pd

from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE
from cvtutor.numerals import is_number
from cvtutor.tables.columns import MISSING, build_table, decimal_marks
from cvtutor.tables.layout import NO_ROWS, Layout, find_layout
from cvtutor.tables.limits import check_cells, check_shape, check_text_cells
from cvtutor.text import counted, shorten

_HEAD_LINES, _HEAD_BYTES = 200, 100_000  # the layout is judged from this much of the text
_LONGEST_HEAD_LINE = 2 * MEGABYTE
_MOST_CLOSING_LINES = 20
_TOTAL = re.compile(r"(?i)(?:grand )?totals?[: ]*$")
_NOTE = re.compile(r"(?i)(?:notes?|source) ?: |[*†‡]+ ?[^\W\d]+ ")
_CLOSING_FENCE = b"\n```"
_ARFF = re.compile(rb"(?im)^@relation\s.*\n(?:\s*%.*\n)*\s*@attribute\s")


def read_delimited(data: bytes, most_rows: int) -> pd.DataFrame:
    """Read the table in UTF-8 text. `cvtutor.tables.read_table` describes the result."""
    if b"\0" in data:
        raise InputError("this is not a text table. Save it as CSV in UTF-8, or as .xlsx")
    data = data.removeprefix("\ufeff".encode())
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if _ARFF.search(data, 0, _HEAD_BYTES):
        raise InputError("this is an ARFF file, which is not read. Have Weka save it as CSV")
    head = _first_lines(data)
    layout = find_layout([line.decode() for line in head])
    data = _body(data, head, layout)
    lines = data.count(b"\n") + (not data.endswith(b"\n"))
    check_shape(lines, layout.width, most_rows)
    if layout.delimiter != " ":  # a later line can be far wider than the first lines
        check_cells(data.count(layout.delimiter.encode()))

    marks = decimal_marks(cell for row in layout.body for cell in row.cells)
    usual_mark = "," if layout.delimiter == ";" else "."
    frame = _split_cells(data, lines, layout, decimal=min(marks) if len(marks) == 1 else usual_mark)
    del data
    frame, notes = _without_closing_lines(frame.dropna(how="all"))
    if frame.empty:
        raise InputError(NO_ROWS)
    columns = dict(enumerate(x for _, x in frame.reset_index(drop=True).items()))
    del frame
    table = build_table(layout.headings, columns, marks, usual_mark)
    table.attrs["notes"] = notes
    return table


def _first_lines(data: bytes) -> list[bytes]:
    stream = io.BytesIO(data)
    head = [*islice(stream, 10), *stream.readlines(_HEAD_BYTES)][:_HEAD_LINES] or [b""]
    check_shape(1, max(line.count(mark) for line in head for mark in b",;\t|"))
    if max(map(len, head)) > _LONGEST_HEAD_LINE:
        raise InputError(
            f"one of the first lines is longer than {_LONGEST_HEAD_LINE / MEGABYTE:g} MB. "
            "Save the table as CSV, with a line for each row"
        )
    return head


def _body(data: bytes, head: list[bytes], layout: Layout) -> bytes:
    """Return the lines of the rows, without the headings or the empty rows at the end."""
    start = sum(map(len, head[: layout.body[0].start]))
    filled = data.rstrip(layout.delimiter.encode() + b"\n")
    is_fenced = filled.endswith(_CLOSING_FENCE)  # the opening fence is passed over as a title
    end = data.find(b"\n", len(filled) - len(_CLOSING_FENCE) * is_fenced)
    del filled
    body = data[start : end + 1 or None]
    if header := layout.header:  # the headings are repeated where two files were joined
        body = body.replace(b"".join([b"\n", *head[header.start : header.end]]), b"\n\n")
    return body


def _split_cells(body: bytes, lines: int, layout: Layout, decimal: str) -> pd.DataFrame:
    """Split the lines into cells. Columns of plain numbers are converted, and others stay text."""
    plain = re.compile(rf"-?\d{{0,15}}(?:[{decimal}]\d+)?(?:[eE][-+]?\d+)?|NA|NaN|nan|\?")
    text = {p for row in layout.body for p, x in enumerate(row.cells) if not plain.fullmatch(x)}

    def read(text_columns: set[int]) -> pd.DataFrame:
        check_text_cells(lines * len(text_columns))
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(body),
                sep=r"\s+" if layout.delimiter == " " else layout.delimiter,
                names=range(layout.width),
                index_col=False,
                dtype=dict.fromkeys(text_columns, object),
                decimal=decimal,
                na_values=MISSING,
                keep_default_na=False,
                skipinitialspace=True,
            )

    try:
        frame = read(text)
        # These columns have their first text below the lines that showed the layout.
        if late := {p for p, kind in enumerate(frame.dtypes) if kind.kind not in "if"} - text:
            del frame
            frame = read(text | late)
    except pd.errors.ParserError as error:
        _check_widths(body, layout)
        raise InputError("a quote is opened and never closed") from error
    if layout.width > len(layout.headings) or frame[layout.span - 1].hasnans:
        _check_widths(body, layout)
    return frame


def _check_widths(body: bytes, layout: Layout) -> None:
    """Refuse a row with too few or too many cells, which may be under the wrong headings."""
    width, span = len(layout.headings), layout.span
    lines = (line.decode().strip(" \n") + "\n" for line in io.BytesIO(body))
    reader = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if len(cells) == width:
                continue
            is_short = len(cells) < span and (any(cells[1:]) or any(map(is_number, cells)))
            is_closing = is_short and (_TOTAL.match(cells[0]) or _NOTE.match(cells[0]))
            if (is_short and not is_closing) or any(map(str.strip, cells[width:])):
                raise InputError(
                    f"line {layout.body[0].start + reader.line_num} has "
                    f"{counted(len(cells), 'cell')} under {counted(width, 'heading')}. "
                    "Give every row one cell for each heading, and put quotes around text that "
                    "holds the delimiter"
                )
    except csv.Error as error:
        raise InputError("a cell is far too long. Look for a quote that is not closed") from error


def _without_closing_lines(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Leave out the last lines that call themselves a total or a note, and say so for each."""
    labels: list[str] = []
    while len(labels) < min(_MOST_CLOSING_LINES, len(frame) - 1) and frame.shape[1] > 1:
        row = frame.iloc[-1 - len(labels)]
        place = int(row.notna().argmax())
        column, label = frame.iloc[:, place], str(row.iloc[place])
        # A complete row of text may be real data, even if it starts like a note.
        is_note = _NOTE.match(label) and (row.hasnans or is_number(str(column.iloc[0])))
        if not (is_note or _TOTAL.match(label)) or (column == label).sum() > 1:
            break
        labels.insert(0, label)
    notes = [f"The line '{shorten(x)}' under the table was not read as a row." for x in labels]
    return frame.iloc[: len(frame) - len(labels)], notes
