"""What scoring a file and scoring a fitted model have in common, once the predictions are known."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.errors import InputError
from cvtutor.evaluation.fitted.effects import HeldOutRows, Predictions
from cvtutor.evaluation.fitted.scores import score_models
from cvtutor.evaluation.metrics import METRICS, Metric, Task
from cvtutor.evaluation.predicted import Predicted
from cvtutor.evaluation.target import Target, read_target
from cvtutor.scoring import classes
from cvtutor.scoring.dependence import Dependence, with_units
from cvtutor.scoring.result import ScoreResult
from cvtutor.scoring.wording import Context, Detections, Wording
from cvtutor.text import counted, shorten

MOST_MODELS = 100
LARGEST_NUMBER = 1e30  # the fourth powers of errors must not overflow


def check_complete(values: pd.Series, source: str, field: str = "prediction") -> None:
    """Refuse a gap or an infinite value. The index gives each row's place, from 0."""
    if (gaps := values.index[values.isna()]).size:
        more = f" and in {counted(gaps.size - 1, 'other row')}" if gaps.size > 1 else ""
        raise InputError(
            f"a prediction is missing: {source} has no value in row {gaps[0] + 1:,}{more}."
            " Leaving such rows out could make the model look better, so give each a prediction",
            field=field,
        )
    if types.is_float_dtype(values) and (huge := values[values.abs() > LARGEST_NUMBER]).size:
        raise InputError(
            f"{source} has {huge.iloc[0]:g} in row {huge.index[0] + 1:,}, which is too large to"
            " score",
            field=field,
        )


def target_of(column: pd.Series, task: Task | None, positive: object) -> Target:
    """Read the true values, which have no gaps. Labels that differ only in case are one class."""
    name = shorten(str(column.name))
    check_complete(column, f"the target '{name}'", "target")
    if not types.is_numeric_dtype(column):
        counts = column.value_counts()
        usual = {classes.plain(label): label for label in counts.index[:1000][::-1]}
        # Short labels such as `a` and `A` may well be two classes.
        if len(usual) < len(counts) <= 1000 and min(map(len, map(str, counts.index))) > 1:
            column = column.map({label: usual[classes.plain(label)] for label in counts.index})
    if column.nunique() == 1:
        raise InputError(
            f"the target '{name}' is {shorten(str(column.iloc[0]))} in every row, so there are too"
            " few rows of any other class or value to score a model",
            field="target",
        )
    target = read_target(column, task)
    if positive is None:
        return target
    code = classes.code_of(positive, target)
    return read_target(column, task, positive if code is None else target.labels[code])


def evaluate(
    target: Target,
    metric: Metric,
    models: Mapping[str, Predicted],
    dependence: Dependence,
    level: float,
    context: Context,
) -> ScoreResult:
    """Score the models, and put the findings into words."""
    if len(models) > MOST_MODELS:
        message = f"{len(models):,} models are too many to compare; the limit is {MOST_MODELS}"
        raise InputError(message, field="prediction")

    def needed_by(metric: Metric) -> dict[str, Predictions]:
        return {name: model.needed_by(metric, target) for name, model in models.items()}

    predictions, rows = needed_by(metric), HeldOutRows(target, target.measure(metric))
    rows, units_from = with_units(rows, list(predictions.values()), dependence)
    scores, steadier = score_models(rows, predictions, level), None
    if any(model.effects.unseen for model in scores.models):
        mae = METRICS["mae"]
        steadier = score_models(replace(rows, measure=target.measure(mae)), needed_by(mae), level)
    detections = _detections(target, metric, models[scores.leader.name])
    return ScoreResult.of(Wording(scores, steadier, detections, units_from, context))


def _detections(target: Target, metric: Metric, model: Predicted) -> Detections | None:
    if target.classes != 2 or model.values is None or metric.needs != "labels":
        return None
    is_true, is_said = target.values == target.positive, model.values == target.positive
    counts = (is_true, is_true & is_said, ~is_true & is_said)
    return Detections(*(int(np.count_nonzero(rows)) for rows in counts))
