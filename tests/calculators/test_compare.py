import math
from string import ascii_letters

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from cvtutor.calculators.compare import wording
from cvtutor.calculators.compare.compare import SplitScores, compare
from cvtutor.calculators.compare.request import Request
from cvtutor.calculators.compare.scores import parse_scores
from cvtutor.errors import InputError
from cvtutor.evaluation.paired import significant


def rank(scores, level=0.9, **request):
    return compare(parse_scores(repr(scores), Request(**request)), level)


def noisy(procedures, splits):
    rng = np.random.default_rng(0)
    return {f"p{i}": rng.normal(0.9 - i / 1000, 0.02, splits).tolist() for i in range(procedures)}


@pytest.mark.parametrize(("splits", "folds"), [(2, 2), (10, None), (100, 10), (15, 5)])
def test_both_tests_match_their_oracles(splits, folds):
    scores = noisy(2, splits)
    ranking = rank(scores, folds=folds, level=0.95)
    (pair,) = ranking.comparisons
    a, b = np.array(scores[pair.a]), np.array(scores[pair.b])
    assert a.mean() > b.mean()
    assert pair.differences == pytest.approx(a - b)

    naive = stats.ttest_rel(a, b)
    assert (pair.naive_t, pair.naive_p) == pytest.approx((naive.statistic, naive.pvalue))
    assert pair.naive_interval == pytest.approx(tuple(naive.confidence_interval(0.95)))

    test_rows = 600 / (folds or splits)
    error = math.sqrt((a - b).var(ddof=1) * (1 / splits + test_rows / (600 - test_rows)))
    assert pair.t == pytest.approx((a - b).mean() / error)
    assert pair.p == pytest.approx(2 * stats.t.sf(pair.t, splits - 1))
    assert pair.interval == pytest.approx(stats.t.interval(0.95, splits - 1, (a - b).mean(), error))


def test_lower_is_better_turns_the_verdict_and_nothing_else():
    scores = {"ridge": [1.1, 1.4, 1.2], "ols": [1.2, 1.3, 1.3]}
    (higher,), (lower,) = (rank(scores, lower_is_better=x).comparisons for x in (False, True))
    assert (lower.a, lower.t) == (higher.a, higher.t)
    assert (higher.better, lower.better) == ("ols", "ridge")
    assert "not mean they are equal. On these splits, ridge" in lower.verdict


@pytest.mark.parametrize(
    ("rival", "outcome", "has_test"),
    [
        ([0.9, 0.8, 0.7], "identical", False),
        ([0.8, 0.7, 0.6], "constant", False),
        ([0.7, 0.8, 0.9], "cannot_tell", True),
        ([0.8, 0.85, 0.7], "cannot_tell", True),
        ([0.5, 0.41, 0.3], "separated", True),
    ],
)
def test_every_outcome_has_a_short_verdict(rival, outcome, has_test):
    (pair,) = rank({"x" * 300: [0.9, 0.8, 0.7], "rival": rival}, level=0.975).comparisons
    assert pair.outcome == outcome
    assert (pair.t is not None, pair.p is not None) == (has_test, has_test)
    assert len(pair.verdict) <= 200


def test_a_few_procedures_give_all_pairs_and_many_give_the_best_against_the_rest():
    assert len(rank(noisy(8, 5)).comparisons) == 28
    scores = noisy(30, 5)
    ranking = rank(scores, lower_is_better=True)
    assert ranking.leader == min(scores, key=lambda name: sum(scores[name]))
    assert [pair.b for pair in ranking.comparisons] == [ranking.leader] * 29


def test_the_best_of_many_is_seldom_said_to_be_behind():
    rng = np.random.default_rng(0)
    pairwise = allowed_for = 0
    for _ in range(200):
        # Equal procedures, with the correlation of 1/K between folds that the correction assumes.
        scores = rng.normal(size=(20, 5)) + 0.5 * rng.normal(size=(20, 1))
        named = dict(zip(ascii_letters, scores.tolist(), strict=False))
        ranking = compare(SplitScores(named, folds=5, test_share=0.2))
        pairwise += any(p.b == "a" and p.outcome == "separated" for p in ranking.comparisons)
        allowed_for += "a" in ranking.behind
    assert allowed_for / 200 < 0.1 < pairwise / 200


@pytest.mark.parametrize(
    ("others", "behind", "words"),
    [
        ({}, ["b"], "a is higher on average: "),
        ({"c": [0.1, 0.2, 0.1]}, ["b", "c"], "a is higher on average than every other procedure."),
        (
            {"c": [0.99, 0.3, 0.6]},
            [],
            "a has the highest mean score. These splits cannot tell it apart from b or c.",
        ),
    ],
)
def test_a_narrow_lead_must_allow_for_the_other_rivals(others, behind, words):
    ranking = rank({"a": [0.9, 0.8, 0.85], "b": [0.86, 0.74, 0.77], **others})
    assert 0.05 < ranking.comparisons[0].p < 0.1
    assert ranking.behind == behind
    assert words in wording.summary(ranking)


@pytest.mark.parametrize(
    ("scores", "options", "words"),
    [
        (noisy(3, 5), {}, "number of rivals"),
        ({"a": [-1, -2], "b": [-2, -4]}, {"lower_is_better": True}, "higher is better"),
    ],
)
def test_notes(scores, options, words):
    assert any(words in note for note in wording.notes(rank(scores, **options)))


@pytest.mark.parametrize(
    ("scores", "folds", "words", "field"),
    [
        (noisy(2, 11), None, "How many folds", "folds"),
        (noisy(2, 11), 5, "whole number of repeats", "folds"),
        (noisy(2, 5), 10, "whole number of repeats", "folds"),
        (noisy(2, 5), 1, "at least 2", "folds"),
    ],
)
def test_refusals(scores, folds, words, field):
    with pytest.raises(InputError, match=words) as refusal:
        rank(scores, folds=folds)
    assert refusal.value.field == field


def test_three_procedures_lead_with_what_is_known():
    scores = {"tree": [0.80, 0.86, 0.78], "knn": [0.9, 0.97, 0.8], "svm": [0.91, 0.95, 0.88]}
    assert wording.summary(rank(scores, metric="accuracy")).startswith(
        "svm does better on average than tree. These splits cannot tell it apart from knn."
    )


def test_the_summary_claims_nothing_about_rivals_that_cannot_be_tested():
    summary = wording.summary(rank({"a": [3, 5, 4], "copy": [3, 5, 4], "less": [2, 4, 3]}))
    assert "lead over less is exactly the same on every split" in summary
    assert "same score as copy" in summary
    assert "on average" not in summary


def test_hochbergs_procedure_matches_statsmodels():
    for p_values in np.random.default_rng(0).random((50, 5)) ** 4:
        expected = multipletests(p_values, 0.1, "simes-hochberg")[0]
        assert significant(p_values.tolist(), 0.9) == expected.tolist()


def test_the_answer_for_fitted_models_fits_a_screen():
    assert len(wording.FITTED_MODELS) <= 400
