"""The instructor's own report and table. Only their text is copied into the folder."""

import re
from pathlib import Path
from typing import NamedTuple

from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE, read_text
from cvtutor.text import one_line

REPORT_STEP, DATA_STEP = "own-report", "own-data"
LARGEST_REPORT, LARGEST_TABLE = 5 * MEGABYTE, 50 * MEGABYTE
LONGEST_PASSAGE = 600  # characters, which leaves room to rewrite it on one screen
MOST_PASSAGES = 5
_LEFT_BY_TERMINALS = re.compile(r"\x1b\[[\d;]*m|\x00")  # colours, and padding


class ExampleTable(NamedTuple):
    file_name: str
    text: str
    target: str


def read_report(path: Path) -> str:
    """Return a short text whole. From a document, return the sentences about a CV score."""
    from cvtutor import claims

    if path.is_dir():
        raise InputError(f"{path} is a folder; give --report one file")
    if path.suffix.lower() in ("", ".txt"):
        text = _LEFT_BY_TERMINALS.sub("", read_text(path, LARGEST_REPORT))
        text = one_line(text.replace("\r", " "))
        if 0 < len(text) <= LONGEST_PASSAGE:
            return text
    scan = claims.scan_paths([str(path)])
    worst_first = sorted(scan.findings, key=lambda found: found.verdict != "overclaim")
    passages = dict.fromkeys(one_line(found.sentence) for found in worst_first)
    if usable := [text for text in passages if len(text) <= LONGEST_PASSAGE]:
        return "\n\n".join(usable[:MOST_PASSAGES])
    if scan.problems:
        raise InputError(scan.problems[0])
    raise InputError(
        f"{path} has no sentence about a cross-validated score. Put the passage to rewrite in a "
        f".txt file of its own, of up to {LONGEST_PASSAGE} characters"
    )


def read_data(path: Path, target: str) -> ExampleTable:
    """Read and check a table. A workbook becomes CSV, without its macros and hidden sheets."""
    from cvtutor import tables
    from cvtutor.evaluation.target import read_target

    text = tables.table_text(path, LARGEST_TABLE)
    if len(text.encode()) > LARGEST_TABLE:
        raise InputError(
            f"{path} is larger as CSV than the limit of {LARGEST_TABLE // MEGABYTE} MB"
        )
    table = tables.parse_table(text)
    target = tables.column_named(target, list(table.columns), "target")
    read_target(table[target].dropna())  # refuse a bad target before the workshop
    stem = re.sub(r"[^\w-]", "-", path.stem)[:40]
    return ExampleTable(f"{stem}.csv", text, target)
