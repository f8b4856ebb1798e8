import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from cvtutor.calculators.holdout.plan import plan
from cvtutor.cli.compare import compare_command
from cvtutor.cli.holdout import holdout_command

PASTED = "svm = [0.91, 0.95, 0.88]\nlr = [0.9, 0.97, 0.8]\n"


def run(command, *arguments, typed=None):
    return CliRunner().invoke(command, arguments, input=typed, catch_exceptions=False)


@pytest.fixture
def scores_file(tmp_path):
    path = tmp_path / "scores.txt"
    path.write_text(PASTED)
    return str(path)


def test_holdout_gives_one_answer_as_text_and_as_json():
    arguments = ["--accuracy", "94", "--margin", "2", "--rows", "200"]
    rows = plan("accuracy", 0.94, margin=0.02).rows
    document = json.loads(run(holdout_command, *arguments, "--json").stdout)
    assert (document["rows"], document["level"], document["enough"]) == (rows, 0.9, False)
    assert f"With {rows} held-out rows" in run(holdout_command, *arguments).stdout


def test_holdout_imports_no_numerical_library():
    script = (
        "import sys; from cvtutor.cli.holdout import holdout_command as command; "
        "command(['--sd=1', '--rows=9'], standalone_mode=False); "
        "print({'numpy', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_compare_takes_procedures_and_says_so_when_it_cannot_ask(scores_file):
    result = run(compare_command, scores_file)
    assert "This compares procedures" in result.stdout
    assert "Cannot tell" in result.stdout
    assert not result.stderr


def test_compare_asks_first_on_a_terminal(scores_file, monkeypatch):
    monkeypatch.setattr("cvtutor.cli.compare.can_ask", lambda: True)
    result = run(compare_command, scores_file, typed="model\n")
    assert "Are you choosing" in result.stderr
    assert "cvtutor holdout" in result.stdout
    assert "corrected" not in result.stdout
    assert not run(compare_command, scores_file, "--json").stderr
    assert not run(compare_command, "-", typed=PASTED).stderr


def test_identical_scores_give_null_in_json():
    result = run(compare_command, "-", "--json", typed="[0.9, 0.8] [0.9, 0.8]")
    (pair,) = json.loads(result.stdout)["comparisons"]
    assert (pair["t"], pair["p"], pair["outcome"]) == (None, None, "identical")


def test_a_large_search_stays_short_and_tells_long_names_apart():
    prefix = "a_very_long_setting=1, another_long_setting=2, depth"
    lists = [f"{prefix} {i} = [0.9, 0.8, {i / 1000}]" for i in range(50)]
    lines = run(compare_command, "-", typed="\n".join(lists)).stdout.splitlines()
    assert len(lines) < 85
    assert max(map(len, lines)) < 80
    assert any(" 45 " in f"{line} " for line in lines)
    assert any("39 more" in line for line in lines)
    pair = run(compare_command, "-", typed="\n".join(lists[:2])).stdout
    assert "the first of the two" in " ".join(pair.split())
