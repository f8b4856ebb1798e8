"""A shared server: `python -m benchmarks.load [neighbour | LEARNERS]`. Linux only.

First, one learner runs `digits` on one core, alone and beside somebody's busy program.

Then a whole class. Everyone starts at once, each in a real pseudo-terminal, in one workshop. They
answer every question up to `digits`, spending a second on a page, and start that run together. Half
watch it fill, and half go straight on to type a rewrite. One thread plays them all, on the same
cores.
"""

import contextlib
import itertools
import os
import re
import selectors
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.itinerary import PageTurn, itinerary
from benchmarks.recording import (
    CORE,
    Recording,
    cpu_seconds,
    memory_megabytes,
    on_one_core,
    percentile_95,
)
from cvtutor.answers.records import Prediction, Rewrite, Run
from cvtutor.answers.store import Store
from cvtutor.lesson.content.pages import Question, Show, Write
from cvtutor.workshop.folder.layout import open_folder
from cvtutor.workshop.folder.plans import DEFAULT_PLAN
from cvtutor.workshop.report.room import RoomReader
from tests.support.terminal import CTRL_C, CVTUTOR, ENTER, PAGE_DOWN, PATIENCE, environment
from tests.terminal.helpers import keys_to, pages_up_to, start_at

SECONDS_ON_A_PAGE = 1.0
SECONDS_BETWEEN_KEYS = 0.2
SECONDS_BETWEEN_LOOKS = 0.5  # at the saved answers, to see whether a run has ended
SECONDS_ALLOWED = 300
Script = Iterator[Callable[[], object]]  # each thing yielded is a condition to wait for


