"""The result of one check."""

from typing import Literal, NamedTuple

Level = Literal["ok", "warning", "problem"]  # only a problem would stop a workshop


class Diagnosis(NamedTuple):
    level: Level
    topic: str
    text: str  # what was found, and how to fix it if needed
