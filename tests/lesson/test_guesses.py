"""Feedback says first whether a guess matched the run, and the ending lists the guesses."""

import math

import pytest

from cvtutor.answers.records import Finished, Position, Prediction, Rewrite, Setup
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.guesses import judge
from cvtutor.lesson.recap import guesses
from cvtutor.render.blocks import Dial, Pair, Picture, Verdict
from cvtutor.studies import Result
from tests.support.lesson import advance_to, place, settle


def verdict(where, figures, errors=None, **guess):
    step, page = where.split(".")
    step = content.step(step)
    result = Result(study=step.study, figures=figures, errors=errors or {})
    saved = Prediction(step=step.id, page=page, question="", answer="x", **guess)
    return judge(step.page(page), saved, result).block()


@pytest.mark.parametrize(
    ("guess", "corr", "se", "outcome", "start"),
    [
        (0.7, -0.01, 0.02, "wrong", "**Too high.** You guessed +0.70, but this run gives -0.01."),
        (-0.3, -0.01, 0.02, "wrong", "**Too low.**"),
        (0.0, 0.004, 0.02, "right", "**Right.**"),
        (0.14, -0.014, 0.02, "right", "**About right.**"),
        (0.15, -0.01, 0.02, "wrong", "**Too high.**"),
        (0.7, 0.65, 0.02, "right", "**About right.**"),
        (0.0, 0.3, 0.18, "neutral", "**This run is too small to decide.**"),
        (0.0, math.nan, math.nan, "neutral", "**This run cannot decide.**"),
    ],
)
def test_a_number_is_judged_by_this_run(guess, corr, se, outcome, start):
    found = verdict("correlation.guess", {"corr": corr}, {"corr": se}, value=guess)
    assert (found.outcome, found.text[: len(start)]) == (outcome, start)


@pytest.mark.parametrize(
    ("corr", "right"), [(-0.35, "negative"), (0.04, "zero"), (0.4, "positive")]
)
def test_a_choice_is_judged_by_this_run(corr, right):
    for choice in ("negative", "zero", "positive"):
        outcome = verdict("digits.sign", {"corr": corr}, choice=choice).outcome
        assert outcome == ("right" if choice == right else "wrong")


def test_a_choice_that_narrowly_misses_is_close_and_is_told_the_answer():
    found = verdict("digits.sign", {"corr": -0.21}, choice="zero")
    assert found.outcome == "close" and "Negative" in found.text


def test_a_guess_that_this_run_supports_is_not_corrected():
    assert "Many people" in verdict("correlation.guess", {"corr": 0.0}, value=0.2).text
    assert "Many people" not in verdict("correlation.guess", {"corr": 0.1}, value=0.2).text


def test_a_run_that_cannot_decide_and_an_opinion_are_neither_right_nor_wrong():
    tie = {"err_difference": 0.001, "picks_better_procedure": 0.8}, {"err_difference": 0.001}
    assert verdict("procedures.choose", *tie, choice="mostly").outcome == "neutral"
    opinion = verdict("claim.sign", {}, choice="yes")
    assert (opinion.outcome, "which model scored" in opinion.text) == ("neutral", True)


@pytest.mark.parametrize("name", content.plan("short").steps[1:-1])
def test_every_guess_in_the_short_plan_is_judged_on_the_page_that_reveals_it(start, name):
    Store("ann").save(Setup(step="digits", page="scatter", settings={"reps": 30}))
    tutor = start(name)
    for page in content.step(name).pages:
        while not page.more and place(tutor) != f"{name}.{page.id}":
            settle(tutor)
            tutor.submit({"choice": "1", "guess": "0.5"})
        if getattr(page, "reveals", ()):
            first = next(b for b in settle(tutor).body.blocks if not isinstance(b, Picture | Dial))
            assert isinstance(first, Verdict) and first.outcome in ("right", "wrong"), page.id


def test_a_guess_is_not_judged_by_a_run_with_other_settings(start):
    tutor = start("lab-procedures")
    tutor.submit({"reps": "200"})
    tutor.submit({"guess": "70"})
    assert any(isinstance(block, Verdict) for block in settle(tutor).body.blocks)
    tutor.turn_dial(0, 1)
    assert not any(isinstance(block, Verdict) for block in settle(tutor).body.blocks)


@pytest.mark.parametrize(("choice", "mark"), [("1", "✗"), ("2", "✗"), ("3", "~"), ("4", "✓")])
def test_the_opening_question_is_marked_at_the_end(start, choice, mark):
    start("claim").submit({"choice": choice})
    (row,) = guesses(Store("ann").load())
    assert (row.guess[0], row.outcome) == (mark, "Do not sign")


def test_the_table_of_guesses_keeps_the_first_run_and_marks_each_guess(start):
    tutor = start("folds")
    tutor.submit({"choice": "2"})
    tutor.submit({})
    tutor.submit({"choice": "1"})
    tutor = start("coverage")
    tutor.submit({"guess": "90"})
    settle(tutor)
    tutor.act("n")
    settle(tutor)
    assert [row[1:] for row in guesses(Store("ann").load())] == [
        ("✓ Ten", "Ten"),
        ("✗ Yes, it is the best", "No, it is new"),
        ("✗ 90%", "80%"),
    ]


def test_the_ending_shows_the_first_and_last_rewrite_of_the_lessons_report(start):
    written = [("claim", "first"), ("rewrite", "second"), ("rewrite", "last"), ("own-report", "x")]
    for step, text in written:
        Store("ann").save(Rewrite(step=step, page="write", original="", text=text, criteria={}))
    pair = advance_to(start("end"), "end.rule").body.blocks[1]
    assert isinstance(pair, Pair) and [quote.text for quote in pair] == ["first", "last"]


def test_after_the_short_plan_the_remaining_steps_follow_and_finished_ones_are_passed(start):
    short, full = content.plan("short"), content.plan("full")
    start(plan=short).close()
    for step in short.steps:
        Store("ann").save(Finished(step=step, page="any"))
    Store("ann").save(Position(step="end", page="menu", lesson=("end", "menu")))
    tutor, left = start(), [step for step in full.steps if step not in short.steps]
    assert f"{len(left)} more steps" in tutor.view().body.ask.options[0]
    tutor.submit({"choice": "1"})
    tutor.close()
    tutor, visited = start(), []
    while not place(tutor).startswith("end."):
        visited.append(place(tutor).split(".")[0])
        tutor.skip()
    assert list(dict.fromkeys(visited)) == left
    assert "Continue" not in str(advance_to(tutor, "end.menu").body.ask.options)
