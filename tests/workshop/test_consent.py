"""A learner's own work reaches only the workshop that they shared it with, until they stop."""

import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest
from msgspec import structs

from cvtutor.answers.history import Answers, decode, encode
from cvtutor.answers.records import OLD_SWITCH, SENT_FILE, Prediction, Report, Sharing
from cvtutor.answers.store import Store
from cvtutor.lesson.sharing import status
from cvtutor.workshop.folder.layout import Folder, open_folder
from cvtutor.workshop.folder.preparing import prepare
from tests.workshop.helpers import command, lesson, read, rewrite, send, vote

SECRET = "Our secret model scores 88% in CV."


def write_in_private(learner="ann"):
    Store(learner).save(rewrite(SECRET, step="own-report", private=True))


def sharing(folder, learner="ann"):
    write_in_private(learner)
    tutor = lesson(folder, "rewrite", learner)
    tutor.act("o")
    tutor.close()
    return tutor


def stop_sharing(folder=None):
    tutor = lesson(folder, "rewrite")
    tutor.act("o")
    tutor.close()
    return tutor.view().notice


def hand_in(*options):
    return command("export", "--hand-in", "--learner", "ann", *options).stdout


def stored(folder):
    """Everything that the instructor could read, whether or not the report shows it."""
    return "".join(file.read_text("utf-8") for file in folder.hand_ins.iterdir())


@pytest.fixture
def other(tmp_path):
    return prepare(tmp_path / "other")


def reported(folder):
    return command("workshop", "report", folder.path, "--json").stdout


def test_sharing_with_one_workshop_gives_nothing_to_an_earlier_one(folder, other):
    lesson(folder).close()
    sharing(other)
    lesson(folder).close()
    assert SECRET in reported(other)
    assert not any(word in stored(folder) for word in (SECRET, other.audience, str(other.path)))


def test_stopping_in_one_workshop_leaves_the_other_as_it_was(folder, other):
    sharing(folder), sharing(other)
    stop_sharing(other)
    lesson(folder).close()
    assert SECRET in reported(folder) and SECRET not in stored(other)


@pytest.mark.parametrize("where", ["here", "in another workshop", "alone"])
def test_later_private_work_is_shared_only_if_it_was_done_in_that_workshop(folder, other, where):
    sharing(folder)
    tutor = lesson({"here": folder, "in another workshop": other, "alone": None}[where])
    tutor._session.autosave.record(Report(step="own-report", page="a", private=True, text="Newer."))
    assert ("instructor can see" in status(tutor._session)) == (where == "here")
    tutor.close()
    lesson(folder).close()
    assert ("Newer." in stored(folder)) == ("Newer." in reported(folder)) == (where == "here")


@pytest.mark.parametrize("remake", ["init", "template"])
def test_a_folder_made_again_in_the_same_place_needs_new_consent(folder, tmp_path, remake):
    template = shutil.copytree(folder.path, tmp_path / "template")
    sharing(folder)
    shutil.rmtree(folder.path)
    prepare(folder.path) if remake == "init" else shutil.copytree(template, folder.path)
    assert SECRET not in hand_in("--workshop", folder.path)
    for _ in range(2):
        lesson(open_folder(folder.path)).close()
        assert "ann" in stored(folder) and SECRET not in stored(folder)


@pytest.mark.parametrize("remake", ["init", "template"])
def test_a_lesson_left_running_gives_nothing_to_a_folder_made_again(folder, tmp_path, remake):
    template = shutil.copytree(folder.path, tmp_path / "template")
    sharing(folder)
    left_running = lesson(folder, "rewrite")
    left_running._session.autosave.flush()
    shutil.rmtree(folder.path)
    prepare(folder.path) if remake == "init" else shutil.copytree(template, folder.path)
    left_running.submit({"text": "The next morning."})
    left_running.close()
    assert "join again" in left_running.farewell() and not stored(folder)


def test_a_folder_that_has_a_new_owner_needs_new_consent(folder, monkeypatch):
    sharing(folder)
    monkeypatch.setattr(Folder, "instructor", folder.instructor + 1)
    lesson(folder).close()
    assert SECRET not in stored(folder)


