"""`cvtutor workshop`: the instructor's side."""

import sys
import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cvtutor import terminal
from cvtutor.cli.options import ascii_option, echo_blocks, echo_json, json_option
from cvtutor.errors import InputError
from cvtutor.text import asciify, printable

if TYPE_CHECKING:
    from cvtutor.render.blocks import Block
    from cvtutor.workshop.folder.layout import Folder, Logins

folder_argument = click.argument("path", metavar="DIR", type=click.Path(path_type=Path))
file_option = partial(click.option, metavar="FILE", type=click.Path(path_type=Path))
plain_option = click.option("--plain", is_flag=True, help="Print one summary, and exit.")
plan_option = click.option(
    "--plan",
    metavar="NAME|FILE",
    help="workshop-90, workshop-60, workshop-30, short, full, or your own.  [default: workshop-90]",
)


@click.group("workshop")
def workshop_command() -> None:
    """Run a workshop: prepare its folder, project the room, and print a report."""


@workshop_command.command("init")
@folder_argument
@click.option(
    "--shared-login", is_flag=True, help="Learners share one login, so always ask for a name."
)
@click.option(
    "--own-accounts", is_flag=True, help="Each learner has an account, so never ask for a name."
)
@plan_option
@file_option("--report", help="A report of yours for learners to rewrite.")
@file_option("--data", help="A table of yours for learners to evaluate a model on.")
@click.option("--target", metavar="COLUMN", help="The column of --data to predict.")
@click.option("--no-report", is_flag=True, help="Remove the report that you gave earlier.")
@click.option("--no-data", is_flag=True, help="Remove the table that you gave earlier.")
def init_command(
    path: Path,
    shared_login: bool,
    own_accounts: bool,
    plan: str | None,
    report: Path | None,
    data: Path | None,
    target: str | None,
    no_report: bool,
    no_data: bool,
) -> None:
    """Prepare a folder, and print the line that learners type.

    With no options, the folder works for separate accounts, a shared login and laptops. If you run
    this again, it repairs the permissions, changes only the options that you give, and keeps the
    hand-ins.
    """
    from cvtutor.workshop.folder import examples, invitation
    from cvtutor.workshop.folder.preparing import prepare

    if shared_login and own_accounts:
        raise InputError("give --shared-login or --own-accounts, not both")
    for name, is_both in (("report", report and no_report), ("data", data and no_data)):
        if is_both:
            raise InputError(f"give --{name} or --no-{name}, not both")
    if (data is None) != (target is None):
        raise InputError("give --data FILE and --target COLUMN together")
    logins: Logins | None = "shared" if shared_login else "own" if own_accounts else None
    folder = prepare(
        path,
        logins,
        plan=plan,
        report=examples.read_report(report) if report else "",
        table=examples.read_data(data, target or "") if data else None,
        remove_report=no_report,
        remove_table=no_data,
    )
    click.echo("The workshop is ready. Learners on this machine type:\n", err=True)
    click.echo(invitation.command_line(folder))
    click.echo(printable(invitation.briefing(folder)), err=True)


@workshop_command.command("watch")
@folder_argument
@click.option("--names", is_flag=True, help="Show who is at each step. Votes stay anonymous.")
@plain_option
@ascii_option
def watch_command(path: Path, names: bool, plain: bool, ascii_only: bool) -> None:
    """Show a live view of the room, for a projector."""
    from cvtutor.workshop.folder.layout import open_as_instructor

    folder = open_as_instructor(path)
    show = _print_summary if plain or not terminal.allows_full_screen() else _project
    show(folder, names=names, ascii_only=ascii_only)


@workshop_command.command("choose")
@folder_argument
@ascii_option
def choose_command(path: Path, ascii_only: bool) -> None:
    """Read rewrites and cards in private, and choose some for `watch` to show."""
    from cvtutor.cli.learner import ask
    from cvtutor.workshop.folder.layout import open_as_instructor
    from cvtutor.workshop.watch.choosing import choose_by_dialogue

    def say(blocks: "Iterable[Block]") -> None:
        click.echo()
        echo_blocks(blocks, ascii_only)

    choose_by_dialogue(open_as_instructor(path), say, ask)


@workshop_command.command("report")
@folder_argument
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each learner.")
def report_command(path: Path, as_json: bool, as_csv: bool) -> None:
    """Print everyone's answers, as Markdown, JSON or CSV."""
    from cvtutor.workshop.folder.layout import open_as_instructor
    from cvtutor.workshop.report import data, wording
    from cvtutor.workshop.report.room import RoomReader

    if as_json and as_csv:
        raise InputError("give --json or --csv, not both")
    room = RoomReader(open_as_instructor(path)).read()
    if as_json:
        echo_json(data.document(room))
    elif as_csv:
        data.write_csv(room, sys.stdout)
    else:
        from cvtutor.workshop.report.markdown import markdown

        click.echo(markdown(room), nl=False)
    if room.problems:
        problems = wording.problem_count(room).lower()
        click.echo(f"cvtutor: {problems} are listed in the report", err=True)


@workshop_command.command("rehearse")
@folder_argument
@click.option("--learners", type=click.IntRange(1, 3_000), default=24, help="[default: 24]")
@click.option("--finished", is_flag=True, help="Start with the class at the end of the lesson.")
@plan_option
@plain_option
@ascii_option
def rehearse_command(
    path: Path, learners: int, finished: bool, plan: str | None, plain: bool, ascii_only: bool
) -> None:
    """Watch a made-up class take the lesson.

    DIR is a new folder, or that of an earlier rehearsal. The class takes a few minutes.
    While you hold a question, the class waits and votes again.
    """
    from cvtutor.workshop.folder.preparing import prepare
    from cvtutor.workshop.watch.rehearsal import MadeUpClass

    folder = prepare(path, plan=plan, rehearsal=True)
    made_up = MadeUpClass(folder, learners)
    if plain or not terminal.allows_full_screen():
        made_up.finish()
        _print_summary(folder, names=False, ascii_only=ascii_only)
        return
    if finished:
        made_up.finish()
    dismissed = threading.Event()
    threading.Thread(target=made_up.attend, args=[dismissed]).start()
    try:
        _project(folder, names=False, ascii_only=ascii_only)
    finally:
        dismissed.set()


def _project(folder: "Folder", *, names: bool, ascii_only: bool) -> None:
    from cvtutor.frontends.textual.watch.app import WatchApp
    from cvtutor.workshop.watch.projector import Projector

    projector = Projector(folder, names=names)
    app = WatchApp(projector, ascii_only=ascii_only)
    try:
        app.run_guarded(save=projector.close)
    finally:
        projector.close()
    if held := projector.holding.held:
        steps = ", ".join(map(projector.step_of, held))
        click.echo(f"Closing watch has released the holds on {steps}.", err=True)
    if app.return_code:
        sys.exit(app.return_code)


def _print_summary(folder: "Folder", *, names: bool, ascii_only: bool) -> None:
    from cvtutor.render.spoken import passages
    from cvtutor.workshop.report.room import RoomReader
    from cvtutor.workshop.watch import writings
    from cvtutor.workshop.watch.summary import summary

    room = RoomReader(folder).read()
    blocks = summary(room, writings.chosen(room, writings.chosen_keys(folder)), names=names)
    text = printable("\n\n".join(passage for block in blocks for passage in passages(block)))
    click.echo(asciify(text) if ascii_only else text)
