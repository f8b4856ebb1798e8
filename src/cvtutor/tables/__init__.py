"""Reading tables, as people save them, into data frames.

Importing this package does not load pandas. docs/tables.md has the rules and the limits.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from cvtutor.files import MEGABYTE, read_text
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
    "table_text",
    "unique_names",
]
LARGEST_FILE = 300 * MEGABYTE
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers")


def read_table(path: str | Path, limit: int, sheet: str | None = None) -> "pd.DataFrame":
    """The table in a text file or workbook of up to `limit` bytes, or on standard input for `-`."""
    return parse_table(table_text(path, limit, sheet))


def parse_table(text: str) -> "pd.DataFrame":
    from cvtutor.tables.delimited import read_delimited

    return read_delimited(text.encode(errors="replace"))


def as_written(table: "pd.DataFrame", name: str) -> "tuple[pd.Series, str]":
    """Return a column in the unit that the file wrote it in, and that unit's sign, if any."""
    unit = table.attrs.get("units", {}).get(name, "")
    return (table[name] * 100).round(12) if unit == "%" else table[name], unit


def retyped(table: "pd.DataFrame") -> "pd.DataFrame":
    """As if saved and read again, so that text columns which hold only numbers become numbers."""
    return parse_table("sep=,\n" + table.to_csv(index=False))


def table_text(path: str | Path, limit: int, sheet: str | None = None) -> str:
    if Path(path).suffix.lower() not in _WORKBOOKS:
        return read_text(path, limit)
    from cvtutor.tables.workbook import sheet_as_csv  # most tables need no reader of workbooks

    return sheet_as_csv(path, limit)
