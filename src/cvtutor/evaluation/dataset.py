"""Preparing the user's data for cross-validation, with a record of all that was done to it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.batch import Array
from cvtutor.doubt import joined, option
from cvtutor.errors import InputError
from cvtutor.evaluation import checks
from cvtutor.evaluation.cleaning import Cleaner
from cvtutor.evaluation.columns import (
    WHY_LEFT_OUT,
    Flaw,
    flaw_of,
    refuse_stray_words,
)
from cvtutor.evaluation.copies import with_copies_joined
from cvtutor.evaluation.metrics import Task
from cvtutor.evaluation.request import Request
from cvtutor.evaluation.results import DROPPED, LONGEST_NAME
from cvtutor.evaluation.splits import Units
from cvtutor.evaluation.target import Target, read_target
from cvtutor.tables import column_named, unique_names
from cvtutor.text import counted, shorten

_BY_POSITION = {"index": "the dates of the index", "rows": "the rows' positions"}


@dataclass(frozen=True)
class Dataset:
    """The rows that have a target, ready to be split.

    Attributes
    ----------
    table : DataFrame
        Every column but the target, those that are left out included. It has no columns if the
        features are not a table.
    raw : data frame, array, sparse matrix or list
        The features as the user's own estimator gets them.
    usable : DataFrame or None
        The features as the built-in models get them, if any model is built in.
    kept : ndarray
        Where each row was in the user's data.
    units : Units
        The rows that must stay in one fold: groups, and copies of one row.
    times : ndarray or None
        Each row's time, if the rows are to be split forward in time.
    known : set of str
        The columns that the user has said to keep.
    """

    table: pd.DataFrame
    raw: Any
    usable: pd.DataFrame | None
    target: Target
    kept: Array
    units: Units
    group_labels: Array | None
    times: Array | None
    groups: str
    time: str
    has_dates: bool
    known: frozenset[str]
    left_out: dict[str, str]
    unlabelled: int
    copies: int
    gap_codes: list[str]
    remarks: list[str]


class _Rows(NamedTuple):
    """Everything that has a value for each row."""

    raw: Any
    table: pd.DataFrame
    y: pd.Series
    groups: pd.Series | None
    times: Array | None

    def complete(self, remarks: list[str]) -> tuple["_Rows", Array]:
        """Return the rows that have a target and, if they need one, a time. Also their places."""
        is_kept = self.y.notna().to_numpy()
        if self.times is not None and (undated := is_kept & np.isnan(self.times)).any():
            remarks.append(f"Dropped {counted(int(undated.sum()), 'row')} with no time.")
            is_kept = is_kept & ~undated
        kept = np.flatnonzero(is_kept)
        if is_kept.all():
            return self, kept
        return _Rows._make(None if part is None else rows_of(part, kept) for part in self), kept


class _Roles(NamedTuple):
    """What the options say about the columns."""

    dropped: list[str]
    wanted: frozenset[str]
    withheld: list[str]  # from the built-in models: those that are dropped, and the groups
    doubted: list[str]  # those that no option names

    @classmethod
    def of(cls, request: Request, names: list[str], encodes: bool) -> "_Roles":
        dropped = [column_named(name, names, "drop") for name in request.drop]
        wanted = frozenset(column_named(name, names, "keep") for name in request.keep)
        if both := wanted.intersection(dropped):
            raise InputError(
                f"'{shorten(min(both))}' cannot be both kept and dropped", field="keep"
            )
        withheld = list(dropped)
        if isinstance(request.groups, str) and (request.from_file or encodes):
            withheld += {column_named(request.groups, names, "groups")} - wanted
        return cls(dropped, wanted, withheld, _except(names, [*wanted, *withheld]))


def prepare(request: Request, task: Task | None, *, encodes: bool, subjects: str = "") -> Dataset:
    """Apply the request's options to its data.

    `encodes` says whether any model is built in. `subjects` is a column whose rows stay together,
    although the request does not say so.
    """
    remarks = list(request.remarks)
    cleaner = Cleaner([code for code in request.missing if code is not False], request.ignore_case)
    raw, table, y = _with_gaps(request, cleaner)
    names = list(table.columns)
    if encodes and not names:
        raise InputError("the built-in models need a data frame or a two-dimensional array")
    roles = _Roles.of(request, names, encodes)
    for name in roles.doubted:  # before rows go, since a word in any row makes its column text
        _refuse_the_target(table[name], y)
        if encodes:
            refuse_stray_words(table[name])

    time, times = _times(request, table)
    y = cleaner.tidied(y, is_target=True)
    given = _Rows(raw, table, y, _named_groups(request, table, cleaner, remarks), times)
    (raw, table, y, groups, times), kept = given.complete(remarks)
    if request.outputs is None:
        target = read_target(y.infer_objects(), task, request.positive)
    else:
        outputs = request.outputs.to_numpy()[kept]
        target = Target(str(y.name), y.to_numpy(float), np.empty(0), outputs=outputs)
        remarks.append("Only the first column of the target was checked for traps.")

    # An array's lone column of 1, 2, 3 is a dose, a year or the like.
    judged = [] if names == ["x0"] else _except(names, roles.wanted)
    flaws = {name: flaw for name in judged if (flaw := flaw_of(table[name], y))}
    unused = {
        name: WHY_LEFT_OUT[flaws[name]] for name in roles.doubted if encodes and name in flaws
    }
    left_out = dict.fromkeys(roles.dropped, DROPPED) | unused
    features = _except(names, [*roles.withheld, *unused])
    if names and not features:
        raise _no_features(left_out)
    if subjects:
        groups = checks.subject_labels(table[subjects]).rename(subjects)
        remarks.append(
            f"Rows with the same '{shorten(subjects)}' resemble each other. If the model will only"
            f" meet these same subjects again, give {option('groups', 'none')}."
        )
    elif request.groups is None and request.cv is None and times is None:
        groups = _repeated_id(table, flaws, [*roles.withheld, *unused])

    # Rows that differ in a date or a remark are separate cases, though no model sees that.
    ids = [name for name, flaw in flaws.items() if flaw in ("id", "subject")]
    compared = table.drop(columns=[*roles.withheld, *ids]) if names else raw
    if groups is not None and names:
        # One pair that is equal by chance would join two whole groups, so the targets must match.
        compared = pd.concat([compared, pd.Series(target.values, index=table.index)], axis=1)
    codes = _group_codes(groups, len(kept))
    labels, copies = with_copies_joined(codes, compared) if times is None else (codes, 0)
    if copies and request.cv is not None:
        remarks.append(f"Your splitter may separate {counted(copies, 'row')} from their copies.")
        labels, copies = codes, 0
    withheld = roles.withheld if request.from_file else roles.dropped
    usable = _usable(table, features, cleaner) if encodes else None
    return Dataset(
        table=table,
        raw=_without(raw, [names.index(name) for name in withheld]),
        usable=usable,
        target=target,
        kept=kept,
        units=Units.of(labels, target.values if target.classes else None),
        group_labels=None if groups is None else codes,
        times=times,
        groups="" if groups is None else shorten(str(groups.name or "group"), LONGEST_NAME),
        time=time,
        has_dates=request.time is False or "date" in flaws.values() or _has_date_index(table),
        known=roles.wanted,
        left_out=left_out,
        unlabelled=int(given.y.isna().sum()),
        copies=copies,
        gap_codes=cleaner.codes_found,
        remarks=[*remarks, *cleaner.remarks()],
    )


def rows_of(features: Any, rows: Array) -> Any:
    """Return these rows of any kind of features."""
    if isinstance(features, list | tuple):
        return [features[row] for row in rows]
    return features.iloc[rows] if hasattr(features, "iloc") else features[rows]


def _except(names: list[str], others: Collection[str]) -> list[str]:
    excluded = set(others)
    return [name for name in names if name not in excluded]


def _with_gaps(request: Request, cleaner: Cleaner) -> tuple[Any, pd.DataFrame, pd.Series]:
    """Return the features as given, the features as a table, and the target, with gaps emptied."""
    raw, y = request.features, request.target
    table = _as_table(raw, len(y))
    if all(code is False for code in request.missing):
        return raw, table, y
    y = cleaner.with_gaps(y)
    if len(table.columns):
        columns = {name: cleaner.with_gaps(table[name]) for name in table}
        table = pd.DataFrame(columns, copy=False)
        raw = (
            table.to_numpy() if isinstance(raw, np.ndarray) else table.set_axis(raw.columns, axis=1)
        )
    return raw, table, y


def _as_table(features: Any, rows: int) -> pd.DataFrame:
    if isinstance(features, np.ndarray) and features.ndim == 2:
        return pd.DataFrame(features, copy=False).infer_objects().add_prefix("x")
    # A cell that holds a list or an array is no category, and cannot be counted.
    is_frame = isinstance(features, pd.DataFrame)
    if is_frame and all(map(types.is_hashable, features.head(1).to_numpy(object).flat)):
        names = list(map(str, features.columns))
        unique = names if len(set(names)) == len(names) else unique_names(names)
        return pd.DataFrame(features.set_axis(unique, axis=1), copy=False)
    has_index = isinstance(features, pd.DataFrame | pd.Series)
    return pd.DataFrame(index=features.index if has_index else range(rows))


def _named_groups(
    request: Request, table: pd.DataFrame, cleaner: Cleaner, remarks: list[str]
) -> pd.Series | None:
    if not isinstance(request.groups, str):
        return None if request.groups is False else request.groups
    name = column_named(request.groups, list(table.columns), "groups")
    column = cleaner.tidied(table[name])
    labels = checks.subject_labels(column)
    if labels.dropna().is_unique:
        raise InputError(
            f"every row has its own value of '{shorten(name)}', so that column makes no groups."
            f" Name the column that rows share, or give {option('groups', 'none')}",
            field="groups",
        )
    if labels.nunique() < column.nunique():
        whole, stem = (shorten(str(each.dropna().iloc[0])) for each in (column, labels))
        remarks.append(f"A group is the first part of '{shorten(name)}': '{stem}' of '{whole}'.")
    return labels.rename(name)


def _times(request: Request, table: pd.DataFrame) -> tuple[str, Array | None]:
    """Return what orders the rows, in words, and each row's time."""
    given = request.time
    if given is None or given is False:
        return "", None
    if not isinstance(given, tuple):
        columns = pd.DataFrame(given)
    elif len(given) == 1 and given[0] in _BY_POSITION and given[0] not in table.columns:
        if given[0] == "rows":
            return _BY_POSITION["rows"], np.arange(len(table), dtype=float)
        with InputError.about("time"):
            return _BY_POSITION["index"], checks.time_order(table.index.to_frame(index=False))
    else:
        columns = table[[column_named(name, list(table.columns), "time") for name in given]]
    words = joined([f"“{shorten(str(name), LONGEST_NAME)}”" for name in columns.columns])
    with InputError.about("time"):
        return words, checks.time_order(columns)


