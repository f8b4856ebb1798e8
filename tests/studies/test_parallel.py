"""Spreading tasks over cores, on a machine whose idleness the tests decide."""

import itertools
import os
import threading
import time
from functools import partial

import joblib
import numpy as np
import psutil
import pytest
from joblib.externals.loky import get_reusable_executor
from joblib.parallel import ThreadingBackend
from threadpoolctl import threadpool_info, threadpool_limits

from cvtutor import parallel
from cvtutor.batch import Batch
from cvtutor.errors import InputError
from cvtutor.parallel import spread

EITHER = pytest.mark.parametrize("workers", ["threads", "processes"])


@pytest.fixture
def idle_cores(monkeypatch):
    """Says how many other cores are idle. Every run is then long enough to spread."""
    monkeypatch.setattr(parallel, "SECONDS_BETWEEN_LOOKS", 0.005)
    monkeypatch.setattr(parallel, "SECONDS_WORTH_SPREADING", {"threads": 0, "processes": 0})
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)
    yield lambda n: monkeypatch.setattr(parallel, "_idle_seconds", lambda: n * time.monotonic())
    get_reusable_executor().shutdown(kill_workers=True)


def tasks(count, then=lambda number: None):
    def task(number):  # local, so that it reaches another process whole
        time.sleep(0.03 if number % 3 == 0 else 0.001)  # so that later tasks end first
        place = os.getpid(), threading.get_ident()
        return Batch(1, {"number": number, "place": place, "extra": then(number)})

    return (partial(task, number) for number in range(count))


def column(batches, name):
    return [batch.records[name] for batch in batches]


def here():
    return os.getpid(), threading.get_ident()


@EITHER
def test_an_idle_core_is_used_and_batches_keep_their_order(idle_cores, workers):
    idle_cores(1)
    batches = list(spread(tasks(12), 12, workers))
    assert column(batches, "number") == list(range(12))
    first, *_, last = column(batches, "place")
    assert first == here() != last
    assert (last[0] == os.getpid()) == (workers == "threads")


@pytest.mark.parametrize("idle", [0, 0.4])
def test_a_busy_machine_is_left_alone(idle_cores, idle):
    idle_cores(idle)
    assert set(column(spread(tasks(9), 9, "threads"), "place")) == {here()}


def test_a_short_run_starts_no_workers(idle_cores):
    idle_cores(1)
    parallel.SECONDS_WORTH_SPREADING["processes"] = 3
    assert set(column(spread(tasks(9), 9, "processes"), "place")) == {here()}


def test_a_containers_quota_is_kept_to(idle_cores, monkeypatch):
    idle_cores(7)
    monkeypatch.setattr(joblib, "cpu_count", lambda: 1)
    assert set(column(spread(tasks(9), 9, "threads"), "place")) == {here()}


@EITHER
def test_stopping_takes_no_more_tasks_and_leaves_no_process(idle_cores, workers):
    idle_cores(1)
    numbers = itertools.count()
    batches = spread((task for task in tasks(10_000) if next(numbers) >= 0), 10_000, workers)
    processes = {pid for pid, _ in column(itertools.islice(batches, 8), "place")} - {os.getpid()}
    assert bool(processes) == (workers == "processes")
    batches.close()
    taken = next(numbers)
    time.sleep(0.1)
    assert next(numbers) == taken + 1 < 1000
    assert not any(map(psutil.pid_exists, processes))


@EITHER
def test_a_tasks_error_arrives_whole(idle_cores, workers):
    def fail(number):
        if number == 5:
            raise InputError("the model raised", field="model")

    idle_cores(1)
    with pytest.raises(InputError, match=r"^the model raised$") as caught:
        list(spread(tasks(9, fail), 9, workers))
    assert caught.value.field == "model"


def test_large_arrays_reach_a_process_without_a_file(idle_cores):
    idle_cores(1)
    rows = np.zeros(500_000)
    each = (
        partial(lambda task, rows: Batch(1, {"type": (task(), type(rows))[1]}), t, rows)
        for t in tasks(4)
    )
    assert set(column(spread(each, 4, "processes"), "type")) == {np.ndarray}


def test_tasks_have_one_blas_thread_and_the_caller_keeps_its_own(idle_cores):
    def most_threads(number=None):
        return max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")

    idle_cores(1)
    with threadpool_limits(2):
        before = most_threads()
        assert set(column(spread(tasks(6, most_threads), 6, "threads"), "extra")) == {1}
        assert most_threads() == before
        stopped = spread(tasks(99), 99, "threads")
        list(itertools.islice(stopped, 3))
        stopped.close()
        time.sleep(0.1)  # the tasks that were under way end
        assert most_threads() == before


@pytest.mark.parametrize("streams", [True, False])
def test_the_callers_backend_gets_every_task_even_on_a_busy_machine(idle_cores, streams):
    class Theirs(ThreadingBackend):
        supports_return_generator = streams

    idle_cores(0)
    with joblib.parallel_config(Theirs(), n_jobs=2):
        batches = list(spread(tasks(6), 6, "processes"))
    assert column(batches, "number") == list(range(6))
    assert here() not in column(batches, "place")
    assert {pid for pid, _ in column(batches, "place")} == {os.getpid()}


def test_a_model_does_not_send_its_own_parts_back_to_the_callers_backend():
    class Cluster(ThreadingBackend):
        def get_nested_backend(self):
            return Cluster(), -1  # as Dask's does

    def inner_places(number):
        return set(joblib.Parallel()(joblib.delayed(threading.get_ident)() for _ in range(3)))

    with joblib.parallel_config(Cluster(), n_jobs=2):
        for _, records in spread(tasks(2, inner_places), 2, "processes"):
            assert records["extra"] == {records["place"][1]}


def test_the_caller_can_keep_the_work_on_one_core(idle_cores):
    idle_cores(1)
    with joblib.parallel_config(n_jobs=1):
        assert set(column(spread(tasks(6), 6, "threads"), "place")) == {here()}


def test_tasks_that_cannot_be_pickled_run_here_and_none_is_lost():
    lock = threading.Lock()
    batches = list(spread(tasks(9, lambda number: lock.locked()), 9, "processes", n_jobs=2))
    assert column(batches, "number") == list(range(9))
    assert set(column(batches, "place")) == {here()}


def test_a_killed_worker_gets_one_message():
    with pytest.raises(InputError, match="ran out of memory"):
        list(spread(tasks(4, lambda number: os._exit(1)), 4, "processes", n_jobs=2))


def test_scikit_learns_settings_reach_the_workers():
    import sklearn

    each = tasks(3, lambda number: sklearn.get_config()["transform_output"])
    with sklearn.config_context(transform_output="pandas"):
        assert set(column(spread(each, 3, "threads", n_jobs=2), "extra")) == {"pandas"}
