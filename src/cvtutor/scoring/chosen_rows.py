"""Which rows of a file to score."""

import pandas as pd

from cvtutor.doubt import Answer, Doubt, listed
from cvtutor.errors import InputError
from cvtutor.evaluation.checks.problem import words_in
from cvtutor.scoring.classes import plain
from cvtutor.tables import column_named
from cvtutor.text import shorten

ALL_ROWS = "all"
_MOST_OFFERED, _MOST_PARTS = 12, 1000
_TRAINING = r"train(?:ing|ed)?(?:[ _-]?(?:set|data))?|analysis"
_TESTING = r"test|val|dev|eval|hold|held|assess"
_A_FOLD = r"(?:fold|resample|bootstrap|repeat|split)[ _.-]?\d.*"
_FOLD_WORDS = frozenset({"fold", "kfold", "resample", "repeat"})
_MODEL_WORDS = frozenset({"model", "classifier", "algorithm", "learner", "estimator", "config"})
_SPLIT_WORDS = frozenset({"train", "training", "test"})
_FILLERS = frozenset({"is", "set", "cv", "id", "name", "no", "number", "idx", "index"})


def rows_where(table: pd.DataFrame, conditions: tuple[str, ...]) -> pd.DataFrame:
    """Keep the rows that meet every condition of the form `COLUMN=VALUE`."""
    for condition in (text for text in conditions if text.casefold() != ALL_ROWS):
        name, equals, value = condition.partition("=")
        if not equals:
            message = f"'{shorten(condition)}' is not COLUMN=VALUE, such as split=test"
            raise InputError(message, field="where")
        column = table[column_named(name, table.columns, "where")]
        distinct = column.dropna().unique()
        if not (wanted := [each for each in distinct if plain(each) == plain(value)]):
            raise InputError(
                f"no row has '{shorten(value)}' under '{shorten(name)}', which holds"
                f" {listed([str(each) for each in distinct[:100]])}",
                field="where",
            )
        table = table[column.isin(wanted)]
    return table


def check_one_model(others: pd.DataFrame) -> None:
    """Ask if a column shows that the file has training rows, or several models' predictions."""
    for name in map(str, others.columns):
        if found := _mixture(others[name], set(words_in(name)) - _FILLERS):
            cause, values = found
            answers = [
                Answer(f"Only the rows with {shorten(value)}", "where", (f"{name}={value}",))
                for value in sorted(values)[:_MOST_OFFERED]
            ]
            every = "All of them: one model made the predictions, and it never saw these rows"
            raise Doubt(
                f"the column '{shorten(name)}' suggests that {cause}",
                "Which rows should be scored?",
                "where",
                [*answers, Answer(every, "where", (ALL_ROWS,))],
            )


def _mixture(column: pd.Series, words: set[str]) -> tuple[str, list[str]] | None:
    """Return what a column says is mixed in the file, and the values that pick one part."""
    word = words.pop() if len(words) == 1 else ""
    if column.dtype.kind in "biuf" and word not in _FOLD_WORDS | _MODEL_WORDS | _SPLIT_WORDS:
        return None
    counts = column.value_counts()
    if not 2 <= len(counts) <= min(_MOST_PARTS, len(column) / 2):
        return None
    values = counts.index.astype(str)
    is_training = values.str.fullmatch(_TRAINING, case=False)
    if (is_training.any() and values.str.match(_TESTING, case=False).any()) or (
        word in _SPLIT_WORDS and set(map(plain, values)) == {"0", "1"}
    ):
        return "some rows were used for training", list(values[~is_training])
    if word in _MODEL_WORDS and counts.nunique() == 1:
        return "the predictions come from several models", list(values)
    if word in _FOLD_WORDS or values.str.fullmatch(_A_FOLD, case=False).all():
        return (
            "the predictions come from cross-validation. Each fold has its own fitted model, so"
            " together they describe a procedure, and not one model",
            list(values),
        )
    return None
