"""What the lesson needs from a workshop."""

from pathlib import Path
from typing import Protocol

from cvtutor.answers.history import Answers
from cvtutor.lesson.content.schema import Plan


class Workshop(Protocol):
    @property
    def audience(self) -> str:
        """Identifies this workshop, in this folder, with this instructor. Consent is tied to it."""

    @property
    def place(self) -> str:
        """The workshop's folder, for messages."""

    @property
    def greeting(self) -> str:
        """A few lines of prose that tell the learner what the instructor will see."""

    @property
    def first_visit(self) -> bool:
        """Whether the folder had no hand-in from this learner when they joined."""

    @property
    def plan(self) -> Plan: ...

    @property
    def example_report(self) -> str | None:
        """The instructor's report, which `own-report` starts from."""

    @property
    def example_data(self) -> tuple[Path, str] | None:
        """The instructor's table and its target column, which `own-data` starts from."""

    def holds(self, step: str, question: str) -> bool:
        """Return whether the instructor is holding back this question's answer."""

    def hand_in(self, answers: Answers) -> None:
        """Write the answers that this workshop may see. Raise OSError if that fails."""