def pause(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() >= end


class Learner:
    def __init__(self, number: int, home: Path, workshop: Path) -> None:
        self.number, self.store = number, Store(f"learner{number}", home)
        joining = ["--workshop", workshop, "--learner", self.store.learner]
        self.terminal = Recording(home, *joining, COLORTERM="truecolor")
        self.waits: dict[str, list[float]] = defaultdict(list)
        self.predictions, self.rewrites = 0, []
        self.digits_began: datetime | None = None
        self.is_ready = False
        self.memory = (0.0, 0.0)  # at the end, when everything has been loaded
        self.cpu_seconds = (0.0, 0.0)
        self._letters = map(chr, itertools.count(0x4E00))  # each one new to the screen

    def take_part(self, turns: list[PageTurn], everyone: list["Learner"]) -> Script:
        yield from self._press("first screen", None, "Esc")
        yield pause(SECONDS_ON_A_PAGE * self.number / len(everyone))
        for turn in turns[:-1]:
            yield from self._turn(turn)
            yield pause(SECONDS_ON_A_PAGE)
            while len(self.store.load().all(Run)) < turn.runs:
                yield pause(SECONDS_BETWEEN_LOOKS)
        self.is_ready = True
        yield lambda: all(learner.is_ready for learner in everyone)
        yield pause(SECONDS_ON_A_PAGE * self.number / len(everyone))
        self.digits_began = datetime.now(UTC)
        yield from self._turn(turns[-1])
        if self.number % 2:
            yield from self._until_digits_end(lambda: iter([pause(1)]))
        else:
            yield pause(SECONDS_ON_A_PAGE)
        yield from self._press("page turn", keys_to("rewrite", Write, DEFAULT_PLAN), " save")
        self.rewrites.append("")
        yield from self._until_digits_end(lambda: self._type("typing, in the digits run"))
        yield from self._type("typing, in the digits run")
        self.memory = memory_megabytes([self.terminal.process])
        self.cpu_seconds = cpu_seconds(self.terminal.process)
        yield lambda: all(any(learner.memory) for learner in everyone)
        self.terminal.send(ENTER + CTRL_C)
        yield lambda: not self.terminal.child.isalive()

    def digits_run(self) -> Run | None:
        return self.store.load().latest(Run, "digits")

    def _until_digits_end(self, pastime: Callable[[], Script]) -> Script:
        while not self.digits_run():
            yield from pastime()

    def _turn(self, turn: PageTurn) -> Script:
        if turn.writes:
            self.rewrites.append("")
            yield from self._type("typing, in the lesson")
        self.predictions = turn.predictions
        yield from self._press("page turn", turn.keys, turn.painted)
        yield lambda: re.search(turn.asked.encode(), self.terminal.since_key())

    def _type(self, occasion: str) -> Script:
        for letter in itertools.islice(self._letters, 15):
            self.rewrites[-1] += letter
            beat = pause(SECONDS_BETWEEN_KEYS)
            yield from self._press(occasion, letter, letter)
            yield beat

    def _press(self, occasion: str, keys: str | None, answer: str) -> Script:
        if keys:
            self.terminal.send(keys)
        pattern = re.compile(answer.encode())
        give_up = pause(PATIENCE)
        yield lambda: pattern.search(self.terminal.since_key()) or give_up()
        assert not give_up(), (answer, self.terminal.received[-2000:])
        self.waits[occasion].append(self.terminal.elapsed())

    def lost_nothing(self) -> bool:
        saved = self.store.load()
        answered = sum(prediction.answer is not None for prediction in saved.all(Prediction))
        return (answered, [r.text for r in saved.all(Rewrite)]) == (self.predictions, self.rewrites)


def play(learners: list[Learner], turns: list[PageTurn]) -> None:
    scripts = {learner: learner.take_part(turns, learners) for learner in learners}
    awaited = {learner: next(script) for learner, script in scripts.items()}
    out_of_time = pause(SECONDS_ALLOWED)
    with selectors.DefaultSelector() as selector:
        for learner in learners:
            selector.register(learner.terminal.child.child_fd, selectors.EVENT_READ, learner)
        while awaited:
            assert not out_of_time(), [each.terminal.received[-500:] for each in awaited]
            for key, _ in selector.select(0.02):
                if not key.data.terminal.read(0):
                    selector.unregister(key.fd)
            for learner in [each for each, condition in awaited.items() if condition()]:
                awaited[learner] = next(scripts[learner], None)
                if awaited[learner] is None:
                    del awaited[learner]


def report(learners: list[Learner], workshop: Path) -> Iterator[tuple[str, str]]:
    whole = sum(learner.lost_nothing() for learner in learners)
    yield "lost no answer", f"{whole} of {len(learners)}"
    seen = {
        each.name: each.record_ids for each in RoomReader(open_folder(workshop)).read().learners
    }
    saved = {e.store.learner: {record.id for record in e.store.load().records} for e in learners}
    yield "handed everything in", f"{sum(seen.get(n) == saved[n] for n in saved)} of {len(saved)}"
    runs = [(each.digits_run().at - each.digits_began).total_seconds() for each in learners]
    yield "digits runs", f"{min(runs):.0f} to {max(runs):.0f} s"
    rss, pss = (sum(sizes) / 1000 for sizes in zip(*(e.memory for e in learners), strict=True))
    yield "memory", f"RSS {rss:.1f} GB  PSS {pss:.1f} GB"
    lesson, worker = map(statistics.mean, zip(*(e.cpu_seconds for e in learners), strict=True))
    yield "CPU time of a learner", f"lesson {lesson:.1f} s  worker {worker:.1f} s"
    waits = {name: [s for e in learners for s in e.waits[name]] for name in learners[0].waits}
    keys = [s for name, seconds in waits.items() if name != "first screen" for s in seconds]
    for name, seconds in (waits | {"all keys": keys}).items():
        median, slow = 1000 * statistics.median(seconds), 1000 * percentile_95(seconds)
        yield name, f"median {median:.0f} ms  p95 {slow:.0f} ms  of {len(seconds):,}"


def seconds_for_digits() -> float:
    """From the key that starts it until it is saved, on the screen as a learner has it."""
    with tempfile.TemporaryDirectory() as scratch:
        store = Store(home=Path(scratch))
        start_at(store.home, "digits", Question)
        with on_one_core(home=store.home) as terminal:
            terminal.watch(2)  # reading the question
            terminal.send(
                PAGE_DOWN
                * (len(pages_up_to("digits", Show)) - len(pages_up_to("digits", Question)))
            )
            began = datetime.now(UTC)
            while not (run := store.load().latest(Run, "digits")):
                terminal.watch(SECONDS_BETWEEN_LOOKS)
            return (run.at - began).total_seconds()


def beside_a_busy_program() -> Iterator[tuple[str, str]]:
    alone = seconds_for_digits()
    yield "digits, alone", f"{alone:.1f} s"
    spin = ["taskset", "-c", str(CORE), "sh", "-c", "while :; do :; done"]
    with subprocess.Popen(spin, start_new_session=True) as neighbour:
        try:
            shared = seconds_for_digits()
        finally:
            neighbour.kill()
    yield "beside a busy program", f"{shared:.1f} s  {shared / alone:.2f}x"


def a_class(size: int) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as terminals:
        home, workshop = Path(scratch, "home"), Path(scratch, "workshop")
        init = [CVTUTOR, "workshop", "init", workshop]
        subprocess.run(init, env=environment(home), capture_output=True, check=True)
        learners, turns = [], itinerary(workshop)
        for number in range(size):
            learners.append(Learner(number, home, workshop))
            terminals.enter_context(learners[-1].terminal)
        play(learners, turns)
        yield from report(learners, workshop)


def main(only: str = "") -> None:
    sections = {}
    if not only.isdigit():
        sections["One learner on one core"] = beside_a_busy_program()
    if only != "neighbour":
        size = int(only or 30)
        sections[f"{size} learners on {len(os.sched_getaffinity(0))} cores"] = a_class(size)
    for heading, rows in sections.items():
        print(heading)
        for name, figure in rows:
            print(f"  {name:30}{figure}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
