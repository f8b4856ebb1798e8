"""Fields to type in."""

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget
from textual.widgets import Static, TextArea

from cvtutor.errors import InputError
from cvtutor.text import printable
from cvtutor.tui.panel import Panel
from cvtutor.tui.typeset import Typesetter
from cvtutor.tutor.view import Field, Form

LONGEST_TEXT = 100_000  # far past any answer's limit; beyond it the editor would only slow down
_EDITING = {binding.key: binding.action for binding in Binding.make_bindings(TextArea.BINDINGS)}


class Editor(TextArea):
    def __init__(self, field: Field) -> None:
        super().__init__(
            printable(field.value),
            soft_wrap=field.tall,
            compact=not field.tall,
            highlight_cursor_line=False,
            placeholder=field.hint,
            classes="tall" if field.tall else "line",
        )
        self.field = field
        self.cursor_blink = False  # an idle screen sends nothing
        self.complaint = Panel(f"complaint-{field.name}")

    async def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Paste):
            self._type(event.text.replace("\r\n", "\n").replace("\r", "\n"))
        elif event.is_printable and event.character:
            self._type(event.character)
        elif event.key == "ctrl+j":
            self._type("\n")
        elif action := _EDITING.get(event.key):
            await self.run_action(action)

    def _type(self, text: str) -> None:
        if len(self.text) + len(text) > LONGEST_TEXT:
            raise InputError(
                f"That is too long: a field holds {LONGEST_TEXT:,} characters at most."
            )
        text = printable(text if self.field.tall else text.replace("\n", " "))
        edit = self.replace(text, *self.selection, maintain_selection_offset=False)
        self.move_cursor(edit.end_location)


class FormPanel(VerticalGroup):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.editors: list[Editor] = []
        self._active = 0
        self._question = Panel("question")

    def fields(self) -> dict[str, str]:
        return {editor.field.name: editor.text for editor in self.editors}

    async def build(self, form: Form | None) -> None:
        if self.editors:
            self.editors = []
            await self.remove_children()
        if form is None:
            return
        self.editors = [Editor(field) for field in form.fields]
        self._question = Panel("question")
        column = max((len(field.label) + 2 for field in form.fields if not field.tall), default=0)
        rows: list[Widget] = [self._question]
        for editor in self.editors:
            label = Static(Text(editor.field.label.ljust(column)), classes="label")
            rows += [
                editor if editor.field.tall else HorizontalGroup(label, editor),
                editor.complaint,
            ]
        await self.mount_all(rows)
        for editor in self.editors:
            editor.move_cursor(editor.document.end)
        self.activate(0)

    def show(
        self, form: Form, error: InputError | None, width: int, tall: int, type: Typesetter
    ) -> int:
        """Returns the lines taken. `tall` is how many a tall field gets, border included."""
        self._question.paint_to_fit(type.wrap([(form.question, "strong")], width))
        height = len(self._question.lines)
        at_fault = self._at_fault(error)
        for index, editor in enumerate(self.editors):
            complaint = [(str(error), "miss")] if error and index == at_fault else []
            lines = type.wrap(complaint, width, ("↑ ", "miss"))[:4] if complaint else []
            editor.complaint.paint_to_fit(lines)
            editor.styles.height = rows = tall if editor.field.tall else 1
            height += rows + len(lines)
        return height

    def go_to_fault(self, error: InputError) -> None:
        self.activate(self._at_fault(error))

    def activate(self, index: int) -> None:
        self._active = index % len(self.editors)
        self.screen.set_focus(self.editors[self._active], scroll_visible=False)

    async def take(self, event: events.Key | events.Paste) -> None:
        editor = self.editors[self._active]
        moves = {"tab": 1, "shift+tab": -1} | ({} if editor.field.tall else {"down": 1, "up": -1})
        if isinstance(event, events.Key) and event.key in moves:
            self.activate(self._active + moves[event.key])
        else:
            await editor.take(event)

    def _at_fault(self, error: InputError | None) -> int:
        names = [editor.field.name for editor in self.editors]
        return names.index(error.field) if error and error.field in names else self._active
