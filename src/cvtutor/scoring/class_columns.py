"""Reading columns of predicted classes, probabilities or scores as the predictions of models."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.batch import Array
from cvtutor.doubt import Answer, Doubt, listed, option
from cvtutor.errors import InputError
from cvtutor.evaluation.metrics import METRICS, Metric
from cvtutor.evaluation.predicted import Predicted, needs_scores
from cvtutor.evaluation.target import Target
from cvtutor.scoring import classes
from cvtutor.scoring.request import Request
from cvtutor.text import shorten

_ROUNDING = 1e-6  # how far single precision can put a probability outside 0 to 1
_ROUNDED_SUM = 0.0051  # for each column, as when probabilities are written with two decimals
_MOST_MISTYPED_LABELS = 10
_SUSPICIOUS_AUC = 0.4
_ROWS_FOR_A_GLANCE = 20_000


class Model(NamedTuple):
    """One model's predictions, and a sentence on how its columns were read."""

    name: str
    predicted: Predicted
    reading: str = ""


def adds_up(columns: pd.DataFrame, request: Request) -> bool:
    """Whether these are two or more columns of probabilities that add up to 1 in every row."""
    if columns.shape[1] < 2 or not all(map(types.is_numeric_dtype, columns.dtypes)):
        return False
    sums = columns.to_numpy(float).sum(axis=1) / (100 if request.kind == "percentages" else 1)
    return bool(np.abs(sums - 1).max() <= _ROUNDED_SUM * columns.shape[1])


