"""What a front end is asked to show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cvtutor.errors import InputError
from cvtutor.render.blocks import Block, Dial, Picture


class Options(NamedTuple):
    """A question with numbered options. It is answered with `{"choice": "2"}`."""

    question: str
    options: Sequence[str]
    required: bool = True  # the full screen refuses Enter until an option is selected
    details: Sequence[str] = ()  # a sentence to show under each option


class Field(NamedTuple):
    """One place to type in a form."""

    name: str
    label: str
    hint: str = ""
    value: str = ""
    tall: bool = False
    many_lines: bool = False  # plain mode keeps reading until an empty line
    is_path: bool = False  # Tab completes the names of files


class Form(NamedTuple):
    """A question with fields. It is answered with each field's text, by name."""

    question: str
    fields: Sequence[Field]
    required: bool = False  # the full screen refuses Enter while every field is empty


class Turn(Enum):
    """A move relative to the current page."""

    STAY = auto()
    NEXT = auto()
    BACK = auto()
    RESUME = auto()  # return from the lab to the learner's place in the plan
    QUIT = auto()


class Place(NamedTuple):
    """A page of a step. An empty page means the step's first."""

    step: str
    page: str = ""


Move = Turn | Place


class Action(NamedTuple):
    """Something that one key does."""

    key: str
    label: str
    do: Callable[[], Move | None]
    prominent: bool = True  # shown in the footer as well as in the menu
    offer: str = ""  # the title of the extra page that it opens, shown above the footer


class Progress(NamedTuple):
    share: float | None  # None if the share that is done is unknown
    text: str


class OutlineEntry(NamedTuple):
    """A step of the plan, as the outline lists it."""

    step: str
    title: str
    is_finished: bool
    is_current: bool


@dataclass(frozen=True)
class Body:
    """The part of a view that a screen supplies."""

    blocks: Sequence[Block] = ()
    ask: Options | Form | None = None
    enter: str = "next"  # what Enter will do
    progress: Progress | None = None  # set while something is being computed
    caption: str = ""
    actions: Sequence[Action] = ()

    @property
    def picture(self) -> Picture | None:
        return next((block for block in self.blocks if isinstance(block, Picture)), None)

    @property
    def dials(self) -> list[Dial]:
        return [block for block in self.blocks if isinstance(block, Dial)]


@dataclass(frozen=True)
class View:
    """Everything that a front end shows at one moment."""

    serial: tuple[int, int]  # changes whenever what was typed or selected no longer applies
    title: str
    where: str
    pages: tuple[int, int]  # the page's number within its step, and the number of pages
    is_overlay: bool  # open over the lesson, as help is
    body: Body
    actions: Sequence[Action]
    notice: str = ""
    error: InputError | None = None
