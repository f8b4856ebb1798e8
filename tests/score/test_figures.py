"""Every figure of `score`, against scikit-learn, scipy, statsmodels or a direct formula."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

Z = stats.norm.ppf(0.95)
OF_LABELS = {
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "f1": metrics.f1_score,
    "f1_macro": lambda y, said: metrics.f1_score(y, said, average="macro"),
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
}
OF_PROBABILITIES = {
    "auc": metrics.roc_auc_score,
    "log_loss": metrics.log_loss,
    "average_precision": metrics.average_precision_score,
    "brier_score": metrics.brier_score_loss,
}
OF_NUMBERS = {
    "rmse": metrics.root_mean_squared_error,
    "mse": metrics.mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "r2": metrics.r2_score,
}


def wilson(successes, trials, level=0.9):
    return proportion_confint(successes, trials, 1 - level, "wilson")


def placements(y, scores):
    """DeLong's components, from every pair of a positive and a negative row."""
    wins = np.sign(scores[y == 1, None] - scores[y == 0]) / 2 + 0.5
    return wins.mean(axis=1), wins.mean(axis=0)


def skew_corrected(values):
    """Solve Hall's equation numerically, and take the further of its end and Student's."""
    n, skew = len(values), stats.skew(values) / len(values) ** 0.5
    t = stats.t.ppf(0.95, min(n - 1, 2 * n / (stats.kurtosis(values, fisher=False) - 1)))

    def hall(x, wanted):
        return x + skew * x**2 / 3 + skew**2 * x**3 / 27 + skew / 6 - wanted

    below, above = (optimize.brentq(hall, -50, 50, args=(end,)) for end in (t, -t))
    return values.mean() - stats.sem(values) * np.array([max(below, t), min(above, -t)])


@pytest.mark.parametrize("metric", [*OF_LABELS, *OF_PROBABILITIES, *OF_NUMBERS])
def test_estimates_are_scikit_learns_and_widths_are_the_bootstraps(
    metric, scored, two_classes, numbers
):
    y, a, b = numbers if metric in OF_NUMBERS else two_classes
    result = scored(y, metric, a=a, b=b)
    function = (OF_LABELS | OF_PROBABILITIES | OF_NUMBERS)[metric]
    a, b = ((p >= 0.5).astype(int) if metric in OF_LABELS else p for p in (a, b))
    assert [(m.name, m.estimate) for m in result.models] == [
        ("a", pytest.approx(function(y, a))),
        ("b", pytest.approx(function(y, b))),
    ]
    resamples = np.random.default_rng(0).integers(len(y), size=(60, len(y)))
    of_a, of_b = (np.array([function(y[r], p[r]) for r in resamples]) for p in (a, b))
    (pair,) = result.comparisons
    assert (pair.better, pair.difference) == (
        "a",
        pytest.approx(abs(function(y, a) - function(y, b))),
    )
    for interval, middle, spread in [
        (result.interval, result.estimate, of_a.std()),
        (pair.interval, pair.difference, (of_a - of_b).std()),
    ]:
        assert 0.75 < np.ptp(interval) / (2 * Z * spread) < 1.6
        assert abs(np.mean(interval) - middle) < 0.2 * np.ptp(interval)
    assert (pair.p < 0.1) == (pair.interval[0] > 0)


@pytest.mark.parametrize("level", [0.9, 0.99])
def test_shares_have_wilsons_interval(scored, two_classes, level):
    y, p, _ = two_classes
    (tn, fp), (fn, tp) = metrics.confusion_matrix(y, p >= 0.5)
    jaccard = np.array(wilson(tp, tp + fp + fn, level))
    expected = {
        "accuracy": wilson(tp + tn, len(y), level),
        "recall": wilson(tp, tp + fn, level),
        "precision": wilson(tp, tp + fp, level),
        "f1": 2 * jaccard / (1 + jaccard),
    }
    for metric, interval in expected.items():
        assert scored(y, metric, {"level": str(level)}, p=p).interval == pytest.approx(interval)
    other = scored(y, "recall", {"positive": "0", "probability_of": ("1",)}, p=p)
    assert other.interval == pytest.approx(wilson(tn, tn + fp))


