"""One field to type in."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widgets import TextArea

from cvtutor.errors import InputError
from cvtutor.frontends.textual.completion import complete_path
from cvtutor.frontends.textual.widgets.panel import Panel
from cvtutor.lesson.view import Field
from cvtutor.text import printable, shorten

LONGEST_TEXT = 100_000  # far past any answer's limit; beyond it the editor would only slow down
_MOST_LISTED = 8
_EDITING = {binding.key: binding.action for binding in Binding.make_bindings(TextArea.BINDINGS)}
_EDITING["ctrl+underscore"] = "undo"  # as in a shell, since Ctrl+Z suspends


class Editor(TextArea):
    def __init__(self, field: Field) -> None:
        hint = f"({printable(field.hint)})" if field.hint else ""  # unlike a value, in any colour
        super().__init__(
            printable(field.value),
            soft_wrap=field.tall,
            compact=not field.tall,
            highlight_cursor_line=False,
            placeholder=Content(hint),  # a string would be read as markup
            classes="tall" if field.tall else "line",
        )
        self.field = field
        self.cursor_blink = False  # an idle screen sends nothing
        self.complaint = Panel(f"complaint-{field.name}")

    def render_lines(self, crop: Region) -> list[Strip]:
        """Render nothing once removed. Textual can still ask, when pages turn quickly."""
        if self.is_attached:
            return super().render_lines(crop)
        return [Strip.blank(crop.width)] * crop.height

    async def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Paste):
            self._type(event.text.replace("\r\n", "\n").replace("\r", "\n"))
        elif event.is_printable and event.character:
            self._type(event.character)
        elif event.key == "ctrl+j":
            self._type("\n")
        elif action := _EDITING.get(event.key):
            await self.run_action(action)

    def move_cursor_to(self, x: int, y: int) -> None:
        """Move the cursor to a place on the screen."""
        offset = Offset(x - self.gutter_width, y) - self.content_region.offset + self.scroll_offset
        self.move_cursor(self.wrapped_document.offset_to_location(offset))

    def complete_path(self) -> str:
        """Complete the path in this field. Return a notice unless exactly one name matches."""
        text, names = complete_path(self.text)
        self.replace(printable(text), (0, 0), self.document.end)
        self.move_cursor(self.document.end)
        if len(names) == 1:
            return ""
        listed = "  ".join(map(shorten, names[:_MOST_LISTED]))
        more = f"  (and {len(names) - _MOST_LISTED:,} more)" if len(names) > _MOST_LISTED else ""
        return f"These names match: {listed}{more}" if names else "No file's name starts like that."

    def _type(self, text: str) -> None:
        if len(self.text) + len(text) > LONGEST_TEXT:
            raise InputError(
                f"That text is too long. A field holds at most {LONGEST_TEXT:,} characters."
            )
        text = printable(text if self.field.tall else text.replace("\n", " "))
        edit = self.replace(text, *self.selection, maintain_selection_offset=False)
        self.move_cursor(edit.end_location)
