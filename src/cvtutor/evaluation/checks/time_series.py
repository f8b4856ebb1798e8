"""The trap of rows in time order, where shuffled folds let the model learn from the future."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.evaluation.checks import association, dates
from cvtutor.evaluation.checks.problem import (
    Answer,
    Problem,
    Question,
    as_floats,
    is_numeric,
    quoted,
    words_in,
)
from cvtutor.evaluation.checks.trials import CLEAR_RISE, MOST_ROWS, Bench, Outcome

_FEWEST_TIMES = 3
_IN_ORDER = 0.98
_SLOW_CHANGE = 0.8  # the correlation between neighbouring rows that suggests a series
_CLOSE = 0.9
_MANY_VALUES = 20
_RISE_WITHOUT_DATES = 1.5

# These dates describe a subject. They do not say when its row was recorded.
_ATTRIBUTE_WORDS = frozenset(
    """birth born dob yob birthday birthdate birthyear built build remod renovated renovation
    founded established establishment construction manufacture model age experience since
    per""".split()  # noqa: SIM905
)
_DATE_WORDS = frozenset({"date", "datetime", "timestamp", "ts", "epoch", "unix", "fecha", "datum"})
_COUNTER_WORDS = _DATE_WORDS | {"time", "t", "period", "step", "instant", "trend", "season"}


class Candidate(NamedTuple):
    """A way to put the rows in time order."""

    columns: tuple[str, ...]
    times: Array
    cause: str
    is_likely: bool = True
    source: str = ""  # where no column holds the time: "index" or "rows"


def candidates(problem: Problem) -> list[Candidate]:
    """Return the ways to order the rows in time, the most likely first."""
    found = [
        each
        for each in (*_from_outside(problem), *_from_columns(problem), *_from_parts(problem))
        if len(pd.unique(each.times[~np.isnan(each.times)])) >= _FEWEST_TIMES
        and np.isnan(each.times).mean() < 0.5
    ]
    found.sort(key=lambda each: (not each.is_likely, dates.share_in_order(each.times) < _IN_ORDER))
    if not found and problem.units is None and _changes_slowly(problem):
        cause = "Each row is much like the row before it, so the rows may be in time order."
        return [Candidate((), _positions(problem), cause, False, "rows")]
    return found


def check(bench: Bench, candidate: Candidate) -> Question | None:
    """Ask whether the model will predict later times, if it does worse on them."""
    if not bench.can_try or not (splits := bench.forward_splits(candidate.times)):
        return None
    before, after = bench.current.outcome, bench.trial(splits=splits).outcome
    rise = CLEAR_RISE if candidate.is_likely else _RISE_WITHOUT_DATES
    # Later rows can be harder in themselves. So they are also compared with rows of any time.
    any_time, tested = before.losses.copy(), np.isfinite(after.losses)
    any_time[tested] = bench.rng.choice(before.losses[bench.rows], tested.sum())
    is_worse = bench.is_worse(after, before, rise) or (
        candidate.is_likely and bench.is_worse(after, Outcome(before.score, any_time), rise**2)
    )
    if not (is_worse or (math.isnan(after.score) and candidate.is_likely)):
        return None
    return Question(
        "time",
        candidate.columns,
        f"{candidate.cause} Shuffled folds let the model train on rows that come after the rows"
        " that it predicts.",
        "Will the model predict later times?",
        (("on shuffled rows", before.score), ("on later rows", after.score)),
        (
            Answer("Yes, later times", "time", candidate.columns or (candidate.source,)),
            Answer("No, the order does not matter", "time", ("none",)),
        ),
    )


def columns_with_shared_trend(
    problem: Problem, times: Array | None, strengths: Mapping[str, float]
) -> set[str]:
    """Return the columns that follow the target's trend, but not its changes from row to row."""
    if times is None or problem.is_classification:
        return set()
    order = np.argsort(times, kind="stable")[:MOST_ROWS]

    def changes(values: Array) -> Array:
        return np.nan_to_num(np.diff(association.ranks(values[order])))

    return {
        name
        for name, values in problem.numbers.items()
        if strengths[name] > _CLOSE
        and abs(np.corrcoef(changes(values), changes(problem.y))[0, 1]) < _CLOSE
        and len(np.unique(values[order])) > _MANY_VALUES
    }


def _from_outside(problem: Problem) -> Iterator[Candidate]:
    index = problem.table.index
    if isinstance(index, pd.DatetimeIndex | pd.PeriodIndex):
        times = dates.time_order(index.to_frame())
        yield Candidate((), times, "The index holds dates.", source="index")
    elif problem.time_hint:
        yield Candidate((), _positions(problem), problem.time_hint, source="rows")


