"""A run, written down so that it can be repeated or opened in a spreadsheet."""

import csv
import shlex
from collections.abc import Mapping
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from cvtutor.studies import Result


def command(study: str, settings: Mapping[str, int | str]) -> str:
    options = [word for name, value in settings.items() for word in (f"--{name}", str(value))]
    return shlex.join(["cvtutor", "run", study, *options])


def write_csv(result: "Result", file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(result.columns)
    writer.writerows(zip(*result.columns.values(), strict=True))
