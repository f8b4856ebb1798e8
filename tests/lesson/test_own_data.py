"""The step `own-data`, with no front end."""

from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from cvtutor.answers.records import Draft, Prediction, Report, Run, Setup
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.export import markdown
from cvtutor.lesson.screens.own_data_results import CHANGED
from cvtutor.render.blocks import Prose
from tests.support.lesson import place, settle

TABLES = Path(__file__).parents[1] / "audit" / "tables"
STAMP = {"step": "own-data", "private": True}


@pytest.fixture
def table(tmp_path):
    rows = (f"{n // 2},{n * 37 % 101}.125,{n * 37 % 101 + n * 11 % 71}.5" for n in range(300))
    (tmp_path / "shops.csv").write_text("\n".join(["shop,size,sales", *rows]))
    return tmp_path / "shops.csv"


def answer(tutor, *answers):
    for fields in answers:
        settle(tutor)
        tutor.submit({"choice": str(fields)} if isinstance(fields, int) else fields)
    return settle(tutor)


def test_enter_alone_passes_the_step_and_runs_nothing(start):
    tutor = start("own-data")
    view = answer(tutor, {})
    assert place(tutor) == "own-report.source" and len(view.body.ask.options) == 3
    assert tutor._session.runner.current is None
    tutor = start("own-data")
    answer(tutor, 1, {})
    assert place(tutor) == "own-report.source"


def test_from_a_file_to_a_paragraph_that_is_kept_in_private(start, table):
    tutor = start("own-data")
    assert "cannot read" in str(answer(tutor, 1, {"path": "missing.csv"}).error)
    assert answer(tutor, {"path": str(table)}).body.ask.options[0] == "sales (numbers)"
    assert "same shop (150 groups)" in answer(tutor, 1, 1).body.ask.options[1]
    assert "90% interval" in str(answer(tutor, 2).body.blocks)
    scatter = answer(tutor, {}, {"guess": "0.5"})
    assert len(scatter.body.picture.data.columns["cv"]) == 200 and "+0.50" in str(
        scatter.body.blocks[1]
    )
    paragraph = " ".join(answer(tutor, {}, {}).body.blocks[0].text.split())
    assert "same “shop”" in paragraph
    answer(tutor, {}, 4)
    assert place(tutor) == "own-report.write"
    tutor.close()

    answers = Store("ann").load()
    assert answers.latest(Report, "own-report").text == paragraph
    assert all(r.private for kind in (Run, Setup, Prediction) for r in answers.all(kind))
    assert paragraph in markdown(answers) and ".125" not in markdown(answers)

    tutor = start("own-data")
    assert "90% interval" in str(answer(tutor, {}, {}, {}, {}).body.blocks)
    table.write_text(table.read_text() + "\n151,3.125,4.5")
    assert answer(tutor, {}, {}).body.blocks == [Prose(CHANGED)]
    tutor.act("r")
    assert "from your 301" in str(settle(tutor).body.blocks)


def test_a_run_that_is_refused_can_be_mended_in_the_lesson(start, tmp_path):
    rows = (f"{n * 37 % 101}.5,{n % 7}.25,{0 if n > 1 else n + 1}" for n in range(60))
    (tmp_path / "wines.csv").write_text("\n".join(["acid,leak,grade", *rows]))
    tutor = start("own-data")
    view = answer(tutor, 1, {"path": str(tmp_path / "wines.csv")}, 1, 1, {})
    assert "--metric rmse" in view.body.blocks[0].text
    tutor.act("u")
    assert answer(tutor, {"folds": "1"}).error.field == "folds"
    assert "90% interval" in str(answer(tutor, {"metric": "rmse", "drop": "leak"}).body.blocks)
    tutor.close()
    assert "--metric rmse" in (exported := markdown(Store("ann").load()))
    assert "--drop leak" in exported


