"""No sentence of the course contradicts its run, at any seed or turn of a dial.

`COURSE_SWEEP_SEEDS=30 pytest tests/lesson/test_course_sweep.py` tries more seeds.
"""

import os
import re
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from cvtutor.lesson import content
from cvtutor.lesson.content.figures import UNDEFINED, tell
from cvtutor.lesson.content.pages import Choose, Show
from cvtutor.lesson.guesses import right_choices
from tests.support.lesson import result_of

SEEDS = range(int(os.environ.get("COURSE_SWEEP_SEEDS", 2)))


def near(value, wanted, within):
    return abs(value - wanted) < within


# For each page: words that it may show, and what must be true of the run when it does.
CLAIMS = {
    "targets.dots": {"got a better model": lambda f: f.err_xy_max - f.err_xy_min > 0.05},
    "correlation.scatter": {"the trend is flat|do not have better": lambda f: near(f.corr, 0, 0.1)},
    "correlation.thousand": {
        "coin would do as well": lambda f: near(f.picks_better_fit, 0.5, 0.033),
        "a little above 50%": lambda f: 0.5 < f.picks_better_fit < 0.57,
        "a little below 50%": lambda f: 0.43 < f.picks_better_fit < 0.5,
        "cannot tell which team": lambda f: near(f.corr, 0, 0.1),
    },
    "why.samples": {"More tilt": lambda f: f.tilt_fit_corr > 0.85 and near(f.tilt_cv_corr, 0, 0.1)},
    "why.scatter": {
        "CV error depends on the scatter": lambda f: (
            f.scatter_cv_corr > 0.85 and near(f.scatter_fit_corr, 0, 0.1)
        )
    },
    "why.theorem": {"does not depend on the tilt": lambda f: near(f.parts_corr, 0, 0.1)},
    "spread.histograms": {
        "times as much": lambda f: f.cv_sd > 2 * f.err_xy_sd,
        "two means are close": lambda f: near(f.cv_mean, f.err, 0.06),
    },
    "spread.best-and-worst": {
        "almost the same": lambda f: near(
            f.best_tenth_cv, f.worst_tenth_cv, (f.worst_tenth_err - f.best_tenth_err) / 4
        ),
        "about this number": lambda f: all(
            near(cv, f.err, (f.worst_tenth_err - f.best_tenth_err) / 3)
            for cv in (f.best_tenth_cv, f.worst_tenth_cv)
        ),
        "very different true errors": lambda f: f.worst_tenth_err - f.best_tenth_err > 0.25,
        "CV estimates the procedure's": lambda f: f.rmse_err < f.rmse_err_xy,
    },
    "spread.centre": {"Chance matters much more": lambda f: f.cv_sd > 3 * abs(f.cv_mean - f.err)},
    "digits.best-team": {
        "but its model got": lambda f: f.best_delivered < f.best_promised,
        "One other team": lambda f: f.best_teams == 2,
        "Several other teams": lambda f: f.best_teams > 2,
        "shows the worse|shows the worst": lambda f: f.tied_rank <= f.best_rank,
    },
    "digits.scatter": {
        "does not mean a better model": lambda f: f.corr < 0.14,
        "a slightly better model": lambda f: 0 < f.corr < 0.3,
        "Why is the correlation negative": lambda f: f.corr < min(-0.1, f.partial_corr),
    },
    "digits.settled": {
        "very different promises": lambda f: f.top_ten_promised - f.bottom_ten_promised > 0.03,
        "94% is near this average": lambda f: near(
            f.reported_promised, f.reported_delivered, 0.015
        ),
        "almost the same result": lambda f: near(
            f.top_ten_delivered, f.bottom_ten_delivered, 0.015
        ),
        "The average result of all": lambda f: all(
            near(delivered, f.test_mean, 0.012)
            for delivered in (f.top_ten_delivered, f.reported_delivered, f.bottom_ten_delivered)
        ),
        "a rough estimate of the procedure's": lambda f: near(f.cv_mean, f.test_mean, 0.025),
    },
    "digits.caution": {
        "too weak to be useful": lambda f: near(f.corr, 0, 0.35),
        "gives only an estimate": lambda f: f.test_se > 0.005,
    },
    "digits.about": {"were wrong by more": lambda f: f.far_from_test > 0.1},
    "holdout.scatters": {"can show that a model is bad": lambda f: f.holdout_corr > 0.4},
    "holdout.distance": {
        "worse than CV|need a large test set": lambda f: f.split_rmse > 1.5 * f.rmse_err_xy,
        "much better than CV": lambda f: f.large_holdout_rmse < f.rmse_err_xy / 3,
    },
    "holdout.costs": {
        "most models are near": lambda f: f.err_xy_sd < 0.1 * f.err,
        "a worse model": lambda f: f.split_err > f.err,
    },
    "procedures.result": {
        "Ridge regression is the better": lambda f: f.ridge_err < f.ols_err,
        "Linear regression is the better": lambda f: f.ridge_err > f.ols_err,
        "too close for this run": lambda f: near(f.ridge_err, f.ols_err, 0.005),
        "Use CV to choose": lambda f: (
            f.picks_better_procedure > 0.5 or near(f.ridge_err, f.ols_err, 0.005)
        ),
    },
    "procedures.three": {
        "often picks the wrong": lambda f: f.picks_better_procedure < 0.7,
        "usually picks the right": lambda f: f.picks_better_procedure >= 0.7,
        "does not always give the better model": lambda f: 0 < f.ridge_fit_better < 1,
    },
    "coverage.fit": {"too narrow": lambda f: max(f.cover_err, f.cover_err_xy) < 0.87},
    "coverage.causes": {
        "centre is a little high": lambda f: 0 < f.cv_mean - f.err < 0.06,
        "changes almost nothing": lambda f: near(f.cover_err_centred, f.cover_err, 0.03),
        "width is too small": lambda f: f.cv_se < f.cv_sd,
        "width varies by chance": lambda f: f.cover_err_true_spread > f.cover_err,
    },
    "coverage.written": {
        "first interval is too wide": lambda f: f.cover_sd > 0.95,
        "other three are too narrow": lambda f: f.cover_se < 0.65 and f.cover_t < 0.88,
        "makes the problem worse": lambda f: f.cover_repeated_t < f.cover_t,
    },
    "coverage.works": {
        "corrected 90% interval": lambda f: near(f.cover_corrected, 0.9, 0.025),
        "less often": lambda f: f.cover_corrected_fit < f.cover_corrected,
    },
    "limits.sweep": {
        "still about zero": lambda f: near(f.corr[-1], 0, 0.12),
        "close to the procedure's average": lambda f: f.err_xy_sd[-1] < 0.01,
    },
}
DEFINITIONS = {"a model's true error", "the procedure's average error", "penalty", "seed"}
STEPS = [content.step(name) for name in dict.fromkeys(page.split(".")[0] for page in CLAIMS)]


