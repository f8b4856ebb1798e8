"""A plan as an instructor sees it: its numbered steps, and the questions that the room votes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from msgspec import structs

from cvtutor.answers.records import Prediction
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Choice, Choose, Guess, Quiz, Range
from cvtutor.lesson.content.schema import Plan, Step

# The steps in which the opening report is rewritten. Step ids are part of the stored format.
BEFORE_STEP, AFTER_STEP = "claim", "rewrite"

QuestionKey = tuple[str, str]  # a step and a page


@dataclass(frozen=True, eq=False)
class Poll:
    """A question in today's lesson whose answers are counted as votes."""

    step: Step
    page: Choose | Guess

    @cached_property
    def key(self) -> QuestionKey:
        return self.step.id, self.page.id

    @property
    def name(self) -> str:
        """`STEP.PAGE`, as plan files and the CSV report write it."""
        return ".".join(self.key)

    @property
    def options(self) -> Sequence[Choice | Range]:
        return self.page.choices if isinstance(self.page, Choose) else self.page.ranges

    @property
    def can_be_held(self) -> bool:
        return self.page.id in self.step.holdable()

    def option_of(self, vote: Prediction) -> int | None:
        """Return the vote's index in `options`, or None for a skip or an unknown answer."""
        if isinstance(self.page, Choose):
            return self._choice_numbers.get(vote.choice)
        if vote.value is None or abs(vote.value) > 1:
            return None
        return self.page.ranges.index(self.page.range_of(vote.value))

    @cached_property
    def _choice_numbers(self) -> dict[str | None, int]:
        return {c.id: n for n, c in enumerate(self.options) if isinstance(c, Choice)}


@dataclass(frozen=True, eq=False)
class Agenda:
    """A workshop's stored plan. It may name steps that today's lesson no longer has."""

    plan: Plan
    optional: tuple[str, ...] = ()  # steps that a learner can leave out and still finish

    @cached_property
    def route(self) -> tuple[str, ...]:
        return (*self.plan.steps, content.outline().ending)

    @cached_property
    def required(self) -> list[str]:
        return [step for step in self.plan.steps if step not in self.optional]

    @cached_property
    def current_plan(self) -> Plan:
        """The plan without the steps that today's lesson does not have."""
        steps = tuple(step for step in self.plan.steps if step in content.every_step())
        return structs.replace(self.plan, steps=steps)

    @cached_property
    def polls(self) -> list[Poll]:
        """The questions that every learner meets, in order."""
        steps = self.current_plan.steps
        return [poll for step in steps for poll in polls_in(step).values() if not poll.page.more]

    @cached_property
    def closing_quiz(self) -> tuple[str, list[Quiz]] | None:
        """The step of the last quiz and its questions, or None if the plan has no quiz."""
        for step in map(content.unchecked_step, self.current_plan.steps):
            if pages := [p for p in step.pages if isinstance(p, Quiz) and p.twin in step.needs]:
                return step.id, pages
        return None

    def number(self, step: str) -> str:
        """Return the step's number as learners see it, or "" if it is not in the plan."""
        return str(self.plan.steps.index(step) + 1) if step in self.plan.steps else ""

    def title(self, step: str) -> str:
        return content.title(step) if step in content.every_step() else step

    def heading(self, step: str) -> str:
        number = self.number(step)
        return f"Step {number}: {self.title(step)}" if number else self.title(step)

    def rank(self, step: str, page: str) -> tuple[int, int]:
        """Return a key that sorts places in the order in which learners reach them."""
        if step not in self.route:
            return 0, 0
        is_known = step in content.every_step()
        return self.route.index(step), content.unchecked_step(step).index(page) if is_known else 0


@cache
def polls_in(step_id: str) -> dict[str, Poll]:
    """Return a step's questions by page. A private or unknown step has none."""
    if step_id not in content.every_step() or (step := content.unchecked_step(step_id)).private:
        return {}
    return {page.id: Poll(step, page) for page in step.pages if isinstance(page, Choose | Guess)}
