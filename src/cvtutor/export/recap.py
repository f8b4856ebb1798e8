"""A learner's guesses beside what the runs showed."""

from typing import NamedTuple

from cvtutor.lessons import content
from cvtutor.lessons.figures import Findings
from cvtutor.lessons.pages import SKIPPED, Question
from cvtutor.lessons.schema import Step
from cvtutor.store.answers import Answers
from cvtutor.store.records import Prediction, Run


class Guessed(NamedTuple):
    question: str
    guess: str
    outcome: str


def findings_of(run: Run) -> Findings:
    return Findings(run.study, run.settings, run)


def runs_of(answers: Answers, step: Step) -> list[Run]:
    return [run for run in answers.all(Run, step.id) if run.study == step.study]


def first_guess(answers: Answers, step: str, page: str) -> Prediction | None:
    """The first real answer made in advance, or a skip if there is nothing else."""
    made = [guess for guess in answers.all(Prediction, step, page) if not guess.hindsight]
    return next((guess for guess in made if guess.answer is not None), made[0] if made else None)


def guesses(answers: Answers) -> list[Guessed]:
    rows = []
    for step in map(content.step, content.outline().lesson):
        for page in step.pages:
            if not (isinstance(page, Question) and page.short):
                continue
            if guess := first_guess(answers, step.id, page.id):
                outcome = _outcome(answers, step, page)
                rows.append(Guessed(page.short, guess.answer or SKIPPED, outcome))
    return rows


def _outcome(answers: Answers, step: Step, question: Question) -> str:
    if not step.study:
        return question.outcome
    runs = runs_of(answers, step)
    return findings_of(runs[0]).tell(question.outcome) if runs else "not run"
