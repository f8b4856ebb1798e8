"""The digits studies give what scikit-learn gives."""

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from cvtutor.studies import run
from cvtutor.studies.digits import reference as digits
from cvtutor.studies.digits.scoring import stratified_folds
from cvtutor.studies.splits import reference as splits


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


def as_columns(rows):
    rows = list(rows)
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


@pytest.mark.filterwarnings("ignore:The least populated class")
@pytest.mark.parametrize(("reps", "rows", "folds"), [(10, 300, 10), (3, 777, 3), (20, 50, 2)])
def test_digits(reps, rows, folds):
    columns = run("digits", seed=11, reps=reps, rows=rows, folds=folds).columns
    for name, expected in as_columns(digits.study(11, reps, rows, folds)).items():
        # scikit-learn stops further from the minimum, which flips the odd borderline image.
        np.testing.assert_allclose(columns[name], expected, atol=1.01 / min(rows, 300))
        assert columns[name].mean() == pytest.approx(expected.mean(), abs=0.001)


def test_digits_leave_one_out():
    x, y = load_digits(return_X_y=True)
    rng = np.random.default_rng(0)
    draw = rng.choice(rng.permutation(len(y))[797:], 95, replace=False)
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=2000))
    expected = cross_val_score(model, x[draw], y[draw], cv=LeaveOneOut()).mean()
    assert run("digits", reps=1, rows=95, folds=95).columns["cv"][0] == pytest.approx(expected)


@pytest.mark.parametrize("folds", [2, 7, 10])
def test_folds_are_scikit_learns(folds):
    labels = np.random.default_rng(folds).integers(10, size=211)
    fold_of = stratified_folds(labels, folds, np.random.RandomState(5))
    expected = StratifiedKFold(folds, shuffle=True, random_state=5).split(labels, labels)
    for fold, (_, held_out) in enumerate(expected):
        np.testing.assert_array_equal(np.flatnonzero(fold_of == fold), held_out)


def test_splits():
    settings = {"seed": 3, "reps": 2, "rows": 120, "folds": 3, "draws": 12}
    columns = run("splits", **settings).columns
    for name, expected in as_columns(splits.study(**settings)).items():
        np.testing.assert_allclose(columns[name], expected, atol=0.03)
