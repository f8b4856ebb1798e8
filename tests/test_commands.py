"""`run`, `export`, `import` and `reset`, and what every command owes its user."""

import csv
import json
import shlex
import shutil
from pathlib import Path

import pytest

from cvtutor import studies
from cvtutor.answers.records import Run
from cvtutor.answers.store import Store
from tests.support.lesson import GOOD_REWRITE, SMALL, cvtutor
from tests.support.terminal import Terminal

FORMAT_1 = Path(__file__).parent / "answers" / "format-1.json"


def options(settings):
    return [word for name, value in settings.items() for word in (f"--{name}", value)]


@pytest.mark.parametrize("study", studies.STUDIES)
def test_every_study_prints_a_plot_and_a_table(home, study):
    done = cvtutor(home, "run", study, *options(SMALL[study]))
    assert (done.returncode, done.stderr) == (0, "")
    assert set("└█") & set(done.stdout)  # an axis or a bar
    assert "±" in done.stdout


def test_json_and_csv_hold_the_same_run_as_python(home):
    result = studies.run("linear", seed=3, reps=50)
    document = json.loads(cvtutor(home, "run", "linear", "--seed=3", "--reps=50", "--json").stdout)
    assert (document["study"], document["settings"]) == ("linear", result.settings)
    assert document["figures"] == pytest.approx(dict(result.figures))
    lines = cvtutor(home, "run", "linear", "--seed=3", "--reps=50", "--csv").stdout.splitlines()
    assert [float(row["cv"]) for row in csv.DictReader(lines)] == pytest.approx(
        result.columns["cv"]
    )


def test_an_undefined_figure_is_null(home):
    assert (
        json.loads(cvtutor(home, "run", "linear", "--reps=1", "--json").stdout)["figures"]["corr"]
        is None
    )
    assert "n/a" in cvtutor(home, "run", "linear", "--reps=1").stdout


def test_a_terminal_gets_a_progress_bar(home):
    with Terminal(home, "run", "linear") as terminal:
        assert terminal.exit_status() == 0
    assert b"100%" in terminal.received


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run linear --features 95", "95 features"),
        ("run linear --folds 101", "101 folds"),
        ("run linear --reps 0", "reps"),
        ("run linear --reps 1000000000000", "reps"),
        ("run linear --rows many", "'many'"),
        ("run linear --json --csv", "not both"),
        ("run digits --features 3", "features"),
        ("run quadratic", "quadratic"),
        ("--step nowhere", "nowhere"),
        ("--learner ../ann", "not a path"),
        ("export --learner /etc", "not a path"),
        ("import missing.json", "missing.json"),
        ("teach", "teach"),
    ],
)
def test_bad_input_gets_one_message(home, arguments, cause):
    done = cvtutor(home, *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    (message,) = done.stderr.splitlines()
    assert cause in message
    assert not home.exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "export",
        "check --original 94% --rows 9 --rewrite 94%",
        "scan -",
        "holdout --sd 1 --rows 9",
    ],
)
def test_quick_commands_load_no_heavy_library(home, arguments):
    cvtutor(home, "import", FORMAT_1)
    done = cvtutor(home, *arguments.split(), PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "click" in imported
    assert not imported & {"numpy", "scipy", "sklearn", "textual"}


def test_the_recap_has_every_kind_of_answer(home):
    cvtutor(home, "import", FORMAT_1)
    recap = cvtutor(home, "export").stdout
    for words in (
        "| 80% ±1% |",
        f"Rewrite 2 (latest):\n\n> {GOOD_REWRITE}",
        "missed (your own judgement)",
        "498 held-out rows",
        "Ask which model was scored.",
        "## Drafts",
    ):
        assert words in recap


def test_the_recaps_command_repeats_the_run(home):
    cvtutor(home, "--step", "lab-size", typed="40\n3\nloo\n35\n7\n\n")
    (line,) = [s for s in cvtutor(home, "export").stdout.split("\n") if s.startswith("cvtutor run")]
    repeated = json.loads(cvtutor(home, *shlex.split(line)[1:], "--json").stdout)
    assert repeated["figures"] == pytest.approx(Store().load().latest(Run).figures)


def test_answers_move_between_machines(home, tmp_path):
    cvtutor(home, "import", FORMAT_1, "--learner", "ann")
    exported = cvtutor(home, "--learner", "Ann", "export", "--json").stdout
    (tmp_path / "powershell.json").write_text(exported, encoding="utf-16")
    shutil.rmtree(home)
    cvtutor(home, "import", tmp_path / "powershell.json", "--learner", "ann")
    assert cvtutor(home, "export", "--learner", "ann", "--json").stdout == exported


def test_a_markdown_recap_cannot_be_imported_and_the_message_says_what_can(home):
    done = cvtutor(home, "import", "-", typed=cvtutor(home, "export").stdout)
    assert done.returncode == 2
    assert "export --json" in done.stderr


def test_reset_asks_first_and_sets_the_answers_aside(home):
    cvtutor(home, "import", FORMAT_1)
    files = len(list(Store().folder.iterdir()))
    for refusal in ("", "\n", "no\n"):
        cvtutor(home, "reset", typed=refusal)
        assert Store().load().records
    cvtutor(home, "reset", typed="Y\n")
    assert not Store().load().records
    assert len(list(home.glob("set-aside/*/*"))) == files
