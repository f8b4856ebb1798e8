"""The pieces that a page or a command's output is made of, before any layout.

Only `Prose` and `Verdict` hold markup. The text of every other block is shown as it is.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:  # `check` draws nothing, and should not wait for these
    from cvtutor.render.plots import BasePlot
    from cvtutor.studies.result import Result


class Prose(NamedTuple):
    """An author's text, with paragraphs, bullets and emphasis. Never put a user's text here."""

    text: str


class Verdict(NamedTuple):
    """An author's feedback on an answer. The outcome decides its colour and its symbol."""

    outcome: Literal["right", "close", "wrong", "neutral"]
    text: str


class Remark(NamedTuple):
    """Plain text."""

    text: str


class Quote(NamedTuple):
    """Someone's text under a label. Each occurrence of a string in `marked` is highlighted."""

    label: str
    text: str
    marked: Sequence[str] = ()

    def parts(self) -> Iterator[tuple[str, bool]]:
        """Yield the text in order, each part with whether it is highlighted."""
        longest_first = sorted(filter(None, self.marked), key=len, reverse=True)
        pattern = f"({'|'.join(map(re.escape, longest_first))})"
        parts = re.split(pattern, self.text) if longest_first else [self.text]
        return ((part, index % 2 == 1) for index, part in enumerate(parts))


class Pair(NamedTuple):
    """Two quotations side by side."""

    left: Quote
    right: Quote


class Table(NamedTuple):
    """Rows of cells. The first row is the header."""

    rows: Sequence[Sequence[str]]


class Check(NamedTuple):
    """One line of a checklist. The verdict is `met`, `missed` or `unsure`."""

    verdict: str
    label: str
    detail: str


class Checklist(NamedTuple):
    checks: Sequence[Check]


class Code(NamedTuple):
    """Text whose lines are never wrapped."""

    text: str


class Picture(NamedTuple):
    """Plots of one result, side by side."""

    plots: "Sequence[BasePlot]"
    data: "Result"
    started: float = 0.0  # when the animation began, by `time.monotonic`; 0 for no animation


class Dial(NamedTuple):
    """A value that the learner changes with the arrow keys or the mouse."""

    label: str
    shown: str
    position: float  # from 0 to 1
    hint: str  # what may be typed in plain mode
    upright: bool = False  # turned by Up and Down instead of Left and Right
    values: Sequence[float] = ()  # every value from left to right, so that a click can set one


Block = Dial | Prose | Verdict | Remark | Quote | Pair | Table | Checklist | Code | Picture
