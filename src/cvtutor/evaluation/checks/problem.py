"""What the checks are given, and what they return."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.batch import Array
from cvtutor.doubt import joined
from cvtutor.text import shorten

Trap = Literal["leak", "subjects", "time", "oversampling", "missing"]
Evaluate = Callable[[Any, Array], tuple[Array, Array | None]]

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|#")


@dataclass(frozen=True)
class Problem:
    """A table, a model, and what the user has already said about them.

    Attributes
    ----------
    table : DataFrame
        Every column but the target, including those that the model is not given.
    target : Series
    is_classification : bool
    features : DataFrame, array or sequence
        What the model is given. A frame's columns have the names that they have in `table`.
    fit : callable
        `fit(X, rows)` fits the model to these rows of `features`, and returns `evaluate`.
        `evaluate(X, rows)` returns the metric's sums, and the predictions or None. For classes,
        the predictions have a column for each class. Both may raise `InputError`.
    value : callable
        Turns the metric's sums into a score.
    lower_is_better : bool
    codes : array, optional
        For classification, each row's class, numbered from 0.
    units : array, optional
        Each row's group, if the rows are already grouped.
    times : array, optional
        Each row's time, if the splits already go forward in time.
    settled : set of str
        The traps that the user has answered for.
    kept : set of str
        The columns that the user will know at prediction time.
    time_hint : str
        A sentence that gives another reason to believe that the rows are in time order.
    seed : int
    """

    table: pd.DataFrame
    target: pd.Series
    is_classification: bool
    features: Any
    fit: Callable[[Any, Array], Evaluate]
    value: Callable[[Array], Any]
    lower_is_better: bool
    codes: Array | None = None
    units: Array | None = None
    times: Array | None = None
    settled: frozenset[str] = frozenset()
    kept: frozenset[str] = frozenset()
    time_hint: str = ""
    seed: int = 0

    @cached_property
    def y(self) -> Array:
        """The class codes, or the target as floats."""
        if not self.is_classification:
            return self.target.to_numpy(float)
        return pd.factorize(self.target, sort=True)[0] if self.codes is None else self.codes

    @cached_property
    def columns(self) -> dict[str, pd.Series]:
        """The table's columns by name, without those whose cells are lists or arrays."""
        return {
            str(name): column.infer_objects()
            for name, column in self.table.items()
            if column.dtype != object or all(map(types.is_hashable, column.dropna().head(20)))
        }

    @cached_property
    def feature_places(self) -> dict[str, int]:
        """The position in `features` of each column that the model is given."""
        names: Sequence[Any] = []
        if isinstance(self.features, pd.DataFrame):
            names = list(self.features.columns)
        elif isinstance(self.features, np.ndarray) and self.features.shape == self.table.shape:
            names = list(self.table.columns)
        return {str(name): n for n, name in enumerate(names) if str(name) in self.columns}

    @cached_property
    def numbers(self) -> dict[str, Array]:
        """The numeric columns that the model is given, as floats."""
        given = {name: self.columns[name] for name in self.feature_places}
        return {name: as_floats(column) for name, column in given.items() if is_numeric(column)}

    @property
    def target_name(self) -> str:
        return "the target" if self.target.name is None else quoted([str(self.target.name)])


class Answer(NamedTuple):
    """One reply to a question, and the option with which the user gives it."""

    label: str
    option: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class Question:
    """A trap that changes the score, and the question that settles it.

    Attributes
    ----------
    trap : str
    columns : tuple of str
        The columns in which it was found.
    cause, question : str
        Whole sentences, which name no option.
    scores : tuple of (str, float)
        The score as the rows stand and the score without the trap, each with its label. They come
        from three quick splits. A score is NaN if the model failed on those splits.
    answers : tuple of Answer
    """

    trap: Trap
    columns: tuple[str, ...]
    cause: str
    question: str
    scores: tuple[tuple[str, float], tuple[str, float]]
    answers: tuple[Answer, ...]


@dataclass(frozen=True)
class Report:
    """What the checks found.

    Attributes
    ----------
    questions : tuple of Question
    influential : tuple of str
        The one or two columns that the score depends on most. It is empty if none stands out, or
        if there are questions.
    fits : int
        How many times the model was fitted.
    subjects : str
        A column of subjects that leave the score unchanged, but whose rows are not independent.
        The interval is too narrow unless those rows stay together. It is empty if there is none.
    """

    questions: tuple[Question, ...] = ()
    influential: tuple[str, ...] = ()
    fits: int = 0
    subjects: str = ""


def is_numeric(column: pd.Series) -> bool:
    return types.is_numeric_dtype(column) and not types.is_complex_dtype(column)


def as_floats(column: pd.Series) -> Array:
    """Return a numeric column with NaN for every gap and infinity."""
    values = column.to_numpy(float, na_value=np.nan)
    return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values


def words_in(name: str) -> list[str]:
    """Split a column's name into lower-case words.

    >>> words_in("YrSold"), words_in("patientID_2")
    (['yr', 'sold'], ['patient', 'id'])
    """
    return [word.lower() for word in _WORD.findall(name)]


def quoted(names: Sequence[str], most: int = 4) -> str:
    """List column names in a sentence.

    >>> quoted(["a", "b", "c"])
    "'a', 'b' and 'c'"
    """
    return joined([f"'{shorten(name)}'" for name in names], most=most, rest="more columns")
