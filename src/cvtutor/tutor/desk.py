"""What every screen works with."""

from typing import TypedDict

from cvtutor import studies
from cvtutor.errors import InputError
from cvtutor.export.recap import runs_of
from cvtutor.lessons import content
from cvtutor.lessons.pages import BasePage
from cvtutor.lessons.schema import Step
from cvtutor.store.folder import Store
from cvtutor.store.records import Run, Settings, Setup
from cvtutor.tutor.inbox import Inbox
from cvtutor.tutor.journal import Journal
from cvtutor.tutor.runner import Experiment, Runner
from cvtutor.tutor.workshop import Workshop


class Stamp(TypedDict):
    step: str
    page: str
    private: bool


def stamp(step: Step, page: BasePage) -> Stamp:
    return {"step": step.id, "page": page.id, "private": step.private}


class Desk:
    def __init__(self, store: Store, workshop: Workshop | None, ascii_only: bool) -> None:
        self.workshop, self.ascii_only = workshop, ascii_only
        self.inbox = Inbox()
        self.journal = Journal(store, workshop, self.inbox.post)
        self.answers = self.journal.answers
        self.runner = Runner(self.inbox, self.say)
        self.route = content.outline().route(in_workshop=workshop is not None)
        self.notice = ""
        self.revealed: set[tuple[str, str]] = set()  # by step and question, since starting
        self._ran_earlier = {run.step for run in self.answers.all(Run)}

    def say(self, notice: str) -> None:
        self.notice = notice

    def chosen_settings(self, step: Step) -> Settings:
        setup = self.answers.latest(Setup, step.id)
        return dict(setup.settings) if setup else {}

    def settings(self, step: Step) -> Settings:
        try:
            return studies.settle(step.study, **step.settings | self.chosen_settings(step))
        except InputError as error:  # saved under other limits
            self.say(f"Using the usual settings, since {error}")
            return studies.settle(step.study, **step.settings)

    def saved_run(self, step: Step, settings: Settings) -> Run | None:
        return next((r for r in runs_of(self.answers, step) if r.settings == settings), None)

    def has_shown(self, step: Step, question: str) -> bool:
        """A saved run is not enough: a hold can stand between two pages of the same run."""
        if step.study and not self.saved_run(step, self.settings(step)):
            return False
        passed = self._ran_earlier | self.answers.finished_steps()
        return step.id in passed or (step.id, question) in self.revealed

    def experiment(self, step: Step, page: BasePage, *, again: bool = False) -> Experiment:
        """The step's run, started if need be. It carries on from page to page."""
        settings, current = self.settings(step), self.runner.current
        if not again and current and (current.step, current.settings) == (step.id, settings):
            return current

        def keep(done: Experiment) -> None:
            if not self.saved_run(step, settings):
                self.journal.record(
                    Run(
                        **stamp(step, page),
                        study=step.study,
                        settings=settings,
                        figures=dict(done.data.figures),
                        errors=dict(done.data.errors),
                        notes=dict(done.data.notes),
                    )
                )
            self._warm_after(step)

        return self.runner.start(Experiment(step.id, step.study, settings, keep))

    def preview(self, step: Step, reps: int, seed: int = 0) -> Experiment:
        """A few replicates of the step's study. Not a result, so not saved."""
        settings = studies.settle(step.study, **step.settings | {"reps": reps, "seed": seed})
        return self.runner.start(Experiment("", step.study, settings))

    def warm(self, step: Step) -> None:
        """Load what this step needs while the learner reads; failing that, what the next needs."""
        if step.study:
            self.runner.warm(step.study)
        else:
            self._warm_after(step)

    def step_after(self, step: Step) -> Step | None:
        if step.id not in self.route[:-1]:
            return None
        return content.step(self.route[self.route.index(step.id) + 1])

    def _warm_after(self, step: Step) -> None:
        if (following := self.step_after(step)) and following.study:
            self.runner.warm(following.study)
