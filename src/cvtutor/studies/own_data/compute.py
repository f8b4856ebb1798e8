"""On the learner's own table and model: the interval first, and then the experiment."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
from msgspec.structs import replace

from cvtutor.batch import Batch, Records, Task
from cvtutor.studies.own_data import experiment, listing, models
from cvtutor.studies.own_data.baseline import baseline
from cvtutor.studies.own_data.choices import set_up
from cvtutor.studies.own_data.columns import WHY_LEFT_OUT, described
from cvtutor.studies.own_data.default_model import Split
from cvtutor.studies.own_data.fingerprint import fingerprint
from cvtutor.studies.own_data.interval import REPEATS, quote
from cvtutor.studies.own_data.procedure import ALL, Procedure
from cvtutor.studies.own_data.source import Given, given_by, read
from cvtutor.studies.own_data.spec import EXAMPLE, LEFT_OUT
from cvtutor.studies.own_data.splits import Units
from cvtutor.studies.result import Result
from cvtutor.studies.settings import AUTO, Settings
from cvtutor.studies.streaming import summaries
from cvtutor.text import shorten

USUAL_REPS = 200
FEWEST_WORTH_DRAWING = 10
USUAL_SECONDS = 55  # for the whole run, when the number of samples is left to us
FEWEST_SECONDS = 20  # for the experiment, however long the interval took

Results = Generator[Result, None, None]


def results(settings: Settings) -> Results:
    if settings["file"] != EXAMPLE and not settings["target"]:
        yield listing.as_result([described(column) for _, column in read(settings["file"]).items()])
        return
    began, mark = time.monotonic(), fingerprint(settings["file"])
    given = given_by(settings)
    run = Auditor(given, settings, began)
    del given  # a large table is held once
    run.notes["fingerprint"] = mark
    yield from run.results()


def repeated_folds(units: Units, folds: int, seed: int) -> list[Split]:
    rng = np.random.default_rng([seed, 0])
    return [split for _ in range(REPEATS) for split in units.folds(folds, rng)]


class Auditor:
    def __init__(self, given: Given, settings: Settings, began: float) -> None:
        self._settings, self._began = settings, began
        data, procedure, model = set_up(given, settings)
        self._units, self._procedure, target = data.units, procedure, data.target
        self._is_search = bool(models.search_in(procedure.estimator))
        self._records, self._luck = experiment.NOTHING_YET, 0.0
        self.notes = {
            "target": target.name,
            "model": model,
            "metric": procedure.metric_name,
            "positive": shorten(str(target.labels[target.positive])) if target.classes == 2 else "",
            "groups": data.groups,
            "dates": "shuffled" if data.has_dates else "",
            **{LEFT_OUT + name: WHY_LEFT_OUT[flaw] for name, flaw in data.left_out.items()},
        }
        self._figures: dict[str, Any] = {
            "rows": len(target.values),
            "units": data.units.number,
            "classes": target.classes,
            "unlabelled": data.unlabelled,
            "copies": data.copies,
            "baseline": baseline(procedure),
            **dict.fromkeys(("estimate", "low", "high", "tuned_score"), math.nan),
            **dict.fromkeys(("fits", "samples", "planned", "sample_rows", "test_rows"), 0),
            "fits_planned": REPEATS * settings["folds"] + self._is_search,
        }
        self._design = self._plan()

    def results(self) -> Results:
        yield self._result()
        yield from self._interval()
        if self._design and self._figures["planned"]:
            yield from self._experiment(self._design)

    def _plan(self) -> experiment.Sampling | None:
        folds, rows, reps, seed = (self._settings[n] for n in ("folds", "rows", "reps", "seed"))
        if reps == 0:
            return None
        design = experiment.Sampling.of(self._units, folds, rows, seed)
        if obstacle := design.obstacle(self._procedure):
            self.notes["no experiment"] = obstacle
            return None
        planned = USUAL_REPS if reps == AUTO else reps
        self._figures.update(planned=planned, sample_rows=design.rows, test_rows=len(design.test))
        return design

    def _interval(self) -> Results:
        procedure, folds = self._procedure, self._settings["folds"]
        splits = repeated_folds(self._units, folds, self._settings["seed"])
        each, began = procedure.splits_per_task(len(procedure.groups)), time.monotonic()

        def summarise(records: Records, done: int) -> Result:
            tallies = records["tally"]
            self._figures.update(fits=done, estimate=float(procedure.metric.value(tallies.sum(0))))
            if done == len(splits):
                self._quote(tallies.reshape(REPEATS, folds, -1))
                self._skip_if_slow((time.monotonic() - began) / done)
            return self._result()

        starts = range(0, len(splits), each)
        tasks = (partial(_tally, procedure, splits[start : start + each]) for start in starts)
        yield from summaries(tasks, len(splits), procedure.workers, summarise)
        if self._is_search:
            self._figures.update(tuned_score=procedure.tuned_score(), fits=len(splits) + 1)
            yield self._result()

    def _quote(self, tallies: np.ndarray) -> None:
        quoted = quote(self._procedure.metric_name, self._procedure.metric, tallies, self._units)
        self._figures.update(estimate=quoted.estimate, low=quoted.low, high=quoted.high)
        if quoted.declined:
            self.notes["no interval"] = quoted.declined
        if self._design and math.isfinite(quoted.error):
            parts = len(self._design.test), len(self._design.pool)
            self._luck = quoted.error * math.sqrt(sum(sum(parts) / rows for rows in parts))

    def _skip_if_slow(self, seconds_a_fit: float) -> None:
        if not self._design or self._settings["reps"] != AUTO:
            return
        smaller = self._design.rows / self._figures["rows"]
        seconds = seconds_a_fit * smaller * (self._design.folds + 2)
        if seconds * FEWEST_WORTH_DRAWING > USUAL_SECONDS:
            self._figures["planned"] = 0
            self.notes["no experiment"] = (
                f"each sample would take {seconds:,.0f} s or more; to wait, ask for 30 reps or more"
            )

    def _experiment(self, design: experiment.Sampling) -> Results:
        wanted, began = self._figures["planned"], time.monotonic()
        seconds = max(FEWEST_SECONDS, USUAL_SECONDS - (began - self._began))
        deadline = began + seconds if self._settings["reps"] == AUTO else math.inf

        def summarise(records: Records, done: int) -> Result:
            in_time = done * (deadline - began) / max(time.monotonic() - began, 1e-6)
            planned = int(min(wanted, max(done + 1, in_time)))
            self._records = records
            self._figures.update(samples=done, planned=planned)
            return self._result()

        tasks: Iterator[Task] = takewhile(
            lambda task: time.monotonic() < deadline,
            experiment.tasks(self._procedure, design, wanted),
        )
        yield from summaries(tasks, wanted, self._procedure.workers, summarise)
        if self._figures["samples"] < wanted:
            self._figures["planned"] = self._figures["samples"]
            yield self._result()

    def _result(self) -> Result:
        figures = self._figures | experiment.figures(self._records, self._luck)
        columns = {name: self._records[name] for name in experiment.COLUMNS}
        notes = {name: note for name, note in self.notes.items() if note}
        return replace(
            Result.of(columns, figures, notes),
            done=self._figures["fits"] + self._figures["samples"],
            total=self._figures["fits_planned"] + self._figures["planned"],
        )


def _tally(procedure: Procedure, splits: Sequence[Split]) -> Batch:
    return Batch(len(splits), {"tally": np.array([fit(ALL) for fit in procedure.score(splits)])})
