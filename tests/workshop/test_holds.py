import os
import time

import pytest

from cvtutor.answers.records import Shown
from cvtutor.workshop.folder import holds
from cvtutor.workshop.folder.holds import SECONDS_TO_LAPSE, Holder, HoldReader
from cvtutor.workshop.watch import holding
from cvtutor.workshop.watch.holding import MINUTES_OF_WARNING, MINUTES_UNATTENDED
from cvtutor.workshop.watch.projector import Projector, Tab
from tests.workshop.helpers import AGENDA, guess, lesson, poll, read, send

QUESTION = ("correlation", "guess")


class Clock:
    def __init__(self):
        self.passed, self._start = 0.0, time.time()

    def time(self):
        return self._start + self.passed

    def monotonic(self):
        return self.passed


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(holds, "time", clock)
    return clock


def touch(folder, when):
    os.utime(folder.holds / ".".join(QUESTION), (when, when))


def test_a_hold_covers_one_question_until_it_is_released(folder):
    holder, reader = Holder(folder), HoldReader(folder)
    holder.hold(*QUESTION)
    assert reader.holds(*QUESTION) and not reader.holds("coverage", "guess")
    holder.release_all()
    assert not reader.holds(*QUESTION)


@pytest.mark.parametrize("lead", [-3600, 0, 3600])
def test_a_hold_lasts_while_it_is_touched_whatever_the_folders_clock_says(folder, clock, lead):
    Holder(folder).hold(*QUESTION)
    reader = HoldReader(folder, lead)
    for _ in range(3):
        touch(folder, clock.time() + lead)
        clock.passed += SECONDS_TO_LAPSE - 1
        assert reader.holds(*QUESTION)
    clock.passed += 2
    assert not reader.holds(*QUESTION)
    assert not HoldReader(folder, lead).holds(*QUESTION)  # nor does a latecomer wait


def test_a_hold_dated_in_the_future_still_lapses(folder, clock):
    Holder(folder).hold(*QUESTION)
    touch(folder, clock.time() + 86_400)
    reader = HoldReader(folder)
    assert reader.holds(*QUESTION)
    clock.passed += SECONDS_TO_LAPSE + 1
    assert not reader.holds(*QUESTION)


def test_a_beat_renews_a_hold_unless_another_window_released_it(folder):
    holder = Holder(folder)
    holder.hold(*QUESTION)
    touch(folder, 0)
    holder.beat()
    assert HoldReader(folder).holds(*QUESTION)
    Holder(folder).release(*QUESTION)
    holder.beat()
    assert not HoldReader(folder).holds(*QUESTION)


def held(projector):
    return [poll.name for poll in projector.holding.held]


def test_the_plans_holds_are_on_from_the_start_unless_the_room_is_past_them(folder):
    projector = Projector(folder)
    assert held(projector) == list(AGENDA.plan.holds) and HoldReader(folder).holds(*QUESTION)
    projector.close()
    send(folder, "ann", guess(0.5), Shown(step="correlation", page="guess"))
    assert held(Projector(folder)) == list(AGENDA.plan.holds[1:])


def test_a_hold_is_released_alone_and_only_while_it_is_on_show(folder):
    projector, (first, *later) = Projector(folder), AGENDA.plan.holds
    projector.open(Tab.ROOM)
    projector.release()
    assert (projector.poll.name, held(projector)) == (first, [first, *later])
    for _ in range(2):  # as when a key bounces
        projector.release()
        assert later and held(projector) == later


def test_the_view_stays_on_a_released_question_until_the_room_reaches_the_next_hold(folder):
    projector, (first, second) = Projector(folder), AGENDA.plan.holds[:2]
    seen = guess(0.5), Shown(step="correlation", page="guess")
    projector.release(), projector.release()
    for place, on_show in (QUESTION, first), (tuple(second.split(".")), second):
        send(folder, "ann", *seen, at=place)
        projector.look(), projector.catch_up()
        assert projector.poll.name == on_show


def test_a_hold_lapses_only_with_learners_waiting_and_after_a_warning(folder, monkeypatch):
    def wait(minutes):
        projector.beat()
        clock.passed += 60 * minutes
        projector.beat()

    monkeypatch.setattr(holding, "time", clock := Clock())
    projector, (_, *later) = Projector(folder), AGENDA.plan.holds
    wait(60)
    assert "correlation.guess" in held(projector) and not projector.warning
    send(folder, "ann", guess(0.5), at=QUESTION)
    projector.look(), projector.catch_up()
    step = f"step {AGENDA.number('correlation')}"
    for _ in range(2):
        projector.attend()
        assert not projector.warning
        wait(MINUTES_UNATTENDED - MINUTES_OF_WARNING)
        assert f"{step} ends in {MINUTES_OF_WARNING} minutes" in projector.warning
    wait(MINUTES_OF_WARNING)
    assert held(projector) == later and f"{step} has ended" in projector.notice


def test_the_instructor_hears_of_a_lapse_while_watch_was_stopped(folder, monkeypatch):
    monkeypatch.setattr("cvtutor.workshop.watch.projector.time", clock := Clock())
    projector = Projector(folder)
    clock.passed += SECONDS_TO_LAPSE + 1
    projector.beat()
    assert "Nobody was held" in projector.notice


def test_a_second_vote_counts_after_a_reconnect_and_skipping_shows_the_result(folder):
    Holder(folder).hold("folds", "count")
    tutor = lesson(folder, "folds")
    while tutor.view().body.ask:
        tutor.submit({"choice": "1"})
    tutor.close()
    assert read(folder).waiting_for(poll("folds.count")) == 1
    tutor = lesson(folder)
    assert tutor.act("v")
    while tutor.view().body.ask:
        tutor.submit({"choice": "2"})
    assert tutor.view().body.picture is None
    tutor.skip()
    assert tutor.view().body.picture
    tutor.close()
    room = read(folder)
    assert room.tallies[poll("folds.count")].changed == 1
    assert room.waiting_for(poll("folds.count")) == 0
