"""The figures, against plain scikit-learn, closed forms and the course's own studies."""

import numpy as np
import pandas as pd
import pytest
from cvtutor.studies.own_data.metrics import metric_named
from cvtutor.studies.own_data.splits import Units
from scipy import stats
from sklearn import metrics as sk
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from cvtutor import audit, studies
from cvtutor.calculators import corrected
from cvtutor.studies.numerics import repeated_cv
from cvtutor.studies.own_data.compute import repeated_folds

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def line(rows, features, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.standard_normal((rows, features))
    return x, 0.5 * x.sum(axis=1) + rng.standard_normal(rows)


@pytest.mark.parametrize("classes", [2, 4])
def test_metrics_of_classes_are_scikit_learns(classes):
    rng = np.random.default_rng(classes)
    y, weights = rng.integers(classes, size=90), rng.integers(1, 5, (90, classes))  # with ties
    p = weights / weights.sum(axis=1, keepdims=True)
    said, average = p.argmax(axis=1), "binary" if classes == 2 else "macro"
    expected = {
        "accuracy": sk.accuracy_score(y, said),
        "balanced_accuracy": sk.balanced_accuracy_score(y, said),
        "f1": sk.f1_score(y, said, average=average),
        "f1_macro": sk.f1_score(y, said, average="macro"),
        "precision": sk.precision_score(y, said, average=average),
        "recall": sk.recall_score(y, said, average=average),
        "auc": sk.roc_auc_score(y, p[:, 1] if classes == 2 else p, multi_class="ovr"),
        "log_loss": sk.log_loss(y, p),
    }
    for name, value in expected.items():
        metric = metric_named(name, classes)
        assert metric.value(metric.tally(y, p)) == pytest.approx(value), name


def test_metrics_of_numbers_are_scikit_learns_however_the_rows_are_cut():
    y, guess = 1e9 + np.random.default_rng(0).standard_normal((2, 50))
    for name, plain in {
        "mse": sk.mean_squared_error,
        "rmse": sk.root_mean_squared_error,
        "mae": sk.mean_absolute_error,
        "r2": sk.r2_score,
    }.items():
        metric = metric_named(name, 0, centre=y.mean())
        total = metric.tally(y[:7], guess[:7]) + metric.tally(y[7:], guess[7:])
        assert metric.value(total) == pytest.approx(plain(y, guess)), name


@pytest.mark.parametrize("model", ["linear", "own"])
@pytest.mark.parametrize(
    ("metric", "sign"), [("accuracy", 1), ("neg_log_loss", -1), ("roc_auc_ovr", 1)]
)
def test_the_estimate_is_cross_val_scores_on_the_same_folds(model, metric, sign):
    x, y = load_iris(return_X_y=True)
    x = x + np.arange(150)[:, None] * 1e-9  # two of the flowers are alike
    plain = make_pipeline(StandardScaler(), LogisticRegression())
    splits = repeated_folds(Units.of(np.arange(150), y), 2, seed=0)
    expected = sign * cross_val_score(plain, x, y, cv=splits, scoring=metric).mean()
    found = audit(plain if model == "own" else model, x, y, metric=metric, folds=2, reps=0)
    assert found.estimate == pytest.approx(expected, abs=1e-3)
    assert found.lower_is_better == (sign < 0)


def test_the_standard_error_is_the_one_that_compare_uses():
    scores = np.random.default_rng(0).random(30)
    expected = corrected.standard_error(scores.tolist(), 1 / 10)
    assert repeated_cv.standard_error(scores, 10) == pytest.approx(expected)


def test_the_interval_holds_least_squares_known_error():
    rng, rows, features = np.random.default_rng(0), 100, 20
    scores = np.empty((200, 30))
    for row in scores:
        x, y = rng.standard_normal((rows, features)), rng.standard_normal(rows)
        splits = repeated_folds(Units.of(np.arange(rows), None), 10, int(rng.integers(10**6)))
        train, test = map(np.array, zip(*splits, strict=True))
        turned = x[train].swapaxes(1, 2)
        fits = np.linalg.solve(turned @ x[train], turned @ y[train][..., None])
        row[:] = ((y[test] - (x[test] @ fits)[..., 0]) ** 2).mean(axis=1)
    low, high = repeated_cv.loss_interval(scores, 10, rows)
    truth = 1 + features / (rows - features - 1)
    assert 0.87 <= np.mean((low <= truth) & (truth <= high)) <= 0.97


def test_perfect_folds_do_not_promise_perfection():
    y = np.arange(100) % 2
    x = 10 * y[:, None] + line(100, 2)[0]
    found = audit("linear", x, y, reps=0)
    exact = stats.binomtest(100, 100).proportion_ci(0.9).low
    assert found.estimate == found.interval[1] == 1
    assert exact - 0.01 < found.interval[0] <= exact
    in_groups = audit("linear", x, y, groups=np.arange(100) % 20, reps=0)
    assert in_groups.interval[0] < 0.9


def test_a_rare_class_keeps_the_luck_that_stratified_folds_hide():
    y = (np.arange(200) < 10).astype(int)
    low, high = audit("linear", line(200, 1)[0], y, reps=0).interval
    assert high - low > 2 * 1.645 * np.sqrt(0.05 * 0.95 / 200)


def test_it_declines_with_a_reason():
    x, y = line(120, 2)
    few = audit("linear", x, y, groups=np.arange(120) // 20, folds=3, reps=0)
    assert few.interval is None and "only 6 independent groups" in few.paragraph
    uneven = audit("linear", x, y, groups=np.arange(120).clip(max=30), reps=0)
    assert "31 groups of such uneven size are worth only 1 " in uneven.no_interval
    y[0] = 1e4
    wild = audit("linear", x, y, reps=0)
    assert wild.interval is None and "outweigh" in wild.no_interval


def test_the_linear_world_as_a_table_gives_that_studys_figures():
    study = studies.run("linear", reps=1000).figures
    found = audit("linear", *line(12_000, 20), metric="mse", rows=100, reps=200).experiment
    assert abs(found.corr - study["corr"]) < 2.5 * found.corr_se
    assert found.cv_sd == pytest.approx(study["cv_sd"], rel=0.15)
    assert found.fit_sd == pytest.approx(study["err_xy_sd"], rel=0.2)
    assert found.cv_miss == pytest.approx(study["rmse_err_xy"], rel=0.15)
    assert found.holdout_miss == pytest.approx(study["split_rmse"], rel=0.2)


def test_the_digits_as_a_table_give_that_studys_figures():
    study = studies.run("digits", reps=30).figures
    found = audit("linear", *load_digits(return_X_y=True), folds=5, rows=300, reps=30)
    assert found.result.columns["test"].mean() == pytest.approx(study["test_mean"], abs=0.015)
    assert found.experiment.cv_sd == pytest.approx(study["cv_sd"], rel=0.5)
    assert found.experiment.fit_sd < study["test_sd"] * 1.3
    assert found.experiment.corr < 0.3


def test_a_longer_run_extends_a_shorter_one():
    short, long = (audit("linear", *line(300, 3), reps=n).result.columns["cv"] for n in (3, 9))
    np.testing.assert_allclose(short, long[:3])


@pytest.mark.parametrize("metric", [None, "mse"])
def test_a_searchs_own_score_stands_beside_the_honest_one(metric):
    x, y = line(60, 3)
    search = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [1, 7]}, cv=KFold(2))
    found = audit(search, x, y, metric=metric, folds=2, reps=0)
    assert not hasattr(search, "best_score_")
    winner = search.fit(x, y).best_estimator_
    mse = -cross_val_score(winner, x, y, cv=KFold(2), scoring="neg_mean_squared_error").mean()
    assert found.tuned_score == pytest.approx(mse if metric else search.best_score_)
    assert found.metric == (metric or "r2")


def test_frames_arrays_and_lists_agree():
    x, y = line(60, 2)
    frame = pd.DataFrame(x, index=np.arange(60)[::-1])
    forms = [(x, y), (frame, pd.Series(y)), (x.tolist(), y.tolist()), (x, y[:, None])]
    estimates = [audit(LinearRegression(), *form, folds=2, reps=0).estimate for form in forms]
    assert estimates == pytest.approx([estimates[0]] * 4)
