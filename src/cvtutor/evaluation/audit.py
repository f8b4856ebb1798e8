"""Running an audit: the checks, then every procedure's score, then the experiment."""

import dataclasses
import math
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import chain, takewhile
from typing import Any

import numpy as np
from msgspec.structs import replace

from cvtutor import processes
from cvtutor.batch import Batch, Records, Task
from cvtutor.doubt import joined, listed, option
from cvtutor.errors import InputError
from cvtutor.evaluation import estimators, experiment, scores
from cvtutor.evaluation.baselines import constant_baseline, last_value_score
from cvtutor.evaluation.duration import estimate_seconds
from cvtutor.evaluation.intervals import CrossValidation
from cvtutor.evaluation.planning import Plan, make_plan
from cvtutor.evaluation.procedure import Procedure
from cvtutor.evaluation.questions import check_for_traps
from cvtutor.evaluation.request import Request
from cvtutor.evaluation.results import Design, Experiment, Findings, Score
from cvtutor.parallel import spread

USUAL_REPS = 200
USUAL_SECONDS = 10  # for the whole audit; the experiment is skipped if it does not fit
PATIENT_SECONDS = 55  # in the lesson, where the experiment is shortened to fit
FEWEST_PATIENT_SECONDS = 20  # for the experiment, however long the score took
FEWEST_WORTH_DRAWING = 10
SECONDS_BETWEEN_FIGURES = 0.05

Stream = Generator[Findings, None, None]


def run_audit(request: Request) -> Stream:
    """Yield ever fuller findings. The last are complete, and closing the stream stops the work.

    Raises
    ------
    Doubt
        If a trap changes the score, and the request does not settle it.
    InputError
        If the data or a model cannot be used.
    """
    began = time.process_time()
    try:
        yield from _Audit(make_plan(request), began).run()
    except MemoryError as error:
        message = "there is not enough memory for this table; audit a random part of its rows"
        raise InputError(message, field="file") from error


