"""What callers can rely on in a stream of results."""

import json
import math
import pickle
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.dummy import DummyRegressor
from threadpoolctl import threadpool_info, threadpool_limits

from cvtutor.studies import STUDIES, images, run, runner, stream

SMALL = {
    "linear": {"reps": 90},
    "digits": {"reps": 6, "rows": 60, "folds": 3},
    "procedures": {"reps": 90},
    "sizes": {"reps": 10},
    "repeats": {"reps": 30},
    "intervals": {"reps": 10, "repeats": 2},
    "splits": {"reps": 2, "rows": 60, "folds": 3, "draws": 5},
}

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(autouse=True)
def a_result_for_every_batch(monkeypatch):
    monkeypatch.setattr(runner, "SECONDS_BETWEEN_RESULTS", 0)
    monkeypatch.setattr(runner, "SECONDS_BEFORE_EMPTY_RESULT", 0)


def assert_well_formed(result, final):
    assert result.figures.keys() == final.figures.keys()
    assert result.columns.keys() == final.columns.keys()
    assert len({column.shape for column in result.columns.values()}) == 1
    assert result.errors.keys() <= result.figures.keys()
    for figure in (*result.figures.values(), *result.errors.values()):
        assert {type(n) for n in (figure if type(figure) is list else [figure])} <= {int, float}
    json.dumps([result.settings, result.notes, result.pictures])


@pytest.mark.parametrize("study", STUDIES)
def test_results_grow_to_the_whole_run(study):
    results = list(stream(study, **SMALL[study]))
    final, progress = results[-1], [result.done for result in results]
    assert progress == sorted(progress)
    assert progress[0] <= 8 and progress[-2] < final.done == final.total
    for result in results:
        assert_well_formed(result, final)
        for name, column in result.columns.items():
            if name != "difficulty":  # which is revised as more fits are seen
                np.testing.assert_array_equal(column, final.columns[name][: len(column)])


@pytest.mark.parametrize("study", STUDIES)
def test_one_replicate_leaves_correlations_undefined(study):
    result = run(study, **{**SMALL[study], "reps": 1})
    assert all(np.isnan(error).all() for error in result.errors.values())
    assert np.isnan(result.figures.get("corr", math.nan)).all()


@pytest.mark.parametrize(
    ("study", "asked"),
    [
        ("linear", {"model": "tree", "reps": 1}),
        ("digits", {"rows": 100, "folds": 100, "reps": 1}),
        ("repeats", {"repeats": 300, "reps": 1}),
        ("intervals", {"repeats": 100, "reps": 1}),
    ],
)
def test_a_slow_replicate_reports_before_it_ends(study, asked):
    first, *_, final = stream(study, **asked)
    assert first.done == 0
    assert_well_formed(first, final)


@pytest.mark.parametrize("study", STUDIES)
def test_every_correlation_and_share_has_an_error(study):
    result = run(study, **SMALL[study])
    wanted = {name for name in result.figures if re.search("corr|cover|picks|mean|share", name)}
    assert wanted and wanted <= result.errors.keys()


def test_closing_stops_the_fitting_and_threads_are_limited_only_meanwhile():
    threads_at_each_fit = []

    def most_threads():
        return max(pool["num_threads"] for pool in threadpool_info())

    class Watched(DummyRegressor):
        def fit(self, x, y):
            threads_at_each_fit.append(most_threads())
            return super().fit(x, y)

    with threadpool_limits(2):
        before = most_threads()
        results = stream("linear", model=Watched())
        assert len(list(islice(results, 3))) == 3
        assert most_threads() == before
        results.close()
    assert list(results) == []
    assert threads_at_each_fit == [1, 1, 1]


def test_a_result_cannot_be_changed_but_can_be_pickled():
    result = run("linear", reps=10)
    assert pickle.loads(pickle.dumps(result)).figures == result.figures
    with pytest.raises(AttributeError):
        result.done = 0
    with pytest.raises(ValueError, match="read-only"):
        result.columns["cv"][0] = 0


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("for s in STUDIES: settle(s); plain_source(s)\nsettle('linear', model='knn')", ""),
        (f"for s, asked in {SMALL}.items(): warm(s); run(s, **asked).figures", "numpy"),
    ],
    ids=["settling", "running"],
)
def test_heavy_libraries_load_only_when_needed(code, heavy):
    report = "print(*{'numpy', 'scipy', 'sklearn'} & sys.modules.keys())"
    script = f"import sys\nfrom cvtutor.studies import *\n{code}\n{report}"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == heavy


@pytest.mark.parametrize("file_has_moved", [False, True])
def test_the_images_are_scikit_learns(monkeypatch, tmp_path, file_has_moved):
    if file_has_moved:
        monkeypatch.setattr(images, "_data_file", lambda: tmp_path / "digits.csv.gz")
    for ours, theirs in zip(
        images.load_images.__wrapped__(), load_digits(return_X_y=True), strict=True
    ):
        np.testing.assert_array_equal(ours, theirs)


def test_the_documented_example_prints_what_the_page_says(capsys):
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    code, output = re.search(r"```python\n(.*?)```\s*```text\n(.*?)```", page, re.DOTALL).groups()
    exec(code, {})
    assert capsys.readouterr().out == output
