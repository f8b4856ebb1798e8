"""Each trap draws a question, and the answer gives plain scikit-learn's score."""

import shlex
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.neighbors import KNeighborsRegressor

from cvtutor import audit
from cvtutor.cli import asking
from cvtutor.evaluation.splits import ForwardSplits

TABLES = Path(__file__).parent / "tables"


@pytest.mark.parametrize(
    ("name", "target", "answer", "right"),
    [
        ("leak_restated", "renewed", "--drop standing", 0.68),
        ("leak_skip", "renewed", "--drop next_plan", 0.68),
        ("leak_sum", "tickets", "--drop door --drop online", 51),
        ("leak_transform", "fee", "--drop ln_fee", 20),
        ("id_stem", "state", "--groups clip", None),
        ("panel", "harvest", "--groups orchard", 8.8),
        ("split_date", "depth", "--time year --time month --time day", None),
        ("sentinel", "level", "--missing -999", 0.48),
    ],
)
def test_a_trap_draws_a_question_that_its_option_settles(
    command, audited, name, target, answer, right
):
    status, out, err = command(TABLES / f"{name}.csv", "--target", target)
    assert (status, out) == (2, "") and f": {answer}\n" in err and "quick test" in err
    found = audited(TABLES / f"{name}.csv", "--target", target, *shlex.split(answer))
    assert found["estimate"] == pytest.approx(right or found["estimate"], rel=0.03)
    assert answer.split()[-1] in found["paragraph"] and answer in found["repeat"]
    assert (name != "id_stem") or not found["beats_baseline"]


def test_a_dropped_id_still_groups_the_rows(audited):
    options = "--target", "y", "--model", "knn", "--drop", "patient_id", "--folds", "5"
    found = audited(TABLES / "patients.csv", *options)
    assert found["groups"] == "patient_id" and found["estimate"] < 0.6


def test_one_huge_value_does_not_erase_its_column_for_a_tree(audited):
    found = audited(
        TABLES / "one_huge_value.csv", "--target", "y", "--model", "tree", "--folds", "3"
    )
    assert found["estimate"] > 0.85 and "'a' holds 1e+09" in str(found["notes"])


def test_other_kinds_of_file(audited, command):
    found = audited(TABLES / "stray_byte.csv", "--target", "result")
    assert found["estimate"] == pytest.approx(0.72, abs=0.02)
    status, _, err = command(TABLES / "weka.arff", "--target", "result")
    assert status == 2 and "ARFF" in err


def test_all_the_questions_come_in_one_message_with_python_arguments():
    table = pd.read_csv(TABLES / "panel.csv")
    y = table.pop("harvest")
    table.loc[::9, "x1"] = y[::9] = -999
    with pytest.raises(ValueError, match=r"(?s)questions.*missing=-999.*groups=\"orchard\"") as e:
        audit("linear", table, y)
    assert "--" not in str(e.value)
    found = audit("linear", table, y, missing=-999, drop="x2", groups="orchard", reps=0)
    assert (found.rows, found.groups, found.dropped_columns) == (640, "orchard", ["x2"])


def test_a_terminal_asks_and_the_repeat_line_has_the_answer(command, monkeypatch):
    monkeypatch.setattr(asking, "can_ask", lambda: True)
    monkeypatch.setattr(asking.click, "prompt", lambda *words, **options: "1")
    status, out, err = command(TABLES / "leak_sum.csv", "--target", "tickets", "--reps", "0")
    assert status == 0 and "1. No, leave them out" in err
    assert "--drop door --drop online" in out


@pytest.fixture
def walk():
    steps = np.random.default_rng(0).standard_normal((400, 4)).cumsum(axis=0)
    return pd.DataFrame(steps[:, :3], pd.date_range("2024", periods=400)), steps[:, 3]


def test_a_date_index_and_a_search_in_time_order_draw_the_question(walk):
    x, y = walk
    with pytest.raises(ValueError, match='time="index"'):
        audit(KNeighborsRegressor(), x, y)
    search = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [3]}, cv=TimeSeriesSplit(2))
    with pytest.raises(ValueError, match='time="rows"'):
        audit(search, x.to_numpy(), y)


