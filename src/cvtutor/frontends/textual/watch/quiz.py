"""The projected view of what the room learned."""

from textual.strip import Strip

from cvtutor.frontends.textual.typeset import Typesetter, spaced, stacked
from cvtutor.frontends.textual.watch.bar import paired_bars
from cvtutor.workshop.report import wording
from cvtutor.workshop.watch.projector import Projector


def quiz(projector: Projector, width: int, height: int, type: Typesetter) -> list[Strip]:
    room = projector.room
    if room.agenda.closing_quiz is None:
        return [type.line(("This plan has no quizzes.", "faint"))]
    heading = [
        type.line(("What did we learn?", "strong")),
        *type.wrap([(wording.quiz_turnout(room), "faint")], width),
    ]
    if not projector.shows_quiz:
        return stacked(
            heading, [type.line(("The results are hidden. Press v to show them.", "faint"))]
        )
    if (outcome := room.quiz) is None:
        return heading
    labels = (f"Right answers, of {outcome.learners:,}", "At the start", "At the end")
    bars = paired_bars(labels, outcome.topics, outcome.learners, width, type)
    return stacked(
        heading,
        spaced(bars, height >= 18),
        type.wrap([(wording.quiz_gain(outcome), "bright")], width),
        type.wrap([(wording.survivor(outcome), "notice")], width),
    )
