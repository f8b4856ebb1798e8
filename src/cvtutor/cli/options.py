"""Options, parameter types and output shared by the commands."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cvtutor.errors import InputError
from cvtutor.numerals import parse_count, parse_number, parse_share
from cvtutor.terminal import speaks_utf8

if TYPE_CHECKING:
    from cvtutor.render.blocks import Block


def text_option(
    name: str, metavar: str, description: str, multiple: bool = False
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Return an option whose value stays as text, and is empty if the option is not given."""
    default = () if multiple else ""
    return click.option(name, metavar=metavar, help=description, multiple=multiple, default=default)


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


def _or_inherited(ctx: click.Context, option: click.Parameter, value: object) -> object:
    """`cvtutor --learner ann export` means the same as `cvtutor export --learner ann`."""
    return ctx.find_root().params.get(option.name or "") if value is None else value


def _or_by_locale(ctx: click.Context, option: click.Parameter, value: bool) -> bool:
    return value or bool(ctx.find_root().params.get("ascii_only")) or not speaks_utf8()


learner_option = click.option(
    "--learner",
    metavar="NAME",
    callback=_or_inherited,
    help="Whose answers to use.  [default: your login name]",
)
workshop_option = click.option(
    "--workshop",
    metavar="DIR",
    type=click.Path(path_type=Path),
    callback=_or_inherited,
    help="The folder of the workshop that you are in.",
)
ascii_option = click.option(
    "--ascii",
    "ascii_only",
    is_flag=True,
    callback=_or_by_locale,
    help="Send only ASCII.  [default: where the locale is not UTF-8]",
)


def echo_blocks(blocks: "Iterable[Block]", ascii_only: bool = False) -> None:
    from cvtutor.render.text import as_text  # most output as JSON has no need of plots

    click.echo(as_text(blocks, ascii_only))


def echo_json(document: object) -> None:
    click.echo(json.dumps(document, indent=2, allow_nan=False))
