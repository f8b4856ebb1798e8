"""The figures at seed 0, and what theory says they should be."""

import math
from functools import cache

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_digits

from cvtutor import studies

run = cache(studies.run)

PUBLISHED_LINEAR = {
    "cv_mean": 1.2944,
    "cv_sd": 0.2113,
    "err": 1.2553,
    "err_xy_sd": 0.0917,
    "corr": -0.0125,
    "cover_err_xy": 0.796,
    "cover_err": 0.833,
    "rmse_err_xy": 0.2347,
    "rmse_err": 0.2149,
    "holdout_corr": 0.4809,
    "holdout_cover": 0.8665,
    "split_corr": 0.2662,
    "split_sd": 0.4431,
    "split_err": 1.3413,
    "split_cover": 0.839,
}


def assert_figures(result, expected, within):
    assert {name: result.figures[name] for name in expected} == approx(expected, abs=within)


def expected_error(rows, features=20):
    return 1 + features / (rows - features - 1)


def test_linear_gives_the_published_figures():
    assert_figures(run("linear"), PUBLISHED_LINEAR, 5e-5)


def test_linear_figures_beyond_the_published_ones():
    expected = {
        "holdout_rmse": 0.1821,
        "split_rmse": 0.4275,
        "cv_se": 0.1796,
        "noise_corr": 0.8513,
        "cover_err_xy_centred": 0.796,
        "cover_err_centred": 0.8295,
        "cover_err_xy_true_spread": 0.8575,
        "cover_err_true_spread": 0.891,
        "picks_better_fit": 0.495,
        "err_xy_min": 1.0686,
        "err_xy_max": 1.7549,
        "truth_se": 0,
    }
    assert_figures(run("linear"), expected, 5e-5)


@pytest.mark.parametrize(("figure", "rows"), [("err", 100), ("cv_mean", 90), ("split_err", 80)])
def test_mean_errors_match_the_closed_form(figure, rows):
    result = run("linear", seed=1)
    assert result.figures[figure] == approx(expected_error(rows), abs=3 * result.errors[figure])


def test_standard_errors_match_the_spread_between_runs():
    results = [studies.run("linear", seed=s, reps=300, rows=40, features=3) for s in range(100)]
    for name in ("cv_mean", "cv_sd", "corr", "cover_err_xy", "rmse_err_xy", "holdout_corr"):
        spread = np.std([result.figures[name] for result in results])
        assert np.mean([result.errors[name] for result in results]) == approx(spread, rel=0.25)


def test_procedures():
    expected = {
        "ols_err": 1.2553,
        "ridge_err": 1.2396,
        "picks_better_procedure": 0.9035,
        "ridge_fit_better": 0.6645,
        "picks_better_fit_same_sample": 0.612,
        "picks_better_fit": 0.495,
    }
    assert_figures(run("procedures"), expected, 5e-5)


def test_the_better_procedure_is_whichever_won_this_run():
    results = [run("procedures", seed=seed, reps=5, features=1) for seed in range(12)]
    assert {result.figures["err_difference"] < 0 for result in results} == {True, False}
    for result in results:
        prefers_ridge = np.mean(result.columns["cv_difference"] < 0)
        right = prefers_ridge if result.figures["err_difference"] < 0 else 1 - prefers_ridge
        assert result.figures["picks_better_procedure"] == approx(right)


def test_more_rows_shrink_the_stakes_without_bringing_tracking():
    figures, errors = run("sizes").figures, run("sizes").errors
    assert figures["rows"] == [40, 100, 200, 500, 1000]
    assert figures["err_xy_sd"] == approx([0.530, 0.090, 0.037, 0.013, 0.006], abs=5e-4)
    for index, rows in enumerate(figures["rows"]):
        assert figures["err"][index] == approx(expected_error(rows), abs=3 * errors["err"][index])
        assert abs(figures["corr"][index]) < 2 * errors["corr"][index]


def test_repeats():
    expected = {"cv_sd_once": 0.2113, "cv_sd_repeated": 0.2039, "shuffle_share": 0.0867}
    assert_figures(run("repeats"), expected, 5e-5)


def test_shuffling_cannot_change_leave_one_out():
    result = run("repeats", reps=20, folds=100)
    assert result.figures["shuffle_share"] == approx(0)
    assert result.columns["cv_repeated"] == approx(result.columns["cv_once"])


def test_intervals():
    result = run("intervals")
    expected = {
        "naive_cover_err_xy": 0.796,
        "naive_cover_err": 0.840,
        "nested_cover_err_xy": 0.927,
        "nested_cover_err": 0.938,
        "nested_below_err_xy": 0.060,
        "nested_width_ratio": 1.389,
        "nested_corr": -0.0415,
    }
    assert_figures(result, expected, 5e-4)
    for method in ("naive", "nested"):
        for target in ("err_xy", "err"):
            shares = [f"{method}_{where}_{target}" for where in ("below", "cover", "above")]
            assert sum(result.figures[share] for share in shares) == approx(1)


