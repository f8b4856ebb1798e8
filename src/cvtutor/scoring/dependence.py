"""Finding the units that are independent: single rows, groups of rows, or periods of time.

Rows of one subject, or rows that are close in time, often have similar errors. An interval that
treats them as independent is too narrow.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.doubt import Answer, Doubt
from cvtutor.errors import InputError
from cvtutor.evaluation.checks import dates
from cvtutor.evaluation.checks.problem import words_in
from cvtutor.evaluation.checks.subjects import names_a_subject
from cvtutor.evaluation.fitted.effects import HeldOutRows, Predictions, effects_of
from cvtutor.evaluation.fitted.intervals import FEWEST, refusal_for_rows
from cvtutor.text import shorten

NONE, ROW_ORDER = "none", "rows"
# Long periods are closer to independent than short ones, so a short series gets fewer.
PERIODS, PERIODS_OF_A_SHORT_SERIES, LONG_SERIES = 10, 5, 1_000
_SHORT_PERIODS = 40  # these show weak dependence more reliably
_FEWEST_ROWS_IN_TIME = 50
_WIDER_BY_GROUPS, _WIDER_BY_PERIODS = 1.25, 1.1
_SERIAL_CORRELATION = 0.3
_TIME_WORDS = dates.CALENDAR_WORDS | {"timestamp", "datetime", "season", "ds"}
_MOST_TIMES_READ = 5_000


class Dependence(NamedTuple):
    """What the user said about how the rows depend on each other.

    Attributes
    ----------
    others : DataFrame
        The columns in which to look for ids and dates.
    groups : Series, False or None
        Each row's group. False says that there are no groups, and None says nothing.
    time : DataFrame, False or None
        The columns that give each row's time, in the same way.
    """

    others: pd.DataFrame
    groups: pd.Series | bool | None = None
    time: pd.DataFrame | bool | None = None


def with_units(
    rows: HeldOutRows, models: Sequence[Predictions], said: Dependence
) -> tuple[HeldOutRows, str]:
    """Return the rows with their independent units, and the name of the column that gave those.

    Raises
    ------
    Doubt
        If an id or the order of the rows matters, and the user has said nothing about it.
    """
    if isinstance(said.groups, pd.Series):
        if isinstance(said.time, pd.DataFrame):
            raise InputError("give groups or a time, not both", field="time")
        groups = _group_codes(said.groups)
        return replace(rows, groups=groups), "" if groups is None else str(said.groups.name)
    if isinstance(said.time, pd.DataFrame):
        name = " and ".join(map(str, said.time.columns))
        if np.isnan(times := dates.time_order(said.time)).any():
            message = f"row {said.time.index[np.isnan(times)][0] + 1:,} has no time under '{name}'"
            raise InputError(message, field="time")
        return in_periods(rows, times), name
    if refusal_for_rows(rows):
        return rows, ""
    if said.groups is None:
        _ask_about_ids(rows, models, said.others)
    if said.time is None and len(rows.y) >= _FEWEST_ROWS_IN_TIME:
        columns = list(_time_columns(said.others))
        for name, times in columns:
            if depends_on_time(rows, models, times):
                return in_periods(rows, times), name
        if not columns:
            _ask_about_order(rows, models)
    return rows, ""


def in_periods(rows: HeldOutRows, times: Array, count: int = 0) -> HeldOutRows:
    """Cut the rows into consecutive periods of about equal size. Equal times stay together."""
    count = count or (PERIODS if len(times) >= LONG_SERIES else PERIODS_OF_A_SHORT_SERIES)
    _, moment, sizes = np.unique(times, return_inverse=True, return_counts=True)
    starts = np.cumsum(sizes) - sizes
    periods = np.unique(starts * count // len(times), return_inverse=True)[1]
    return replace(rows, groups=periods[moment], are_periods=True)


def depends_on_time(rows: HeldOutRows, models: Sequence[Predictions], times: Array) -> bool:
    """Whether treating periods as the units would widen an interval."""
    long, short = in_periods(rows, times), in_periods(rows, times, _SHORT_PERIODS)
    return (
        long.units >= FEWEST["period"] and _widening(rows, models, long, short) > _WIDER_BY_PERIODS
    )


def _widening(rows: HeldOutRows, models: Sequence[Predictions], *regrouped: HeldOutRows) -> float:
    """Return the largest ratio of a standard error with other units to the one with single rows."""
    ratios = [0.0]
    for predictions in models:
        alone = effects_of(rows, predictions)
        for other in regrouped if alone.standard_error else ():
            if callable(predictions):
                together = effects_of(other, predictions).values
            else:
                together = other.by_unit(alone.values)
            ratios.append(float(np.linalg.norm(together)) / alone.standard_error)
    return max(ratios)


def _group_codes(labels: pd.Series) -> Array | None:
    """Number the groups from 0. Return None if every row is a group of its own."""
    codes, distinct = pd.factorize(labels)
    if (gaps := np.flatnonzero(codes < 0)).size:
        raise InputError(
            f"row {labels.index[gaps[0]] + 1:,} has no value under '{shorten(str(labels.name))}',"
            " so its group is not known",
            field="groups",
        )
    return None if len(distinct) == len(codes) else np.asarray(codes)


def _ask_about_ids(rows: HeldOutRows, models: Sequence[Predictions], others: pd.DataFrame) -> None:
    for name, column in others.items():
        if not names_a_subject(words_in(str(name))) or column.hasnans:
            continue
        grouped = replace(rows, groups=_group_codes(column))
        if 1 < grouped.units < len(column) and _widening(rows, models, grouped) > _WIDER_BY_GROUPS:
            raise Doubt(
                f"the {len(column):,} rows have only {grouped.units:,} different values of"
                f" '{shorten(str(name))}', and rows that share a value have similar errors",
                "Should the interval describe new subjects, or only these same ones?",
                "groups",
                [
                    Answer("New subjects", "groups", (str(name),)),
                    Answer("These same subjects", "groups", (NONE,)),
                ],
            )


def _time_columns(others: pd.DataFrame) -> Iterator[tuple[str, Array]]:
    """Yield the columns of dates, and the columns of sorted numbers that are named as times."""
    step = max(1, len(others) // _MOST_TIMES_READ)
    for name, column in others.items():
        some = column.iloc[::step]
        times = dates.as_dates(some)
        is_date = times is not None
        if not is_date and _TIME_WORDS.intersection(words_in(str(name))):
            times = dates.as_times(some)
        if times is None:
            continue
        is_sorted = dates.share_in_order(times) == 1
        if is_sorted and step > 1 and len(np.unique(times)) > _SHORT_PERIODS:
            yield str(name), np.arange(len(others))  # reading every date would be slow
        elif (is_date or is_sorted) and (times := dates.as_times(column)) is not None:
            yield str(name), times


def _ask_about_order(rows: HeldOutRows, models: Sequence[Predictions]) -> None:
    """Ask if a numeric target and its errors change slowly from row to row, as a series does."""
    if rows.target.classes or _serial_correlation(rows.y) < _SERIAL_CORRELATION:
        return
    arrays = [model for model in models if not callable(model)]
    columns = (rows.y, *arrays, *(np.abs(rows.y - each) for each in arrays))
    if any(dates.share_in_order(column) > 0.95 for column in columns):  # only sorted
        return
    is_serial = any(_serial_correlation(rows.y - each) > _SERIAL_CORRELATION for each in arrays)
    if (
        is_serial
        and _widening(rows, arrays, in_periods(rows, np.arange(len(rows.y)))) > _WIDER_BY_GROUPS
    ):
        raise Doubt(
            "rows that are next to each other have similar errors",
            "Are the rows in time order?",
            "time",
            [
                Answer("Yes", "time", (ROW_ORDER,)),
                Answer("No, they are only sorted", "time", (NONE,)),
            ],
        )


def _serial_correlation(values: Array) -> float:
    offsets = values - values.mean()
    return float(offsets[1:] @ offsets[:-1] / (offsets @ offsets or 1))


def row_order(index: pd.Index) -> pd.DataFrame:
    """Return a time for rows that are in time order already."""
    return pd.DataFrame({"row": np.arange(len(index))}, index)
