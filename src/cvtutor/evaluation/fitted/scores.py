"""Scoring fitted models on held-out rows: their intervals, a baseline, and the tests between them.

Nothing here fits a model or reads a file.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from cvtutor.errors import InputError
from cvtutor.evaluation.fitted.comparisons import (
    FittedComparison,
    Scored,
    compare_fitted,
    rows_to_tell,
)
from cvtutor.evaluation.fitted.effects import Effects, HeldOutRows, Predictions, effects_of
from cvtutor.evaluation.fitted.intervals import (
    fewest_of_a_class,
    fitted_interval,
    refusal_for_rows,
    rows_for_margin,
)
from cvtutor.evaluation.fitted.proportions import useful_margin
from cvtutor.evaluation.intervals import Interval
from cvtutor.evaluation.levels import check_level
from cvtutor.evaluation.paired import MOST_PROCEDURES_FOR_ALL_PAIRS, clearly_behind
from cvtutor.evaluation.predicted import Predicted
from cvtutor.evaluation.scorers import best_constant_model
from cvtutor.evaluation.target import Baseline, best_constant
from cvtutor.text import counted


@dataclass(frozen=True)
class FittedScores:
    """Everything that was measured on one set of held-out rows.

    Attributes
    ----------
    rows : HeldOutRows
    level : float
    models : list of Scored
        The best first.
    comparisons : list of FittedComparison
        The leader against each rival. With up to 8 models, the other pairs follow.
    baseline : Baseline or None
        The best constant prediction, if the metric can score one.
    against_baseline : FittedComparison or None
        The leader against it, where that can be tested.
    """

    rows: HeldOutRows
    level: float
    models: list[Scored]
    comparisons: list[FittedComparison]
    baseline: Baseline | None
    against_baseline: FittedComparison | None

    @property
    def leader(self) -> Scored:
        return self.models[0]

    @property
    def against_leader(self) -> dict[str, FittedComparison]:
        return {m.name: pair for m, pair in zip(self.models[1:], self.comparisons, strict=False)}

    @property
    def behind(self) -> list[str]:
        """The rivals that are clearly behind the leader, allowing for the number of tests."""
        return clearly_behind({name: x.p for name, x in self.against_leader.items()}, self.level)

    @property
    def useful_margin(self) -> float:
        return useful_margin(self.rows.measure.metric, self.leader.effects.estimate)

    @property
    def rows_for_useful_margin(self) -> int | None:
        """About how many rows would reach the useful margin, if these are clearly too few."""
        if self.leader.interval.declined:
            return None
        rows = rows_for_margin(self.rows, self.leader.effects, self.useful_margin, self.level)
        return rows if rows and rows > 1.2 * len(self.rows.y) else None


def score_models(
    rows: HeldOutRows, predictions: Mapping[str, Predictions], level: float
) -> FittedScores:
    """Score one or more fitted models on the same held-out rows.

    Parameters
    ----------
    rows : HeldOutRows
    predictions : mapping
        Each model's predictions, by its name, as `Predicted.needed_by` gives them.
    level : float
        The confidence level of the intervals and the tests.

    Returns
    -------
    FittedScores

    Raises
    ------
    InputError
        If a class has too few rows for the metric.
    """
    check_level(level)
    _check_classes(rows)
    models = [score_model(rows, name, each, level) for name, each in predictions.items()]
    models.sort(key=lambda model: rows.measure.metric.gain(0, model.effects.estimate))
    leader, *rivals = models
    pairs = [(leader, rival) for rival in rivals]
    if len(models) <= MOST_PROCEDURES_FOR_ALL_PAIRS:
        pairs.extend(combinations(rivals, 2))
    comparisons = [compare_fitted(rows, *pair, level) for pair in pairs]
    scores = FittedScores(rows, level, models, comparisons, None, None)
    if not (found := _baseline(rows)):
        return scores
    baseline, effects = found
    testable = baseline.can_be_beaten and not leader.interval.declined
    against = _against(rows, leader, baseline, effects, level) if testable else None
    return replace(scores, baseline=baseline, against_baseline=against)


def score_model(rows: HeldOutRows, name: str, predictions: Predictions, level: float) -> Scored:
    """Return one model's score with its interval."""
    effects = _effects(rows, predictions)
    if not math.isfinite(effects.estimate):
        message = f"{rows.measure.metric.words} is undefined for these predictions"
        raise InputError(message, field="metric")
    return Scored(name, effects, fitted_interval(rows, effects, level))


