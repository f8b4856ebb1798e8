import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cvtutor.calculators.holdout.plan import plan
from cvtutor.calculators.holdout.typed import plan_from_text
from cvtutor.errors import InputError
from cvtutor.scoring.from_file import score_table
from cvtutor.scoring.request import Request


@pytest.mark.parametrize(("right", "rows"), [(94, 100), (1, 2), (0, 30), (50, 50), (7, 797)])
@pytest.mark.parametrize("level", [0.9, 0.99])
def test_the_margin_reaches_the_further_end_of_scipys_wilson_interval(right, rows, level):
    low, high = stats.binomtest(right, rows).proportion_ci(level, method="wilson")
    accuracy = right / rows
    answer = plan(score=accuracy, rows=rows, level=level)
    assert answer.margin == pytest.approx(max(accuracy - low, high - accuracy))


@pytest.mark.parametrize("accuracy", [0, 0.06, 0.5, 0.51, 0.94, 0.999, 1])
@pytest.mark.parametrize("margin", [0.0005, 0.02, 0.3, 0.9])
def test_the_rows_are_the_fewest_at_which_the_score_test_rejects_both_ends(accuracy, margin):
    # Wilson's interval is the set of shares that the score test accepts.
    ends = [end for end in (accuracy - margin, accuracy + margin) if 0 < end < 1]
    needed = [stats.norm.ppf(0.95) ** 2 * end * (1 - end) / margin**2 for end in ends]
    assert plan(score=accuracy, margin=margin).rows == math.ceil(max(needed, default=1))


def test_a_mean_loss_follows_the_normal_interval():
    z = stats.norm.ppf(0.95)
    assert plan(sd=1.8, margin=0.1).rows == math.ceil((z * 1.8 / 0.1) ** 2)
    assert plan(sd=1.8, rows=100).margin == pytest.approx(z * 0.18)


@pytest.mark.parametrize("metric", ["auc", "recall", "precision", "f1", "balanced_accuracy"])
def test_a_plan_gives_the_margin_that_score_finds_for_classes(metric):
    random = np.random.default_rng(0)
    y = random.random(100_000) < 0.2
    scores = 1.2 * y + random.normal(size=len(y))
    threshold = 0.6 if metric == "balanced_accuracy" else np.quantile(scores, 0.8)
    request = Request(
        target="y", prediction=("s",), metric=metric, kind="scores", threshold=str(threshold)
    )
    found = score_table(pd.DataFrame({"y": y.astype(int), "s": scores}), request)
    planned = plan(metric, found.estimate, positives=0.2, rows=len(y))
    assert planned.margin == pytest.approx(np.ptp(found.interval) / 2, rel=0.03)


@pytest.mark.parametrize("metric", ["rmse", "mse", "mae", "r2"])
def test_a_plan_gives_the_margin_that_score_finds_for_normal_errors(metric):
    signal, noise = np.random.default_rng(0).normal(size=(2, 100_000))
    table = pd.DataFrame({"y": 4 * signal + 3 * noise, "p": 4 * signal})
    found = score_table(table, Request(target="y", prediction=("p",), metric=metric))
    planned = plan(metric, found.estimate, rows=len(table))
    assert planned.margin == pytest.approx(np.ptp(found.interval) / 2, rel=0.03)


def test_spare_rows_are_enough_from_the_fewest_on():
    needed = plan(score=0.94, margin=0.02).rows
    short = plan(score=0.94, margin=0.02, rows=needed - 1)
    ample = plan(score=0.94, margin=0.02, rows=needed)
    assert (short.enough, ample.enough) == (False, True)
    assert short.spare_margin > 0.02 >= ample.spare_margin
    assert "need 1 more" in short.summary
    assert len(short.advice) <= 260


@pytest.mark.parametrize("rows", [1, 40, 500, 10**10])
def test_the_curve_falls_and_passes_through_the_answer(rows):
    answer = plan(score=1, rows=rows)
    counts, margins = answer.curve()
    assert 55 <= len(counts) <= 62
    assert margins == sorted(margins, reverse=True)
    assert margins[counts.index(rows)] == answer.margin
    assert f"{rows:,} held-out row" in answer.summary


@pytest.mark.parametrize(
    ("accuracy", "margin", "meant", "explained"),
    [
        ("94", "2", 0.02, False),
        ("94%", "±2%", 0.02, False),
        ("0,94", "0,02", 0.02, False),
        ("0.94", "0.1", 0.1, False),
        ("0.94", "2 points", 0.02, False),
        ("0.94", "2", 0.02, True),
        ("94%", "0.02", 0.02, True),
        ("94", "1", 0.01, True),
        ("94", "0.5", 0.005, True),
    ],
)
def test_typed_margins(accuracy, margin, meant, explained):
    answer = plan_from_text({"accuracy": accuracy, "margin": margin, "sd": " ", "level": "95"})
    assert answer.rows == plan(score=0.94, margin=meant, level=0.95).rows
    assert bool(answer.reading) == explained


def test_a_small_bare_margin_is_a_share_up_to_an_accuracy_of_99_percent():
    assert plan_from_text({"accuracy": "99%", "margin": "0.02"}).reading.endswith("read as 2%.")


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({}, "score", "give the accuracy"),
        ({"auc": "0.8", "rows": "9"}, "positives", "--positives SHARE"),
        ({"auc": "0.8", "positives": "0", "rows": "9"}, "positives", "above 0%"),
        ({"auc": "0.8", "accuracy": "0.9", "rows": "9"}, "auc", "not both"),
        ({"auc": "0.8", "metric": "f1", "rows": "9"}, "metric", "not both"),
        ({"score": "0.8", "rows": "9"}, "metric", "Which metric"),
        ({"metric": "gini", "score": "0.6", "rows": "9"}, "metric", "no plan for 'gini'"),
        ({"metric": "r2", "score": "1.2", "rows": "9"}, "score", "between 0 and 1"),
        ({"accuracy": "94"}, "margin", "give the margin"),
        ({"accuracy": "140", "rows": "9"}, "accuracy", "between"),
        ({"accuracy": "94", "sd": "1", "rows": "9"}, "sd", "not both"),
        ({"accuracy": "94", "margin": "0.2"}, "margin", "one of: 0.2%, 20%"),
        ({"accuracy": "99.9%", "margin": "0.02"}, "margin", "one of: 0.02%, 2%"),
        ({"accuracy": "0.94", "margin": "0.5"}, "margin", "one of: 0.5%, 50%"),
        ({"accuracy": "94", "margin": "-2"}, "margin", "above 0"),
        ({"accuracy": "94", "margin": "200"}, "margin", "below 100%"),
        ({"accuracy": "94", "margin": "1e-9%"}, "margin", "widen"),
        ({"accuracy": "94", "rows": "0"}, "rows", "from 1"),
        ({"accuracy": "94", "rows": "many"}, "rows", "whole number"),
        ({"accuracy": "94", "rows": "9", "level": "0.05"}, "level", "90% or 95%"),
        ({"accuracy": "94", "rows": "9", "level": "100"}, "level", "90% or 95%"),
        ({"sd": "0", "rows": "9"}, "sd", "above 0"),
        ({"sd": "25,000", "margin": "500"}, "sd", "25000 or 25.000"),
        ({"sd": "1.8", "margin": "5%"}, "margin", "same unit"),
    ],
)
def test_refusals_name_their_field(fields, field, words):
    with pytest.raises(InputError, match=words) as refusal:
        plan_from_text(fields)
    assert refusal.value.field == field
