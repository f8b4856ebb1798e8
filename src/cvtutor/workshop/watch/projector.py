"""The state of the projected view, and what each of the instructor's keys does to it."""

import threading
import time
from collections.abc import Callable
from enum import Enum, IntEnum
from math import ceil
from typing import NamedTuple

from cvtutor.errors import InputError
from cvtutor.text import counted
from cvtutor.workshop.folder.agenda import Poll
from cvtutor.workshop.folder.holds import SECONDS_TO_LAPSE
from cvtutor.workshop.folder.layout import Folder
from cvtutor.workshop.report.room import Room, RoomReader
from cvtutor.workshop.watch import writings
from cvtutor.workshop.watch.holding import Holding
from cvtutor.workshop.watch.writings import Writing

SECONDS_BETWEEN_LOOKS = 0.5


class Tab(Enum):
    VOTES = "Votes"
    ROOM = "Room"
    REWRITES = "Rewrites"
    CARDS = "Cards"
    QUIZ = "Quiz"


class Disclosed(IntEnum):
    """How much of a question the room may see."""

    TURNOUT = 0
    VOTES = 1
    ANSWER = 2


class FolderReading(NamedTuple):
    """The result of reading the folder once."""

    room: Room
    chosen: list[Writing]
    trouble: str = ""


