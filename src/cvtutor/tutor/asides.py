"""Screens that open over the lesson and close again: help, the step list and the like."""

from collections.abc import Sequence

from cvtutor import studies
from cvtutor.lessons import content
from cvtutor.tutor.desk import Desk
from cvtutor.tutor.screens.base import Fields, Screen, chosen
from cvtutor.tutor.view import Block, Body, Code, Move, Options, Place, Prose, Turn


class Leaflet(Screen):
    def __init__(self, title: str, blocks: Sequence[Block]) -> None:
        self.title, self._blocks = title, blocks

    def body(self) -> Body:
        return Body(self._blocks, enter="close")


def help_leaflet() -> Leaflet:
    return Leaflet("Help", [Prose(content.reference().help)])


def glossary() -> Leaflet:
    terms = content.reference().glossary
    return Leaflet("Glossary", [Prose(f"**{term}** {text}") for term, text in terms.items()])


def credits() -> Leaflet:
    return Leaflet("Credits", [Prose(content.reference().credits)])


def code(study: str) -> Leaflet:
    note = "The plain version of this experiment. cvtutor's is faster, and is tested against it."
    return Leaflet("The code", [Prose(note), Code(studies.plain_source(study))])


class StepList(Screen):
    title = "Steps"

    def __init__(self, desk: Desk, here: str) -> None:
        self._desk, self._here = desk, here

    def body(self) -> Body:
        finished = self._desk.answers.finished_steps()
        options = [
            content.step(step).title
            + ("  ✓" if step in finished else "")
            + ("  (you are here)" if step == self._here else "")
            for step in self._desk.route
        ]
        return Body(
            ask=Options("Go to", options), enter="go", caption="Enter alone closes the list."
        )

    def submit(self, fields: Fields) -> Move:
        index = chosen(fields, self._desk.route)
        return Turn.NEXT if index is None else Place(self._desk.route[index])
