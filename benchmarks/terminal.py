"""How the lesson feels at the keyboard: `python -m benchmarks.terminal [SECTION...]`.

The installed command runs in a real pseudo-terminal of 80x24 with true colour, held to one core
with its worker. Times are by the clock, so run this on a quiet machine. Linux only.
"""

import contextlib
import re
import signal
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import psutil

from benchmarks.itinerary import itinerary
from benchmarks.recording import (
    Recording,
    cpu_seconds,
    memory_megabytes,
    on_one_core,
    percentile_95,
)
from cvtutor.answers.records import Run
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Choose, Dials, PickTable, Show, Write
from cvtutor.lesson.content.schema import Step
from tests.support.terminal import ENTER, PAGE_DOWN, has_ended, wait_until
from tests.terminal import links
from tests.terminal.helpers import (
    TO_THE_EDITOR,
    drafts,
    keys_to,
    pages_up_to,
    start_at,
    start_at_a_long_run,
    with_worker,
)

Row = tuple[str, str]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Esc menu")
Empty().run()
"""
PLOTTED = re.compile("[⠁-⣿└█●•]")
SECONDS_TO_READ = 1.0  # a hurried learner's pause on a page


@contextlib.contextmanager
def resumed(step: str, kind: type, **settings: object) -> Iterator[Recording]:
    with tempfile.TemporaryDirectory() as home:
        start_at(Path(home), step, kind, **settings)
        with on_one_core(home=home) as terminal:
            yield terminal


def first_screen() -> Iterator[Row]:
    def seconds(*arguments: str, **options: object) -> float:
        with on_one_core(*arguments, **options) as terminal:
            return terminal.first_screen

    with tempfile.TemporaryDirectory() as home:
        start_at(Path(home), "digits", Show)
        jobs = {
            "an empty Textual app": partial(seconds, "-c", EMPTY_APP, program=sys.executable),
            "new learner": seconds,
            "resumed at the digits plot": partial(seconds, home=home),
            "--step rewrite": partial(seconds, "--step", "rewrite"),
        }
        rounds = [[job() for job in jobs.values()] for _ in range(7)]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for name, median in zip(jobs, medians, strict=True):
        yield name, f"{median:.2f} s  {median / medians[0]:.2f}x"


def page_turns() -> Iterator[Row]:
    """Processor time, which bounds how many learners a core can serve."""
    turns, costs = itinerary()[:-1], []
    with on_one_core("--plan", "full") as terminal:
        yield "first screen", f"{1000 * cpu_seconds(terminal.process)[0]:.0f} ms of CPU"
        for turn in turns:
            terminal.settle(0.5)
            before = cpu_seconds(terminal.process)[0]
            terminal.send("Some words." * turn.writes + turn.keys)
            terminal.wait_until(
                lambda n=turn.runs: len(Store(home=Path(terminal.home)).load().all(Run)) >= n
            )
            terminal.settle(0.5)
            costs.append((1000 * (cpu_seconds(terminal.process)[0] - before), turn.title))
    yield (
        f"{len(costs)} pages, plots included",
        f"mean {statistics.mean(c for c, _ in costs):.0f} ms of CPU",
    )
    yield "the slowest", "{:.0f} ms, after {!r}".format(*max(costs))


@contextlib.contextmanager
def about_to_run(step: Step) -> Iterator[Recording]:
    """On the page before the step's first plot."""
    with on_one_core("--step", step.id) as terminal:
        terminal.send(PAGE_DOWN * (len(pages_up_to(step.id, Show)) - 2))
        terminal.watch(SECONDS_TO_READ)
        yield terminal


def shows_points(lines: list[str]) -> bool:
    return any(PLOTTED.search(line) for line in lines[1:-2])


def shows_progress(lines: list[str]) -> bool:
    return bool(re.search(r"\d of [\d,]+ |seed \d", lines[-2]))


def with_a_run(steps: Iterable[str]) -> Iterator[Step]:
    """Those that need nothing from the learner to get there."""
    for step in map(content.step, steps):
        if step.study and not step.private and any(isinstance(p, Show) for p in step.pages[1:]):
            yield step


def lesson_runs() -> Iterator[Row]:
    for step in with_a_run(content.default_plan().steps):
        with about_to_run(step) as terminal:
            terminal.send(PAGE_DOWN)
            terminal.settle(SECONDS_TO_READ)
            points, rate = terminal.seconds_to_show(shows_points), terminal.kilobytes_a_second()
            yield step.id, f"first points {points:.2f} s  {rate:4.1f} kB/s"


def lab_runs() -> Iterator[Row]:
    for step in with_a_run(content.outline().lab):
        with about_to_run(step) as terminal:
            terminal.send(PAGE_DOWN)
            terminal.watch(2)
            progress, rate = terminal.seconds_to_show(shows_progress), terminal.kilobytes_a_second()
            yield step.id, f"progress {progress:.2f} s  {rate:4.1f} kB/s"


@contextlib.contextmanager
def in_long_run() -> Iterator[Recording]:
    with resumed("lab-size", Show, reps=900_000) as terminal:
        terminal.seconds_until("of 900,000")
        yield terminal


