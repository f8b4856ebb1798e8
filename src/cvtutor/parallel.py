"""Running tasks, on other cores too when that saves time. The results are the same anywhere."""

import os
import sys
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor
from functools import cache, lru_cache
from importlib import import_module
from itertools import chain
from pickle import PicklingError
from typing import Any, Literal

import numpy as np
import psutil
from threadpoolctl import ThreadpoolController

from cvtutor import processes
from cvtutor.batch import Batch, Task
from cvtutor.errors import InputError

Workers = Literal["threads", "processes"]

SECONDS_BETWEEN_LOOKS = 0.1  # long enough to tell the pace, and how idle the other cores are
SECONDS_WORTH_SPREADING = {"threads": 0.4, "processes": 2.0}  # processes must import first
MOST_WORKERS = 8


def spread(
    tasks: Iterator[Task], total: int, workers: Workers, n_jobs: int | None = None
) -> Generator[Batch, None, None]:
    """Run the tasks and yield their batches in order.

    `total` is the sum of the batches' `done`. With `n_jobs`, or inside `joblib.parallel_config`,
    the caller's choice is followed. Otherwise a short run, or one on a busy machine, stays in
    this thread, and a long one moves to the idle cores.
    """
    with processes.environment(processes.SAFE_PATH):  # a model may start processes of its own too
        if _caller_chose_backend():
            yield from _through_joblib(tasks, n_jobs=n_jobs)
        elif n_jobs is None:
            yield from _on_idle_cores(tasks, total, workers)
        else:
            yield from _on_own_workers(tasks, workers, n_jobs)


def _on_idle_cores(tasks: Iterator[Task], total: int, workers: Workers) -> Iterator[Batch]:
    done, worked = 0, 0.0
    looked_at, idle_then = time.monotonic(), _idle_seconds()
    for task in tasks:
        began = time.thread_time()
        batch = _on_one_thread(task)
        done, worked = done + batch.done, worked + time.thread_time() - began
        yield batch
        if (elapsed := time.monotonic() - looked_at) < SECONDS_BETWEEN_LOOKS:
            continue
        idle_now = _idle_seconds()
        cores = min(MOST_WORKERS, 1 + int((idle_now - idle_then) / elapsed + 0.3))
        if cores > 1 and worked * (total - done) > done * SECONDS_WORTH_SPREADING[workers]:
            from joblib import cpu_count  # it knows a container's quota

            yield from _on_own_workers(tasks, workers, min(cores, cpu_count()))
        looked_at, idle_then = time.monotonic(), idle_now


def _on_own_workers(tasks: Iterator[Task], workers: Workers, n_jobs: int) -> Iterator[Batch]:
    """Run the tasks on `n_jobs` workers, or here if they cannot be sent to another process."""
    if workers == "threads" or n_jobs == 1:
        # Threads run far ahead of the caller, so keeping their tasks would take much memory.
        yield from _through_joblib(tasks, n_jobs=n_jobs, prefer=workers)
        return
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    unfinished: deque[Task] = deque()

    def handed_out() -> Iterator[Task]:
        for task in tasks:
            unfinished.append(task)
            yield task

    options = processes.worker_options()
    try:
        for batch in _through_joblib(handed_out(), n_jobs=n_jobs, prefer=workers, **options):
            unfinished.popleft()
            yield batch
    except TerminatedWorkerError as error:
        raise InputError(
            "a process that was fitting the model ended unexpectedly. "
            "The model crashed, or the machine ran out of memory"
        ) from error
    except (PicklingError, BrokenExecutor):
        yield from map(_on_one_thread, chain(unfinished, tasks))


def _caller_chose_backend() -> bool:
    """Say whether `joblib.parallel_config` is in force, which it cannot be without joblib."""
    if "joblib" not in sys.modules:
        return False
    from joblib.parallel import LokyBackend, get_active_backend

    backend, n_jobs = get_active_backend()
    return n_jobs is not None or not isinstance(backend, LokyBackend)


def _through_joblib(tasks: Iterator[Task], **options: Any) -> Iterator[Batch]:
    from joblib.parallel import get_active_backend

    # Scikit-learn's versions carry its settings to the workers, but it is slow to import.
    library = import_module("sklearn.utils.parallel" if "sklearn" in sys.modules else "joblib")
    streams = get_active_backend()[0].supports_return_generator
    parallel = library.Parallel(return_as="generator" if streams else "list", **options)
    # Threads share one limit, which must not be lifted as each task ends.
    with _thread_pools(len(sys.modules)).limit(limits=1):
        warnings.filterwarnings("ignore", r"\d+ tasks", module="joblib")  # a stop is no mistake
        yield from parallel(library.delayed(_in_a_worker)(task) for task in tasks)


def _in_a_worker(task: Task) -> Batch:
    """Run a task whole. Under Dask, a forest would otherwise send each tree back to the cluster."""
    from joblib import parallel_config

    with parallel_config("sequential"):
        return _on_one_thread(task)


def _on_one_thread(task: Task) -> Batch:
    """Run a task without BLAS threads, which slow small matrices and can change a last digit."""
    _keep_freed_memory()
    with _thread_pools(len(sys.modules)).limit(limits=1):
        return task()


@cache
def _keep_freed_memory() -> None:
    """Stop glibc from handing each batch's arrays back to the kernel, only to fault them in again.

    That can double a run's time. Freeing one large block, never touched, raises the size from
    which glibc returns memory.
    """
    np.empty(16_000_000, np.uint8)


@lru_cache(maxsize=1)
def _thread_pools(modules_loaded: int) -> ThreadpoolController:
    """Find the thread pools. This is slow, so it is repeated only after a new import."""
    return ThreadpoolController()


def _idle_seconds() -> float:
    """Return the idle time so far, summed over the cores that this process may use."""
    cores = psutil.cpu_times(percpu=True)
    mine = os.sched_getaffinity(0) if sys.platform == "linux" else range(len(cores))
    return float(sum(core.idle for number, core in enumerate(cores) if number in mine))
