"""The tutor holds the learner's place in the course. Front ends draw its view and send it keys."""

import threading
from collections.abc import Callable, Iterator
from functools import partial

from cvtutor.answers.history import Answers
from cvtutor.answers.records import Draft, Finished, Position
from cvtutor.answers.store import Store
from cvtutor.errors import InputError
from cvtutor.lesson import content, navigation, sharing
from cvtutor.lesson.content.pages import Lab, Show, WhatNext
from cvtutor.lesson.content.schema import Plan
from cvtutor.lesson.screens import overlays
from cvtutor.lesson.screens.base import Fields, Screen
from cvtutor.lesson.session import Session
from cvtutor.lesson.view import Action, Body, Move, OutlineEntry, Place, Turn, View
from cvtutor.lesson.workshop_protocol import Workshop
from cvtutor.render.blocks import Prose
from cvtutor.text import counted

SECONDS_BETWEEN_HOLD_CHECKS = 1.0
_SAVED = (
    "Your answers are saved. Run the same command to continue, or cvtutor export to print them."
)


class Tutor:
    def __init__(
        self,
        store: Store,
        step: str | None = None,
        workshop: Workshop | None = None,
        ascii_only: bool = False,
        plan: Plan | None = None,
    ) -> None:
        self._session = session = Session(store, workshop, ascii_only, plan)
        self.ascii_only = ascii_only
        self.quitting = False
        self._visits = 0
        self._overlay: Screen | None = None
        self._welcome: Screen | None = None
        saved = session.answers.position
        self._lesson_place = resumed = _place_in_plan(session)
        if saved and saved.step in content.every_step() and saved.lesson == resumed:
            resumed = Place(saved.step, saved.page)
        self._screen = navigation.arrive(session, Place(step) if step else resumed)

    def begin(self, *, paint_first: bool = False, offer_plans: bool = False) -> None:
        """Open the first page. Call this once, before the first view.

        With `paint_first`, no experiment starts until `painted` is called. With `offer_plans`, a
        learner who has saved nothing yet begins at the welcome.
        """
        session = self._session
        if paint_first:
            session.runner.postpone()
        greeting = _greeting(session)
        if offer_plans and not (session.answers.position or session.answers.records):
            self._welcome = overlays.Welcome(session)
        else:
            self._show(self._screen)
        if session.workshop and session.workshop.first_visit:
            self._overlay = overlays.TextOverlay(
                "Welcome to the workshop", [Prose(session.workshop.greeting)]
            )
        session.say(greeting)

    def view(self) -> View:
        screen, is_page = self._front, self._front is self._screen
        body = screen.body()
        return View(
            serial=(self._visits, screen.phase),
            title=screen.title,
            where=self._where() if is_page else "",
            pages=navigation.pages_through(self._screen) if is_page else (0, 0),
            is_overlay=self._overlay is not None,
            body=body,
            actions=[*body.actions, *self._actions(body)],
            notice=self._session.autosave.trouble or self._session.notice,
            error=screen.error,
        )

    def outline(self) -> list[OutlineEntry]:
        """Return the steps of the plan, or of the lab while the learner is there."""
        if self._welcome:
            return []
        here, finished = self._screen.step.id, self._session.answers.finished_steps()
        steps = self._session.plan.steps
        if here in content.outline().lab and here not in steps:
            steps = content.outline().lab
        return [
            OutlineEntry(step, content.title(step), step in finished, step == here)
            for step in steps
        ]

    def submit(self, fields: Fields) -> None:
        """Answer the question on screen. Empty fields skip it."""
        screen = self._front
        self._attempt(lambda: screen.submit(_within_limit(fields, screen.longest)))

    def draft(self, fields: Fields) -> None:
        """Save what has been typed so far."""
        self._front.error = None
        self._session.say("")
        self._front.draft(fields)

    def go_to(self, step: str) -> None:
        self._attempt(lambda: Place(step))

    def act(self, key: str) -> bool:
        """Do this key's action, and return whether it has one on this screen."""
        action = next((action for action in self.view().actions if action.key == key), None)
        if action:
            self._attempt(action.do)
        return action is not None

    def back(self) -> None:
        self._attempt(lambda: Turn.BACK)

    def skip(self) -> None:
        if self._front is self._screen:
            self._attempt(self._screen.skip)

    def show_help(self) -> None:
        self._open(overlays.help_text())

    def stop(self) -> bool:
        """Stop the experiment, and return whether one was running."""
        run = self._session.runner.current
        if was_running := run is not None and run.running:
            self._session.runner.stop()
        return was_running

    def turn_dial(self, number: int, clicks: int) -> None:
        self._attempt(lambda: self._screen.turn_dial(number, clicks))

    def set_dial(self, number: int, typed: str) -> None:
        self._attempt(lambda: self._screen.set_dial(number, typed))

    def say(self, notice: str) -> None:
        self._session.say(notice)

    @property
    def prefers_light(self) -> bool:
        return self._session.autosave.store.prefers_light

    @prefers_light.setter
    def prefers_light(self, light: bool) -> None:
        self._session.autosave.store.prefers_light = light

    @property
    def is_writing_a_file(self) -> bool:
        return self._session.runner.saving

    def painted(self) -> None:
        self._session.runner.proceed()

    def on_news(self, wake: Callable[[], object]) -> None:
        """Have `wake` called, from any thread, whenever there is something to `catch_up` with."""
        self._session.inbox.on_post = wake

    def catch_up(self, *, wait: bool = False) -> None:
        """Take in what background work has produced. With `wait`, wait for at least one thing."""
        while job := self._session.inbox.take(wait):
            job()
            wait = False

    def close(self) -> None:
        self._session.runner.stop()  # a run that is stopped may have figures to keep
        self._session.autosave.flush()
        self._session.runner.close()

    def farewell(self) -> str:
        """Return the message to print after `close`. It holds any answers that were not saved."""
        autosave = self._session.autosave
        unsaved = [item for item in autosave.unsaved() if not isinstance(item, Position)]
        words = autosave.trouble or _SAVED
        if not unsaved:
            return words
        from cvtutor.lesson.export import markdown

        records = [item for item in unsaved if not isinstance(item, Draft)]
        drafts = [item for item in unsaved if isinstance(item, Draft)]
        lost = Answers(learner=autosave.store.learner, records=records, drafts=drafts)
        return f"{words}\n\nCopy what you want to keep:\n\n{markdown(lost)}"

    @property
    def _front(self) -> Screen:
        """The screen that the learner sees."""
        return self._overlay or self._welcome or self._screen

    def _attempt(self, change: Callable[[], Move | None]) -> None:
        screen = self._front
        screen.error = None
        self._session.say("")
        try:
            self._move(change() or Turn.STAY)
        except InputError as error:
            screen.error = error

    def _move(self, move: Move) -> None:
        screen = self._screen
        match move:
            case Place():
                self._show(navigation.arrive(self._session, move))
            case Turn.QUIT:
                self.quitting = True
            case Turn.NEXT | Turn.BACK if self._overlay:
                self._open(None)
            case Turn.NEXT:
                self._move(navigation.next_page(screen) or self._finish_step())
            case Turn.BACK:
                in_lesson = screen.step.id in self._session.route
                self._move(
                    navigation.previous_page(screen) or (Turn.STAY if in_lesson else Turn.RESUME)
                )
            case Turn.RESUME:
                self._move(self._lesson_place)

    def _finish_step(self) -> Move:
        screen = self._screen
        if screen.step.id not in self._session.answers.finished_steps():
            self._session.autosave.record(Finished(step=screen.step.id, page=screen.page.id))
        return navigation.next_step(self._session, screen.step)

    def _show(self, screen: navigation.AnyScreen) -> None:
        if self._screen.step.private and self._screen.step.id != screen.step.id:
            self._session.runner.close_if_idle()  # it may hold pandas and the learner's table
        self._screen, self._welcome = screen, None
        self._open(None)
        here = screen.place
        if here.step in self._session.route:
            self._lesson_place = here
        self._session.autosave.move(
            Position(step=here.step, page=here.page, lesson=self._lesson_place)
        )
        if screen.step.private and screen.page.id == screen.step.pages[0].id:
            self._session.say(sharing.status(self._session))
        screen.enter()
        self._session.warm(screen.step)
        self._watch_hold(screen)

    def _open(self, overlay: Screen | None) -> None:
        self._overlay = overlay
        self._visits += 1

    def _watch_hold(self, screen: navigation.AnyScreen) -> None:
        def check() -> None:
            if screen is self._screen and screen.held:
                screen.enter()
                self._watch_hold(screen)

        if screen.held:
            timer = threading.Timer(SECONDS_BETWEEN_HOLD_CHECKS, self._session.inbox.post, [check])
            timer.daemon = True
            timer.start()

    def _where(self) -> str:
        step, planned = self._screen.step.id, self._session.plan.steps
        if self._screen.page.more:
            return "Extra page"
        if step in planned:
            return f"Step {planned.index(step) + 1} of {len(planned)}"
        return "Lab" if step in content.outline().lab else ""

    def _actions(self, body: Body) -> Iterator[Action]:
        """Yield the keys that every page has, in the order in which the footer prefers them."""
        screen, is_page = self._screen, self._front is self._screen
        step = screen.step
        if is_page:
            yield from self._more()
            is_menu = isinstance(screen.page, Lab | WhatNext)
            yield Action("s", "skip", screen.skip, prominent=bool(body.ask) and not is_menu)
        if step.study:
            on_result = is_page and isinstance(screen.page, Show)
            yield Action("c", "code", lambda: self._open(overlays.code(step.study)), on_result)
        yield Action("b", "back", lambda: Turn.BACK, prominent=is_page)
        yield Action("q", "quit", lambda: Turn.QUIT)
        yield Action("?", "help", self.show_help)
        yield Action("g", "steps", lambda: self._open(overlays.StepList(self._session, step.id)))
        yield Action("w", "glossary", lambda: self._open(overlays.glossary()), not self._welcome)
        yield Action("a", "credits", lambda: self._open(overlays.credits()), not is_page)
        yield Action("l", "lab", lambda: Place(content.outline().lab_menu), prominent=is_page)
        if not self._welcome:
            yield sharing.action(self._session, screen.place)

    def _more(self) -> Iterator[Action]:
        screen = self._screen
        if screen.bars_the_way():
            return
        for page in navigation.pages_after(screen)[:1]:
            if page.more:
                yield Action("m", "more", partial(Place, screen.step.id, page.id), offer=page.title)


def _greeting(session: Session) -> str:
    store = session.autosave.store
    if store.problems:
        return (
            f"cvtutor could not read {counted(len(store.problems), 'saved file')}. "
            "Nothing was deleted. You will see the details when you quit."
        )
    if notice := session.autosave.opening_notice:
        return notice
    if session.answers.position:
        return f"Welcome back, {store.learner}."
    return f"Your answers are saved as you go, under the name {store.learner}."


def _place_in_plan(session: Session) -> Place:
    """Return where the learner left the plan or, if the plan is new, its first unfinished step."""
    saved = session.answers.position
    if saved and saved.lesson[0] in session.route and not session.plan_is_new:
        return Place(*saved.lesson)
    return Place(session.resume_step())


def _within_limit(fields: Fields, longest: int) -> Fields:
    for name, text in fields.items():
        if len(text) > longest:
            message = f"That text has {len(text):,} characters, and the limit is {longest:,}."
            raise InputError(message, field=name)
    return fields
