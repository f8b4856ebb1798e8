"""Starting, following and stopping experiments in the worker process."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from cvtutor import studies
from cvtutor.lesson.inbox import Inbox
from cvtutor.lesson.view import Progress
from cvtutor.processes import kill_with_workers
from cvtutor.studies import worker
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings

# -P keeps a learner's own `numpy.py` or `random.py` off the import path.
_WORKER = [sys.executable, "-P", "-c", "from cvtutor.studies.worker import main; main()"]
SECONDS_OF_A_SLOW_TASK = 2.0
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # a new session, on Windows
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


@dataclass
class Experiment:
    """One run of a study, as far as it has got."""

    step: str
    study: str
    settings: Settings
    on_finish: Callable[["Experiment"], object] = lambda experiment: None
    on_halt: Callable[["Experiment"], object] = lambda experiment: None
    data: Result = field(init=False)
    halted: str = ""  # why it ended early
    failure: str = ""  # the error, if that was why
    started: float = field(default_factory=time.monotonic)
    heard_at: float = field(default_factory=time.monotonic)
    cpu_seconds: float = 0.0  # what the worker has spent on it, without helper processes
    _first_update: tuple[float, int] | None = None

    def __post_init__(self) -> None:
        study = studies.find(self.study)
        total = study.total(self.settings)
        self.data = Result(study=self.study, settings=study.saved(self.settings), total=total)

    @property
    def finished(self) -> bool:
        return self.data.finished

    @property
    def running(self) -> bool:
        return not (self.finished or self.halted)

    def update(self, data: Result) -> None:
        self.data, self.heard_at = data, time.monotonic()
        self._first_update = self._first_update or (time.monotonic(), data.done)
        if self.finished:
            self.on_finish(self)

    def extent(self) -> str:
        return f"{self.data.total:,} {studies.STUDIES[self.study].unit}"

    def progress(self) -> Progress:
        if not self._first_update:
            return Progress(0.0, "Starting")
        since, done_then = self._first_update
        done, total = self.data.done, self.data.total
        text = f"{done:,} of {self.extent()}"
        if done > done_then:
            left = (time.monotonic() - since) * (total - done) / (done - done_then)
            text += f", about {max(1, round(left))} s left"
        return Progress(done / total, text)


class Runner:
    """Sends experiments to one worker process, and posts its replies to the inbox."""

    def __init__(self, inbox: Inbox, say: Callable[[str], object]) -> None:
        self.current: Experiment | None = None
        self.saving = False
        self._inbox, self._say = inbox, say
        self._process: subprocess.Popen[bytes] | None = None
        self._number = 0
        self._warmed: list[worker.Warm] = []
        self._postponed: list[worker.Order] | None = None

    def postpone(self) -> None:
        """Start no process until `proceed`, to leave the processor to the first screen."""
        self._postponed = []

    def proceed(self) -> None:
        requests, self._postponed = self._postponed or [], None
        for request in requests:
            self._send(request)

    def start(self, experiment: Experiment) -> Experiment:
        self._interrupt()
        self._number += 1
        self.current = experiment
        self._send(worker.Start(self._number, experiment.study, experiment.settings))
        return experiment

    def stop(self) -> None:
        self._interrupt()
        if self._process:
            self._send(worker.Stop())

    def forget(self) -> None:
        """End the worker, with its run and whatever it has imported."""
        self._halt("Stopped")
        self.close()
        self.current = None

    def close_if_idle(self) -> None:
        """End the worker to free its memory, unless it is busy. The next run starts a new one."""
        if not (self.saving or (self.current and self.current.running)):
            self.forget()

    def warm(self, study: str, settings: Settings) -> None:
        if (request := worker.Warm(study, settings)) not in self._warmed:
            self._warmed.append(request)
            self._send(request)

    def save_csv(self, path: Path) -> None:
        self.saving = True
        self._send(worker.SaveCsv(path))

    def close(self) -> None:
        if process := self._process:
            self._process, self.saving = None, False
            self._warmed.clear()
            kill_with_workers(process.pid)  # its listener reaps it

    def _interrupt(self) -> None:
        """Stop the run. A worker stops only between tasks, so one in a slow task is replaced."""
        run = self.current
        if run and run.running and time.monotonic() - run.heard_at > SECONDS_OF_A_SLOW_TASK:
            self.close()
        self._halt("Stopped")

    def _send(self, request: worker.Order) -> None:
        if self._postponed is not None:
            self._postponed.append(request)
            return
        try:
            self._process = self._process or self._spawn()
            worker.send(cast(BinaryIO, self._process.stdin), request)
        except (OSError, ValueError) as error:
            if self._process:  # killed, and the news is still in the inbox
                self._lose(self._process)
            else:
                self._halt(f"Could not run ({getattr(error, 'strerror', error)})")

    def _spawn(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            _WORKER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD,
            start_new_session=True,  # out of reach of Ctrl+C, and scheduled apart from the keys
            creationflags=_OWN_GROUP,
        )
        threading.Thread(target=self._listen, args=[process], daemon=True).start()
        return process

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), process:
            while True:
                reply = pickle.load(cast(BinaryIO, process.stdout))
                self._inbox.post(partial(self._receive, reply))
        if process is self._process:
            self._inbox.post(partial(self._lose, process))

    def _receive(self, reply: worker.Reply) -> None:
        if isinstance(reply, worker.Said):
            self.saving = False
            self._say(reply.text)
        elif self.current and self.current.running and reply.number == self._number:
            if isinstance(reply, worker.Failed):
                self.current.failure = reply.reason
                self._halt(f"Failed ({reply.reason})")
            else:
                self.current.cpu_seconds = reply.cpu_seconds
                self.current.update(reply.data)

    def _lose(self, process: subprocess.Popen[bytes] | None) -> None:
        if process is self._process:  # and not one that has been replaced since
            self._process, self.saving = None, False
            self._warmed.clear()
            self._halt("The computing process was killed")

    def _halt(self, reason: str) -> None:
        if self.current and self.current.running:
            self.current.halted = reason
            self._say("")  # an older notice would stand in front of the reason
            self.current.on_halt(self.current)
