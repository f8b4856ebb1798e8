"""The threads behind the screen, caught at their most awkward moments."""

import errno
import threading

import pytest

from cvtutor import studies
from cvtutor.errors import InputError
from cvtutor.store.folder import Store
from cvtutor.store.records import Draft, Note
from cvtutor.tutor import journal as journal_module
from cvtutor.tutor.inbox import Inbox
from cvtutor.tutor.journal import Journal
from cvtutor.tutor.runner import Experiment, Runner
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
    def hand_in(self, answers):
        self.handed_in = answers.records


@pytest.fixture
def room():
    return Room()


@pytest.fixture
def journal(monkeypatch, room):
    """Flushed only when the test says so."""
    monkeypatch.setattr(journal_module, "SECONDS_BEFORE_SAVING", 3600)
    monkeypatch.setattr(journal_module, "SECONDS_BEFORE_RETRYING", 3600)
    return Journal(HookedStore(), room, lambda: None)


def note():
    return Note(step="card", page="card", question="Why?", text="Because.")


def refuse(kind):
    def before_saving(item):
        if isinstance(item, kind):
            raise FULL

    return before_saving


def test_a_key_typed_during_a_save_is_saved_by_the_next(journal):
    journal.draft("card", "card", {"text": "a"})
    journal.store.before_saving = lambda item: journal.draft("card", "card", {"text": "ab"})
    journal.flush()
    del journal.store.before_saving
    journal.flush()
    assert [draft.fields for draft in Store().load().drafts] == [{"text": "ab"}]


def test_an_interrupted_save_is_still_owed(journal):
    def interrupt(item):
        raise KeyboardInterrupt

    journal.draft("card", "card", {"text": "a"})
    journal.store.before_saving = interrupt
    with pytest.raises(KeyboardInterrupt):
        journal.flush()
    assert [draft.fields for draft in journal.unsaved()] == [{"text": "a"}]


def test_a_flush_during_an_answer_does_not_keep_it_from_the_instructor(journal, room):
    journal.store.before_saving = lambda item: journal.flush()
    journal.record(answer := note())
    journal.flush()
    assert room.handed_in == [answer]


def test_an_answer_refused_during_a_flush_is_not_called_saved(journal):
    def answer_meanwhile(item):
        journal.store.before_saving = refuse(Note)
        journal.record(note())

    journal.draft("card", "card", {"text": "a"})
    journal.store.before_saving = answer_meanwhile
    journal.flush()
    assert FULL.strerror in journal.trouble


def test_one_refusal_holds_up_nothing_else(journal):
    journal.draft("card", "card", {"text": "too large"})
    journal.store.before_saving = refuse(Note)
    journal.record(answer := note())
    journal.store.before_saving = refuse(Draft)
    journal.flush()
    assert Store().load().records == [answer]
    assert FULL.strerror in journal.trouble


def test_a_run_started_before_the_workers_death_is_noticed():
    inbox, died = Inbox(), threading.Event()
    inbox.on_post = died.set
    runner = Runner(inbox, print)

    def start():
        return runner.start(Experiment("", "linear", studies.settle("linear", reps=2)))

    runner.warm("linear")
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
