"""The one thing that moves through the course. Front ends draw `view()` and report keys."""

import threading
from collections.abc import Callable, Iterator

from cvtutor.errors import InputError
from cvtutor.lessons import content
from cvtutor.lessons.pages import Show
from cvtutor.store.folder import Store
from cvtutor.store.records import Finished, Position, Sharing
from cvtutor.tutor import asides, route
from cvtutor.tutor.desk import Desk
from cvtutor.tutor.screens.base import Fields, Screen
from cvtutor.tutor.view import Action, Move, Place, Prose, Turn, View
from cvtutor.tutor.workshop import Workshop

SECONDS_BETWEEN_HOLD_CHECKS = 1.0


class Tutor:
    def __init__(
        self,
        store: Store,
        step: str | None = None,
        workshop: Workshop | None = None,
        ascii_only: bool = False,
    ) -> None:
        self.desk = desk = Desk(store, workshop, ascii_only)
        self.quitting = False
        self._visits = 0
        self._aside: Screen | None = None
        saved = desk.answers.position
        if saved and not {saved.step, saved.lesson[0]} <= set(content.outline().every_step()):
            saved = None
        self._lesson_place = Place(*saved.lesson) if saved else Place(desk.route[0])
        resumed = Place(saved.step, saved.page) if saved else self._lesson_place
        self._screen = route.arrive(desk, Place(step) if step else resumed)
        self._is_new = saved is None and not desk.answers.records

    def begin(self) -> None:
        """Call once, before the first view."""
        self._show(self._screen)
        store, workshop = self.desk.journal.store, self.desk.workshop
        if workshop and workshop.first_visit:
            self._aside = asides.Leaflet("Welcome to the workshop", [Prose(workshop.greeting)])
        if count := len(store.problems):
            self.desk.say(f"{count} saved file(s) could not be read, and were kept; named on exit.")
        elif self._is_new:
            self.desk.say(f"New learner: {store.learner}. Your answers are saved as you go.")
        else:
            self.desk.say(f"Welcome back, {store.learner}.")

    def view(self) -> View:
        screen = self._aside or self._screen
        body = screen.body()
        return View(
            serial=(self._visits, screen.phase),
            title=screen.title,
            where="" if self._aside else self._where(),
            is_aside=self._aside is not None,
            body=body,
            actions=[*body.actions, *self._standing_actions()],
            notice=self.desk.journal.trouble or self.desk.notice,
            error=screen.error,
        )

    def submit(self, fields: Fields) -> None:
        screen = self._aside or self._screen
        self._attempt(lambda: screen.submit(_within_limit(fields, screen.longest)))

    def draft(self, fields: Fields) -> None:
        screen = self._aside or self._screen
        screen.error = None
        screen.draft(fields)

    def act(self, key: str) -> bool:
        """Do what the key stands for on this screen, and say whether it stands for anything."""
        action = next((action for action in self.view().actions if action.key == key), None)
        if action:
            self._attempt(action.do)
        return action is not None

    def catch_up(self, *, wait: bool = False) -> None:
        """Take in what the background has produced; with `wait`, at least one thing."""
        while job := self.desk.inbox.take(wait):
            job()
            wait = False

    def close(self) -> None:
        self.desk.journal.flush()
        self.desk.runner.close()

    def _attempt(self, change: Callable[[], Move | None]) -> None:
        screen = self._aside or self._screen
        screen.error = None
        self.desk.say("")
        try:
            self._move(change() or Turn.STAY)
        except InputError as error:
            screen.error = error

    def _move(self, move: Move) -> None:
        screen = self._screen
        match move:
            case Place():
                self._show(route.arrive(self.desk, move))
            case Turn.QUIT:
                self.quitting = True
            case Turn.NEXT | Turn.BACK if self._aside:
                self._open(None)
            case Turn.NEXT:
                self._move(route.next_page(screen) or self._finish_step())
            case Turn.SKIP_STEP:
                self._move(route.next_step(self.desk, screen.step))
            case Turn.BACK:
                in_lesson = screen.step.id in self.desk.route
                self._move(route.previous_page(screen) or (Turn.STAY if in_lesson else Turn.RESUME))
            case Turn.RESUME:
                self._move(self._lesson_place)

    def _finish_step(self) -> Place:
        screen = self._screen
        if screen.step.id not in self.desk.answers.finished_steps():
            self.desk.journal.record(Finished(step=screen.step.id, page=screen.page.id))
        return route.next_step(self.desk, screen.step)

    def _show(self, screen: route.AnyScreen) -> None:
        self._screen = screen
        self._open(None)
        here = Place(screen.step.id, screen.page.id)
        if here.step in self.desk.route:
            self._lesson_place = here
        self.desk.journal.move(Position(step=here.step, page=here.page, lesson=self._lesson_place))
        screen.enter()
        self.desk.warm(screen.step)
        self._watch_hold(screen)

    def _open(self, aside: Screen | None) -> None:
        self._aside = aside
        self._visits += 1

    def _watch_hold(self, screen: route.AnyScreen) -> None:
        def check() -> None:
            if screen is self._screen and screen.held:
                screen.enter()
                self._watch_hold(screen)

        if screen.held:
            timer = threading.Timer(SECONDS_BETWEEN_HOLD_CHECKS, self.desk.inbox.post, [check])
            timer.daemon = True
            timer.start()

    def _where(self) -> str:
        step, lesson = self._screen.step, content.outline().lesson
        place = step.index(self._screen.page.id)
        dots = "".join("●" if n <= place else "·" for n in range(len(step.pages)))
        if step.id in lesson:
            return f"{dots}  Step {lesson.index(step.id) + 1} of {len(lesson)}"
        return f"{dots}  Lab" if step.id in content.outline().lab else ""

    def _standing_actions(self) -> Iterator[Action]:
        step = self._screen.step
        if step.study:
            on_result = not self._aside and isinstance(self._screen.page, Show)
            yield Action("c", "code", lambda: self._open(asides.code(step.study)), on_result)
        yield Action("b", "back", lambda: Turn.BACK, prominent=not self._aside)
        if not self._aside:
            yield Action("s", "skip", self._screen.skip, prominent=False)
        yield Action("g", "steps", lambda: self._open(asides.StepList(self.desk, step.id)))
        yield Action("?", "help", lambda: self._open(asides.help_leaflet()))
        yield Action("q", "quit", lambda: Turn.QUIT)
        yield Action("w", "glossary", lambda: self._open(asides.glossary()), bool(self._aside))
        yield Action("a", "credits", lambda: self._open(asides.credits()), bool(self._aside))
        yield Action("l", "lab", lambda: Place(content.outline().lab_menu))
        sharing = "stop sharing" if self.desk.answers.shares_private() else "share"
        yield Action("o", f"{sharing} own reports", self._toggle_sharing, prominent=False)

    def _toggle_sharing(self) -> None:
        shared = not self.desk.answers.shares_private()
        screen = self._screen
        self.desk.journal.record(Sharing(step=screen.step.id, page=screen.page.id, shared=shared))
        self.desk.say(f"Your own reports and scores are {'in' if shared else 'out of'} hand-ins.")


def _within_limit(fields: Fields, longest: int) -> Fields:
    for name, text in fields.items():
        if len(text) > longest:
            message = f"That is {len(text):,} characters, and the limit is {longest:,}."
            raise InputError(message, field=name)
    return fields
