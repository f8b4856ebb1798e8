import shlex
import stat
import subprocess

import pytest

from cvtutor.errors import InputError
from cvtutor.workshop.folder.layout import open_folder
from cvtutor.workshop.folder.preparing import prepare
from tests.support.terminal import environment
from tests.workshop.helpers import command, names, read, run, send


@pytest.mark.posix
def test_the_printed_line_joins_from_any_folder_with_no_path(home, tmp_path):
    path = tmp_path / "ann's $room"
    result = run(home, "workshop", "init", path)
    (line,) = result.stdout.splitlines()
    assert shlex.split(line)[-1] == str(path)
    assert str(path / "received") in result.stderr
    subprocess.run(
        ["/bin/sh", "-c", line],
        input=b"Ann\n",
        cwd="/",
        env=environment(home, PATH=""),
        capture_output=True,
        check=True,
    )
    assert names(read(open_folder(path))) == ["Ann"]


def test_a_second_init_keeps_the_hand_ins_and_the_settings(folder):
    send(folder, "ann")
    shared = prepare(folder.path, "shared")
    assert prepare(folder.path) == shared
    assert shared.config.id == folder.config.id
    assert names(read(shared)) == ["ann"]


@pytest.mark.posix
def test_an_unrelated_folder_is_left_exactly_as_it_was(tmp_path):
    (tmp_path / "thesis.tex").write_text("draft")
    tmp_path.chmod(0o700)
    with pytest.raises(InputError, match="has other things in it"):
        prepare(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700


def test_a_damaged_config_can_be_mended_as_its_message_says(folder):
    send(folder, "ann")
    (folder.path / "workshop.json").write_text("{")
    with pytest.raises(InputError, match="delete it and run"):
        open_folder(folder.path)
    (folder.path / "workshop.json").unlink()
    assert names(read(prepare(folder.path))) == ["ann"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["workshop", "init", "{}/file"], "is not a folder"),
        (["workshop", "init", "{}/new", "--shared-login", "--own-accounts"], "not both"),
        (["workshop", "init", "{}/new", "--plan", "45"], "workshop-30"),
        (["workshop", "init", "{}/new", "--data", "{}/file"], "together"),
        (["workshop", "init", "{}/new", "--report", "{}/file"], "no sentence about"),
        (["workshop", "init", "{}/new", "--report", "{}/missing.md"], "cannot read"),
        (["workshop", "init", "{}/new", "--report", "{}"], "is a folder"),
        (["workshop", "report", "{}", "--json", "--csv"], "not both"),
        (["workshop", "report", "{}"], "is not a workshop"),
        (["workshop", "watch", "{}/missing"], "there is no workshop folder"),
        (["--workshop", "{}/missing"], "there is no workshop folder"),
    ],
)
def test_mistakes_get_one_message(tmp_path, arguments, words):
    (tmp_path / "file").touch()
    result = command(*(argument.format(tmp_path) for argument in arguments))
    assert isinstance(result.exception, InputError) and not result.stdout
    assert words in str(result.exception) and not (tmp_path / "new").exists()