def test_a_file_has_private_work_only_when_that_export_asks_for_it(folder, other):
    lesson(other).close()
    sharing(folder)
    assert SECRET in hand_in("--share") and SECRET in hand_in("--workshop", folder.path)
    assert SECRET not in hand_in() + hand_in("--workshop", other.path)
    lesson(other).close()
    assert SECRET not in stored(other)


def test_the_key_shares_nothing_outside_a_workshop_and_says_what_does():
    assert "--hand-in --share" in sharing(None).view().notice
    assert not Store("ann").load().all(Sharing)


@pytest.mark.parametrize("version", [1, 2])
def test_the_single_switch_of_older_formats_is_turned_off_everywhere(folder, other, version):
    lesson(folder).close()
    old = decode(
        (Path(__file__).parents[1] / f"answers/format-{version}.json").read_bytes(), Answers
    )
    old.records.append(Sharing(format=version, shared=True))
    Store("ann").save_all(old.records)
    (file,) = folder.hand_ins.iterdir()
    file.write_bytes(encode(old))
    assert read(folder).learners[0].shared and '"private": true' not in hand_in()
    tutor = lesson(other)
    tutor.close()
    assert "one workshop at a time" in tutor._session.autosave.opening_notice
    assert '"private":true' not in stored(folder) + stored(other)
    assert json.loads(stored(folder))["format"] == version  # its instructor can still read it
    assert not Store("ann").load().consents()


@pytest.mark.parametrize("files", ["ab", "ba"])
def test_of_two_sent_files_the_one_that_withdraws_counts(folder, files):
    for _ in range(5):  # so that the earlier file is the larger
        write_in_private()
    (folder.received / files[0]).write_text(hand_in("--share"))
    assert SECRET in reported(folder)
    Store("ann").save(rewrite("Second thoughts."))
    (folder.received / files[1]).write_text(hand_in())
    assert SECRET not in reported(folder)
    assert [learner.latest.text for learner in read(folder).learners] == ["Second thoughts."]


def test_a_refusal_on_another_machine_counts_though_its_file_has_less(folder):
    column = Prediction(step="own-data", page="groups", private=True, question="?", answer=SECRET)
    common = [vote("ten"), rewrite(SECRET, step="own-report", private=True), column]
    consent = Sharing(shared=True, audience=SENT_FILE)
    send(folder, "ann", *common, consent, vote("one"), vote("ten"), file="server.json")
    send(folder, "ann", *common, consent.withdrawn(), file="laptop.json")
    assert SECRET not in reported(folder)


@pytest.mark.parametrize("how", ["inside", "outside", "reset"])
def test_it_is_withdrawn_from_wherever_sharing_ends(folder, how):
    sharing(folder)
    assert SECRET in reported(folder)
    (file,) = folder.hand_ins.iterdir()
    mode = file.stat().st_mode
    if how == "reset":
        told = command("reset", "--learner", "ann", "--yes").stdout
    else:
        told = stop_sharing(folder if how == "inside" else None)
    assert "has been removed" in told
    assert SECRET not in file.read_text() and file.stat().st_mode == mode
    assert len(read(folder).learners) == 1


def test_a_file_sent_after_a_reset_is_not_promised_to_replace_the_old_one(folder):
    write_in_private()
    (folder.received / "old").write_text(hand_in("--share"))
    told = command("reset", "--learner", "ann", "--yes").stdout
    Store("ann").save(vote("ten"))
    (folder.received / "new").write_text(hand_in())
    assert SECRET in reported(folder)  # nothing ties the two files to one person
    assert "Ask for it to be deleted" in told


def test_a_lesson_left_running_does_not_hand_in_again_what_a_reset_withdrew(folder):
    sharing(folder)
    left_running = lesson(folder, "rewrite")
    assert "has been removed" in command("reset", "--learner", "ann", "--yes").stdout
    left_running.submit({"text": "After the reset."})
    left_running.close()
    assert "After the reset." in reported(folder) and SECRET not in reported(folder)


