"""Checks of the terminal, the saved answers and the installed lessons."""

import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator

from cvtutor import terminal
from cvtutor.answers.atomic import make_private_folder
from cvtutor.answers.names import data_folder, learner_in
from cvtutor.answers.store import Store
from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.workshop.doctor import Diagnosis

SMALLEST, BEST = (60, 20), (80, 24)


def check_terminal() -> Diagnosis:
    if not terminal.allows_full_screen():
        found = "This is not a terminal that can redraw, so the lesson will use plain mode."
        better = (
            "Windows Terminal, PowerShell or cmd, with nothing redirected"
            if sys.platform == "win32"
            else "a terminal with TERM set; over SSH, use ssh -t"
        )
        return Diagnosis("warning", "terminal", f"{found} For the full screen, use {better}.")
    columns, rows = size = shutil.get_terminal_size()
    found = f"{os.environ.get('TERM', 'A terminal')}, {columns}x{rows}."
    if all(have >= need for have, need in zip(size, BEST, strict=True)):
        return Diagnosis("ok", "terminal", found)
    usable = all(have >= need for have, need in zip(size, SMALLEST, strict=True))
    advice = "Enlarge the window to 80x24 or more, or use --plain."
    effect = "Some pages will scroll." if usable else "Pages need at least 60x20."
    return Diagnosis("warning" if usable else "problem", "terminal", f"{found} {effect} {advice}")


def check_encoding() -> Diagnosis:
    if terminal.speaks_utf8():
        return Diagnosis("ok", "encoding", "UTF-8. If plots show as empty boxes, use --ascii.")
    return Diagnosis(
        "warning",
        "encoding",
        "The locale is not UTF-8, so plots will be drawn in ASCII. If your terminal supports "
        "UTF-8, set LC_ALL=C.UTF-8.",
    )


def check_data_folder() -> Diagnosis:
    home = data_folder()
    learners = Store(home=home).folder.parent
    try:
        make_private_folder(learners)
        with tempfile.TemporaryFile(dir=learners, buffering=0) as probe:
            probe.write(bytes(100_000))  # a full disk still has room for an empty file
        is_open = all(path.stat().st_mode & 0o077 for path in (home, learners))
    except OSError as error:
        return Diagnosis(
            "problem",
            "answers",
            f"Cannot save in {home}: {error.strerror}. Set CVTUTOR_HOME to a folder that you can "
            "write in.",
        )
    if sys.platform == "win32":  # its permissions are not in the mode
        return Diagnosis("ok", "answers", f"Saved in {home}")
    if is_open:
        command = shlex.join(["chmod", "700", str(learners)])
        return Diagnosis(
            "warning", "answers", f"Other accounts can look in {learners}. Run: {command}"
        )
    return Diagnosis("ok", "answers", f"Saved privately in {home}")


def check_answers() -> Iterator[Diagnosis]:
    for path in sorted(Store().folder.parent.glob("*/")):
        try:
            store = Store(learner_in(path.name))
        except InputError:  # no learner could have made it
            continue
        store.load()
        for problem in store.problems:
            advice = "The other answers still load. Restore this file, or move it away."
            yield Diagnosis("warning", "answers", f"{problem}. {advice}")


def check_lessons() -> Diagnosis:
    try:
        content.check_everything()
    except (ImportError, InputError) as error:
        return Diagnosis(
            "problem", "lessons", f"The lessons cannot be loaded: {error}. Install cvtutor again."
        )
    return Diagnosis("ok", "lessons", f"All {len(content.every_step())} steps load.")
