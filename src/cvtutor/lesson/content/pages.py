"""The kinds of page that a step is made of. exercises/README.md explains them to authors."""

from typing import Literal

from cvtutor.render.authored import Content
from cvtutor.render.plots import Plot

SKIPPED = "skipped"


class BasePage(Content, frozen=True, kw_only=True, tag_field="kind"):
    """The fields that every page has."""

    id: str
    title: str = ""  # the step's, unless given
    text: str = ""
    when: dict[str, tuple[str, ...]] = {}  # question id -> the choices that lead here
    more: bool = False  # optional: Enter skips it, and `m` on the page before opens it

    def templates(self) -> list[str]:
        """Return the page's texts that are filled in from the step's run."""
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
    """One option of a question."""

    id: str
    text: str
    brief: str = ""  # a shorter form of the text, for the table of guesses
    reply: str = ""
    misconception: str = ""  # for the instructor; empty when the choice is sound

    @property
    def label(self) -> str:
        return self.brief or self.text


class Choose(Question, frozen=True, kw_only=True, tag="choose"):
    """A question with options."""

    choices: tuple[Choice, ...]
    answer: str = ""  # a template that gives the id of the right choice; empty for an opinion
    close: str = ""  # a template that gives the ids of choices that are nearly right
    quotes_report: bool = False
    moral: str = ""  # with this, the feedback comes at once instead of on a later page

    def templates(self) -> list[str]:
        return [self.outcome, self.answer, self.close, *(choice.reply for choice in self.choices)]

    def choice(self, choice_id: str | None) -> Choice | None:
        return next((choice for choice in self.choices if choice.id == choice_id), None)


class PickLine(Choose, frozen=True, kw_only=True, tag="pick-line"):
    """A choice between the lines fitted to the small data sets A and B."""


class PickTable(Choose, frozen=True, kw_only=True, tag="pick-table"):
    """A choice of table: the instructor's (`room`), a `file`, or the `example`."""


class PickSource(Choose, frozen=True, kw_only=True, tag="pick-source"):
    """A choice of report. `paragraph` is offered once the learner has audited a table."""


class Range(Content, frozen=True, kw_only=True):
    """The guesses up to a value. They share a reply, and a bar in a workshop's vote."""

    up_to: float
    text: str
    reply: str = ""
    misconception: str = ""


class Guess(Question, frozen=True, kw_only=True, tag="guess"):
    """A question whose answer is one of the run's figures."""

    figure: str
    scale: Literal["correlation", "share"]
    ranges: tuple[Range, ...]

    def templates(self) -> list[str]:
        return [self.outcome, *(span.reply for span in self.ranges)]

    def range_of(self, value: float) -> Range:
        return next((span for span in self.ranges if value <= span.up_to), self.ranges[-1])


class Duel(Question, frozen=True, kw_only=True, tag="duel"):
    """A game in which the learner picks the better of two models from their CV errors."""

    rounds: int
    seed: int
    afterwards: str

    def round_id(self, number: int) -> str:
        return f"{self.id}-{number}"


class Revealing(BasePage, frozen=True, kw_only=True):
    """A page that can answer earlier questions."""

    reveals: tuple[str, ...] = ()  # the questions that it answers


class Points(Revealing, frozen=True, kw_only=True, tag="points"):
    """The small data sets A and B, or one of them, with their fitted lines."""

    data_sets: tuple[Literal["A", "B"], ...]
    true_line: bool = False
    hold_out: bool = False  # Left and Right hold out one point at a time


class Dials(Revealing, frozen=True, kw_only=True, tag="dials"):
    """Twelve points with dials for tilt and scatter. `text` sets the learner's task."""

    on_tilt: str
    on_scatter: str
    on_fooled: str  # for an almost perfect CV error and a bad model


class SettingDial(Content, frozen=True, kw_only=True):
    """A dial that moves a setting through these values, and runs the study again each time."""

    setting: str
    values: tuple[int | float, ...]


class Show(Revealing, frozen=True, kw_only=True, tag="show"):
    """The step's run, with its plots and its explanation."""

    plots: tuple[Plot, ...] = ()
    figures: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    code: str = ""
    study: str = ""  # in place of the step's
    dial: SettingDial | None = None

    def templates(self) -> list[str]:
        return [self.text, *(cell for row in self.table for cell in row)]


class Adjust(BasePage, frozen=True, kw_only=True, tag="adjust"):
    """A form for changing the settings of a lab question."""

    settings: tuple[str, ...]


class Runs(BasePage, frozen=True, kw_only=True, tag="runs"):
    """The latest runs of a lab question, side by side."""

    figures: tuple[str, ...]


class Recap(BasePage, frozen=True, kw_only=True, tag="recap"):
    """The learner's guesses, beside the results."""


class FirstAndLast(BasePage, frozen=True, kw_only=True, tag="first-and-last"):
    """The learner's first and last rewrite of the lesson's report, below the text."""


class WhatNext(BasePage, frozen=True, kw_only=True, tag="what-next"):
    """The last page. It offers the remaining steps, the lab, and leaving."""


class Lab(BasePage, frozen=True, kw_only=True, tag="lab"):
    """The list of the lab's questions."""


class Write(BasePage, frozen=True, kw_only=True, tag="write"):
    """An editor for rewriting the report."""


class Feedback(BasePage, frozen=True, kw_only=True, tag="feedback"):
    """The coach's feedback on the latest rewrite."""


class ModelAnswer(BasePage, frozen=True, kw_only=True, tag="model-answer"):
    """A good rewrite of the report, to compare with the learner's."""


class BeforeAfter(BasePage, frozen=True, kw_only=True, tag="before-after"):
    """The report, beside the learner's last rewrite of it."""


class ExampleReport(BasePage, frozen=True, kw_only=True, tag="example-report"):
    """The instructor's own report, in a workshop that has one."""

    instead_of: str  # the question of where to find a report, which taking this one settles


class PasteReport(BasePage, frozen=True, kw_only=True, tag="paste-report"):
    """An editor for pasting a report."""


class OpenReport(BasePage, frozen=True, kw_only=True, tag="open-report"):
    """A form for choosing a sentence from one of the learner's files."""


class PickReport(BasePage, frozen=True, kw_only=True, tag="pick-report"):
    """A choice among the invented reports."""


class OpenTable(BasePage, frozen=True, kw_only=True, tag="open-table"):
    """A form for the learner's table and its target."""


class PickGroups(BasePage, frozen=True, kw_only=True, tag="pick-groups"):
    """A question about which of the table's rows belong together."""


class TypeModel(BasePage, frozen=True, kw_only=True, tag="type-model"):
    """A form for naming the learner's own model."""


class OwnResult(BasePage, frozen=True, kw_only=True, tag="own-result"):
    """One part of the audit of the learner's table."""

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
    """A form that compares procedures by their fold scores."""


class Card(BasePage, frozen=True, kw_only=True, tag="card"):
    """A short note for the instructor."""

    question: str


class Quiz(BasePage, frozen=True, kw_only=True, tag="quiz"):
    """A quiz question. Its answer is shown only after the last quiz."""

    twin: str  # the step that has the parallel question, under the same id
    topic: str
    question: str
    choices: tuple[Choice, ...]
    moral: str

    @property
    def sound(self) -> Choice:
        return next(choice for choice in self.choices if not choice.misconception)


class QuizAnswers(BasePage, frozen=True, kw_only=True, tag="quiz-answers"):
    """The answers to the quiz."""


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