def runs(step):
    """The step's study at each seed and each stop of its dials, as the lesson would run it."""
    stops = [{}]
    for dial in (page.dial for page in step.pages if isinstance(page, Show) and page.dial):
        stops += [{dial.setting: value} for value in dial.values]
    for seed in SEEDS:
        for stop in stops if seed % 10 == 1 else stops[:1]:
            yield result_of(step.study, **step.settings | stop | ({"seed": seed} if seed else {}))


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_no_sentence_contradicts_its_run(step):
    for page in (page for page in step.pages if isinstance(page, Show)):
        claims = CLAIMS.get(f"{step.id}.{page.id}", {})
        for words in claims:
            assert re.search(words, " ".join(page.text.split())) or "{%" in page.text, words
        for result in runs(step.on(page)):
            text, where = " ".join(tell(result, page.text).split()), (page.id, result.settings)
            assert text != UNDEFINED, where
            for words, holds in claims.items():
                if re.search(words, text.replace("**", "")):
                    assert holds(SimpleNamespace(**result.figures)), (words, where)
            for bold in set(re.findall(r"\*\*(.+?)\*\*", text)) - DEFINITIONS:
                is_a_figure = re.fullmatch(r"[-+\d.%]+", bold)
                assert is_a_figure or any(re.search(words, bold) for words in claims), bold


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_the_choices_that_the_instructor_is_told_are_sound_are_the_right_ones(step):
    result = next(runs(step))
    for page in (page for page in step.pages if isinstance(page, Choose)):
        (right,) = right_choices(page, result)
        assert not right.misconception, page.id


def test_the_calculated_distance_for_a_large_test_set_matches_a_plain_simulation():
    rng, gaps = np.random.default_rng(1), []
    for _ in range(1000):
        x = rng.standard_normal((1100, 20))
        y = x.sum(axis=1) / 2 + rng.standard_normal(1100)
        fit = np.linalg.lstsq(x[:100], y[:100])[0]
        gaps.append(np.mean((y[100:] - x[100:] @ fit) ** 2) - 1 - np.sum((fit - 0.5) ** 2))
    distance = np.sqrt(np.mean(np.square(gaps)))
    assert result_of("linear").figures["large_holdout_rmse"] == approx(distance, rel=0.08)


def test_a_rare_positive_correlation_on_the_digits_is_admitted():
    usual = result_of("digits")
    rare = replace(usual, figures={**usual.figures, "corr": 0.2})
    text = tell(rare, content.step("digits").page("scatter").text)
    assert "slightly better model" in text and "does not mean" not in text


def test_the_best_and_worst_models_and_the_leading_team_match_plain_numpy():
    linear = result_of("linear")
    ranked = sorted(zip(linear.columns["err_xy"], linear.columns["cv"], strict=True))
    for group, pairs in (("best", ranked[:200]), ("worst", ranked[-200:])):
        shown = [linear.figures[f"{group}_tenth_{name}"] for name in ("err", "cv")]
        assert shown == approx(np.mean(pairs, axis=0))
    digits = result_of("digits")
    cv, test = digits.columns["cv"].round(6), digits.columns["test"]
    leaders = sorted(test[cv == cv.max()])
    shown = [digits.figures[f"best_{name}"] for name in ("promised", "delivered", "rank", "teams")]
    rank = sorted(test, reverse=True).index(leaders[0]) + 1
    assert shown == approx([cv.max(), leaders[0], rank, len(leaders)], abs=1e-6)
    far = [abs(promised - got) > 0.02 for promised, got in zip(cv, test, strict=True)]
    assert digits.figures["far_from_test"] == approx(sum(far) / 200)
