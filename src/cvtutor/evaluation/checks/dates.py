"""Reading times from columns, in the forms that real tables use."""

import re
import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
from pandas.api import types
from pandas.tseries.api import guess_datetime_format

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.evaluation.checks.problem import as_floats, is_numeric, quoted, words_in

# The parts of a date, from the largest to the smallest.
PARTS = {
    "year": {"year", "yr", "yyyy", "fy", "fyear", "año", "ano", "anio", "anno", "année", "annee"}
    | {"jahr", "jaar", "tahun"},
    "quarter": {"quarter", "qtr"},
    "month": {"month", "mo", "mon", "mnth", "mth", "mes", "mês", "mois", "monat"},
    "week": {"week", "wk", "weekofyear"},
    "day": {"day", "dy", "doy", "dayofyear", "dayofmonth", "dia", "día", "jour"},
    "hour": {"hour", "hr", "hora"},
    "minute": {"minute"},
}
CALENDAR_WORDS = frozenset({"time", "date", "period", "weekday"}.union(*PARTS.values()))

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = f"(?:{'|'.join(_MONTHS)})[a-z]*\\.?"
_YEAR = r"(?:1[6-9]|20)\d\d"
_LOOKS_LIKE_A_DATE = re.compile(
    rf"(?i)(?:[a-z]+,? )?(?:\d\d?[-/. ]\d\d?[-/. ](?:{_YEAR}|\d\d)|{_YEAR}[-/. ]\d\d?[-/. ]\d\d?"
    rf"|{_YEAR}[01]\d[0-3]\d|\d\d?(?:st|nd|rd|th)?[-/ ]?{_MONTH}[-/ ,]*\d\d(?:\d\d)?"
    rf"|{_MONTH}[-/ ]*(?:\d\d?(?:st|nd|rd|th)?[-/, ]+)?\d\d(?:\d\d)?"
    rf"|{_YEAR}[-/ ]?{_MONTH}(?:[-/ ]\d\d?)?)(?:[ T,_]+\d.*)?"
)
# A year with a quarter, month, week or second year: 2001 Q1, 1960M01, 2020-W05, 2019/20, Q1 2001.
_PERIODS = (
    re.compile(rf"(?i)(?:FY ?)?(?P<year>{_YEAR})(?:[-/.:_ ]+|[-_ ]*[QMWH])(?P<part>\d{{1,4}})"),
    re.compile(rf"(?i)[QMWH]?(?P<part>\d\d?)[-/._ ]+(?P<year>{_YEAR})"),
)
_CLOCK = re.compile(r"(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:\.\d+)?))?")
_SHORT_YEAR_FORMATS = [
    *(sep.join(parts) for sep in "/-." for parts in (("%m", "%d", "%y"), ("%d", "%m", "%y"))),
    *("%d-%b-%y", "%d %b %y", "%d%b%Y", "%d%b%y", "%b-%y", "%b %y", "%Y %b"),
]
_READABLE = 0.95  # the share of the different values that must be read
_MOST_READ_SINGLY = 20_000


def time_order(columns: pd.DataFrame) -> Array:
    """Return a number for each row that rises with time, or NaN where the time is missing.

    Columns that are named as parts of a date may come in any order. Others go from the largest
    unit to the smallest.

    >>> time_order(pd.DataFrame({"month": ["Mar", "Jan", "Dec"], "year": [2021, 2021, 2020]}))
    array([2., 1., 0.])
    """
    named = [(str(name), column) for name, column in columns.items()]
    if all(part_named(name) for name, _ in named):
        named.sort(key=lambda pair: list(PARTS).index(part_named(pair[0])))
    order = np.zeros(len(columns))
    for name, column in named:
        values = as_times(column)
        if values is None:
            raise InputError(
                f"{quoted([name])} cannot be read as times. Write its dates as 2024-01-31, or"
                " number them in time order",
                field="time",
            )
        order = _dense_ranks(order * len(order) + _dense_ranks(values))
    return order


def part_named(name: str) -> str:
    """Return the part of a date that a column's name mentions last, or an empty string."""
    words = words_in(name)
    if "of" in words:  # as in day_of_year
        words = words[: words.index("of")] if words[-1] in ("year", "month") else []
    parts = [part for word in words for part, names in PARTS.items() if word in names]
    return parts[-1] if parts else ""


