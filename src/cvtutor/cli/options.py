"""Options, parameter types and output shared by the commands."""

import json
from collections.abc import Callable

import click

from cvtutor.errors import InputError
from cvtutor.numerals import parse_count, parse_number, parse_share


def _typed(name: str, parse: Callable[[str], float]) -> Callable[[object], float]:
    def convert(value: object) -> float:
        try:
            return parse(str(value))
        except InputError as error:
            raise click.BadParameter(str(error)) from error

    convert.__name__ = name  # click shows it in --help
    return convert


COUNT = _typed("n", parse_count)
NUMBER = _typed("number", parse_number)
SHARE = _typed("share", parse_share)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")


def echo_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2, allow_nan=False))
