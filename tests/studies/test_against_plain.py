"""Each study gives what its plain version gives, replicate by replicate."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from threadpoolctl import threadpool_limits

from cvtutor.evaluation.intervals import corrected_interval
from cvtutor.evaluation.levels import LESSON_LEVEL
from cvtutor.studies import run
from cvtutor.studies.groups import reference as groups
from cvtutor.studies.intervals import reference as intervals
from cvtutor.studies.linear import reference as linear
from cvtutor.studies.numerics.least_squares import Folds
from cvtutor.studies.procedures import reference as procedures
from cvtutor.studies.repeats import reference as repeats
from cvtutor.studies.ship import reference as ship
from cvtutor.studies.simulation.data import draw
from cvtutor.studies.sizes import reference as sizes
from cvtutor.studies.tuning import reference as tuning

# Rows, features, folds and datasets: both ways of solving folds, with few systems and with many.
SHAPES = {
    "default": (100, 20, 10, 50),
    "small": (30, 3, 10, 50),
    "smallest": (8, 1, 2, 20),
    "uneven short folds": (103, 20, 7, 40),
    "uneven long folds": (101, 5, 3, 40),
    "leave-one-out": (40, 10, 40, 12),
    "square split": (25, 20, 10, 150),
    "square short folds": (25, 20, 5, 150),
    "square long folds": (20, 10, 2, 150),
    "wide and square": (100, 80, 5, 10),
    "large": (2000, 100, 10, 1),
}


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


def as_columns(rows):
    rows = list(rows)
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def assert_agree(columns, plain_rows):
    for name, expected in as_columns(plain_rows).items():
        np.testing.assert_allclose(columns[name], expected, rtol=1e-6, atol=1e-6, err_msg=name)


def settings_for(shape):
    return dict(zip(("rows", "features", "folds", "reps"), SHAPES[shape], strict=True), seed=7)


@pytest.mark.parametrize("shape", SHAPES)
def test_linear(shape):
    settings = settings_for(shape)
    assert_agree(run("linear", **settings).columns, linear.study(**settings))


@pytest.mark.parametrize(("rows", "features", "folds"), [(100, 20, 10), (61, 4, 3), (12, 30, 5)])
def test_ridge_is_scikit_learns(rows, features, folds):
    def fit(x, y):
        return Ridge(alpha=4, fit_intercept=False).fit(x, y).coef_

    settings = {"seed": 3, "reps": 4, "rows": rows, "features": features, "folds": folds}
    for study, plain in (("linear", linear), ("ship", ship)):
        assert_agree(
            run(study, model="ridge", **settings).columns, plain.study(fit=fit, **settings)
        )


@pytest.mark.parametrize("shape", ["default", "uneven long folds", "square short folds"])
@pytest.mark.parametrize("penalty", [4, 0.25])
def test_procedures(shape, penalty):
    settings = settings_for(shape) | {"penalty": penalty}
    assert_agree(run("procedures", **settings).columns, procedures.study(**settings))


def test_procedures_counts_the_verdicts_that_compare_would_give():
    datasets = draw(np.random.default_rng(0), 200, 100, 20)
    folded = Folds(datasets.tables, datasets.order, 10)
    differences = folded.scores(50) - folded.scores()
    lows = [corrected_interval(list(row), 1 / 10, LESSON_LEVEL)[0] for row in differences]
    found = run("procedures", reps=200, penalty=50).figures["test_finds_better"]
    assert 0.1 < found == np.mean(np.array(lows) > 0) < 0.9


@pytest.mark.parametrize("shape", SHAPES)
def test_ship(shape):
    settings = settings_for(shape)
    assert_agree(run("ship", **settings).columns, ship.study(**settings))


@pytest.mark.parametrize(
    ("rows", "features", "folds", "reps", "candidates"),
    [
        (100, 20, 10, 1, 45),  # the candidates take two turns
        (47, 4, 5, 10, 6),
        (30, 1, 3, 10, 3),
        (16, 5, 16, 2, 2),  # leave-one-out, with the fewest rows to spare
        (400, 3, 3, 3, 1),
    ],
)
def test_tuning(rows, features, folds, reps, candidates):
    settings = {"reps": reps, "rows": rows, "features": features, "folds": folds, "seed": 6}
    result = run("tuning", candidates=candidates, **settings)
    assert_agree(result.columns, tuning.study(candidates=candidates, **settings))


@pytest.mark.parametrize(
    ("shape", "group_size", "shared"),
    [
        ("default", 4, 0.8),
        ("default", 1, 0.8),
        ("uneven short folds", 10, 0.99),  # the last subject is short of rows
        ("uneven long folds", 50, 0),
        ("square short folds", 5, 0.5),
    ],
)
def test_groups(shape, group_size, shared):
    settings = settings_for(shape) | {"group_size": group_size, "shared": shared}
    assert_agree(run("groups", **settings).columns, groups.study(**settings))


@pytest.mark.parametrize(("rows", "features", "folds"), [(1000, 20, 10), (90, 3, 90), (300, 8, 2)])
def test_sizes(rows, features, folds):
    settings = {"seed": 2, "reps": 11, "features": features, "folds": folds}
    result = run("sizes", rows=rows, **settings)
    by_size = np.argsort(result.columns["rows"], kind="stable")
    columns = {name: column[by_size] for name, column in result.columns.items()}
    assert_agree(columns, sizes.study(sizes=result.figures["rows"], **settings))


@pytest.mark.parametrize(
    ("rows", "features", "folds", "reps", "shuffles"),
    [(100, 20, 10, 25, 10), (101, 5, 3, 12, 4), (22, 20, 11, 20, 3), (1000, 30, 2, 2, 20)],
)
def test_repeats(rows, features, folds, reps, shuffles):
    settings = {"reps": reps, "rows": rows, "features": features, "folds": folds, "seed": 5}
    result = run("repeats", repeats=shuffles, **settings)
    assert_agree(result.columns, repeats.study(repeats=shuffles, **settings))


@pytest.mark.parametrize(
    ("rows", "features", "folds", "reps", "shuffles"),
    [
        (100, 20, 10, 2, 5),
        (47, 4, 5, 12, 6),
        (8, 1, 3, 10, 1),
        (25, 15, 5, 10, 12),  # the inner fits are square
        (200, 120, 5, 2, 7),  # one dataset's shuffles take several turns
    ],
)
def test_intervals(rows, features, folds, reps, shuffles):
    settings = {"reps": reps, "rows": rows, "features": features, "folds": folds, "seed": 4}
    result = run("intervals", repeats=shuffles, **settings)
    assert_agree(result.columns, intervals.study(repeats=shuffles, **settings))
