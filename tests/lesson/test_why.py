"""The pages of the `why` step, against scikit-learn and through the tutor."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score

from cvtutor import studies
from cvtutor.answers.records import Position, Prediction
from cvtutor.answers.store import Store
from cvtutor.lesson.twelve_points import TRUE_SLOPE, XS, measure, targets
from cvtutor.render import plots
from cvtutor.studies.margins import reference as margins
from cvtutor.studies.noise import reference as noise
from tests.support.lesson import advance_to, cvtutor, place
from tests.support.terminal import Terminal


def figures(tutor):
    return tutor.view().body.picture.data.figures


def resume_at_the_dials(home):
    store = Store("ann", home=home)
    for page in ("twins", "tilt"):
        store.save(Prediction(step="why", page=page, question="", answer=None))
    store.save(Position(step="why", page="dials", lesson=("why", "dials")))


@pytest.mark.parametrize(("tilt", "scatter"), [(0, 1), (0.5, 0.1), (-0.35, 2)])
def test_every_meter_is_scikit_learns(tilt, scatter):
    x, y = np.c_[XS], np.array(targets(tilt, scatter))
    shown = measure({"A": y}, held_out=4).figures
    scores = cross_val_score(
        LinearRegression(), x, y, cv=LeaveOneOut(), scoring="neg_mean_squared_error"
    )
    misfit = LinearRegression().fit(x, y).predict(x) - TRUE_SLOPE * x[:, 0]
    others = LinearRegression().fit(np.delete(x, 4, axis=0), np.delete(y, 4))
    assert shown["A.cv"] == approx(-scores.mean())
    assert shown["A.distance"] ** 2 == approx(-scores[4])
    assert shown["A.err_xy"] == approx(1 + np.mean(misfit**2))
    assert (shown["A.slope"], shown["A.intercept"]) == approx((*others.coef_, others.intercept_))


def test_the_twins_share_a_score_and_the_true_line_waits_for_the_pick(start):
    tutor = start("why")
    picture = advance_to(tutor, "why.twins").body.picture
    shown = plots.describe(picture.plots, picture.data)
    shown += plots.draw_text(picture.plots, picture.data, plots.Area(76, 12))
    assert "true" not in shown.lower()
    assert figures(tutor)["A.cv"] == approx(figures(tutor)["B.cv"])
    tutor.submit({"choice": "2"})
    assert tutor.view().body.blocks[1].outcome == "wrong"
    assert figures(tutor)["A.err_xy"] == approx(1, abs=0.05)
    assert figures(tutor)["B.err_xy"] > 2


def test_every_held_out_point_is_missed_equally_in_both_twins(start):
    tutor = start("why")
    advance_to(tutor, "why.same-misses")
    tutor.set_dial(0, "1")
    misses = []
    for _ in XS:
        assert figures(tutor)["A.distance"] == approx(figures(tutor)["B.distance"])
        misses.append(figures(tutor)["B.distance"])
        tutor.turn_dial(0, 1)
    assert np.mean(np.square(misses)) == approx(figures(tutor)["B.cv"])
    assert tutor.view().body.dials[0].shown == "12 of 12"


def test_each_dial_moves_one_meter_and_leaves_the_other(start):
    tutor = start("why")
    advance_to(tutor, "why.dials")

    def meters():
        return figures(tutor)["A.cv"], figures(tutor)["A.err_xy"]

    cv, true_error = meters()
    for _ in range(40):
        tutor.turn_dial(0, 1)
    assert meters()[0] == approx(cv, abs=1e-12) and meters()[1] > 2 * true_error
    true_error = meters()[1]
    tutor.set_dial(1, "2")
    assert meters() == approx((4 * cv, true_error), abs=1e-12)
    tutor.set_dial(1, "3")
    assert "from 0 to 2" in str(tutor.view().error)
    assert place(tutor) == "why.dials"


def test_arrow_keys_turn_them_on_a_terminal(home):
    resume_at_the_dials(home)
    with Terminal(home, "--learner", "ann") as terminal:
        terminal.wait_for("Move both sliders")
        terminal.send("\x1b[A" * 6)
        terminal.wait_for("did not change")
        terminal.send("\x1b[D" * 10)
        terminal.wait_for("You did it")


def test_plain_mode_takes_them_as_numbers(home):
    resume_at_the_dials(home)
    shown = " ".join(cvtutor(home, "--learner", "ann", typed="0,5\n\n0\n").stdout.split())
    assert "(did not change). True error" in shown
    assert "CV error 0.00 (went down" in shown


@pytest.mark.parametrize(("study", "plain"), [("noise", noise), ("margins", margins)])
@pytest.mark.parametrize(("rows", "features", "folds"), [(100, 20, 10), (53, 3, 4)])
def test_the_studies_behind_why_and_coverage_match_their_scripts(
    study, plain, rows, features, folds
):
    settings = {"seed": 3, "reps": 12, "rows": rows, "features": features, "folds": folds}
    columns, expected = studies.run(study, **settings).columns, list(plain.study(**settings))
    for name in expected[0]:
        assert columns[name] == approx([row[name] for row in expected])
