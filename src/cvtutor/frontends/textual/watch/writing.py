"""The projected views of the rewrites and cards that the instructor chose, without names."""

from textual.strip import Strip

from cvtutor.claims import CRITERIA
from cvtutor.frontends.textual.typeset import Typesetter, beside, spaced, stacked
from cvtutor.frontends.textual.watch.bar import paired_bars
from cvtutor.render.blocks import Check, Checklist, Pair
from cvtutor.text import counted
from cvtutor.workshop.report.room import Room
from cvtutor.workshop.watch.projector import Projector

_CARD_CELLS = 54
_LOWEST_WITH_SPACING = 36


def rewrites(projector: Projector, width: int, height: int, type: Typesetter) -> list[Strip]:
    room, chosen, number = projector.room, projector.rewrites, projector.rewrite_number
    if chosen:
        writing, place = chosen[number], f"  {number + 1} of {len(chosen):,}"
        quotes, marked = writing.quotes(), writing.marked
        verdicts = marked.criteria if marked and projector.shows_marks else {}
        checks = [
            Check(verdicts[name], label, "") for name, label in CRITERIA.items() if name in verdicts
        ]
        lines = stacked(
            [type.line(("Would you sign this one?", "strong"), (place, "faint"))],
            type.blocks([Pair(*quotes)] if len(quotes) == 2 else quotes, width),
            type.blocks([Checklist(checks)] if checks else [], width),
        )
    else:
        written = sum(bool(learner.before or learner.rewrites) for learner in room.learners)
        lines = _none_chosen(projector, counted(written, "rewrite"), width, type)
    roomy = height >= _LOWEST_WITH_SPACING
    with_criteria = stacked(lines, _criteria(room, width, roomy, type), gap=1 + roomy)
    return with_criteria if len(with_criteria) <= height else lines


def cards(projector: Projector, width: int, height: int, type: Typesetter) -> list[Strip]:
    written = counted(len(projector.room.cards), "closing card")
    quotes = [w.quotes()[0]._replace(label="") for w in projector.chosen if w.card]
    if not quotes:
        return _none_chosen(projector, written, width, type)
    across = max(1, width // _CARD_CELLS)
    column = width // across
    lines: list[Strip] = []
    for number in reversed(range(across)):
        stack = type.blocks(quotes[number::across], column - 3 * (across > 1))
        lines = beside(stack, lines, column)
    return stacked([type.line((f"{len(quotes):,} of {written}", "strong"))], lines)


def _none_chosen(projector: Projector, written: str, width: int, type: Typesetter) -> list[Strip]:
    command = projector.folder.command("choose")
    return [
        type.line((f"{written} so far", "strong")),
        *type.wrap(
            [
                (
                    "To choose some to show, run this in a window that is not projected:",
                    "faint",
                )
            ],
            width,
        ),
        *type.wrap([(command, "accent")], width, ("  ", "text")),
    ]


def _criteria(room: Room, width: int, roomy: bool, type: Typesetter) -> list[Strip]:
    if not (total := len(room.paired)):
        return []
    rows = [(count.label, count.before, count.latest) for count in room.criteria("met")]
    headings = (f"Rewrites, of {total:,}", "Before", "After")
    return spaced(paired_bars(headings, rows, total, width, type), roomy)