def long_run() -> Iterator[Row]:
    def latency(keys: str, answer: str, pause: float) -> float:
        terminal.watch(pause)
        terminal.send(keys)
        return terminal.seconds_until(answer)

    with in_long_run() as terminal:
        terminal.watch(5)
        yield "output", f"{terminal.kilobytes_a_second():.1f} kB/s"
        turns = [
            latency(keys, answer, 0.13)
            for _ in range(20)
            for keys, answer in [("?", "Help"), (ENTER, " stop")]
        ]
        yield "help, opened and closed", f"{1000 * percentile_95(turns):.0f} ms at p95"
        stop = latency("x", "Stopped", 0.1)
        yield "stop", f"shown in {stop:.2f} s"
        latency(f"r{TO_THE_EDITOR}", " save", 0)
        letters = [latency(chr(code), chr(code), 0.1) for code in range(0x410, 0x450)]
        yield "typing", f"{1000 * percentile_95(letters):.0f} ms at p95"


def dials() -> Iterator[Row]:
    with resumed("why", Dials) as terminal:
        terminal.watch(SECONDS_TO_READ)
        waits = []
        for arrow in "ACBD" * 20:
            terminal.send(f"\x1b[{arrow}")
            terminal.watch(0.2)
            waits.append(terminal.seconds_to_last_byte())
        yield "a turn, fully painted", f"{1000 * percentile_95(waits):.0f} ms at p95"


def idle() -> Iterator[Row]:
    def activity() -> tuple[float, ...]:
        processes = with_worker(terminal.process)
        seconds = sum(sum(process.cpu_times()[:2]) for process in processes)
        threads = [psutil.Process(thread.id) for p in processes for thread in p.threads()]
        return len(terminal.received), seconds, sum(sum(t.num_ctx_switches()) for t in threads)

    with resumed("targets", Choose) as terminal:
        for name, keys in {
            "a question": "1",
            "a plot": keys_to("targets", Show),
            "an editor": TO_THE_EDITOR + "words",
        }.items():
            terminal.send(keys)
            terminal.settle(SECONDS_TO_READ)
            before = activity()
            terminal.watch(3)
            sent, seconds, wakes = (b - a for a, b in zip(before, activity(), strict=True))
            yield f"{name}, for 3 s", f"{sent} bytes, {seconds:.2f} s of CPU, {wakes} wake-ups"


def memory() -> Iterator[Row]:
    with on_one_core("--plan", "full") as terminal:
        terminal.watch(SECONDS_TO_READ)
        for name, keys in {
            "first screen": "",
            "after the coach": f"{TO_THE_EDITOR}A rewrite.{ENTER}",
            "after linear": keys_to("coverage", Show),
            "after digits": keys_to("digits", Show),
            "in own-data, with pandas": keys_to("own-data", PickTable),
            "after leaving own-data": keys_to("correlation", Show),
        }.items():
            terminal.send(keys)
            terminal.settle(2 * SECONDS_TO_READ)
            rss, pss = memory_megabytes([terminal.process])
            yield name, f"RSS {rss:.0f} MB  PSS {pss:.0f} MB"
    with resumed("lab-model", Show, model="tree", reps=30) as terminal:
        terminal.wait_until(lambda: Store(home=Path(terminal.home)).load().all(Run))
        yield (
            "after scikit-learn's tree",
            "RSS {:.0f} MB  PSS {:.0f} MB".format(*memory_megabytes([terminal.process])),
        )


def saving() -> Iterator[Row]:
    with resumed("rewrite", Write) as terminal:
        typed_at, longest = [], 0.0
        for _ in range(100):
            terminal.send("x")
            typed_at.append(time.perf_counter())
            terminal.watch(0.05)
            if unsaved := typed_at[len("".join(drafts(Path(terminal.home)))) :]:
                longest = max(longest, time.perf_counter() - unsaved[0])
        yield "typing without a pause", f"{longest:.2f} s"


def endings() -> Iterator[Row]:
    def seconds_to_end(terminal: Recording, lesson: psutil.Process, end: Callable) -> str:
        processes = with_worker(lesson)
        terminal.send(f"{TO_THE_EDITOR}last words")
        terminal.seconds_until("words")
        end(terminal)
        began = time.perf_counter()
        wait_until(lambda: all(map(has_ended, processes)), lambda: terminal.read(0.005))
        assert drafts(Path(terminal.home)) == ["last words"]
        return f"{time.perf_counter() - began:.2f} s"

    def stalled(end: Callable) -> Callable:
        return lambda terminal: (links.stall(terminal.process), end(terminal))

    for name, end in {
        "SIGHUP": lambda terminal: terminal.child.kill(signal.SIGHUP),
        "SIGTERM": lambda terminal: terminal.child.kill(signal.SIGTERM),
        "terminal closed": links.close,
        "stalled, then closed": stalled(links.close),
        "stalled, then SIGTERM": stalled(lambda terminal: terminal.child.kill(signal.SIGTERM)),
    }.items():
        with in_long_run() as terminal:
            yield name, seconds_to_end(terminal, terminal.process, end)
    if links.HAS_SSH:
        with tempfile.TemporaryDirectory() as scratch, links.SshServer(Path(scratch)) as server:
            home = Path(scratch, "home")
            start_at_a_long_run(home)
            with server.connect(home, terminal=Recording) as client:
                client.seconds_until("of 900,000")
                kill = lambda terminal: terminal.process.kill()  # noqa: E731
                yield "ssh client killed", seconds_to_end(client, server.lesson(), kill)


SECTIONS = (
    first_screen,
    page_turns,
    lesson_runs,
    lab_runs,
    long_run,
    dials,
    idle,
    memory,
    saving,
    endings,
)


def main() -> None:
    for section in SECTIONS:
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            print(section.__name__)
            for name, figure in section():
                print(f"  {name:30}{figure}", flush=True)


if __name__ == "__main__":
    main()
