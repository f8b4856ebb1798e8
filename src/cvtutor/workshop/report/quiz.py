"""Measuring what the room learned, by comparing each learner's last quiz with their first."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from cvtutor.answers.history import Answers
from cvtutor.lesson.content.pages import Choice, Quiz
from cvtutor.lesson.quiz import quiz_answer, swaps_forms
from cvtutor.workshop.folder.agenda import Agenda

LEVEL = 0.95
FEWEST_FOR_AN_INTERVAL = 5

Attempt = list[Choice | None]  # one for each question; None where the learner did not know


class QuizAttempts(NamedTuple):
    """One learner's two quizzes. One that was left unfinished or skipped entirely is empty."""

    swapped: bool
    start: Attempt
    end: Attempt


class QuizCount(NamedTuple):
    """How many learners were right about a topic, or chose a misconception, in each quiz."""

    text: str
    start: int
    end: int


class QuizOutcome(NamedTuple):
    """The comparison of the two quizzes, over the learners who took both."""

    learners: int
    swapped: int  # how many had the forms in the opposite order
    start: float  # the mean number of right answers
    end: float
    interval: tuple[float, float] | None  # for the gain; None if it cannot be estimated
    topics: list[QuizCount]  # who had each one right
    misconceptions: list[QuizCount]  # who chose each one; the most common at the end is first

    @property
    def gain(self) -> float:
        return self.end - self.start

    @property
    def survivor(self) -> QuizCount | None:
        """The misconception that most learners chose in the last quiz."""
        return next((count for count in self.misconceptions if count.end), None)


def score(attempt: Attempt) -> int:
    return sum(map(_is_sound, attempt))


def quiz_attempts(answers: Answers, agenda: Agenda) -> QuizAttempts:
    if agenda.closing_quiz is None:
        return QuizAttempts(False, [], [])
    step, questions = agenda.closing_quiz
    start, end = (_attempt(answers, name, questions) for name in (questions[0].twin, step))
    return QuizAttempts(swaps_forms(answers), start, end)


def outcome(everyone: Sequence[QuizAttempts], agenda: Agenda) -> QuizOutcome | None:
    """Compare the quizzes as a two-period crossover trial, or return None if nobody took both.

    The two orders of the forms get equal weight, however many learners had each. A difference in
    difficulty between the forms then cancels.
    """
    paired = [each for each in everyone if each.start and each.end]
    if not (paired and agenda.closing_quiz):
        return None
    orders = [g for swap in (False, True) if (g := [p for p in paired if p.swapped == swap])]
    topics = [
        QuizCount(
            question.topic,
            sum(_is_sound(each.start[number]) for each in paired),
            sum(_is_sound(each.end[number]) for each in paired),
        )
        for number, question in enumerate(agenda.closing_quiz[1])
    ]
    at_start = Counter(text for each in paired for text in _misconceptions(each.start))
    at_end = Counter(text for each in paired for text in _misconceptions(each.end))
    held = [QuizCount(text, at_start[text], at_end[text]) for text in at_start | at_end]
    gains = [[score(each.end) - score(each.start) for each in group] for group in orders]
    return QuizOutcome(
        learners=len(paired),
        swapped=sum(each.swapped for each in paired),
        start=fmean(fmean(score(each.start) for each in group) for group in orders),
        end=fmean(fmean(score(each.end) for each in group) for group in orders),
        interval=_interval(gains, most=len(topics)),
        topics=topics,
        misconceptions=sorted(held, key=lambda count: (-count.end, -count.start, count.text)),
    )


def _interval(gains: list[list[int]], most: int) -> tuple[float, float] | None:
    """Return the t interval for the mean of the groups' mean gains, with a pooled variance.

    This is the interval for the period effect in Hills and Armitage (1979), "The two-period
    cross-over clinical trial", British Journal of Clinical Pharmacology 8, 7-20.
    """
    learners, means = sum(map(len, gains)), list(map(fmean, gains))
    squares = sum((g - mean) ** 2 for group, mean in zip(gains, means, strict=True) for g in group)
    if learners < FEWEST_FOR_AN_INTERVAL or not squares:
        return None
    from cvtutor.evaluation.student import t_quantile  # loads numpy, which nothing else here needs

    freedom = learners - len(gains)
    error = sqrt(squares / freedom * sum(1 / len(group) for group in gains)) / len(gains)
    half = t_quantile(freedom, LEVEL) * error
    return max(fmean(means) - half, -most), min(fmean(means) + half, most)


def _attempt(answers: Answers, step: str, questions: list[Quiz]) -> Attempt:
    attempt = []
    for question in questions:
        if (saved := quiz_answer(answers, step, question.id)) is None:
            return []
        # Twins give their choices the same ids, so either form's page can be used.
        attempt.append(next((c for c in question.choices if c.id == saved.choice), None))
    return attempt if any(attempt) else []


def _is_sound(choice: Choice | None) -> bool:
    return choice is not None and not choice.misconception


def _misconceptions(attempt: Attempt) -> set[str]:
    return {choice.misconception for choice in attempt if choice and choice.misconception}
