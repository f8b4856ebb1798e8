"""One doubt, met on a terminal, in a pipeline and in the lesson."""

from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import stats

from cvtutor.answers.records import Calculation
from cvtutor.answers.store import Store
from cvtutor.calculators.compare.request import Request
from cvtutor.calculators.compare.scores import parse_scores
from cvtutor.cli.compare import compare_command
from cvtutor.cli.holdout import holdout_command
from cvtutor.doubt import Doubt
from cvtutor.frontends.lines.dialogue import Dialogue
from cvtutor.lesson.tutor import Tutor
from tests.support.lesson import cvtutor, settle
from tests.support.terminal import Terminal

TWO_METRICS = str(Path(__file__).parent / "scores" / "long-two-metrics.csv")
FIFTEEN = str(Path(__file__).parent / "scores" / "fifteen-splits.csv")


def test_a_terminal_is_asked(home):
    with Terminal(home, "compare", TWO_METRICS, "--choosing=procedure", size=(80, 50)) as terminal:
        terminal.wait_for("2. f1")
        terminal.child.send("1\r")
        terminal.wait_for("large does better")


def test_a_terminal_confirms_the_design_of_unlabelled_scores(home, tmp_path):
    gaps = np.array([3, 1, 4, 2, 5, 1, 3, 2, 4, 2]) / 100
    (tmp_path / "5x2.txt").write_text(f"a = {(0.8 + gaps).tolist()}\nb = {[0.8] * 10}")
    t = gaps.mean() / np.sqrt(gaps.var(ddof=1) * (1 / 10 + 1))  # a split holds out half the rows
    arguments = ["compare", str(tmp_path / "5x2.txt"), "--choosing=procedure"]
    with Terminal(home, *arguments, size=(80, 50)) as terminal:
        terminal.wait_for("may be 10 folds, or 5 repeats of 2 folds")
        terminal.child.send("2\r")
        terminal.wait_for(f"{2 * stats.t.sf(t, 9):.3f}")


@pytest.mark.parametrize(("label", "is_asked"), [("fold", False), ("split", True)])
def test_splits_that_are_labelled_as_folds_need_no_confirmation(label, is_asked):
    text = f"{label},a,b\n1,.9,.8\n2,.7,.6\n3,.5,.45\n4,.9,.7"
    assert ("give --folds" in parse_scores(text, Request()).reading) == is_asked
    with pytest.raises(Doubt) if is_asked else nullcontext():
        parse_scores(text, Request(can_ask=True))


def test_a_workbook_with_several_sheets_is_asked_about(monkeypatch, tmp_path):
    with pd.ExcelWriter(tmp_path / "scores.xlsx") as book:
        for sheet, name in (("March", "svm"), ("April", "tree")):
            pd.DataFrame({name: [0.9, 0.7, 0.85]}).to_excel(book, sheet_name=sheet, index=False)
    monkeypatch.setattr("cvtutor.cli.asking.can_ask", lambda: True)
    for options, typed in ((["--sheet=april"], ""), ([], "2\n")):
        done = CliRunner().invoke(compare_command, [str(tmp_path / "scores.xlsx"), *options], typed)
        assert "tree averages 0.8167" in done.stdout


def test_a_pipeline_gets_the_cause_and_the_option(home):
    done = cvtutor(home, "compare", TWO_METRICS)
    assert (done.returncode, done.stdout) == (2, "")
    assert "several metrics" in done.stderr
    assert "--metric with one of: accuracy, f1" in done.stderr


@pytest.mark.parametrize(
    ("command", "arguments", "typed", "words"),
    [
        (compare_command, [FIFTEEN], "lots\n4\n5\n", "3 repeats of 5 folds"),
        (compare_command, [TWO_METRICS], "7\nF1\n", "scored by f1"),
        (holdout_command, ["--accuracy=94%", "--margin=0.2"], "3\n1\n", "39,336 held-out rows"),
    ],
)
def test_an_answer_that_will_not_do_is_asked_for_again(
    monkeypatch, command, arguments, typed, words
):
    monkeypatch.setattr("cvtutor.cli.asking.can_ask", lambda: True)
    assert words in CliRunner().invoke(command, arguments, input=typed).stdout


@pytest.fixture
def tutor():
    tutor = Tutor(Store("ann"), "two-scores")
    tutor.begin()
    submit(tutor, {"choice": "1"})
    yield tutor
    tutor.close()


def submit(tutor, fields):
    tutor.submit(fields)
    return settle(tutor)


def form(view):
    return {field.name: field.value for field in view.body.ask.fields if field.value}


def test_the_lesson_asks_and_keeps_the_answer(tutor):
    assert submit(tutor, {"file": TWO_METRICS}).body.ask.options == ["accuracy", "f1"]
    assert "large does better" in str(submit(tutor, {"choice": "1"}).body.blocks)
    tutor.act("e")
    assert form(settle(tutor)) == {"file": TWO_METRICS, "metric": "accuracy"}


def test_a_question_left_open_loses_nothing_from_the_form(tutor):
    submit(tutor, {"file": FIFTEEN})
    tutor.draft({"folds": "4"})
    assert "whole number of repeats" in str(submit(tutor, {"folds": "4"}).error)
    assert form(submit(tutor, {"folds": ""})) == {"file": FIFTEEN}


def test_the_lesson_asks_a_line_at_a_time_too(tutor, monkeypatch, capsys):
    lines = iter(["\n", f"{FIFTEEN}\n", "\n", "\n", "\n", "20%\n"])
    monkeypatch.setattr("sys.stdin.readline", lambda *_: next(lines, ""), raising=False)
    Dialogue(tutor).run()
    said = " ".join(capsys.readouterr().out.split())
    assert "How many folds" in said
    assert "15 random splits, each testing on 20%" in said


def test_fields_saved_before_there_were_questions_still_fill_the_form(tutor):
    fields = {"scores": "a: [1, 2, 4] b: [2, 4, 5]", "folds": "3", "better": "l"}
    screen = tutor._screen
    screen.keep(Calculation(**screen.stamp, fields=fields, summary="Taking lower as better."))
    assert form(settle(tutor)) == fields
    assert "lower is better" in str(submit(tutor, fields).body.blocks)
