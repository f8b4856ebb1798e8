"""The line that learners type, and whether their accounts will be able to run it."""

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
    """This installation by its full path, since a learner's PATH is not the instructor's."""
    script = Path(sysconfig.get_path("scripts"), "cvtutor")
    if os.access(script, os.X_OK):
        return [str(script)]
    return [sys.executable, "-P", "-m", "cvtutor"]  # -P: import nothing from the current folder


def command_line(folder: Folder) -> str:
    return as_typed(*program(), "--workshop", folder.path)


def laptop_line(folder: Folder) -> str:
    return f"cvtutor --plan {folder.agenda.plan.name or folder.plan_file.name}"


def barriers(folder: Folder) -> list[str]:
    """What would stop another account from running that line, each with how to mend it."""
    if folder.config.logins == "shared" or sys.platform == "win32":
        return []
    found = []
    if closed := first_barrier(folder.path):
        found.append(
            f"Other accounts may not reach the workshop, because {closed} is closed to them. "
            "Make the workshop somewhere open, such as under /srv or /var/tmp."
        )
    packages = (str(files(package)) for package in ("cvtutor", "cvtutor_exercises"))
    parts = map(Path, (program()[0], sys.executable, *packages))
    if closed := next(filter(None, map(first_barrier, parts)), None):
        found.append(
            f"Other accounts may not be able to run this cvtutor, because {closed} is closed to "
            "them. Install it somewhere open, such as under /opt, with the system's Python and "
            "umask 022."
        )
    return found


def briefing(folder: Folder) -> str:
    """What the instructor needs to know next."""
    plan = folder.agenda.plan
    held = {hold.partition(".")[0] for hold in plan.holds}
    steps = "\n".join(
        f"{number:4}  {content.title(step)}{'  (held)' * (step in held)}"
        for number, step in enumerate(plan.steps, 1)
    )
    directions = f"""
The plan:
{steps}

Learners on laptops type{"" if plan.name else f", with a copy of {folder.plan_file},"}
  {laptop_line(folder)}
and at the end send you the file from
  {HAND_IN_LINE}
Put those files, under any names, in
  {folder.received}

Check the day:    {as_typed("cvtutor", "doctor", "--workshop", folder.path)}
Project the room: {folder.command("watch")}
Off the screen:   {folder.command("choose")}
Afterwards:       {folder.command("report")}
"""
    warnings = (f"Warning: {barrier}" for barrier in barriers(folder))
    remarks = [*_examples(folder), privacy(folder), *warnings]
    return "\n".join([directions, "\n\n".join(map(wrap, remarks))])


def _examples(folder: Folder) -> Iterator[str]:
    config = folder.config
    for passage in filter(None, config.report.split("\n\n")):
        yield f"A report to mend, which every account can read: {passage}"
    if config.table:
        table = folder.examples / config.table
        yield f"The room's data, which every account can read: {table}, to predict {config.target}."


def privacy(folder: Folder) -> str:
    shared = "People who share a login can read and change each other's answers."
    if folder.config.logins == "shared":
        return shared
    if sys.platform == "win32":
        return (
            "On Windows cvtutor sets no permissions: whoever can open this folder can read it all."
        )
    guard = protection_of(folder.hand_ins).value
    return f"A hand-in is kept from other accounts by {guard}. {shared}"
