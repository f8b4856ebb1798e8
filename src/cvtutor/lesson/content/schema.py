"""The shape of each file in `exercises/`."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from cvtutor.lesson.content.pages import Page, Question, Revealing, Runs, Show
from cvtutor.render.authored import Content
from cvtutor.render.plots import Plot

Style = Literal["number", "correlation", "share", "ratio", "count"]


class Step(Content, frozen=True, kw_only=True):
    """A sequence of pages on one question. They share the run of one study."""

    id: str
    title: str
    pages: tuple[Page, ...]
    needs: tuple[str, ...] = ()  # steps that a plan must put before this one
    study: str = ""
    settings: dict[str, int | float | str] = {}
    enough: int | None = None  # in place of its study's
    keeps: tuple[str, ...] = ()  # the figures for the export, in place of those in its tables
    report: str = ""  # the id of the report to rewrite; the learner's own if empty
    private: bool = False  # its answers are about the learner's own work

    def __post_init__(self) -> None:
        seen: dict[str, Page] = {}
        for page in self.pages:
            if page.id in seen:
                raise ValueError(f"two pages have the id {page.id!r}")
            for name in [*page.when, *(page.reveals if isinstance(page, Revealing) else ())]:
                if not isinstance(seen.get(name), Question):
                    raise ValueError(f"page {page.id!r} refers to {name!r}, no earlier question")
            seen[page.id] = page

    def holdable(self) -> list[str]:
        """Return the questions whose answers an instructor can delay."""
        pages = [page for page in self.pages if isinstance(page, Revealing) and not self.private]
        return list(dict.fromkeys(question for page in pages for question in page.reveals))

    def on(self, page: Page) -> "Step":
        """Return the step as this page runs it, since a page may name a study of its own."""
        if isinstance(page, Show) and page.study:
            return replace(self, study=page.study, settings={})
        return self

    def kept_figures(self) -> tuple[str, ...]:
        """Return the figures that the export shows for this step's runs."""
        own = (page for page in self.pages if self.on(page) is self)
        shown = (name for page in own if isinstance(page, Show | Runs) for name in page.figures)
        return self.keeps or tuple(dict.fromkeys(shown))

    def index(self, page_id: str) -> int:
        """Return a page's position. A saved page that no longer exists leads to the first."""
        return next((n for n, page in enumerate(self.pages) if page.id == page_id), 0)

    def page(self, page_id: str) -> Page:
        return self.pages[self.index(page_id)]


class Plan(Content, frozen=True, kw_only=True):
    """The steps that a learner takes, in order."""

    name: str  # empty for one from an instructor's file
    title: str = ""
    minutes: int = 0
    summary: str = ""
    steps: Annotated[tuple[str, ...], Meta(min_length=1, max_length=100)]
    holds: tuple[str, ...] = ()  # STEP.QUESTION, for a workshop to hold from the start


class Outline(Content, frozen=True, kw_only=True):
    """The plans that are offered, the ending, and the lab's questions."""

    default_plan: str
    offered: tuple[str, ...]  # the plans that a new learner chooses between
    ending: str  # follows every plan
    lab_menu: str
    lab: tuple[str, ...]


class SampleReport(Content, frozen=True, kw_only=True):
    """An invented report for learners to rewrite."""

    id: str
    field: str
    text: str
    rows: int
    model_answer: str
    twist: str = ""
    twist_question: str = ""  # asks the learner whether their rewrite deals with the twist


class Reports(Content, frozen=True, kw_only=True):
    """The lesson's own report, and a bank of others to practise on."""

    lesson: tuple[SampleReport, ...]
    bank: tuple[SampleReport, ...]

    def get(self, report_id: str | None) -> SampleReport | None:
        return next((r for r in (*self.lesson, *self.bank) if r.id == report_id), None)


class FigureNote(Content, frozen=True, kw_only=True):
    """How one of a study's figures is labelled and formatted."""

    label: str
    style: Style = "number"
    published: float | None = None
    minor: bool = False  # left out of the table that `cvtutor run` prints


class StudyNotes(Content, frozen=True, kw_only=True):
    """How a study is presented, in the lesson and by `cvtutor run`."""

    title: str
    plots: tuple[Plot, ...]
    enough: int = 30  # a run with fewer data sets is not explained
    columns: tuple[str, ...]
    figures: dict[str, FigureNote]


class Reference(Content, frozen=True, kw_only=True):
    """The texts of the welcome, the help, the credits and the glossary."""

    welcome: str = ""
    help: str
    credits: str
    glossary: dict[str, str]
