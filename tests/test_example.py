"""The worked example is run as written. `UPDATE_SNAPSHOTS=1` writes its output into the docs."""

import os
import re
import shlex
from pathlib import Path

from tests.support.lesson import cvtutor

DOCS = Path(__file__).parents[1] / "docs"
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def test_the_example_shows_what_its_commands_print(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = []

    def run(block):
        language, text = block.groups()
        if language == "python":
            exec(text, {})
            return block[0]
        prompt = text.splitlines()[0]
        command, redirected, _ = prompt.removeprefix("$ cvtutor ").partition(" >")
        done = cvtutor(home, *shlex.split(command), COLUMNS="80")
        assert (done.returncode, done.stderr) == (0, "")
        printed = re.sub(r"\S*[/\\]tumours\.csv'?", "tumours.csv", done.stdout)
        if redirected:
            report.append(printed)
        return f"```console\n{prompt}\n{'' if redirected else printed}```"

    example = BLOCK.sub(run, (DOCS / "example.md").read_text(encoding="utf-8"))
    assert len(report) == 2
    for name, text in {"example.md": example, "example-report.md": "".join(report)}.items():
        if os.environ.get("UPDATE_SNAPSHOTS"):
            (DOCS / name).write_text(text, encoding="utf-8")
        assert (DOCS / name).read_text(encoding="utf-8") == text
