"""Tab completes the name of a file in the lesson, and the command line in a shell."""

import os
import re
from pathlib import Path

import pytest

from cvtutor.frontends.textual import completion
from cvtutor.frontends.textual.completion import complete_path
from cvtutor.lesson.content.pages import PickTable
from tests.support.terminal import CVTUTOR, ENTER, Terminal
from tests.terminal.helpers import start_at


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "work"
    (folder / "My data").mkdir(parents=True)
    for name in ["scores-a.csv", "scores-b.csv", ".hidden", "My data/[x].csv"]:
        (folder / name).touch()
    monkeypatch.chdir(folder)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


@pytest.mark.parametrize(
    ("typed", "completed", "matches"),
    [
        ("", "", 3),
        ("s", "scores-", 2),
        ("scores-b", "scores-b.csv", 1),
        ("my", f"My data{os.sep}", 1),
        ("~/My data/[", "~/My data/[x].csv", 1),
        (".", ".hidden", 1),
        ("absent/s", "absent/s", 0),
        ("a\0/", "a\0/", 0),
    ],
)
def test_a_path_grows_as_far_as_the_names_agree(folder, typed, completed, matches):
    text, names = complete_path(typed)
    assert (text, len(names)) == (completed, matches)


def test_a_huge_folder_is_not_completed(folder, monkeypatch):
    monkeypatch.setattr(completion, "MOST_ENTRIES", 3)
    assert complete_path("s").text == "s"


def test_tab_in_the_lesson(home, folder):
    start_at(home, "own-data", PickTable)
    with Terminal(home, cwd=folder) as terminal:
        terminal.wait_for("Enter")
        terminal.send(f"1{ENTER}s\t")
        terminal.wait_for("These names match: scores-a.csv  scores-b.csv")
        terminal.send("b\t")
        terminal.wait_until(lambda: "names match" not in terminal.text)
        terminal.wait_for("scores-b.csv")


def test_the_guides_line_makes_bash_complete_the_command_line(home):
    guide = (Path(__file__).parents[2] / "docs" / "guide.md").read_text(encoding="utf-8")
    (line,) = re.findall(r"`(eval .*bash_source.*)`", guide)
    path = f"{Path(CVTUTOR).parent}{os.pathsep}{os.environ['PATH']}"
    with Terminal(home, "--norc", "-i", program="bash", PATH=path, HISTFILE="") as terminal:
        terminal.send(f"{line}{ENTER}cvtutor --plan sh\t--step corr\texp\t")
        terminal.wait_for("cvtutor --plan short --step correlation export")
