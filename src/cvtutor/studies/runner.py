"""Turning a study's batches into a stream of results.

A study's module provides `RECORDED`, the names that its batches carry; `batches(**settings)`;
`summarise(records, settings)`; and, if it has anything slow to load, `warm(settings)`.
"""

import time
from collections.abc import Generator, Iterable, Mapping
from functools import partial
from importlib import import_module
from types import ModuleType

import numpy as np
from threadpoolctl import ThreadpoolController, threadpool_limits

from cvtutor.studies.batch import Array, Records
from cvtutor.studies.result import Result
from cvtutor.studies.study import Settings, Study, is_estimator

SECONDS_BETWEEN_RESULTS = 0.025
SECONDS_BEFORE_EMPTY_RESULT = 0.06


def load(study: Study, settings: Settings) -> ModuleType:
    module = import_module(f"cvtutor.studies.{study.name}")
    if hasattr(module, "warm"):
        with threadpool_limits(1):
            module.warm(settings)
    return module


def results(
    study: Study, settings: Mapping[str, int | str], given: Mapping[str, object]
) -> Generator[Result, None, None]:
    # The settings only name an estimator, so that they can be saved; the study needs the object.
    arguments = {**settings, **{name: one for name, one in given.items() if is_estimator(one)}}
    module = load(study, arguments)
    _keep_freed_memory()
    threads = ThreadpoolController()  # after loading, so that it finds every library
    batches = module.batches(**arguments)
    ledger = Ledger(module.RECORDED)
    done, total = 0, study.total(settings)
    due = time.monotonic() + SECONDS_BEFORE_EMPTY_RESULT
    while done < total:
        with threads.limit(limits=1):  # lifted at each yield: the caller's code is not ours to slow
            for batch in batches:
                ledger.append(batch.records)
                is_first = batch.done and not done
                done += batch.done
                if is_first or done == total or time.monotonic() >= due:
                    break
            else:
                raise RuntimeError(f"the {study.name} study ended at {done} of {total}")
        summarise = partial(module.summarise, ledger.view(), arguments)
        yield Result(study.name, dict(settings), done, total, summarise)
        due = time.monotonic() + SECONDS_BETWEEN_RESULTS


def _keep_freed_memory() -> None:
    """Stop glibc from handing each batch's arrays back to the kernel, only to fault them in again.

    That can double a run's time. Freeing one large block, never touched, raises the size from
    which glibc returns memory.
    """
    np.empty(16_000_000, np.uint8)


class Ledger:
    """Append-only arrays, so that a snapshot is a view and never a copy."""

    def __init__(self, names: Iterable[str]) -> None:
        self._arrays: dict[str, Array] = {name: np.empty(0) for name in names}
        self._length = 0

    def append(self, records: Records) -> None:
        start = self._length
        for name, rows in records.items():
            self._length = start + len(rows)
            if self._length > len(self._arrays[name]):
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
