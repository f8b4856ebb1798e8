"""Joining a workshop. Two people who share a login are asked for names, so they stay apart."""

from collections.abc import Callable
from pathlib import Path

from cvtutor.answers.enrolment import Enrolment, enrolled
from cvtutor.answers.names import data_folder, login_name
from cvtutor.answers.store import Store
from cvtutor.errors import InputError
from cvtutor.workshop.folder.accounts import my_account
from cvtutor.workshop.folder.layout import Folder, open_folder
from cvtutor.workshop.folder.permissions import is_drop_box
from cvtutor.workshop.learner.membership import Membership, try_writing

Ask = Callable[[str], str]


def join(folder: Path, learner: str | None, ask: Ask) -> tuple[Store, Membership]:
    """Identify the learner and connect them. The instructor sees nothing until they hand in."""
    workshop = open_folder(folder)
    clock_lead = try_writing(workshop)
    if workshop.instructor != my_account() and not is_drop_box(workshop.hand_ins):
        raise InputError(
            f"the permissions of {workshop.hand_ins} have changed, and may not keep your answers "
            f"private. The instructor can repair them with: {workshop.repair_command}"
        )
    try:
        enrolment = _identify(workshop, ask) if learner is None else _enrol(workshop, learner)[0]
        enrolment.keep_address(workshop.hand_ins)
    except OSError as error:
        raise InputError(
            f"cannot save answers in {data_folder()}: {error.strerror}. "
            "Set CVTUTOR_HOME to a folder that you can write in"
        ) from error
    shared_login = _is_shared(workshop, enrolment.learner)
    return Store(enrolment.name), Membership(workshop, enrolment, clock_lead, shared_login)


def _is_shared(workshop: Folder, learner: str) -> bool:
    if workshop.config.logins != "unknown":
        return workshop.config.logins == "shared"
    return workshop.instructor == my_account() or bool(enrolled(workshop.config.id) - {learner})


def _enrol(workshop: Folder, typed: str) -> tuple[Enrolment, bool]:
    """Return the enrolment, and whether nobody on this login has used the name before."""
    enrolment = Enrolment(workshop.config.id, typed)
    return enrolment, enrolment.reserve()


def _identify(workshop: Folder, ask: Ask) -> Enrolment:
    login = login_name()
    if _is_shared(workshop, login):
        typed = ask("This login may be shared, so it is not private.\nYour name: ")
        return _settle_name(workshop, typed, ask)
    enrolment, is_first = _enrol(workshop, login)
    if is_first or workshop.config.logins == "own":
        return enrolment
    typed = ask(
        f"Someone has already joined from this login, as {login}.\n"
        "Press Enter if that was you, or type your own name: "
    )
    return _settle_name(workshop, typed, ask) if typed else enrolment


def _settle_name(workshop: Folder, typed: str, ask: Ask) -> Enrolment:
    while True:
        try:
            enrolment, is_first = _enrol(workshop, typed)
        except InputError as error:
            typed = ask(f"That name cannot be used: {error}.\nYour name: ")
            continue
        if is_first and not Store(enrolment.learner).folder.exists():
            return enrolment
        reply = ask(f"This login already has answers from {enrolment.learner}. Is that you? [y/N] ")
        if reply.lower() in ("y", "yes"):
            return enrolment
        typed = ask("Please add an initial or a surname.\nYour name: ")
