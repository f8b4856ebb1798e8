"""What any cvtutor app needs to behave on a real terminal and a slow link."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.color import Color
from textual.filter import LineFilter

from cvtutor import hangup
from cvtutor.text import asciify
from cvtutor.tui.palette import DARK, LIGHT
from cvtutor.tui.typeset import Typesetter


class AsciiFilter(LineFilter):
    """The last line of defence, for borders and typed text. Every cell keeps its place."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else segment._replace(text=_same_width(segment.text))
            for segment in segments
        ]


def _same_width(text: str) -> str:
    return "".join(asciify(c).ljust(cell_len(c))[: cell_len(c)] for c in text)


class TerminalApp(App[None], inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, *, ascii_only: bool) -> None:
        driver: Any = None
        if sys.platform != "win32":
            from cvtutor.tui.driver import QuietDriver as driver
        # With ANSI colours, Textual meets NO_COLOR by sending no colour, and not by sending greys.
        super().__init__(driver_class=driver, ansi_color="NO_COLOR" in os.environ or None)
        self.animation_level = "none"
        self.type = Typesetter(DARK, ascii_only)
        self._ascii_filters = [AsciiFilter()] if ascii_only else []
        self.register_theme(DARK.theme)
        self.register_theme(LIGHT.theme)
        self.theme = DARK.theme.name

    def run_guarded(self, save: Callable[[], object] = lambda: None) -> None:
        """Run without the mouse, which leaves selecting and copying text to the terminal."""
        hangup.guard(save, lambda: self.call_from_thread(self.exit))
        asyncio.run(self.run_async(mouse=False))

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def switch_theme(self) -> None:
        palette = LIGHT if self.type.palette is DARK else DARK
        self.type = Typesetter(palette, self.type.ascii_only)
        self.theme = palette.theme.name

    async def on_event(self, event: events.Event) -> None:
        """Finish each key before the next.

        Textual sends letters and editing keys down different queues, which reorders keys that a
        slow link delivers together.
        """
        if isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif isinstance(event, events.Key | events.Paste):
            await self.take(event)
        else:
            await super().on_event(event)

    async def take(self, event: events.Key | events.Paste) -> None:
        raise NotImplementedError
