"""Running a study's tasks, on other cores too where that pays. Results never depend on it."""

import os
import sys
import time
import warnings
from collections.abc import Generator, Iterator
from functools import cache, lru_cache
from typing import Any, Literal

import numpy as np
import psutil
from threadpoolctl import ThreadpoolController

from cvtutor.batch import Batch, Task

Workers = Literal["threads", "processes"]

SECONDS_BETWEEN_LOOKS = 0.1  # long enough to tell the pace, and how idle the other cores are
SECONDS_WORTH_SPREADING = {"threads": 0.4, "processes": 2.0}  # processes must import first
MOST_WORKERS = 8
_OWN_WORKERS = {
    "max_nbytes": None,  # or joblib would pass a learner's rows through temporary files
    "idle_worker_timeout": 30,  # a shared machine soon gets the processes' memory back
}


def spread(tasks: Iterator[Task], total: int, workers: Workers) -> Generator[Batch, None, None]:
    """Each task's batch, in order. A short run, or one on a busy machine, stays in this thread."""
    if _caller_chose_backend():
        yield from _through_joblib(tasks)
        return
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

            n_jobs = min(cores, cpu_count())
            yield from _through_joblib(tasks, n_jobs=n_jobs, prefer=workers, **_OWN_WORKERS)
        looked_at, idle_then = time.monotonic(), idle_now


def _caller_chose_backend() -> bool:
    """As with `joblib.parallel_config`, which cannot have been used if joblib is not loaded."""
    if "joblib" not in sys.modules:
        return False
    from joblib.parallel import LokyBackend, get_active_backend

    backend, n_jobs = get_active_backend()
    return n_jobs is not None or not isinstance(backend, LokyBackend)


def _through_joblib(tasks: Iterator[Task], **options: Any) -> Iterator[Batch]:
    from joblib import Parallel, delayed
    from joblib.parallel import get_active_backend

    streams = get_active_backend()[0].supports_return_generator
    parallel = Parallel(return_as="generator" if streams else "list", **options)
    # Threads share one limit, which must not be lifted as each task ends.
    with _thread_pools(len(sys.modules)).limit(limits=1):
        warnings.filterwarnings("ignore", r"\d+ tasks", module="joblib")  # a stop is no mistake
        yield from parallel(delayed(_in_a_worker)(task) for task in tasks)


def _in_a_worker(task: Task) -> Batch:
    """Left to itself under Dask, a forest would send each of its trees back to the cluster."""
    from joblib import parallel_config

    with parallel_config("sequential"):
        return _on_one_thread(task)


def _on_one_thread(task: Task) -> Batch:
    """BLAS's own threads only slow matrices this small, and can change a sum's last digit."""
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
    """Slow to find, so looked for again only after an import, which may have brought another."""
    return ThreadpoolController()


def _idle_seconds() -> float:
    """Summed over the cores that this process may use."""
    cores = psutil.cpu_times(percpu=True)
    mine = os.sched_getaffinity(0) if sys.platform == "linux" else range(len(cores))
    return float(sum(core.idle for number, core in enumerate(cores) if number in mine))
