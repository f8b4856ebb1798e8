"""Laying out one view in whatever room the terminal has."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.strip import Strip

from cvtutor.frontends.textual.typeset import BLANK, Typesetter
from cvtutor.frontends.textual.widgets.form import FormPanel
from cvtutor.frontends.textual.widgets.options import OptionsPanel
from cvtutor.frontends.textual.widgets.plot import PlotPanel
from cvtutor.frontends.textual.widgets.scrolling_text import ScrollingText
from cvtutor.lesson.view import Form, Options, View
from cvtutor.render.blocks import Picture

_WIDEST_TEXT = 92
_TEXT_UNDER_PLOT = 6  # kept free even while there is no text yet, so that the plot does not move
_LOWEST_PLOT, _COMFORTABLE_PLOT = 9, 11
_LEAST_TEXT = 3
_BLANK_LINES = 3  # above the text, above the question, and above the status line
_TALL_PAGE = 28  # from this height, a page has wider margins
_LINES_A_NOTCH = 3  # of the mouse wheel


class PagePanel(Vertical):
    """From the top: a plot, text, and then options or a form."""

    def __init__(self) -> None:
        super().__init__(id="page")
        self.plot, self.reader = PlotPanel("plot"), ScrollingText("text")
        self.options, self.form = OptionsPanel("options"), FormPanel("form")
        self._lowered_by: int | None = None

    def compose(self) -> ComposeResult:
        yield from (self.plot, self.reader, self.options, self.form)

    async def turn_to(self, view: View) -> None:
        """Forget what was scrolled, selected or typed on the previous page."""
        ask = view.body.ask
        self.reader.top, self._lowered_by = 0, None
        self.options.turn_to(ask if isinstance(ask, Options) else None)
        await self.form.build(ask if isinstance(ask, Form) else None)

    def wheel(self, x: int, y: int, notches: int) -> None:
        """Scroll whatever is under the mouse, or else the text."""
        if self.options.overflows and self.options.region.contains(x, y):
            self.options.move(notches)
        elif not self.form.wheel(x, y, notches):
            self.reader.slide(notches * _LINES_A_NOTCH)

    def show(self, view: View, width: int, height: int, type: Typesetter) -> None:
        body, text_width = view.body, min(width, _WIDEST_TEXT)
        text = type.blocks(body.blocks, text_width)
        is_tall = height >= _TALL_PAGE
        margin = int(is_tall)
        height -= 2 * margin
        above = len(text) + (_wanted(body.picture, _COMFORTABLE_PLOT) + 1 if body.picture else 0)
        ask = self._show_ask(view, text_width, height, above, type)
        plot = 0
        if body.picture:
            below = max(0 if ask else _TEXT_UNDER_PLOT, len(text) + 1 + bool(ask))
            free = height - ask - below
            # One blank line goes above the plot and one below the page, unless the plot needs them.
            spaces = max(0, min(2, free - _wanted(body.picture, _COMFORTABLE_PLOT)))
            margin, height = margin + (spaces > 0), height - spaces
            plot = max(free - spaces, min(_lowest(body.picture), height - ask - _LEAST_TEXT))
            plot = _wanted(body.picture, min(max(0, plot), width // 3))
        self.styles.width = width
        self.plot.show(body.picture, width, plot, type)
        room = max(0, height - plot - ask)
        if len(text) > room:
            tight = type.blocks(body.blocks, text_width, tight=True)
            text = tight if len(tight) <= room else text
        text = _with_margins(text, room, below=ask > 0)
        self.reader.show(text, min(room, len(text)), type)
        spare = room - max(len(text), _TEXT_UNDER_PLOT if body.picture and not ask else 0)
        self.styles.padding = (margin + self._lower(spare if is_tall else 0), 0, 0, 0)

    def _lower(self, spare: int) -> int:
        """Return how far to move a short page down a tall terminal.

        The distance changes only when the page no longer fits, so that it does not jump about.
        """
        wanted = max(0, spare // 3)
        if self._lowered_by is None or self._lowered_by > spare:
            self._lowered_by = wanted
        return self._lowered_by

    def _show_ask(self, view: View, width: int, height: int, above: int, type: Typesetter) -> int:
        """Show the options or the form, and return how many lines that takes."""
        ask = view.body.ask
        if isinstance(ask, Options):
            spare = height - above - _BLANK_LINES
            self.options.show(ask, width, max(spare + 1, height - height // 3), spare, type)
            return len(self.options.lines)
        self.options.paint_to_fit([])
        if isinstance(ask, Form):
            spare = height - above - len(ask.fields) - _BLANK_LINES
            self.form.styles.width = width
            return self.form.show(ask, view.error, width, spare, type)
        return 0


def _wanted(picture: Picture, rows: int) -> int:
    return max(plot.height_in(rows) for plot in picture.plots)


def _lowest(picture: Picture) -> int:
    return max(_wanted(picture, _LOWEST_PLOT), *(plot.lowest() for plot in picture.plots))


def _with_margins(text: list[Strip], room: int, *, below: bool) -> list[Strip]:
    if below and 0 < len(text) < room:
        text = [*text, BLANK]
    return [BLANK, *text] if len(text) != room else text  # one that scrolls has room too
