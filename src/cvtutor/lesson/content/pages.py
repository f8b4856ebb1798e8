"""The kinds of page that a step is made of. exercises/README.md explains them to authors."""

from typing import Literal

from cvtutor.render.authored import Content
from cvtutor.render.plots import Plot

SKIPPED = "skipped"


class BasePage(Content, frozen=True, kw_only=True, tag_field="kind"):
    id: str
    title: str = ""  # the step's, unless given
    text: str = ""
    when: dict[str, tuple[str, ...]] = {}  # question id -> the choices that lead here
    more: bool = False  # Enter passes it by, and `m` on the page before leads to it

    def templates(self) -> list[str]:
        """Its prose that is filled in from the step's run."""
        return []


class Illustrated(BasePage, frozen=True, kw_only=True):
    """A page whose plots give no result away."""

    plots: tuple[Plot, ...] = ()


class Read(Illustrated, frozen=True, kw_only=True, tag="read"):
    """Text, with nothing to answer."""

    keepsake: bool = False  # repeat it in the export


class Question(Illustrated, frozen=True, kw_only=True):
    """A page that asks for a guess."""

    question: str
    short: str = ""  # names the question in the table of guesses, which leaves it out otherwise
    outcome: str = ""  # the result in that table, if the right choice does not say enough


class Choice(Content, frozen=True, kw_only=True):
    id: str
    text: str
    brief: str = ""  # a shorter form of the text, for the table of guesses
    reply: str = ""
    misconception: str = ""  # for the instructor; empty when the choice is sound

    @property
    def label(self) -> str:
        return self.brief or self.text


class Choose(Question, frozen=True, kw_only=True, tag="choose"):
    choices: tuple[Choice, ...]
    answer: str = ""  # a template that gives the id of the right choice; empty for an opinion
    quotes_report: bool = False
    moral: str = ""  # with this, the reply comes at once, and not on a later page

    def templates(self) -> list[str]:
        return [self.outcome, self.answer, *(choice.reply for choice in self.choices)]

    def choice(self, choice_id: str | None) -> Choice | None:
        return next((choice for choice in self.choices if choice.id == choice_id), None)


class PickLine(Choose, frozen=True, kw_only=True, tag="pick-line"):
    """A choice between the lines fitted to the small data sets A and B."""


class PickTable(Choose, frozen=True, kw_only=True, tag="pick-table"):
    """Its choices are `room`, offered where an instructor brought a table, `file` and `example`."""


class PickSource(Choose, frozen=True, kw_only=True, tag="pick-source"):
    """Its choice `paragraph` is offered once the learner has one from their own table."""


class Range(Content, frozen=True, kw_only=True):
    """Guesses up to a value, which share a reply and a bar in a workshop's vote."""

    up_to: float
    text: str
    reply: str = ""
    misconception: str = ""


class Guess(Question, frozen=True, kw_only=True, tag="guess"):
    figure: str
    scale: Literal["correlation", "share"]
    ranges: tuple[Range, ...]

    def templates(self) -> list[str]:
        return [self.outcome, *(span.reply for span in self.ranges)]

    def range_of(self, value: float) -> Range:
        return next((span for span in self.ranges if value <= span.up_to), self.ranges[-1])


class Duel(Question, frozen=True, kw_only=True, tag="duel"):
    rounds: int
    seed: int
    afterwards: str

    def round_id(self, number: int) -> str:
        return f"{self.id}-{number}"


class Revealing(BasePage, frozen=True, kw_only=True):
    reveals: tuple[str, ...] = ()  # the questions that it answers


class Points(Revealing, frozen=True, kw_only=True, tag="points"):
    """The small data sets A and B, or one of them, with their fitted lines."""

    data_sets: tuple[Literal["A", "B"], ...]
    true_line: bool = False
    hold_out: bool = False  # Left and Right hold out one point at a time


class Dials(Revealing, frozen=True, kw_only=True, tag="dials"):
    """A dozen points whose tilt and scatter the learner turns. `text` stands until they do."""

    on_tilt: str
    on_scatter: str
    on_fooled: str  # at a near-perfect score for a bad fit


class SettingDial(Content, frozen=True, kw_only=True):
    """A setting that Left and Right turn through these values, running again each time."""

    setting: str
    values: tuple[int | float, ...]


