"""Running a study's tasks, and summarising their records as a stream of results."""

import time
from collections.abc import Generator
from contextlib import closing

import numpy as np
from msgspec.structs import replace

from cvtutor.batch import Array, Records
from cvtutor.parallel import spread
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.study import Study

SECONDS_BETWEEN_RESULTS = 0.05
_WORK_PER_SUMMARY = 30  # so that the summaries take at most about a thirtieth of a long run


def results(study: Study, settings: Settings) -> Generator[Result, None, None]:
    """Run a study, and yield its results so far, labelled with its name and settings."""
    stream = (
        study.compute().results(settings) if study.plans_own_work else _summaries(study, settings)
    )
    with closing(stream):
        for result in stream:
            yield replace(result, study=study.name, settings=study.saved(settings))


def _summaries(study: Study, settings: Settings) -> Generator[Result, None, None]:
    """Run the tasks. Yield a summary after the first, at intervals, and after the last."""
    compute, total = study.compute(), study.total(settings)
    columns, done, due = _GrowingColumns(), 0, 0.0
    with closing(spread(compute.tasks(**settings), total, study.workers(settings))) as batches:
        for batch in batches:
            columns.append(batch.records)
            done += batch.done
            if done < total and time.monotonic() < due:
                continue
            began = time.thread_time()
            result = compute.summarise(columns.view(), settings)
            pause = max(SECONDS_BETWEEN_RESULTS, _WORK_PER_SUMMARY * (time.thread_time() - began))
            yield replace(result, done=done, total=total)
            due = time.monotonic() + pause


class _GrowingColumns:
    """Arrays that only grow, so that each result's columns can be views instead of copies."""

    def __init__(self) -> None:
        self._arrays: dict[str, Array] = {}
        self._length = 0

    def append(self, records: Records) -> None:
        start = self._length
        for name, rows in records.items():
            self._length = start + len(rows)
            if self._length > len(self._arrays.get(name, ())):
                grown = np.empty((2 * self._length, *rows.shape[1:]), rows.dtype)
                if start:
                    grown[:start] = self._arrays[name][:start]
                self._arrays[name] = grown
            self._arrays[name][start : self._length] = rows

    def view(self) -> Records:
        """Return read-only views of the rows so far."""
        views = {name: array[: self._length] for name, array in self._arrays.items()}
        for view in views.values():
            view.flags.writeable = False
        return views
