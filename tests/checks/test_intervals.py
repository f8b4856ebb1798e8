"""Each metric's interval, against the formulas written out with scikit-learn and scipy.stats."""

import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import (
    KFold,
    LeaveOneOut,
    RepeatedKFold,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    TimeSeriesSplit,
)

from cvtutor import audit
from cvtutor.evaluation.intervals import corrected_interval, corrected_standard_error, loss_interval

ROWS, FOLDS, REPEATS = 400, 5, 2
_rng = np.random.default_rng(0)
X = _rng.standard_normal((ROWS, 3))
GAUSSIAN = 50 + 9 * X[:, 0] + 7 * _rng.standard_normal(ROWS)
SKEWED = 50 + 9 * X[:, 0] + 7 * _rng.lognormal(0, 0.8, ROWS)
_rank = (X[:, 0] + _rng.standard_normal(ROWS)).argsort().argsort()
TWO, THREE = (_rank >= 240).astype(int), np.digitize(_rank, [150, 300])
SHUFFLED = RepeatedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0)
STRATIFIED = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0)


def audited(y, cv, **options):
    model = Ridge() if y.dtype.kind == "f" else LogisticRegression()
    return audit(model, X[: len(y)], y, cv=cv, reps=0, **options)


def held_out(y, cv, method="predict"):
    """Each split's true values and predictions."""
    model = Ridge() if y.dtype.kind == "f" else LogisticRegression()
    return [(y[b], getattr(model.fit(X[a], y[a]), method)(X[b])) for a, b in cv.split(X, y)]


def pooled(score, parts):
    return score(*map(np.concatenate, zip(*parts, strict=True)))


def pseudo_values(score, parts, folds=FOLDS):
    """Tukey's jackknife within each repeat, centred on the score of all the predictions."""
    values = []
    for start in range(0, len(parts), folds):
        repeat = parts[start : start + folds]
        without = np.array([pooled(score, repeat[:k] + repeat[k + 1 :]) for k in range(folds)])
        values += list(pooled(score, repeat) - (folds - 1) * (without - without.mean()))
    return values - np.mean(values) + pooled(score, parts)


def error_and_t(scores, level):
    error = np.std(scores, ddof=1) * np.sqrt(1 / len(scores) + 1 / (FOLDS - 1))
    return error, stats.t(2 * (FOLDS - 1)).ppf((1 + level) / 2)


def log_interval(losses, level, factor=1.0, least=0.0):
    mean, (error, t) = losses.mean(), error_and_t(losses, level)
    weight = (2 * stats.norm.ppf((1 + level) / 2) ** 2 + 1) / (2 * 1.644854**2 + 1)
    skew = max(stats.skew(losses), 0) / np.sqrt(FOLDS)
    extra = weight * (skew + 3 * skew**2)
    spread = stats.variation(losses, ddof=1) ** 2 * ROWS / FOLDS
    reach = np.array([-t - extra, t + 2 * extra + weight * np.clip((spread - 2.5) / 3, 0, 0.5)])
    return mean * np.exp(reach * factor * max(error, least) / mean)


def unseen_row(parts, heavy, level):
    """The factor for the upper end of a squared error."""
    squares = pooled(np.subtract, parts) ** 2
    distance = pooled(lambda true, guess: np.abs(stats.zscore(guess)).max(), parts)
    share = heavy * 9 * squares.max() / squares.sum() + (8 * distance / len(squares)) ** 2
    return 1 + np.log(1 - level) / np.log(0.1) * share


def drift(offsets):
    means = offsets.reshape(20, -1).mean(axis=1)
    correlation = np.correlate(means, means, "full")[20] / np.sum(means**2)
    return 0.65 * max(correlation, 0) ** 2 * np.sqrt(np.mean(means**2) / np.mean(offsets**2))


def beta_interval(share, error, t, largest, level):
    size = min(share * (1 - share) / error**2, largest) * (stats.norm.isf((1 - level) / 2) / t) ** 2
    low = stats.beta(share * size, (1 - share) * size + 1).ppf((1 - level) / 2)
    return low, stats.beta(share * size + 1, (1 - share) * size).isf((1 - level) / 2)


def test_the_corrected_standard_error_is_nadeau_and_bengios():
    scores = np.random.default_rng(0).random((2, 30))
    expected = np.sqrt(scores.var(axis=1, ddof=1) * (1 / 30 + 10 / 90))
    assert corrected_standard_error(scores, 0.1) == pytest.approx(expected)
    assert corrected_standard_error(scores[0].tolist(), 0) == pytest.approx(stats.sem(scores[0]))
    interval = stats.t(29, scores[0].mean(), expected[0]).interval(0.8)
    assert corrected_interval(scores[0], 0.1, 0.8) == pytest.approx(interval)


