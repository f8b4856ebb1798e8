"""The documented ways to add a step, a plan and a study, followed in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def copy(tmp_path):
    for folder in ("src", "exercises"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def python(copy, *arguments, typed=""):
    paths = os.pathsep.join(str(copy / folder) for folder in ("src", "exercises"))
    return subprocess.run(
        [sys.executable, "-m", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONPATH": paths},
        cwd=ROOT,
    )


def test_a_step_and_a_plan_are_content_alone(copy):
    guide = (ROOT / "exercises" / "README.md").read_text(encoding="utf-8")
    step, plan = re.findall(r"```toml\n(.*?)```", guide, re.DOTALL)
    folder = copy / "exercises" / "cvtutor_exercises"
    (folder / "steps" / "small.toml").write_text(step, encoding="utf-8")
    (folder / "plans" / "taster.toml").write_text(plan, encoding="utf-8")
    shown = python(copy, "cvtutor", "--plan", "taster", typed="\n" * 12).stdout
    assert "A small data set (Step 2 of 2)" in shown
    assert re.search(r"The correlation is [-+]0\.\d\d", shown)

    (folder / "steps" / "small.toml").write_text(
        step.replace("corr.pm", "cor.pm"), encoding="utf-8"
    )
    done = python(copy, "cvtutor", "doctor")
    assert done.returncode == 1
    assert "no labelled figure 'cor'" in " ".join(done.stdout.split())


def test_a_study_is_a_folder_a_line_and_its_labels(copy):
    studies = copy / "src" / "cvtutor" / "studies"
    labels = copy / "exercises" / "cvtutor_exercises" / "studies"

    def edit(path, old, new):
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    shutil.copytree(studies / "noise", studies / "novel")
    edit(studies / "novel" / "spec.py", 'name="noise"', 'name="novel"')
    edit(studies / "__init__.py", '"noise",', '"noise", "novel",')
    shutil.copy(labels / "noise.toml", labels / "novel.toml")

    common = "tests/studies/test_every_study.py"
    done = python(
        copy, "pytest", "-q", "-p", "no:cacheprovider", common, "-k", "novel and not loky"
    )
    assert done.returncode == 0, done.stdout
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 5
