"""Reading a learner's saved answers: their plan, their runs, and their first guesses."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from cvtutor.answers.history import Answers
from cvtutor.answers.records import PlanChoice, Prediction, Run
from cvtutor.lesson import content
from cvtutor.lesson.content.figures import UNDEFINED, tell
from cvtutor.lesson.content.pages import SKIPPED, Choose, Question
from cvtutor.lesson.content.schema import Plan, Step
from cvtutor.lesson.guesses import judge, right_choices
from cvtutor.studies.result import Result

_MARKS = {"right": "✓ ", "close": "~ ", "wrong": "✗ ", "neutral": ""}


class Guessed(NamedTuple):
    """One row of the table of guesses. The guess starts with a tick or a cross if it was judged."""

    question: str
    guess: str
    outcome: str


def chosen_plan(answers: Answers) -> Plan:
    """Return the plan that the learner last chose, or else the default plan."""
    choice = answers.latest(PlanChoice)
    if choice and choice.name in content.plan_names():
        return content.plan(choice.name)
    steps = tuple(step for step in choice.steps if step in content.every_step()) if choice else ()
    return Plan(name="", steps=steps) if steps else content.default_plan()


def runs_of(answers: Answers, step: Step) -> list[Run]:
    """Return the saved runs of the step's own study, oldest first."""
    return [run for run in answers.all(Run, step.id) if run.study == step.study]


def guesses_that_count(guesses: Iterable[Prediction]) -> dict[tuple[str, str], list[Prediction]]:
    """Group the guesses made before their answer was shown, by step and page.

    A skip is kept only where the learner gave no answer to that question.
    """
    in_advance: dict[tuple[str, str], list[Prediction]] = defaultdict(list)
    for guess in guesses:
        if not guess.hindsight:
            in_advance[guess.step, guess.page].append(guess)
    return {
        key: [guess for guess in made if guess.answer is not None] or made[:1]
        for key, made in in_advance.items()
    }


def first_guess(answers: Answers, step: str, page: str) -> Prediction | None:
    """Return the learner's first guess that counts for this question."""
    made = guesses_that_count(answers.all(Prediction, step, page)).get((step, page))
    return made[0] if made else None


def guesses(answers: Answers) -> list[Guessed]:
    """Return a row for each question that the learner reached, in the order of the course."""
    answered = {guess.step for guess in answers.all(Prediction)}
    return [
        _guessed(answers, step, page, guess)
        for step in (content.step(name) for name in content.every_step() if name in answered)
        for page in step.pages
        if isinstance(page, Question) and page.short
        if (guess := first_guess(answers, step.id, page.id))
    ]


def _guessed(answers: Answers, step: Step, question: Question, guess: Prediction) -> Guessed:
    """Judge the guess by the first run that answers its question."""
    choice = question.choice(guess.choice) if isinstance(question, Choose) else None
    said = choice.label if choice else guess.answer or SKIPPED
    if isinstance(question, Choose) and choice and not question.answer:
        # No run can judge an opinion, and its own page must not give the answer away.
        wrong = "close" if choice.id in question.close.split() else "wrong"
        mark = _MARKS[wrong if choice.misconception else "right"]
        return Guessed(question.short, mark + said, question.outcome)
    runs = [run.result for run in runs_of(answers, step)]
    for result in runs or [Result(study=step.study)]:
        if (outcome := _outcome(question, result)) != UNDEFINED:
            judged = judge(question, guess, result)
            return Guessed(
                question.short, _MARKS[judged.outcome] + said if judged else said, outcome
            )
    return Guessed(question.short, said, UNDEFINED if runs else "not run")


def _outcome(question: Question, result: Result) -> str:
    if isinstance(question, Choose) and not question.outcome:
        return " or ".join(each.label for each in right_choices(question, result)) or UNDEFINED
    return tell(result, question.outcome)
