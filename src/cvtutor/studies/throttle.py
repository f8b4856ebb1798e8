"""Slowing a worker down when many learners share a machine, so that their keys stay responsive.

A low process priority would be simpler, but it has three faults. It cannot be raised again, it
starves a run when one other program is busy, and Linux ignores it between sessions and between
control groups. So a worker keeps its usual priority, and pauses when its core is crowded with other
workers. Thirty workers that do this still fill the cores, but few of them are queued at one time.
"""

import atexit
import contextlib
import os
import signal
import socket
import sys
import time
from functools import lru_cache
from pathlib import Path

SECONDS_BETWEEN_CHECKS = 0.01  # of this process's CPU time, so an idle worker never wakes
SECONDS_BETWEEN_COUNTS = 2
TOLERATED_LOAD = 2.0  # a worker never pauses with this many programs per core, or fewer
LONGEST_PAUSE = 0.3  # seconds
_SOCKET_PREFIX = "cvtutor-worker-"


def pause_after(ran: float, queued: float, workers_per_core: float) -> float:
    """Return the seconds to pause, given the seconds just spent running and waiting for a core.

    The pause is limited by the number of cvtutor workers. Other people's jobs do not pause, so
    making room for them would only starve this run.
    """
    runnable = ran + queued
    load = runnable / max(ran, SECONDS_BETWEEN_CHECKS)
    share = min(4 * (load - TOLERATED_LOAD), workers_per_core / TOLERATED_LOAD - 1)
    return min(LONGEST_PAUSE, runnable * max(0.0, share))


def throttle_when_crowded() -> None:
    """Start a timer that pauses the main thread whenever its core is crowded.

    This works only on Linux, because other systems do not report the time spent queued.
    """
    if sys.platform != "linux":
        return
    cores = len(os.sched_getaffinity(0))
    before: tuple[float, float]

    def check(*_: object) -> None:
        nonlocal before
        with contextlib.suppress(OSError):  # an error here would be raised in the middle of a run
            (ran, queued), before = before, _seconds_run_and_queued()
            workers = _count_workers(time.monotonic() // SECONDS_BETWEEN_COUNTS)
            time.sleep(pause_after(before[0] - ran, before[1] - queued, workers / cores))

    with contextlib.suppress(OSError):  # some kernels do not keep these statistics
        before = _seconds_run_and_queued()
        # The workers count each other by these socket names. Every account can see them, and they
        # disappear with their process. Nothing listens on the socket.
        marker = socket.socket(socket.AF_UNIX)
        atexit.register(marker.close)
        marker.bind(f"\0{_SOCKET_PREFIX}{os.getpid()}")
        signal.signal(signal.SIGVTALRM, check)
        signal.siginterrupt(signal.SIGVTALRM, False)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_BETWEEN_CHECKS, SECONDS_BETWEEN_CHECKS)
        atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # waking preempts nobody


def _seconds_run_and_queued() -> tuple[float, float]:
    ran, queued, _ = Path("/proc/self/schedstat").read_bytes().split()
    return int(ran) / 1e9, int(queued) / 1e9


@lru_cache(maxsize=1)
def _count_workers(period: float) -> int:
    """Count the workers on this machine. The count is cached until `period` changes."""
    return Path("/proc/net/unix").read_bytes().count(_SOCKET_PREFIX.encode())
