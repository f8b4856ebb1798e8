"""The figures, against plain scikit-learn, closed forms and the course's own studies."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk
from sklearn.datasets import load_breast_cancer, load_digits, load_iris
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from cvtutor import audit, studies
from cvtutor.evaluation.metrics import METRICS
from cvtutor.evaluation.splits import ShuffledFolds
from cvtutor.evaluation.tallies import measure_for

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
        metric = measure_for(METRICS[name], classes)
        assert metric.value(metric.tally(y, p)) == pytest.approx(value), name


def test_metrics_of_numbers_are_scikit_learns_however_the_rows_are_cut():
    y, guess = 1e9 + np.random.default_rng(0).standard_normal((2, 50))
    for name, plain in {
        "mse": sk.mean_squared_error,
        "rmse": sk.root_mean_squared_error,
        "mae": sk.mean_absolute_error,
        "r2": sk.r2_score,
    }.items():
        metric = measure_for(METRICS[name], 0, centre=y.mean())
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
    splits = ShuffledFolds(2)
    expected = sign * cross_val_score(plain, x, y, cv=splits, scoring=metric).mean()
    found = audit(plain if model == "own" else model, x, y, metric=metric, folds=2, reps=0)
    assert found.estimate == pytest.approx(expected, abs=1e-3)
    assert found.lower_is_better == (sign < 0)


def test_perfect_folds_do_not_promise_perfection():
    y = np.arange(100) % 2
    x = 10 * y[:, None] + line(100, 2)[0]
    found = audit("linear", x, y, keep=["x0", "x1"], reps=0)
    exact = stats.binomtest(100, 100).proportion_ci(0.9).low
    assert found.estimate == found.interval[1] == 1
    assert exact - 0.01 < found.interval[0] <= exact
    in_groups = audit("linear", x, y, groups=np.arange(100) % 20, keep=["x0", "x1"], reps=0)
    assert in_groups.interval[0] < 0.9


def test_a_rare_class_keeps_the_luck_that_stratified_folds_hide():
    y = (np.arange(200) < 10).astype(int)
    low, high = audit("linear", line(200, 1)[0], y, reps=0).interval
    assert high - low > 2 * 1.645 * np.sqrt(0.05 * 0.95 / 200)


def test_it_declines_with_a_reason():
    x, y = line(120, 2)
    few = audit("linear", x, y, groups=np.arange(120) // 20, folds=3, reps=0)
    assert few.interval is None and "only 6 groups" in few.paragraph
    uneven = audit("linear", x, y, groups=np.arange(120).clip(max=30), reps=0)
    assert "31 groups are so uneven" in uneven.no_interval
    y[0] = 1e4
    wild = audit("linear", x, y, reps=0)
    assert wild.interval is None and "MAE" in wild.no_interval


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
    assert found.experiment.scores["test"].mean() == pytest.approx(study["test_mean"], abs=0.015)
    assert found.experiment.cv_sd == pytest.approx(study["cv_sd"] / np.sqrt(1 - 0.3), rel=0.5)
    assert found.experiment.fit_sd < study["test_sd"] * 1.3
    assert found.experiment.corr < 0.3


def test_a_longer_run_extends_a_shorter_one():
    short, long = (audit("linear", *line(300, 3), reps=n).experiment.scores["cv"] for n in (3, 9))
    np.testing.assert_allclose(short, long[:3])


def test_frames_arrays_and_lists_agree():
    x, y = line(60, 2)
    frame = pd.DataFrame(x, index=np.arange(60)[::-1])
    forms = [(x, y), (frame, pd.Series(y)), (x.tolist(), y.tolist()), (x, y[:, None])]
    estimates = [audit(LinearRegression(), *form, folds=2, reps=0).estimate for form in forms]
    assert estimates == pytest.approx([estimates[0]] * 4)


def test_the_three_repeats_differ_and_each_tests_every_row_once():
    tests = [tuple(test) for _, test in ShuffledFolds().split(np.zeros(100))]
    assert len(set(tests)) == 30
    assert all(sorted(np.concatenate(tests[n : n + 10])) == list(range(100)) for n in (0, 10, 20))
    assert len(set(audit("linear", *line(100, 2), reps=0).split_scores)) == 30


def test_the_positive_class_is_the_one_named_yes_or_else_the_rarer():
    x, y = line(200, 3)
    model, splits = make_pipeline(StandardScaler(), LogisticRegression()), ShuffledFolds(2, 1)
    splits = list(splits.split(x, (y > 1).astype(int)))
    said = cross_val_predict(model, x, y > 1, cv=splits)
    for labels, is_rare in [(("ill", "well"), True), (("a", "b"), True), (("no", "yes"), False)]:
        found = audit("linear", x, np.where(y > 1, *labels), metric="recall", cv=splits)
        assert found.estimate == pytest.approx(sk.recall_score(y > 1, said, pos_label=is_rare))
        assert found.positive == labels[not is_rare]
    caught, flagged = np.sum(said & (y > 1)), np.sum(said & (y <= 1))
    assert f"finds about {caught}. It wrongly flags about {flagged} " in found.paragraph


def test_recall_gets_no_verdict_because_a_constant_scores_100_percent():
    found = audit("linear", *load_breast_cancer(return_X_y=True), metric="recall", reps=0)
    assert found.beats_baseline is None and "better than" not in found.paragraph


def test_the_baseline_is_tested_fold_by_fold():
    """A few large errors widen the interval past the baseline, but they hurt the baseline too."""
    rng = np.random.default_rng(0)
    x = rng.standard_normal((500, 2))
    y = 0.6 * x[:, 0] + rng.standard_t(4, 500)
    found = audit("linear", x, y, metric="mse", reps=0)
    assert found.interval[1] > found.baseline == pytest.approx(y.var())
    assert found.beats_baseline and "better than" not in found.paragraph
    assert not audit("linear", x, rng.permutation(y), reps=0).beats_baseline


def test_auc_over_few_groups_pairs_rows_across_folds():
    groups = np.arange(240) // 20
    x, noise = line(240, 2)
    x[:, 0] += np.sin(groups) * 2
    y = noise + np.sin(groups) > 0
    model, cv = LogisticRegression(), GroupKFold(12)
    pooled = cross_val_predict(model, x, y, cv=cv, groups=groups, method="predict_proba")[:, 1]
    found = audit(model, x, y, metric="auc", cv=cv, groups=groups)
    assert found.estimate == pytest.approx(sk.roc_auc_score(y, pooled))


def test_two_folds_state_the_size_that_was_trained_on():
    found = audit("linear", *line(100, 2), folds=2, reps=0)
    assert found.training_rows == 50 and "trained on 50 of 100 rows" in found.paragraph


def test_several_procedures_get_the_corrected_test_on_the_same_splits():
    x, y = line(100, 3)
    models = {"knn": KNeighborsRegressor(2), "ridge": Ridge(), "same": Ridge(1.01)}
    found = audit(models, x, y, metric="mae", folds=5)
    knn, ridge = (
        -cross_val_score(models[name], x, y, cv=ShuffledFolds(5), scoring="neg_mean_absolute_error")
        for name in ("knn", "ridge")
    )
    gaps = knn - ridge
    error = gaps.std(ddof=1) * np.sqrt(1 / 15 + 1 / 4)
    (pair,) = (c for c in found.to_dict()["comparisons"] if {c["a"], c["b"]} == {"knn", "ridge"})
    assert (pair["better"], pair["difference"]) == ("ridge", pytest.approx(gaps.mean()))
    assert pair["p"] == pytest.approx(2 * stats.t.sf(gaps.mean() / error, 14))
    assert pair["interval"] == pytest.approx(stats.t.interval(0.9, 14, gaps.mean(), error))
    assert found.models[-1].name == "knn" and found.estimate == found.models[0].estimate
    first, second = found.paragraph.split(". ")[:2]
    assert "better on average than nearest neighbours" in first and "cannot tell" in second
    assert "choice between procedures" in found.paragraph


def test_the_experiment_keeps_groups_together():
    rng, groups = np.random.default_rng(0), np.arange(1800) // 20
    x = rng.standard_normal((90, 5))[groups] + rng.standard_normal((1800, 5)) / 100
    y = rng.standard_normal(90)[groups]
    scores = audit(KNeighborsRegressor(1), x, y, groups=groups, folds=3, reps=5).experiment.scores
    assert min(scores[name].mean() for name in ("cv", "test", "holdout")) > 0.8  # 0.2 if parted


def test_the_spread_of_cv_scores_allows_for_the_overlap_of_data_sets():
    """With nothing to learn, a data set's CV error is about the mean of its squared targets."""
    x, y = line(900, 1)[0], np.random.default_rng(1).standard_normal(900)
    found = audit("linear", x, y, metric="mse", reps=400).experiment
    assert found.cv_sd == pytest.approx(np.std(y**2) / np.sqrt(found.rows), rel=0.08)
