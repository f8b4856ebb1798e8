"""Finding the page that comes before or after another."""

from collections.abc import Iterable
from typing import Any

from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Page
from cvtutor.lesson.content.schema import Step
from cvtutor.lesson.screens import screen_for
from cvtutor.lesson.screens.base import PageScreen
from cvtutor.lesson.session import Session
from cvtutor.lesson.view import Move, Place, Turn

AnyScreen = PageScreen[Any]


def arrive(session: Session, place: Place) -> AnyScreen:
    """Return the screen for a place, unless a question or a hold earlier in its step is open."""
    step = content.step(place.step)
    screens = _screens(session, step, step.pages)
    wanted = step.index(place.page)
    screens = [s for s in screens if step.index(s.page.id) <= wanted] or screens[:1]
    on_the_way = (screen for screen in screens if screens[-1].page.more or not screen.page.more)
    return next((screen for screen in on_the_way if screen.bars_the_way()), screens[-1])


def pages_after(screen: AnyScreen) -> list[Page]:
    """Return the step's later pages that apply to this learner."""
    step = content.step(screen.step.id)
    later = step.pages[step.index(screen.page.id) + 1 :]
    return [each.page for each in _screens(screen.session, step, later)]


def next_page(screen: AnyScreen) -> Place | None:
    """Return the step's next page that is not optional."""
    later = [page for page in pages_after(screen) if not page.more]
    return Place(screen.step.id, later[0].id) if later else None


def next_step(session: Session, step: Step) -> Move:
    """Return where to go after a step: the plan's next step, the lab, or back to the plan."""
    if following := session.step_after(step):
        return Place(following.id)
    outline = content.outline()
    return Place(outline.lab_menu) if step.id in outline.lab else Turn.RESUME


def previous_page(screen: AnyScreen) -> Place | None:
    """Return the page before this one, which may be in the previous step."""
    session, step = screen.session, screen.step
    earlier = _screens(session, step, step.pages[: step.index(screen.page.id)])
    if earlier := [each for each in earlier if screen.page.more or not each.page.more]:
        return Place(step.id, earlier[-1].page.id)
    if step.id in session.route[1:]:
        before = content.step(session.route[session.route.index(step.id) - 1])
        return Place(before.id, [page for page in before.pages if not page.more][-1].id)
    return Place(content.outline().lab_menu) if step.id in content.outline().lab else None


def pages_through(screen: AnyScreen) -> tuple[int, int]:
    """Return this page's number and the step's length, counting the pages that Enter visits."""
    step = content.step(screen.step.id)
    here = step.index(screen.page.id)
    # A later page may apply only after this one is answered, as the feedback on a rewrite does.
    counted = [
        number
        for number, page in enumerate(step.pages)
        if not page.more
        if (number > here and not page.when) or screen_for(screen.session, step, page).applies()
    ]
    return sum(number <= here for number in counted), len(counted)


def _screens(session: Session, step: Step, pages: Iterable[Page]) -> list[AnyScreen]:
    return [screen for page in pages if (screen := screen_for(session, step, page)).applies()]