class _Audit:
    def __init__(self, plan: Plan, began: float) -> None:
        self._began, self._seconds_a_fit = began, math.inf
        self._adopt(plan)

    def _adopt(self, plan: Plan) -> None:
        self._plan = plan
        classes, models = plan.data.target.classes, plan.request.models
        self._searches = [
            n for n, p in plan.procedures.items() if estimators.search_in(p.estimator)
        ]
        self._found = Findings(
            metric=plan.metric,
            design=_design(plan),
            scores=tuple(
                Score(name=n, model=estimators.in_words(models[n], classes)) for n in models
            ),
            fits_planned=len(models) * len(plan.splits) + len(self._searches),
        )

    def run(self) -> Stream:
        sampling = self._plan_experiment()
        yield self._found
        with processes.environment(processes.SAFE_PATH):  # a model may start processes of its own
            if seconds := sum(estimate_seconds(self._plan, n) for n in self._plan.procedures):
                yield self._update(seconds=seconds)
            checked = check_for_traps(self._plan)
        if checked.parted_subjects:
            self._keep_together(checked.parted_subjects)
            sampling = self._plan_experiment()
        self._update(design=replace(self._found.design, caution=checked.caution))
        yield from self._score_procedures(checked.influential, sampling)
        for name in self._searches:
            yield self._rescore_winner(name)
        if sampling and self._found.experiment.planned:
            yield from self._run_experiment(sampling)

    def _keep_together(self, subjects: str) -> None:
        """Split by these subjects instead. Where that cannot be done, give no interval."""
        plan = dataclasses.replace(self._plan, parts_subjects=True)
        if plan.order == "shuffled" and not plan.data.groups:
            with suppress(InputError):  # one subject may hold a whole class
                plan = make_plan(plan.request, subjects)
        self._adopt(plan)

    def _update(self, **changes: Any) -> Findings:
        self._found = replace(self._found, **changes)
        return self._found

    def _update_score(self, score: Score, **changes: Any) -> Findings:
        updated = (score if old.name == score.name else old for old in self._found.scores)
        return self._update(scores=tuple(updated), **changes)

    def _update_experiment(self, **changes: Any) -> Findings:
        return self._update(experiment=replace(self._found.experiment, **changes))

    def _score_procedures(
        self, influential: dict[str, tuple[str, ...]], sampling: experiment.Sampling | None
    ) -> Stream:
        plan, runs, finished = self._plan, {}, {}
        baseline, last_value = constant_baseline(plan), last_value_score(plan)
        for named in self._found.scores:
            procedure, batches = plan.procedures[named.name], []
            with closing(self._spread(scores.split_tasks(plan, procedure), procedure)) as stream:
                total: Any = 0
                for batch in stream:
                    batches.append(batch.records)
                    total = total + batch.records["tallies"].sum(axis=0)
                    so_far = replace(named, estimate=scores.defined(procedure.measure.value(total)))
                    if self._found.fits + batch.done < len(plan.procedures) * len(plan.splits):
                        yield self._update_score(so_far, fits=self._found.fits + batch.done)
            records = scores.joined(batches)
            self._seconds_a_fit = min(
                self._seconds_a_fit, records["seconds"].sum() / len(plan.splits)
            )
            run = runs[named.name] = scores.finished_run(plan, procedure, records)
            score = scores.score_of(plan, named, run, records, baseline)
            finished[named.name] = replace(score, last_value=last_value)
        ordered, ranking = scores.ranked(plan, finished, runs)
        if ordered[0].estimate is None:
            raise InputError(
                f"the {plan.metric.words} is not defined on the test rows of some splits;"
                " use fewer splits, or another metric",
                field="metric",
            )
        has_learnt = ordered[0].standing in ("better", "")
        columns = influential[ordered[0].name] if has_learnt else ()
        design = replace(self._found.design, influential=columns)
        if sampling:
            self._skip_if_slow(sampling, self._seconds_a_fit * sampling.rows / design.rows)
        fits = len(plan.procedures) * len(plan.splits)
        yield self._update(scores=ordered, ranking=ranking, design=design, fits=fits)

    def _spread(
        self, tasks: Iterator[Task], procedure: Procedure, total: int = 0
    ) -> Generator[Batch, None, None]:
        total = total or len(self._plan.splits)
        return spread(tasks, total, procedure.workers, self._plan.request.n_jobs)

    def _rescore_winner(self, name: str) -> Findings:
        procedure, times = self._plan.procedures[name], self._plan.data.times
        order = np.arange(len(procedure.groups)) if times is None else times.argsort(kind="stable")
        try:
            with processes.environment(processes.SAFE_PATH):
                tuned = scores.defined(procedure.tuned_score(order))
        except InputError:  # the nested score stands without this figure
            tuned = None
        score = next(score for score in self._found.scores if score.name == name)
        return self._update_score(replace(score, tuned_score=tuned), fits=self._found.fits + 1)

    def _plan_experiment(self) -> experiment.Sampling | None:
        plan, request = self._plan, self._plan.request
        procedure = next(iter(plan.procedures.values()))
        is_optional = len(plan.procedures) > 1 or plan.order == "given"
        if request.reps == 0 or (request.reps is None and is_optional):
            return None
        sampling = experiment.Sampling(plan.data.units, request.folds, request.rows, request.seed)
        if plan.order == "forward":
            obstacle = "it shuffles the rows, and these rows are in time order"
        elif procedure.weights_the_score:
            obstacle = "it cannot weight the test rows"
        else:
            obstacle = sampling.obstacle(procedure)
        if obstacle:
            self._update_experiment(no_experiment=obstacle)
            return None
        self._update_experiment(
            planned=request.reps or USUAL_REPS,
            sample_rows=sampling.rows,
            test_rows=len(sampling.division(0).test),
        )
        return sampling

    def _skip_if_slow(self, sampling: experiment.Sampling, seconds_a_fit: float) -> None:
        """Skip an experiment that nobody asked for, if it would take too long."""
        request, each = self._plan.request, seconds_a_fit * (sampling.folds + 2)
        if request.patient:
            is_slow = each * FEWEST_WORTH_DRAWING > PATIENT_SECONDS
        else:
            is_slow = each * USUAL_REPS > USUAL_SECONDS - (time.process_time() - self._began)
        if is_slow and request.reps is None:
            reason = f"it would take too long here. To run it anyway, give {option('reps', 100)}"
            self._update(experiment=Experiment(no_experiment=reason))

    def _run_experiment(self, sampling: experiment.Sampling) -> Stream:
        request, procedure = self._plan.request, self._plan.procedures[self._found.leader.name]
        wanted, began, deadline = self._found.experiment.planned, time.monotonic(), math.inf
        tasks, first = experiment.tasks(procedure, sampling, 0, wanted), []
        if request.reps is None and request.patient:
            spent = time.process_time() - self._began
            deadline = began + max(FEWEST_PATIENT_SECONDS, PATIENT_SECONDS - spent)
            tasks = takewhile(lambda task: time.monotonic() < deadline, tasks)
        elif request.reps is None:
            task, cpu_began = next(tasks), time.thread_time()
            first = list(spread(iter([task]), 1, procedure.workers))
            fits = first[0].done * (sampling.folds + 2)
            self._skip_if_slow(sampling, (time.thread_time() - cpu_began) / fits)
            if not self._found.experiment.planned:
                yield self._found
                return
        batches: list[Records] = []
        done, due = 0, 0.0
        with closing(self._spread(tasks, procedure, wanted)) as stream:
            for batch in chain(first, stream):
                batches.append(batch.records)
                done += batch.done
                if done < wanted and time.monotonic() >= due:
                    in_time = done * (deadline - began) / max(time.monotonic() - began, 1e-6)
                    planned = int(min(wanted, max(done + 1, in_time)))
                    yield self._with_samples(batches, sampling, planned)
                    due = time.monotonic() + SECONDS_BETWEEN_FIGURES
        yield self._with_samples(batches, sampling, done)

    def _with_samples(
        self, batches: list[Records], sampling: experiment.Sampling, planned: int
    ) -> Findings:
        records = scores.joined(batches)
        figures = experiment.figures(records, sampling.share)
        return self._update_experiment(
            samples=len(records["cv"]),
            planned=planned,
            columns=experiment.columns(records),
            **{name: scores.defined(value) for name, value in figures.items()},
        )


