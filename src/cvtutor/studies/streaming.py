"""Turning a study's batches into a stream of results."""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing

import numpy as np
from msgspec.structs import replace

from cvtutor.batch import Array, Records, Task
from cvtutor.parallel import Workers, spread
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.study import Study

SECONDS_BETWEEN_RESULTS = 0.05
_WORK_PER_SUMMARY = 30  # so that summarising a long run never takes much of its time


def results(study: Study, settings: Settings) -> Generator[Result, None, None]:
    stream = study.stages().results(settings) if study.staged else _in_one_stage(study, settings)
    with closing(stream):
        for result in stream:
            yield replace(result, study=study.name, settings=study.saved(settings))


def summaries(
    tasks: Iterator[Task], total: int, workers: Workers, summarise: Callable[[Records, int], Result]
) -> Generator[Result, None, None]:
    """Of the records so far and how much is done: now and then, and when the tasks run out."""
    columns, done, due, unreported = GrowingColumns(), 0, 0.0, False
    with closing(spread(tasks, total, workers)) as batches:
        for batch in batches:
            columns.append(batch.records)
            done += batch.done
            if unreported := done < total and time.monotonic() < due:
                continue
            began = time.thread_time()
            result = summarise(columns.view(), done)
            pause = max(SECONDS_BETWEEN_RESULTS, _WORK_PER_SUMMARY * (time.thread_time() - began))
            yield result
            due = time.monotonic() + pause
    if unreported:
        yield summarise(columns.view(), done)


def _in_one_stage(study: Study, settings: Settings) -> Generator[Result, None, None]:
    compute, total = study.compute(), study.total(settings)

    def summarise(records: Records, done: int) -> Result:
        return replace(compute.summarise(records, settings), done=done, total=total)

    return summaries(compute.tasks(**settings), total, study.workers(settings), summarise)


class GrowingColumns:
    """Append-only arrays, so that a result's column is a view and never a copy."""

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
        views = {name: array[: self._length] for name, array in self._arrays.items()}
        for view in views.values():
            view.flags.writeable = False
        return views