def _from_columns(problem: Problem) -> Iterator[Candidate]:
    """Find whole dates, and counters of time that rise through the file."""
    for name, column in problem.columns.items():
        words = set(words_in(name))
        if words & _ATTRIBUTE_WORDS:
            continue
        times = dates.as_dates(column)
        if times is None and is_numeric(column) and _is_date_number(column, words):
            times = as_floats(column)
        if times is not None:
            yield Candidate((name,), times, f"{quoted([name])} holds dates.")
        elif words & _COUNTER_WORDS or dates.part_named(name) in ("week", "day", "hour"):
            times = dates.as_times(column)
            if times is not None and _never_turns(times):
                yield Candidate((name,), times, f"The rows are in the order of {quoted([name])}.")


def _is_date_number(column: pd.Series, words: set[str]) -> bool:
    """Whether numbers are dates, such as 20240131, Unix times or a spreadsheet's day numbers."""
    first = column.head(200).dropna().to_numpy(float)
    if not len(first):
        return False
    if words & _DATE_WORDS:
        return bool(first.min() > 1000)
    for year_unit, month_unit in ((1e4, 100), (100, 1)):
        years, months = first // year_unit, first % year_unit // month_unit
        if np.all((years >= 1900) & (years < 2100) & (months >= 1) & (months <= 12)):
            return bool(np.all(first % 1 == 0) and np.ptp(first))
    return "time" in words and bool(first.min() > 1e8)


def _from_parts(problem: Problem) -> Iterator[Candidate]:
    """Find a year or a month, with the smaller parts of the date that go with it."""
    parts: dict[str, str] = {}
    for name in sorted(problem.columns, key=lambda name: len(words_in(name))):
        part = dates.part_named(name) or "year" * _is_unnamed_year(problem.columns[name])
        if part and part not in parts and _is_part(problem, name, part):
            parts[part] = name
    if "month" in parts:
        parts = {part: name for part, name in parts.items() if part not in ("quarter", "week")}
    names = tuple(parts[part] for part in dates.PARTS if part in parts)
    if not parts.keys() & {"year", "month"}:
        return
    times = dates.time_order(pd.DataFrame({name: problem.columns[name].array for name in names}))
    cause = f"{quoted(names)} {'gives' if len(names) == 1 else 'give'} the time of each row."
    if "year" in parts:
        # A year alone can describe a car or a film. In a series, years are ordered or even.
        sizes = np.bincount(times[~np.isnan(times)].astype(int), minlength=1)
        if len(names) > 1 or dates.share_in_order(times) > 0.7 or sizes.std() < 0.4 * sizes.mean():
            yield Candidate(names, times, cause)
    elif _never_turns(times):
        yield Candidate(names, times, cause)
    elif dates.share_in_order(times) > 0.85 and np.sum(np.diff(times) < 0) <= _FEWEST_TIMES:
        cause = f"The rows follow the calendar in {quoted(names)}."
        yield Candidate((), _positions(problem), cause, source="rows")


def _is_part(problem: Problem, name: str, part: str) -> bool:
    words, values = words_in(name), dates.as_times(problem.columns[name])
    if values is None or _ATTRIBUTE_WORDS.intersection(words) or np.isnan(values).mean() > 0.5:
        return False
    low, high = np.nanmin(values), np.nanmax(values)
    if part == "year":
        return bool(len(words) == 1 or (low >= 1600 and high < 2100))
    largest = {"quarter": 4, "month": 12, "week": 53, "day": 366, "hour": 24, "minute": 60}[part]
    return bool(low >= 0 and high <= largest and not np.any(values % 1 > 0))


def _is_unnamed_year(column: pd.Series) -> bool:
    if not is_numeric(column) or not 1900 <= column.head(20).astype(float).min() < 2050:
        return False
    values = as_floats(column)
    return bool(np.nanmin(values) >= 1900 and np.nanmax(values) < 2050)


def _changes_slowly(problem: Problem) -> bool:
    """Whether the rows look like a series. A file that is only sorted by a column does not."""
    rows = slice(MOST_ROWS)
    columns = [values[rows] for values in problem.numbers.values()][:50]
    moving = [
        values
        for values in columns
        if len(np.unique(values)) > _MANY_VALUES and not _never_turns(values)
    ]
    y = problem.y[rows].astype(float)
    if len(y) < 50 or not moving or _never_turns(y) or _correlation_with_next(y) < _SLOW_CHANGE:
        return False
    repeats = np.median([np.mean(np.diff(values) == 0) for values in moving])
    slowness = np.median([_correlation_with_next(values) for values in moving])
    return bool(repeats < 0.5 and slowness >= _SLOW_CHANGE)


def _correlation_with_next(values: Array) -> float:
    ranks = association.ranks(values[~np.isnan(values)])
    return float(1 - np.mean(np.diff(ranks) ** 2) / (2 * ranks.var())) if ranks.var() else 0.0


def _never_turns(times: Array) -> bool:
    return dates.share_in_order(times) == 1


def _positions(problem: Problem) -> Array:
    return np.arange(len(problem.y), dtype=float)
