"""The lesson's logic, with no front end."""

import csv

import msgspec
import pytest

from cvtutor import studies
from cvtutor.answers.records import Calculation, Prediction, Report, Rewrite, Run, Setup
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.recap import guesses
from cvtutor.render.blocks import Pair, Picture, Quote, Table, Verdict
from tests.support.lesson import GOOD_REWRITE, POOR_REWRITE, advance_to, place, settle


def saved(kind):
    return Store("ann").load().all(kind)


def block(view, kind, index=0):
    return [found for found in view.body.blocks if isinstance(found, kind)][index]


def answer(tutor, *answers):
    for fields in answers:
        settle(tutor)
        tutor.submit(fields)
    return settle(tutor)


def test_a_result_waits_for_the_guess_even_from_behind(start):
    tutor = start("limits")
    tutor.back()
    assert place(tutor) == "coverage.guess"


def test_the_guess_stands_beside_the_live_figure(start):
    shown = str(answer(start("coverage"), {"guess": "0,9"}).body.blocks[1:])
    assert "You guessed 90%" in shown
    assert "Only **80%** of the intervals" in shown


def test_a_guess_that_is_no_number_is_explained_and_not_saved(start):
    tutor = start("coverage")
    assert "'lots' is not a number" in str(answer(tutor, {"guess": "lots"}).error)
    assert (place(tutor), saved(Prediction)) == ("coverage.guess", [])


def test_the_next_day_opens_on_the_same_page_with_its_result(start):
    first = start("coverage")
    words = answer(first, {"guess": "90"}).body.blocks[1:]
    first.close()
    second = start()
    assert (place(second), second.view().body.blocks[1:]) == ("coverage.fit", words)
    assert settle(second).body.picture.data.done == 2000
    assert len(saved(Run)) == 1


def test_a_run_saved_without_a_figure_still_opens(start):
    first = start("coverage")
    answer(first, {})
    first.close()
    Store("ann").save(msgspec.structs.replace(saved(Run)[0], figures={}))
    second = start()
    assert second.view().title
    assert "Only **80%" in str(settle(second).body.blocks)


def test_a_second_guess_keeps_the_first(start):
    tutor = start("coverage")
    for typed in ("90", "", "75"):
        answer(tutor, {"guess": typed})
        tutor.act("b")
    assert [(g.value, g.hindsight) for g in saved(Prediction)] == [(0.9, False), (0.75, True)]


def test_a_guess_made_after_the_result_is_not_the_first_guess(start):
    tutor = start("coverage")
    answer(tutor, {})
    tutor.act("b")
    answer(tutor, {"guess": "80"})
    assert [row.guess for row in guesses(Store("ann").load())] == ["skipped"]


def test_enter_does_not_pass_an_explanation_that_is_still_to_come(start):
    tutor = start("coverage")
    for _ in range(3):
        tutor.submit({})
    assert place(tutor) == "coverage.fit"


def test_the_model_answer_waits_for_an_attempt_or_a_request(start):
    tutor = start("rewrite")
    assert "on average" not in str(answer(tutor, {}).body.blocks)
    tutor.act("m")
    assert "on average" in str(tutor.view().body.blocks)


def test_a_new_seed_is_run_live_and_saved(start):
    tutor = start("coverage")
    answer(tutor, {})
    tutor.act("n")
    settle(tutor)
    _, rerun = saved(Run)
    assert rerun.settings["seed"] != 0
    assert rerun.figures == pytest.approx(dict(studies.run("linear", **rerun.settings).figures))


def test_a_stopped_run_is_not_saved_or_explained(start):
    tutor = start("lab-size")
    answer(tutor, {"reps": "500k"})
    tutor.submit({})
    tutor.catch_up(wait=True)
    tutor.act("x")
    view = settle(tutor)
    assert view.body.caption.startswith("Stopped at")
    assert [type(shown) for shown in view.body.blocks] == [Picture]
    assert saved(Run) == []


