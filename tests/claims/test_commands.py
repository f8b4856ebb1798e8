import json
import subprocess
import sys

import pytest

CLAIM = "Our model will be 94% accurate in production, according to 10-fold CV."
REASSURANCE = "Cross-validation confirms that the model generalises."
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
        "average": "unsure",
        "size": "missed",
        "figure": "met",
        "no_overclaim": "missed",
    }


def test_check_holds_the_model_answer_back_until_asked():
    assert "Example answer" not in run(*CHECK, CLAIM).stdout
    assert "of 1,200 rows. The fitted" in " ".join(
        run(*CHECK, CLAIM, "--hints", "4").stdout.split()
    )


@pytest.mark.parametrize("arguments", [[*CHECK, " "], [*CHECK, "x", "--rows", "0"], ["scan"]])
def test_bad_input_gets_one_message(arguments):
    result = run(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("text", "status", "verdicts"),
    [
        (CLAIM, 1, ["overclaim"]),
        (REASSURANCE, 0, ["review"]),
        ("Mean CV accuracy was 0.9.", 0, ["sound"]),
        ("", 0, []),
    ],
)
def test_scan_exits_1_only_for_an_overclaim(text, status, verdicts):
    result = run("scan", "-", "--json", text=text)
    assert result.returncode == status
    assert [finding["verdict"] for finding in json.loads(result.stdout)["findings"]] == verdicts


def test_scan_lists_reviews_and_calls_nothing_sound():
    text = f"Mean CV accuracy was 0.9.\n\n{REASSURANCE}"
    usual, everything = (run("scan", "-", *more, text=text).stdout for more in ([], ["--all"]))
    assert usual.startswith("-:3: review [generalises]")
    assert everything.startswith("-:1: mention [cv-score]")
    assert "sound" not in usual + everything


def test_a_folder_with_nothing_to_read_is_an_error(tmp_path):
    (tmp_path / "slides.pptx").write_bytes(b"PK")
    result = run("scan", str(tmp_path))
    assert (result.returncode, result.stdout) == (2, "")
    assert "slides.pptx" in result.stderr
    assert "found no document" in result.stderr


@pytest.mark.posix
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