@pytest.mark.parametrize(("y", "heavy", "level"), [(GAUSSIAN, 0, 0.9), (SKEWED, 1, 0.95)])
@pytest.mark.parametrize("metric", ["mse", "rmse", "r2", "mae"])
def test_losses(metric, y, heavy, level):
    parts = held_out(y, SHUFFLED)
    loss = {
        "r2": lambda true, guess: 1 - metrics.r2_score(true, guess),
        "mae": metrics.mean_absolute_error,
    }.get(metric, metrics.mean_squared_error)
    ends = log_interval(pseudo_values(loss, parts), level, 1 + 0.5 * heavy * (metric == "mae"))
    if metric != "mae":
        ends[1] *= unseen_row(parts[:FOLDS], heavy, level)
    expected = {"rmse": np.sqrt(ends), "r2": 1 - ends[::-1]}.get(metric, ends)
    assert audited(y, SHUFFLED, metric=metric, level=level).interval == pytest.approx(expected)


def test_log_loss():
    parts = held_out(TWO, STRATIFIED, "predict_proba")
    by_row = pooled(lambda y, p: -np.log(p[np.arange(len(y)), y]), parts)
    losses = np.array([metrics.log_loss(*part) for part in parts])
    expected = log_interval(losses, 0.9, least=by_row.std() / np.sqrt(ROWS))
    assert audited(TWO, STRATIFIED, metric="log_loss").interval == pytest.approx(expected)


@pytest.mark.parametrize(
    ("metric", "y", "score", "boundary", "predicted_share"),
    [
        ("accuracy", TWO, metrics.accuracy_score, 0, None),
        ("accuracy", THREE, metrics.accuracy_score, 0, None),
        ("recall", TWO, metrics.recall_score, 1.5, 0),
        ("precision", TWO, metrics.precision_score, 0, 1),
        ("f1", TWO, metrics.f1_score, 1.5, 0.5),
        ("balanced_accuracy", TWO, metrics.balanced_accuracy_score, 0.25, 0),
        ("f1_macro", THREE, partial(metrics.f1_score, average="macro"), 0.5, 0.5),
    ],
)
def test_metrics_of_labels(metric, y, score, boundary, predicted_share):
    parts = held_out(y, STRATIFIED)
    tables = pooled(metrics.multilabel_confusion_matrix, parts) / REPEATS
    rates = (tables[:, :, 1] + 0.5) / (tables.sum(axis=2) + 1)  # false alarms and hits
    d_prime = np.diff(stats.norm.ppf(rates)).min()
    factor = np.sqrt(1 + boundary / d_prime**2) * (1.25 if y is THREE else 1)
    largest = ROWS
    if predicted_share is not None:
        said, true = tables[:, :, 1].sum(axis=1), tables[:, 1].sum(axis=1)
        sizes = predicted_share * said + (1 - predicted_share) * true
        largest = sizes[1] if "_" not in metric else len(sizes) * stats.hmean(sizes)
    error, t = error_and_t(pseudo_values(score, parts), 0.9)
    expected = beta_interval(pooled(score, parts), error, factor * t, largest, 0.9)
    assert audited(y, STRATIFIED, metric=metric).interval == pytest.approx(expected)


def test_auc():
    parts = held_out(TWO, STRATIFIED, "decision_function")
    scores = [metrics.roc_auc_score(*part) for part in parts]
    expected = beta_interval(np.mean(scores), *error_and_t(scores, 0.8), 3 * TWO.sum(), 0.8)
    assert audited(TWO, STRATIFIED, metric="auc", level=0.8).interval == pytest.approx(expected)


def test_scorers():
    parts = held_out(TWO, STRATIFIED, "decision_function")
    scores = [metrics.average_precision_score(*part) for part in parts]
    expected = np.mean(scores) + np.array([-1.3, 1.3]) * np.prod(error_and_t(scores, 0.9))
    assert audited(TWO, STRATIFIED, metric="average_precision").interval == pytest.approx(expected)

    losses = np.array([metrics.median_absolute_error(*p) for p in held_out(GAUSSIAN, SHUFFLED)])
    found = audited(GAUSSIAN, SHUFFLED, metric="neg_median_absolute_error")
    assert found.interval == pytest.approx(log_interval(losses, 0.9, factor=1.3))