def true_errors(game):
    seed = content.step("correlation").page("duel").seed + game
    return [f"{error:.3f}" for error in studies.run("linear", seed=seed, reps=2).columns["err_xy"]]


def test_the_duel_reveals_the_true_errors_round_by_round(start):
    view = answer(start("correlation"), {"choice": "2"})
    _, row = block(view, Table).rows
    assert row[3:] == [*true_errors(game=0), "✗ B"]
    assert block(view, Verdict).outcome == "wrong"


def test_skipping_the_duel_reveals_nothing_and_it_can_be_played_later(start):
    tutor = start("correlation")
    answer(tutor, {"choice": "1"}, {})
    assert place(tutor) == "correlation.guess"
    tutor.back()
    view = settle(tutor)
    assert (len(block(view, Table).rows), view.body.ask.question[:7]) == (2, "Round 2")


def test_the_duel_can_be_played_again_with_new_data_sets_and_resumed(start):
    tutor = start("correlation")
    answer(tutor, *[{"choice": "1"}] * 3)
    tutor.act("r")
    answer(tutor, {"choice": "1"})
    tutor.close()
    _, row = block(settle(start()), Table).rows
    assert row[3:5] == true_errors(game=1) != true_errors(game=0)
    assert [pick.page for pick in saved(Prediction)] == [f"duel-{n}" for n in (1, 2, 3, 4)]


def test_the_lab_explains_a_setting_beside_its_field_and_runs_nothing(start):
    tutor = start("lab-size")
    error = answer(tutor, {"rows": "30", "features": "5", "folds": "31"}).error
    assert (error.field, place(tutor)) == ("folds", "lab-size.settings")
    assert tutor._session.runner.current is None


