"""The process that computes experiments.

A process rather than a thread, so that keys never wait for the interpreter lock, and a slow task
can be ended.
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
from cvtutor.studies.courtesy import give_way_in_crowds
from cvtutor.studies.export import write_csv
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings

SECONDS_BETWEEN_UPDATES = 0.25, 1.0  # the first with a core to itself, the second in a crowd


class Start(NamedTuple):
    number: int
    study: str
    settings: Settings


class Stop(NamedTuple):
    pass


class Warm(NamedTuple):
    study: str
    settings: Settings


class SaveCsv(NamedTuple):
    path: Path


class Update(NamedTuple):
    number: int
    data: Result
    cpu_seconds: float


class Said(NamedTuple):
    text: str


class Failed(NamedTuple):
    number: int
    reason: str


Order = Start | Stop | Warm | SaveCsv
Reply = Update | Said | Failed


def send(pipe: BinaryIO, message: Order | Reply) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


class Worker:
    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._requests: queue.SimpleQueue[Order] = queue.SimpleQueue()
        self._wanted: int | None = None
        self._latest: studies.Result | None = None

    def serve(self) -> None:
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
        try:
            while True:
                request = pickle.load(self._incoming)
                if isinstance(request, Start | Stop):
                    self._wanted = request.number if isinstance(request, Start) else None
                self._requests.put(request)
        finally:  # the lesson has gone, however it went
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
    """Each update has a plot redrawn, which on a crowded machine takes time from the run itself."""
    shortest, longest = SECONDS_BETWEEN_UPDATES
    return min(longest, shortest * max(1.0, elapsed / (2 * worked + 0.01)))


def _take_over(descriptor: int, mode: str) -> BinaryIO:
    """A standard stream for our use alone, with the null device left in its place.

    On Windows, importing numpy hangs while a thread waits on standard input (numpy issue 24290);
    and a model that prints must not garble the replies.
    """
    private = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return cast(BinaryIO, private)


def main() -> None:
    give_way_in_crowds()
    Worker(_take_over(0, "rb"), _take_over(1, "wb")).serve()
