"""Building the plan that a workshop follows from the instructor's options."""

import json
from itertools import takewhile

from msgspec import structs

from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Card, Quiz
from cvtutor.lesson.content.schema import Plan
from cvtutor.workshop.folder.agenda import Agenda

DEFAULT_PLAN = "workshop-90"


def with_quizzes(plan: Plan) -> Plan:
    """Add the two quizzes and the closing card, unless the plan already has any of them."""
    if any(map(_is_quiz_or_card, plan.steps)):
        return plan
    usual = content.plan(DEFAULT_PLAN).steps
    opening = list(takewhile(_is_quiz_or_card, usual))
    closing = filter(_is_quiz_or_card, usual[len(opening) :])
    return structs.replace(plan, name="", steps=(*opening, *plan.steps, *closing))


def with_step(plan: Plan, step: str) -> Plan:
    """Add a step on the learners' own work, in its usual order and before the last quiz."""

    def comes_later(other: str) -> bool:
        usual = content.every_step()
        return _is_quiz_or_card(other) or usual.index(other) > usual.index(step)

    if step in plan.steps:
        return plan
    later = list(takewhile(comes_later, reversed(plan.steps[1:])))
    steps = (*plan.steps[: len(plan.steps) - len(later)], step, *reversed(later))
    try:
        return content.check_plan(structs.replace(plan, name="", steps=steps))
    except InputError as error:
        raise InputError(f"this plan has no place for your example: {error}") from error


def as_toml(agenda: Agenda) -> str:
    """Return the plan as the text of a file for `--plan`."""
    plan = agenda.current_plan
    holds = [poll.name for poll in agenda.polls if poll.name in plan.holds]
    lines = [
        "# A copy for laptops: cvtutor --plan plan.toml",
        "# To change the room's plan, edit it and give it to 'cvtutor workshop init --plan'.",
        "steps = [",
        *(
            f"    {json.dumps(step) + ',':16}# {number}. {content.title(step)}"
            for number, step in enumerate(plan.steps, 1)
        ),
        "]",
        f"holds = {json.dumps(holds)}",
    ]
    return "\n".join(lines) + "\n"


def _is_quiz_or_card(step: str) -> bool:
    return any(isinstance(page, Quiz | Card) for page in content.step(step).pages)
