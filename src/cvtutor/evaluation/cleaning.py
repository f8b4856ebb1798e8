"""Reading cells as they were meant: codes for gaps, infinities, and words in two letter cases.

Each function returns the cleaned column, and appends a sentence to `remarks` if it changed a cell.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.numerals import is_number, parse_cell
from cvtutor.text import counted, shorten

SHORTEST_WORD = 3  # shorter codes, such as "a" and "A", often differ on purpose
LARGEST_SINGLE = 1e30  # scikit-learn's trees compute in single precision
EXTREME_SPREADS = 10_000


def with_gaps(column: pd.Series, codes: Sequence[str | float], remarks: list[str]) -> pd.Series:
    """Empty the cells that hold one of the codes. Text that then holds only numbers is numbers."""
    texts = [str(code).strip() for code in codes]
    numbers = [number for text in texts if (number := _number(text)) is not None]
    is_numeric = types.is_numeric_dtype(column)
    is_code = column.isin(numbers if is_numeric else [*texts, *numbers])
    if not is_code.any():
        return column
    cells, code = counted(int(is_code.sum()), "cell"), _text(column[is_code].iloc[0])
    remarks.append(f"In '{_name(column)}', {code} was read as a gap ({cells}).")
    column = column.mask(is_code)
    if not is_numeric and all(is_number(str(cell)) for cell in column.dropna().unique()):
        return column.map(lambda cell: _number(str(cell)), na_action="ignore").astype(float)
    return column


def tidied(column: pd.Series, remarks: list[str]) -> pd.Series:
    """Read an infinity as a gap, and words that differ only in letter case as one word."""
    if not types.is_numeric_dtype(column):
        return _in_one_case(column, remarks)
    if types.is_float_dtype(column):
        is_infinite = np.isinf(column.to_numpy(float, na_value=np.nan))
        if count := int(is_infinite.sum()):
            cells = counted(count, "cell")
            remarks.append(f"In '{_name(column)}', an infinity was read as a gap ({cells}).")
            return column.mask(is_infinite)
    return column


def as_feature(column: pd.Series, remarks: list[str]) -> pd.Series:
    """Return a column as the built-in models take it: as floats, or as text with no gaps."""
    column = tidied(column, remarks)
    if not types.is_numeric_dtype(column):
        return column.astype(str).where(column.notna(), "").astype(object)
    numbers = column if column.dtype == float else column.astype("Float64").astype(float)
    _name_extreme_value(numbers, remarks)
    return numbers


def _name_extreme_value(column: pd.Series, remarks: list[str]) -> None:
    values = column.to_numpy()
    some = values[:: max(1, len(values) // 1000)]
    if len(some := np.sort(some[~np.isnan(some)])) < 20:
        return
    low, high = some[len(some) // 20], some[-1 - len(some) // 20]
    extreme = max(np.fmin.reduce(values), np.fmax.reduce(values), key=lambda end: abs(end - low))
    if low < high and abs(extreme - low) / EXTREME_SPREADS > high - low:
        remarks.append(
            f"'{_name(column)}' holds {extreme:g}, which is very far from its other values."
            " Check that it is not an error."
        )


def _in_one_case(column: pd.Series, remarks: list[str]) -> pd.Series:
    usual: dict[str, str] = {}
    changes = {}
    for word in column.value_counts().index:  # the commonest spelling comes first
        is_word = isinstance(word, str) and len(word) >= SHORTEST_WORD
        if is_word and usual.setdefault(word.casefold(), word) != word:
            changes[word] = usual[word.casefold()]
    if not changes:
        return column
    old, new = map(shorten, next(iter(changes.items())))
    more = f", and likewise for {counted(len(changes) - 1, 'other word')}" * (len(changes) > 1)
    remarks.append(f"In '{_name(column)}', '{old}' was read as '{new}'{more}.")
    return column.astype(object).map(lambda cell: changes.get(cell, cell))


def _number(text: str) -> float | None:
    number = parse_cell(text, ".")
    return parse_cell(text, ",") if number is None else number


def _name(column: pd.Series) -> str:
    return shorten(str(column.name))


def _text(cell: object) -> str:
    return f"{cell:.10g}" if isinstance(cell, float) else shorten(str(cell))
