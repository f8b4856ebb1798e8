"""A progress bar, on standard error."""

import sys
from collections.abc import Iterator
from itertools import chain
from typing import Any

import click

from cvtutor.studies.result import Result
from cvtutor.terminal import can_redraw


def last_with_progress(results: Iterator[Result], unit: str, resized: bool = False) -> Result:
    """Return the last result, and show the progress. `resized` says that the total may change."""
    first = result = next(results)
    label, hidden = (
        unit.capitalize() if resized else f"{first.total:,} {unit}",
        not can_redraw(sys.stderr),
    )
    bar: Any
    with click.progressbar(length=first.total, label=label, file=sys.stderr, hidden=hidden) as bar:
        for result in chain([first], results):
            bar.length = result.total  # a run that is sized by the clock revises it
            bar.update(result.done - bar.pos)
    return result
