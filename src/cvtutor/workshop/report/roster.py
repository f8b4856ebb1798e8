"""Deciding which hand-ins are copies from one learner, and which only have the same name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from cvtutor.workshop.folder.accounts import account_name
from cvtutor.workshop.report.hand_ins import Problem, Reading
from cvtutor.workshop.report.learners import Learner


def roster(
    readings: Iterable[Reading], instructor: int, *, rehearsal: bool
) -> tuple[list[Learner], list[Problem]]:
    """Return the learners, sorted and with unique names, and the problems with their files."""
    problems: list[Problem] = []
    namesakes: dict[str, list[Learner]] = defaultdict(list)
    for reading in readings:
        if isinstance(reading, Problem):
            problems.append(reading)
        elif reading.is_made_up and not rehearsal:
            problems.append(_about(reading, "made up", "it comes from a rehearsal"))
        else:
            namesakes[reading.key].append(reading)
    learners: list[Learner] = []
    for name in sorted(namesakes):
        people = _without_copies(namesakes[name], instructor, problems)
        learners += people if len(people) == 1 else _with_unique_names(people, problems)
    return learners, sorted(problems)


def _without_copies(
    files: list[Learner], instructor: int, problems: list[Problem]
) -> list[Learner]:
    if len(files) == 1:
        return files
    kept: list[Learner] = []
    for learner in sorted(files, key=lambda learner: learner.progress, reverse=True):
        if fuller := next((k for k in kept if _is_copy(learner, k, instructor)), None):
            why = f"{fuller.file} is also from {learner.name} and is not older, so it was used"
            problems.append(_about(learner, "duplicate", why))
            if learner.refusal and learner.refusal not in fuller.record_ids:  # from another machine
                kept[kept.index(fuller)] = fuller.without_private()
        else:
            kept.append(learner)
    return kept


def _is_copy(learner: Learner, fuller: Learner, instructor: int) -> bool:
    """Return whether two files are from one person. Records have random ids, so one match tells.

    A file from one learner's account never replaces a file from another's, whatever it contains.
    """
    in_common = not learner.record_ids.isdisjoint(fuller.record_ids)
    if learner.account == fuller.account:
        return in_common or not learner.record_ids
    return in_common and instructor in (learner.account, fuller.account)


def _with_unique_names(people: list[Learner], problems: list[Problem]) -> list[Learner]:
    by_account = len({learner.account for learner in people}) == len(people)
    renamed = []
    for number, learner in enumerate(sorted(people, key=lambda learner: learner.file), 1):
        # A colon cannot be in a learner's name, so nobody can have chosen this one.
        mark = f"account: {account_name(learner.account)}" if by_account else f"file: {number}"
        renamed.append(replace(learner, name=f"{learner.name} ({mark})"))
        why = f"another learner has the same name, so this one is reported as {renamed[-1].name}"
        problems.append(_about(learner, "duplicate name", why))
    return renamed


def _about(learner: Learner, kind: str, why: str) -> Problem:
    return Problem(learner.file, learner.account, kind, why)
