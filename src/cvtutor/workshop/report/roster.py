"""Telling who is who: which files are copies of one another, and which only share a name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from cvtutor.workshop.folder.accounts import account_name
from cvtutor.workshop.report.hand_ins import Problem, Reading
from cvtutor.workshop.report.learners import Learner


def roster(
    readings: Iterable[Reading], instructor: int, *, rehearsal: bool
) -> tuple[list[Learner], list[Problem]]:
    """The learners, each under a name of their own and in its order, and what was amiss."""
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
        learners += people if len(people) == 1 else _told_apart(people, problems)
    return learners, sorted(problems)


def _without_copies(
    files: list[Learner], instructor: int, problems: list[Problem]
) -> list[Learner]:
    if len(files) == 1:
        return files
    kept: list[Learner] = []
    for learner in sorted(files, key=lambda learner: learner.progress, reverse=True):
        if fuller := next((k for k in kept if _is_copy(learner, k, instructor)), None):
            why = f"{fuller.file} is as recent a hand-in from {learner.name}, and was used instead"
            problems.append(_about(learner, "duplicate", why))
            if learner.refusal and learner.refusal not in fuller.record_ids:  # from another machine
                kept[kept.index(fuller)] = fuller.without_private()
        else:
            kept.append(learner)
    return kept


def _is_copy(learner: Learner, fuller: Learner, instructor: int) -> bool:
    """Answers have random ids, so files with one in common come from the same person.

    One learner's account can never displace another's file, whatever it writes in its own.
    """
    in_common = not learner.record_ids.isdisjoint(fuller.record_ids)
    if learner.account == fuller.account:
        return in_common or not learner.record_ids
    return in_common and instructor in (learner.account, fuller.account)


def _told_apart(people: list[Learner], problems: list[Problem]) -> list[Learner]:
    by_account = len({learner.account for learner in people}) == len(people)
    renamed = []
    for number, learner in enumerate(sorted(people, key=lambda learner: learner.file), 1):
        # A colon cannot be in a learner's name, so nobody can have chosen this one.
        mark = f"account: {account_name(learner.account)}" if by_account else f"file: {number}"
        renamed.append(replace(learner, name=f"{learner.name} ({mark})"))
        why = f"different answers share this name; these are reported as {renamed[-1].name}"
        problems.append(_about(learner, "duplicate name", why))
    return renamed


def _about(learner: Learner, kind: str, why: str) -> Problem:
    return Problem(learner.file, learner.account, kind, why)
