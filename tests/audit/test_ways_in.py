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
from cvtutor.evaluation import audit as core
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
    assert marks.pop("no_overclaim").verdict != "missed"  # it is unsure of any long text
    assert {name: mark.verdict for name, mark in marks.items()} == dict.fromkeys(marks, "met")
    assert {finding.verdict for finding in claims.scan_text(found.paragraph)} == {"sound"}


def test_the_command_and_the_function_agree_and_the_run_can_be_repeated(command, patients):
    _, out, _ = command(patients, "--target", "Outcome", "--drop", "age", "--reps", "20", "--json")
    document = json.loads(out)
    found = audit("linear", patients.iloc[:, :3], patients.outcome, drop=["age"], reps=20)
    assert found.to_dict() | {"repeat": ""} == document | {"repeat": ""}
    assert command(patients, *shlex.split(document["repeat"])[3:], "--json")[1] == out
    words = " ".join(repr(found).split())
    assert "20 data sets of 44 rows from your 240" in words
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


def test_in_the_lesson_the_clock_ends_the_experiment(monkeypatch):
    monkeypatch.setattr(core, "SECONDS_BETWEEN_FIGURES", 0)
    monkeypatch.setattr(core, "USUAL_REPS", 10_000)
    monkeypatch.setattr(core, "FEWEST_WORTH_DRAWING", 0)
    monkeypatch.setattr(core, "PATIENT_SECONDS", 0)
    monkeypatch.setattr(core, "FEWEST_PATIENT_SECONDS", 0.05)
    timed = studies.run("own-data")
    assert timed.finished and timed.figures["samples"] < 10_000
    again = studies.run("own-data", reps=timed.figures["samples"])
    np.testing.assert_array_equal(again.columns["cv"], timed.columns["cv"])


def test_elsewhere_a_slow_experiment_runs_only_on_request(patients, monkeypatch):
    x, y = patients[["age"]], patients.outcome
    assert audit("linear", x, y).experiment.reps == 200
    monkeypatch.setattr(core, "USUAL_SECONDS", 0)
    skipped = audit("linear", x, y)
    assert skipped.experiment is None and "reps=100" in skipped.no_experiment
    assert not skipped.stopped and audit("linear", x, y, reps=5).experiment.reps == 5


def test_the_paragraph_comes_first_and_markdown_compares_models(command, patients):
    assert command(patients, "--target", "outcome")[1].startswith("Our training procedure")
    models = "--model", "linear", "--model", "tree", "--folds", "3"
    status, out, _ = command(patients, "--target", "outcome", *models, "--markdown")
    html = MarkdownIt().enable("table").render(out)
    assert status == 0 and html.count("<table>") == 2 and "--model linear --model tree" in html


def test_a_spread_that_cannot_be_measured_is_not_called_zero(patients):
    y = patients.pop("outcome")
    patients["age"] = (y == "ill") * 100 + patients.age
    words = repr(audit("linear", patients, y, keep=["age"], reps=20))
    assert "too small to measure" in words and "0.0 p" not in words


@pytest.mark.skipif(sys.platform == "win32", reason="it runs a POSIX shell")
def test_the_ascii_line_that_repeats_a_run_names_the_same_file(command, patients, tmp_path):
    patients.to_csv(path := tmp_path / "données 5%.csv", index=False)
    line = command(path, "--target", "outcome", "--reps", "0", "--ascii")[1].splitlines()[-1]
    script = f'cvtutor() {{ printf %s "$2"; }}; {line}'
    assert line.isascii() and subprocess.check_output(["sh", "-c", script]) == bytes(path)


@pytest.mark.skipif(sys.platform == "win32", reason="it loads the C library by its POSIX name")
def test_a_model_that_prints_leaves_the_json_whole(patients, tmp_path):
    (tmp_path / "loud.py").write_text(
        "import ctypes, os, sys\n"
        "from sklearn.naive_bayes import GaussianNB\n"
        "class Loud(GaussianNB):\n"
        "    def fit(self, x, y):\n"
        "        print('python'); print('original', file=sys.__stdout__); os.write(1, b'raw')\n"
        "        ctypes.CDLL(None).puts(b'buffered')\n"
        "        return super().fit(x, y)\n"
    )
    patients.to_csv(tmp_path / "t.csv", index=False)
    options = "audit t.csv --target outcome --model loud.py:Loud --folds 2 --reps 0 --json"
    arguments = [sys.executable, "-m", "cvtutor", *options.split()]
    ran = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert json.loads(ran.stdout)["rows"] == 240
    assert all(word in ran.stderr for word in ("python", "original", "raw", "buffered"))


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


def test_a_built_in_model_never_gets_the_groups_as_a_feature(patients, audited):
    table = patients.assign(town=np.arange(len(patients)) % 12 / 2)
    found = audit("knn", table.drop(columns="outcome"), table.outcome, groups="town", reps=0)
    by_command = audited(table, "--model", "knn", "--groups", "town")
    assert found.split_scores == by_command["split_scores"]


def test_the_line_that_repeats_a_run_gives_the_same_output(patients, command):
    _, first, _ = command(patients, "--target", "outcome", "--seed", "3", "--folds", "3")
    assert command(patients, *first.splitlines()[-1].split()[3:])[1] == first


def test_an_interrupt_before_any_score_promises_no_figures(patients, command, monkeypatch):
    def interrupt(plan):
        raise KeyboardInterrupt

    monkeypatch.setattr("cvtutor.evaluation.audit.check_for_traps", interrupt)
    assert command(patients, "--target", "outcome")[:2] == (
        130,
        "Stopped before there was a score.\n",
    )


def test_a_notebook_gets_no_text_plot_and_ends_with_how_to_repeat(patients):
    html = audit(
        "linear", patients.drop(columns="outcome"), patients.outcome, reps=20
    )._repr_html_()
    assert "<pre" not in html
    assert html.index("<svg") < html.index("Does CV find") < html.index("To repeat this")
