import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from cvtutor.errors import InputError
from cvtutor.workshop.folder.layout import LARGEST_HAND_IN, MOST_RECORDS
from cvtutor.workshop.folder.preparing import prepare
from cvtutor.workshop.learner import joining
from cvtutor.workshop.learner.joining import join
from tests.workshop.helpers import Replies, answers, card, names, read, run, vote


@pytest.fixture
def another_account(monkeypatch):
    """The learner's login is called student, and is not the instructor's."""
    monkeypatch.setattr(joining, "my_account", lambda: -1)
    monkeypatch.setenv("LOGNAME", "student")


def attend(folder, *replies, learner=None):
    ask = Replies(*replies)
    store, membership = join(folder.path, learner, ask)
    membership.hand_in(answers(store.learner, vote("ten")))
    assert not ask.replies
    return store.learner, membership, ask.questions


def test_the_instructors_own_login_asks_for_a_name_and_says_it_is_not_private(folder):
    name, membership, questions = attend(folder, "", "../x", " Ann")
    assert name == "ann"
    assert "not private" in questions[0] and "empty" in questions[1] and "path" in questions[2]
    assert "A shared login is not private" in membership.greeting


def test_a_name_already_in_use_needs_a_yes(folder):
    assert attend(folder, "Ann")[1].first_visit
    assert attend(folder, "ANN", "", "ann b")[0] == "ann b"
    name, membership, _ = attend(folder, "ann", "y")
    assert name == "ann" and not membership.first_visit
    assert names(read(folder)) == ["ann", "ann b"]
    assert not read(folder).problems


@pytest.mark.posix
def test_the_second_person_on_an_undeclared_shared_login_is_asked(folder, another_account):
    name, membership, _ = attend(folder)
    assert name == "student" and "Other accounts cannot read" in membership.greeting
    assert attend(folder, "")[0] == "student"
    name, membership, _ = attend(folder, "bob")
    assert name == "bob" and "A shared login is not private" in membership.greeting
    assert attend(folder, "", "cy")[0] == "cy"  # now known to be shared, so Enter is not enough


def test_of_people_who_start_together_only_one_gets_the_logins_name(folder, another_account):
    def start(number):
        return join(folder.path, None, Replies(f"learner {number}"))

    with ThreadPoolExecutor(12) as pool:
        learners = [store.learner for store, _ in list(pool.map(start, range(12)))]
    assert len(set(learners)) == 12 and learners.count("student") == 1


def test_declaring_the_kind_of_login_settles_whether_to_ask(folder, another_account):
    prepare(folder.path, "own")
    assert attend(folder)[0] == attend(folder)[0] == "student"
    prepare(folder.path, "shared")
    assert attend(folder, "ann")[0] == "ann"


def test_export_does_not_count_as_joining(home, folder):
    result = run(home, "export", "--workshop", folder.path, "--json", typed="ann\n")
    assert json.loads(result.stdout)["learner"] == "ann"
    assert not list(folder.hand_ins.iterdir())
    assert attend(folder, "ann")[1].first_visit


def test_a_folder_that_cannot_take_hand_ins_is_refused_before_any_question(folder):
    shutil.rmtree(folder.hand_ins)
    with pytest.raises(InputError, match=r"cannot write in .* cvtutor workshop init"):
        join(folder.path, None, Replies())


@pytest.mark.parametrize(("length", "cards"), [(LARGEST_HAND_IN, 1), (1, MOST_RECORDS + 1)])
def test_a_hand_in_too_large_to_be_read_leaves_the_last_one_in_place(folder, length, cards):
    _, membership, _ = attend(folder, learner="ann")
    with pytest.raises(OSError, match="too large"):
        membership.hand_in(answers("ann", *[card("x" * length)] * cards))
    assert names(read(folder)) == ["ann"]


def test_the_lesson_hands_in_a_rewrite_but_not_the_learners_own_report(home, folder):
    lesson = ["--workshop", folder.path, "--learner", "ann", "--step"]
    run(home, *lesson, "rewrite", typed="\nThe procedure averages 94%.\n\n")
    run(home, *lesson, "own-report", typed="1\nOur secret model scores 88% in CV.\n\n\n\n")
    assert "secret" in run(home, "export", "--learner", "ann").stdout
    (file,) = folder.hand_ins.iterdir()
    assert "secret" not in file.read_text()
    assert read(folder).learners[0].latest.text == "The procedure averages 94%."
