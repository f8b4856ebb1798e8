"""From each split's predictions to a procedure's score, its interval and its paired tests."""

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from msgspec import structs

from cvtutor.batch import Array, Batch, Records, Task
from cvtutor.evaluation import interval_widening
from cvtutor.evaluation.baselines import SplitBaseline
from cvtutor.evaluation.interval_limits import FEWEST_UNITS, Refusal
from cvtutor.evaluation.intervals import (
    FORWARD_BLOCKS,
    CrossValidation,
    corrected_interval,
    fold_scores,
    procedure_interval,
)
from cvtutor.evaluation.paired import Ranking, rank_procedures
from cvtutor.evaluation.planning import Plan
from cvtutor.evaluation.procedure import ALL, Procedure
from cvtutor.evaluation.results import Score, Standing
from cvtutor.evaluation.splits import Split
from cvtutor.evaluation.tallies import pooled_auc_tallies
from cvtutor.evaluation.target import RARE_SHARE

_NEW_GROUPS_IN_TIME = Refusal(
    "The interval has not been tested for splits by both time and group.",
    "Audit by time and by group separately.",
)
_PARTED_SUBJECTS = Refusal(
    "The splits put rows of one subject on both sides, and those rows resemble each other.",
    "Keep each subject's rows together, or say that the rows need no groups.",
)
_SEVERAL_COLUMNS = Refusal(
    "The interval has not been tested for a target with several columns.",
    "Audit each column of the target separately.",
)


def split_tasks(plan: Plan, procedure: Procedure) -> Iterator[Task]:
    """Yield tasks that together score every split."""
    each = procedure.splits_per_task(len(procedure.groups))
    may_pool = plan.metric.needs == "ranks" and (plan.order == "given" or bool(plan.data.groups))
    for start in range(0, len(plan.splits), each):
        yield partial(_score_splits, procedure, plan.splits[start : start + each], may_pool)


def _score_splits(procedure: Procedure, splits: Sequence[Split], keeps_scores: bool) -> Batch:
    began = time.thread_time()
    fits, y, classes = procedure.score(splits), procedure.target.values, procedure.target.classes
    records = {"tallies": np.array([fit.tally(ALL) for fit in fits])}
    predictions = [fit.predictions for fit in fits if fit.predictions is not None]
    if predictions:
        truth = np.concatenate([y[test] for _, test in splits])
        said = np.concatenate(predictions)
        if not classes:
            records["errors"] = truth - said
        elif keeps_scores:
            records["scores"] = said
        # Only the default model is sure to predict the class that it finds most probable.
        has_labels = procedure.estimator is None or procedure.measure.metric.needs == "labels"
        if classes and has_labels:
            counts = np.bincount(classes * truth + said.argmax(axis=1), minlength=classes**2)
            records["confusion"] = counts.reshape(1, classes, classes)
    return Batch(len(splits), records | {"seconds": np.array([time.thread_time() - began])})


def joined(batches: Sequence[Records]) -> Records:
    """Return the batches' records, one after another."""
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def finished_run(plan: Plan, procedure: Procedure, records: Records) -> CrossValidation:
    """Collect what was measured on every split."""
    ends = np.cumsum([len(test) for _, test in plan.splits])[:-1]
    y, units = procedure.target.values, plan.data.units
    run = CrossValidation(
        metric=procedure.measure,
        tallies=records["tallies"],
        splits=plan.splits,
        y=y,
        units=None if units.are_rows else units.of_row,
        errors=np.split(records["errors"], ends) if "errors" in records else None,
        confusion=records["confusion"].sum(axis=0) if plan.metric.needs == "labels" else None,
        forward=plan.order == "forward",
        weighted=procedure.weights_the_score,
    )
    lacks_a_class = np.isnan(procedure.measure.value(run.tallies)).any()
    if "scores" not in records or run.forward or not run.folds:
        return run
    if not (plan.data.groups or lacks_a_class):
        return run
    ys, scores = [y[test] for _, test in plan.splits], np.split(records["scores"], ends)
    repeats = [slice(start, start + run.folds) for start in range(0, len(ys), run.folds)]
    pooled = [pooled_auc_tallies(ys[r], scores[r], procedure.target.positive) for r in repeats]
    return replace(run, tallies=np.concatenate(pooled))


