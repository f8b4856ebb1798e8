"""The command and the function: their words, their pace, and what they may import."""

import json
import shlex
import subprocess
import sys

import numpy as np
import pytest
from markdown_it import MarkdownIt

from cvtutor import audit, claims, studies
from cvtutor.errors import InputError
from cvtutor.evaluation import experiment
from cvtutor.evaluation.metrics import METRICS


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("awkward", [False, True])
def test_the_paragraph_meets_check_and_passes_scan(patients, metric, awkward):
    y = patients.pop("outcome" if METRICS[metric].task == "classification" else "pulse")
    x, groups = patients[["age", "weight"]], None
    if awkward:  # nothing to learn, too few groups for an interval, and a date
        x, groups = x[::-1].assign(day="2024-01-0" + (x.index % 9).astype(str)), x.index % 8
    found = audit("linear", x, y, metric=metric, groups=groups, folds=4, reps=0)
    figure = found.paragraph.partition(" on average")[0].rpartition(" ")[2]
    original = f"Our model has a cross-validated {METRICS[metric].words} of {figure}."
    marks = claims.review(original, 240, found.paragraph).marks
    assert {name: mark.verdict for name, mark in marks.items()} == dict.fromkeys(marks, "met")
    assert {finding.verdict for finding in claims.scan_text(found.paragraph)} == {"sound"}


def test_the_command_and_the_function_agree_and_the_run_can_be_repeated(command, patients):
    _, out, _ = command(patients, "--target", "Outcome", "--drop", "age", "--reps", "20", "--json")
    document = json.loads(out)
    found = audit("linear", patients[["weight", "pulse"]], patients.outcome, reps=20)
    assert found.to_dict() | {"repeat": ""} == document | {"repeat": ""}
    assert command(patients, *shlex.split(document["repeat"])[3:], "--json")[1] == out
    words = " ".join(repr(found).split())
    assert "samples of 44 rows, smaller than your 240" in words
    assert found.paragraph in words


def test_names_stay_text_in_a_notebook_and_a_terminal(patients):
    y = patients.pop("outcome").rename("<b>x</b> **y** \x1b[2J")
    found = audit("linear", patients.assign(**{"[a](b)": 1}), y, reps=0)
    html = MarkdownIt().enable("table").render(found._repr_markdown_())
    assert "<table>" in html and "&lt;b&gt;x&lt;/b&gt; **y**" in html and "[a](b)" in html
    assert "\x1b" not in repr(found)


def test_ctrl_c_keeps_the_figures_so_far(command, patients, monkeypatch):
    def interrupted(*arguments, tasks=experiment.tasks):
        yield next(tasks(*arguments))
        raise KeyboardInterrupt

    monkeypatch.setattr(experiment, "tasks", interrupted)
    status, out, _ = command(patients, "--target", "outcome")
    assert status == 130 and "Stopped early" in out and "90% interval" in out
    found = audit("linear", patients[["age"]], patients.outcome)
    assert found.stopped and f"reps={found.experiment.reps}" in found.repeat


def test_by_default_the_clock_ends_the_experiment(patients, monkeypatch):
    monkeypatch.setattr(core, "SECONDS_BETWEEN_FIGURES", 0)
    monkeypatch.setattr(core, "USUAL_REPS", 10_000)
    monkeypatch.setattr(core, "FEWEST_WORTH_DRAWING", 0)
    monkeypatch.setattr(core, "USUAL_SECONDS", 0)
    monkeypatch.setattr(core, "FEWEST_SECONDS", 0.05)
    timed = audit("linear", patients[["age"]], patients.outcome)
    assert not timed.stopped and timed.result.finished and timed.experiment.reps < 10_000
    again = audit("linear", patients[["age"]], patients.outcome, reps=timed.experiment.reps)
    np.testing.assert_array_equal(again.result.columns["cv"], timed.result.columns["cv"])


def test_only_typed_code_is_imported(audited, patients, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import pathlib; pathlib.Path(__file__).with_name('ran').touch(); print('hello')\n"
        "from sklearn.tree import DecisionTreeClassifier as tree"
    )
    model = f"{tmp_path / 'mine.py'}:tree"
    saved = studies.settle("own-data", **studies.find("own-data").parse({"model": model}))
    with pytest.raises(InputError, match="model must be"):
        studies.run("own-data", **saved)
    with pytest.raises(InputError, match="model must be"):
        audit(model, patients[["age"]], patients.outcome)
    assert not (tmp_path / "ran").exists()
    first, second = (audited(patients, "--model", model, "--folds", "2") for _ in range(2))
    assert first == second and (tmp_path / "ran").exists()


def test_the_default_model_loads_neither_scikit_learn_nor_scipy_stats(patients, tmp_path):
    patients.to_csv(tmp_path / "t.csv")
    script = (
        "import sys; from cvtutor.cli.commands import dispatch; assert 'numpy' not in sys.modules;"
        "assert not dispatch(); assert not {'sklearn', 'scipy.stats'} & sys.modules.keys()"
    )
    options = ["audit", tmp_path / "t.csv", "--target", "outcome", "--reps", "2"]
    subprocess.run([sys.executable, "-c", script, *options], check=True, capture_output=True)
