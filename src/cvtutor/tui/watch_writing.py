"""The projected views of what learners wrote. Neither ever shows a name."""

from textual.strip import Strip

from cvtutor.text import shorten
from cvtutor.tui.typeset import Typesetter
from cvtutor.tui.watch_drawing import SHADED, bar, beside, stacked
from cvtutor.tutor.view import Check, Checklist, Pair, Quote
from cvtutor.workshop import wording
from cvtutor.workshop.console import Console
from cvtutor.workshop.learners import Attempt
from cvtutor.workshop.room import Room

_LONGEST_SHOWN = 700  # characters; the report has the rest
_MOST_CARDS = 300
_CARD_CELLS = 54
_LABEL_CELLS = 33


def rewrites(console: Console, width: int, height: int, type: Typesetter) -> list[Strip]:
    room, author = console.room, console.author()
    if author is None:
        return [type.line(("Nobody has rewritten the report yet.", "faint"))]
    number = [other.file for other in room.authors].index(author.file) + 1
    heading = type.line(
        ("Would you sign this one?", "strong"), (f"  {number} of {len(room.authors):,}", "faint")
    )
    pair = Pair(_quote("Before the lesson", author.before), _quote("After", author.latest))
    shown = author.latest or author.before
    marks = _marks(room, shown, width, type) if console.shows_marks and shown else []
    lines = stacked([heading], type.blocks([pair], width), marks)
    for roomy in (True, False):
        with_gains = stacked(lines, _gains(room, width, roomy, type), gap=1 + roomy)
        if len(with_gains) <= height:
            return with_gains
    return lines


def cards(console: Console, width: int, height: int, type: Typesetter) -> list[Strip]:
    written = console.room.cards
    if not written:
        return [type.line(("No minute cards yet. They are the last step.", "faint"))]
    across = max(1, width // _CARD_CELLS)
    column = width // across
    lines: list[Strip] = []
    for number in reversed(range(across)):
        quotes = [Quote("", shorten(c, _LONGEST_SHOWN)) for c in written[number:_MOST_CARDS:across]]
        lines = beside(type.blocks(quotes, column - 3 * (across > 1)), lines, column)
    rest = f", of which {_MOST_CARDS} are shown" if len(written) > _MOST_CARDS else ""
    heading = type.line((wording.count(len(written), "minute card") + rest, "strong"))
    return stacked([heading], lines)


def _quote(label: str, attempt: Attempt | None) -> Quote:
    return Quote(label, shorten(attempt.text, _LONGEST_SHOWN) if attempt else "(not written)")


def _marks(room: Room, attempt: Attempt, width: int, type: Typesetter) -> list[Strip]:
    checks = [Check(attempt.criteria.get(g.criterion, "unsure"), g.label, "") for g in room.gains]
    return type.blocks([Checklist(checks)], width)


def _gains(room: Room, width: int, roomy: bool, type: Typesetter) -> list[Strip]:
    total = len(room.paired)
    if not total:
        return []
    column, digits = (width - _LABEL_CELLS) // 2, len(str(total))
    cells = max(1, column - digits - 3)
    heading = type.line(
        (f"Met in the room, of {total:,}".ljust(_LABEL_CELLS), "faint"),
        ("Before".ljust(column) + "After", "faint"),
    )
    rows = [
        type.line(
            (gain.label.ljust(_LABEL_CELLS), "text"),
            (f"{gain.before:>{digits}} ", "text"),
            *bar(gain.before, total, cells, "faint", SHADED),
            (f"  {gain.latest:>{digits}} ", "text"),
            *bar(gain.latest, total, cells, "good"),
        )
        for gain in room.gains
    ]
    return stacked(*([line] for line in [heading, *rows]), gap=int(roomy))
