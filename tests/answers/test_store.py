import contextlib
import errno
import json
import multiprocessing
import os
import stat
from datetime import timedelta
from pathlib import Path
from typing import get_args

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from cvtutor.answers.history import Answers, decode, encode
from cvtutor.answers.names import learner_name
from cvtutor.answers.records import (
    FORMAT,
    Draft,
    Note,
    Position,
    Prediction,
    Report,
    Run,
    Sharing,
    Shown,
    now,
)
from cvtutor.answers.store import LARGEST_FILE, Item, Store, learners_with_answers
from cvtutor.cli.answers import MOST_IMPORTED
from cvtutor.cli.commands import cvtutor
from cvtutor.errors import InputError
from cvtutor.lesson.export import markdown

FORMAT_1 = Path(__file__).with_name("format-1.json")


def note(text):
    return Note(step="card", page="card", question="Well?", text=text)


def texts(answers):
    return [record.text for record in answers.records]


def test_answers_come_back_in_the_order_given():
    for text in "abc":
        Store("ann").save(note(text))
    assert texts(Store(" Ann ").load()) == ["a", "b", "c"]


@pytest.mark.posix
def test_files_are_private_whatever_the_umask(home):
    usual = os.umask(0)
    try:
        Store("ann").save(note("a"))
    finally:
        os.umask(usual)
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [home, *home.rglob("*")]} == {0}


def save_many(home, prefix):
    store = Store("ann", home)
    for number in range(100):
        store.save(note(f"{prefix}{number}"))


