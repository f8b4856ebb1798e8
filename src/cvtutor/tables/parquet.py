"""Reading a Parquet file into the same kind of data frame as its CSV would give."""

import re
from typing import Any

import pandas as pd

from cvtutor.errors import InputError
from cvtutor.tables.columns import build_table
from cvtutor.tables.layout import NO_ROWS
from cvtutor.tables.limits import check_shape, check_text_cells, check_unpacked
from cvtutor.text import shorten

try:
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.parquet as pq
except ImportError as error:
    raise InputError(
        "this is a Parquet file, and reading it needs the package pyarrow. "
        "Run 'pip install pyarrow' where cvtutor is installed, or save the table as CSV"
    ) from error

_UNNAMED_INDEX = re.compile(r"__index_level_\d+__")  # as pandas saves an index with no name


def read_parquet(data: bytes, limit: int, most_rows: int) -> pd.DataFrame:
    """Read the columns that hold one number, text, date or truth value in each cell."""
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        fields, rows = file.schema_arrow, file.metadata.num_rows
        check_shape(rows, len(fields), most_rows)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_unpacked(sum(group.total_byte_size for group in groups), limit)
        names = [field.name for field in fields if not pa.types.is_nested(field.type)]
        numeric = sum(pa.types.is_integer(x) or pa.types.is_floating(x) for x in fields.types)
        check_text_cells(rows * (len(names) - numeric))
        # As a dictionary, a text that many rows repeat is stored once until its size is checked.
        file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=names)
        table = file.read(names, use_threads=False)
        check_unpacked(sum(map(_text_size, table.columns)), limit)
        columns = list(map(_numbers_or_text, table.columns))
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"the Parquet file cannot be read: {shorten(str(error), 150)}") from error
    if not rows:
        raise InputError(NO_ROWS)
    notes = [
        f"The column '{shorten(field.name)}' was left out, because its cells hold lists or records."
        for field in fields
        if pa.types.is_nested(field.type)
    ]
    headings = ["" if _UNNAMED_INDEX.fullmatch(name) else name for name in table.column_names]
    frame = build_table(headings, dict(enumerate(columns)), table_marks=set(), usual_mark=".")
    frame.attrs["notes"] = notes
    return frame


def _text_size(column: Any) -> int:
    """Return the bytes of text that a column holds once every repeat is written out."""
    if not pa.types.is_dictionary(column.type):
        return 0
    lengths = (
        pc.binary_length(x.dictionary.cast(pa.string())).take(x.indices) for x in column.chunks
    )
    return sum(pc.sum(chunk).as_py() or 0 for chunk in lengths)


def _numbers_or_text(column: Any) -> pd.Series:
    kind = column.type
    if pa.types.is_boolean(kind):
        column = pc.if_else(column, "True", "False")
    elif pa.types.is_signed_integer(kind):
        column = column.cast(pa.int64())
    elif pa.types.is_floating(kind) or pa.types.is_decimal(kind) or pa.types.is_integer(kind):
        column = column.cast(pa.float64(), safe=False)
    else:
        column = column.cast(pa.string())
    values = column.to_numpy()
    return pd.Series(values, dtype=values.dtype)
