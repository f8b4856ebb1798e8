"""A result as a command that repeats it, as JSON, or as CSV."""

import csv
import shlex
from typing import Any, TextIO

from msgspec import json

from cvtutor.studies.result import Result


def command(result: Result) -> str:
    """Return the command line that repeats this run."""
    words = ["cvtutor", "run", result.study]
    for name, value in result.settings.items():
        words += [f"--{name.replace('_', '-')}", str(value)]
    return shlex.join(words)


def document(result: Result) -> dict[str, Any]:
    """Return the result for JSON, without its columns. NaN becomes null, because JSON has none."""
    parts = ("study", "settings", "figures", "errors", "notes")
    return dict(json.decode(json.encode({part: getattr(result, part) for part in parts})))


def write_csv(result: Result, file: TextIO) -> None:
    """Write the result's columns as CSV."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(result.columns)
    writer.writerows(zip(*result.columns.values(), strict=True))
