"""The saved-answer format, described in docs/saved-answers.md.

Every released version of these shapes must stay readable: add fields with defaults, or raise
FORMAT and migrate.
"""

import os
from datetime import UTC, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from cvtutor.studies.result import Result
from cvtutor.studies.settings import SavedSettings

FORMAT = 3
LONGEST_ANSWER = 5_000

# An audience is whoever a hand-in is made for: one workshop, or one of these two.
SENT_FILE = "file"  # whoever receives the output of `export --hand-in`
OLD_SWITCH = ""  # formats 1 and 2 had one switch for all workshops

# These end up in file names, so an imported file must not be able to put a path in them.
Slug = Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,48}\Z")]
AnswerText = Annotated[str, Meta(max_length=LONGEST_ANSWER)]
Moment = Annotated[datetime, Meta(tz=True)]
Figures = dict[str, float | list[float | None] | None]  # None: undefined in this run
Verdict = Literal["met", "missed", "unsure"]


def now() -> datetime:
    return datetime.now(UTC)


def microseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1_000_000)


def new_id() -> str:
    return os.urandom(10).hex()


class BaseItem(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """What every saved file has: when it was saved, and on which page."""

    format: int = FORMAT
    at: Moment = field(default_factory=now)
    order: int = 0  # from `Store.stamped`; format 1 had none
    step: Slug
    page: Slug

    @property
    def recency(self) -> int:
        """The key that sorts items from oldest to newest. Format 1 stored only the time."""
        return self.order or microseconds(self.at)


class BaseRecord(BaseItem, frozen=True, kw_only=True):
    """An item that is written once and never changed."""

    id: Slug = field(default_factory=new_id)
    private: bool = False  # left out of hand-ins unless the learner shares it
    saved_in: str = ""  # for a private record, the workshop that the learner was in (its audience)


class Prediction(BaseRecord, frozen=True, kw_only=True, tag="prediction"):
    """The learner's answer to a question, with the wording that they saw."""

    question: str
    answer: str | None  # None: skipped
    choice: str | None = None
    value: float | None = None
    hindsight: bool = False  # made after its answer had been shown
    form: str = ""  # in a quiz, the step whose wording was asked


class Setup(BaseRecord, frozen=True, kw_only=True, tag="setup"):
    """The settings or seed that the learner chose for a step's experiment."""

    settings: SavedSettings


class Run(BaseRecord, frozen=True, kw_only=True, tag="run"):
    """The settings and the figures of an experiment that has run."""

    study: str
    settings: SavedSettings
    figures: Figures
    errors: Figures = {}
    notes: dict[str, str] = {}

    @classmethod
    def of(cls, result: Result, *, step: str, page: str, private: bool) -> "Run":
        return cls(
            step=step,
            page=page,
            private=private,
            study=result.study,
            settings=dict(result.settings),
            figures=dict(result.figures),
            errors=dict(result.errors),
            notes=dict(result.notes),
        )

    @property
    def result(self) -> Result:
        """The result without its plotted points, which the seed can produce again."""
        return Result(
            study=self.study,
            settings=self.settings,
            figures=self.figures,
            errors=self.errors,
            notes=self.notes,
        )


class Report(BaseRecord, frozen=True, kw_only=True, tag="report"):
    """The sentence that the learner chose to work on."""

    text: AnswerText
    rows: int | None = None
    bank_id: str | None = None


class Rewrite(BaseRecord, frozen=True, kw_only=True, tag="rewrite"):
    """A report in the learner's words, with the coach's verdict on each criterion."""

    original: AnswerText
    text: AnswerText
    criteria: dict[str, Verdict]


class Overrule(BaseRecord, frozen=True, kw_only=True, tag="overrule"):
    """The learner's own verdict on one criterion of a rewrite."""

    rewrite: Slug
    criterion: str
    verdict: Verdict


class Calculation(BaseRecord, frozen=True, kw_only=True, tag="calculation"):
    """What the learner typed into a calculator, and its result in words."""

    fields: dict[str, str]
    summary: str


class Note(BaseRecord, frozen=True, kw_only=True, tag="note"):
    """A free-text answer, such as a workshop's closing card."""

    question: str
    text: str


class Sharing(BaseRecord, frozen=True, kw_only=True, tag="sharing"):
    """The learner's choice to show their private records to one audience, or to stop."""

    step: Slug = "sharing"
    page: Slug = "sharing"
    shared: bool
    audience: str = OLD_SWITCH
    place: str = ""  # the workshop's folder, for messages

    def withdrawn(self) -> "Sharing":
        """Return a new record that turns sharing off for the same audience."""
        return Sharing(shared=False, audience=self.audience, place=self.place)


class Shown(BaseRecord, frozen=True, kw_only=True, tag="shown"):
    """The answer to the question on `page` has been on screen."""

    settings: SavedSettings = {}  # of the run that gave it


class PlanChoice(BaseRecord, frozen=True, kw_only=True, tag="plan"):
    """The plan that the learner follows from now on."""

    name: str  # empty for a plan from a file, which `steps` stands for
    steps: list[Slug]


class Finished(BaseRecord, frozen=True, kw_only=True, tag="finished"):
    """The learner has reached the end of `step`."""


Record = (
    Prediction
    | Setup
    | Run
    | Report
    | Rewrite
    | Overrule
    | Calculation
    | Note
    | Sharing
    | Shown
    | PlanChoice
    | Finished
)


class Draft(BaseItem, frozen=True, kw_only=True, tag="draft"):
    """Unsubmitted text. Each running copy overwrites its own draft of a page, and no other."""

    copy: Slug
    fields: dict[str, str]  # empty once submitted
    continues: dict[str, Moment] = {}  # other copies' drafts that this one took over, as they were


class Position(BaseItem, frozen=True, kw_only=True, tag="position"):
    """Where the learner resumes."""

    lesson: tuple[str, str]  # the step and page to return to from the lab
    name: str = ""  # the learner's name with its capital letters, for reports
