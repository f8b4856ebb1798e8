"""Timing by CPU seconds, which other work on the machine disturbs least."""

import time
from collections.abc import Callable


def best_seconds(*jobs: Callable[[], object], rounds: int = 3) -> list[float]:
    """Each job's shortest time. The jobs take turns, so that a slow spell hits them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[index] = min(best[index], time.process_time() - start)
    return best