@pytest.mark.parametrize("carry", [shutil.copytree, shutil.move])
def test_a_copied_or_moved_folder_needs_new_consent(folder, tmp_path, carry):
    sharing(folder)
    carry(folder.path, tmp_path / "day 2")
    lesson(copy := open_folder(tmp_path / "day 2")).close()
    assert SECRET not in stored(copy)
    sharing(copy)
    assert SECRET in reported(copy)
    stop_sharing()
    assert not any(SECRET in file.read_text() for file in tmp_path.glob("*/hand-ins/*"))


def test_withdrawing_hands_in_nothing_that_was_answered_elsewhere(folder):
    sharing(folder)
    Store("ann").save(rewrite("Written at home."))
    stop_sharing()
    assert "at home" not in reported(folder)


def test_the_learner_is_told_where_it_remains(folder, tmp_path):
    sharing(folder)
    folder.path.rename(tmp_path / "unmounted")
    told = stop_sharing()
    assert f"may remain in {folder.path}" in told and "has been removed" not in told
    (tmp_path / "unmounted").rename(folder.path)
    lesson(folder).close()
    assert SECRET not in reported(folder)


def test_a_workshop_joined_in_format_1_cannot_be_found_and_the_learner_is_told(home, folder):
    lesson(folder).close()
    Store("ann").save(Sharing(format=1, shared=True, audience=OLD_SWITCH))
    next(home.glob("workshops/*/address")).unlink()
    told = command("reset", "--learner", "ann", "--yes").stdout
    assert "may remain in a workshop that you joined earlier" in told


def test_consent_does_not_carry_over_to_another_instructor(folder, tmp_path):
    sharing(folder)
    lesson(another := prepare(tmp_path / "another")).close()
    assert read(another).learners and SECRET not in reported(another)


def test_a_clock_set_back_neither_keeps_sharing_on_nor_reorders_rewrites(folder):
    sharing(folder)
    store = Store("ann")
    store.save(rewrite("Earlier."))
    saved = store.load()
    for item in (*saved.records, saved.position):  # as if the clock had been two minutes fast
        ahead = {"at": item.at + timedelta(minutes=2), "order": item.order and item.order + 12**8}
        store.save(structs.replace(item, **ahead))
    stop_sharing(folder)
    tutor = lesson(folder, "rewrite")
    tutor.submit({"text": "Later."})
    tutor.close()
    assert not Store("ann").load().consents() and SECRET not in reported(folder)
    assert read(folder).learners[0].latest.text == "Later."


def test_the_later_of_two_files_is_known_without_a_clock(folder):
    first = rewrite("Earlier.")
    second = rewrite("Later.", at=first.at - timedelta(days=1))
    send(folder, "ann", first, second, file="a.json")
    send(folder, "ann", first, file="b.json")
    assert read(folder).learners[0].latest.text == "Later."


def export_of_a_sharer(tmp_path, folder):
    sharing(folder, "bob")
    (path := tmp_path / "bob.json").write_text(
        command("export", "--json", "--learner", "bob").stdout
    )
    return path


def test_an_import_never_switches_sharing_on(tmp_path, folder):
    Store("ann").save(rewrite("Ann's own.", step="own-report", private=True))
    Store("ann").save(vote("ten"))
    assert (
        command("import", export_of_a_sharer(tmp_path, folder), "--learner", "ann").exit_code == 0
    )
    lesson(folder).close()
    assert '"private": true' not in hand_in() + hand_in("--workshop", folder.path)


def test_imported_text_is_not_covered_by_earlier_consent(folder, tmp_path):
    sharing(folder)
    told = command("import", export_of_a_sharer(tmp_path, folder), "--learner", "ann").stdout
    assert "has been removed" in told
    lesson(folder).close()
    assert [bool(learner.shared) for learner in read(folder).learners] == [False, True]  # ann, bob


def test_a_learner_with_no_answers_has_no_hand_in():
    for name in ("ann", "con"):
        Store(name).save(vote("ten"))
    result = command("export", "--hand-in", "--learner", "anne")
    assert not result.stdout and "--learner: ann, con" in str(result.exception)
