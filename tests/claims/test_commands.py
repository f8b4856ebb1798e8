import json
import subprocess
import sys

import pytest

CLAIM = "Our model will be 94% accurate in production, according to 10-fold CV."
CHECK = ["check", "--original", CLAIM, "--rows", "1,200", "--rewrite"]


def run(*arguments, text="", python=()):
    command = [sys.executable, *python, "-m", "cvtutor", *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def test_check_prints_a_verdict_for_each_criterion_and_never_fails():
    result = run(*CHECK, CLAIM, "--json")
    assert result.returncode == 0
    assert json.loads(result.stdout)["criteria"] == {
        "method": "met",
        "procedure": "missed",
        "average": "missed",
        "size": "missed",
        "figure": "met",
        "no_overclaim": "missed",
    }


def test_check_holds_the_model_answer_back_until_asked():
    assert "Model answer" not in run(*CHECK, CLAIM).stdout
    assert "samples of 1,200 rows. The fitted" in run(*CHECK, CLAIM, "--hints", "4").stdout


@pytest.mark.parametrize("arguments", [[*CHECK, " "], [*CHECK, "x", "--rows", "0"], ["scan"]])
def test_bad_input_gets_one_message(arguments):
    result = run(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("text", "status", "verdicts"),
    [(CLAIM, 1, ["overclaim"]), ("Mean CV accuracy was 0.9.", 0, ["sound"]), ("", 0, [])],
)
def test_scan_exits_1_only_for_an_overclaim(text, status, verdicts):
    result = run("scan", "-", "--json", text=text)
    assert result.returncode == status
    assert [finding["verdict"] for finding in json.loads(result.stdout)["findings"]] == verdicts


def test_scan_reads_like_a_linter_and_keeps_escapes_as_text(tmp_path):
    path = tmp_path / "a\x1b[2J.md"
    path.write_text("\n" + CLAIM.replace("Our", "\x1b Our"))
    result = run("scan", str(path), str(tmp_path / "gone.md"))
    assert result.stdout.startswith(f"{tmp_path}/a\\x1b[2J.md:2: overclaim [promise]")
    assert "\x1b" not in result.stdout
    assert result.returncode == 2
    assert "gone.md" in result.stderr


@pytest.mark.parametrize("arguments", [[*CHECK, CLAIM], ["scan", "-"]])
def test_nothing_heavy_is_imported(arguments):
    log = run(*arguments, text=CLAIM, python=["-X", "importtime"]).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"numpy", "sklearn", "textual", "rich", "markdown_it"})