def as_times(column: pd.Series) -> Array | None:
    """Read numbers, dates, month names or times of day. Return None for anything else."""
    if is_numeric(column):
        return as_floats(column)
    if types.is_timedelta64_dtype(column):
        return as_floats(column.dt.total_seconds())
    if (dates := as_dates(column)) is not None:
        return dates
    codes, text = _distinct_text(column)
    months = text.str[:3].str.lower().map({name: n for n, name in enumerate(_MONTHS)})
    clock = text.str.extract(f"^{_CLOCK.pattern}$").astype(float).fillna({2: 0}) @ [3600, 60, 1]
    counted = text.str.extract(r"^[^\d-]*(\d+)\D*$", expand=False)  # as in Q3 or "week 12"
    readings = (months.where(text.str.fullmatch(f"(?i){_MONTH}")), clock, counted)
    return _best_reading(codes, (reading.to_numpy(float, na_value=np.nan) for reading in readings))


def as_dates(column: pd.Series) -> Array | None:
    """Read a column that holds dates, as a date type or as text. Return None for any other."""
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.start_time
    if types.is_datetime64_any_dtype(column):
        return _seconds(column)
    if is_numeric(column):
        return None
    first = column.dropna().head(50).astype(str).str.strip()
    for pattern in (_LOOKS_LIKE_A_DATE, *_PERIODS):
        if len(first) and np.mean([bool(pattern.fullmatch(cell)) for cell in first]) >= 0.8:
            codes, text = _distinct_text(column)
            if pattern is _LOOKS_LIKE_A_DATE:
                return _parse_dates(codes, text)
            parts = text.str.extract(pattern).astype(float)
            return _best_reading(codes, iter([(parts["year"] * 1e4 + parts["part"]).to_numpy()]))
    return None


def share_in_order(times: Array) -> float:
    """Return the share of the changes from row to row that go in the more common direction."""
    steps = np.sign(np.diff(times[~np.isnan(times)]))
    return float(np.maximum(np.sum(steps > 0), np.sum(steps < 0)) / (np.sum(steps != 0) or 1))


def _parse_dates(codes: Array, text: pd.Series) -> Array | None:
    """Try the formats that suit the first values, and then read each value on its own."""

    def read(cells: pd.Series, form: str, dayfirst: bool = False) -> Array:
        dates = pd.to_datetime(cells, format=form, dayfirst=dayfirst, errors="coerce", utc=True)
        return _seconds(dates)

    with warnings.catch_warnings(action="ignore"):
        first = text.head(20)
        if np.isfinite(read(first, "ISO8601")).all():
            forms = ["ISO8601"]
        else:
            # pandas recognises a 12-hour clock only in the morning.
            example = re.sub(r"\d\d?(:[\d:]+ ?)[AP]M", r"10\1AM", first.iloc[0])
            guesses = (guess_datetime_format(example, dayfirst=day) for day in (False, True))
            forms = [form for form in (*guesses, *_SHORT_YEAR_FORMATS) if form]
        suitable = (form for form in dict.fromkeys(forms) if np.isfinite(read(first, form)).any())
        found = _best_reading(codes, (read(text, form) for form in suitable))
        if found is None and len(text) <= _MOST_READ_SINGLY:
            day_is_first = bool(text.str.match(r"(?:1[3-9]|[23]\d)[-/.]").any())
            return _best_reading(codes, iter([read(text, "mixed", day_is_first)]))
    return found


def _best_reading(codes: Array, readings: Iterator[Array]) -> Array | None:
    """Choose the reading that explains the most values, and then the one most in file order.

    That settles whether 03/04/2020 is in March or in April.
    """
    complete = [
        np.append(reading, np.nan)[codes]
        for reading in readings
        if np.isfinite(reading).sum() >= max(1, _READABLE * len(reading))
    ]
    return max(complete, key=lambda t: (np.isfinite(t).sum(), share_in_order(t)), default=None)


def _distinct_text(column: pd.Series) -> tuple[Array, pd.Series]:
    codes, values = pd.factorize(column)
    return codes, pd.Series([str(value).strip() for value in values.tolist()], dtype=object)


def _seconds(dates: pd.Series) -> Array:
    if not dates.count():
        return np.full(len(dates), np.nan)
    return as_floats((dates - dates.min()).dt.total_seconds())


def _dense_ranks(values: Array) -> Array:
    return np.where(np.isnan(values), np.nan, np.unique(values, return_inverse=True)[1])
