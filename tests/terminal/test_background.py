"""The threads behind the screen, caught at their most awkward moments."""

import errno
import threading
from datetime import timedelta

import pytest

from cvtutor import studies
from cvtutor.answers.records import Draft, Note, now
from cvtutor.answers.store import Store
from cvtutor.errors import InputError
from cvtutor.lesson import autosave as autosave_module
from cvtutor.lesson.autosave import Autosave
from cvtutor.lesson.experiments import Experiment, Runner
from cvtutor.lesson.inbox import Inbox
from tests.support.terminal import wait_until

FULL = OSError(errno.ENOSPC, "No space left on device")


class HookedStore(Store):
    """Calls `before_saving` where another thread could act, or the disk refuse."""

    def before_saving(self, item):
        pass

    def save(self, item):
        self.before_saving(item)
        super().save(item)


class Room:
    first_visit = False
    audience, place = "room", "/srv/room"

    def hand_in(self, answers):
        self.handed_in = answers.records


@pytest.fixture
def room():
    return Room()


@pytest.fixture
def autosave(monkeypatch, room):
    """Flushed only when the test says so."""
    monkeypatch.setattr(autosave_module, "SECONDS_BEFORE_SAVING", 3600)
    monkeypatch.setattr(autosave_module, "SECONDS_BEFORE_RETRYING", 3600)
    return Autosave(HookedStore(), room, lambda: None)


def note():
    return Note(step="card", page="card", question="Why?", text="Because.")


def refuse(kind):
    def before_saving(item):
        if isinstance(item, kind):
            raise FULL

    return before_saving


def test_a_key_typed_during_a_save_is_saved_by_the_next(autosave):
    autosave.draft("card", "card", {"text": "a"})
    autosave.store.before_saving = lambda item: autosave.draft("card", "card", {"text": "ab"})
    autosave.flush()
    del autosave.store.before_saving
    autosave.flush()
    assert [draft.fields for draft in Store().load().drafts] == [{"text": "ab"}]


def test_an_interrupted_save_is_still_owed(autosave):
    def interrupt(item):
        raise KeyboardInterrupt

    autosave.draft("card", "card", {"text": "a"})
    autosave.store.before_saving = interrupt
    with pytest.raises(KeyboardInterrupt):
        autosave.flush()
    assert [draft.fields for draft in autosave.unsaved()] == [{"text": "a"}]


def test_a_flush_during_an_answer_does_not_keep_it_from_the_instructor(autosave, room):
    autosave.store.before_saving = lambda item: autosave.flush()
    autosave.record(answer := note())
    autosave.flush()
    assert [record.id for record in room.handed_in] == [answer.id]


def test_an_answer_refused_during_a_flush_is_not_called_saved(autosave):
    def answer_meanwhile(item):
        autosave.store.before_saving = refuse(Note)
        autosave.record(note())

    autosave.draft("card", "card", {"text": "a"})
    autosave.store.before_saving = answer_meanwhile
    autosave.flush()
    assert FULL.strerror in autosave.trouble


def test_one_refusal_holds_up_nothing_else(autosave):
    autosave.draft("card", "card", {"text": "too large"})
    autosave.store.before_saving = refuse(Note)
    autosave.record(answer := note())
    autosave.store.before_saving = refuse(Draft)
    autosave.flush()
    assert [record.id for record in Store().load().records] == [answer.id]
    assert FULL.strerror in autosave.trouble


def test_drafts_and_answers_keep_their_order_across_copies_when_the_clock_goes_back(autosave):
    tomorrow = now() + timedelta(days=1)
    Store().save(Draft(step="card", page="card", copy="a", fields={"text": "old"}, at=tomorrow))
    Store().save(Note(step="card", page="card", question="?", text="old", at=tomorrow))
    autosave.record(note())
    autosave.draft("card", "card", {"text": "new"})
    autosave.flush()
    reopened = Autosave(Store(), None, lambda: None)
    assert reopened.answers.latest(Note).text == "Because."
    assert reopened.latest_draft("card", "card").fields == {"text": "new"}


def test_a_run_started_before_the_workers_death_is_noticed():
    inbox, died = Inbox(), threading.Event()
    inbox.on_post = died.set
    runner = Runner(inbox, print)

    def start():
        return runner.start(Experiment("", "linear", studies.settle("linear", reps=2)))

    runner.warm("linear", {})
    runner._process.kill()
    wait_until(died.is_set)
    assert "killed" in start().halted
    second = start()
    while second.running:
        inbox.take(wait=True)()
    runner.close()
    assert second.finished


def test_slow_work_that_crashes_still_answers():
    inbox, outcomes = Inbox(), []
    inbox.compute(lambda: 1 / 0, outcomes.append)
    wait_until(lambda: inbox.take(wait=False))()
    assert isinstance(outcomes[0], InputError)
