"""The projected view of the votes on one question."""

from typing import NamedTuple

from textual.strip import Strip

from cvtutor.frontends.textual.typeset import Piece, Typesetter, beside, stacked
from cvtutor.frontends.textual.watch.bar import SHADED, SOLID, bar
from cvtutor.frontends.textual.watch.room import sidebar
from cvtutor.render.blocks import Prose
from cvtutor.workshop.folder.agenda import Poll
from cvtutor.workshop.report import wording
from cvtutor.workshop.report.votes import VoteCount
from cvtutor.workshop.watch.projector import Disclosed, Projector


class Spacing(NamedTuple):
    """One way to lay out a question. The most spacious one that fits is used."""

    has_setting: bool  # the text that leads up to the question
    between_parts: int
    between_options: int
    thickness: int  # of a bar


_ROOMIEST_FIRST = (
    Spacing(True, 2, 1, 3),
    Spacing(True, 2, 1, 2),
    Spacing(True, 1, 1, 1),
    Spacing(True, 1, 0, 1),
    Spacing(False, 1, 1, 1),
    Spacing(False, 1, 0, 1),
    Spacing(False, 0, 0, 1),
)
_NARROWEST_WITH_SIDEBAR = 76


def votes(projector: Projector, width: int, height: int, type: Typesetter) -> list[Strip]:
    room, poll = projector.room, projector.poll
    assert poll is not None, "the page on how to join is shown until there is a question"
    if width < _NARROWEST_WITH_SIDEBAR or height < len(room.whereabouts):
        return _vote(projector, poll, width, height, type)
    side = max(16, width // 3 if width >= 150 else width // 5)
    column = side + (3 if width < 100 else 6)
    main = _vote(projector, poll, width - column, height, type)
    return beside(sidebar(room, side, height, type), main, column)


def _vote(
    projector: Projector, poll: Poll, width: int, height: int, type: Typesetter
) -> list[Strip]:
    tally, disclosed = projector.room.tallies[poll], projector.disclosed
    held = type.line(("  HELD" * (poll in projector.holding.held), "key"))
    topic = type.line(
        (projector.agenda.heading(poll.step.id), "accent"), width=width - held.cell_length
    )
    heading = [type.spread(topic, held, width)]
    # A page's text may speak of its plots, which are only on the learners' screens.
    setting = type.blocks(
        [Prose(poll.page.short if poll.page.plots else poll.page.text)], width, tight=True
    )
    question = type.wrap([(poll.page.question, "strong")], width)
    turnout = type.wrap([(wording.turnout(tally, projector.room), "faint")], width)
    # Space is kept for the verdict, so that the bars do not move when it appears.
    verdict = (
        _verdict(tally, width, type) if disclosed else [_turnout_bar(tally, projector, width, type)]
    )
    for spacing in _ROOMIEST_FIRST:
        introduction = setting if spacing.has_setting else []
        top = stacked(heading, introduction, [*question, *turnout], gap=spacing.between_options)
        options = [
            _option(tally, number, disclosed, spacing.thickness, width, type)
            for number in range(len(poll.options))
        ]
        bars = stacked(*options, gap=spacing.between_options)
        if len(stacked(top, bars, verdict, gap=spacing.between_parts)) <= height:
            break
    shown = [] if disclosed is Disclosed.VOTES else verdict
    lines = stacked(top, bars, shown, gap=spacing.between_parts)
    return lines[1:] if len(lines) > height else lines  # the heading matters least


def _option(
    tally: VoteCount,
    number: int,
    disclosed: Disclosed,
    thickness: int,
    width: int,
    type: Typesetter,
) -> list[Strip]:
    shows_answer = disclosed is Disclosed.ANSWER
    option = tally.options[number]
    mark: Piece = ("○ ", "faint")
    role = "accent"
    if shows_answer and option.sound and tally.has_wrong_options:
        mark, role = ("✓ ", "good"), "good"
    elif shows_answer and number == tally.leading_wrong:
        mark, role = ("▸ ", "notice"), "notice"
    rounds = [("", tally.first, role, SOLID)]
    if tally.voted_again:
        rounds = [("1st ", tally.first, "faint", SHADED), ("2nd ", tally.second, role, SOLID)]
    digits = len(str(tally.voters))
    lines = type.wrap([(option.text, "bright")], width, mark)
    if disclosed is Disclosed.TURNOUT:
        return lines
    for label, counts, colour, fill in rounds:
        share = counts[number] / (tally.voters or 1)
        figures = f"  {label}{counts[number]:>{digits}} {share:4.0%} "
        drawn = type.line(*bar(counts[number], tally.voters, width - len(figures), colour, fill))
        lines.append(type.line((figures, "text")) + drawn)
        lines += [type.line((" " * len(figures), "text")) + drawn] * (thickness - 1)
    return lines


def _turnout_bar(tally: VoteCount, projector: Projector, width: int, type: Typesetter) -> Strip:
    """Draw how many have voted. The votes stay hidden, so that they influence nobody."""
    label, present = "Answered  ", len(projector.room.learners)
    filled, (rest, _) = bar(tally.voters + tally.skipped, present, width - len(label), "notice")
    return type.line((label, "text"), filled, ("·" * len(rest), "faint"))


def _verdict(tally: VoteCount, width: int, type: Typesetter) -> list[Strip]:
    if not tally.misconception:
        words = wording.leading_wrong(tally) or "This question has no fixed right answer."
        return [type.line((words, "good"))] if tally.voters else []
    pieces = [("Misconception: ", "notice"), (tally.misconception, "strong")]
    return type.wrap(pieces, width, ("▸ ", "notice"))
