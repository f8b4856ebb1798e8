import json
import os
import shutil
import sys
from importlib.resources import files
from types import SimpleNamespace

import pytest

from cvtutor import terminal
from cvtutor.answers.store import Store
from cvtutor.lesson import experiments
from cvtutor.workshop.doctor import folder as folder_checks
from cvtutor.workshop.doctor import machine, speed
from cvtutor.workshop.folder.preparing import prepare
from tests.workshop.helpers import run, send, vote


def worst(findings):
    return max(findings, key=lambda finding: ["ok", "warning", "problem"].index(finding.level))


def test_a_sound_installation_is_ready(home, folder):
    result = run(home, "doctor", "--workshop", folder.path, "--learners", "1", "--json")
    report = json.loads(result.stdout)
    assert result.returncode == 0 and report["ready"]
    topics = {finding["topic"] for finding in report["findings"]}
    assert topics >= {"terminal", "encoding", "answers", "lessons", "workshop", "speed"}


@pytest.mark.posix
def test_each_problem_says_how_to_mend_it_and_the_exit_status_is_1(tmp_path):
    (tmp_path / "file").touch()
    result = run(tmp_path / "file" / "home", "doctor", "--workshop", tmp_path, LANG="C")
    words = " ".join(result.stdout.split())
    assert result.returncode == 1
    for advice in ("Set CVTUTOR_HOME", "cvtutor workshop init", "LC_ALL=C.UTF-8", "Not ready"):
        assert advice in words


@pytest.mark.parametrize(
    ("size", "level"), [((80, 24), "ok"), ((200, 20), "warning"), ((59, 40), "problem")]
)
def test_terminal_size(monkeypatch, size, level):
    monkeypatch.setattr(terminal, "allows_full_screen", lambda: True)
    monkeypatch.setattr(machine.shutil, "get_terminal_size", lambda: os.terminal_size(size))
    assert machine.check_terminal().level == level


@pytest.mark.posix
def test_open_and_damaged_answers_are_found(home):
    store = Store("ann j.")  # whose folder is spelt another way, for Windows
    store.save(vote("ten"))
    assert machine.check_data_folder().level == "ok" and not list(machine.check_answers())
    (store.folder / "cut.json").write_text("{")
    home.chmod(0o755), store.folder.parent.chmod(0o755)
    assert "chmod 700" in machine.check_data_folder().text
    assert "cut.json" in worst(machine.check_answers()).text


def test_a_misspelt_placeholder_is_a_problem_that_names_its_file(home, tmp_path):
    copy = shutil.copytree(
        next(files("cvtutor_exercises").iterdir()).parent, tmp_path / "cvtutor_exercises"
    )
    (copy / "__init__.py").touch()  # so that it hides the installed one
    step = copy / "steps" / "digits.toml"
    step.write_bytes(step.read_bytes().replace(b"{{ corr", b"{{ misspelt_corr", 1))
    result = run(home, "doctor", "--json", PYTHONPATH=str(tmp_path))
    (problem,) = [f for f in json.loads(result.stdout)["findings"] if f["level"] == "problem"]
    assert result.returncode == 1
    assert "steps/digits.toml" in problem["text"] and "misspelt_" in problem["text"]


@pytest.mark.parametrize(
    ("worker", "seconds", "words"),
    [
        ("import time; time.sleep(600)", 0.2, "No result came in 0.2 s"),
        ("raise SystemExit", 60, "was killed"),
        (f"import sys; sys.modules['numpy'] = None; {experiments._WORKER[-1]}", 60, "numpy"),
    ],
    ids=["hangs", "dies", "cannot import"],
)
def test_a_worker_that_gives_no_result_is_a_problem(monkeypatch, worker, seconds, words):
    monkeypatch.setattr(experiments, "_WORKER", [sys.executable, "-c", worker])
    monkeypatch.setattr(speed, "SECONDS_FOR_A_TRIAL", seconds)
    diagnosis = speed.check_speed(1)
    assert diagnosis.level == "problem" and words in diagnosis.text


def test_windows_gets_no_posix_advice(monkeypatch, home, tmp_path):
    home.mkdir(0o755), (home / "learners").mkdir(0o755)
    for checks in (machine, folder_checks):
        monkeypatch.setattr(checks, "sys", SimpleNamespace(platform="win32"))
    tmp_path.chmod(0o777)
    advice = f"{machine.check_terminal().text} {machine.check_data_folder().text}"
    assert not any(word in advice for word in ("chmod", "TERM ", "ssh"))
    assert not folder_checks._lets_anyone_move_things(tmp_path)


@pytest.mark.parametrize("part", ["", "hand-ins", "holds"])
@pytest.mark.posix
def test_loosened_permissions_are_a_problem_that_init_mends(folder, part):
    (folder.path / part).chmod(0o777)
    finding = worst(folder_checks.check_workshop(folder.path))
    assert finding.level == "problem" and folder.repair_command in finding.text
    prepare(folder.path)
    assert worst(folder_checks.check_workshop(folder.path)).level != "problem"


@pytest.mark.posix
def test_a_sent_file_left_where_others_can_read_it_is_pointed_out(folder):
    def advice():
        return " ".join(finding.text for finding in folder_checks.check_workshop(folder.path))

    sent = send(folder, "ann")
    sent.chmod(0o644)
    assert "Move sent files" not in advice()
    sent.rename(folder.path / sent.name)
    assert "Move sent files" in advice()


@pytest.mark.parametrize(
    ("logins", "levels"), [("own", {"problem"}), ("unknown", {"warning"}), ("shared", set())]
)
@pytest.mark.posix
def test_a_closed_parent_matters_only_to_separate_accounts(tmp_path, logins, levels):
    tmp_path.chmod(0o700)
    findings = folder_checks.check_workshop(prepare(tmp_path / "workshop", logins).path)
    assert {finding.level for finding in findings if "not reach" in finding.text} == levels


@pytest.mark.parametrize(
    ("learners", "cores", "level"), [(30, 2, "ok"), (60, 2, "warning"), (200, 2, "problem")]
)
def test_speed_is_judged_for_the_whole_room(learners, cores, level):
    finding = speed.judge_speed(4.0, learners, cores)
    assert finding.level == level and f"{4 * learners // cores} s" in finding.text
