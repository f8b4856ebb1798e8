"""The instructor's plan and examples, from `init` to the learner's screen and the report."""

import re
from pathlib import Path

import pytest

from cvtutor.answers.records import Finished, Report, Setup
from cvtutor.answers.store import Store
from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.tables import read_table
from cvtutor.workshop.folder import examples
from cvtutor.workshop.folder.layout import open_folder
from cvtutor.workshop.learner.joining import join
from cvtutor.workshop.watch.projector import Projector
from tests.workshop.helpers import Replies, command, lesson, read, send

CLAIM = "Our churn model reached 88% in cross-validation, so it will get 88% in production."
SOUND = "Cross-validation put the procedure at 0.71 AUC on average."
TABLE = "Größe,site,churn\n" + "".join(f"{n}.5,north,{n % 2}\n" for n in range(40))


@pytest.fixture
def init(tmp_path):
    def init(*options):
        result = command("workshop", "init", tmp_path / "room", *options)
        if result.exception:
            raise result.exception
        return open_folder(tmp_path / "room")

    return init


@pytest.fixture
def file(tmp_path):
    def file(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return file


@pytest.mark.parametrize("name", ["short", "full"])
def test_a_plan_for_learning_alone_gains_the_quizzes_and_the_card(init, name):
    steps = init("--plan", name).agenda.plan.steps
    assert steps == ("quiz-start", *content.plan(name).steps, "quiz-end", "card")


@pytest.mark.parametrize("name", content.plan_names())
def test_laptops_get_the_same_plan_and_optional_pages_get_no_vote(init, name):
    folder = init("--plan", name)
    copy = content.plan(str(folder.plan_file))
    assert (copy.steps, copy.holds) == (folder.agenda.plan.steps, folder.agenda.plan.holds)
    assert folder.agenda.closing_quiz and not read(folder).problems
    assert not any(poll.page.more or poll.step.private for poll in folder.agenda.polls)
    assert set(copy.holds) <= {poll.name for poll in folder.agenda.polls if poll.can_be_held}


def test_an_instructors_file_drives_next_the_numbering_and_finished(init, file):
    folder = init("--plan", file("mine.toml", 'steps = ["card", "folds"]'))
    tutor, places = lesson(folder), []
    while where := tutor.view().where:
        places.append(where)
        tutor.skip()
    tutor.close()
    assert list(dict.fromkeys(places)) == ["Step 1 of 2", "Step 2 of 2"]
    send(folder, "bob", Finished(step="card", page="card"))
    assert [learner.name for learner in read(folder).unfinished] == ["bob"]
    report = command("workshop", "report", folder.path).stdout
    assert f"| bob | Step 2: {content.title('folds')} | 2 |" in report
    assert init().agenda.plan == folder.agenda.plan


def test_a_plan_with_no_questions_can_be_watched(init, file):
    projector = Projector(init("--plan", file("mine.toml", 'steps = ["card"]')))
    projector.move(1), projector.toggle_hold(), projector.release()
    assert projector.shows_joining


def test_a_plan_that_leaves_out_a_needed_step_is_refused_by_name(init, file):
    with pytest.raises(InputError, match="'correlation' needs 'targets'"):
        init("--plan", file("mine.toml", 'steps = ["folds", "correlation"]'))


def test_a_learner_whose_cvtutor_lacks_a_step_is_told(folder):
    config = folder.path / "workshop.json"
    config.write_text(config.read_text().replace('"folds"', '"../newer"'))
    with pytest.raises(InputError, match="same version"):
        join(folder.path, "ann", Replies())


def test_the_instructors_report_is_what_enter_takes(init, file):
    folder = init(
        "--plan", "workshop-30", "--report", file("r.txt", f"\x1b[32m{CLAIM}\x1b[0m\r", "utf-16")
    )
    assert folder.agenda.plan.steps[-2:] == ("own-report", "quiz-end")
    tutor = lesson(folder, "own-report")
    tutor.submit({})
    assert CLAIM in [getattr(block, "text", "") for block in tutor.view().body.blocks]
    assert tutor.view().body.ask.fields[0].label == "Your rewrite"
    tutor.close()
    assert init().config == folder.config


def test_a_later_change_of_plan_keeps_the_examples_step(init, file):
    init("--report", file("r.txt", CLAIM))
    assert "own-report" in init("--plan", "workshop-60").agenda.plan.steps
    assert init("--plan", file("mine.toml", 'steps = ["card"]')).agenda.plan.steps == ("card",)


def test_an_example_can_be_removed(init, file):
    init("--data", file("t.csv", TABLE), "--target", "churn", "--report", file("r.txt", CLAIM))
    folder = init("--no-data")
    assert not list(folder.examples.iterdir()) and folder.config.report == CLAIM
    folder = init("--no-report", "--plan", "workshop-30")
    assert CLAIM not in (folder.path / "workshop.json").read_text()
    assert folder.agenda.plan == content.plan("workshop-30")


def test_a_table_survives_where_its_old_name_differs_only_in_case(init, file):
    folder = init("--data", file("Churn.csv", TABLE), "--target", "churn")
    (folder.examples / "Churn.csv").unlink()
    (folder.examples / "Churn.csv").symlink_to("churn.csv")  # one file, as on macOS or Windows
    init("--data", file("churn.csv", TABLE), "--target", "churn")
    assert (folder.examples / "Churn.csv").read_text("utf-8") == TABLE


def test_a_document_offers_its_claims_and_keeps_the_rest_to_itself(init, file):
    document = f"# Results\n\n{SOUND}\n\n{'Salaries are confidential. ' * 40}\n\n{CLAIM}\n"
    folder = init("--report", file("paper.md", document))
    assert "Salaries" not in (folder.path / "workshop.json").read_text()
    tutor = lesson(folder, "own-report")
    assert tutor.view().body.ask.options[1:-1] == [SOUND]
    tutor.submit({"choice": "3"})
    assert tutor.view().body.ask.question == content.step("own-report").page("source").question
    tutor.back()
    tutor.submit({"choice": "2"})
    tutor.close()
    assert Store("ann").load().latest(Report).text == SOUND


def test_an_example_that_an_instructors_own_plan_never_reaches_is_refused(init, file):
    with pytest.raises(InputError, match="add the step 'own-report'"):
        init("--plan", file("mine.toml", 'steps = ["folds"]'), "--report", file("r.txt", CLAIM))


def test_the_instructors_table_reaches_the_lesson_as_text_and_replaces_the_last(init, file):
    init("--data", file("old.csv", TABLE), "--target", "Größe")
    source = file("my $table.py", TABLE.replace(",", ";").replace(".", ","), "cp1252")
    folder = init("--data", source, "--target", " CHURN", "--report", file("r.txt", CLAIM))
    assert folder.agenda.plan.steps[-4:] == ("own-data", "own-report", "quiz-end", "card")
    (copy,) = folder.examples.iterdir()
    assert (copy.name, copy.stat().st_mode & 0o777) == ("my--table.csv", 0o644)
    assert read_table(copy, 10_000).equals(read_table(source, 10_000)) and not read(folder).problems
    tutor = lesson(folder, "own-data")
    tutor.submit({"choice": "1"})
    tutor.close()
    assert Store("ann").load().latest(Setup).settings == {"file": str(copy), "target": "churn"}


@pytest.mark.parametrize(
    ("target", "limit", "words"),
    [
        ("chrun", 10_000, "did you mean 'churn'"),
        ("site", 10_000, "constant"),
        ("churn", 99, "limit"),
    ],
)
def test_a_table_that_would_fail_in_the_room_is_refused(
    init, file, monkeypatch, target, limit, words
):
    monkeypatch.setattr(examples, "LARGEST_TABLE", limit)
    with pytest.raises(InputError, match=words):
        init("--data", file("t.csv", TABLE), "--target", target)


def test_a_folder_cannot_point_the_lesson_at_another_file(folder):
    config = folder.path / "workshop.json"
    config.write_text(config.read_text().replace('"table":null', '"table":"../../mine.csv"'))
    with pytest.raises(InputError, match="cannot be read"):
        open_folder(folder.path)


def test_the_teaching_page_numbers_and_names_the_steps_as_learners_see_them():
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+?) \|([\d* ]+)\|([\d* ]+)\|([\d* ]+)\|", page, re.MULTILINE)[1:]
    for column, minutes in enumerate((90, 60, 30), 1):
        plan = content.plan(f"workshop-{minutes}")
        held = {hold.partition(".")[0] for hold in plan.holds}
        assert [(row[0], row[column].strip()) for row in rows if row[column].strip()] == [
            (content.title(step), f"{number}{'*' * (step in held)}")
            for number, step in enumerate(plan.steps, 1)
        ]