def test_auc_has_wilsons_interval_at_delongs_variance(scored, two_classes):
    y, p, _ = two_classes
    auc, variance = metrics.roc_auc_score(y, p), sum(stats.sem(v) ** 2 for v in placements(y, p))
    size = min(auc * (1 - auc) / variance, 3 * y.sum())
    assert scored(y, "auc", p=p).interval == pytest.approx(wilson(auc * size, size))
    y, p = np.r_[y, y[:100]][::2], np.r_[p, 1 - p[:100]][::2]  # a weaker model, below the limit
    auc, variance = metrics.roc_auc_score(y, p), sum(stats.sem(v) ** 2 for v in placements(y, p))
    size = auc * (1 - auc) / variance
    assert scored(y, "auc", p=p).interval == pytest.approx(wilson(auc * size, size))


def test_a_perfect_auc_keeps_a_wide_interval(scored):
    y = np.arange(100) < 8
    result = scored(y.astype(int), "auc", p=0.1 + 0.8 * y)
    assert result.interval == pytest.approx(wilson(24, 24))
    assert "perfect" in result.notes[-1]


def test_losses_have_the_skew_corrected_interval(scored, numbers, two_classes):
    y, a, b = numbers
    squares = (y - a) ** 2
    assert scored(y, "mae", a=a).interval == pytest.approx(skew_corrected(abs(y - a)))
    assert scored(y, "mse", a=a).interval == pytest.approx(skew_corrected(squares))
    assert scored(y, "rmse", a=a).interval == pytest.approx(skew_corrected(squares) ** 0.5)
    (pair,) = scored(y, "mse", a=a, b=b).comparisons
    assert (pair.a, pair.b) == ("b", "a")
    assert pair.interval == pytest.approx(skew_corrected((y - b) ** 2 - squares))
    y, p, _ = two_classes
    losses = -np.log(np.where(y, p, 1 - p))
    assert scored(y, "log_loss", p=p).interval == pytest.approx(skew_corrected(losses))


def test_r2_has_the_jackknifes_standard_error(scored, numbers):
    y, a, _ = numbers
    (n,), squares = y.shape, (y - a) ** 2
    spread = (y - y.mean()) ** 2
    without = 1 - (squares.sum() - squares) / (spread.sum() - spread * n / (n - 1))
    pseudo = (n - 1) * (without.mean() - without) + metrics.r2_score(y, a)
    interval = scored(y, "r2", a=a).interval
    assert interval == pytest.approx(skew_corrected(pseudo), abs=0.01 * np.ptp(interval))


def test_the_auc_of_three_classes_has_the_mean_of_delongs_components(scored):
    random = np.random.default_rng(4)
    y, effects = random.integers(3, size=300), np.zeros(300)
    p = np.array([random.dirichlet(2 + 0.5 * np.eye(3)[label]) for label in y])
    for k in range(3):
        for rows, part in zip((y == k, y != k), placements(y == k, p[:, k]), strict=True):
            effects[rows] += (part - part.mean()) / np.sqrt(len(part) * (len(part) - 1)) / 3
    result = scored(y, "auc", p0=p[:, 0], p1=p[:, 1], p2=p[:, 2])
    size = result.estimate * (1 - result.estimate) / (effects @ effects)
    assert result.interval == pytest.approx(wilson(result.estimate * size, size))


def test_few_groups_allow_for_an_unseen_kind_and_for_a_rough_variance(scored):
    y, groups = np.arange(2000) % 2, np.arange(2000) // 100
    only_a, only_b = np.isin(groups, range(6)), np.isin(groups, range(6, 10))
    perfect = scored(y, options={"groups": "g"}, a=y, g=groups)
    assert perfect.interval[0] == pytest.approx(proportion_confint(20, 20, 0.2, "beta")[0])
    (pair,) = scored(y, options={"groups": "g"}, a=y ^ only_b, b=y ^ only_a, g=groups).comparisons
    expected = stats.ttest_1samp(np.repeat([1, -1, 0], [6, 4, 10]), 0)
    assert pair.interval == pytest.approx(expected.confidence_interval(0.9), abs=0.002)
    assert pair.p == pytest.approx(expected.pvalue, abs=0.003)


