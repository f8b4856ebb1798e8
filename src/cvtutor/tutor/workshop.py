"""What the lesson needs from a workshop."""

from typing import Protocol

from cvtutor.store.answers import Answers


class Workshop(Protocol):
    @property
    def greeting(self) -> str:
        """Tells the learner what the instructor will see. Prose, of a few lines."""

    @property
    def first_visit(self) -> bool: ...

    def holds(self, step: str, question: str) -> bool:
        """Whether the instructor, still present, is holding back this question's answer."""

    def hand_in(self, answers: Answers) -> None:
        """Raises OSError if the workshop's folder refuses."""
