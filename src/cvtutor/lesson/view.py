"""What a front end is asked to show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cvtutor.errors import InputError
from cvtutor.render.blocks import Block, Dial, Picture


class Options(NamedTuple):
    """Answered with `{"choice": "2"}`. Nothing is selected to begin with."""

    question: str
    options: Sequence[str]
    required: bool = True  # the full screen refuses Enter until an option is selected


class Field(NamedTuple):
    name: str
    label: str
    hint: str = ""
    value: str = ""
    tall: bool = False
    many_lines: bool = False  # where input comes a line at a time, read on until an empty one
    is_path: bool = False  # Tab completes the names of files


class Form(NamedTuple):
    """Answered with each field's text, by name."""

    question: str
    fields: Sequence[Field]
    required: bool = False  # the full screen refuses Enter while every field is empty


class Turn(Enum):
    STAY = auto()
    NEXT = auto()
    BACK = auto()
    RESUME = auto()  # leave the lab, or the course if there is nothing to go back to
    QUIT = auto()


class Place(NamedTuple):
    step: str
    page: str = ""


Move = Turn | Place


class Action(NamedTuple):
    key: str
    label: str
    do: Callable[[], Move | None]
    prominent: bool = True  # worth a place in the footer, as well as in the menu
    offer: str = ""  # what it leads to, where that deserves a line of its own


class Progress(NamedTuple):
    share: float | None  # None: there is no telling how far along it is
    text: str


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
    serial: tuple[int, int]  # changes whenever what was typed or selected no longer applies
    title: str
    where: str
    pages: tuple[int, int]  # how far through the step, and its length
    is_overlay: bool  # open over the lesson, like help
    body: Body
    actions: Sequence[Action]
    notice: str = ""
    error: InputError | None = None
