"""The commands that learners type, and the instructions that `workshop init` prints."""

import os
import sys
import sysconfig
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from cvtutor.lesson import content
from cvtutor.render.spoken import wrap
from cvtutor.workshop.folder.accounts import first_barrier
from cvtutor.workshop.folder.layout import Folder, as_typed
from cvtutor.workshop.folder.permissions import protection_of

HAND_IN_LINE = "cvtutor export --hand-in > NAME.json"


def program() -> list[str]:
    """Return this installation's full path, because it may not be on a learner's PATH."""
    script = Path(sysconfig.get_path("scripts"), "cvtutor")
    if os.access(script, os.X_OK):
        return [str(script)]
    return [sys.executable, "-P", "-m", "cvtutor"]  # -P: import nothing from the current folder


def command_line(folder: Folder) -> str:
    return as_typed(*program(), "--workshop", folder.path)


def built_in_name(folder: Folder) -> str:
    """Return the name of the built-in plan that has this workshop's steps today, or ""."""
    plan = folder.agenda.plan
    is_same = plan.name in content.plan_names() and content.plan(plan.name).steps == plan.steps
    return plan.name if is_same else ""


def laptop_line(folder: Folder) -> str:
    return f"cvtutor --plan {built_in_name(folder) or folder.plan_file.name}"


def barriers(folder: Folder) -> list[str]:
    """Describe each thing that would stop another account from joining, and how to fix it."""
    if folder.config.logins == "shared" or sys.platform == "win32":
        return []
    found = []
    if closed := first_barrier(folder.path):
        found.append(
            f"Other accounts may not reach the workshop, because {closed} is closed to them. "
            "Create the workshop in an open folder, such as /srv or /var/tmp."
        )
    packages = (str(files(package)) for package in ("cvtutor", "cvtutor_exercises"))
    parts = map(Path, (program()[0], sys.executable, *packages))
    if closed := next(filter(None, map(first_barrier, parts)), None):
        found.append(
            f"Other accounts may not be able to run this cvtutor, because {closed} is closed to "
            "them. Install it in an open folder, such as /opt, with the system's Python and "
            "umask 022."
        )
    return found


def briefing(folder: Folder) -> str:
    """Return the plan and the next commands, for the instructor."""
    plan = folder.agenda.plan
    held = {hold.partition(".")[0] for hold in plan.holds}
    steps = "\n".join(
        f"{number:4}  {folder.agenda.title(step)}{'  (held)' * (step in held)}"
        for number, step in enumerate(plan.steps, 1)
    )
    needs_file = "" if built_in_name(folder) else f"need a copy of {folder.plan_file}, and "
    directions = f"""
The plan:
{steps}

Learners on laptops {needs_file}type:
  {laptop_line(folder)}
At the end, they send you the file that this command makes:
  {HAND_IN_LINE}
Put those files, with any names, in:
  {folder.received}

Check the setup:       {as_typed("cvtutor", "doctor", "--workshop", folder.path)}
Project the room:      {folder.command("watch")}
Choose texts to show:  {folder.command("choose")}
Print the report:      {folder.command("report")}
"""
    warnings = (f"Warning: {barrier}" for barrier in barriers(folder))
    remarks = [*_examples(folder), privacy(folder), *warnings]
    return "\n".join([directions, "\n\n".join(map(wrap, remarks))])


def _examples(folder: Folder) -> Iterator[str]:
    config = folder.config
    for passage in filter(None, config.report.split("\n\n")):
        yield f"Every account can read this report, which learners will rewrite: {passage}"
    if config.table:
        table = folder.examples / config.table
        yield f"Every account can read the table {table}. Its target is {config.target}."


def privacy(folder: Folder) -> str:
    shared = "People who share a login can read and change each other's answers."
    if folder.config.logins == "shared":
        return shared
    if sys.platform == "win32":
        return (
            "On Windows cvtutor sets no permissions. Anyone who can open this folder can read it."
        )
    guard = protection_of(folder.hand_ins).value
    return f"Each hand-in is protected from other accounts by {guard}. {shared}"
