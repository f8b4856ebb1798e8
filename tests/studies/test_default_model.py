"""The default model gives what its scikit-learn pipeline gives, on tables of every kind."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_limits

from cvtutor.evaluation.default_model import encode, fit_frame, pipeline, predict_splits
from cvtutor.solvers import design
from cvtutor.solvers.shared_rows import data_sets_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

ROWS = 120


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    with threadpool_limits(1):
        yield


def badly_scaled(x, rng):
    x = x * [1e-30, 1e30, 1, 1, 1, 1] + [0, 0, 1e9, 0, 0, 0]
    x[0, 3] = 999_999_999  # held out by the first fold, where it must not swamp the rest
    return x


def with_gaps(x, rng):
    x = np.where(rng.random(x.shape) < 0.25, np.nan, x + 5)
    x[1:, 4], x[:, 5] = np.nan, np.nan
    return x


def with_text(x, rng):
    towns = rng.zipf(1.5, ROWS).astype(str)  # many occur once, so a fold meets them first in tests
    sizes = np.where(x[:, 0] > 0, "large", np.where(x[:, 0] < -1, None, "small"))
    counts = pd.array([None, *rng.integers(5, size=ROWS - 1)], dtype="Int64")
    kinds = pd.Categorical(rng.integers(3, size=ROWS))
    return {"town": towns, "flag": x[:, 1] > 0, "size": sizes, "count": counts, "kind": kinds}


TABLES = {
    "plain": lambda x, rng: x,
    "one column": lambda x, rng: x[:, :1],
    "constant": lambda x, rng: np.c_[np.full(ROWS, 0.1), np.arange(ROWS) == 0],
    "wide": lambda x, rng: np.c_[with_gaps(x, rng), rng.normal(size=(ROWS, 200))],
    "wide and correlated": lambda x, rng: x @ rng.normal(size=(6, 200)) * np.logspace(-9, 9, 200),
    "wide and constant": lambda x, rng: np.ones((ROWS, 200)),
    "collinear": lambda x, rng: np.c_[x, x, x.sum(axis=1)],
    "badly scaled": badly_scaled,
    "gaps": with_gaps,
    "text": with_text,
    "only text": lambda x, rng: (x > 0).astype(str),
}


def table(kind, classes, noise=1.0):
    rng = np.random.default_rng(classes)
    x = rng.normal(size=(ROWS, 6))
    signal = x @ rng.normal(size=(6, classes or 1)) + noise * rng.normal(size=(ROWS, classes or 1))
    y = signal.argmax(axis=1) if classes else 100 + signal[:, 0]
    return pd.DataFrame(TABLES[kind](x, rng)), y


def folds(rows, count=10):
    return [(np.delete(rows, np.s_[fold::count]), rows[fold::count]) for fold in range(count)]


def assert_agrees(features, y, splits, classes, checked=slice(None)):
    ours = predict_splits(encode(features), y, splits, classes)
    for (train, test), predicted in list(zip(splits, ours, strict=True))[checked]:
        model = pipeline(features, classes)
        if classes:
            model[-1].tol = 1e-9  # by default it stops further from the minimum than we do
        model.fit(features.iloc[train], y[train])
        if classes:
            expected = np.zeros((len(test), classes))
            expected[:, model.classes_] = model.predict_proba(features.iloc[test])
            np.testing.assert_allclose(predicted, expected, atol=0.01)
        else:
            np.testing.assert_allclose(predicted, model.predict(features.iloc[test]), rtol=1e-6)


@pytest.mark.parametrize("classes", [0, 2, 4])
@pytest.mark.parametrize("kind", TABLES)
def test_folds(kind, classes):
    assert_agrees(*table(kind, classes), folds(np.arange(ROWS)), classes, slice(2))


@pytest.mark.parametrize("classes", [2, 25])
def test_separable_classes(classes):
    assert_agrees(*table("plain", classes, noise=0), folds(np.arange(ROWS)), classes, slice(2))


@pytest.mark.parametrize("classes", [0, 3])
def test_draws_of_any_size_in_one_call(classes):
    rng = np.random.default_rng(0)
    test, splits = np.arange(100, 115), []
    for size, count in (40, 4), (42, 5), (70, 2):
        draw = rng.permutation(100)[:size]
        splits += [*folds(draw, count), (draw, test), (np.r_[draw, draw[:9]], test)]
    assert_agrees(*table("gaps", classes), splits, classes)


@pytest.mark.parametrize("classes", [0, 3])
def test_a_table_that_is_kept_sparse_and_worked_in_parts(classes, monkeypatch):
    for name in "_MOST_DENSE_CELLS", "_CELLS_AT_ONCE", "_SPARSE_SAVING":
        monkeypatch.setattr(design, name, 1)
    monkeypatch.setattr(design, "_FEWEST_ROWS_AT_ONCE", 50)
    features, y = table("text", classes)
    assert_agrees(features, y, folds(np.arange(ROWS)), classes, slice(2))
    assert_agrees(features, y, [(np.arange(20), np.arange(20, ROWS))], classes)  # a wide fit


@pytest.mark.parametrize("marker", [-3.4e38, 1e100])
def test_an_enormous_marker_for_no_data(marker):
    features, y = table("plain", 3)
    features.iloc[0, 0] = marker
    assert_agrees(features, y, folds(np.arange(ROWS)), 3, slice(2))


@pytest.mark.parametrize("classes", [0, 2])
def test_one_fit_predicts_rows_with_new_categories_and_gaps(classes):
    features, y = table("text", classes)
    features["size"], features["far"] = features["size"].fillna("none"), np.arange(ROWS) ** 2
    model = pipeline(features, classes).fit(features[:80], y[:80])
    expected = (model.predict_proba if classes else model.predict)(features[80:])
    found = fit_frame(features[:80], y[:80], classes)(features[80:])
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_a_class_that_a_fit_never_saw_has_no_chance():
    features, y = table("plain", 2)
    y[0] = 2  # without it, scikit-learn changes to its binary objective
    splits = folds(np.arange(ROWS))
    assert_agrees(features, y, splits, 4, slice(2))
    assert not predict_splits(encode(features), y, splits, 4)[0][:, 2:].any()


def test_a_fit_that_saw_one_class_is_sure_of_it():
    features, y = table("plain", 3)
    y[:] = np.arange(ROWS) == 0
    assert (predict_splits(encode(features), y, folds(np.arange(ROWS)), 3)[0] == [1, 0, 0]).all()


@pytest.mark.parametrize("columns", [40, 1000])
def test_the_warm_start_does_not_give_held_out_labels_away(columns):
    rng = np.random.default_rng(0)
    features, y = encode(pd.DataFrame(rng.normal(size=(ROWS, columns)))), rng.integers(2, size=ROWS)
    splits = folds(np.arange(ROWS))
    held_out = splits[0][1]
    before = predict_splits(features, y, splits, 2)[0]
    y[held_out] = 1 - y[held_out]
    np.testing.assert_allclose(predict_splits(features, y, splits, 2)[0], before, atol=0.01)


def test_taken_rows_can_be_sent_elsewhere():
    features, y = table("text", 0)
    rows, whole = np.arange(30, 90), encode(features)
    part = pickle.loads(pickle.dumps(whole.take(rows)))
    np.testing.assert_allclose(
        predict_splits(part, y[rows], folds(rows - 30), 0), predict_splits(whole, y, folds(rows), 0)
    )


def test_a_draws_fits_are_solved_together():
    draws = np.arange(100), np.arange(50, 150)
    trains = [train for draw in draws for train in (*(f[0] for f in folds(draw)), draw, draw[:80])]
    assert [data_set.trains_on.shape for data_set in data_sets_of(trains, 150)] == [(12, 100)] * 2


def test_it_needs_neither_scikit_learn_nor_scipy():
    script = (
        "import sys, numpy as np, pandas as pd\n"
        "from cvtutor.evaluation.default_model import encode, predict_splits\n"
        "table, rows = encode(pd.DataFrame({'a': [1, 2, 3], 'b': list('xyx')})), np.arange(3)\n"
        "for classes in 0, 2: predict_splits(table, rows % 2, [(rows, rows)], classes)\n"
        "print(*{'numpy', 'scipy', 'sklearn'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "numpy"
