"""Which page comes before or after which."""

from collections.abc import Iterable
from typing import Any

from cvtutor.lessons import content
from cvtutor.lessons.pages import Page
from cvtutor.lessons.schema import Step
from cvtutor.tutor.desk import Desk
from cvtutor.tutor.screens import screen_for
from cvtutor.tutor.screens.base import PageScreen
from cvtutor.tutor.view import Place

AnyScreen = PageScreen[Any]


def arrive(desk: Desk, place: Place) -> AnyScreen:
    """The page asked for, unless a question or a hold earlier in its step comes first."""
    step = content.step(place.step)
    screens = _screens(desk, step, step.pages[: step.index(place.page) + 1])
    return next((screen for screen in screens if screen.bars_the_way()), screens[-1])


def next_page(screen: AnyScreen) -> Place | None:
    step = screen.step
    later = _screens(screen.desk, step, step.pages[step.index(screen.page.id) + 1 :])
    return Place(step.id, later[0].page.id) if later else None


def next_step(desk: Desk, step: Step) -> Place:
    if following := desk.step_after(step):
        return Place(following.id)
    outline = content.outline()
    return Place(outline.lab_menu if step.id in outline.lab else outline.ending)


def previous_page(screen: AnyScreen) -> Place | None:
    desk, step = screen.desk, screen.step
    if earlier := _screens(desk, step, step.pages[: step.index(screen.page.id)]):
        return Place(step.id, earlier[-1].page.id)
    if step.id in content.outline().lab:
        return Place(content.outline().lab_menu)
    if step.id in desk.route[1:]:
        before = content.step(desk.route[desk.route.index(step.id) - 1])
        return Place(before.id, before.pages[-1].id)
    return None


def _screens(desk: Desk, step: Step, pages: Iterable[Page]) -> list[AnyScreen]:
    return [screen for page in pages if (screen := screen_for(desk, step, page)).applies()]
