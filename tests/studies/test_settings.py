"""Settings are completed, or refused before any work starts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cvtutor.errors import InputError
from cvtutor.studies import STUDIES, plain_source, run, settle, stream


def test_defaults():
    expected = {"seed": 0, "reps": 2000, "rows": 100, "features": 20, "folds": 10, "model": "ols"}
    assert settle("linear") == expected


@pytest.mark.parametrize("study", STUDIES)
def test_settled_settings_settle_to_themselves(study):
    assert settle(study, **settle(study)) == settle(study)


def test_numpy_integers_become_plain_ones():
    assert type(settle("linear", seed=np.int64(3))["seed"]) is int


@pytest.mark.parametrize(
    ("study", "asked"),
    [
        ("linear", {"reps": 200_000}),
        ("linear", {"rows": 2000, "features": 100, "folds": 2000}),
        ("linear", {"features": 80}),
        ("linear", {"features": 300, "model": "ridge"}),
        ("digits", {"folds": 300}),
        ("sizes", {"folds": 1000}),
        ("intervals", {"folds": 50}),
    ],
)
def test_real_uses_are_allowed(study, asked):
    assert asked.items() <= settle(study, **asked).items()


@pytest.mark.parametrize(
    ("study", "asked", "field", "words"),
    [
        ("linaer", {}, "study", f"'linaer'; choose from {', '.join(STUDIES)}"),
        ("digits", {"features": 5}, "features", "it takes seed, reps, rows, folds"),
        ("linear", {"reps": 0}, "reps", "from 1 to 1,000,000, not 0"),
        ("linear", {"seed": -1}, "seed", "not -1"),
        ("linear", {"rows": 10**30}, "rows", "to 100,000"),
        ("linear", {"rows": 50.5}, "rows", "not 50.5"),
        ("linear", {"reps": True}, "reps", "not True"),
        ("linear", {"model": "svm"}, "model", "forest, boosting, not 'svm'"),
        ("procedures", {"penalty": 0}, "penalty", "from 0.01 to 100,000, not 0"),
        ("procedures", {"penalty": float("nan")}, "penalty", "not nan"),
        ("ship", {"model": "knn", "rows": 5000, "folds": 5000}, "folds", "at most 200 folds"),
        ("ship", {"model": "forest", "rows": 100_000, "features": 1, "folds": 11}, "folds", "10 f"),
        ("repeats", {"rows": 100_000, "repeats": 101}, "repeats", "at most 100 repeats"),
        ("intervals", {"rows": 20_000, "repeats": 501}, "repeats", "at most 500 repeats"),
        ("tuning", {"features": 72}, "features", "at most 71 features"),
        ("tuning", {"rows": 10, "features": 1}, "rows", "use more rows$"),
        ("tuning", {"rows": 5000}, "candidates", "at most 80 candidates"),
        ("tuning", {"rows": 20_000, "folds": 100, "candidates": 1}, "folds", "fewer folds"),
        ("groups", {"group_size": 12}, "group_size", "make only 9; use smaller groups"),
        ("groups", {"folds": 100}, "folds", "make only 25; use smaller groups, fewer folds"),
        ("groups", {"features": 89}, "features", "88 rows that grouped CV"),
        ("linear", {"folds": 101}, "folds", "at most 100 folds"),
        ("digits", {"folds": 301}, "folds", "at most 300 folds"),
        ("linear", {"features": 51, "folds": 2}, "features", "50 rows that CV"),
        ("linear", {"features": 81}, "features", "80 rows that the 80/20 split"),
        ("procedures", {"rows": 101, "features": 91}, "features", "at most 90 features"),
        ("intervals", {"features": 81}, "features", "80 rows that the inner CV"),
        ("intervals", {"folds": 100}, "folds", "at most 50 folds"),
        ("intervals", {"rows": 2000, "features": 100, "folds": 100}, "folds", "at most 28 folds"),
        ("linear", {"model": "knn", "rows": 8, "folds": 2}, "rows", "10 rows or more"),
        ("sizes", {"rows": 40}, "rows", "more than 40 rows"),
        ("linear", {"rows": 100_000, "features": 500}, "rows", "at most 4,000 rows"),
        ("repeats", {"rows": 501, "features": 500, "folds": 501}, "reps", "minutes; use at most"),
        ("linear", {"rows": 100_000, "reps": 1_000_000}, "reps", "minutes; use at most"),
    ],
)
def test_refusals_name_the_setting_and_a_way_out(study, asked, field, words):
    with pytest.raises(InputError, match=words) as refusal:
        stream(study, **asked)  # never iterated
    assert refusal.value.field == field


def test_an_unknown_study_has_no_source():
    with pytest.raises(InputError):
        plain_source("nothing")


@pytest.mark.filterwarnings("error")
@settings(deadline=None, max_examples=250, derandomize=True, database=None)
@given(
    study=st.sampled_from(
        ["linear", "procedures", "sizes", "repeats", "intervals", "ship", "tuning", "groups"]
    ),
    rows=st.integers(6, 40),
    features=st.integers(1, 16),
    folds=st.integers(2, 20),
)
def test_whatever_is_accepted_runs(study, rows, features, folds):
    try:
        result = run(study, reps=3, rows=rows, features=features, folds=folds)
    except InputError as refusal:
        assert refusal.field in ("rows", "features", "folds", "group_size")
    else:
        assert all(np.isfinite(column).all() for column in result.columns.values())
