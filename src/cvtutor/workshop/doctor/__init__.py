"""Checks that the lesson or a workshop can run on this machine. `cvtutor doctor` runs them."""

from typing import Literal, NamedTuple

Level = Literal["ok", "warning", "problem"]  # only a problem would stop a workshop


class Diagnosis(NamedTuple):
    """The result of one check."""

    level: Level
    topic: str
    text: str  # what was found, and how to fix it if needed