def test_a_trap_is_asked_about_and_the_answer_is_kept(start):
    tutor = start("own-data")
    view = answer(tutor, 1, {"path": str(TABLES / "leak_restated.csv")}, 1, 1, {})
    assert "100.0% with this column" in str(view.body.blocks)
    assert view.body.ask.options == ["No, leave it out", "Yes, use it"]
    assert not Store("ann").load().all(Run)
    assert "Left out as requested: standing" in str(answer(tutor, 1).body.blocks)
    tutor.close()
    assert Store("ann").load().all(Run)[-1].settings["drop"] == "standing"


def test_a_workbook_asks_for_its_sheet(start, table, tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.read_csv(table).to_excel(book, sheet_name="first", index=False)
        pd.read_csv(table).add_prefix("new ").to_excel(book, sheet_name="second", index=False)
    tutor = start("own-data")
    assert answer(tutor, 1, {"path": str(tmp_path / "book.xlsx")}).body.ask.options[1] == "second"
    assert answer(tutor, 2).body.ask.options[0] == "new sales (numbers)"
    assert "90% interval" in str(answer(tutor, 1, 1, 1).body.blocks)


def test_the_rooms_table_comes_first_and_stopping_keeps_the_score(start, table):
    room = SimpleNamespace(
        plan=content.default_plan(),
        first_visit=False,
        example_report=None,
        example_data=(table, "sales"),
        hand_in=lambda answers: None,
        audience="room",
        place="/srv/room",
        holds=lambda step, question: False,
    )
    tutor = start("own-data", workshop=room)
    assert "instructor" in tutor.view().body.ask.options[0]
    answer(tutor, 1, 2, 1)
    assert tutor.stop()
    (run,) = Store("ann").load().all(Run)
    assert run.settings["file"] == str(table) and run.figures["samples"] < 200
    assert "Stopped early" in markdown(Store("ann").load())


def test_quitting_during_the_experiment_keeps_the_score(start):
    tutor = start("own-data")
    answer(tutor, 2, 5)
    tutor.close()
    (run,) = Store("ann").load().all(Run)
    assert run.figures["low"] < run.figures["high"] and run.figures["samples"] < 200


def test_nothing_saved_can_run_code(start, tmp_path):
    (tmp_path / "planted.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    model = f"{tmp_path / 'planted.py'}:model"
    for item in (
        Prediction(**STAMP, page="source", question="?", answer="x", choice="example"),
        Prediction(**STAMP, page="model", question="?", answer=model, choice="own"),
        Setup(**STAMP, page="source", settings={"model": model}),
        Run(**STAMP, page="score", study="own-data", settings={"model": model}, figures={}),
        Draft(step="own-data", page="code", copy="a", fields={"model": model}),
    ):
        Store("ann").save(item)
    tutor = start("own-data")
    assert answer(tutor, {}, {}).body.ask.fields[0].value == ""
    answer(tutor, {}, {}, {})
    assert not (tmp_path / "ran").exists()
    assert "planted.py:model" in markdown(Store("ann").load())

    tutor = start("own-data")
    view = answer(tutor, 2, 6, {"model": model})
    assert (tmp_path / "ran").exists() and "has no 'model'" in str(view.body.blocks)


def test_an_audit_that_the_last_release_saved_is_shown_whole():
    figures = {"rows": 48, "units": 6, "estimate": 0.75, "baseline": 0.5, "classes": 2}
    notes = {
        "target": "ill",
        "model": "logistic regression",
        "metric": "accuracy",
        "groups": "ward",
        "left out bed": "an id",
        "no interval": "there are only 6 independent groups, and it takes 10",
    }
    saved = {"study": "own-data", "settings": {"file": "/data/t.csv", "target": "ill", "seed": 0}}
    Store("ann").save(Run(**STAMP, **saved, page="score", figures=figures, notes=notes))
    exported = markdown(Store("ann").load())
    for words in ("75.0%", "50.0%", "There are only 6", "“ward”", "“bed”", "audit /data/t.csv"):
        assert words in exported
