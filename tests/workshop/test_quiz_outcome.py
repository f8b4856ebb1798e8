import json
import random

import numpy as np
import pytest
from scipy import stats

from cvtutor.answers.records import Prediction
from cvtutor.workshop.report import wording
from cvtutor.workshop.report.quiz import QuizAttempts, outcome
from tests.workshop.helpers import AGENDA, command, send

END, QUESTIONS = AGENDA.closing_quiz
START = QUESTIONS[0].twin
MISCONCEPTIONS = {c.id: c.misconception for question in QUESTIONS for c in question.choices}


def attempt(score):
    wrong = [next(c for c in question.choices if c.misconception) for question in QUESTIONS]
    return [question.sound for question in QUESTIONS[:score]] + wrong[score:]


def analysed(*groups):
    """Each group is the (start, end) scores of those who met the forms in one order."""
    everyone = [
        QuizAttempts(bool(n), attempt(a), attempt(b)) for n, g in enumerate(groups) for a, b in g
    ]
    return outcome(everyone, AGENDA)


def sitting(step, form, choices):
    return [
        Prediction(step=step, page=page.id, question="?", answer=choice, choice=choice, form=form)
        for page, choice in zip(QUESTIONS, choices, strict=False)
    ]


def test_the_interval_is_the_two_sample_t_interval_of_a_crossover_trial():
    one, other = [(0, 3), (1, 3), (1, 2), (2, 2), (0, 4), (1, 4)], [(2, 3), (3, 2), (1, 3)]
    halves = [np.diff(group).ravel() / 2 for group in (one, other)]
    expected = stats.ttest_ind(halves[0], -halves[1]).confidence_interval()
    quiz = analysed(one, other)
    assert quiz.interval == pytest.approx(expected) and quiz.gain == pytest.approx(
        np.mean(expected)
    )


def test_with_one_order_it_is_the_paired_t_interval_and_the_report_says_what_that_lacks():
    scores = [(0, 3), (1, 3), (1, 2), (2, 2), (0, 4)]
    expected = stats.ttest_rel(*np.transpose(scores)[::-1]).confidence_interval()
    assert analysed(scores).interval == pytest.approx(expected)
    assert "harder" in wording.quiz_gain(analysed(scores))


def test_an_easier_form_is_not_taken_for_learning_when_the_halves_are_uneven():
    def score(chance):
        return sum(dice.random() < chance for _ in QUESTIONS)

    dice, covered = random.Random(0), 0
    for _ in range(400):
        one = [(score(0.3), score(0.6)) for _ in range(15)]
        other = [(score(0.6), score(0.3)) for _ in range(5)]
        low, high = analysed(one, other).interval
        covered += low <= 0 <= high
    assert 0.92 <= covered / 400 <= 0.98


@pytest.mark.parametrize("scores", [[(0, 4), (1, 3)], [(1, 3)] * 8])
def test_too_few_or_too_alike_give_no_interval(scores):
    quiz = analysed(scores)
    assert quiz.interval is None and "No interval can be given" in wording.quiz_gain(quiz)


def test_the_report_pairs_each_learner_and_names_what_survived(folder):
    sound = [question.sound.id for question in QUESTIONS]
    send(
        folder,
        "ann",
        *sitting(START, START, ["fit", "gap", "proof", None]),
        *sitting(END, END, [*sound[:3], "few"]),
    )
    send(folder, "bob", *sitting(START, END, [*sound[:3], "loo"]), *sitting(END, START, sound))
    send(folder, "hurried", *sitting(START, START, [None] * 4), *sitting(END, END, sound))
    send(folder, "left early", *sitting(START, START, sound), *sitting(END, END, sound[:2]))
    report = json.loads(command("workshop", "report", folder.path, "--json").stdout)
    quiz, survivor = report["quiz"], MISCONCEPTIONS["few"]
    assert [quiz[key] for key in ("learners", "swapped", "start", "end")] == [2, 1, 1.5, 3.5]
    assert quiz["misconceptions"][:2] == [
        {"text": survivor, "start": 0, "end": 1},
        {"text": MISCONCEPTIONS["fit"], "start": 1, "end": 0},
    ]
    assert report["learners"][1]["quiz"] == {"start": 3, "end": 4, "swapped": True}
    text = command("workshop", "report", folder.path).stdout
    assert "from 1.5 to 3.5 out of 4" in text and survivor in text
