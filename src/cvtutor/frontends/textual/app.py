"""The full-screen lesson. Keys and clicks go to the tutor, and the tutor's view is painted."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Offset

from cvtutor.errors import InputError
from cvtutor.frontends.textual import bars
from cvtutor.frontends.textual.clicks import DialTarget, KeyTarget, OptionTarget, StepTarget, Target
from cvtutor.frontends.textual.terminal.app import TerminalApp
from cvtutor.frontends.textual.typeset import BLANK
from cvtutor.frontends.textual.widgets.page import PagePanel
from cvtutor.frontends.textual.widgets.panel import Panel
from cvtutor.lesson.tutor import Tutor
from cvtutor.lesson.view import Form, Options, View

_WIDEST, _WIDEST_WELCOME = 140, 92
_OUTLINE_WIDTH, _NARROWEST_WITH_OUTLINE = 38, 124
_THEME_KEY, _MOUSE_KEY = "t", "k"
_ARROWS = {"left": -1, "right": 1, "down": -1, "up": 1}
_HOW_TO_COPY = f"To select text, hold Shift as you drag, or press Esc and then {_MOUSE_KEY}."


class LessonApp(TerminalApp):
    TITLE = "cvtutor"

    def __init__(self, tutor: Tutor, *, mouse: bool = True) -> None:
        super().__init__(ascii_only=tutor.ascii_only, light=tutor.prefers_light, mouse=mouse)
        self.tutor = tutor
        self.view = tutor.view()
        self.page = PagePanel()
        self.menu_open = False
        names = ("title", "outline", "menu", "status", "keys")
        self._panels = {name: Panel(name) for name in names}

    def compose(self) -> ComposeResult:
        yield self._panels["outline"]
        yield self._panels["title"]
        yield Container(self.page, self._panels["menu"], id="middle")
        yield self._panels["status"]
        yield self._panels["keys"]

    async def on_mount(self) -> None:
        self.tutor.on_news(lambda: self.call_later(self._catch_up))
        await self.page.turn_to(self.view)
        await self._catch_up()

    def on_ready(self) -> None:
        self.call_after_refresh(self.tutor.painted)

    async def _catch_up(self) -> None:
        self.tutor.catch_up()
        await self._update()

    async def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key) and self._command(event):
            await self._update()
        elif isinstance(self.view.body.ask, Form) and not self.menu_open:
            await self._edit(event)

    async def click(self, x: int, y: int) -> None:
        match self._target_at(x, y):
            case KeyTarget(key) if len(key) == 1:  # a letter, which a form would take as typing
                self.menu_open = False
                self._act(key)
            case KeyTarget(key):
                await self.on_event(events.Key(key, None))
            case OptionTarget(number) if number == self.page.options.selected:
                self._submit()
            case OptionTarget(number):
                self.page.options.selected = number
                self.tutor.say("To confirm your choice, click it again or press Enter.")
            case DialTarget() as dial:
                self._slide_dial(dial, x)
            case StepTarget(step):
                self.menu_open = False
                self.tutor.go_to(step)
            case None:
                self.page.form.click(x, y)
        await self._update()

    async def drag(self, start: Offset, end: Offset) -> None:
        if isinstance(dial := self._target_at(*start), DialTarget):
            self._slide_dial(dial, end.x)
        else:
            self.tutor.say(_HOW_TO_COPY)
        await self._update()

    async def wheel(self, x: int, y: int, notches: int) -> None:
        target = self._target_at(x, y)
        if isinstance(target, DialTarget):
            self.tutor.turn_dial(self._dial_number(target), -notches)
        elif not self.menu_open:
            self.page.wheel(x, y, notches)
        await self._update()

    def _target_at(self, x: int, y: int) -> Target | None:
        widget, _ = next(iter(self.screen.get_widgets_at(x, y)), (None, None))
        return widget.target_at(x, y) if isinstance(widget, Panel) else None

    def _command(self, event: events.Key) -> bool:
        """Act on the key, unless it is meant for an editor. Return whether it was used."""
        key, ask, reader = event.key, self.view.body.ask, self.page.reader
        letter = event.character.lower() if event.is_printable and event.character else ""
        if self.menu_open:
            self.menu_open = not (letter or key in ("escape", "enter"))
            self._act(letter)
        elif key == "escape" and self.view.is_overlay:
            self.tutor.back()
        elif key == "escape":
            self.menu_open = True
        elif key == "enter" or (key == "ctrl+j" and not isinstance(ask, Form)):
            self._submit()
        elif key in ("pageup", "pagedown"):
            if not reader.turn(1 if key == "pagedown" else -1):
                (self.tutor.skip if key == "pagedown" else self.tutor.back)()
        elif isinstance(ask, Form):
            return False
        elif isinstance(ask, Options) and self.page.options.take(event):
            pass
        elif key in _ARROWS:
            self._arrow(_ARROWS[key], upright=key in ("up", "down"))
        elif key == "f1":
            self.tutor.show_help()
        else:
            self._act(letter)
        return True

    def _submit(self) -> None:
        """Send the answer. An empty one would skip the question, which Enter must never do."""
        ask = self.view.body.ask
        fields = (self.page.form if isinstance(ask, Form) else self.page.options).fields()
        if not (ask and ask.required) or any(text.strip() for text in fields.values()):
            self.tutor.submit(fields)
        elif isinstance(ask, Form):
            self.tutor.say("Type an answer first. To skip, press PgDn.")
        else:
            can_skip = any(action.key == "s" for action in self.view.actions)
            self.tutor.say(f"Press a number to choose first.{' To skip, press s.' * can_skip}")

    def _arrow(self, steps: int, *, upright: bool) -> None:
        dials = [dial.upright for dial in self.view.body.dials]
        if upright in dials:
            self.tutor.turn_dial(dials.index(upright), steps)
        elif upright:
            self.page.reader.slide(-steps)
        elif steps < 0:
            self.tutor.back()
        elif not self.view.body.ask:
            self.tutor.skip()

    def _dial_number(self, target: DialTarget) -> int:
        return [dial.label for dial in self.view.body.dials].index(target.label)

    def _slide_dial(self, target: DialTarget, x: int) -> None:
        """Move a dial to the place that was clicked on its track."""
        number, column = self._dial_number(target), x - self.page.reader.region.x - target.start
        share = min(1, max(0, column / (target.cells - 1)))
        dial = self.view.body.dials[number]
        if column < -2:  # on its label
            return
        if dial.values:
            self.tutor.set_dial(number, f"{dial.values[round(share * (len(dial.values) - 1))]:g}")
        else:
            self.tutor.turn_dial(number, 1 if share > dial.position else -1)

    def _act(self, key: str) -> None:
        if self.tutor.act(key):
            return
        if key == _THEME_KEY:
            self.switch_theme()
            self.tutor.prefers_light = not self.current_theme.dark
        elif key == _MOUSE_KEY:
            self.switch_mouse()
            self.tutor.say(
                "Clicks work again."
                if self.uses_mouse
                else "The mouse now selects text. Press Esc and then k to use clicks again."
            )

    async def _edit(self, event: events.Key | events.Paste) -> None:
        form = self.page.form
        before = form.fields()
        try:
            notice = await form.take(event)
        except InputError as error:
            notice = str(error)
        if is_changed := form.fields() != before:
            self.tutor.draft(form.fields())
        if notice:
            self.tutor.say(notice)
        if notice or (is_changed and (self.view.error or self.view.notice)):
            await self._update()

    async def _update(self) -> None:
        if self.tutor.quitting:
            self.exit()
            return
        before, self.view = self.view, self.tutor.view()
        with self.batch_update():
            if _page_of(self.view) != _page_of(before):
                await self.page.turn_to(self.view)
            if self.view.error not in (None, before.error) and self.page.form.editors:
                self.page.form.go_to_fault(self.view.error)
            self._paint()

    def _paint(self) -> None:
        view, type, panels = self.view, self.type, self._panels
        is_wide = self.size.width >= _NARROWEST_WITH_OUTLINE
        steps = self.tutor.outline() if is_wide else []
        side = _OUTLINE_WIDTH if steps else 0
        width, indent = self.column(
            _WIDEST_WELCOME if is_wide and not side else _WIDEST, beside=side
        )
        status = bars.status(view, width, type)
        if self.menu_open:
            menu = bars.menu(self._menu_entries(), width, type)
            keys = bars.footer([("Esc", "close the menu")], width, type)
        else:
            menu, keys = [], bars.keys(view, width, type)
        name, gap = bars.name(type), BLANK.adjust_cell_length(2)
        title = bars.title(view, width, type, lead=BLANK if side else name + gap)
        for panel, lines in {
            "title": [title],
            "menu": menu,
            "status": status,
            "keys": [keys],
        }.items():
            panels[panel].paint_to_fit([indent + line for line in lines])
        panels["outline"].styles.width = side
        outline = bars.outline(steps, side, self.size.height - 1, type) if side else []
        panels["outline"].paint([gap + name, *outline])
        self.page.styles.offset = (indent.cell_length, 0)
        height = 0 if self.menu_open else self.size.height - 2 - len(status)
        self.page.styles.height = height
        if height > 0:
            self.page.show(view, width, height, type)

    def _menu_entries(self) -> list[bars.Key]:
        return [
            *((action.key, action.label) for action in self.view.actions),
            (_THEME_KEY, "light or dark"),
            (_MOUSE_KEY, "select text with the mouse" if self.uses_mouse else "use clicks"),
        ]


def _page_of(view: View) -> object:
    """Identify a page. A question can appear with no key pressed, when a run ends."""
    return view.serial, type(view.body.ask)
