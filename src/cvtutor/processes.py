"""Rules for every process that cvtutor starts: it runs no stray code and leaves nothing behind."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any

# `python -m` and `python -c` import from the current folder first, and joblib starts its processes
# with both. Without this setting they would run any `random.py` that happens to be there.
SAFE_PATH = {"PYTHONSAFEPATH": "1"}
SECONDS_BETWEEN_PARENT_CHECKS = 0.25


@contextlib.contextmanager
def environment(variables: dict[str, str]) -> Iterator[None]:
    """Set environment variables for the processes that are started inside the block."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)


def worker_options() -> dict[str, Any]:
    """Return the options of `joblib.Parallel` that make its processes end when this one does."""
    _start_resource_tracker()
    return {
        "initializer": _end_with_parent,
        "initargs": (os.getpid(),),
        "max_nbytes": None,  # or joblib would pass a user's rows through temporary files
        "idle_worker_timeout": 30,  # a shared machine soon gets the processes' memory back
    }


def kill_with_workers(pid: int) -> None:
    """End a process and its workers at once. The resource trackers clean up and then end too."""
    import psutil  # not needed for the first screen

    def is_worker(child: psutil.Process) -> bool:
        with contextlib.suppress(psutil.Error, OSError):  # if its command cannot be read, end it
            return not any("resource_tracker" in word for word in child.cmdline())
        return True

    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in [*filter(is_worker, parent.children(recursive=True)), parent]:
            with contextlib.suppress(psutil.Error):
                process.kill()


def _start_resource_tracker() -> None:
    """Start the process that removes joblib's semaphores if this one is killed.

    It must outlive a hang-up, which the terminal sends to both. It must also work in silence,
    because by then the user has their prompt back.
    """
    if sys.platform == "win32":  # Windows removes the semaphores itself
        return
    from joblib.externals.loky.backend import resource_tracker

    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    try:
        with environment(SAFE_PATH | {"PYTHONWARNINGS": "ignore"}):
            resource_tracker.ensure_running()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _end_with_parent(pid: int) -> None:
    import psutil

    def watch() -> None:
        with contextlib.suppress(psutil.Error):
            parent = psutil.Process(pid)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(SECONDS_BETWEEN_PARENT_CHECKS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
