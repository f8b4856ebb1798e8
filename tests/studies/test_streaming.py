"""What callers can rely on in a stream of results."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.dummy import DummyRegressor
from threadpoolctl import threadpool_info, threadpool_limits

from cvtutor.studies import run, stream
from cvtutor.studies.digits import images

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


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
        assert next(results).done == 1
        assert most_threads() == before
        results.close()
    assert list(results) == []
    assert threads_at_each_fit == [1] * 12


def test_a_result_cannot_be_changed_but_can_be_pickled():
    result = run("linear", reps=10)
    assert pickle.loads(pickle.dumps(result)).figures == result.figures
    with pytest.raises(AttributeError):
        result.done = 0
    with pytest.raises(ValueError, match="read-only"):
        result.columns["cv"][0] = 0


def test_the_courses_studies_import_no_large_library_but_numpy():
    script = (
        "import sys; from cvtutor.studies import run, warm\n"
        "for study in 'linear', 'noise', 'digits', 'procedures', 'margins', 'sizes':\n"
        "    warm(study); run(study, reps=2)\n"
        "print(*{'numpy', 'scipy', 'sklearn', 'pandas'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "numpy"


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