def test_lab_runs_stand_side_by_side_and_the_lesson_is_where_it_was(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tutor = start("spread")
    tutor.act("l")
    answer(tutor, {"choice": "1"}, {"rows": "40", "folds": "LOO", "reps": "50"}, {}, {})
    tutor.act("e")
    answer(tutor, {"reps": "50"}, {})
    for key in "ppd":
        tutor.act(key)
    rows = block(answer(tutor, {}), Table).rows
    assert rows[:3] == [["", "Run 1", "Run 2"], ["Rows", "40", "100"], ["Folds", "40", "10"]]
    assert "cvtutor run linear --seed 0" in (tmp_path / "cvtutor-lab-size-seed0-2.txt").read_text()
    with (tmp_path / "cvtutor-lab-size-seed0.csv").open() as file:
        written = [float(row["cv"]) for row in csv.DictReader(file)]
    assert written == pytest.approx(list(studies.run("linear", reps=50).columns["cv"]))
    answer(tutor, {}, {})
    assert place(tutor) == "spread.varies"


def test_saved_settings_that_cannot_run_give_way_to_the_usual_ones(start):
    Store("ann").save(Setup(step="coverage", page="fit", settings={"reps": -1}))
    assert answer(start("coverage"), {}).body.picture.data.done == 2000


def test_every_rewrite_is_kept_and_the_first_stands_beside_the_latest(start):
    answer(start(), {}, {"text": "It is 94% accurate."})
    tutor = start("rewrite")
    answer(tutor, {"text": POOR_REWRITE})
    tutor.act("e")
    assert tutor.view().body.ask.fields[0].value == POOR_REWRITE
    answer(tutor, {"text": GOOD_REWRITE})
    before, after = block(advance_to(start("end"), "end.rule"), Pair)
    assert (before.text, after.text) == ("It is 94% accurate.", GOOD_REWRITE)
    assert len(saved(Rewrite)) == 3
    tutor.close()
    assert start("rewrite").view().body.ask.fields[0].value == GOOD_REWRITE


def test_an_overlong_answer_is_refused_and_kept_as_a_draft(start):
    tutor = start("rewrite")
    tutor.draft({"text": "x" * 6000})
    assert "limit is 5,000" in str(answer(tutor, {"text": "x" * 6000}).error)
    tutor.close()
    assert start().view().body.ask.fields[0].value == "x" * 6000


def test_a_flagged_sentence_can_be_picked_from_a_file(start, tmp_path):
    path = tmp_path / "my report.md"
    path.write_text(f"# Results\n\nWe used 5-fold cross-validation.\n\n{POOR_REWRITE}\n")
    tutor = start("own-report")
    assert "nowhere.md" in str(answer(tutor, {"choice": "2"}, {"path": "nowhere.md"}).error)
    view = answer(tutor, {"path": f"'{path}' "}, {"choice": "1"})
    assert block(view, Quote).text == POOR_REWRITE
    assert [(report.text, report.private) for report in saved(Report)] == [(POOR_REWRITE, True)]


def test_both_calculations_are_plotted_and_saved(start):
    tutor = start("holdout-plan")
    assert answer(tutor, {}, {"accuracy": "94%"}).error.field == "margin"
    assert answer(tutor, {"accuracy": "94%", "margin": "2%"}).body.picture
    scores = {"scores": "[0.91, 0.88, 0.93]\n[0.90, 0.89, 0.91]"}
    assert answer(tutor, {}, {"choice": "1"}, scores).body.picture
    plan, comparison = saved(Calculation)
    assert "498 held-out rows" in plan.summary
    assert "Cannot tell" in comparison.summary


class Room:
    greeting, first_visit, plan = "", False, content.default_plan()
    audience, place = "room", "/srv/room"

    def __init__(self, *held):
        self.held = set(held)

    def holds(self, step, question):
        return question in self.held

    def hand_in(self, answers):
        pass


def test_a_hold_delays_the_reveal_and_nothing_else(start):
    room = Room("count")
    tutor = start("folds", workshop=room)
    assert answer(tutor, {"choice": "1"}, {}).body.picture is None
    tutor.act("v")
    assert place(tutor) == "folds.count"
    answer(tutor, {"choice": "2"}, {})
    assert tutor.view().body.picture is None
    room.held.clear()
    while tutor.view().body.picture is None:
        tutor.catch_up(wait=True)
    assert place(tutor) == "folds.diagram"


def test_the_dials_wait_for_a_hold(start):
    room = Room("tilt")
    tutor = start("why", workshop=room)
    assert advance_to(tutor, "why.dials").body.picture is None
    room.held.clear()
    assert answer(tutor, {}).body.picture is not None
    assert place(tutor) == "why.dials"


def test_choosing_a_plan_does_not_make_a_new_learner_an_old_one(start):
    assert start(plan=content.plan("short")).view().notice.startswith("Your answers are saved")


def test_a_second_vote_counts_after_a_reconnect_during_a_hold(start):
    tutor = start("spread", workshop=Room("nearer"))
    answer(tutor, {"choice": "1"}, {}, {"choice": "1"})
    tutor.close()
    tutor = start(workshop=Room("nearer"))
    assert place(tutor) == "spread.best-and-worst"
    tutor.act("v")
    answer(tutor, {"choice": "2"})
    votes = [(g.choice, g.hindsight) for g in saved(Prediction) if g.page == "nearer"]
    assert votes == [("fit", False), ("procedure", False)]


def test_skipping_a_hold_shows_the_result(start):
    tutor = start("folds", workshop=Room("count"))
    answer(tutor, {"choice": "1"})
    tutor.skip()
    assert (place(tutor), bool(tutor.view().body.picture)) == ("folds.diagram", True)


def test_a_result_seen_on_an_earlier_day_still_makes_a_guess_hindsight(start):
    first = start("coverage")
    answer(first, {})
    first.close()
    answer(start("coverage"), {"guess": "80"})
    assert saved(Prediction)[-1].hindsight
