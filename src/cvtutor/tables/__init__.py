"""Reading tables, as people save them, into data frames.

docs/tables.md has the rules and the limits. Importing this package does not load pandas, so each
reader is imported where it is needed.
"""

import gzip
import io
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from cvtutor.errors import InputError
from cvtutor.files import decode_text, read_bytes
from cvtutor.tables.limits import LARGEST_FILE, MOST_ROWS, check_unpacked
from cvtutor.tables.names import column_named, did_you_mean, unique_names

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "LARGEST_FILE",
    "as_written",
    "column_named",
    "did_you_mean",
    "parse_table",
    "read_table",
    "retyped",
    "table_text",
    "unique_names",
]

_GZIP, _PARQUET, _ZIP = b"\x1f\x8b", b"PAR1", b"PK\x03\x04"  # the first bytes of such a file
_WORKBOOKS = (".xlsx", ".xlsm")
_NOT_READ = {
    "an old or binary Excel workbook": (".xls", ".xlsb"),
    "an OpenDocument spreadsheet": (".ods",),
    "a Numbers spreadsheet": (".numbers",),
    "an archive": (".zip", ".7z", ".tar", ".tgz", ".bz2", ".xz", ".zst"),
    "a Feather file": (".feather", ".arrow"),
    "a Python pickle": (".pkl", ".pickle", ".joblib"),
    "a NumPy file": (".npy", ".npz"),
    "an R data file": (".rds", ".rda", ".rdata"),
    "a Stata, SPSS or SAS file": (".dta", ".sav", ".sas7bdat"),
}


def read_table(
    path: str | Path,
    limit: int = LARGEST_FILE,
    sheet: str | None = None,
    *,
    most_rows: int = MOST_ROWS,
) -> "pd.DataFrame":
    """Read the table in a text file, a gzip file, an Excel workbook or a Parquet file.

    Parameters
    ----------
    path : str or Path
        The file, or `-` for standard input.
    limit : int, default 300 MB
        The most bytes that the file may have, before and after it is unpacked.
    sheet : str, optional
        The sheet to read from a workbook.
    most_rows : int, default 10 million
        The most rows that the table may have.

    Returns
    -------
    DataFrame
        The headings are unique strings. A blank heading becomes `Unnamed: 0`, and a table with no
        headings gets `column 1`. A column holds numbers if every cell is a number or is missing,
        and text otherwise. `attrs["notes"]` has a sentence for each thing that was left out, and
        `attrs["units"]` serves `as_written`.

    Raises
    ------
    InputError
        If the file cannot be read or is too large. If a workbook has several sheets, the error is
        a `Doubt` about the field `sheet`.
    """
    data = _content(path, limit, sheet)
    if data.startswith(_PARQUET):
        from cvtutor.tables.parquet import read_parquet

        return read_parquet(data, limit, most_rows)
    from cvtutor.tables.delimited import read_delimited

    if not data.isascii():  # ASCII is already UTF-8, and a large table is costly to copy
        data = decode_text(data, str(path)).encode(errors="replace")
    return read_delimited(data, most_rows)


def table_text(path: str | Path, limit: int, sheet: str | None = None) -> str:
    """Return the text of a file. A sheet or a Parquet file is returned as CSV."""
    data = _content(path, limit, sheet)
    if data.startswith(_PARQUET):
        from cvtutor.tables.parquet import read_parquet

        return _as_csv(read_parquet(data, limit, MOST_ROWS))
    return decode_text(data, str(path))


def parse_table(text: str) -> "pd.DataFrame":
    """Read the table in a text, as `read_table` reads a file.

    Examples
    --------
    >>> parse_table("tree;height\\nash;1,5\\nelm;2,25").to_dict("list")
    {'tree': ['ash', 'elm'], 'height': [1.5, 2.25]}
    """
    from cvtutor.tables.delimited import read_delimited

    return read_delimited(text.encode(errors="replace"), MOST_ROWS)


def as_written(table: "pd.DataFrame", name: str) -> "tuple[pd.Series, str]":
    """Return a column in the unit that the file uses, and the sign of that unit, if it has one.

    Examples
    --------
    >>> table = parse_table("town,turnout\\nAsh,12.5%\\nElm,40%")
    >>> column, unit = as_written(table, "turnout")
    >>> table["turnout"].tolist(), column.tolist(), unit
    ([0.125, 0.4], [12.5, 40.0], '%')
    """
    unit = table.attrs.get("units", {}).get(name, "")
    return (table[name] * 100).round(12) if unit == "%" else table[name], unit


def retyped(table: "pd.DataFrame") -> "pd.DataFrame":
    """Return the table with numbers in place of every text column that holds only numbers."""
    return parse_table(_as_csv(table))


def _as_csv(table: "pd.DataFrame") -> str:
    return "sep=,\n" + table.to_csv(index=False)


def _content(path: str | Path, limit: int, sheet: str | None) -> bytes:
    """Return a file's bytes, after unpacking gzip or turning a workbook's sheet into CSV."""
    suffix = Path(path).suffix.lower()
    for kind, suffixes in _NOT_READ.items():
        if suffix in suffixes:
            raise InputError(f"{path} is {kind}, which is not read. Save the table as CSV or .xlsx")
    data = read_bytes(path, limit)
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{path} is a gzip file that is damaged or incomplete") from error
        check_unpacked(len(data), limit)
    if suffix in _WORKBOOKS or data.startswith(_ZIP):
        from cvtutor.tables.workbook import sheet_as_csv

        return sheet_as_csv(data, str(path), limit, sheet)
    if sheet:
        raise InputError(f"{path} is not a workbook, so it has no sheets", field="sheet")
    return data
