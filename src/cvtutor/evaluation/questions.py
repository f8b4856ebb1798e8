"""Running the checks for traps on a plan, and turning what they find into questions."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.doubt import Answer, Doubt, Doubts
from cvtutor.evaluation import checks, default_model, estimators
from cvtutor.evaluation.checks.problem import Evaluate, words_in
from cvtutor.evaluation.metrics import Metric
from cvtutor.evaluation.planning import Plan
from cvtutor.evaluation.procedure import ALL
from cvtutor.text import shorten

FEWEST_PARTED = 0.25  # of test rows; unshuffled folds part only the few subjects at their ends


class Checked(NamedTuple):
    """What the checks found, where they have no question to ask.

    Attributes
    ----------
    influential : dict
        For each procedure, the columns that its score depends on most.
    caution : str
        Sentences about any trap that follows from the user's own choice of splits or pipeline.
    parted_subjects : str
        A column of subjects whose rows resemble each other, and are on both sides of the splits.
    """

    influential: dict[str, tuple[str, ...]]
    caution: str
    parted_subjects: str


def check_for_traps(plan: Plan) -> Checked:
    """Run the checks with each procedure.

    Raises
    ------
    Doubts
        With every question that any procedure raises, since a trap can harm one model alone.
    """
    doubts: dict[tuple[str, tuple[str, ...]], Doubt] = {}
    influential, cautions, parted = {}, dict[str, str](), []
    for name, procedure in plan.procedures.items():
        is_checked = not procedure.takes_a_kernel  # its columns are rows, and not features
        report = checks.run_checks(_problem(plan, name)) if is_checked else checks.Report()
        influential[name] = report.influential
        asked = [q.columns[0] for q in report.questions if q.trap == "subjects"]
        parted += [
            column
            for column in filter(None, [*asked, report.subjects])
            if _are_parted(plan, column) and not _asks_for_id(plan, name, column)
        ]
        for question in report.questions:
            if not _is_chosen(plan, name, question):
                key = question.trap, question.columns
                doubts.setdefault(key, _as_doubt(question, plan.metric))
            elif caution := _caution(plan, question):
                cautions.setdefault(question.trap, caution)
    if doubts:
        raise Doubts(list(doubts.values()))
    return Checked(influential, " ".join(cautions.values()), next(iter(parted), ""))


def _is_chosen(plan: Plan, name: str, question: checks.Question) -> bool:
    """Whether the user chose the splits, or wrote a pipeline that asks for this id by name."""
    if plan.request.cv is not None:
        return question.trap in ("subjects", "time")
    return question.trap == "subjects" and _asks_for_id(plan, name, question.columns[0])


def _asks_for_id(plan: Plan, name: str, column: str) -> bool:
    is_own_id = plan.gets_raw_features(name) and "id" in words_in(column)
    return is_own_id and column in estimators.named_columns(plan.request.models[name])


def _are_parted(plan: Plan, column: str) -> bool:
    """Whether the splits test rows of the subjects that they train on."""
    train, test = plan.splits[0]
    subjects = pd.factorize(checks.subject_labels(plan.data.table[column]))[0]
    return bool(np.isin(subjects[test], subjects[train]).mean() >= FEWEST_PARTED)


def _caution(plan: Plan, question: checks.Question) -> str:
    """Say what the splits leave out of the score, unless they avoid this trap."""
    finding = "These splits train on later rows too, so the score does not hold for the future."
    if question.trap == "subjects":
        if not _are_parted(plan, name := question.columns[0]):
            return ""
        finding = (
            f"These splits put rows with the same “{shorten(name)}” on both sides, so the score"
            " does not hold for new subjects."
        )
    return " ".join(filter(None, [finding, _quick_test(question.scores[-1:], plan.metric)]))


def _problem(plan: Plan, name: str) -> checks.Problem:
    request, data, procedure = plan.request, plan.data, plan.procedures[name]
    target = data.target

    def fit(x: Any, rows: Array) -> Evaluate:
        if procedure.estimator is None:
            predict = default_model.fit_frame(x, target.values[rows], target.classes)
        else:
            model = procedure.with_features(x, rows).fit()

        def evaluate(x: Any, rows: Array) -> tuple[Array, Array | None]:
            if procedure.estimator is None:
                tested = procedure.tested(rows, predict(x))
            else:
                tested = procedure.test(model, x, rows)
            return tested.tally(ALL), tested.predictions

        return evaluate

    answered = {
        "subjects": request.groups is not None,
        "time": request.time is not None or plan.order == "forward",
        "oversampling": request.oversampled is not None,
        "missing": any(code is False for code in request.missing),
    }
    splitters = (
        [] if procedure.estimator is None else estimators.inner_splitters(procedure.estimator)
    )
    labels = target.labels[target.values] if target.classes else target.values
    return checks.Problem(
        table=data.table,
        target=pd.Series(labels, name=target.name),
        is_classification=bool(target.classes),
        features=data.raw if plan.gets_raw_features(name) else data.usable,
        fit=fit,
        value=procedure.measure.value,
        lower_is_better=plan.metric.lower_is_better,
        codes=target.values if target.classes else None,
        units=None if data.units.are_rows else data.units.of_row,
        times=data.times,
        settled=frozenset(trap for trap, is_answered in answered.items() if is_answered),
        kept=data.known,
        time_hint="The model tunes itself with TimeSeriesSplit." * ("TimeSeriesSplit" in splitters),
        seed=request.seed,
    )


def _as_doubt(question: checks.Question, metric: Metric) -> Doubt:
    """Show both scores, because the gap between them is the reason to ask."""
    cause = f"{question.cause.removesuffix('.')}. {_quick_test(question.scores, metric)}".rstrip(
        ". "
    )
    answers = [Answer(*answer) for answer in question.answers]
    return Doubt(cause, question.question, answers[0].field, answers)


def _quick_test(measured: Sequence[tuple[str, float]], metric: Metric) -> str:
    scores = [f"{metric.spell(x)} {label}" for label, x in measured if math.isfinite(x)]
    return f"In a quick test, the {metric.words} is {', and '.join(scores)}." if scores else ""
