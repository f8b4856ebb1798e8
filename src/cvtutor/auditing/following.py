"""Following an audit to its end or to Ctrl+C, with its progress and the time that is left."""

import time
from collections.abc import Callable, Iterator
from typing import TextIO

from cvtutor.evaluation.results import Findings
from cvtutor.terminal import can_redraw

SECONDS_BEFORE_PROGRESS = 0.5
SECONDS_WORTH_A_WARNING = 30
SECONDS_TO_START = 15  # a quicker first fit mostly shows how long the workers took to start
_BAR = 16


class Pace:
    """Estimates how long the present stage of an audit has left."""

    def __init__(self) -> None:
        self._first_seen: dict[str, tuple[float, int]] = {}
        self.seconds_left = 0.0

    def of(self, found: Findings) -> tuple[float, str]:
        """Return the share of the stage that is done, and that in words."""
        if not found.fits_planned:
            return 0.0, "Reading the table"
        unit, done, total = "fits", found.fits, found.fits_planned
        if done == total and found.experiment.planned:
            unit, done, total = "data sets", found.experiment.samples, found.experiment.planned
        since, done_then = self._first_seen.setdefault(unit, (time.monotonic(), done))
        if done and not done_then and time.monotonic() - since < SECONDS_TO_START:
            since, done_then = self._first_seen[unit] = time.monotonic(), done
        self.seconds_left = (found.seconds or 0.0) if unit == "fits" else 0.0
        if done > done_then:
            self.seconds_left = (time.monotonic() - since) * (total - done) / (done - done_then)
        words = f"{done:,} of {total:,} {unit}" if found.fits else "Checking for traps"
        return done / total, words + f", about {_duration(self.seconds_left)} left" * bool(
            self.seconds_left
        )


def follow(
    audit: Iterator[Findings], stream: TextIO, on_score: Callable[[Findings], object] = id
) -> Findings:
    """Return the last findings. `on_score` gets the first that have every fit of the score."""
    latest, pace, scored, warned, shown = None, Pace(), False, False, ""
    quiet_until = time.monotonic() + SECONDS_BEFORE_PROGRESS
    visible = can_redraw(stream) or type(stream).__module__.startswith("ipykernel")

    def show(line: str) -> None:
        nonlocal shown
        if visible and line != shown:
            width = len(shown) + (0 if line else len("^C"))  # which the terminal echoes
            print(f"\r{line:{width}}", end="" if line else "\r", file=stream, flush=True)
            shown = line

    try:
        for latest in audit:
            if not scored and latest.has_every_fit:
                scored = True
                show("")
                on_score(latest)
            share, words = pace.of(latest)
            if not (visible or warned) and pace.seconds_left > SECONDS_WORTH_A_WARNING:
                warned = True
                print(
                    f"This will take about {_duration(pace.seconds_left)}.", file=stream, flush=True
                )
            if time.monotonic() > quiet_until:
                show(f"[{'#' * int(share * _BAR):-<{_BAR}}] {words}. Ctrl+C stops.")
    except KeyboardInterrupt:
        if latest is None:
            raise
    finally:
        show("")
    assert latest is not None
    return latest


def _duration(seconds: float) -> str:
    return f"{max(1, round(seconds))} s" if seconds < 120 else f"{seconds / 60:,.0f} minutes"
