"""The lines around the page: its title, its status, its keys, and the menu of every key."""

from collections.abc import Sequence

from textual.strip import Strip

from cvtutor.text import one_line
from cvtutor.tui.typeset import BLANK, Typesetter
from cvtutor.tutor.view import Form, Options, View

Key = tuple[str, str]  # what to press, and what it does
_BAR_CELLS = 24


def title(view: View, width: int, type: Typesetter) -> Strip:
    where = type.line((f"  {view.where}", "faint"))
    name = type.line((view.title, "strong"), width=width - where.cell_length)
    return type.spread(name, where, width)


def status(view: View, width: int, type: Typesetter) -> list[Strip]:
    progress = view.body.progress
    if view.error and not isinstance(view.body.ask, Form):
        return type.wrap([(str(view.error), "miss")], width)[:3]
    if view.notice and not progress:
        return type.wrap([(view.notice, "second")], width)[:3]
    if progress is None:
        return [type.line((one_line(view.body.caption), "faint"), width=width)]
    if progress.share is None:
        return [type.line((f"{progress.text}…", "second"))]
    done = round(progress.share * _BAR_CELLS)
    bar = ("█" * done, "first"), ("·" * (_BAR_CELLS - done), "faint")
    return [type.line(*bar, (f"  {progress.text}", "text"), width=width)]


def keys(view: View, width: int, type: Typesetter) -> Strip:
    """As many keys as fit. The last is always there, and leads to the rest."""
    ask = view.body.ask
    wanted = [("Enter", view.body.enter)]
    if isinstance(ask, Form):
        wanted += [("Tab", "next field")] if len(ask.fields) > 1 else []
        wanted += [("PgUp", "back"), ("PgDn", "skip"), ("Ctrl+C", "quit")]
    else:
        wanted += [(f"1-{len(ask.options)}", "choose")] if isinstance(ask, Options) else []
        wanted += [(action.key, action.label) for action in view.actions if action.prominent]
    last = _keys([("Esc", "close" if view.is_aside else "menu")], type)
    while _keys(wanted, type).cell_length + last.cell_length > width + 2 and len(wanted) > 1:
        wanted.pop()
    return _keys(wanted, type) + last


def menu(entries: Sequence[Key], width: int, type: Typesetter) -> list[Strip]:
    items = [
        type.line((f"{key}  ", "key"), (label, "text"), width=width // 2) for key, label in entries
    ]
    down = (len(items) + 1) // 2
    rows = [
        Strip.join(item.adjust_cell_length(width // 2) for item in items[row::down])
        for row in range(down)
    ]
    return [type.line(("Press a key", "strong")), BLANK, *rows]


def menu_keys(type: Typesetter) -> Strip:
    return _keys([("Esc", "close the menu")], type)


def _keys(entries: Sequence[Key], type: Typesetter) -> Strip:
    return type.line(
        *(p for key, label in entries for p in ((key, "key"), (f" {label}  ", "text")))
    )
