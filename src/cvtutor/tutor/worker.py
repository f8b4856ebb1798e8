"""The process that computes experiments.

A process rather than a thread, and a low-priority one, so that keys wait neither for the
interpreter lock nor, in a crowded room, for the processor.
"""

import os
import pickle
import queue
import signal
import sys
import threading
import time
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cvtutor import studies
from cvtutor.export.runs import write_csv
from cvtutor.plots import Snapshot
from cvtutor.store.records import Settings

SECONDS_BETWEEN_UPDATES = 0.25
NICENESS = 7  # a sixth of a core beside a busy program; at 19, a run would hardly move


class Start(NamedTuple):
    number: int
    study: str
    settings: Settings


class Stop(NamedTuple):
    pass


class Warm(NamedTuple):
    study: str


class SaveCsv(NamedTuple):
    path: Path


class Update(NamedTuple):
    number: int
    data: Snapshot


class Said(NamedTuple):
    text: str


class Failed(NamedTuple):
    number: int
    reason: str


Request = Start | Stop | Warm | SaveCsv
Reply = Update | Said | Failed


def send(pipe: BinaryIO, message: Request | Reply) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


class Worker:
    def __init__(self) -> None:
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._wanted: int | None = None
        self._latest: studies.Result | None = None

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            match self._requests.get():
                case Start() as start:
                    self._run(start)
                case Warm(study):
                    studies.warm(study)
                case SaveCsv(path):
                    send(sys.stdout.buffer, Said(self._save(path)))

    def _listen(self) -> None:
        try:
            while True:
                request = pickle.load(sys.stdin.buffer)
                if isinstance(request, Start | Stop):
                    self._wanted = request.number if isinstance(request, Start) else None
                self._requests.put(request)
        finally:  # the lesson has gone, however it went
            os._exit(0)

    def _run(self, start: Start) -> None:
        if self._wanted != start.number:
            return
        due, shown = 0.0, 0
        try:
            for result in studies.stream(start.study, **start.settings):
                if self._wanted != start.number:
                    return
                first_points = result.done and not shown
                if first_points or result.done == result.total or time.monotonic() >= due:
                    self._latest, shown = result, result.done
                    send(sys.stdout.buffer, Update(start.number, Snapshot.of(result)))
                    due = time.monotonic() + SECONDS_BETWEEN_UPDATES
        except Exception as error:  # the lesson goes on without this run
            send(sys.stdout.buffer, Failed(start.number, str(error) or type(error).__name__))

    def _save(self, path: Path) -> str:
        if self._latest is None:
            return "There is no run to save."
        try:
            with path.open("x", encoding="utf-8", newline="") as file:
                write_csv(self._latest, file)
        except OSError as error:
            return f"Cannot write {path}: {error.strerror}."
        return f"Saved the data as {path}"


def _give_way_to_other_sessions() -> None:
    """Linux shares the processor out by session first, and ranks each by a niceness of its own."""
    while True:
        try:
            Path("/proc/self/autogroup").write_text(str(NICENESS))
            return
        except BlockingIOError:  # the whole machine is allowed ten such changes a second
            time.sleep(0.1)
        except OSError:  # another system, or a kernel that does not work so
            return


def main() -> None:
    threading.Thread(target=_give_way_to_other_sessions, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends it to the whole console
    Worker().serve()
