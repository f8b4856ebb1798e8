"""When a worker pauses. benchmarks/load.py measures the effect on a room of learners."""

import subprocess
import sys

import pytest

from cvtutor.studies.throttle import LONGEST_PAUSE, pause_after


@pytest.mark.parametrize(("others", "workers"), [(0, 15), (1, 15), (1, 1), (20, 1), (20, 2)])
def test_no_pause_with_room_to_run_or_among_other_peoples_jobs(others, workers):
    assert pause_after(0.01, 0.01 * others, workers) == 0


def test_more_pause_in_a_greater_crowd_but_never_for_long():
    pauses = [pause_after(0.01, 0.01 * others, 15) for others in (1.5, 2, 3, 1000)]
    assert 0 < pauses[0] < pauses[1] < pauses[2] < pauses[3] == LONGEST_PAUSE


CHECKS_WHILE_BUSY_AND_IDLE = """
import time
from cvtutor.studies import throttle
checks = []
throttle.pause_after = lambda ran, queued, workers: checks.append(workers) or 0
throttle.throttle_when_crowded()
while len(checks) < 3 and time.process_time() < 5:
    sum(range(100_000))
busy = len(checks)
time.sleep(0.2)
print(busy, len(checks) - busy, min(checks))
"""


@pytest.mark.linux
def test_it_checks_only_while_it_works_and_counts_itself():
    checks = subprocess.check_output([sys.executable, "-c", CHECKS_WHILE_BUSY_AND_IDLE], text=True)
    busy, idle, workers = map(float, checks.split())
    assert busy >= 3 and idle <= 1 and workers > 0
