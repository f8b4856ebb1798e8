"""Scores that need no features, on the same splits as the procedure."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.evaluation.planning import Plan
from cvtutor.evaluation.procedure import ALL, Procedure
from cvtutor.evaluation.scorers import best_constant_model
from cvtutor.evaluation.target import best_constant


class SplitBaseline(NamedTuple):
    """The best constant prediction's words, its tally on each split, and whether it can lose."""

    words: str
    tallies: Array
    can_be_beaten: bool


def constant_baseline(plan: Plan) -> SplitBaseline | None:
    """Return the best constant prediction, or None if the metric cannot score one.

    In time order, each split's constant comes from its own training rows.
    """
    procedure = next(iter(plan.procedures.values()))
    if plan.metric.needs == "scorer":
        return None if procedure.weights_the_score else _by_scorer(plan, procedure)
    target, measure = procedure.target, procedure.measure
    y, trains = target.values, [train for train, _ in plan.splits]
    if plan.order == "forward":
        constants = [best_constant(target.on(rows), measure) for rows in trains]
    else:
        constants = [best_constant(target, measure)] * len(trains)
    tallies = [
        measure.tally(y[test], constant.predictions(len(test)))
        for constant, (_, test) in zip(constants, plan.splits, strict=True)
    ]
    words = constants[0].words
    if len({constant.words for constant in constants}) > 1:
        words = "always predicting the commonest class so far"
    elif plan.order == "forward" and not target.classes:
        words += " of the earlier rows"
    return SplitBaseline(words, np.array(tallies), constants[0].can_be_beaten)


def last_value_score(plan: Plan) -> float | None:
    """Return the score of repeating the previous row's target, where rows have a previous row."""
    times, procedure = plan.data.times, next(iter(plan.procedures.values()))
    y, classes = procedure.target.values, procedure.target.classes
    order = np.arange(len(y)) if times is None else np.argsort(times, kind="stable")
    has_ties = times is not None and not np.diff(times[order]).all()
    if plan.order != "forward" or has_ties or plan.metric.needs not in ("values", "labels"):
        return None
    previous = np.empty_like(y)
    previous[order] = np.roll(y[order], 1)
    tested = np.concatenate([test for _, test in plan.splits])
    guesses = previous[tested, None] == np.arange(classes) if classes else previous[tested]
    return procedure.measure.score(y[tested], guesses)


def _by_scorer(plan: Plan, procedure: Procedure) -> SplitBaseline | None:
    metric = plan.metric
    if not (best := best_constant_model(metric, procedure.target, procedure.features)):
        return None
    try:
        fits = replace(procedure, estimator=best.model, params={}).score(plan.splits)
        tallies = np.array([fit.tally(ALL) for fit in fits])
    except InputError:  # a training set may lack the class that is predicted
        return None
    return SplitBaseline(best.words, tallies, best.score != (0 if metric.lower_is_better else 1))
