"""The command group. A command's module is imported only when it is asked for."""

from importlib import import_module

import click

MODULE_OF = {
    "check": "check",
    "scan": "scan",
    "compare": "compare",
    "holdout": "holdout",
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


@click.group(cls=LazyGroup)
def cvtutor() -> None:
    """A course on what a cross-validated score estimates."""