class Projector:
    """Decides what the room sees. It draws nothing itself."""

    def __init__(self, folder: Folder, *, names: bool = False) -> None:
        self.folder, self.agenda, self.names = folder, folder.agenda, names
        self.tab = Tab.VOTES
        self.notice = ""
        self.shows_marks = self.shows_quiz = self._asked_to_join = False
        self.rewrite_number = 0
        self.holding = Holding(folder)
        self._reader = RoomReader(folder)
        self._last_beat = time.monotonic()
        self._closed = threading.Event()
        self._chosen_poll: Poll | None = None  # None: follow the room
        self._released: Poll | None = None
        self._disclosed: dict[Poll, Disclosed] = {}
        self._keys: list[str] = []
        self._latest = FolderReading(self._reader.read(), [])
        self.look()
        self.catch_up()
        for poll in self.agenda.polls:
            if poll.name in self.agenda.plan.holds and not self.room.has_mostly_seen(poll):
                self._hold(poll)

    @property
    def follows_room(self) -> bool:
        return self._chosen_poll is None

    @property
    def poll(self) -> Poll | None:
        return self._chosen_poll or self.room.current_poll

    @property
    def shows_joining(self) -> bool:
        return self._asked_to_join or (self.tab is Tab.VOTES and self.poll is None)

    @property
    def disclosed(self) -> Disclosed:
        return self._disclosed.get(self.poll, Disclosed.TURNOUT) if self.poll else Disclosed.TURNOUT

    @property
    def rewrites(self) -> list[Writing]:
        return [writing for writing in self.chosen if not writing.card]

    @property
    def warning(self) -> str:
        return " ".join(
            f"The hold on {self.step_of(poll)} ends in {counted(ceil(minutes), 'minute')}. "
            "Press any key to keep it."
            for poll, minutes in self.holding.ending().items()
        )

    def step_of(self, poll: Poll) -> str:
        return f"step {self.agenda.number(poll.step.id)}"

    def attend(self) -> None:
        """Note that the instructor has pressed a key."""
        self.notice = ""
        self.holding.attend()

    def open(self, tab: Tab) -> None:
        self.tab, self._asked_to_join = tab, False

    def toggle_joining(self) -> None:
        self._asked_to_join = not self.shows_joining

    def move(self, by: int) -> None:
        self._asked_to_join = False
        if self.tab is Tab.VOTES and (polls := self.agenda.polls):
            here = polls.index(self.poll) if self.poll else min(0, -by)
            self._chosen_poll = polls[(here + by) % len(polls)]
        elif self.tab is Tab.REWRITES and self.rewrites:
            self.rewrite_number = (self.rewrite_number + by) % len(self.rewrites)
            self.shows_marks = False

    def follow(self) -> None:
        self._chosen_poll = None
        self.open(Tab.VOTES)

    def toggle(self, wanted: Disclosed) -> None:
        """Show or hide the votes or the answer. On other tabs, toggle the marks or the results."""
        if self.shows_joining:
            return
        if self.tab is Tab.REWRITES:
            self.shows_marks = not self.shows_marks
        elif self.tab is Tab.QUIZ:
            self.shows_quiz = not self.shows_quiz
        elif self.tab is Tab.VOTES and (poll := self.poll):
            self._disclosed[poll] = wanted if self.disclosed < wanted else Disclosed(wanted - 1)

    def toggle_hold(self) -> None:
        """Hold or release the question on screen. It stays on screen for the discussion."""
        if (poll := self._poll_on_show()) is None:
            self.follow()
            self.notice = "Find a question with the arrow keys, and then press h to hold it."
        elif poll in self.holding.held:
            self.release()
        elif not poll.can_be_held:
            self.notice = "Learners see this answer at once, so the question cannot be held."
        else:
            self._chosen_poll = poll
            self._hold(poll)

    def release(self) -> None:
        """Release the hold on screen. If there is none, show the next hold without releasing it."""
        if (poll := self._poll_on_show()) and poll in self.holding.held:
            self._chosen_poll = self._released = poll
            self.holding.release(poll)
        elif self.holding.held:
            self._chosen_poll = self.holding.held[0]
            self.open(Tab.VOTES)
            self.notice = "This is the next hold. Press r again to release it."

    def beat(self) -> None:
        """Renew the holds. The interface calls this, so that the holds expire if it freezes."""
        before, self._last_beat = self._last_beat, time.monotonic()
        if self.holding.held and self._last_beat - before > SECONDS_TO_LAPSE:
            self.notice = "Nobody was held while this window was stopped. The holds are on again."
        if ended := self.holding.beat(self.room):
            steps = " and ".join(map(self.step_of, ended))
            self.notice = (
                f"The hold on {steps} has ended. It timed out, or another window released it."
            )

    def look(self) -> bool:
        """Read the files that have changed, and return whether there were any."""
        before = self._latest
        try:
            room, keys = self._reader.read(), writings.chosen_keys(self.folder)
        except InputError as error:
            self._latest = before._replace(trouble=f"This view is not up to date: {error}")
            return self._latest != before
        if room is before.room and keys == self._keys and not before.trouble:
            return False
        self._keys, self._latest = keys, FolderReading(room, writings.chosen(room, keys))
        return True

    def catch_up(self) -> None:
        """Use the latest reading. The room changes only here, and never while a page is drawn."""
        self.room, self.chosen, self.trouble = self._latest
        self.rewrite_number = max(0, min(self.rewrite_number, len(self.rewrites) - 1))
        if (old := self._released) and old is self._chosen_poll and self._is_held_beyond(old):
            self._chosen_poll = self._released = None  # the room has reached the next hold

    def keep_looking(self, on_change: Callable[[], object]) -> None:
        """Read the folder repeatedly in a thread, and call `on_change` after each change."""

        def look_until_closed() -> None:
            while not self._closed.wait(SECONDS_BETWEEN_LOOKS):
                if self.look():
                    on_change()

        threading.Thread(target=look_until_closed, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self.holding.close()

    def _poll_on_show(self) -> Poll | None:
        return self.poll if self.tab is Tab.VOTES and not self.shows_joining else None

    def _is_held_beyond(self, poll: Poll) -> bool:
        return self.room.current_poll in self.holding.held and self.room.has_mostly_seen(poll)

    def _hold(self, poll: Poll) -> None:
        try:
            self.holding.hold(poll)
        except OSError as error:
            self.notice = f"The question could not be held: {error.strerror} in {self.folder.holds}"