def test_time_order_tests_the_later_half_whatever_the_order_of_the_rows(walk):
    x, y = walk
    errors, constant = [], []
    for start in range(200, 400, 20):
        test = slice(start, start + 20)
        errors += [y[test] - Ridge().fit(x[:start], y[:start]).predict(x[test])]
        constant += [y[test] - y[:start].mean()]
    mixed = np.random.default_rng(1).permutation(400)
    found = audit(Ridge(), x.iloc[mixed], y[mixed], time=x.index[mixed])
    assert found.estimate == pytest.approx(np.mean(np.square(errors)) ** 0.5)
    assert found.baseline == pytest.approx(np.mean(np.square(constant)) ** 0.5)
    assert found.last_value == pytest.approx(np.mean(np.diff(y)[199:] ** 2) ** 0.5)
    assert found.splits == "forward" and found.experiment is None
    assert (
        found.interval[1] > 10 * found.interval[0] and "long stretches of time" in found.paragraph
    )
    assert "200 of our 400 rows" in found.paragraph and "not a forecast" in found.paragraph


def test_a_stable_series_gets_an_interval_and_a_range_for_the_next_block():
    x, noise = np.random.default_rng(0).standard_normal((2, 600, 1))
    found = audit("linear", x, x + noise, time="rows")
    assert found.next_block[0] < found.interval[0] < 1 < found.interval[1] < found.next_block[1]


def test_the_users_own_time_series_split_is_used_as_given():
    table = pd.read_csv(TABLES / "split_date.csv")
    found = audit("linear", table.drop(columns="depth"), table.depth, cv=TimeSeriesSplit(5))
    assert (round(found.estimate, 1), found.splits) == (15.4, "forward")


def test_dated_rows_are_never_advised_against_holding_rows_out(walk):
    words = repr(audit("linear", *walk, time=False, reps=20))
    assert "test it on the latest rows" in " ".join(words.split()) and "from the truth" not in words


def test_forward_splits_part_neither_a_time_nor_a_group():
    times, groups = np.arange(600) // 30, np.arange(600) % 30
    splits = list(ForwardSplits(times).split(groups=groups))
    assert len(splits) == 10
    for train, test in splits:
        assert times[train].max() < times[test].min()
        assert not set(groups[train]) & set(groups[test])


def test_noise_that_was_oversampled_draws_the_question():
    rng = np.random.default_rng(0)
    common, rare = rng.standard_normal((300, 30)), rng.standard_normal((20, 30))
    nearest = np.linalg.norm(rare[:, None] - rare, axis=2).argsort()[:, 1:6]
    a = rng.integers(20, size=280)
    b = nearest[a, rng.integers(5, size=280)]
    x = np.vstack([common, rare, rare[a] + rng.random((280, 1)) * (rare[b] - rare[a])])
    y = np.arange(600) >= 300
    with pytest.raises(ValueError, match="oversampled=False"):
        audit("linear", x, y, metric="auc")
    with pytest.raises(ValueError, match="inside the pipeline"):
        audit("linear", x, y, oversampled=True)
    assert audit("linear", x, y, oversampled=False, reps=0).estimate > 0.7


def test_the_checks_cost_at_most_fifteen_fits(patients, monkeypatch):
    fits, fit = [], LogisticRegression.fit
    monkeypatch.setattr(LogisticRegression, "fit", lambda *a, **k: fits.append(1) or fit(*a, **k))
    y = patients.pop("outcome")
    audit(LogisticRegression(), patients, y, folds=2, reps=0, n_jobs=1)
    assert 6 < len(fits) <= 6 + 15


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_real_terminal_asks():
    import pexpect

    options = ["audit", str(TABLES / "sentinel.csv"), "--target", "level", "--reps", "0"]
    child = pexpect.spawn(sys.executable, ["-m", "cvtutor", *options], timeout=60)
    child.expect("Answer: ")
    child.sendline("7")
    child.expect("from 1 to 2")
    child.sendline("1")
    child.expect("--missing -999")
    child.expect(pexpect.EOF)
    assert child.wait() == 0
