import csv
import io
import json

import pytest
from markdown_it import MarkdownIt

from cvtutor.answers.records import Overrule
from cvtutor.workshop.report.data import document, write_csv
from cvtutor.workshop.report.markdown import markdown
from tests.workshop.helpers import (
    card,
    command,
    every_step_finished,
    guess,
    poll,
    read,
    rewrite,
    run,
    send,
    vote,
)

AWKWARD = '=SUM(A1) | <b>x</b> [a](b) \x1b[2J "q",\n# heading'


@pytest.fixture
def room(folder):
    latest = rewrite("ann latest", ["figure", "method", "size"])
    send(
        folder,
        "ann",
        rewrite("ann before", ["figure"], step="claim"),
        *(vote("one"), vote("eleven"), vote("ten"), guess(-0.5)),
        *(rewrite("ann first", ["figure", "method"]), rewrite("ann middle"), latest),
        Overrule(step="rewrite", page="f", rewrite=latest.id, criterion="average", verdict="met"),
        *(card("withdrawn"), card("zebra card")),
        *every_step_finished(),
    )
    send(folder, "bob", vote(None), vote("eleven"), guess(0.15), rewrite(AWKWARD), card("a card"))
    send(folder, "=cy", vote(None))
    (folder.received / "broken.json").write_text("{")
    return read(folder)


def test_first_and_second_votes_are_counted_apart(room):
    tally = room.tallies[poll("folds.count")]
    assert (tally.first, tally.second) == ([1, 0, 1], [0, 1, 1])
    assert (tally.voted_again, tally.changed, tally.skipped) == (1, 1, 1)
    assert tally.misconception == poll("folds.count").page.choice("eleven").misconception
    assert room.tallies[poll("correlation.guess")].first == [1, 1, 0, 0]


def test_json_has_each_rewrite_and_the_criteria_before_and_after(room):
    report = document(room)
    ann = next(learner for learner in report["learners"] if learner["name"] == "ann")
    stages = [(ann[s]["text"], ann[s]["met"]) for s in ("before", "first", "latest")]
    assert stages == [("ann before", 1), ("ann first", 2), ("ann latest", 3)]
    assert ann["latest"]["overruled"] == {"average": "met"}
    assert report["criteria"]["learners"] == 1
    assert report["criteria"]["met"]["size"] == {"before": 0, "first": 0, "latest": 1}
    assert report["not_finished"] == ["=cy", "bob"]


def test_cards_have_no_names_and_are_not_in_name_order(room):
    report = document(room)
    assert report["cards"] == ["a card", "zebra card"]
    assert "zebra" not in json.dumps(report["learners"])
    assert "zebra" not in markdown(room).partition("## Learners")[2]


def test_csv_keeps_text_as_text_and_numbers_as_numbers(room):
    write_csv(room, file := io.StringIO())
    cy, ann, bob, *rest = csv.DictReader(io.StringIO(file.getvalue()))
    assert (cy["name"], cy["folds.count"]) == ("'=cy", "skipped")
    assert bob["latest"] == "'" + AWKWARD.replace("\x1b", "\\x1b")
    assert (ann["folds.count"], ann["folds.count.second"]) == ("one", "ten")
    assert ann["correlation.guess"] == "-0.5"
    assert [(row["kind"], row["name"]) for row in rest] == [("card", "")] * 2 + [("problem", "")]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("text", ["a;=1+1;b", 'a; "@x', "a\t+1", "a\n-1"])
def test_no_cell_is_a_formula_however_a_spreadsheet_parts_them(folder, text, delimiter):
    send(folder, "ann", rewrite(text))
    write_csv(read(folder), file := io.StringIO())
    rows = csv.reader(io.StringIO(file.getvalue()), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.lstrip(' "')[:1] in tuple("=+-@")]


def test_markdown_renders_a_learners_text_as_it_was_typed(room):
    html = MarkdownIt("commonmark").enable("table").render(markdown(room))
    assert "=SUM(A1) | &lt;b&gt;x&lt;/b&gt; [a](b) \\x1b[2J" in html
    assert html.count("<h1>") == 1
    assert "broken.json" in html and "ann middle" not in html


def test_a_laptops_hand_in_reaches_the_report(home, folder):
    run(home, "--learner", "Ann", "--step", "folds", typed="2\n")
    hand_in = command("export", "--learner", "ann", "--hand-in").stdout
    (folder.received / "from ann.txt").write_text(hand_in, "utf-16")
    result = command("workshop", "report", folder.path, "--json")
    (ann,) = json.loads(result.stdout)["learners"]
    assert (ann["name"], ann["predictions"][0]["first"]["choice"]) == ("Ann", "ten")


@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"]])
def test_a_damaged_file_is_mentioned_but_is_no_failure(folder, room, form):
    result = command("workshop", "report", folder.path, *form)
    assert result.exit_code == 0 and "ann latest" in result.stdout
    assert "broken.json" in result.stdout and "1 file" in result.stderr