def test_two_writers_lose_nothing(home):
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        pool.starmap(save_many, [(home, "a"), (home, "b")])
    assert len(set(texts(Store("ann").load()))) == 200


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (b"", "truncated"),
        (b'{"format": 1, "kind": "note"', "truncated"),
        (b"\xff\xfe\x00", "malformed"),
        (b'{"format": 1, "kind": "note"}', "missing"),
        (b'{"format": 99, "kind": "note"}', "newer cvtutor"),
        (b'{"x":' + b"[" * 100_000, "could not be read"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_named_and_kept(damage, cause):
    store = Store("ann")
    store.save(note("sound"))
    damaged = store.folder / "damaged.json"
    damaged.write_bytes(damage)
    assert texts(store.load()) == ["sound"]
    (problem,) = store.problems
    assert str(damaged) in problem
    assert cause in problem
    assert damaged.read_bytes() == damage


@pytest.mark.parametrize("name", ["../ann", "/etc", "a\\b", "..", "~", "", " ", "a\x1b", "a" * 41])
def test_a_name_that_is_a_path_is_refused(name):
    with pytest.raises(InputError, match="name"):
        Store(name)


@given(st.text(max_size=45))
def test_any_accepted_name_is_one_folder(typed):
    with contextlib.suppress(InputError):
        name = learner_name(typed)
        assert Path("learners", name).resolve().parent == Path("learners").resolve()


def test_merging_twice_adds_nothing_and_keeps_the_newer_draft():
    older = Draft(step="rewrite", page="write", copy="a", fields={"text": "old"})
    newer = Draft(step="rewrite", page="write", copy="a", fields={"text": "new"})
    store = Store("ann")
    store.save(newer)
    incoming = Answers(learner="ann", records=[note("a")], drafts=[older])
    assert store.missing(incoming) == incoming.records
    store.save_all(store.missing(incoming))
    assert not store.missing(incoming)
    assert store.load().open_drafts() == [newer]


def test_an_import_keeps_the_later_draft_and_place_though_the_clock_went_back():
    def both(text, at):
        draft = Draft(step="rewrite", page="write", copy="a", fields={"text": text}, at=at)
        place = Position(step=text, page="a", lesson=(text, "a"), at=at)
        return [store.stamped(draft), store.stamped(place)]

    store = Store("ann")
    old_draft, old_place = both("old", now())
    store.save_all(both("new", now() - timedelta(hours=1)))
    assert not store.missing(
        Answers(learner="ann", records=[], drafts=[old_draft], position=old_place)
    )


def test_an_import_on_a_full_disk_adds_nothing_and_says_so(tmp_path, monkeypatch):
    def fill_up(descriptor):
        if not next(room):
            raise OSError(errno.ENOSPC, "No space left on device")

    room = iter([True, True, False])
    monkeypatch.setattr(os, "fsync", fill_up)
    result = CliRunner().invoke(cvtutor, ["import", str(FORMAT_1), "--learner", "ann"])
    assert "No space left on device. Nothing was imported" in str(result.exception)
    assert not list(Store("ann").folder.iterdir())


@pytest.mark.parametrize("name", ["con", "NUL", "aux.b", "com1", "lpt9 .x", "ann.", "j. s."])
def test_names_that_windows_reserves_get_folders_of_their_own(home, name):
    store = Store(name)
    store.save(note("a"))
    assert store.folder.name == f"~{name.lower()}~"
    assert texts(Store(name).load()) == ["a"] and learners_with_answers() == [name.lower()]


@pytest.mark.parametrize("name", ["con", "ann."])
@pytest.mark.posix
def test_a_folder_that_format_1_made_under_such_a_name_still_opens(home, name):
    (folder := home / "learners" / name).mkdir(parents=True)
    (folder / "a.json").write_bytes(encode(note("a")))
    assert texts(Store(name).load()) == ["a"]


@pytest.mark.parametrize(
    ("length", "count", "limit"), [(LARGEST_FILE, 1, "5 MB"), (1, MOST_IMPORTED + 1, "10,000")]
)
def test_an_import_past_a_limit_is_refused_whole(tmp_path, length, count, limit):
    answers = Answers(learner="ann", records=[note("a"), *[note("x" * length)] * count])
    (file := tmp_path / "large.json").write_bytes(encode(answers))
    result = CliRunner().invoke(cvtutor, ["import", str(file), "--learner", "ann"])
    assert limit in str(result.exception) and not Store("ann").folder.exists()


def test_an_import_cannot_name_a_path():
    document = json.loads(encode(Answers(learner="ann", records=[note("a")])))
    document["records"][0]["id"] = "../../escape"
    with pytest.raises(InputError, match=r"records\[0\].id"):
        decode(json.dumps(document), Answers)


def test_a_hand_in_has_private_answers_only_while_they_are_shared():
    own = Report(step="own-report", page="paste", private=True, text="ours")
    draft = Draft(step="rewrite", page="write", copy="a", fields={"text": "half"})
    answers = Answers(learner="ann", records=[own], drafts=[draft])
    for shared in (False, True, False):
        answers.records.append(Sharing(shared=shared, audience="a"))
        assert (own in answers.hand_in("a").records) == shared
        assert not answers.hand_in("a").drafts
        assert not answers.hand_in("b").records


def test_format_1_gains_a_record_of_each_answer_that_was_shown_and_gains_it_once():
    store = Store("ann")
    store.save_all(decode(FORMAT_1.read_bytes(), Answers).records)
    opened = store.load()
    asked = {(guess.step, guess.page) for guess in opened.all(Prediction)}
    expected = {key for key in asked if key[0] in opened.finished_steps()}
    assert expected and sorted((r.step, r.page) for r in opened.all(Shown)) == sorted(expected)
    run, page = opened.latest(Run, "coverage"), opened.latest(Prediction, "coverage").page
    assert opened.has_shown("coverage", page, run.settings | {"a new setting": 1})
    assert not opened.has_shown("coverage", page, run.settings | {"seed": 99})
    assert not opened.has_shown("coverage", "a-new-question", run.settings)
    elsewhere = Store("bob")
    elsewhere.save_all(elsewhere.missing(decode(encode(opened), Answers)))
    assert elsewhere.load().all(Shown) == opened.all(Shown)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_every_format_opens_whole(version):
    """Each sample was saved by the program of its day. Never regenerate one."""
    sample = FORMAT_1.with_name(f"format-{version}.json")
    saved = json.loads(sample.read_text(encoding="utf-8"))
    items = [*saved["records"], *saved["drafts"], saved["position"]]
    store = Store("ann")
    store.folder.mkdir(parents=True)
    for number, item in enumerate(items):
        (store.folder / f"{number}.json").write_text(json.dumps(item))
    opened = json.loads(encode(store.load()))
    assert not store.problems
    reopened = [*opened["records"], *opened["drafts"], opened["position"]]
    assert all(any(old.items() <= new.items() for new in reopened) for old in items)
    ids = [record["id"] for record in saved["records"]]
    assert [record["id"] for record in opened["records"] if record["id"] in ids] == ids
    assert len(decode(sample.read_bytes(), Answers).records) == len(saved["records"])
    assert "## Drafts" in markdown(store.load())
    if version == FORMAT:
        assert {item["kind"] for item in items} == {k.__struct_config__.tag for k in get_args(Item)}