FINDINGS = [  # docs/findings.md, to the digits that it prints
    ("linear", {"folds": 100}, {"corr": -0.02}),
    ("linear", {"folds": 2}, {"cv_mean": 1.70, "err": 1.26}),
    ("linear", {"features": 70}, {"cv_mean": 4.68, "err": 3.38}),
    ("linear", {"model": "ridge"}, {"corr": -0.01, "err": 1.24, "baseline_err": 6}),
    ("linear", {"model": "ridge", "features": 200, "reps": 300}, {"corr": -0.56}),
    ("ship", {}, {"refit_err": 1.26, "best_fold_score": 0.57, "best_fold_err": 1.27}),
    ("ship", {}, {"averaged_err": 1.26, "split_corr": 0.27, "split_refit_corr": -0.03}),
    ("ship", {}, {"refit_beats_split": 0.86}),
    ("tuning", {}, {"best_score": 1.18, "best_err": 1.48, "outer_score": 1.60, "first_err": 1.33}),
    ("groups", {}, {"shuffled_cv": 0.81, "grouped_cv": 1.90, "err": 1.78}),
    ("groups", {}, {"shuffled_alarms": 0.61, "grouped_alarms": 0.04}),
    ("procedures", {}, {"test_finds_better": 0}),
    ("procedures", {"penalty": 11}, {"picks_better_procedure": 0.72, "test_finds_better": 0}),
    ("procedures", {"penalty": 11}, {"ridge_err": 1.27}),
    ("procedures", {"penalty": 30}, {"ridge_err": 1.51}),
    ("procedures", {"penalty": 30}, {"picks_better_procedure": 1, "test_finds_better": 0.14}),
]


@pytest.mark.parametrize(("study", "settings", "expected"), FINDINGS)
def test_the_findings_page(study, settings, expected):
    assert_figures(run(study, **settings), expected, 0.00501)


def test_one_candidate_is_least_squares_with_five_more_features():
    result = run("tuning", candidates=1)
    assert result.columns["outer_score"] == approx(result.columns["best_score"])
    for figure, rows in (("best_err", 100), ("best_score", 90)):
        within = 3 * result.errors[figure]
        assert result.figures[figure] == approx(expected_error(rows, features=25), abs=within)


def test_subjects_that_share_nothing_leak_nothing():
    result = run("groups", shared=0, reps=500)
    for figure, rows in (("err", 100), ("shuffled_cv", 90), ("grouped_cv", 90)):
        assert result.figures[figure] == approx(expected_error(rows), abs=3 * result.errors[figure])


def test_a_seed_gives_the_same_datasets_in_every_study():
    cv = run("linear").columns["cv"]
    assert run("linear", reps=13).columns["cv"] == approx(cv[:13])
    assert run("procedures").columns["cv_ols"] == approx(cv)
    assert run("ship").columns["cv"] == approx(cv)
    assert run("repeats").columns["cv_once"] == approx(cv)
    assert run("intervals", reps=9, repeats=1).columns["cv"] == approx(cv[:9])


def test_digits_gives_the_published_figures():
    accuracies = {"cv_mean": 0.9396, "cv_sd": 0.0128, "test_mean": 0.9376, "test_sd": 0.0085}
    assert_figures(run("digits"), accuracies, 0.0005)
    assert_figures(run("digits"), {"corr": -0.212}, 0.01)


def test_digits_at_another_seed():
    # From 200 draws of the plain version, which is too slow to run here.
    result = run("digits", seed=1)
    assert_figures(result, {"cv_mean": 0.9343, "test_mean": 0.9398}, 0.001)
    assert_figures(result, {"corr": -0.1429, "complement_corr": -0.2613}, 0.04)


def test_digits_figures_beyond_the_published_ones():
    expected = {
        "complement_corr": -0.326,
        "difficulty_cv_corr": -0.600,
        "difficulty_test_corr": 0.209,
        "partial_corr": -0.111,
    }
    assert_figures(run("digits"), expected, 0.01)
    assert run("digits").figures["test_se"] == approx(math.sqrt(0.9376 * 0.0624 / 797), abs=1e-4)


def test_partial_correlation_is_that_of_the_residuals():
    columns = run("digits").columns
    difficulty = columns["difficulty"]
    residuals = [
        columns[name] - np.polyval(np.polyfit(difficulty, columns[name], 1), difficulty)
        for name in ("cv", "test")
    ]
    assert run("digits").figures["partial_corr"] == approx(np.corrcoef(residuals)[0, 1])


def test_pictures_are_real_images_with_their_true_labels():
    label_of = {
        tuple(image): label for image, label in zip(*load_digits(return_X_y=True), strict=True)
    }
    pictures = run("digits").pictures
    assert [caption for caption, _ in pictures["examples"]] == list("0123456789")
    for caption, levels in pictures["examples"] + pictures["hardest"]:
        assert label_of[tuple(levels)] == int(caption[0])
    miss_rates = [int(caption[3:].removesuffix("% wrong")) for caption, _ in pictures["hardest"]]
    assert len(miss_rates) == 8
    assert miss_rates == sorted(miss_rates, reverse=True)
    assert miss_rates[-1] > 80


def test_twenty_splits():
    """The lesson quotes these, because the run is too slow for one of its steps."""
    result = run("splits")
    assert_figures(result, {"corr_mean": -0.1028, "corr_sd": 0.0718}, 0.002)
    assert_figures(result, {"runs": 20, "negative": 18, "complement_lower": 20}, 0)
    assert result.columns["corr"][0] == run("digits").figures["corr"]