class ClassColumns:
    """The prediction columns of a table whose target has classes."""

    def __init__(
        self, table: pd.DataFrame, target: Target, metric: Metric, request: Request
    ) -> None:
        self.table, self.target, self.metric, self.request = table, target, metric, request
        self.threshold = request.parsed_threshold()

    def models(self) -> list[Model]:
        """Return the models in the order of their first columns."""
        names = list(self.table.columns)
        sets = list(self._sets())
        starts = {next(iter(columns)): (stem, columns) for stem, columns in sets}
        taken = {name for _, columns in sets for name in columns}
        models = [
            self._of_set(*starts[name]) if name in starts else self._of_column(name)
            for name in names
            if name in starts or name not in taken
        ]
        if self.threshold is not None and all(model.predicted.scores is None for model in models):
            message = "a threshold needs probabilities, but the predictions are classes"
            raise InputError(message, field="threshold")
        return models

    def _sets(self) -> Iterator[tuple[str, dict[str, int]]]:
        """Find columns that together hold a probability for each class, and each one's class."""
        names, target, typed = list(self.table.columns), self.target, self.request.probability_of
        if len(typed) > 1:
            codes = [classes.class_typed(text, target, "probability-of") for text in typed]
            if len(names) % len(codes) or sorted(codes) != list(range(target.classes)):
                raise InputError(
                    f"give {option('probability-of')} once for each class, in the order of the"
                    f" columns; the classes are {listed(classes.names_of(target), 12)}",
                    field="probability-of",
                )
            for start in range(0, len(names), len(codes)):
                columns = dict(zip(names[start:], codes, strict=False))
                yield (names[start] if len(names) > len(codes) else ""), columns
            return
        by_stem: dict[str, dict[str, int]] = {}
        for name in names:
            if types.is_numeric_dtype(self.table[name]) and (
                found := classes.class_in_heading(name, target, any_stem=True)
            ):
                by_stem.setdefault(found[0], {})[name] = found[1]
        complete = {
            stem: columns
            for stem, columns in by_stem.items()
            if sorted(columns.values()) == list(range(target.classes))
            and self._belong_together(list(columns))
        }
        is_one_set = [len(names)] == [len(columns) for columns in complete.values()]
        if not is_one_set and adds_up(self.table, self.request):
            raise Doubt(
                f"the columns {listed(names)} add up to 1, but their headings do not match the"
                f" classes of '{target.name}', which are {listed(classes.names_of(target), 12)}",
                "Which class does each column give the probability of?",
                "probability-of",
                self._orders(names),
            )
        yield from complete.items()

    def _belong_together(self, names: list[str]) -> bool:
        """Whether columns with one stem are one model's, and not models with numbered names."""
        if adds_up(self.table[names], self.request):
            return True
        are_named = all(classes.class_in_heading(name, self.target) for name in names)
        return are_named and (self.target.classes > 2 or self.request.kind == "scores")

    def _orders(self, names: Sequence[str]) -> list[Answer]:
        labels = classes.names_of(self.target)
        if len(names) != len(labels):
            raise InputError(
                f"{len(names)} columns of probabilities add up to 1, but '{self.target.name}' has"
                f" {len(labels)} classes. Name each class that no held-out row has with"
                f" {option('other-class')}",
                field="prediction",
            )
        orders = [labels, labels[::-1]] if len(labels) == 2 else [labels]
        return [
            Answer(f"In this order: {listed(order, 12)}", "probability-of", tuple(order))
            for order in orders
        ]

    def _of_set(self, stem: str, columns: dict[str, int]) -> Model:
        names = sorted(columns, key=columns.__getitem__)
        scores = np.column_stack([self._numbers(name) for name in names])
        are_probabilities = self.request.kind != "scores"
        if are_probabilities and not adds_up(self.table[names], self.request):
            row = int(np.abs(scores.sum(axis=1) - 1).argmax())
            raise self._not_probabilities(
                f"the probabilities in {listed(names)} add up to {scores[row].sum():.3g} in row"
                f" {self.table.index[row] + 1:,}, and they should add up to 1"
            )
        predicted, name = (
            Predicted(scores.argmax(axis=1), scores, are_probabilities),
            stem or "model",
        )
        if self.threshold is None:
            return Model(
                name, predicted, self._if_classes("Each row is given its most likely class.")
            )
        if self.target.classes > 2:
            raise InputError("a threshold is only for a target with two classes", field="threshold")
        code = self.target.positive
        values = self._cut(scores[:, code], code, self.threshold)
        return Model(name, Predicted(values, scores, are_probabilities), self._rule(code))

    def _of_column(self, name: str) -> Model:
        column, target = self.table[name], self.target
        source = f"'{shorten(name)}'"
        if not types.is_numeric_dtype(column) or types.is_bool_dtype(column):
            return Model(name, Predicted(classes.as_codes(column, target, source, can_add=True)))
        values = column.to_numpy(float)
        if not self.request.kind and (values == values.round()).all():
            distinct = pd.unique(values)
            if target.classes == 2 and set(distinct) <= {0, 1} and not self._are_classes(distinct):
                return self._of_zeros_and_ones(name, values)
            # More whole numbers than classes may be a rating, if the metric can take one.
            most_labels = 2 if needs_scores(self.metric) else _MOST_MISTYPED_LABELS
            if target.classes > 2 or len(distinct) <= most_labels:
                return Model(
                    name, Predicted(classes.as_codes(column, target, source, can_add=True))
                )
        if target.classes > 2:
            raise InputError(
                f"{source} is one column of numbers, but '{target.name}' has {target.classes}"
                " classes. Give a column of predicted classes, or one column of probabilities for"
                " each class",
                field="prediction",
            )
        return self._of_one_probability(name)

    def _are_classes(self, values: Array) -> bool:
        return all(classes.code_of(value, self.target) is not None for value in values)

    def _of_zeros_and_ones(self, name: str, values: Array) -> Model:
        labels = classes.names_of(self.target)
        if not (typed := self.request.probability_of):
            raise Doubt(
                f"the labels in '{shorten(name)}' are 0 and 1, which do not match those of the"
                f" target '{self.target.name}': {listed(labels)}",
                "Which class does 1 stand for?",
                "probability-of",
                self._each_class("probability-of"),
            )
        code = classes.class_typed(typed[0], self.target, "probability-of")
        reading = f"A prediction of 1 stands for “{self.target.label(code)}”."
        return Model(name, Predicted(self._cut(values, code, 1)), reading)

    def _of_one_probability(self, name: str) -> Model:
        values, are_probabilities = self._numbers(name), self.request.kind != "scores"
        code = self._class_of(name, values)
        # Subtracting from 1 would make tiny probabilities tie, and AUC needs only their order.
        other = 1 - values if are_probabilities and self.metric.needs != "ranks" else -values
        scores = np.column_stack([other, values] if code else [values, other])
        threshold = 0.5 if self.threshold is None and are_probabilities else self.threshold
        predicted = None if threshold is None else self._cut(values, code, threshold)
        what = "the probability of" if are_probabilities else "a score for"
        reading = f"“{shorten(name)}” was read as {what} “{self.target.label(code)}”."
        return Model(
            name,
            Predicted(predicted, scores, are_probabilities),
            f"{reading} {self._rule(code)}".strip(),
        )

    def _class_of(self, name: str, values: Array) -> int:
        """Return the class that a column gives the probability of. Ask if that is not clear."""
        target, request = self.target, self.request
        if request.probability_of:
            return classes.class_typed(request.probability_of[0], target, "probability-of")
        named, usual = classes.class_in_heading(name, target), classes.yes_class(target)
        code = named[1] if named else target.positive if request.positive else usual
        question = "Which class is it the probability of?"
        if code is None:
            cause = f"'{shorten(name)}' could belong to either class of '{target.name}'"
            raise Doubt(cause, question, "positive", self._each_class("positive"))
        was_typed = request.positive and not named and usual in (None, code)
        if not was_typed and (auc := self._auc(values, code)) < _SUSPICIOUS_AUC:
            raise Doubt(
                f"if '{shorten(name)}' is the probability of '{target.label(code)}', the model is"
                f" worse than chance (AUC {auc:.2f})",
                question,
                "probability-of",
                self._each_class("probability-of"),
            )
        return code

    def _each_class(self, field: str) -> list[Answer]:
        return [Answer(label, field, (label,)) for label in classes.names_of(self.target)]

    def _auc(self, values: Array, code: int) -> float:
        every = max(1, len(values) // _ROWS_FOR_A_GLANCE)
        measure = self.target._replace(positive=code).measure(METRICS["auc"])
        return measure.score(self.target.values[::every], np.column_stack([values[::every]] * 2))

    def _numbers(self, name: str) -> Array:
        if not types.is_numeric_dtype(self.table[name]):
            raise InputError(f"'{shorten(name)}' holds text, not probabilities", field="prediction")
        values = self.table[name].to_numpy(float)
        if self.request.kind == "scores":
            return values
        scaled = values / 100 if self.request.kind == "percentages" else values
        if (outside := np.abs(scaled - 0.5) > 0.5 + _ROUNDING).any():
            row = int(outside.argmax())
            raise self._not_probabilities(
                f"'{shorten(name)}' has {values[row]:g} in row {self.table.index[row] + 1:,}, but a"
                " probability must be between 0 and 1",
                could_be_percentages=bool(values.min() >= 0 and 2 < values.max() <= 100),
            )
        return scaled.clip(0, 1)

    def _not_probabilities(self, cause: str, could_be_percentages: bool = False) -> InputError:
        answers = [Answer("Percentages", "kind", ("percentages",))] * could_be_percentages
        if self.metric.needs != "probabilities":
            answers.append(Answer("Scores that only rank the rows", "kind", ("scores",)))
        if self.request.kind or not answers:
            return InputError(cause, field="prediction")
        return Doubt(cause, "If that is not a mistake, what are these numbers?", "kind", answers)

    def _cut(self, values: Array, code: int, threshold: float) -> Array:
        return np.where(values >= threshold, code, 1 - code)

    def _rule(self, code: int) -> str:
        what = "score" if self.request.kind == "scores" else "probability"
        threshold = 0.5 if self.threshold is None else self.threshold
        return self._if_classes(
            f"A row is predicted to be “{self.target.label(code)}” if its {what} is"
            f" {threshold:g} or more."
        )

    def _if_classes(self, sentence: str) -> str:
        return sentence if not needs_scores(self.metric) else ""
