"""Workshops that earlier releases held. Those releases wrote every sample. Never regenerate one."""

import csv
import io
import json
import re
import shutil
from pathlib import Path

import pytest

from cvtutor.answers.records import Run
from cvtutor.answers.store import Store
from cvtutor.workshop.folder.layout import open_folder
from cvtutor.workshop.folder.preparing import prepare
from tests.workshop.helpers import command, lesson, names, read

RELEASES = Path(__file__).with_name("releases")
SAMPLES = ["0.1.0", "0.1.0-unfinished", "0.2.0"]


def copy_of(sample, tmp_path):
    return shutil.copytree(RELEASES / sample / "workshop", tmp_path / "workshop")


def report_of(path):
    return json.loads(command("workshop", "report", path, "--json").stdout)


def votes_in(report):
    """The counts of each question that somebody met, without the options that nobody chose."""
    return {
        (vote["step"], vote["page"]): sorted(
            (option["first"], option["second"]) for option in vote["options"] if option["first"]
        )
        for vote in report.get("votes", [])  # one sample was saved without them
        if vote["skipped"] or any(option["first"] for option in vote["options"])
    }


def stored_predictions(path):
    files = [*path.glob("hand-ins/*"), *path.glob("received/*")]
    records = [record for file in files for record in json.loads(file.read_bytes())["records"]]
    return [r for r in records if r["kind"] == "prediction" and not (r["private"] or r.get("form"))]


def rename(path, old, new):
    """As if the lesson had since dropped this id."""
    for file in [path / "workshop.json", *path.glob("hand-ins/*")]:
        file.write_bytes(file.read_bytes().replace(f'"{old}"'.encode(), f'"{new}"'.encode()))


@pytest.mark.parametrize("init_again", [False, True])
@pytest.mark.parametrize("sample", SAMPLES)
def test_the_report_has_all_that_the_release_reported(tmp_path, sample, init_again):
    path = copy_of(sample, tmp_path)
    if init_again:
        prepare(path)
    released, report = json.loads((RELEASES / sample / "report.json").read_bytes()), report_of(path)
    for key in ("not_finished", "cards", "problems", "rehearsal"):
        assert report[key] == released[key]
    assert released["criteria"].items() <= report["criteria"].items()
    assert votes_in(released).items() <= votes_in(report).items()
    for then, now in zip(released["learners"], report["learners"], strict=True):
        assert [own["kind"] for own in then.pop("shared")] == [o["kind"] for o in now["shared"]]
        then.pop("account", None)  # whoever owns the files now
        assert {key: now[key] for key in then} == then


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_report_lists_only_questions_that_somebody_saw_in_the_words_they_saw(tmp_path, sample):
    path = copy_of(sample, tmp_path)
    stored = [guess for guess in stored_predictions(path) if not guess["hindsight"]]
    votes = {(vote["step"], vote["page"]): vote for vote in report_of(path)["votes"]}
    assert votes.keys() == {(guess["step"], guess["page"]) for guess in stored}
    for guess in stored:
        vote = votes[guess["step"], guess["page"]]
        assert vote["question"] == guess["question"]
        if guess["choice"] and not guess["page"].startswith("duel"):
            assert guess["answer"] in [option["text"] for option in vote["options"]]
    header = next(csv.reader(io.StringIO(command("workshop", "report", path, "--csv").stdout)))
    assert {name for name in header if name.endswith(".second")} == {
        f"{step}.{page}.second" for step, page in votes
    }


def test_the_markdown_report_has_the_tallies_of_questions_that_have_gone(tmp_path):
    report = command("workshop", "report", copy_of("0.1.0", tmp_path)).stdout
    totals = report.partition("## Learners")[0]
    assert "Which evidence suits tuning? 2 of 2 voted." in totals


def test_a_step_that_has_gone_is_reported_and_learners_go_past_it(tmp_path):
    path = copy_of("0.2.0", tmp_path)
    before = votes_in(report_of(path))
    rename(path, "folds", "gone")
    assert votes_in(report_of(path))["gone", "count"] == before["folds", "count"]
    assert command("workshop", "watch", path).exit_code == 0
    folder = open_folder(path)
    folder.hand_ins.chmod(0o1733)
    tutor = lesson(folder, learner="cy")
    tutor.close()
    assert tutor.view().where.endswith(f"of {len(folder.agenda.plan.steps) - 1}")


def test_a_learner_carries_on_there_with_the_plan_that_it_had(tmp_path):
    path = copy_of("0.1.0-unfinished", tmp_path)
    tutor = lesson(open_folder(path))
    assert tutor.view().where == "Step 1 of 16"
    tutor.close()
    assert names(read(open_folder(path))) == ["ann", "bob", "con", "zoë"]


@pytest.mark.parametrize("sample", ["0.1.0", "0.2.0"])
def test_the_export_has_every_stored_answer_and_figure(tmp_path, sample):
    files = (RELEASES / sample / "workshop" / "hand-ins").iterdir()
    (anns,) = [file for file in files if json.loads(file.read_bytes())["learner"] == "ann"]
    command("import", anns, "--learner", "ann")
    exported = command("export", "--learner", "ann").stdout
    released = (RELEASES / sample / "export-of-ann.md").read_text("utf-8")
    for guess in re.findall(r"^.*\? \*\*.*\*\*", released, re.MULTILINE):
        assert guess in exported
    for figure in re.findall(r"\| ([-+]?[\d.]+%? ±[\d.]+%?) \|", released):
        assert figure in exported
    sections = exported.split("### cvtutor run ")[1:]
    for run in Store("ann").load().all(Run):
        if run.study != "own-data":
            tables = [s.split("\n\n")[1] for s in sections if s.startswith(f"{run.study} ")]
            assert len(run.figures) in [len(table.splitlines()) - 2 for table in tables]
    assert "| … |" not in exported
