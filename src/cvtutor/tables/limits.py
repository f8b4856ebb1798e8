"""How large a table may be. A table at these limits is read within 4 GB of memory."""

from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE

LARGEST_FILE = 300 * MEGABYTE
MOST_ROWS = 10_000_000
MOST_COLUMNS = 20_000
MOST_CELLS = 30_000_000
MOST_TEXT_CELLS = 20_000_000  # a short text takes eight times the memory of a number
# The reader of workbooks needs far more memory for each cell.
MOST_WORKBOOK_CELLS = 12_000_000
LARGEST_UNPACKED_WORKBOOK = 400 * MEGABYTE


def check_shape(rows: int, columns: int, most_rows: int = MOST_ROWS) -> None:
    """Refuse a table that has too many rows, columns or cells."""
    if columns > MOST_COLUMNS:
        raise InputError(f"the table is wider than the limit of {MOST_COLUMNS:,} columns")
    if rows > most_rows:
        raise InputError(
            f"the table has {rows:,} rows, and the limit is {most_rows:,}. "
            "Save fewer rows in another file"
        )
    check_cells(rows * columns)


def check_cells(cells: int) -> None:
    """Refuse a table that has too many cells."""
    if cells > MOST_CELLS:
        raise InputError(
            f"the table has {cells:,} cells, and the limit is {MOST_CELLS:,}. "
            "Save fewer rows or columns in another file"
        )


def check_text_cells(cells: int) -> None:
    """Refuse a table that has too many cells in its text columns."""
    if cells > MOST_TEXT_CELLS:
        raise InputError(
            f"the table's text columns have {cells:,} cells, and the limit is "
            f"{MOST_TEXT_CELLS:,}. Save fewer rows or columns in another file"
        )


def check_unpacked(size: int, limit: int) -> None:
    """Refuse a compressed file whose content takes more than `limit` bytes."""
    if size > limit:
        raise InputError(
            f"the file unpacks to more than the limit of {limit / MEGABYTE:g} MB. "
            "Save fewer rows or columns in another file"
        )
