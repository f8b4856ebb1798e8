"""The process that computes the lesson's experiments, and the messages that it understands.

A thread would make keys wait for the interpreter lock, and could not be ended during a slow task.
"""

import contextlib
import os
import pickle
import queue
import threading
import time
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from cvtutor import studies
from cvtutor.processes import kill_with_workers
from cvtutor.studies.export import write_csv
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.studies.throttle import throttle_when_crowded

SECONDS_BETWEEN_UPDATES = 0.25, 1.0  # on an idle machine, and on a crowded one


class Start(NamedTuple):
    """An order to start a run, in place of any other. Replies quote its number."""

    number: int
    study: str
    settings: Settings


class Stop(NamedTuple):
    """An order to stop the current run."""


class Warm(NamedTuple):
    """An order to prepare for a run that may start soon."""

    study: str
    settings: Settings


class SaveCsv(NamedTuple):
    """An order to save the latest result's columns in a new file."""

    path: Path


class Update(NamedTuple):
    """A reply with a run's result so far."""

    number: int
    data: Result
    cpu_seconds: float


class Said(NamedTuple):
    """A reply with a message for the learner."""

    text: str


class Failed(NamedTuple):
    """A reply that a run ended with an error."""

    number: int
    reason: str


Order = Start | Stop | Warm | SaveCsv
Reply = Update | Said | Failed


def send(pipe: BinaryIO, message: Order | Reply) -> None:
    """Write one message to a pipe."""
    pipe.write(pickle.dumps(message))
    pipe.flush()


class Worker:
    """Reads orders from one pipe, carries them out in turn, and replies on another."""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._requests: queue.SimpleQueue[Order] = queue.SimpleQueue()
        self._wanted: int | None = None
        self._latest: studies.Result | None = None

    def serve(self) -> None:
        """Carry out orders until the lesson closes the pipe."""
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            match self._requests.get():
                case Start() as start:
                    self._run(start)
                case Warm(study, settings):
                    with contextlib.suppress(Exception):  # the run will say what is wrong
                        studies.warm(study, **settings)
                case SaveCsv(path):
                    send(self._outgoing, Said(self._save(path)))

    def _listen(self) -> None:
        """Queue the orders. This has its own thread, so that a stop is seen during a run."""
        try:
            while True:
                request = pickle.load(self._incoming)
                if isinstance(request, Start | Stop):
                    self._wanted = request.number if isinstance(request, Start) else None
                self._requests.put(request)
        finally:  # the lesson has ended, perhaps by crashing
            kill_with_workers(os.getpid())

    def _run(self, start: Start) -> None:
        if self._wanted != start.number:
            return
        due, began, cpu_began = 0.0, time.monotonic(), time.process_time()
        try:
            for result in studies.stream(start.study, **start.settings):
                if self._wanted != start.number:
                    return
                if result.finished or time.monotonic() >= due:
                    self._latest = result
                    worked = time.process_time() - cpu_began
                    send(self._outgoing, Update(start.number, result.for_plots(), worked))
                    due = time.monotonic() + _pause(time.monotonic() - began, worked)
        except Exception as error:  # the lesson goes on without this run
            send(self._outgoing, Failed(start.number, str(error) or type(error).__name__))

    def _save(self, path: Path) -> str:
        if self._latest is None:
            return "There is no run to save."
        try:
            with path.open("x", encoding="utf-8", newline="") as file:
                write_csv(self._latest, file)
        except OSError as error:
            return f"Cannot write {path}: {error.strerror}."
        return f"Saved the data as {path}"


def _pause(elapsed: float, worked: float) -> float:
    """Return the seconds until the next update.

    Each update redraws a plot. On a crowded machine that slows the run, so updates are rarer.
    """
    shortest, longest = SECONDS_BETWEEN_UPDATES
    return min(longest, shortest * max(1.0, elapsed / (2 * worked + 0.01)))


def _private_stream(descriptor: int, mode: str) -> BinaryIO:
    """Return a private copy of a standard stream, and point the original at the null device.

    On Windows, importing numpy hangs while a thread waits on standard input (numpy issue 24290).
    Also, a model that prints must not corrupt the replies.
    """
    private = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return cast(BinaryIO, private)


def main() -> None:
    """Serve the lesson through standard input and output."""
    throttle_when_crowded()
    Worker(_private_stream(0, "rb"), _private_stream(1, "wb")).serve()
