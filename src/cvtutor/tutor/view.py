"""What a front end is asked to show. Only `Prose` holds markup; all other text is literal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cvtutor.errors import InputError
from cvtutor.plots import Plot, Snapshot


class Prose(NamedTuple):
    text: str


class Remark(NamedTuple):
    text: str


class Quote(NamedTuple):
    label: str
    text: str


class Pair(NamedTuple):
    left: Quote
    right: Quote


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]  # the first is the header


class Check(NamedTuple):
    verdict: str
    label: str
    detail: str


class Checklist(NamedTuple):
    checks: Sequence[Check]


class Code(NamedTuple):
    text: str


Block = Prose | Remark | Quote | Pair | Table | Checklist | Code


class Picture(NamedTuple):
    plots: Sequence[Plot]
    data: Snapshot
    started: float = 0.0  # when a first run began, on the monotonic clock, for it to fill in from


class Options(NamedTuple):
    """Answered with `{"choice": "2"}`. Nothing is selected to begin with."""

    question: str
    options: Sequence[str]


class Field(NamedTuple):
    name: str
    label: str
    hint: str = ""
    value: str = ""
    tall: bool = False
    many_lines: bool = False  # where input comes a line at a time, read on until an empty one


class Form(NamedTuple):
    """Answered with each field's text, by name."""

    question: str
    fields: Sequence[Field]


class Turn(Enum):
    STAY = auto()
    NEXT = auto()
    BACK = auto()
    SKIP_STEP = auto()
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


class Progress(NamedTuple):
    share: float | None  # None: there is no telling how far along it is
    text: str


@dataclass(frozen=True)
class Body:
    """The part of a view that a screen supplies."""

    blocks: Sequence[Block] = ()
    picture: Picture | None = None
    ask: Options | Form | None = None
    enter: str = "next"  # what Enter will do
    progress: Progress | None = None  # set while something is being computed
    caption: str = ""
    actions: Sequence[Action] = ()


@dataclass(frozen=True)
class View:
    serial: tuple[int, int]  # changes whenever what was typed or selected no longer applies
    title: str
    where: str
    is_aside: bool  # open over the lesson, like help
    body: Body
    actions: Sequence[Action]
    notice: str = ""
    error: InputError | None = None
