"""The frame around the page: the title, the outline, the status line, the keys and the menu."""

from collections.abc import Sequence

from textual.strip import Strip

from cvtutor.frontends.textual.clicks import KeyTarget, StepTarget, clickable
from cvtutor.frontends.textual.typeset import BLANK, Piece, Typesetter, in_columns, spaced
from cvtutor.lesson.view import Form, Options, OutlineEntry, View
from cvtutor.text import capitalised, one_line

Key = tuple[str, str]  # what to press, and what it does
_BAR_CELLS = 24
_MOST_STATUS_LINES = 3
_KEY_NAMES = {"PgUp": "pageup", "PgDn": "pagedown", "Esc": "escape"}  # Textual's, if they differ


def name(type: Typesetter) -> Strip:
    return type.line((" cvtutor ", "badge accent"))


def title(view: View, width: int, type: Typesetter, lead: Strip = BLANK) -> Strip:
    """Return the title and the learner's place. `lead` comes first if there is room for it."""
    reached, pages = view.pages if view.where else (0, 0)
    where = type.line(
        (f"  {'●' * reached}", "accent"), (f"{'·' * (pages - reached)}  {view.where}", "faint")
    )
    room = width - where.cell_length
    heading = type.line((view.title, "strong"), width=room)
    if lead.cell_length + heading.cell_length <= room:
        heading = lead + heading
    return type.spread(heading, clickable(where, KeyTarget("g")), width)


def outline(
    entries: Sequence[OutlineEntry], width: int, height: int, type: Typesetter
) -> list[Strip]:
    """Return the plan's steps under a progress bar. A long plan shows only the nearest."""
    width -= 4
    finished = sum(entry.is_finished for entry in entries)
    lines = [
        BLANK,
        type.line((f"{finished} of {len(entries)} steps finished", "faint")),
        type.line(*_bar(finished / len(entries), width)),
        BLANK,
    ]
    room = height - len(lines)
    current = next((n for n, entry in enumerate(entries) if entry.is_current), 0)
    first = max(0, min(current - room // 2, len(entries) - room))
    steps = [_step(entry, width, type) for entry in entries[first:][:room]]
    margin = BLANK.adjust_cell_length(2)
    return [margin + line for line in [*lines, *spaced(steps, roomy=2 * len(steps) <= room)]]


def status(view: View, width: int, type: Typesetter) -> list[Strip]:
    """Return the rule above the keys, with a message, a progress bar or a caption set into it."""
    body = view.body
    if view.error and not isinstance(body.ask, Form):
        return _rule([(capitalised(str(view.error)), "miss")], BLANK, width, type)
    if body.progress and body.progress.share is None:
        return _rule([(f"{body.progress.text}…", "notice")], BLANK, width, type)
    if body.progress and body.progress.share is not None:
        bar = _bar(body.progress.share, _BAR_CELLS)
        return [type.line(*bar, (f"  {body.progress.text}", "text"), width=width)]
    if view.notice:
        return _rule([(view.notice, "bright")], BLANK, width, type)
    aside = BLANK
    if offer := next((action for action in view.actions if action.offer), None):
        aside = type.line((f" {offer.key}", "key"), (f": {offer.offer}", "accent"), width=width)
        aside = clickable(aside, KeyTarget(offer.key))
    return _rule([(one_line(body.caption), "faint")], aside, width, type)


def keys(view: View, width: int, type: Typesetter) -> Strip:
    """Return the footer. Esc is always shown, since its menu lists the keys that do not fit."""
    ask = view.body.ask
    wanted = [("Enter", view.body.enter)]
    if isinstance(ask, Form):
        if len(ask.fields) > 1:
            wanted += [("Tab", "next field")]
        elif ask.fields[0].is_path:
            wanted += [("Tab", "complete")]
        wanted += [("PgUp", "back"), ("PgDn", "skip"), ("Ctrl+C", "quit")]
    else:
        wanted += [("↑↓" if d.upright else "←→", d.label.lower()) for d in view.body.dials]
        wanted += [(f"1-{len(ask.options)}", "choose")] if isinstance(ask, Options) else []
        wanted += [(action.key, action.label) for action in view.actions if action.prominent]
    return footer([*wanted, ("Esc", "close" if view.is_overlay else "menu")], width, type, fewest=2)


def footer(entries: Sequence[Key], width: int, type: Typesetter, fewest: int = 1) -> Strip:
    """Return as many keys as fit, and always the last one."""
    strips = [
        clickable(type.line((key, "key"), (f" {label}  ", "text")), _target(key))
        for key, label in entries
    ]
    while sum(strip.cell_length for strip in strips) > width + 2 and len(strips) > fewest:
        del strips[-2]
    return Strip.join(strips)


def menu(entries: Sequence[Key], width: int, type: Typesetter) -> list[Strip]:
    half = min(width // 2, 40)
    items = [
        clickable(type.line((f"{key}  ", "key"), (label, "text"), width=half), _target(key))
        for key, label in entries
    ]
    rows = in_columns([item.adjust_cell_length(half) for item in items], 2)
    return [BLANK, type.line(("Press a key", "strong")), BLANK, *rows]


def _target(key: str) -> KeyTarget:
    return KeyTarget(_KEY_NAMES.get(key, key.lower()))


def _bar(share: float, cells: int) -> list[Piece]:
    done = round(share * cells)
    return [("▄" * done, "accent"), ("▂" * (cells - done), "rule")]


def _rule(message: list[Piece], aside: Strip, width: int, type: Typesetter) -> list[Strip]:
    """Return a rule with the message at its left. A long message takes lines above the rule."""
    words = type.line(*message)
    words = words + type.line((" ", "text")) if words.cell_length else BLANK
    room = width - aside.cell_length
    if words.cell_length <= room + 1:
        rule = type.line(("─" * (room - words.cell_length), "rule"))
        return [Strip.join([words, rule, aside])]
    lines = type.wrap(message, width)[:_MOST_STATUS_LINES]
    return [*lines, type.line(("─" * room, "rule")) + aside]


def _step(entry: OutlineEntry, width: int, type: Typesetter) -> Strip:
    lead: Piece
    if entry.is_current:
        lead, role = ("▸ ", "key"), "strong"
    else:
        lead, role = (("✓ ", "good"), "faint") if entry.is_finished else (("· ", "faint"), "text")
    return clickable(type.line(lead, (entry.title, role), width=width), StepTarget(entry.step))
