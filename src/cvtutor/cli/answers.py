"""`cvtutor export`, `import` and `reset`."""

import contextlib
from pathlib import Path

import click
import msgspec

from cvtutor.answers.history import Answers, decode, encode
from cvtutor.answers.records import SENT_FILE, Draft, Position, Sharing
from cvtutor.answers.store import LARGEST_FILE, Store, learners_with_answers
from cvtutor.answers.withdrawal import withdraw
from cvtutor.cli.learner import ask, report_problems, sign_in
from cvtutor.cli.options import echo_json, json_option, learner_option, workshop_option
from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE, read_text
from cvtutor.text import counted, printable

LARGEST_IMPORT = 20 * MEGABYTE
MOST_IMPORTED = 10_000  # answers; each becomes a file of its own
_SENT_FILES_REMAIN = (
    "A file that you sent earlier may still contain your own work. Ask for it to be deleted."
)


@click.command("export")
@learner_option
@workshop_option
@json_option
@click.option(
    "--hand-in", is_flag=True, help="Print JSON for an instructor, without drafts or private work."
)
@click.option("--share", is_flag=True, help="Put your own reports and scores in this hand-in.")
def export_command(
    learner: str | None, workshop: Path | None, as_json: bool, hand_in: bool, share: bool
) -> None:
    """Print your answers, drafts included, as Markdown or JSON."""
    if share and not hand_in:
        raise InputError("--share works only with --hand-in")
    store, joined = sign_in(learner, workshop)
    answers = store.load()
    report_problems(store)
    if hand_in and not answers.records:
        others = ", ".join(name for name in learners_with_answers() if name != store.learner)
        advice = f"choose one of these with --learner: {others}" if others else "run cvtutor first"
        raise InputError(f"{store.learner} has no answers to hand in; {advice}")
    if hand_in:
        if joined and not (share or joined.first_visit):
            _print_hand_in(answers, joined.audience)
        else:
            _choose_for_file(store, answers, share)
            _print_hand_in(answers, SENT_FILE)
    elif as_json:
        echo_json(msgspec.to_builtins(answers))
    else:
        from cvtutor.lesson.export import markdown

        click.echo(markdown(answers), nl=False)


def _choose_for_file(store: Store, answers: Answers, share: bool) -> None:
    """Record whether this file shares. Of two sent files, the report follows the later choice."""
    if share or answers.consent(SENT_FILE):
        choice = store.stamped(Sharing(shared=share, audience=SENT_FILE))
        answers.records.append(choice)
        with contextlib.suppress(OSError):  # the file itself carries the choice
            store.save(choice)
        if not share:
            click.echo(_SENT_FILES_REMAIN, err=True)


def _print_hand_in(answers: Answers, audience: str) -> None:
    hand_in = answers.hand_in(audience)
    echo_json(msgspec.to_builtins(hand_in))
    if any(record.private for record in hand_in.records):
        click.echo("Anyone who gets this file can read your own reports and scores.", err=True)
    elif any(record.private for record in answers.records):
        click.echo("Your own reports and scores are left out. --share includes them.", err=True)


@click.command("import")
@click.argument("file")
@learner_option
def import_command(file: str, learner: str | None) -> None:
    """Add the answers from a file that `export --json` made. Nothing is overwritten."""
    store, incoming = Store(learner), _read_export(file)
    new = store.missing(incoming)
    # The learner agreed to share what was here, which did not include these records.
    brings_private = any(not isinstance(item, Draft | Position) and item.private for item in new)
    try:
        if brings_private and (consents := store.load().consents()):
            refusals = [store.stamped(consent.withdrawn()) for consent in consents]
            store.save_all(refusals)
            click.echo(
                printable(f"{withdraw(store, refusals)} Press o in a workshop to share again.")
            )
        store.save_all(new)
    except OSError as error:
        raise InputError(
            f"cannot save in {store.folder}: {error.strerror}. Nothing was imported; "
            "fix that, and run this again"
        ) from error
    added = counted(sum(not isinstance(item, Position) for item in new), "new item")
    report_problems(store)
    whose = "" if incoming.learner == store.learner else " They were saved under another name."
    click.echo(f"Added {added} to the answers of {store.learner}.{whose}")


def _read_export(file: str) -> Answers:
    text = read_text(file, LARGEST_IMPORT)
    try:
        incoming = decode(text, Answers)
    except InputError as error:
        raise InputError(f"{file} is not a file from 'cvtutor export --json': {error}") from error
    items = [*incoming.records, *incoming.drafts]
    if len(items) > MOST_IMPORTED:
        raise InputError(f"{file} has {len(items):,} answers, and the limit is {MOST_IMPORTED:,}")
    if any(len(encode(item)) > LARGEST_FILE for item in items):
        limit = LARGEST_FILE // MEGABYTE
        raise InputError(f"{file} has an answer that is larger than the limit of {limit} MB")
    return incoming


@click.command("reset")
@learner_option
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
def reset_command(learner: str | None, yes: bool) -> None:
    """Start again. The old answers are moved to another folder, not deleted."""
    store = Store(learner)
    if not store.folder.exists():
        click.echo(f"Nothing is saved for {store.learner}.")
    elif yes or ask(f"Start again as {store.learner}? [y/N] ").lower() in ("y", "yes"):
        _end_all_sharing(store)
        click.echo(f"Done. The old answers are in {store.set_aside()}")
    else:
        click.echo("Nothing was changed.")


def _end_all_sharing(store: Store) -> None:
    """Withdraw from every audience ever shared with, in case an earlier withdrawal failed."""
    consents = {choice.audience: choice for choice in store.load().all(Sharing) if choice.shared}
    if refusals := [store.stamped(consent.withdrawn()) for consent in consents.values()]:
        with contextlib.suppress(OSError):  # this matters only if the old answers are put back
            store.save_all(refusals)
    if consents.keys() - {SENT_FILE}:
        click.echo(printable(withdraw(store, refusals)))
    if any(not consent.place for consent in consents.values()):
        click.echo(_SENT_FILES_REMAIN)