def _effects(rows: HeldOutRows, predictions: Predictions) -> Effects:
    if callable(predictions) and refusal_for_rows(rows):  # the jackknife would be wasted
        return Effects(predictions(np.arange(len(rows.y))), np.array([math.nan]))
    return effects_of(rows, predictions)


def _check_classes(rows: HeldOutRows) -> None:
    target, fewest = rows.target, fewest_of_a_class(rows)
    if not target.classes:
        return
    counts = np.bincount(rows.y)
    rarest = int(min(np.flatnonzero(counts), key=counts.__getitem__))
    if counts[rarest] < fewest:
        other_way = ", or use accuracy as the metric" if target.classes > 2 else ""
        raise InputError(
            f"the class '{target.label(rarest)}' of '{target.name}' has only"
            f" {counted(int(counts[rarest]), 'row')}, which is too few to score a model; hold out"
            f" at least {fewest} rows of each class{other_way}",
            field="target",
        )


def _baseline(rows: HeldOutRows) -> tuple[Baseline, Effects] | None:
    target, metric, count = rows.target, rows.measure.metric, len(rows.y)
    if metric.needs != "scorer":
        baseline = best_constant(target, rows.measure)
        if metric.needs == "ranks":  # every row ties, so no row has an effect
            return baseline, Effects(baseline.score, np.zeros(1))
        return baseline, effects_of(rows, baseline.predictions(count))
    if not (best := best_constant_model(metric, target)):
        return None
    row, model = np.zeros((1, 1)), best.model
    if target.classes:
        is_class = model.classes_[:, None] == target.model_labels
        baseline = Baseline(best.words, model.predict_proba(row)[0] @ is_class, best.score)
        predicted = Predicted.of_probabilities(baseline.predictions(count))
    else:
        baseline = Baseline(best.words, np.asarray(model.predict(row)[0]), best.score)
        predicted = Predicted(baseline.predictions(count))
    if callable(metric.scorer):
        predicted = replace(predicted, own_score=best.score)
    return baseline, _effects(rows, predicted.needed_by(metric, target))


def _against(
    rows: HeldOutRows, model: Scored, baseline: Baseline, effects: Effects, level: float
) -> FittedComparison:
    """Compare a model with the baseline, which is named by its words."""
    varies = effects.standard_error > 1e-9 * model.effects.standard_error + 1e-15
    if varies and not model.effects.unseen:
        paired = Effects(effects.estimate, effects.values, math.inf)
        constant = Scored(baseline.words, paired, Interval(baseline.score))
        return compare_fitted(rows, model, constant, level)
    # The model's own interval decides if the baseline scores the same on any rows, as for AUC, and
    # if heavy tails rule out the paired test.
    gap = model.effects.estimate - baseline.score
    sign, names = (
        (1, (model.name, baseline.words)) if gap >= 0 else (-1, (baseline.words, model.name))
    )
    low, high = sorted(
        sign * (end - baseline.score) for end in (model.interval.low, model.interval.high)
    )
    bare = *names, names[rows.measure.metric.lower_is_better] if gap else None, abs(gap)
    if low > 0:
        return FittedComparison(*bare, (low, high), None, "separated")
    needed = rows_to_tell(rows, model.effects._replace(estimate=gap), level)
    return FittedComparison(*bare, (low, high), None, "cannot_tell", needed)
