"""Scoring the predictions in a table."""

from fnmatch import fnmatchcase

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.doubt import Answer, Doubt, listed, option
from cvtutor.errors import InputError
from cvtutor.evaluation.metrics import Metric, Task, find_metric, usual_metric
from cvtutor.evaluation.predicted import Predicted
from cvtutor.evaluation.target import MOST_CLASSES, MOST_CODED_CLASSES, Target
from cvtutor.numerals import is_number
from cvtutor.scoring import chosen_rows, classes
from cvtutor.scoring.class_columns import ClassColumns, Model, adds_up
from cvtutor.scoring.dependence import NONE, ROW_ORDER, Dependence, row_order
from cvtutor.scoring.held_out import check_complete, evaluate, target_of
from cvtutor.scoring.request import Request
from cvtutor.scoring.result import ScoreResult
from cvtutor.scoring.wording import Context
from cvtutor.tables import as_written, column_named, read_table, retyped, unique_names
from cvtutor.text import counted, shorten

MOST_ROWS = 5_000_000
_MOST_OFFERED = 98
_MOST_CHECKED = 10_000


def read_predictions(request: Request) -> pd.DataFrame:
    """Read the request's file."""
    with InputError.about("file"):
        return read_table(request.file, sheet=request.sheet or None, most_rows=MOST_ROWS)


def score_table(table: pd.DataFrame, request: Request) -> ScoreResult:
    """Score the models whose predictions are in a table that `read_predictions` has read.

    Raises
    ------
    Doubt
        If the table could mean several things. Add the answer to the request, and call again.
    InputError
        If it cannot be scored.
    """
    level, notes = request.parsed_level(), list(table.attrs.get("notes", ()))
    metric = find_metric(request.metric) if request.metric else None
    truth, names = _columns(table, request)

    table = chosen_rows.rows_where(table, request.where)
    labelled = table[table[truth].notna()] if table[truth].hasnans else table
    others = labelled.drop(columns=[truth, *names])
    if chosen_rows.ALL_ROWS not in map(str.casefold, request.where):
        chosen_rows.check_one_model(others)
    for name in names:
        check_complete(labelled[name], f"'{shorten(name)}'")
    labelled = _with_numbers(labelled, names, truth)

    column, unit = as_written(labelled, truth)
    task = metric.task if metric else _task(column, labelled[names], request)
    target = target_of(column, task, request.positive or None)
    metric = metric or usual_metric(target.classes)
    if target.classes:
        target = classes.with_classes(target, request.other_class)
        models = ClassColumns(labelled[names], target, metric, request).models()
    else:
        models = [_numbers(labelled, name, target, unit, metric, request) for name in names]

    notes += dict.fromkeys(model.reading for model in models if model.reading)
    if (
        not (target.classes or request.metric)
        and (distinct := column.nunique()) <= MOST_CODED_CLASSES
    ):
        values = listed([f"{value:g}" for value in np.unique(target.values)], MOST_CODED_CLASSES)
        notes.append(
            f"“{target.name}” has only {distinct} values ({values}). It was read as a number,"
            " because it or its predictions are not all whole numbers."
        )
    named = zip(unique_names(model.name for model in models), models, strict=True)
    return evaluate(
        target,
        metric,
        {name: model.predicted for name, model in named},
        _dependence(labelled, others, request),
        level,
        Context(
            unit=request.unit or unit,
            dropped_rows=len(table) - len(labelled),
            notes=notes,
            command=request.command(),
        ),
    )


def _with_numbers(table: pd.DataFrame, names: list[str], truth: str) -> pd.DataFrame:
    """Refuse a stray word among predicted numbers, unless it was in a row that is left out."""
    for name in (name for name in names if not types.is_numeric_dtype(table[name])):
        values = [str(value) for value in table[name].unique()[:_MOST_CHECKED]]
        words = [value for value in values if not is_number(value)]
        if not words and types.is_numeric_dtype(numbers := retyped(table[[name]]).iloc[:, 0]):
            table = table.assign(**{name: numbers.to_numpy()})
        elif 0 < len(words) < len(values) / 4 and not table[truth].isin(words).any():
            row = table.index[table[name] == words[0]][0] + 1
            cell = f"'{shorten(name)}' has '{shorten(words[0])}' in row {row:,}"
            raise InputError(f"{cell}, which is not a number", field="prediction")
    return table


