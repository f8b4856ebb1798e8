"""`cvtutor run`"""

import math
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import click

from cvtutor import studies
from cvtutor.cli.options import COUNT, ascii_option, echo_json, json_option
from cvtutor.errors import InputError
from cvtutor.export.runs import command, write_csv
from cvtutor.terminal import can_redraw
from cvtutor.text import asciify


def _setting_options(function: Callable[..., None]) -> Callable[..., None]:
    """An option for every setting that any study takes."""
    settings = {s.name: s for study in studies.STUDIES.values() for s in study.settings}
    for name, setting in reversed(settings.items()):
        takers = [s.name for s in studies.STUDIES.values() if name in (t.name for t in s.settings)]
        whose = "any study" if len(takers) == len(studies.STUDIES) else ", ".join(takers)
        function = click.option(
            f"--{name}",
            type=str.lower if setting.choices else COUNT,
            metavar="|".join(setting.choices) or "N",
            help=f"For {whose}.",
        )(function)
    return function


@click.command("run", epilog=f"The studies are {', '.join(studies.STUDIES)}.")
@click.argument("study", type=str.lower)
@_setting_options
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print one CSV row per replicate.")
@ascii_option
def run_command(
    study: str, as_json: bool, as_csv: bool, ascii_only: bool, **given: int | str | None
) -> None:
    """Run one experiment, and print a plot and a table.

    Seed 0, the default, repeats the published experiments. --reps is how many datasets or draws.
    """
    if as_json and as_csv:
        raise InputError("choose --json or --csv, not both")
    settings = {name: value for name, value in given.items() if value is not None}
    result = _last_with_progress(studies.stream(study, **settings))
    if as_json:
        parts = ("settings", "figures", "errors", "notes")
        echo_json({"study": study} | {part: _json(dict(getattr(result, part))) for part in parts})
    elif as_csv:
        write_csv(result, sys.stdout)
    else:
        report = "\n\n".join(_report(result, ascii_only))
        click.echo(asciify(report) if ascii_only else report)


def _last_with_progress(results: Iterator[studies.Result]) -> studies.Result:
    first = result = next(results)
    label = f"{first.total:,} {studies.STUDIES[first.study].unit}"
    hidden = not can_redraw(sys.stderr)
    bar: Any
    with click.progressbar(length=first.total, label=label, file=sys.stderr, hidden=hidden) as bar:
        for result in chain([first], results):
            bar.update(result.done - bar.pos)
    return result


def _report(result: studies.Result, ascii_only: bool) -> Iterator[str]:
    from cvtutor.cli.drawing import plot_text, table_text
    from cvtutor.lessons.content import study_notes
    from cvtutor.lessons.figures import Findings
    from cvtutor.plots import Snapshot

    notes, findings = study_notes(result.study), Findings(result.study, result.settings, result)
    yield f"{notes.title}\n{command(result.study, result.settings)}"
    yield plot_text(notes.plots, findings.with_published(Snapshot.of(result)), ascii_only)
    table = findings.table()
    yield table_text([list(map(asciify, row)) for row in table] if ascii_only else table)
    yield "\n".join(["± is one standard error.", *(f"{k}: {v}" for k, v in result.notes.items())])


def _json(value: Any) -> Any:
    """JSON has no NaN, so a figure that this run leaves undefined is null."""
    if isinstance(value, dict):
        return {name: _json(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_json(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