@pytest.mark.parametrize("trend", [0, 0.1])
@pytest.mark.parametrize(("metric", "power"), [("rmse", 2), ("mae", 1)])
def test_forward_splits_and_the_next_block(metric, power, trend):
    forward, y = TimeSeriesSplit(10, test_size=20), GAUSSIAN + trend * np.arange(ROWS)
    parts = held_out(y, forward)
    errors = pooled(np.subtract, parts)
    losses = np.abs(errors) ** power
    error = 1.2 * stats.sem(np.log(losses.reshape(5, -1).mean(axis=1))) + power * drift(errors)
    ends = np.exp(stats.t(4, np.log(losses.mean()), error).interval(0.9))
    ends[1] *= unseen_row(parts, 0, 0.9) if power == 2 else 1
    found = audited(y, forward, metric=metric)
    assert found.interval == pytest.approx(ends ** (1 / power))
    assert ("errs in one direction" in found.paragraph) == bool(trend)

    blocks = np.log(losses.reshape(10, -1).mean(axis=1))
    centres = sorted([blocks.mean(), blocks[5:].mean()])
    reach = stats.t(9).ppf(0.95) * blocks.std(ddof=1) * np.sqrt(1.1)
    assert found.next_block == pytest.approx(np.exp((centres + reach * np.array([-1, 1])) / power))


def test_forward_splits_of_classes():
    forward = TimeSeriesSplit(5, test_size=40)
    y = (GAUSSIAN + np.arange(ROWS) / 20 > 66).astype(int)
    scores = [metrics.accuracy_score(*part) for part in held_out(y, forward)]
    share, wandering = np.mean(scores), drift(y[200:] - y.mean())
    assert wandering > 0.01
    error = stats.sem(scores) + wandering * stats.bernoulli(share).std()
    expected = beta_interval(share, error, 1.2 * stats.t(4).ppf(0.95), 200, 0.9)
    assert audited(y, forward, metric="accuracy").interval == pytest.approx(expected)


@pytest.mark.parametrize(
    ("y", "cv", "options", "reason"),
    [
        (GAUSSIAN, ShuffleSplit(5, random_state=0), {}, "splits of this kind"),
        (GAUSSIAN[:30], LeaveOneOut(), {}, "30 folds"),
        (GAUSSIAN, TimeSeriesSplit(3), {}, "3 blocks"),
        (GAUSSIAN[:100], TimeSeriesSplit(5), {}, "only 80 rows"),
        (GAUSSIAN + np.arange(ROWS) / 4, KFold(5), {}, "not shuffled"),
        (GAUSSIAN, KFold(5), {"metric": "neg_max_error"}, "this metric"),
        (GAUSSIAN[:100], KFold(5), {"metric": "explained_variance"}, "too small"),
        (GAUSSIAN, KFold(5), {"groups": np.arange(ROWS) % 20}, "both sides"),
        (GAUSSIAN, None, {"groups": np.arange(ROWS) % 8, "folds": 4}, "only 8 groups"),
        (np.r_[1e6, GAUSSIAN[1:]], SHUFFLED, {"missing": False}, "much larger errors"),
    ],
)
def test_an_unmeasured_design_is_declined_with_a_reason(y, cv, options, reason):
    found = audited(y, cv, **options)
    assert found.interval is None
    assert reason in found.no_interval


def test_the_interval_holds_least_squares_known_error():
    rng, rows, features = np.random.default_rng(0), 100, 20
    scores = np.empty((200, 30))
    for row in scores:
        x, y = rng.standard_normal((rows, features)), rng.standard_normal(rows)
        orders = [np.roll(o, 10 * k) for o in map(rng.permutation, [rows] * 3) for k in range(10)]
        test, train = np.split(np.array(orders), [10], axis=1)
        fits = np.linalg.solve(x[train].mT @ x[train], x[train].mT @ y[train][..., None])
        row[:] = ((y[test] - (x[test] @ fits)[..., 0]) ** 2).mean(axis=1)
    low, high = loss_interval(scores, 10, rows)
    truth = 1 + features / (90 - features - 1)
    assert 0.87 <= np.mean((low <= truth) & (truth <= high)) <= 0.98


def test_intervals_and_checks_do_not_import_scikit_learn():
    script = "import sys, cvtutor.evaluation.checks, cvtutor.evaluation.intervals"
    subprocess.run(
        [sys.executable, "-c", f"{script}; assert 'sklearn' not in sys.modules"], check=True
    )


def test_subjects_stay_together_without_a_question():
    patient = np.arange(ROWS) // 10
    y = GAUSSIAN + np.random.default_rng(1).normal(0, 7, 40)[patient]
    table = pd.DataFrame(X).add_prefix("x").assign(patient=patient)
    found = audit(Ridge(), table, y, reps=0)
    assert found.groups == "patient"
    assert found.interval == pytest.approx(
        audit(Ridge(), table, y, groups=patient, reps=0).interval
    )
    as_rows = audit(Ridge(), table, y, groups=False, reps=0)
    assert np.ptp(found.interval) > 1.3 * np.ptp(as_rows.interval)
    assert "one subject on both sides" in audit(Ridge(), table, y, cv=SHUFFLED, reps=0).no_interval