def score_of(
    plan: Plan, named: Score, run: CrossValidation, records: Records, base: SplitBaseline | None
) -> Score:
    """Fill in a procedure's score from its finished run."""
    measure = plan.procedures[named.name].measure
    interval = procedure_interval(run, plan.request.level)
    if run.forward and plan.data.groups:
        interval = interval.refused(_NEW_GROUPS_IN_TIME)
    if plan.parts_subjects:
        interval = interval.refused(_PARTED_SUBJECTS)
    if plan.data.target.outputs is not None:
        interval = interval.refused(_SEVERAL_COLUMNS)
    next_low, next_high = interval.next_block or (None, None)
    score = structs.replace(
        named,
        estimate=defined(interval.estimate),
        low=defined(interval.low),
        high=defined(interval.high),
        no_interval=interval.declined,
        remedy=interval.remedy,
        interval_caution=interval.caution,
        next_low=next_low,
        next_high=next_high,
        split_scores=tuple(map(defined, measure.value(records["tallies"]))),
        **_rare_class(plan, records),
    )
    if base is None:
        return score
    # A constant has an AUC of one half, even on splits that are too small to hold any pair.
    is_auc = plan.metric.needs == "ranks"
    baseline = 0.5 if is_auc else defined(measure.value(base.tallies.sum(axis=0)))
    if baseline is None or score.estimate is None:
        return score
    standing = _standing(plan, run, base, baseline) if base.can_be_beaten else ""
    return structs.replace(score, baseline=baseline, baseline_words=base.words, standing=standing)


def ranked(
    plan: Plan, scores: Mapping[str, Score], runs: Mapping[str, CrossValidation]
) -> tuple[tuple[Score, ...], Ranking | None]:
    """Put the best procedure first, and test each other one against it where that is possible."""
    metric = plan.metric
    paired = {name: paired_scores(run) for name, run in runs.items()}
    columns = {name: found[0].tolist() for name, found in paired.items() if found}
    known = sorted(scores.values(), key=lambda score: -metric.gain(score.estimate or 0, 0))
    # A series that is too short or too unsteady for one interval is no better for a gap.
    is_unsteady = plan.order == "forward" and bool(
        known[0].no_interval or known[0].interval_caution
    )
    if len(scores) == 1 or len(columns) < len(scores) or is_unsteady:
        return tuple(known), None
    test_share = next(found[1] for found in paired.values() if found)
    ranking = rank_procedures(columns, test_share, metric.lower_is_better, plan.request.level)
    ordered = [scores[ranking.leader]]
    for name in list(ranking.means)[1:]:
        pair = ranking.against_leader[name]
        low, high = (None, None) if pair.p is None else pair.interval
        gap = {"gap": pair.difference, "gap_low": low, "gap_high": high}
        ordered.append(structs.replace(scores[name], **gap, is_behind=name in ranking.behind))
    return tuple(ordered), ranking


def defined(value: float | Array) -> float | None:
    """Return a number, or None if it is not finite."""
    return float(value) if math.isfinite(value) else None


def _standing(plan: Plan, run: CrossValidation, base: SplitBaseline, baseline: float) -> Standing:
    """Test each fold's gain over the baseline, since hard folds are hard for both."""
    metric, estimate = plan.metric, float(run.metric.value(run.tallies.sum(axis=0)))
    if metric.gain(estimate, baseline) <= 1e-9 * abs(baseline):
        return "no better"
    ours, theirs = (
        paired_scores(run),
        paired_scores(replace(run, tallies=base.tallies, confusion=None)),
    )
    if ours is None:
        return ""
    gains = ours[0] - (baseline if theirs is None else theirs[0])
    gains = -gains if metric.lower_is_better else gains
    return "better" if corrected_interval(gains, ours[1], plan.request.level)[0] > 0 else "unclear"


def paired_scores(run: CrossValidation) -> tuple[Array, float] | None:
    """Return scores for a corrected paired test, and the share of the rows that each one tests."""
    tallies = run.tallies
    if len(tallies) < (FORWARD_BLOCKS if run.forward else 2) or run.effective_units < FEWEST_UNITS:
        return None
    if run.forward:  # long blocks of time are nearly independent, and need no correction
        blocks = [part.sum(axis=0) for part in np.array_split(tallies, FORWARD_BLOCKS)]
        scores, share = fold_scores(run.metric, np.array([blocks])), 0.0
    elif run.folds:
        by_repeat = tallies.reshape(-1, run.folds, tallies.shape[-1])
        scores, share = fold_scores(run.metric, by_repeat), 1 / run.folds
    else:
        scores = fold_scores(run.metric, tallies[None])
        share = float(np.mean([len(b) / (len(a) + len(b)) for a, b in run.splits]))
    scores = scores.mean() + interval_widening.for_a_gap(run) * (scores - scores.mean())
    return (scores, share) if np.isfinite(scores).all() else None


def _rare_class(plan: Plan, records: Records) -> dict[str, object]:
    """Count the rare class's rows that were found, and the false alarms, in one repeat."""
    if "confusion" not in records or plan.data.target.classes != 2:
        return {}
    tested = plan.tested_rows
    confusion = records["confusion"].sum(axis=0)
    confusion = confusion * tested / confusion.sum()
    rare = int(confusion.sum(axis=1).argmin())
    if not 0 < (cases := float(confusion[rare].sum())) < RARE_SHARE * tested:
        return {}
    return {
        "rare_class": plan.data.target.label(rare),
        "cases": cases,
        "caught": float(confusion[rare, rare]),
        "false_alarms": float(confusion[1 - rare, rare]),
    }
