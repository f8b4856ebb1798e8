"""The page's text, which scrolls when it does not fit."""

from collections.abc import Sequence

from textual.strip import Strip

from cvtutor.frontends.textual.clicks import KeyTarget, clickable
from cvtutor.frontends.textual.typeset import Typesetter
from cvtutor.frontends.textual.widgets.panel import Panel


class ScrollingText(Panel):
    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.text: Sequence[Strip] = []
        self.top = 0
        self._room = 0
        self._hints = (Strip([]), Strip([]))

    @property
    def overflows(self) -> bool:
        return len(self.text) > self._room

    def show(self, text: Sequence[Strip], room: int, type: Typesetter) -> None:
        self.text, self._room = text, room
        self._hints = (
            clickable(type.line(("↓ PgDn shows more", "notice")), KeyTarget("pagedown")),
            clickable(type.line(("↑ PgUp shows the start", "notice")), KeyTarget("pageup")),
        )
        self.styles.height = room
        self.slide(0)

    def slide(self, lines: int) -> bool:
        """Scroll by some lines, and return whether the text moved."""
        window = self._room - 1 if self.overflows else self._room
        last = max(0, len(self.text) - window)
        before, self.top = self.top, max(0, min(last, self.top + lines))
        hint = [self._hints[self.top == last]] if self.overflows else []
        self.paint([*self.text[self.top : self.top + window], *hint])
        return self.top != before

    def turn(self, pages: int) -> bool:
        return self.slide(pages * max(1, self._room - 2))
