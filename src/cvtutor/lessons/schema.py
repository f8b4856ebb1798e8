"""The shape of each file in `exercises/`."""

from typing import Literal

from cvtutor.lessons.pages import Page, Question, Runs, Show
from cvtutor.plots import Plot
from cvtutor.plots.base import Content

Style = Literal["number", "correlation", "share", "ratio", "count"]


class Step(Content, frozen=True, kw_only=True):
    id: str
    title: str
    pages: tuple[Page, ...]
    study: str = ""
    settings: dict[str, int | str] = {}
    keeps: tuple[str, ...] = ()  # the figures for the recap, if not just those in its tables
    report: str = ""  # the id of the report to rewrite; the learner's own if empty
    private: bool = False  # its answers are about the learner's own work

    def __post_init__(self) -> None:
        seen: dict[str, Page] = {}
        for page in self.pages:
            if page.id in seen:
                raise ValueError(f"two pages have the id {page.id!r}")
            for name in [*page.when, *(page.reveals if isinstance(page, Show) else ())]:
                if not isinstance(seen.get(name), Question):
                    raise ValueError(f"page {page.id!r} refers to {name!r}, no earlier question")
            seen[page.id] = page

    def kept_figures(self) -> tuple[str, ...]:
        shown = (name for p in self.pages if isinstance(p, Show | Runs) for name in p.figures)
        return self.keeps or tuple(dict.fromkeys(shown))

    def index(self, page_id: str) -> int:
        """A saved page that the content no longer has leads to the start of its step."""
        return next((n for n, page in enumerate(self.pages) if page.id == page_id), 0)

    def page(self, page_id: str) -> Page:
        return self.pages[self.index(page_id)]


class Outline(Content, frozen=True, kw_only=True):
    lesson: tuple[str, ...]
    workshop_only: tuple[str, ...]
    ending: str
    lab_menu: str
    lab: tuple[str, ...]

    def route(self, in_workshop: bool) -> tuple[str, ...]:
        return (*self.lesson, *(self.workshop_only if in_workshop else ()), self.ending)

    def every_step(self) -> tuple[str, ...]:
        return (*self.route(in_workshop=True), self.lab_menu, *self.lab)


class SampleReport(Content, frozen=True, kw_only=True):
    id: str
    field: str
    text: str
    rows: int
    model_answer: str
    twist: str = ""


class Reports(Content, frozen=True, kw_only=True):
    lesson: tuple[SampleReport, ...]
    bank: tuple[SampleReport, ...]

    def get(self, report_id: str | None) -> SampleReport | None:
        return next((r for r in (*self.lesson, *self.bank) if r.id == report_id), None)


class FigureNote(Content, frozen=True, kw_only=True):
    label: str
    style: Style = "number"
    published: float | None = None
    minor: bool = False  # left out of the table that `cvtutor run` prints


class StudyNotes(Content, frozen=True, kw_only=True):
    """How a study is presented, in the lesson and by `cvtutor run`."""

    title: str
    plots: tuple[Plot, ...]
    figures: dict[str, FigureNote]


class Reference(Content, frozen=True, kw_only=True):
    help: str
    credits: str
    glossary: dict[str, str]
    settings: dict[str, str]  # what each study setting means
