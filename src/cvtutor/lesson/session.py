"""The state that all screens share: the answers, the plan, and the running experiment."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from cvtutor import studies
from cvtutor.answers.history import Answers
from cvtutor.answers.records import Finished, PlanChoice, Run, Setup, Shown
from cvtutor.answers.store import Store
from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.lesson.autosave import Autosave
from cvtutor.lesson.content.pages import BasePage
from cvtutor.lesson.content.schema import Plan, Step
from cvtutor.lesson.experiments import Experiment, Runner
from cvtutor.lesson.inbox import Inbox
from cvtutor.lesson.recap import chosen_plan, runs_of
from cvtutor.lesson.workshop_protocol import Workshop
from cvtutor.studies.settings import SavedSettings, TypedCode


class Stamp(TypedDict):
    """The fields that say where a saved record was made."""

    step: str
    page: str
    private: bool


def stamp(step: Step, page: BasePage) -> Stamp:
    return {"step": step.id, "page": page.id, "private": step.private}


class Session:
    """One learner's visit to the course."""

    def __init__(
        self, store: Store, workshop: Workshop | None, ascii_only: bool, plan: Plan | None
    ) -> None:
        self.workshop, self.ascii_only = workshop, ascii_only
        self.inbox = Inbox()
        self.autosave = Autosave(store, workshop, self.inbox.post)
        self.answers = self.autosave.answers
        self.runner = Runner(self.inbox, self.say)
        self.notice = ""
        self.typed_code: TypedCode | None = None  # a model of the learner's; never saved
        self.plan = workshop.plan if workshop else plan or chosen_plan(self.answers)
        self.plan_is_new = self.plan.steps != chosen_plan(self.answers).steps
        if self.plan_is_new:
            self.choose_plan(self.plan)

    @property
    def route(self) -> tuple[str, ...]:
        """The plan's steps, and then the ending."""
        return (*self.plan.steps, content.outline().ending)

    def choose_plan(self, plan: Plan) -> None:
        """Follow this plan from now on, and save the choice."""
        self.plan = plan
        choice = PlanChoice(step="plan", page="plan", name=plan.name, steps=list(plan.steps))
        self.autosave.record(choice)

    def resume_step(self) -> str:
        """Return the first step of the plan that is not finished, or else the ending."""
        finished = self.answers.finished_steps()
        return next((step for step in self.plan.steps if step not in finished), self.route[-1])

    def say(self, notice: str) -> None:
        """Show a notice until the learner's next action."""
        self.notice = notice

    def chosen_settings(self, step: Step) -> SavedSettings:
        """Return the settings that the learner has changed for this step."""
        setup = self.answers.latest(Setup, step.id)
        return dict(setup.settings) if setup else {}

    def settings(self, step: Step) -> SavedSettings:
        """Return every setting of the step's run, with the learner's changes."""
        if not step.study:
            return {}
        try:
            return studies.settle(step.study, **step.settings | self.chosen_settings(step))
        except InputError as error:  # saved under other limits
            self.say(f"The usual settings are being used, because {error}")
            return studies.settle(step.study, **step.settings)

    def saved_run(self, step: Step, settings: Mapping[str, object]) -> Run | None:
        """Return a saved run with these settings, if it has every figure that pages now use."""
        figures = content.study_notes(step.study).figures.keys()
        runs = runs_of(self.answers, step)
        return next(
            (r for r in runs if r.settings == settings and r.figures.keys() >= figures), None
        )

    def has_shown(self, step: Step, question: str) -> bool:
        """Return whether this question's answer has been shown, at the present settings."""
        return self.answers.has_shown(step.id, question, self.settings(step))

    def mark_shown(self, step: Step, questions: Iterable[str]) -> None:
        """Record that the learner has seen the answers to these questions."""
        settings = self.settings(step)
        for question in [name for name in questions if not self.has_shown(step, name)]:
            self.autosave.record(Shown(**stamp(step, step.page(question)), settings=settings))

    def choose_settings(self, step: Step, page: BasePage, changes: SavedSettings) -> None:
        """Save changes to the step's settings. Raises InputError if they cannot be run."""
        settings = self.chosen_settings(step) | changes
        studies.settle(step.study, **step.settings | settings)
        self.autosave.record(Setup(**stamp(step, page), settings=settings))

    def experiment(self, step: Step, page: BasePage, *, again: bool = False) -> Experiment:
        """Return the step's run, and start it if needed. It continues from page to page."""
        settings, current = self.settings(step), self.runner.current
        wanted = (step.id, step.study, settings)
        if not again and current and (current.step, current.study, current.settings) == wanted:
            return current

        def keep(done: Experiment) -> None:
            if not self.saved_run(step, settings):
                self.autosave.record(Run.of(done.data, **stamp(step, page)))
            self._warm_after(step)

        return self.runner.start(Experiment(step.id, step.study, settings, keep))

    def preview(self, step: Step, reps: int, seed: int = 0) -> Experiment:
        """Start a very small run of the step's study. It is not a result, so it is not saved."""
        settings = studies.settle(step.study, **step.settings | {"reps": reps, "seed": seed})
        return self.runner.start(Experiment("", step.study, settings))

    def warm(self, step: Step) -> None:
        """Import this step's studies while the learner reads, or else the next step's."""
        needed = [runs for runs in map(step.on, step.pages) if runs.study]
        for runs in needed:
            self.runner.warm(runs.study, runs.settings)
        if not needed:
            self._warm_after(step)

    def step_after(self, step: Step) -> Step | None:
        """Return the plan's next step, passing over those finished under an earlier plan.

        A workshop passes over nothing, since its learners move together.
        """
        if step.id not in self.plan.steps:
            return None
        done = set() if self.workshop else _finished_under_earlier_plans(self.answers)
        later = self.plan.steps[self.plan.steps.index(step.id) + 1 :]
        return content.step(next((name for name in later if name not in done), self.route[-1]))

    def _warm_after(self, step: Step) -> None:
        # A private step loads pandas, which is wasted memory for a learner who skips it.
        if (following := self.step_after(step)) and following.study and not following.private:
            self.runner.warm(following.study, following.settings)


def _finished_under_earlier_plans(answers: Answers) -> set[str]:
    choice = answers.latest(PlanChoice)
    earlier = answers.records[: answers.records.index(choice)] if choice else []
    return {record.step for record in earlier if isinstance(record, Finished)}
