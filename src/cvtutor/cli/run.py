"""The `cvtutor run` command, which runs one study and prints its result."""

import sys
from collections.abc import Callable

import click

from cvtutor import studies
from cvtutor.cli.options import ascii_option, echo_blocks, echo_json, json_option
from cvtutor.cli.progress import last_with_progress
from cvtutor.errors import InputError
from cvtutor.studies.export import document, write_csv
from cvtutor.studies.settings import Count, Real, Setting
from cvtutor.text import shorten

# A setting that is not here is described by its label.
_MEANINGS = {
    "seed": "The seed for the random data",
    "reps": "The number of data sets, or of test sets in splits",
    "rows": "The number of rows in a data set",
    "features": "The number of features in the simulated data",
    "folds": "The number of folds, or loo for leave-one-out",
    "model": "The kind of model: {choices}",
    "penalty": "The penalty of ridge regression",
    "repeats": "How many times CV is repeated on each data set",
    "draws": "The number of data sets for each test set",
    "candidates": "The number of candidates in the search",
    "group_size": "The number of rows in a group",
    "shared": "The share of the variance that a group has in common",
    "file": "The table to read",
    "sheet": "The sheet of a workbook to read",
    "target": "The column to predict",
    "metric": "The metric that scores the models",
    "positive": "The class that counts as positive",
    "groups": "The column that gives each row's group",
    "oversampled": "Whether the rows were oversampled: {choices}",
}
_MOST_STUDIES_NAMED = 3


def _setting_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add an option for every setting that any study takes."""
    uses: dict[str, dict[str, Setting]] = {}
    for study in studies.STUDIES.values():
        for setting in study.settings:
            uses.setdefault(setting.name, {})[study.name] = setting
    for name, by_study in reversed(uses.items()):
        setting = next(iter(by_study.values()))
        meaning = _MEANINGS.get(name, setting.label).format(choices=", ".join(setting.choices))
        where = f" (for {', '.join(by_study)})" if len(by_study) <= _MOST_STUDIES_NAMED else ""
        function = click.option(
            f"--{name.replace('_', '-')}",
            default="",
            metavar="N" if isinstance(setting, Count | Real) else "TEXT",
            help=f"{meaning}{where}.",
        )(function)
    return function


def _list_of_studies() -> str:
    """Return each study's name and question. Click does not wrap a paragraph after `\\b`."""
    lines = (f"  {study.name:12}{study.question}" for study in studies.STUDIES.values())
    return "\n".join(["\b", "STUDY is one of these:", *lines])


@click.command("run", epilog=_list_of_studies())
@click.argument("study", type=str.lower)
@_setting_options
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with one row for each data set.")
@ascii_option
def run_command(study: str, as_json: bool, as_csv: bool, ascii_only: bool, **typed: str) -> None:
    """Run one experiment, and print a plot and a table.

    The default seed is 0, which repeats the published experiments. The output starts with a command
    that shows every setting of the run.
    """
    if as_json and as_csv:
        raise InputError("give --json or --csv, not both")
    found = studies.find(study)
    results = studies.stream(study, **found.parse(typed))
    result = last_with_progress(results, found.unit, resized=found.plans_own_work)
    if not result.columns:
        columns = shorten(", ".join(result.notes), 200)
        raise InputError(f"give --target with the column to predict; the columns are {columns}")
    if as_json:
        echo_json(document(result))
    elif as_csv:
        write_csv(result, sys.stdout)
    else:
        from cvtutor.lesson.content.figures import overview

        echo_blocks(overview(result.for_plots()), ascii_only)
