"""Checking that the lesson or a workshop can run on this machine, and saying how to fix it."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cvtutor.workshop.doctor import machine, speed
from cvtutor.workshop.doctor.diagnosis import Diagnosis


def examine(workshop: Path | None, learners: int) -> Iterator[Diagnosis]:
    """Yield the result of each check as soon as it is known."""
    with ThreadPoolExecutor(1) as pool:
        # This check mostly waits for another process, so the others run in the meantime.
        timing = pool.submit(speed.check_speed, learners)
        yield machine.check_terminal()
        yield machine.check_encoding()
        yield machine.check_data_folder()
        yield from machine.check_answers()
        yield machine.check_lessons()
        if workshop is not None:
            from cvtutor.workshop.doctor.folder import check_workshop  # slow to import

            yield from check_workshop(workshop)
        yield timing.result()
