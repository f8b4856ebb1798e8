"""The projected view of who is at which step."""

from textual.strip import Strip

from cvtutor.frontends.textual.typeset import BLANK, Typesetter, spaced, stacked
from cvtutor.frontends.textual.watch.bar import bar
from cvtutor.text import shorten
from cvtutor.workshop.report import wording
from cvtutor.workshop.report.room import Room
from cvtutor.workshop.watch.projector import Projector

_TITLE_CELLS, _NARROWEST_WITH_TITLES = 36, 50
_MOST_PROBLEMS = 50


def sidebar(room: Room, width: int, height: int, type: Typesetter) -> list[Strip]:
    return _filling([_step(room, step, width, type) for step in room.whereabouts], height)


def whereabouts(projector: Projector, width: int, height: int, type: Typesetter) -> list[Strip]:
    room = projector.room
    problems = _problems(projector, width, type)
    spare = height - len(problems) - bool(problems)
    steps = [s for s, there in room.whereabouts.items() if there or len(room.whereabouts) <= spare]
    if projector.names:
        peopled = [step for step in steps if room.whereabouts[step]]
        return stacked(*(_named(room, step, width, type) for step in peopled), problems)
    lines = [_step(room, step, width, type) for step in steps]
    nobody = [type.line(("Nobody has joined yet.", "faint"))]
    return stacked(_filling(lines, spare) or nobody, problems)


def _filling(lines: list[Strip], height: int) -> list[Strip]:
    return spaced(lines, height >= 2 * len(lines))


def _label(room: Room, step: str, width: int) -> str:
    """Return the step's number, and its title if there is space."""
    number = room.agenda.number(step)
    if width < _NARROWEST_WITH_TITLES:
        return f"{f'Step {number:>2}' if number else 'The end' if step else 'Other':8}"
    title = room.agenda.title(step) if step else wording.ELSEWHERE
    return f"{number:>2}  {shorten(title, _TITLE_CELLS - 2):{_TITLE_CELLS}}"


def _step(room: Room, step: str, width: int, type: Typesetter) -> Strip:
    here, most = len(room.whereabouts[step]), max(map(len, room.whereabouts.values()))
    label = type.line((_label(room, step, width), "strong" if here else "faint"))
    filled, _ = bar(here, most, max(1, width - label.cell_length - len(str(most)) - 1), "accent")
    return label + type.line(filled, (f" {here}", "bright") if here else ("·", "faint"))


def _named(room: Room, step: str, width: int, type: Typesetter) -> list[Strip]:
    there = room.whereabouts[step]
    label = _label(room, step, width - _TITLE_CELLS)
    lead = (f"{label}{f'({len(there)})':5}", "strong")
    return type.wrap([(", ".join(learner.name for learner in there), "text")], width, lead)


def _problems(projector: Projector, width: int, type: Typesetter) -> list[Strip]:
    """List the problem files only when names are shown, since a file can have a learner's name."""
    problems = projector.room.problems
    if not problems:
        return []
    heading = wording.problem_count(projector.room)
    if not projector.names:
        return [type.line((f"{heading}. Press n to list them, with names.", "miss"), width=width)]
    lines = [type.line((heading, "miss")), BLANK]
    for problem in problems[:_MOST_PROBLEMS]:
        pieces = [
            (shorten(problem.file, 80), "bright"),
            (f" {problem.kind}: {problem.why}", "text"),
        ]
        lines += type.wrap(pieces, width, ("• ", "miss"))
    return lines