class Show(Revealing, frozen=True, kw_only=True, tag="show"):
    plots: tuple[Plot, ...] = ()
    figures: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    code: str = ""
    study: str = ""  # in place of the step's
    dial: SettingDial | None = None

    def templates(self) -> list[str]:
        return [self.text, *(cell for row in self.table for cell in row)]


class Adjust(BasePage, frozen=True, kw_only=True, tag="adjust"):
    settings: tuple[str, ...]


class Runs(BasePage, frozen=True, kw_only=True, tag="runs"):
    figures: tuple[str, ...]


class Recap(BasePage, frozen=True, kw_only=True, tag="recap"):
    pass


class FirstAndLast(BasePage, frozen=True, kw_only=True, tag="first-and-last"):
    """The learner's first and last rewrite of the lesson's report, above the text."""


class WhatNext(BasePage, frozen=True, kw_only=True, tag="what-next"):
    """The last page. It offers the remaining steps, the lab, and leaving."""


class Lab(BasePage, frozen=True, kw_only=True, tag="lab"):
    pass


class Write(BasePage, frozen=True, kw_only=True, tag="write"):
    checklist: bool = True


class Feedback(BasePage, frozen=True, kw_only=True, tag="feedback"):
    pass


class ModelAnswer(BasePage, frozen=True, kw_only=True, tag="model-answer"):
    pass


class BeforeAfter(BasePage, frozen=True, kw_only=True, tag="before-after"):
    before: str = ""  # the step whose first rewrite is the "before"; the report itself if empty


class ExampleReport(BasePage, frozen=True, kw_only=True, tag="example-report"):
    """Only in a workshop whose instructor brought one."""

    instead_of: str  # the question of where to find a report, which taking this one settles


class PasteReport(BasePage, frozen=True, kw_only=True, tag="paste-report"):
    pass


class OpenReport(BasePage, frozen=True, kw_only=True, tag="open-report"):
    pass


class PickReport(BasePage, frozen=True, kw_only=True, tag="pick-report"):
    pass


class OpenTable(BasePage, frozen=True, kw_only=True, tag="open-table"):
    pass


class PickGroups(BasePage, frozen=True, kw_only=True, tag="pick-groups"):
    pass


class TypeModel(BasePage, frozen=True, kw_only=True, tag="type-model"):
    pass


class OwnResult(BasePage, frozen=True, kw_only=True, tag="own-result"):
    part: Literal["score", "scatter", "distances", "paragraph"]
    reveals: tuple[str, ...] = ()


class PlanHoldout(BasePage, frozen=True, kw_only=True, tag="plan-holdout"):
    """A form that works out how many held-out rows a score needs."""

    from_report: bool = False  # start from the metric, figure and rows of the learner's report


class ScorePredictions(BasePage, frozen=True, kw_only=True, tag="score-predictions"):
    """Scores a file of the learner's predictions on held-out rows."""

    from_report: bool = False  # use the metric of the learner's report


class FinishedReport(BasePage, frozen=True, kw_only=True, tag="finished-report"):
    """The learner's rewrite, followed by a sentence about the fitted model."""


class CompareOwnModels(BasePage, frozen=True, kw_only=True, tag="compare-own-models"):
    """Compares two procedures on the table that the learner chose in `own-data`."""


class CompareScores(BasePage, frozen=True, kw_only=True, tag="compare-scores"):
    pass


class Card(BasePage, frozen=True, kw_only=True, tag="card"):
    question: str


class Quiz(BasePage, frozen=True, kw_only=True, tag="quiz"):
    twin: str  # the step that has the parallel question, under the same id
    topic: str
    question: str
    choices: tuple[Choice, ...]
    moral: str

    @property
    def sound(self) -> Choice:
        return next(choice for choice in self.choices if not choice.misconception)


class QuizAnswers(BasePage, frozen=True, kw_only=True, tag="quiz-answers"):
    pass


Page = (
    Read
    | Choose
    | Guess
    | Duel
    | PickLine
    | Points
    | Dials
    | Show
    | Adjust
    | Runs
    | Recap
    | FirstAndLast
    | WhatNext
    | Lab
    | Write
    | Feedback
    | ModelAnswer
    | BeforeAfter
    | ExampleReport
    | PasteReport
    | OpenReport
    | PickReport
    | PickSource
    | PickTable
    | OpenTable
    | PickGroups
    | TypeModel
    | OwnResult
    | PlanHoldout
    | ScorePredictions
    | FinishedReport
    | CompareOwnModels
    | CompareScores
    | Card
    | Quiz
    | QuizAnswers
)