def _splitter_name(cv: Any, classes: int) -> str:
    if np.isscalar(cv):
        return "StratifiedKFold" if classes else "KFold"
    return "" if cv is None else type(cv).__name__ if hasattr(cv, "split") else "cv"


def _design(plan: Plan) -> Design:
    data, target, request = plan.data, plan.data.target, plan.request
    is_forward, cv = plan.order == "forward", request.cv
    measure = next(iter(plan.procedures.values())).measure
    layout = CrossValidation(measure, np.empty(0), plan.splits, target.values, forward=is_forward)
    units = data.units.of_row
    parts_groups = any(
        np.isin(units[b], units[a]).any() for a, b in plan.splits[:2] if cv is not None
    )
    remarks = [
        f"Your splitter does not keep the rows of one '{data.groups}' together."
    ] * parts_groups
    given = sorted({name.rpartition("__")[2] for name in request.params} - {"groups"})
    return Design(
        target=target.name,
        unit="" if target.classes else request.unit,
        rows=len(target.values),
        classes=target.classes,
        outputs=None if target.outputs is None else target.outputs.shape[1],
        positive=target.label(target.positive) if target.classes == 2 else "",
        level=request.level,
        order=plan.order,
        splitter=_splitter_name(cv, target.classes),
        folds=layout.folds,
        splits=len(plan.splits),
        training_rows=round(np.mean([len(train) for train, _ in plan.splits])),
        tested_rows=plan.tested_rows,
        time=data.time,
        dates="shuffled" if (data.has_dates or data.time) and not is_forward else "",
        groups="" if parts_groups else data.groups,
        units=data.units.number,
        unlabelled=data.unlabelled,
        copies=data.copies,
        left_out=data.left_out,
        gap_codes=listed(data.gap_codes),
        fit_parameters=joined([f"“{name}”" for name in given]) if given else "",
        remarks=(*data.remarks, *remarks),
    )
