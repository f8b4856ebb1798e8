"""A single summary of the room, for a pipe or a screen reader."""

from collections.abc import Iterator, Sequence

from cvtutor.render.blocks import Block, Prose, Remark
from cvtutor.workshop.report import wording
from cvtutor.workshop.report.room import REHEARSAL_NOTICE, Room
from cvtutor.workshop.watch.writings import Writing


def summary(room: Room, chosen: Sequence[Writing], *, names: bool) -> Iterator[Block]:
    if room.rehearsal:
        yield Remark(REHEARSAL_NOTICE)
    yield Remark(f"{wording.headcount(room)}." if room.learners else "Nobody has joined yet.")
    yield Remark("\n".join(_whereabouts(room, names)))
    for poll, tally in room.tallies.items():
        if tally.voters:
            yield from (Remark(room.agenda.heading(poll.step.id)), *wording.votes(tally, room))
    if room.paired:
        yield from wording.criteria(room)
    if room.quiz:
        yield from wording.quiz(room)
    for writing in chosen:
        yield from writing.quotes()
    if room.problems and names:
        yield wording.problems(room)
    elif room.problems:
        yield Prose(f"{wording.problem_count(room)} are listed by `cvtutor workshop report`.")


def _whereabouts(room: Room, names: bool) -> Iterator[str]:
    for step, learners in room.whereabouts.items():
        if learners:
            who = f" ({', '.join(learner.name for learner in learners)})" if names else ""
            place = f"at {room.agenda.heading(step)}" if step else wording.ELSEWHERE.lower()
            yield f"{len(learners):,}{who} {place}"
