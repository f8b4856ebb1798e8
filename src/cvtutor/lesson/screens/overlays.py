"""Screens that belong to no step: the welcome, help, the list of steps and the like."""

from collections.abc import Sequence

from cvtutor import studies
from cvtutor.lesson import content
from cvtutor.lesson.screens.base import Fields, Screen, chosen
from cvtutor.lesson.session import Session
from cvtutor.lesson.view import Body, Move, Options, Place, Turn
from cvtutor.render.blocks import Block, Code, Picture, Prose
from cvtutor.render.plots.banner import Banner
from cvtutor.studies.result import Result


class TextOverlay(Screen):
    def __init__(self, title: str, blocks: Sequence[Block]) -> None:
        self.title, self._blocks = title, blocks

    def body(self) -> Body:
        return Body(self._blocks, enter="close")


class Welcome(Screen):
    """A new learner's first screen, where they choose a plan."""

    title = "Welcome"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._plans = [content.plan(name) for name in content.outline().offered]

    def body(self) -> Body:
        ask = Options(
            "Which course would you like to take?",
            [f"{plan.title} (about {plan.minutes} minutes)" for plan in self._plans],
            details=[plan.summary for plan in self._plans],
        )
        blocks: list[Block] = [Picture([Banner()], Result()), Prose(content.reference().welcome)]
        return Body(blocks, ask=ask, enter="start")

    def submit(self, fields: Fields) -> Move:
        if (index := chosen(fields, self._plans)) is not None:
            self._session.choose_plan(self._plans[index])
        return Place(self._session.resume_step())


def help_text() -> TextOverlay:
    return TextOverlay("Help", [Prose(content.reference().help)])


def glossary() -> TextOverlay:
    terms = sorted(content.reference().glossary.items(), key=lambda entry: entry[0].lower()[:-1])
    return TextOverlay("Glossary", [Prose(f"**{term}** {text}") for term, text in terms])


def credits() -> TextOverlay:
    return TextOverlay("Credits", [Prose(content.reference().credits)])


def code(study: str) -> TextOverlay:
    note = "This script runs the same experiment. cvtutor uses a faster version of it."
    return TextOverlay("The code", [Prose(note), Code(studies.plain_source(study))])


class StepList(Screen):
    title = "Steps"

    def __init__(self, session: Session, here: str) -> None:
        self._session, self._here = session, here
        self._steps = list(dict.fromkeys([*session.route, *content.default_plan().steps]))

    def body(self) -> Body:
        finished = self._session.answers.finished_steps()
        options = [
            content.title(step)
            + ("  ✓" if step in finished else "")
            + ("  (you are here)" if step == self._here else "")
            + ("  (after the last step)" if step == content.outline().ending else "")
            + ("" if step in self._session.route else "  (not in this plan)")
            for step in self._steps
        ]
        ask = Options("Which step would you like to go to?", options, required=False)
        return Body(ask=ask, enter="go")

    def submit(self, fields: Fields) -> Move:
        index = chosen(fields, self._steps)
        return Turn.NEXT if index is None else Place(self._steps[index])
