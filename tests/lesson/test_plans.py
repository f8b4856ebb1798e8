"""Plans, the pages behind the more key, and resuming when the content has changed."""

import pytest

from cvtutor.answers.records import Finished, Position, Prediction, Setup
from cvtutor.answers.store import Store
from cvtutor.errors import InputError
from cvtutor.lesson import content
from tests.support.lesson import advance_to, place, settle


@pytest.mark.parametrize("name", ["full", "short"])
def test_empty_answers_take_a_plan_to_its_end(start, name):
    Store("ann").save(Setup(step="digits", page="scatter", settings={"reps": 30}))
    tutor = start(plan=content.plan(name))
    advance_to(tutor, "end.menu")
    tutor.submit({})
    assert tutor.quitting
    answers = Store("ann").load()
    assert answers.finished_steps() == set(content.plan(name).steps)
    assert {guess.answer for guess in answers.all(Prediction)} == {None}


def test_the_plan_is_remembered_and_a_change_starts_at_what_is_left(start):
    short, full = content.plan("short"), content.plan("full")
    start(plan=short).close()
    for step in short.steps:
        Store("ann").save(Finished(step=step, page="any"))
    tutor = start("claim")
    assert tutor.view().where == f"Step 1 of {len(short.steps)}"
    tutor.close()
    left = next(step for step in full.steps if step not in short.steps)
    assert place(start(plan=full)).startswith(f"{left}.")


def test_a_plan_from_a_file_outlives_the_file(start, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('steps = ["folds", "rewrite"]\r\n', encoding="utf-8-sig")
    start(plan=content.plan(str(path))).close()
    path.unlink()
    assert start().view().where == "Step 1 of 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('steps = ["claim", "correlation"]', "'correlation' needs 'targets'"),
        ('steps = ["claim", "claim"]', "listed twice"),
        ('steps = ["clam"]', "no step 'clam'"),
        ('steps = ["folds"]\nholds = ["folds.cuont"]', "folds.count"),
        ("steps = []", "length >= 1"),
        ("steps: claim", "mine.toml cannot be used"),
    ],
)
def test_a_bad_plan_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        content.plan(str(tmp_path / "mine.toml"))


def test_more_is_offered_passed_by_and_returned_from(start):
    tutor = start("coverage")
    tutor.submit({})
    assert [action.offer for action in settle(tutor).actions if action.offer] == [
        "Why the intervals miss"
    ]
    tutor.act("m")
    assert place(tutor) == "coverage.causes"
    tutor.submit({})
    assert place(tutor) == "coverage.written"
    tutor.back()
    assert place(tutor) == "coverage.fit"


def test_a_step_outside_the_plan_leads_back_into_it(start):
    start(plan=content.plan("short")).close()
    tutor = start("two-scores")
    tutor.submit({})
    tutor.submit({})
    assert place(tutor) == "claim.sign"


@pytest.mark.parametrize(
    "gone", ["digits.gallery", "spread.noise", "recap.vendor", "recap.guesses", "rewrite.compare"]
)
def test_a_page_that_has_gone_resumes_in_its_step(start, gone):
    step, page = gone.split(".")
    Store("ann").save(Position(step=step, page=page, lesson=(step, page)))
    assert place(start()) == f"{step}.{content.step(step).pages[0].id}"


@pytest.mark.parametrize(
    ("saved", "question", "resumed"),
    [("why.dials", "tilt", "why.twins"), ("digits.settled", "sign", "digits.best")],
)
def test_a_step_that_has_gained_a_question_resumes_at_it(start, saved, question, resumed):
    step, page = saved.split(".")
    Store("ann").save(Prediction(step=step, page=question, question="", answer=None))
    Store("ann").save(Position(step=step, page=page, lesson=(step, page)))
    assert place(start()) == resumed


def test_a_dial_turns_a_setting_and_the_run_follows(start):
    Store("ann").save(Setup(step="procedures", page="three", settings={"reps": 200}))
    tutor = start("procedures")
    advance_to(tutor, "procedures.result")
    tutor.act("m")
    for _ in range(20):
        tutor.turn_dial(0, 1)
    data = settle(tutor).body.picture.data
    assert (data.settings["penalty"], data.figures["picks_better_procedure"]) == (
        30,
        pytest.approx(1, abs=0.03),
    )
    tutor.back()
    assert "penalty from 4 to 30" in str(settle(tutor).body.blocks)


def test_a_case_is_answered_at_once_and_a_second_try_is_hindsight(start):
    tutor = start("recap")
    tutor.submit({"choice": "1"})
    assert "A better answer" in str(tutor.view().body.blocks)
    tutor.submit({})
    tutor.back()
    tutor.submit({"choice": "2"})
    assert [guess.hindsight for guess in Store("ann").load().all(Prediction)] == [False, True]
