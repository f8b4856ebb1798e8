"""`cvtutor audit`"""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import click

from cvtutor.cli.asking import asking
from cvtutor.cli.options import (
    SHARE,
    ascii_option,
    echo_blocks,
    echo_json,
    json_option,
    text_option,
)
from cvtutor.errors import InputError
from cvtutor.evaluation.levels import LESSON_LEVEL, check_level
from cvtutor.evaluation.metrics import METRICS
from cvtutor.studies.own_data.spec import MODELS, STUDY, with_answer
from cvtutor.text import asciify

if TYPE_CHECKING:
    from cvtutor.evaluation.audit import Stream
    from cvtutor.evaluation.results import Findings

STOPPED = 130


@click.command("audit")
@click.argument("file")
@click.option("--target", required=True, metavar="COLUMN", help="The column to predict.")
@text_option(
    "--model",
    "M",
    f"{', '.join(MODELS)}; or your own, as MODULE:NAME or FILE.py:NAME, which runs that code."
    " Repeat it to compare procedures.  [default: linear]",
    multiple=True,
)
@text_option(
    "--metric",
    "NAME",
    f"{', '.join(METRICS)}, or a scikit-learn scorer.  [default: accuracy or rmse]",
)
@text_option("--positive", "CLASS", "Of two classes, the one that F1, precision and recall judge.")
@text_option(
    "--groups",
    "COLUMN",
    "Keep rows that share this value together, such as one patient's; or none."
    "  [default: an id that repeats]",
)
@text_option(
    "--time",
    "COLUMN",
    "Train on earlier rows and test on later ones. Repeat it for year and month columns."
    " rows takes the order of the file, and none shuffles.",
    multiple=True,
)
@text_option("--drop", "COLUMN", "Leave a column out. Repeatable.", multiple=True)
@text_option(
    "--keep",
    "COLUMN",
    "Use a column that looks like an id, or seems to reveal the target. Repeatable.",
    multiple=True,
)
@text_option(
    "--missing",
    "VALUE",
    "Read this value as a gap. Repeatable. none keeps any other such value as a number.",
    multiple=True,
)
@text_option("--oversampled", "yes|no", "Whether rows were added by SMOTE or by copying.")
@text_option(
    "--ignore-case", "yes|no", "Whether words that differ only in letter case are the same."
)
@text_option("--sheet", "NAME", "The sheet to read from a workbook.")
@text_option("--folds", "K", "From 2 to 100.  [default: 10]")
@click.option("--level", type=SHARE, default=LESSON_LEVEL, help="Of the intervals.  [default: 90%]")
@text_option("--rows", "N", "Rows in each of the experiment's data sets.")
@text_option(
    "--reps",
    "N",
    "How many data sets; 0 leaves the experiment out.  [default: 200, if they fit in 10 s]",
)
@text_option("--seed", "N", "For every shuffle.  [default: 0]")
@click.option("--markdown", is_flag=True, help="Print Markdown, for a pull request.")
@json_option
@ascii_option
def audit_command(
    file: str,
    model: tuple[str, ...],
    level: float,
    markdown: bool,
    as_json: bool,
    ascii_only: bool,
    **typed: Any,
) -> int:
    """Cross-validate a training procedure on your own table.

    It first checks for five traps, and asks about any that changes the score. It then gives a
    paragraph to send, the score with its interval, and whether cross-validation tracks the fitted
    model on your data. FILE is CSV, .xlsx or Parquet.
    """
    if not (file and typed["target"].strip()):
        raise InputError("name the file that holds the table, and with --target its column")
    if as_json and markdown:
        raise InputError("choose --json or --markdown, not both")
    check_level(level)
    lists = {name: typed.pop(name) for name in ("time", "drop", "keep", "missing")}
    settings = STUDY.complete(STUDY.parse(typed) | lists | {"file": file})
    models = [STUDY.complete(STUDY.parse({"model": name}))["model"] for name in model or [""]]

    from cvtutor.auditing import repeat, wording
    from cvtutor.auditing.following import follow
    from cvtutor.auditing.result import AuditResult
    from cvtutor.evaluation.audit import run_audit
    from cvtutor.studies.own_data import source

    table = cache(lambda: source.read(settings))  # standard input can be read only once
    loaded = cache(lambda: source.load_models(models))
    announced = False

    def announce(found: "Findings") -> None:
        nonlocal announced
        if not (as_json or markdown or announced):
            announced = True
            echo_blocks(wording.report(found).blocks(), ascii_only)
            click.echo()

    def audit() -> "Stream":
        yield from run_audit(replace(source.request_for(table(), settings, loaded()), level=level))

    def work() -> "Findings":
        with closing(_without_printing(audit())) as stream:
            return follow(stream, sys.stderr, announce)

    def take(name: str, value: str) -> None:
        nonlocal settings
        settings = with_answer(settings, name, value)

    found = work() if as_json else asking(work, take, ascii_only)
    more = [
        *(("model", each) for each in models if model),
        *[("level", level)] * (level != LESSON_LEVEL),
    ]
    command = repeat.command(STUDY.saved(settings), found, more, ascii_only and not as_json)
    result = AuditResult.of(found, command)
    if as_json:
        echo_json(result.to_dict())
    elif not found.has_score:
        echo_blocks(wording.stopped_before_a_score(found), ascii_only)
    elif markdown:
        click.echo(asciify(result.to_markdown()) if ascii_only else result.to_markdown())
    else:
        announce(found)
        echo_blocks(result.later_blocks(), ascii_only)
    return STOPPED if found.stopped else 0


def _without_printing(stream: "Stream") -> "Stream":
    """Yield the same findings, with whatever a model prints sent to standard error."""
    with closing(stream):
        while True:
            with _output_to_standard_error():
                found = next(stream, None)
            if found is None:
                return
            yield found


@contextmanager
def _output_to_standard_error() -> Iterator[None]:
    """Redirect the descriptor too, which C code and child processes write to."""
    original = sys.stdout
    original.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        original.flush()
        ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
        os.dup2(saved, 1)
        os.close(saved)
