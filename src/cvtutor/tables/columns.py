"""Deciding whether each column holds numbers or text, and converting its cells.

The cells of a column are read together, because one cell can show how to read another.
"""

import re
import unicodedata
from collections.abc import Iterable, MutableMapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cvtutor.errors import InputError
from cvtutor.numerals import parse_cell
from cvtutor.tables.names import unique_names
from cvtutor.text import one_line, shorten

MISSING = ["", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?"]
# Among words these may be categories, so they are missing only among numbers.
_NO_NUMBER = re.compile(r"(?i)\s*(?:|nan|n\.?/?a\.?|null|none|missing|[-–—?.]+|#[a-z/0]+[!?]?)\s*")
_IDENTIFIER = re.compile(r"\s*\d{16,}\s*")  # has more digits than a float keeps
# The commonest cell, read quickly. Its point cannot separate thousands, as the one in 1.200 can.
_PLAIN_FRACTION = re.compile(r"-?(?:0\.\d+|\d+\.(?:\d\d?|\d{4,}))")
_UNITS = "%$€£¥"

Cells = NDArray[np.object_]
Numbers = NDArray[np.float64]


def build_table(
    headings: list[str],
    columns: MutableMapping[int, pd.Series],
    table_marks: set[str],
    usual_mark: str,
) -> pd.DataFrame:
    """Name and convert the columns, leaving out any that has neither a heading nor a cell.

    Parameters
    ----------
    headings : list of str
        The headings as the file has them.
    columns : mapping of int to Series
        The column at each place. It is emptied as the work goes on, to save memory.
    table_marks : set of str
        The decimal marks that the table's first rows certainly use.
    usual_mark : str
        The decimal mark that usually goes with the table's delimiter.
    """
    names = unique_names(one_line(x) or f"Unnamed: {n}" for n, x in enumerate(headings))
    converted = {}
    units: dict[str, str] = {}
    for place, name in enumerate(names):
        column = columns.pop(place)
        if not (headings[place] or column.notna().any()):
            continue
        if column.dtype.kind == "O":
            column, unit = _numbers_or_text(column, name, table_marks, usual_mark)
            units |= {name: unit} if unit else {}
        converted[name] = column.astype("int64") if _is_whole(column) else column
    table = pd.DataFrame(converted, copy=False)
    table.attrs["units"] = units
    return table


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Return the marks that are certainly decimal marks in at least one cell."""
    readings = ({mark for mark in ".," if parse_cell(cell, mark) is not None} for cell in cells)
    return {marks.pop() for marks in readings if len(marks) == 1}


def _is_whole(column: pd.Series) -> bool:
    if column.dtype != float:
        return False
    values = column.to_numpy()
    return bool((values == np.rint(values)).all() and (np.abs(values) < 2**53).all())


def _numbers_or_text(
    column: pd.Series, name: str, table_marks: set[str], usual_mark: str
) -> tuple[pd.Series, str]:
    """Convert a column of text, and return it with its unit. Each distinct cell is read once."""
    codes, cells = pd.factorize(column.to_numpy())  # a missing cell gets the code -1
    numbers = _numbers(cells, name, table_marks, usual_mark)
    if numbers is None:
        texts = np.array([*map(_tidy, cells), None], object)
        return pd.Series(texts[codes]), ""
    written = "".join(cells)
    units = [unit for unit in _UNITS if unit in written]
    if "%" in units:
        _check_percent_signs(cells, numbers, name)
    return pd.Series(np.append(numbers, np.nan)[codes]), units[0] if len(units) == 1 else ""


def _tidy(cell: str) -> str | None:
    """Make cells that look the same equal, whatever spaces and accents they were typed with."""
    tidy = unicodedata.normalize("NFC", " ".join(cell.split()))
    return cell if tidy == cell and cell else tidy or None  # keeping `cell` saves a copy


def _numbers(cells: Cells, name: str, table_marks: set[str], usual_mark: str) -> Numbers | None:
    """Return the number in each cell, or None if the column is text.

    A cell such as `1,200` takes the decimal mark that the rest of its column shows. If none is
    shown there, it takes the table's mark, and then the usual mark for the delimiter.
    """
    with_point, with_comma = np.full(len(cells), np.nan), np.full(len(cells), np.nan)
    for place, cell in enumerate(cells):
        if _PLAIN_FRACTION.fullmatch(cell):
            with_point[place] = float(cell)
            continue
        point, comma = parse_cell(cell, "."), parse_cell(cell, ",")
        if point is None and comma is None and not _NO_NUMBER.fullmatch(cell):
            return None
        with_point[place], with_comma[place] = point, comma

    is_large = np.abs(with_point) >= 1e15
    if any(map(_IDENTIFIER.fullmatch, cells[is_large])) and "." not in "".join(cells):
        return None
    no_point, no_comma = np.isnan(with_point), np.isnan(with_comma)
    only = {".": no_comma & ~no_point, ",": no_point & ~no_comma}
    marks = {mark for mark, cells_with_it in only.items() if cells_with_it.any()} or table_marks
    for place in map(int, np.flatnonzero(~no_point & ~no_comma & (with_point != with_comma))):
        if len(marks) > 1 or not (marks or usual_mark in cells[place]):
            low, high = sorted([with_point[place], with_comma[place]])
            raise InputError(
                f"'{cells[place]}' under '{shorten(name)}' could be {low:g} or {high:g}. "
                "Write the numbers with one kind of decimal mark and no thousands separators"
            )
    uses_comma = no_point if min(marks, default=usual_mark) == "." else ~no_comma
    return np.where(uses_comma, with_comma, with_point)


def _check_percent_signs(cells: Cells, numbers: Numbers, name: str) -> None:
    for cell in cells[np.abs(numbers) > 1]:
        if "%" not in cell:
            raise InputError(
                f"'{cell}' under '{shorten(name)}' has no percent sign, but other cells there "
                "have one. Write them all in the same way"
            )