def _has_date_index(table: pd.DataFrame) -> bool:
    return isinstance(table.index, pd.DatetimeIndex | pd.PeriodIndex)


def _refuse_the_target(feature: pd.Series, target: pd.Series) -> None:
    if feature.name == target.name and feature.reset_index(drop=True).equals(target):
        raise InputError(f"X still holds the target '{shorten(str(target.name))}': drop it from X")


def _repeated_id(
    table: pd.DataFrame, flaws: dict[str, Flaw], unseen: Collection[str]
) -> pd.Series | None:
    """Return the one id that repeats and that no model gets. The checks judge any other."""
    ids = [name for name, flaw in flaws.items() if flaw == "subject"]
    return table[ids[0]] if len(ids) == 1 and ids[0] in unseen else None


def _group_codes(groups: pd.Series | None, rows: int) -> Array:
    """Number the groups. A row whose group is missing is a group of its own."""
    codes = np.full(rows, -1) if groups is None else pd.factorize(groups)[0]
    return np.where(codes < 0, rows + np.arange(rows), codes)


def _no_features(left_out: dict[str, str]) -> InputError:
    flawed = {name: why for name, why in left_out.items() if why != DROPPED}
    reasons = "; ".join(f"'{shorten(name)}' is {why}" for name, why in flawed.items())
    reason = shorten(reasons, 200) or "no column is left beside the target"
    advice = f". To use one anyway, give {option('keep', next(iter(flawed)))}" if flawed else ""
    return InputError(f"there are no usable features: {reason}{advice}", field="file")


def _without(features: Any, places: Sequence[int]) -> Any:
    if not places:
        return features
    others = [place for place in range(features.shape[1]) if place not in places]
    return features.iloc[:, others] if hasattr(features, "iloc") else features[:, others]


def _usable(table: pd.DataFrame, names: list[str], cleaner: Cleaner) -> pd.DataFrame:
    rows = table.reset_index(drop=True)
    return pd.DataFrame({name: cleaner.as_feature(rows[name]) for name in names}, copy=False)
