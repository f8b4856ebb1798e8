"""The base classes of all screens."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from cvtutor.answers.records import LONGEST_ANSWER, Prediction, Record
from cvtutor.errors import InputError
from cvtutor.lesson.content.pages import SKIPPED, BasePage
from cvtutor.lesson.content.schema import Step
from cvtutor.lesson.session import Session, stamp
from cvtutor.lesson.view import Body, Field, Form, Move, Place, Turn
from cvtutor.render.blocks import Quote

P = TypeVar("P", bound=BasePage)
Fields = Mapping[str, str]


class Screen:
    """Something that the learner sees and can answer."""

    title = ""
    phase = 0  # a screen that asks several things in turn raises this for each
    longest = LONGEST_ANSWER
    error: InputError | None = None

    def body(self) -> Body:
        raise NotImplementedError

    def submit(self, fields: Fields) -> Move:
        """Take the answer. Raise InputError if the learner must correct it."""
        return Turn.NEXT

    def draft(self, fields: Fields) -> None:
        pass


class PageScreen(Screen, Generic[P]):
    """A screen that shows one page of a step."""

    held = False  # waiting for an instructor; `enter` looks again

    def __init__(self, session: Session, step: Step, page: P) -> None:
        self.session, self.step, self.page = session, step, page
        self.answers = session.answers
        self.stamp = stamp(step, page)
        self.title = page.title or step.title

    @property
    def place(self) -> Place:
        return Place(self.step.id, self.page.id)

    def applies(self) -> bool:
        """Whether the learner's earlier answers lead through this page."""
        return all(
            ((saved.choice if (saved := self.guess(question)) else None) or SKIPPED) in choices
            for question, choices in self.page.when.items()
        )

    def bars_the_way(self) -> bool:
        """Whether the step's later pages must wait for this one."""
        return False

    def enter(self) -> None:
        pass

    def skip(self) -> Move:
        return Turn.NEXT

    def turn_dial(self, number: int, clicks: int) -> None:
        pass

    def set_dial(self, number: int, typed: str) -> None:
        pass

    def guess(self, page_id: str) -> Prediction | None:
        return self.answers.latest(Prediction, self.step.id, page_id)

    def draft(self, fields: Fields) -> None:
        self.session.autosave.draft(self.step.id, self.page.id, fields)

    def form(self, question: str, fields: Sequence[Field], *, required: bool = False) -> Form:
        """Return a form that is filled in from the saved draft, if there is one."""
        draft = self.session.autosave.latest_draft(self.step.id, self.page.id)
        drafted = draft.fields if draft else {}
        filled = [field._replace(value=drafted.get(field.name, field.value)) for field in fields]
        return Form(question, filled, required)

    def keep(self, record: Record) -> bool:
        """Save an answer. Its draft is closed only once the answer is on the disk."""
        saved = self.session.autosave.record(record)
        if saved:
            self.draft({})
        return saved


def quoted_report(text: str, rows: int | None) -> Quote:
    return Quote(f"The report (from {rows:,} rows)" if rows else "The report", text)


def chosen(fields: Fields, options: Sequence[object]) -> int | None:
    """Return the index of the chosen option, or None if the answer is empty."""
    typed = fields.get("choice", "").strip()
    if not typed:
        return None
    if typed not in (str(number) for number in range(1, len(options) + 1)):
        raise InputError(f"Choose a number from 1 to {len(options)}.")
    return int(typed) - 1
