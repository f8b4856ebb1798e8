"""A numbered list to choose from."""

from textual import events
from textual.strip import Strip

from cvtutor.frontends.textual.clicks import OptionTarget, clickable
from cvtutor.frontends.textual.typeset import BLANK, Piece, Typesetter
from cvtutor.frontends.textual.widgets.panel import Panel
from cvtutor.lesson.view import Options
from cvtutor.text import one_line

_PREVIEW_LINES = 4


class OptionsPanel(Panel):
    selected: int | None = None
    overflows = False
    _count = 0
    _top = 0  # the first line shown, in a list that overflows

    def turn_to(self, ask: Options | None) -> None:
        self.selected, self._top, self._count = None, 0, len(ask.options) if ask else 0

    def fields(self) -> dict[str, str]:
        return {"choice": "" if self.selected is None else str(self.selected + 1)}

    def move(self, steps: int) -> None:
        """Move the selection, and stop at either end."""
        self.selected = max(0, min(self._count - 1, (self.selected or 0) + steps))

    def take(self, key: events.Key) -> bool:
        """Act on a key, and return whether it was used. `1` and then `2` selects the twelfth."""
        if key.key in ("down", "tab"):
            self.selected = 0 if self.selected is None else (self.selected + 1) % self._count
        elif key.key in ("up", "shift+tab"):
            self.selected = ((self.selected or 0) - 1) % self._count
        elif key.key == "backspace":
            self.selected = None
        elif key.character and key.character in "0123456789":
            typed = (int(self.fields()["choice"] + key.character), int(key.character))
            self.selected = next((n - 1 for n in typed if 0 < n <= self._count), self.selected)
        else:
            return False
        return True

    def show(self, ask: Options, width: int, room: int, spare: int, type: Typesetter) -> None:
        """Paint at most `room` lines. `spare` is how many lines the page's text does not need."""
        question = type.wrap([(ask.question, "strong")], width)
        room = max(2, room - len(question))
        entries = [self._entry(ask, n, width, type) for n in range(len(ask.options))]
        if sum(map(len, entries)) > room:  # one line each, except for the selected option
            entries = [
                entry[:_PREVIEW_LINES]
                if n == self.selected
                else [type.line(self._lead(n), (one_line(ask.options[n]), "text"), width=width)]
                for n, entry in enumerate(entries)
            ]
        is_spaced = sum(len(entry) + 1 for entry in entries) + len(question) <= spare
        lines = []
        for number, entry in enumerate(entries):
            lines += [BLANK] * is_spaced
            lines += [clickable(line, OptionTarget(number)) for line in entry]
        self.overflows = len(lines) > room
        if self.overflows:
            self._bring_into_view(self.selected or 0, len(entries[self.selected or 0]), room - 1)
            hint = type.line((f"   Press ↑ or ↓ to see all {self._count}.", "faint"))
            lines = [*lines[self._top : self._top + room - 1], hint]
        self.paint_to_fit([*question, *lines])

    def _bring_into_view(self, first: int, lines: int, window: int) -> None:
        """Scroll as little as possible, so that an option stays under the mouse once clicked."""
        self._top = min(first, max(self._top, first + lines - window))

    def _lead(self, index: int) -> Piece:
        pointer = "▸" if index == self.selected else " "
        return f"{pointer}{index + 1:{len(str(self._count))}}  ", "key"

    def _entry(self, ask: Options, index: int, width: int, type: Typesetter) -> list[Strip]:
        role, lead = "selected" if index == self.selected else "text", self._lead(index)
        lines = type.wrap([(one_line(ask.options[index]), role)], width, lead)
        if ask.details:
            indent = (" " * len(lead[0]), "text")
            lines += type.wrap([(ask.details[index], "faint")], width, indent)
        return lines