def test_symmetric_differences_get_the_paired_t_test(scored):
    y, differences = np.arange(60.0), 0.1 + np.linspace(-1, 1, 60)
    (pair,) = scored(y, "mae", a=y + 5 + y % 2 + differences, b=y + 5 + y % 2).comparisons
    expected = stats.ttest_1samp(differences, 0)
    assert pair.p == pytest.approx(expected.pvalue)
    assert pair.interval == pytest.approx(expected.confidence_interval(0.9))


def test_the_gap_in_accuracy_is_bonett_and_prices(scored, two_classes):
    y, a, b = two_classes
    right_a, right_b = ((p >= 0.5) == y for p in (a, b))
    only_a, only_b = (
        (1 + rows.sum()) / (len(y) + 2) for rows in (right_a > right_b, right_b > right_a)
    )
    error = ((only_a + only_b - (only_a - only_b) ** 2) / (len(y) + 2)) ** 0.5
    (pair,) = scored(y, a=a, b=b).comparisons
    assert pair.interval == pytest.approx(stats.norm.interval(0.9, only_a - only_b, error))
    assert pair.p == pytest.approx(2 * stats.norm.sf((only_a - only_b) / error), rel=1e-4)


def test_the_gap_in_auc_nears_delongs_test_with_many_rows(scored, two_classes):
    y, a, b = (np.tile(column, 10) for column in two_classes)
    parts = zip(placements(y, a), placements(y, b), strict=True)
    error = sum(stats.sem(of_a - of_b) ** 2 for of_a, of_b in parts) ** 0.5
    (pair,) = scored(y, "auc", a=a, b=b).comparisons
    assert np.ptp(pair.interval) == pytest.approx(2 * Z * error, rel=0.01)


@pytest.mark.parametrize("metric", ["accuracy", "mae"])
def test_groups_give_statsmodels_cluster_standard_error(scored, metric):
    random, groups = np.random.default_rng(3), np.repeat(np.arange(400), 10)
    errors = random.normal(size=400)[groups] + random.normal(size=4000) / 2
    y = random.integers(2, size=4000)
    p, values = (
        (y + errors, abs(errors)) if metric == "mae" else (y ^ (errors > 0.5), errors <= 0.5)
    )
    fit = sm.OLS(values * 1.0, np.ones(4000)).fit(cov_type="cluster", cov_kwds={"groups": groups})
    grouped = scored(y, metric, {"groups": "g"}, p=p, g=groups)
    assert np.ptp(grouped.interval) == pytest.approx(2 * Z * fit.bse[0], rel=0.04)
    assert np.ptp(grouped.interval) > 2 * np.ptp(scored(y, metric, p=p).interval)
    assert "in 400 groups by “g”" in grouped.paragraph


@pytest.mark.parametrize("metric", ["accuracy", "f1", "auc", "log_loss"])
def test_three_classes_are_scored_as_scikit_learn_does(scored, metric):
    random = np.random.default_rng(4)
    y = random.integers(3, size=300)
    p = np.array([random.dirichlet(1 + 2 * np.eye(3)[label]) for label in y])
    expected = {
        "accuracy": metrics.accuracy_score(y, p.argmax(axis=1)),
        "f1": metrics.f1_score(y, p.argmax(axis=1), average="macro"),
        "log_loss": metrics.log_loss(y, p),
    }.get(metric, metrics.roc_auc_score(y, p, multi_class="ovr"))
    labels = np.array(["ash", "elm", "oak"])[y]
    result = scored(labels, metric, p_oak=p[:, 2], p_ash=p[:, 0], p_elm=p[:, 1])
    assert result.estimate == pytest.approx(expected)
    assert result.interval[0] < expected < result.interval[1]


def test_baselines_and_the_verdict_on_them(scored, two_classes, numbers):
    y, a, _ = two_classes
    result = scored(y, a=a)
    assert (result.baseline, result.beats_baseline) == (pytest.approx(1 - y.mean()), True)
    assert scored(y, "recall", a=a).beats_baseline is None
    noise = np.random.default_rng(0).random(len(y))
    assert "clearly worse than always predicting “0”" in scored(y, a=noise).paragraph
    chance = scored(y, "auc", a=noise)
    assert (chance.baseline, chance.beats_baseline) == (0.5, False)
    y, a, _ = numbers
    assert scored(y, a=a).baseline == pytest.approx(y.std())
    assert scored(y, "r2", a=a).beats_baseline
    assert "clearly worse" in scored(y, a=a + 30).paragraph


