"""Checking that experiments run here, and estimating how long a room would wait for them."""

import os
import sys
import threading

from cvtutor import studies
from cvtutor.lesson.experiments import Experiment, Runner
from cvtutor.lesson.inbox import Inbox
from cvtutor.text import counted
from cvtutor.workshop.doctor import Diagnosis

LONG_WAIT, UNUSABLE_WAIT = 90, 300  # seconds, for the slowest experiment in the lesson
_SLOWEST_STUDY, _TRIAL_REPS = "digits", 12
SECONDS_FOR_A_TRIAL = 60  # a first import of numpy, with a virus scanner watching, can be slow


def check_speed(learners: int) -> Diagnosis:
    trial = _try_slowest_study()
    if not trial.finished:
        found = trial.halted or f"No result came in {SECONDS_FOR_A_TRIAL} s"
        advice = "Unless this machine is overloaded, install cvtutor again."
        return Diagnosis("problem", "speed", f"Experiments do not run. {found}. {advice}")
    # In processor time, which other people's load does not inflate.
    seconds = trial.cpu_seconds * int(studies.settle(_SLOWEST_STUDY)["reps"]) / _TRIAL_REPS
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return judge_speed(seconds, learners, cores)


def judge_speed(seconds: float, learners: int, cores: int) -> Diagnosis:
    """Judge the wait when every learner starts an experiment of this length at the same time."""
    wait = seconds * max(1, learners / cores)
    found = f"The slowest experiment takes about {seconds:.0f} s"
    if learners > 1:
        found += f", or {wait:.0f} s if {learners:,} start it together on {counted(cores, 'core')}"
    if wait <= LONG_WAIT:
        return Diagnosis("ok", "speed", f"{found}.")
    advice = "Have learners work in pairs, or use more cores. A run can be stopped early with x."
    return Diagnosis(
        "warning" if wait <= UNUSABLE_WAIT else "problem", "speed", f"{found}. {advice}"
    )


def _try_slowest_study() -> Experiment:
    """Run a few replicates in a worker process, as the lesson does."""
    inbox, out_of_time = Inbox(), threading.Event()
    runner = Runner(inbox, say=lambda words: None)
    limit = threading.Timer(SECONDS_FOR_A_TRIAL, inbox.post, [out_of_time.set])
    limit.start()
    try:
        for reps in (1, _TRIAL_REPS):  # the first run includes the imports
            settings = studies.settle(_SLOWEST_STUDY, reps=reps)
            trial = runner.start(Experiment("", _SLOWEST_STUDY, settings))
            while trial.running and not out_of_time.is_set() and (job := inbox.take(wait=True)):
                job()
            if not trial.finished:
                break
    finally:
        limit.cancel()
        runner.close()
    return trial
