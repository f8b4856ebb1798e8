"""Checks that every name in a step or a study's notes exists. Each check raises ValueError."""

from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches

from cvtutor import studies
from cvtutor.lesson.content.pages import Adjust, Choose, Guess, Page, Show
from cvtutor.lesson.content.schema import Step, StudyNotes
from cvtutor.lesson.content.templates import placeholders

_OF_A_FIGURE = ("", "pm", "se", "beside", "to")
_NOTES = ("", "model", "truth")


def check_notes(notes: StudyNotes) -> None:
    """Check that a study's plots use only its columns and labelled figures."""
    for plot in notes.plots:
        _require(plot.reads(), [*notes.columns, *notes.figures], "column or labelled figure")


def check_step(step: Step, notes_of: Callable[[str], StudyNotes]) -> None:
    """Check every figure, column, setting and choice that a step names."""
    _require(step.kept_figures(), notes_of(step.study).figures, "labelled figure")
    for page in step.pages:
        try:
            _check_page(step.on(page), page, notes_of(step.on(page).study))
        except ValueError as error:
            raise ValueError(f"on page '{page.id}', {error}") from error


def _check_page(step: Step, page: Page, notes: StudyNotes) -> None:
    settings = studies.settle(step.study, **step.settings) if step.study else {}
    published = [name for name, note in notes.figures.items() if note.published is not None]
    attributes: dict[str, Collection[str]] = dict.fromkeys(notes.figures, _OF_A_FIGURE)
    if step.study:
        attributes |= {"published": ["", *published], "settings": ["", *settings], "notes": _NOTES}
    for template in page.templates():
        for name, attribute in sorted(placeholders(template)):
            _require([name], attributes, "labelled figure")
            _require([attribute], attributes[name], f"'{name}.' attribute")
    if "{{" in page.text and page.text not in page.templates():
        raise ValueError("only a show page's text can have placeholders")
    for plot in getattr(page, "plots", ()):
        _require(plot.reads(), [*notes.columns, *notes.figures], "column or labelled figure")
    _require(getattr(page, "figures", ()), notes.figures, "labelled figure")
    match page:
        case Choose() if page.answer and "{" not in page.answer:
            _require(page.answer.split(), [choice.id for choice in page.choices], "choice")
        case Guess():
            _require([page.figure], notes.figures, "labelled figure")
        case Adjust():
            _require(page.settings, settings, "setting")
        case Show() if page.dial:
            _require([page.dial.setting], settings, "setting")


def _require(names: Iterable[str], known: Collection[str], what: str) -> None:
    """Raise ValueError for the first unknown name, and suggest the nearest known one."""
    for name in names:
        if name not in known:
            nearest = "".join(f"; is it '{n}'?" for n in get_close_matches(name, list(known), 1))
            raise ValueError(f"there is no {what} '{name}'{nearest}")
