"""What any cvtutor app needs to behave on a real terminal and a slow link."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.message import Message
from textual.strip import Strip

from cvtutor.frontends.textual.palette import DARK, LIGHT
from cvtutor.frontends.textual.terminal.filters import AsciiFilter, ColourlessFilter
from cvtutor.frontends.textual.terminal.mouse import ClicksOnly
from cvtutor.frontends.textual.typeset import BLANK, Typesetter
from cvtutor.hangup import Guard

SECONDS_INTO_A_PAUSE = 0.3  # this long without a key means that the user is reading
_LEFT_BUTTON = 1
SECONDS_TO_SAVE = 0.4  # time to save the last keys, before a suspension stops every thread


class Leave(Message):
    """The terminal has gone, or the system wants the process to end."""


class TerminalApp(App[None], inherit_bindings=False):
    CSS_PATH = Path(__file__).parents[1] / "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, *, ascii_only: bool, light: bool = False, mouse: bool = False) -> None:
        if sys.platform == "win32":
            from cvtutor.frontends.textual.terminal.mouse import ConsoleDriver as driver
        else:
            from cvtutor.frontends.textual.terminal.driver import RemoteDriver as driver
        super().__init__(driver_class=driver)
        self.uses_mouse = mouse
        self._pressed_at: Offset | None = None
        self._last_key_at = 0.0
        self._chores: list[Callable[[], object]] = []
        self._next_chore: asyncio.TimerHandle | None = None
        self.animation_level = "none"
        self._disable_tooltips = self._disable_notifications = True  # unused, and slow to set up
        self.type = Typesetter(LIGHT if light else DARK, ascii_only)
        self._own_filters: list[LineFilter] = [AsciiFilter()] if ascii_only else []
        if os.environ.get("NO_COLOR"):
            self._own_filters.append(ColourlessFilter())
        self.register_theme(DARK.theme)
        self.register_theme(LIGHT.theme)
        # Assigning the theme would have every style parsed twice before the first screen.
        self.set_reactive(App.theme, self.type.palette.theme.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def run_guarded(self, save: Callable[[], object]) -> None:
        """Run the app, and call `save` if the terminal closes or a signal ends the process."""
        for name in ("COLUMNS", "LINES"):  # Textual would believe them over the terminal itself
            os.environ.pop(name, None)
        with asyncio.Runner() as runner:
            call = runner.get_loop().call_soon_threadsafe
            guard = Guard(save, leave=lambda: call(self.post_message, Leave()))
            guard.start()
            runner.run(self.run_async(mouse=self.uses_mouse))
        if guard.status:
            sys.exit(guard.status)

    def in_pauses(self, chores: Iterable[Callable[[], object]]) -> None:
        """Do one of these each time that the user pauses, so that no key waits for them later."""
        self._chores += chores

    def on_ready(self) -> None:
        self._await_a_pause()

    def _await_a_pause(self) -> None:
        if self._next_chore:
            self._next_chore.cancel()
        if self._chores:
            later = asyncio.get_running_loop().call_later
            self._next_chore = later(SECONDS_INTO_A_PAUSE, lambda: self._chores.pop(0)())

    def on_leave(self) -> None:
        """Quit after the keys that have already arrived, so that they are saved too."""
        if self._driver:
            self._driver.disable_input()
            self._driver.send_message(events.Key("ctrl+c", None))

    def on_resize(self) -> None:
        self.call_next(self._paint)  # `size` is still the old one, until Textual's handler has run

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Return our filters. Textual's would send greys for NO_COLOR, even an empty one."""
        return self._own_filters

    def switch_theme(self) -> None:
        palette = LIGHT if self.type.palette is DARK else DARK
        self.type = Typesetter(palette, self.type.ascii_only)
        self.theme = palette.theme.name

    def switch_mouse(self) -> None:
        """Give the mouse back to the terminal, so that it selects text, or take it again."""
        self.uses_mouse = not self.uses_mouse
        if isinstance(self._driver, ClicksOnly):
            self._driver.use_mouse(self.uses_mouse)

    async def on_event(self, event: events.Event) -> None:
        """Finish each key or click before the next.

        Textual sends letters and editing keys down different queues, which reorders keys that a
        slow link delivers together.
        """
        if isinstance(event, events.MouseEvent):
            await self._take_mouse(event)
        elif not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif isinstance(event, events.Key) and event.key in ("ctrl+c", "ctrl+q"):
            self.exit()
        elif isinstance(event, events.Key) and event.key == "ctrl+z":
            await self._suspend()
        elif self.return_code is None:  # what follows a quit is not meant for us
            await self.take(event)
            self._last_key_at = time.monotonic()
            self._await_a_pause()

    async def _take_mouse(self, event: events.MouseEvent) -> None:
        """Report a click when the left button is released where it was pressed."""
        at = event.screen_offset
        if self.return_code is not None:
            return
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            await self.wheel(*at, 1 if isinstance(event, events.MouseScrollDown) else -1)
        elif isinstance(event, events.MouseDown):
            self._pressed_at = at if event.button == _LEFT_BUTTON else None
        elif isinstance(event, events.MouseUp) and (pressed := self._pressed_at) is not None:
            self._pressed_at = None
            has_moved = at.y != pressed.y or abs(at.x - pressed.x) > 1
            await (self.drag(pressed, at) if has_moved else self.click(*pressed))

    async def _suspend(self) -> None:
        """Suspend on Ctrl+Z, as a shell user expects. Textual would undo their typing."""
        if sys.platform != "win32" and not self.is_headless:
            await asyncio.sleep(self._last_key_at + SECONDS_TO_SAVE - time.monotonic())
            signal.raise_signal(signal.SIGTSTP)

    def column(self, widest: int, beside: int = 0) -> tuple[int, Strip]:
        """Return the width to draw in beside a side panel, and the indent that centres it."""
        room = self.size.width - beside
        width = min(room - (6 if beside else 4 if room >= 80 else 2), widest)
        return width, BLANK.adjust_cell_length((room - width) // 2)

    async def take(self, event: events.Key | events.Paste) -> None:
        raise NotImplementedError

    async def click(self, x: int, y: int) -> None:
        pass

    async def drag(self, start: Offset, end: Offset) -> None:
        pass

    async def wheel(self, x: int, y: int, notches: int) -> None:
        pass

    def _paint(self) -> None:
        raise NotImplementedError