def test_the_rows_that_would_be_enough_usually_show_the_difference(scored):
    random = np.random.default_rng(5)

    def compared(right_a, right_b):
        y = np.arange(len(right_a)) % 2
        return scored(y, a=np.where(right_a, y, 1 - y), b=np.where(right_b, y, 1 - y))

    right_a, right_b = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [70, 10, 6, 14], axis=1)
    small = compared(right_a, right_b)
    assert f"about {small.rows_needed:,} held-out rows would probably be enough" in small.paragraph
    draws = random.integers(100, size=(100, small.rows_needed))
    shown = [compared(right_a[rows], right_b[rows]).behind == ["b"] for rows in draws]
    assert 0.7 < np.mean(shown) < 0.9


def test_a_wide_interval_says_how_many_rows_would_narrow_it(scored):
    y = np.arange(40) % 2
    result = scored(y, a=np.where(np.arange(40) < 32, y, 1 - y))
    rows = result.rows_needed
    assert 0.8 - wilson(0.8 * rows, rows)[0] <= 0.05 < 0.8 - wilson(0.72 * rows, 0.9 * rows)[0]
    assert "to within 5.0 points" in result.paragraph


def test_a_skewed_target_widens_rmse_and_leaves_the_comparison_to_mae(scored):
    random = np.random.default_rng(6)
    signal = np.exp(random.normal(size=200))
    y = signal * np.exp(random.normal(size=200) / 2)
    result = scored(y, a=signal, b=signal / 3)
    low, high = skew_corrected((y - signal) ** 2)
    unseen = max(3 * abs(y - signal).max(), 1.5 * abs(y - y.mean()).max()) ** 2 / 200
    assert result.interval == pytest.approx(np.sqrt([max(low, 0), high + unseen]))
    assert (result.comparisons[0].outcome, result.behind) == ("untested", [])
    assert "By that measure, “a” is clearly better than “b”" in result.paragraph

    r2 = scored(y, "r2", a=signal)
    assert r2.interval[0] < r2.estimate * y.var() / (y.var() + unseen)
    differences = abs(y - signal / 3) - abs(y - signal)
    slack = abs(differences - differences.mean()).max() / np.sqrt(200 * 199)
    (pair,) = scored(y, "mae", a=signal, b=signal / 3).comparisons
    assert pair.interval == pytest.approx(skew_corrected(differences) + slack * np.array([-1, 1]))


def test_several_rivals_are_judged_with_hochbergs_procedure(scored):
    y, place = np.arange(400) % 2, np.arange(400)

    def wrong_on(start, end):
        return np.where((start <= place) & (place < end), 1 - y, y)

    models = {"best": wrong_on(0, 20), "near": wrong_on(20, 53), "tie": wrong_on(100, 121)}
    result = scored(y, **models, far=wrong_on(0, 150), copy=models["best"])
    outcomes = {pair.b: pair.outcome for pair in result.comparisons[:4]}
    assert (outcomes["near"], outcomes["copy"], result.behind) == (
        "separated",
        "identical",
        ["far"],
    )
    assert (
        "“best” is clearly better than “far”. “best” seems better than “near”" in result.paragraph
    )


@pytest.mark.parametrize(
    ("rows", "metric", "options", "reason"),
    [
        (9, "mae", {}, "only 9 rows"),
        (400, "mae", {"groups": "g"}, "only 8 groups"),
        (400, "max_error", {}, "not known to be reliable"),
    ],
)
def test_an_interval_is_declined_with_a_reason(scored, numbers, rows, metric, options, reason):
    y, a, _ = (column[:rows] for column in numbers)
    result = scored(y, metric, options, a=a, g=np.arange(rows) % 8)
    assert (result.interval, result.beats_baseline) == (None, None)
    assert reason in result.no_interval
    assert reason in result.paragraph
