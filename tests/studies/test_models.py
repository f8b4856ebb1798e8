"""The linear study with models that scikit-learn fits."""

import json

import numpy as np
import pytest
from pytest import approx
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor

from cvtutor.errors import InputError
from cvtutor.studies import run, settle
from cvtutor.studies.numerics import neighbours

SMALL = {"seed": 2, "reps": 3, "rows": 43, "features": 4, "folds": 5}
NAMED = {
    "lasso": Lasso(alpha=0.05, fit_intercept=False),
    "knn": KNeighborsRegressor(5),
    "tree": DecisionTreeRegressor(max_depth=4, random_state=0),
    "forest": RandomForestRegressor(10, random_state=0),
    "boosting": GradientBoostingRegressor(
        n_estimators=40, max_depth=1, learning_rate=0.5, random_state=0
    ),
}


def sample(rng, rows):
    x = rng.standard_normal((rows, 4))
    # Summed as the study sums it: a tree breaks ties between splits on the last bit.
    return x, x @ np.full(4, 0.5) + rng.standard_normal(rows)


@pytest.mark.parametrize("name", NAMED)
def test_named_models_match_scikit_learn_used_directly(name):
    result, model = run("linear", model=name, **SMALL), NAMED[name]
    assert result.notes["model"].startswith(type(model).__name__)
    rng = np.random.default_rng(2)
    many_x, many_y = sample(np.random.default_rng(99), 40_000)
    for index in range(3):
        row = {column: values[index] for column, values in result.columns.items()}
        x, y = sample(rng, 43)
        cut = [(np.delete(np.arange(43), f), f) for f in np.array_split(rng.permutation(43), 5)]
        new_x, new_y = sample(rng, 43)
        assert row["cv"] == approx(np.mean((y - cross_val_predict(model, x, y, cv=cut)) ** 2))
        model.fit(x, y)
        assert row["holdout"] == approx(np.mean((new_y - model.predict(new_x)) ** 2))
        assert row["err_xy"] == approx(np.mean((many_y - model.predict(many_x)) ** 2), rel=0.04)
        model.fit(x[:34], y[:34])
        assert row["split"] == approx(np.mean((y[34:] - model.predict(x[34:])) ** 2))


@pytest.mark.parametrize("study", ["linear", "ship"])
@pytest.mark.parametrize(
    ("name", "rows", "features", "folds"),
    [
        ("lasso", 100, 20, 10),
        ("lasso", 20, 60, 3),
        ("knn", 100, 20, 10),
        ("knn", 10, 2, 2),
        ("knn", 25, 3, 25),
        ("knn", 512, 1, 2),
        ("knn", 513, 1, 2),
    ],
)
def test_the_quick_paths_give_what_the_estimators_give(study, name, rows, features, folds):
    settings = {"reps": 2, "rows": rows, "features": features, "folds": folds}
    model = NAMED[name] if name == "knn" else Lasso(0.05, fit_intercept=False, max_iter=50_000)
    ours, theirs = run(study, model=name, **settings), run(study, model=model, **settings)
    assert ours.columns["cv"] == approx(theirs.columns["cv"], rel=1e-9)
    for column, expected in theirs.columns.items():
        assert ours.columns[column] == approx(expected, rel=1e-3), column


def test_neighbours_differ_from_scikit_learns_only_at_near_ties():
    rng = np.random.default_rng(1)
    (x, y), (queries, _) = sample(rng, 100), sample(rng, 5000)
    left_out = rng.random((3, 100)) < np.array([[0], [0.2], [0.85]])
    for ours, out in zip(neighbours.predict(x, y, left_out, 5, queries), left_out, strict=True):
        theirs = KNeighborsRegressor(5).fit(x[~out], y[~out]).predict(queries)
        assert np.isclose(ours, theirs).mean() > 0.999


def test_shipping_the_average_of_trees_averages_their_predictions():
    row = {k: v[0] for k, v in run("ship", model="tree", **SMALL).columns.items()}
    rng = np.random.default_rng(2)
    x, y = sample(rng, 43)
    many_x, many_y = sample(np.random.default_rng(99), 40_000)
    predictions, scores = [], []
    for fold in np.array_split(rng.permutation(43), 5):
        tree = NAMED["tree"].fit(np.delete(x, fold, axis=0), np.delete(y, fold))
        predictions.append(tree.predict(many_x))
        scores.append(np.mean((y[fold] - tree.predict(x[fold])) ** 2))
    best, averaged = predictions[np.argmin(scores)], np.mean(predictions, axis=0)
    assert row["best_fold_score"] == approx(min(scores))
    assert row["best_fold_err"] == approx(np.mean((many_y - best) ** 2), rel=0.04)
    assert row["averaged_err"] == approx(np.mean((many_y - averaged) ** 2), rel=0.04)


def test_a_linear_regressor_has_an_exact_true_error():
    theirs = run("linear", model=LinearRegression(fit_intercept=False), **SMALL)
    assert theirs.figures == approx(run("linear", **SMALL).figures)
    assert theirs.notes["truth"].startswith("exact")


def test_an_intercept_counts_toward_the_true_error():
    exact = run("linear", model=LinearRegression(), **SMALL)
    sampled = run("linear", model=make_pipeline(LinearRegression()), **SMALL)
    noise = sampled.figures["truth_se"]
    assert exact.figures["truth_se"] == 0 < noise
    assert exact.columns["err_xy"] == approx(sampled.columns["err_xy"], abs=5 * noise)


def test_the_stated_noise_of_a_measured_true_error_is_right():
    always_zero = DummyRegressor(strategy="constant", constant=0)
    result = run("linear", model=always_zero, **{**SMALL, "reps": 60})
    assert result.figures["baseline_err"] == 1 + 4 * 0.5**2
    assert result.figures["err"] == approx(result.figures["baseline_err"], abs=0.01)
    assert result.figures["err_xy_sd"] == approx(result.figures["truth_se"], rel=0.3)
    assert "10,000 new rows" in result.notes["truth"]


def test_a_regressor_is_named_in_the_settings_and_left_unfitted():
    model = Lasso(alpha=0.2)
    settings = run("linear", model=model, **SMALL).settings
    assert json.loads(json.dumps(settings))["model"] == "Lasso(alpha=0.2)"
    assert not hasattr(model, "coef_")


@pytest.mark.filterwarnings("error")
def test_lasso_converges_with_more_features_than_rows():
    assert run("linear", model="lasso", reps=10, rows=20, features=100).done == 10


@pytest.mark.parametrize("model", [LogisticRegression(), Lasso, 4])
def test_what_is_not_a_regressor_is_refused(model):
    with pytest.raises(InputError) as refusal:
        run("linear", model=model, **SMALL)
    assert refusal.value.field == "model"


@pytest.mark.parametrize("model", NAMED)
def test_slow_models_default_to_fewer_datasets(model):
    usual = settle("linear", model=model)["reps"]
    assert settle("linear", model=model, folds=100)["reps"] < usual <= settle("linear")["reps"]
    assert settle("linear", model=model, reps=2000)["reps"] == 2000
