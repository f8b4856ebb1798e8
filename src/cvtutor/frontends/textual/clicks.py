"""What a click can land on. A target travels in the style of the text that stands for it."""

from typing import NamedTuple

from textual.strip import Strip


class KeyTarget(NamedTuple):
    """A key's name in the footer or the menu. A click presses the key."""

    key: str


class OptionTarget(NamedTuple):
    number: int  # from 0


class DialTarget(NamedTuple):
    """A dial's line. Its track is `cells` wide and begins at column `start` of the panel."""

    label: str
    start: int
    cells: int


class StepTarget(NamedTuple):
    step: str


Target = KeyTarget | OptionTarget | DialTarget | StepTarget


def clickable(line: Strip, target: Target) -> Strip:
    return line.apply_meta({"target": target})


def target_at(line: Strip, column: int) -> Target | None:
    """Return the target at this column of the line, if there is one."""
    styles = (segment.style for segment in line.crop(column, column + 1))
    return next((style.meta.get("target") for style in styles if style), None)
