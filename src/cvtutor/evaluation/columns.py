"""Finding the columns that are not features, such as ids and dates, by their names and values."""

import re
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.doubt import option
from cvtutor.errors import InputError
from cvtutor.evaluation.target import MOST_CODED_CLASSES
from cvtutor.numerals import is_number
from cvtutor.text import shorten

MOST_CATEGORIES = 500
FEWEST_SUBJECTS = 10

Flaw = Literal["id", "subject", "date", "text", "categories", "constant"]
WHY_LEFT_OUT: dict[Flaw, str] = {
    "id": "an id",
    "subject": "an id",
    "date": "a date",
    "text": "free text",
    "categories": f"text with over {MOST_CATEGORIES} values",
    "constant": "constant",
}

_ID_NAME = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|uuid|guid|identifier)(?:[\W_].*)?)|.*[a-z](?:Id|ID)"
    r"|(?i:(?:patient|subject|participant|customer|user|person)[\W_]?(?:id|no\.?|number|code|#)?)"
)
_ROW_NAME = re.compile(
    r"(?i)unnamed: \d+|index|idx|row[\W_]?names?|key|(?:.*[\W_])?(?:no\.?|nr\.?|#)"
    r"|(?:row|record|case|serial|sample|account|order|ticket|invoice).{0,6}(?:number|num|code)"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(?i)(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|(?:19|20)\d\d-[01]\d"
    rf"|\d\d?[- ]?{_MONTH}[- ,]*\d\d(?:\d\d)?|{_MONTH} \d\d?,? \d{{4}})(?:[ T,]+\d.*)?"
)
_DATE_NAME = re.compile(r"(?i)(?:.*[\W_])?(?:date|datetime|timestamp)(?:[\W_].*)?")


def flaw_of(column: pd.Series, target: pd.Series) -> Flaw | None:
    """Return why a built-in model should not get this column, or None if it should."""
    name, numeric = str(column.name), types.is_numeric_dtype(column)
    if numeric and _plainly_a_measure(column) and not _DATE_NAME.fullmatch(name):
        return None
    values = column.dropna()
    distinct = values.nunique()
    if distinct + (0 < len(values) < len(column) and not numeric) < 2:
        return "constant"
    if _is_date(name, values):
        return "date"
    if is_measure(values):
        return None
    unique = distinct == len(values)
    if _ID_NAME.fullmatch(name) and (unique or distinct >= FEWEST_SUBJECTS):
        return "id" if unique else "subject"
    if numeric:
        named = _ROW_NAME.fullmatch(name) and distinct > 0.9 * len(values)
        return "id" if named or _numbers_the_rows(values, target, unique) else None
    if distinct > max(len(values) / 2, 20) or (unique and distinct >= FEWEST_SUBJECTS):
        return "text" if values.head(50).astype(str).str.contains(" ").mean() > 0.5 else "id"
    return "categories" if distinct > MOST_CATEGORIES else None


def _is_date(name: str, values: pd.Series) -> bool:
    if types.is_datetime64_any_dtype(values) or isinstance(values.dtype, pd.PeriodDtype):
        return True
    if types.is_numeric_dtype(values):  # 20240131, a spreadsheet's day number, or Unix time
        return bool(_DATE_NAME.fullmatch(name) and values.min() > 20_000)
    return bool(values.head(50).astype(str).str.fullmatch(_DATE).mean() > 0.9)


def _numbers_the_rows(values: pd.Series, target: pd.Series, unique: bool) -> bool:
    """Recognise whole numbers that are nearly consecutive, or that rise with a sorted target."""
    if not unique or len(values) < FEWEST_SUBJECTS:
        return False
    numbers = values.to_numpy(float)
    if np.ptp(numbers) < 1.25 * len(numbers):
        return True
    runs = np.count_nonzero(target.to_numpy()[1:] != target.to_numpy()[:-1]) + 1
    ordered = values.is_monotonic_increasing or values.is_monotonic_decreasing
    return bool(ordered and runs == target.nunique() < len(target) / 2)


def refuse_stray_words(column: pd.Series) -> None:
    """Refuse a word among measurements, such as `<5`, which would make them all categories."""
    name = str(column.name)
    if types.is_numeric_dtype(column) or _ID_NAME.fullmatch(name) or _ROW_NAME.fullmatch(name):
        return
    cells = column.dropna()
    first = [str(cell) for cell in cells.head(300).unique()]
    numbers = [cell for cell in first if is_number(cell)]
    fractions = sum("." in cell for cell in numbers) > MOST_CODED_CLASSES  # others may be codes
    if not (fractions or len(numbers) > max(0.9 * len(first), MOST_CODED_CLASSES)):
        return
    if word := next((str(cell) for cell in cells.unique() if not is_number(str(cell))), ""):
        raise InputError(
            f"'{shorten(name)}' holds numbers and also '{shorten(word)}'. Correct those cells,"
            f" or read them as gaps with {option('missing', word)}, or give {option('drop', name)}."
            f" To use the column as categories, give {option('keep', name)}",
            field="file",
        )
    if fractions:
        raise InputError(f"'{shorten(name)}' holds numbers as text: convert it with pd.to_numeric")


def _plainly_a_measure(column: pd.Series) -> bool:
    """Recognise a column of fractions from its first cells, which is quick."""
    first = column.array[:20].to_numpy(float, na_value=np.nan)
    fractions = first[np.isfinite(first) & (first != first.round())]
    return bool(len(fractions) and np.ptp(fractions))


def is_measure(values: pd.Series) -> bool:
    """Return whether values with no gaps are fractions or booleans, which cannot be ids."""
    numeric = types.is_numeric_dtype(values)
    return numeric and (types.is_bool_dtype(values) or not (values % 1 == 0).all())
