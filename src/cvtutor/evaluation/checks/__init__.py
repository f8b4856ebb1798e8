"""Checks for five traps that make a cross-validated score wrong.

Each check first looks for its trap in the table, which needs no fit. It then tries the user's model
with and without the trap, and returns a question only if the score changes.
"""

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation.checks import (
    association,
    gap_codes,
    influence,
    leak,
    oversampling,
    subjects,
    time_series,
)
from cvtutor.evaluation.checks.dates import time_order
from cvtutor.evaluation.checks.problem import Answer, Problem, Question, Report
from cvtutor.evaluation.checks.subjects import subject_labels
from cvtutor.evaluation.checks.trials import Bench

__all__ = ["Answer", "Problem", "Question", "Report", "run_checks", "subject_labels", "time_order"]

FEWEST_ROWS = 12
_ROWS_A_STRETCH = 50


def run_checks(problem: Problem) -> Report:
    """Look for the five traps, with at most 15 fits of the model on at most about 10,000 rows.

    Parameters
    ----------
    problem : Problem

    Returns
    -------
    Report
        A question for each trap that changes the score. Where there is none, the columns that the
        score depends on most, and any subjects whose rows must stay together.
    """
    if len(problem.y) < FEWEST_ROWS:
        return Report()
    with np.errstate(all="ignore"):  # extreme values give NaN, which passes no check's threshold
        return _run(problem)


def _run(problem: Problem) -> Report:
    orders = time_series.candidates(problem)
    time_columns = {name for order in orders for name in order.columns}
    times = orders[0].times if orders else problem.times
    if "time" in problem.settled or problem.times is not None:
        orders = []
    groupings = subjects.candidates(problem, time_columns, times)
    bench = Bench(problem, _blocks(problem, groupings, orders))

    # Faults in the data come first, so that the splits are tried on corrected data.
    found = [
        check(bench)
        for trap, check in (("missing", gap_codes.check), ("oversampling", oversampling.check))
        if trap not in problem.settled
    ]
    strengths = _strengths(bench)
    # A trend follows time and a label follows its subject. Other checks ask about those.
    exempt = time_columns | {each.name for each in groupings if each.is_likely or each.are_many}
    trending = time_series.columns_with_shared_trend(problem, times, strengths)
    found += leak.check(bench, strengths, exempt, trending)

    by_subject = by_time = None
    for rank in range(max(len(groupings), len(orders))):
        if not by_subject and rank < len(groupings):
            by_subject = subjects.check(bench, groupings[rank])
        if not by_time and rank < len(orders) and (orders[rank].is_likely or not by_subject):
            by_time = time_series.check(bench, orders[rank])
    questions = tuple(filter(None, [*found, by_subject, by_time]))
    if questions:
        return Report(questions, fits=bench.fits)
    dependent = (each.name for each in groupings if subjects.has_dependent_rows(bench, each))
    influential = influence.most_influential(bench, strengths)
    return Report((), influential, bench.fits, next(dependent, ""))


def _blocks(
    problem: Problem, groupings: list[subjects.Candidate], orders: list[time_series.Candidate]
) -> Array | None:
    """Choose which rows to sample together. Sampling single rows would weaken these traps."""
    if groupings and (groupings[0].is_likely or not orders):
        return groupings[0].groups
    if orders:
        return np.argsort(np.argsort(orders[0].times, kind="stable")) // _ROWS_A_STRETCH
    return problem.units


def _strengths(bench: Bench) -> dict[str, float]:
    problem, rows = bench.problem, bench.rows
    y = problem.y[rows] if problem.is_classification else association.ranks(problem.y[rows])
    return {
        name: association.strength(problem.columns[name].iloc[rows], y)
        for name in problem.feature_places
    }
