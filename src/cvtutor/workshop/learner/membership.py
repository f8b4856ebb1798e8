"""A learner's connection to a workshop: the greeting, the holds and the hand-in."""

import errno
import os
import sys
import time

from cvtutor.answers.atomic import write_atomically
from cvtutor.answers.enrolment import Enrolment
from cvtutor.answers.history import Answers, encode
from cvtutor.answers.records import FORMAT, new_id
from cvtutor.errors import InputError
from cvtutor.lesson.content.schema import Plan
from cvtutor.text import printable, shorten
from cvtutor.workshop.folder.accounts import my_account
from cvtutor.workshop.folder.holds import HoldReader
from cvtutor.workshop.folder.layout import LARGEST_HAND_IN, MOST_RECORDS, Folder, open_folder
from cvtutor.workshop.folder.permissions import hand_in_mode

_REHEARSAL = "**This is a rehearsal.** The rest of the class is made up."
_WHAT_IS_SEEN = """\
- **Your instructor sees** your name, your progress and your answers in the lesson, including
  answers that you gave before this workshop.
- **The room may see** votes, rewrites and closing cards, without names.
- **Your own reports and scores stay private**, unless you press `o`. That shares them with this
  workshop only. Drafts are never shared.
"""
_SHARED_LOGIN = """\
**A shared login is not private.** Anyone who uses this login can read or change everything that
you type, including drafts. Do not enter confidential work."""
_OWN_LOGIN = """\
Other accounts cannot read your answers. Anyone who uses this same login can read them."""
_WINDOWS = (
    "**This is not private.** Anyone who can open the workshop's folder can read your hand-in."
)


def try_writing(folder: Folder) -> float:
    """Check that a hand-in can be written, and return how far ahead the folder's clock is."""
    probe = folder.hand_ins / f".{new_id()}.tmp"
    try:
        probe.touch(0o600, exist_ok=False)
        lead = probe.stat().st_mtime - time.time()
        probe.unlink()
    except OSError as error:
        raise InputError(
            f"cannot write in {folder.hand_ins}: {error.strerror}. "
            f"The instructor can repair it with: {folder.repair_command}"
        ) from error
    return lead


def _plan_to_take(folder: Folder) -> Plan:
    """Steps that have been removed are left out. Steps that may be from a newer version are not."""
    plan = folder.agenda.current_plan
    unknown = [step for step in folder.agenda.plan.steps if step not in plan.steps]
    if unknown and (folder.config.format == FORMAT or not plan.steps):
        raise InputError(
            f"this cvtutor has no step '{shorten(unknown[0])}', which the workshop's plan has; "
            "use the same version as the instructor"
        )
    return plan


class Membership:
    """The lesson's `Workshop`, for one learner in one folder."""

    def __init__(
        self, folder: Folder, enrolment: Enrolment, clock_lead: float, shared_login: bool
    ) -> None:
        self._folder, self._enrolment = folder, enrolment
        self._holds = HoldReader(folder, clock_lead)
        self.audience, self.place = folder.audience, printable(str(folder.path))
        self.plan = _plan_to_take(folder)
        config = folder.config
        self.example_report = config.report or None
        self.example_data = (
            (folder.examples / config.table, config.target) if config.table else None
        )
        self._has_handed_in = self._finds_hand_in()
        self.first_visit = not self._has_handed_in
        opening = [_REHEARSAL] if config.rehearsal else []
        own_login = _WINDOWS if sys.platform == "win32" else _OWN_LOGIN
        privacy = _SHARED_LOGIN if shared_login else own_login
        self.greeting = "\n\n".join([*opening, _WHAT_IS_SEEN, privacy])

    def holds(self, step: str, question: str) -> bool:
        return self._holds.holds(step, question)

    def hand_in(self, answers: Answers) -> None:
        visible = answers.hand_in(self.audience)
        data = encode(visible)
        if len(data) > LARGEST_HAND_IN or len(visible.records) > MOST_RECORDS:
            raise OSError(errno.EFBIG, os.strerror(errno.EFBIG))
        mode = hand_in_mode(self._folder.hand_ins)
        if self._may_be_another_workshop(visible):
            raise OSError(errno.ESTALE, "the workshop's folder has changed. Quit and join again")
        hand_ins, enrolment = self._folder.hand_ins, self._enrolment
        path = hand_ins / (enrolment.hand_in_name() or enrolment.new_hand_in_name())
        try:
            write_atomically(path, data, mode)
        except PermissionError:
            # Windows refuses too while the instructor has the file open, which soon passes.
            if not os.path.lexists(path) or path.lstat().st_uid == my_account():
                raise
            # The file was removed, and another account has put something under its name.
            write_atomically(hand_ins / enrolment.new_hand_in_name(), data, mode)
        self._has_handed_in = True

    def _finds_hand_in(self) -> bool:
        name = self._enrolment.hand_in_name()
        return name is not None and os.path.lexists(self._folder.hand_ins / name)

    def _may_be_another_workshop(self, visible: Answers) -> bool:
        """Return whether the folder may have been made again while this lesson was running."""
        try:
            if open_folder(self._folder.path).audience != self.audience:
                return True
        except InputError:
            return True
        # A folder restored from a template has the same audience, but has lost the hand-in.
        is_lost = self._has_handed_in and not self._finds_hand_in()
        return is_lost and any(record.private for record in visible.records)
