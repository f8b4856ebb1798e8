import os
import time

import pytest

from cvtutor.workshop import hold
from cvtutor.workshop.hold import MINUTES_UNATTENDED, SECONDS_TO_LAPSE, Holder, HoldReader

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
    monkeypatch.setattr(hold, "time", clock)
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


def test_an_unattended_watch_lets_go(folder, clock):
    holder = Holder(folder)
    holder.hold(*QUESTION)
    clock.passed += 60 * MINUTES_UNATTENDED + 1
    holder.beat()
    assert not list(folder.holds.iterdir())
