"""Fields to type in."""

from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widget import Widget
from textual.widgets import Static

from cvtutor.errors import InputError
from cvtutor.frontends.textual.typeset import BLANK, Typesetter
from cvtutor.frontends.textual.widgets.panel import Panel
from cvtutor.lesson.view import Form

if TYPE_CHECKING:
    from cvtutor.frontends.textual.widgets.editor import Editor

_LOWEST_EDITOR, _TALLEST_EDITOR = 4, 8


class FormPanel(VerticalGroup):
    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.editors: list[Editor] = []
        self._labels: list[Static] = []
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
        from cvtutor.frontends.textual.widgets.editor import Editor  # most first screens need none

        self.editors = [Editor(field) for field in form.fields]
        self._question = Panel("question")
        column = max((len(field.label) + 2 for field in form.fields if not field.tall), default=0)
        rows: list[Widget] = [self._question]
        self._labels = [Static(Text(f.label.ljust(column)), classes="label") for f in form.fields]
        for editor, label in zip(self.editors, self._labels, strict=True):
            rows += [
                editor if editor.field.tall else HorizontalGroup(label, editor),
                editor.complaint,
            ]
        await self.mount_all(rows)
        for editor in self.editors:
            editor.move_cursor(editor.document.end)
        self.activate(0)

    def show(
        self, form: Form, error: InputError | None, width: int, spare: int, type: Typesetter
    ) -> int:
        """Paint the form and return its height. `spare` is how many lines are free to use."""
        tall = max(_LOWEST_EDITOR, min(_TALLEST_EDITOR, spare))
        gap = [BLANK] if spare > 1 and not form.fields[0].tall else []
        self._question.paint_to_fit([*type.wrap([(form.question, "strong")], width), *gap])
        height = len(self._question.lines)
        at_fault = self._at_fault(error)
        is_roomy = spare - tall * form.fields[0].tall >= len(form.fields) + 2
        for index, editor in enumerate(self.editors):
            complaint = [(str(error), "miss")] if error and index == at_fault else []
            lines = type.wrap(complaint, width, ("↑ ", "miss"))[:4] if complaint else []
            if is_roomy and not (lines or editor.field.tall or editor is self.editors[-1]):
                lines = [BLANK]  # or the fields would look like one box
            editor.complaint.paint_to_fit(lines)
            editor.styles.height = rows = tall if editor.field.tall else 1
            height += rows + len(lines)
        return height

    def go_to_fault(self, error: InputError) -> None:
        self.activate(self._at_fault(error))

    def activate(self, index: int) -> None:
        self._active = index % len(self.editors)
        for number, label in enumerate(self._labels):
            label.set_class(number == self._active, "active")
        self.screen.set_focus(self.editors[self._active], scroll_visible=False)

    def click(self, x: int, y: int) -> None:
        """Put the cursor at this place on the screen, if it is in a field."""
        if editor := self._editor_at(x, y):
            self.activate(self.editors.index(editor))
            editor.move_cursor_to(x, y)

    def wheel(self, x: int, y: int, notches: int) -> bool:
        """Scroll the field at this place on the screen, and return whether there is one."""
        if editor := self._editor_at(x, y):
            (editor.action_cursor_down if notches > 0 else editor.action_cursor_up)()
        return editor is not None

    async def take(self, event: events.Key | events.Paste) -> str:
        """Act on a key or a paste. Return a notice for the learner, if there is one."""
        editor = self.editors[self._active]
        if isinstance(event, events.Key) and event.key == "tab" and editor.field.is_path:
            before, notice = editor.text, editor.complete_path()
            if len(self.editors) == 1 or editor.text != before:
                return notice
        moves = {"tab": 1, "shift+tab": -1} | ({} if editor.field.tall else {"down": 1, "up": -1})
        if isinstance(event, events.Key) and event.key in moves:
            self.activate(self._active + moves[event.key])
        else:
            await editor.take(event)
        return ""

    def _editor_at(self, x: int, y: int) -> "Editor | None":
        return next((editor for editor in self.editors if editor.region.contains(x, y)), None)

    def _at_fault(self, error: InputError | None) -> int:
        names = [editor.field.name for editor in self.editors]
        return names.index(error.field) if error and error.field in names else self._active