def _dependence(table: pd.DataFrame, others: pd.DataFrame, request: Request) -> Dependence:
    said = Dependence(others)
    if typed := request.groups:
        is_none = typed.casefold() == NONE
        said = said._replace(
            groups=not is_none and table[column_named(typed, table.columns, "groups")]
        )
    words = [typed.casefold() for typed in request.time if typed not in table.columns]
    if NONE in words:
        return said._replace(time=False)
    if ROW_ORDER in words:
        return said._replace(time=row_order(table.index))
    names = [column_named(typed, table.columns, "time") for typed in request.time]
    return said._replace(time=table[names]) if names else said


def _columns(table: pd.DataFrame, request: Request) -> tuple[str, list[str]]:
    """Return the names of the target's column and of the predictions' columns."""
    headings = [str(name) for name in table.columns]
    if not request.target:
        cause, question = (
            f"the table has {counted(len(headings), 'column')}",
            "Which column holds the true values?",
        )
        raise Doubt(cause, question, "target", headings[:_MOST_OFFERED])
    truth = column_named(request.target, headings, "target")
    others = [name for name in headings if name != truth]
    if not others:
        raise InputError(f"the table has only '{shorten(truth)}', and no predictions", field="file")
    if not request.prediction:
        cause, question = (
            f"the true values are in '{shorten(truth)}'",
            "Which column holds the predictions?",
        )
        raise Doubt(cause, question, "prediction", others[:_MOST_OFFERED])
    names = [name for typed in request.prediction for name in _matching(typed, headings, truth)]
    if truth in names:
        message = f"'{shorten(truth)}' is the target, so it cannot also be the prediction"
        raise InputError(message, field="prediction")
    return truth, list(dict.fromkeys(names))


def _matching(typed: str, headings: list[str], truth: str) -> list[str]:
    """Return the columns for one name, for a pattern with `*`, or for names between commas."""
    try:
        return [column_named(typed, headings, "prediction")]
    except InputError:
        if "," in typed:
            parts = filter(None, map(str.strip, typed.split(",")))
            if found := [name for part in parts for name in _matching(part, headings, truth)]:
                return found
        pattern = typed.casefold().replace("[", "[[]")
        if found := [n for n in headings if n != truth and fnmatchcase(n.casefold(), pattern)]:
            return found
        raise


def _task(column: pd.Series, predictions: pd.DataFrame, request: Request) -> Task | None:
    """Say whether a target of numbers holds classes or amounts, where the predictions show it."""
    if not types.is_numeric_dtype(column) or (distinct := column.nunique()) <= 2:
        return None
    if adds_up(predictions, request) or request.kind:
        return "classification"
    if distinct > MOST_CLASSES:
        return "regression"
    if all(predictions[name].isin(column.unique()).all() for name in predictions):
        if (target := target_of(column, None, None)).classes:
            return "classification"
        raise Doubt(
            f"the target '{target.name}' and its predictions take the same {distinct} values",
            "Are those values classes or amounts?",
            "metric",
            [Answer("Classes", "metric", ("accuracy",)), Answer("Amounts", "metric", ("rmse",))],
        )
    numbers = predictions.select_dtypes("number").to_numpy(float)
    are_whole = bool((numbers == numbers.round()).all())
    are_shares = numbers.size and numbers.min() >= 0 and numbers.max() <= 1 < column.max()
    return None if are_whole or are_shares else "regression"


def _numbers(
    table: pd.DataFrame, name: str, target: Target, unit: str, metric: Metric, request: Request
) -> Model:
    """Read one column as predictions of a number."""
    for_classes = {"threshold": request.threshold, "kind": request.kind}
    if given := next((field for field, text in for_classes.items() if text), None):
        message = f"{option(given)} is for classes, but the target '{target.name}' is a number"
        raise InputError(message, field=given)
    column, own_unit = as_written(table, name)
    if not types.is_numeric_dtype(column):
        raise InputError(
            f"'{shorten(name)}' holds text, but {metric.words} needs predicted numbers",
            field="prediction",
        )
    if (own_unit == "%") != (unit == "%"):
        raise InputError(
            f"only one of '{target.name}' and '{shorten(name)}' is written with percent signs."
            " Write both in the same way",
            field="prediction",
        )
    return Model(name, Predicted(column.to_numpy(float)))
