import json
import os
from pathlib import Path

import pytest
from msgspec import structs

from cvtutor.answers.history import Answers, decode, encode
from cvtutor.answers.records import OLD_SWITCH, SENT_FILE, Draft, Run, Sharing
from cvtutor.workshop.folder.layout import LARGEST_HAND_IN
from cvtutor.workshop.report import hand_ins
from cvtutor.workshop.report.room import RoomReader
from tests.workshop.helpers import (
    answers,
    card,
    command,
    guess,
    names,
    poll,
    read,
    rewrite,
    send,
    vote,
)


def kinds(room):
    return {problem.file.rpartition("/")[2]: problem.kind for problem in room.problems}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("place", ["zoë.txt", "hand-ins/x", "received/week 1/zoë/a.json"])
def test_a_sent_file_is_read_wherever_it_is_put(folder, place, encoding):
    text = json.dumps(json.loads(encode(answers("Zoë", vote("ten")))), indent=2, ensure_ascii=False)
    (folder.path / place).parent.mkdir(parents=True, exist_ok=True)
    (folder.path / place).write_text(text, encoding, newline="\r\n")
    room = read(folder)
    assert (names(room), room.problems) == (["Zoë"], [])


@pytest.mark.posix
def test_whatever_cannot_be_used_is_listed_and_the_rest_is_read(folder, tmp_path):
    good = send(folder, "ann", vote("ten")).read_bytes()
    damaged = {
        "empty": b"",
        "cut": good[:-20],
        "binary": bytes(range(256)),
        "recap": b"# cvtutor recap: bob",
        "list": b"[]",
        "deep": b'{"x":' + b"[" * 100_000,
        "newer": good.replace(b'"format":3', b'"format":99'),
        "path": good.replace(b'"ann"', b'"../ann"'),
    }
    for name, data in damaged.items():
        (folder.hand_ins / name).write_bytes(data)
    (folder.hand_ins / "large").write_bytes(good + b" " * LARGEST_HAND_IN)
    (tmp_path / "elsewhere").write_bytes(encode(answers("linked")))
    (folder.hand_ins / "link").symlink_to(tmp_path / "elsewhere")
    (folder.hand_ins / "loop").symlink_to(folder.path)
    os.mkfifo(folder.hand_ins / "pipe")
    room = read(folder)
    assert names(room) == ["ann"]
    assert kinds(room) == (
        dict.fromkeys(damaged, "damaged")
        | dict.fromkeys(["link", "loop", "pipe"], "not a file")
        | {"large": "oversized"}
    )


def test_of_two_copies_the_fuller_is_used(folder):
    first = vote("one")
    send(folder, "ann", first, vote("ten"), file="a.json")
    send(folder, " Ann", first, file="b.json")
    room = read(folder)
    assert (names(room), kinds(room)) == (["ann"], {"b.json": "duplicate"})
    assert room.tallies[poll("folds.count")].changed == 1


def test_two_laptops_with_one_login_name_stay_two_learners(folder):
    send(folder, "user", vote("one"), file="a.json")
    send(folder, "user", vote("ten"), file="b.json")
    room = read(folder)
    assert names(room) == ["user (file: 1)", "user (file: 2)"]
    assert set(kinds(room).values()) == {"duplicate name"}


def test_a_whole_export_sent_by_mistake_gives_away_nothing_unshared(folder):
    own = rewrite("secret", step="own-report", private=True)
    consents = [Sharing(shared=True, audience=name) for name in (OLD_SWITCH, "another workshop")]
    export = answers("ann", own, *consents)
    export.drafts = [Draft(step="rewrite", page="write", copy="a", fields={"text": "secret"})]
    (folder.received / "ann.json").write_bytes(encode(export))
    assert "secret" not in repr(read(folder).learners)
    send(folder, "ann", own, Sharing(shared=True, audience=SENT_FILE))
    assert [shared.text for shared in read(folder).learners[0].shared] == ["secret"]


def test_a_shared_result_on_the_learners_own_data_is_reported_even_with_parts_missing(folder):
    saved = decode((Path(__file__).parents[1] / "answers" / "format-2.json").read_bytes(), Answers)
    run, consent = saved.latest(Run, "own-data"), Sharing(shared=True, audience=SENT_FILE)
    send(folder, "ann", run, consent)
    assert "90% interval" in read(folder).learners[0].shared[0].text
    for field in ("figures", "notes"):
        for name in getattr(run, field):
            for odd in ({}, {name: [1.0] if field == "figures" else "?"}):
                rest = {k: v for k, v in getattr(run, field).items() if k != name}
                send(folder, "ann", structs.replace(run, **{field: rest | odd}), consent)
                assert names(read(folder)) == ["ann"]


def test_answers_that_the_lesson_does_not_offer_never_reach_the_projector(folder):
    send(folder, "ann", vote("twelve"), guess(7.0), vote("a", step="gone"), at=("gone", "x"))
    room = read(folder)
    assert not any(tally.voters for tally in room.tallies.values())
    assert room.current_poll is None
    assert "twelve" not in command("workshop", "watch", folder.path).stdout


@pytest.mark.parametrize("limit", ["LARGEST_TOTAL", "MOST_RECORDS_IN_TOTAL"])
def test_past_the_limit_for_all_files_the_largest_are_left_out(folder, monkeypatch, limit):
    sizes = [send(folder, name, card("x" * 50 * n)).stat().st_size for n, name in enumerate("cba")]
    monkeypatch.setattr(hand_ins, limit, sum(sizes[:2]) if limit == "LARGEST_TOTAL" else 2)
    room = read(folder)
    assert (names(room), kinds(room)) == (["b", "c"], {"a.json": "oversized"})


def test_only_changed_files_are_read_again(folder):
    send(folder, "ann"), send(folder, "bob")
    reader = RoomReader(folder)
    before = reader.read()
    assert reader.read() is before
    send(folder, "bob", vote("ten"))
    ann, bob = reader.read().learners
    assert ann is before.learners[0] and bob.predictions
    (folder.received / "ann.json").unlink()
    assert names(reader.read()) == ["bob"]
