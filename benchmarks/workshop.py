"""How long the instructor waits, by class size: `python -m benchmarks.workshop`.

The class is made up. To give its hand-ins their real size, each also has the results that one real
pass through the plan saved. Times are wall-clock seconds from the start of the command, with the
files in the page cache. Each is the best of three runs, or one run for the largest class.
"""

import subprocess
import tempfile
import time
from pathlib import Path

from cvtutor.answers.records import Run
from cvtutor.answers.store import Store
from cvtutor.workshop.folder.layout import Folder
from cvtutor.workshop.folder.plans import DEFAULT_PLAN
from cvtutor.workshop.folder.preparing import prepare
from cvtutor.workshop.report.room import RoomReader
from cvtutor.workshop.watch.rehearsal import MadeUpClass
from tests.support.terminal import CVTUTOR, Terminal, environment

SIZES = (30, 300, 3_000)
COMMANDS = (
    ["workshop", "report"],
    ["workshop", "report", "--json"],
    ["workshop", "report", "--csv"],
    ["workshop", "watch", "--plain"],
    ["doctor", "--learners", "1", "--workshop"],
)


def real_runs(home: Path) -> list[Run]:
    subprocess.run(
        [CVTUTOR, "--plain", "--learner", "benchmark", "--plan", DEFAULT_PLAN],
        input=b"\n" * 200,
        env=environment(home),
        capture_output=True,
        check=True,
    )
    return Store("benchmark", home).load().all(Run)


def finished_class(folder: Folder, size: int, runs: list[Run]) -> MadeUpClass:
    made_up = MadeUpClass(folder, size)
    for learner in made_up.learners:
        learner.answers.records += runs
    made_up.finish()
    return made_up


def command_seconds(home: Path, folder: Folder, words: list[str]) -> float:
    command = [CVTUTOR, *words, str(folder.path)]
    started = time.perf_counter()
    subprocess.run(command, env=environment(home), capture_output=True, check=True)
    return time.perf_counter() - started


def first_paint_seconds(home: Path, folder: Folder, size: int) -> float:
    started = time.perf_counter()
    with Terminal(home, "workshop", "watch", folder.path) as terminal:
        terminal.wait_for(f"{size:,} of {size:,} voted")
        return time.perf_counter() - started


def reread_seconds(reader: RoomReader, made_up: MadeUpClass) -> float:
    made_up.hand_in(made_up.learners[0])
    started = time.perf_counter()
    reader.read()
    return time.perf_counter() - started


def measure(scratch: Path, size: int, runs: list[Run]) -> dict[str, float]:
    home, folder = scratch / "home", prepare(scratch / str(size), rehearsal=True)
    made_up, reader = finished_class(folder, size, runs), RoomReader(folder)
    reader.read()
    jobs = {" ".join(w): lambda w=w: command_seconds(home, folder, w) for w in COMMANDS} | {
        "watch, to first paint": lambda: first_paint_seconds(home, folder, size),
        "watch, one file changed": lambda: reread_seconds(reader, made_up),
    }
    return {
        name: min(job() for _ in range(1 if size == max(SIZES) else 3))
        for name, job in jobs.items()
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        runs = real_runs(Path(scratch, "home"))
        columns = [measure(Path(scratch), size, runs) for size in SIZES]
    print(f"{'Seconds, by learners':32}" + "".join(f"{size:>8,}" for size in SIZES))
    for name in columns[0]:
        print(f"{name:32}" + "".join(f"{column[name]:8.3f}" for column in columns))


if __name__ == "__main__":
    main()
