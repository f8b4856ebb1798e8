"""The learner's data made fit to cross-validate, with a record of all that was done to it."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.studies.own_data.columns import WHY_LEFT_OUT, Flaw, flaw_of, refuse_stray_words
from cvtutor.studies.own_data.listing import column_named
from cvtutor.studies.own_data.metric_names import TargetKind
from cvtutor.studies.own_data.source import Given
from cvtutor.studies.own_data.splits import Units
from cvtutor.studies.own_data.target import Target
from cvtutor.studies.settings import Settings
from cvtutor.text import counted, shorten

NATURAL_SHARE = 0.5  # copies are natural if shuffling each column leaves this share of them


class Dataset(NamedTuple):
    features: Any
    target: Target
    units: Units
    left_out: dict[str, Flaw]
    groups: str  # what they are called; empty where there are none
    has_dates: bool
    unlabelled: int  # rows dropped for want of a target
    copies: int  # rows kept in one fold with an earlier row that they repeat


def prepare(
    given: Given, task: TargetKind | None, settings: Settings, *, as_given: bool
) -> Dataset:
    """With `as_given`, for an estimator that does its own encoding, the features keep their shape.

    Text and dates are then its business, and an id is blanked where it stands.
    """
    folds, present = settings["folds"], given.target.notna().to_numpy()
    if types.is_float_dtype(given.target):
        present = np.isfinite(given.target.to_numpy(float, na_value=np.nan))
    kept = np.flatnonzero(present)
    features = given.features if present.all() else rows_of(given.features, kept)
    column = given.target.iloc[kept].infer_objects()
    target = Target.of(column, task, folds)
    groups = None if given.groups is None else given.groups.iloc[kept]

    whole, flaws = _as_table(given.features), {}
    table = whole if present.all() else _as_table(features)
    if whole is not None and table is not None:
        names = list(map(str, table.columns))
        wanted = {column_named(name, names, "keep") for name in settings["keep"]}
        doubted = [n for n, name in enumerate(names) if name not in wanted]
        if names == ["x0"]:  # an array's lone column of 1, 2, 3 is a dose, a year or the like
            doubted = []
        for n in doubted:  # a word in a row with no target still makes its column text
            _refuse_the_target(whole.iloc[:, n], given.target)
            if not as_given:
                refuse_stray_words(whole.iloc[:, n])
        flaws = {n: flaw for n in doubted if (flaw := flaw_of(table.iloc[:, n], column))}
        if groups is None and not given.independent:
            groups = _subjects(table, flaws)
    dates = "date" in flaws.values()
    ids: dict[int, Flaw] = {n: flaw for n, flaw in flaws.items() if flaw in ("id", "subject")}
    flaws = ids if as_given else flaws

    labels, left_out, copies = _group_labels(groups, len(kept)), {}, 0
    if table is not None:
        left_out = {str(table.columns[n]): flaw for n, flaw in flaws.items()}
        usable = _without(table, flaws)
        _refuse_featureless(usable, left_out)
        # Rows that differ in a date or a remark are separate cases, though no model sees that.
        labels, copies = _with_copies_joined(labels, _without(table, ids))
        features = _blanked(features, list(flaws)) if as_given else _plain(usable)
    units = Units.of(labels, target.values if target.classes else None)
    if units.number < folds:
        what = counted(units.number, "row" if units.number == len(kept) else "separate group")
        raise InputError(f"{folds} folds cannot be cut from {what}; use fewer folds", field="folds")
    name = "" if groups is None else shorten(str(groups.name or "group"))
    return Dataset(features, target, units, left_out, name, dates, int((~present).sum()), copies)


def rows_of(features: Any, rows: Array) -> Any:
    if isinstance(features, list):
        return [features[row] for row in rows]
    return features.iloc[rows] if hasattr(features, "iloc") else features[rows]


def _as_table(features: Any) -> pd.DataFrame | None:
    if isinstance(features, np.ndarray) and features.ndim == 2:
        return pd.DataFrame(features, copy=False).infer_objects().add_prefix("x")
    if isinstance(features, pd.DataFrame):
        # A cell that holds a list or an array is no category, and cannot be counted.
        cells = features.head(1).to_numpy(object).flat
        return features if all(map(types.is_hashable, cells)) else None
    return None


def _without(table: pd.DataFrame, flaws: dict[int, Flaw]) -> pd.DataFrame:
    return table.iloc[:, [n for n in range(table.shape[1]) if n not in flaws]]


def _refuse_the_target(feature: pd.Series, target: pd.Series) -> None:
    if feature.name == target.name and feature.reset_index(drop=True).equals(target):
        raise InputError(f"X still holds the target '{shorten(str(target.name))}': drop it from X")


def _subjects(table: pd.DataFrame, flaws: dict[int, Flaw]) -> pd.Series | None:
    """An id that repeats says that rows share a subject."""
    ids = [table.iloc[:, n] for n, flaw in flaws.items() if flaw == "subject"]
    if len(ids) > 1:
        names = " and ".join(f"'{shorten(str(column.name))}'" for column in ids[:3])
        raise InputError(
            f"{names} are ids that several rows share. Name the one that will be new when the"
            " model is used with --groups, or say --groups none",
            field="groups",
        )
    return ids[0] if ids else None


def _group_labels(groups: pd.Series | None, rows: int) -> Array:
    """A row whose group is missing is a group of its own."""
    codes = np.full(rows, -1) if groups is None else pd.factorize(groups)[0]
    return np.where(codes < 0, rows + np.arange(rows), codes)


def _refuse_featureless(usable: pd.DataFrame, left_out: dict[str, Flaw]) -> None:
    if not usable.shape[1]:
        why = "; ".join(f"'{shorten(name)}' is {WHY_LEFT_OUT[f]}" for name, f in left_out.items())
        reason = shorten(why, 200) or "no column is left beside the target"
        advice = ". To use one anyway, name it with --keep" if why else ""
        raise InputError(f"there are no usable features: {reason}{advice}", field="file")


def _with_copies_joined(labels: Array, features: pd.DataFrame) -> tuple[Array, int]:
    """Copies become one unit, unless the features take so few values that copies are natural."""
    same, rows = _patterns(features), len(features)
    if not (copies := rows - int(same.max()) - 1):
        return labels, 0
    rng = np.random.default_rng(0)
    shuffled = features.apply(lambda column: rng.permutation(column.to_numpy()))
    if rows - _patterns(shuffled).max() - 1 >= NATURAL_SHARE * copies:
        return labels, 0
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(rows), (labels, 2 * rows + same)), shape=(3 * rows, 3 * rows))
    return connected_components(links, directed=False)[1][labels], copies


def _patterns(features: pd.DataFrame) -> Array:
    """A number for each row, from 0, which its copies share."""
    return pd.factorize(pd.util.hash_pandas_object(features, index=False))[0]


def _blanked(features: Any, places: list[int]) -> Any:
    if not places:
        return features
    blanked = features.copy()
    for place in places:
        if isinstance(blanked, pd.DataFrame):
            blanked.isetitem(place, blanked.iloc[:, place].dropna().iloc[0])
        else:
            blanked[:, place] = blanked[0, place]
    return blanked


def _plain(table: pd.DataFrame) -> pd.DataFrame:
    """Finite floats or NaN, and text, under names that scikit-learn will take."""
    return pd.DataFrame({f"x{n}": _cells(column) for n, (_, column) in enumerate(table.items())})


def _cells(column: pd.Series) -> Array:
    if not types.is_numeric_dtype(column):
        return np.where(column.isna(), "", column.astype(str).to_numpy(object))
    numbers = column.to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)
