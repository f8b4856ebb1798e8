"""Plain mode, through the installed command."""

import json

import pytest

from cvtutor.lesson import content
from tests.support.lesson import GOOD_REWRITE, cvtutor


def records(home, kind):
    saved = json.loads(cvtutor(home, "export", "--json").stdout)
    return [record for record in saved["records"] if record["kind"] == kind]


def test_empty_lines_take_the_whole_course(home):
    done = cvtutor(home, "--plain", "--ascii", typed="\n" * 200)
    assert done.returncode == 0
    assert done.stdout.isascii()
    assert "\x1b" not in done.stdout
    assert max(map(len, done.stdout.split("\n"))) <= 80
    assert "A scatter plot of 2,000 points. Across: CV error" in done.stdout
    assert [step["step"] for step in records(home, "finished")] == list(
        content.default_plan().steps
    )


def test_the_welcome_offers_both_plans_once(home):
    shown = cvtutor(home, typed="1\n").stdout
    assert "This is cvtutor" in shown
    assert "1. The short course (about 20 minutes)." in shown
    assert "2. The full course (about 50 minutes)." in shown
    assert f"Step 1 of {len(content.plan('short').steps)}" in shown
    assert "== Welcome ==" not in cvtutor(home).stdout


@pytest.mark.parametrize("arguments", [("--plan", "full"), ("--step", "folds")])
def test_there_is_no_welcome_for_a_learner_who_says_where_to_start(home, arguments):
    assert "== Welcome ==" not in cvtutor(home, *arguments).stdout


def test_a_learner_who_quits_at_the_welcome_sees_it_again(home):
    assert cvtutor(home, typed="help\n\nq\n").stdout.count("== Welcome ==") == 2
    assert "== Welcome ==" in cvtutor(home).stdout


def test_answers_by_number_or_by_name_and_a_second_try(home):
    shown = cvtutor(home, "--step", "folds", typed="9\neleven\n\n3\n").stdout
    assert "Choose a number from 1 to 3" in shown
    assert [guess["choice"] for guess in records(home, "prediction")] == ["eleven", "no"]


def test_the_end_of_input_saves_and_the_next_start_resumes(home):
    assert cvtutor(home, "--step", "rewrite", typed=f"\ufeff{GOOD_REWRITE}\r\n").returncode == 0
    assert [rewrite["text"] for rewrite in records(home, "rewrite")] == [GOOD_REWRITE]
    assert "All six points are met" in cvtutor(home).stdout


def test_commands_work_at_any_prompt_and_are_not_saved_as_answers(home):
    shown = cvtutor(home, "--step", "rewrite", typed="menu\nglossary\n\n:q\nnever read\n").stdout
    assert "g: steps" in shown
    assert "== Glossary ==" in shown
    assert records(home, "rewrite") == []


def test_escape_characters_are_spelled_out(home):
    shown = cvtutor(home, "--step", "rewrite", typed="[bold]\x1b[2J 94%\n").stdout
    assert "[bold]\\x1b[2J 94%" in shown
    assert "\x1b" not in shown + cvtutor(home, "export").stdout


def test_a_lab_setting_can_be_mended(home):
    typed = "30\n29\n\n20\n\n" + "5\n" + "0.1\n\n"
    shown = cvtutor(home, "--step", "lab-size", typed=typed).stdout
    assert "cannot fit 29 features" in shown
    (run,) = records(home, "run")
    assert run["settings"].items() >= {"rows": 30, "features": 5, "reps": 20}.items()


def test_pasted_lists_may_run_over_several_lines(home):
    typed = "1\narray([0.9, 0.8,\n 0.85])\narray([0.8, 0.82, 0.8])\n\n" + "\n" * 4
    assert "Cannot tell" in cvtutor(home, "--step", "two-scores", typed=typed).stdout
