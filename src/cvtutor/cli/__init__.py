"""The `cvtutor` command."""

import io
import sys

import click

from cvtutor.cli.commands import cvtutor
from cvtutor.errors import InputError
from cvtutor.text import printable


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = cvtutor.main(prog_name="cvtutor", standalone_mode=False)
    except InputError as error:
        status = _refuse(str(error))
    except click.ClickException as error:
        status = _refuse(error.format_message())
    except OSError as error:
        status = _refuse(f"{error.strerror}: {error.filename}" if error.filename else str(error))
    except (click.Abort, KeyboardInterrupt):
        status = 130
    sys.exit(status)


def _refuse(reason: str) -> int:
    click.echo(f"cvtutor: {printable(reason)}", err=True)
    return 2
