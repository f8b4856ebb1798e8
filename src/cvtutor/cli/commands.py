"""The command group. A command's module is imported only when it is asked for."""

import gc
from importlib import import_module
from pathlib import Path

import click

from cvtutor.cli.options import ascii_option, learner_option, workshop_option
from cvtutor.errors import InputError
from cvtutor.terminal import prepare_streams
from cvtutor.text import printable

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's 700, collecting is a tenth of a page turn

MODULE_OF = {
    "audit": "audit",
    "score": "score",
    "run": "run",
    "check": "check",
    "scan": "scan",
    "holdout": "holdout",
    "compare": "compare",
    "export": "answers",
    "import": "answers",
    "reset": "answers",
    "workshop": "workshop",
    "doctor": "doctor",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULE_OF:
            return None
        module = import_module(f"cvtutor.cli.{MODULE_OF[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


def _complete_step(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    from cvtutor.lesson import content

    return [step for step in content.every_step() if step.startswith(typed)]


def _complete_plan(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    from cvtutor.lesson import content

    return [plan for plan in content.plan_names() if plan.startswith(typed)]


@click.group(
    cls=LazyGroup,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@learner_option
@click.option(
    "--step",
    metavar="ID",
    shell_complete=_complete_step,
    help="Start at this step, such as digits, rewrite or lab.",
)
@click.option(
    "--plan",
    metavar="short|full|FILE",
    shell_complete=_complete_plan,
    help="Which steps to take. Your choice is saved.  [default: ask]",
)
@click.option(
    "--plain", is_flag=True, help="Use lines of text, for screen readers and simple terminals."
)
@click.option(
    "--no-mouse", is_flag=True, help="Leave the mouse to the terminal, for selecting text."
)
@ascii_option
@workshop_option
@click.version_option(package_name="cvtutor", message="%(prog)s %(version)s")
@click.pass_context
def cvtutor(
    ctx: click.Context,
    learner: str | None,
    step: str | None,
    plan: str | None,
    plain: bool,
    no_mouse: bool,
    ascii_only: bool,
    workshop: Path | None,
) -> None:
    """A course on what a cross-validated score estimates.

    With no command, the course starts, or continues where you left it.
    """
    if ctx.invoked_subcommand is None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)  # before the imports, which it speeds up
        from cvtutor.cli.lesson import take_lesson

        take_lesson(
            learner, step, plan, workshop, plain=plain, ascii_only=ascii_only, mouse=not no_mouse
        )


def dispatch() -> int:
    """Run the command line, and turn each error that the user can fix into one message."""
    prepare_streams()
    try:
        return cvtutor.main(prog_name="cvtutor", standalone_mode=False) or 0
    except click.Abort:
        return 130
    except InputError as error:
        reason = str(error)
    except click.ClickException as error:
        reason = error.format_message()
    except OSError as error:
        reason = f"{error.strerror}: {error.filename}" if error.filename else str(error)
    click.echo(f"cvtutor: {printable(reason)}", err=True)
    return 2
