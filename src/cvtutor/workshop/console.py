"""The instructor's controls, with no drawing in them: what is on show, and what is held."""

import threading
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from cvtutor.errors import InputError
from cvtutor.workshop import plan
from cvtutor.workshop.folder import Folder
from cvtutor.workshop.hold import Holder, HoldReader
from cvtutor.workshop.learners import Learner
from cvtutor.workshop.room import Room, RoomReader

SECONDS_BETWEEN_LOOKS = 0.5


class Tab(Enum):
    VOTES = "Votes"
    ROOM = "Room"
    REWRITES = "Rewrites"
    CARDS = "Cards"


class Sighting(NamedTuple):
    room: Room
    trouble: str = ""


class Console:
    def __init__(self, folder: Folder, *, names: bool = False) -> None:
        self.folder, self.names = folder, names
        self.tab = Tab.VOTES
        self.notice = ""
        self._reader, self._holder = RoomReader(folder), Holder(folder)
        self._holds = HoldReader(folder)
        self._closed = threading.Event()
        self._chosen_poll: plan.Poll | None = None  # None: follow the room
        self._chosen_author = ""  # by file, so that new rewrites do not move the one on show
        self._answer_choices: dict[plan.Poll, bool] = {}
        self.shows_marks = False
        self.sighting = self._latest = Sighting(self._reader.read())
        self.held = self._find_holds()

    @property
    def room(self) -> Room:
        return self.sighting.room

    @property
    def follows_room(self) -> bool:
        return self._chosen_poll is None

    @property
    def poll(self) -> plan.Poll:
        return self._chosen_poll or self.room.current_poll

    @property
    def shows_answer(self) -> bool:
        """Unless the instructor says otherwise, only once nobody could still be swayed by it."""
        poll = self.poll
        is_over = self.room.has_moved_past(poll) and poll not in self.held
        return self._answer_choices.get(poll, is_over)

    def author(self) -> Learner | None:
        authors = self.room.authors
        chosen = next((a for a in authors if a.file == self._chosen_author), None)
        if chosen is None and authors:
            chosen, self._chosen_author = authors[0], authors[0].file
        return chosen

    def attend(self) -> None:
        """A key was pressed."""
        self.notice = ""
        self._holder.attend()

    def move(self, by: int) -> None:
        if self.tab is Tab.VOTES:
            polls = plan.polls()
            self._chosen_poll = polls[(polls.index(self.poll) + by) % len(polls)]
        elif self.tab is Tab.REWRITES and (author := self.author()):
            files = [other.file for other in self.room.authors]
            self._chosen_author = files[(files.index(author.file) + by) % len(files)]
            self.shows_marks = False

    def follow(self) -> None:
        self._chosen_poll = None

    def toggle_answer(self) -> None:
        if self.tab is Tab.REWRITES:
            self.shows_marks = not self.shows_marks
        elif self.tab is Tab.VOTES:
            self._answer_choices[self.poll] = not self.shows_answer

    def toggle_hold(self) -> None:
        """The question stays on show, since the room is about to discuss it."""
        self.tab = Tab.VOTES
        poll = self._chosen_poll = self.poll
        try:
            (self._holder.release if poll in self.held else self._holder.hold)(*poll.key)
        except OSError as error:
            self.notice = f"Cannot hold the room: {error.strerror} in {self.folder.holds}"
        self.held = self._find_holds()

    def release_all(self) -> None:
        for poll in self.held:
            self._holder.release(*poll.key)
        self.held = self._find_holds()

    def beat(self) -> bool:
        """Keep the holds alive, and say whether any has come or gone.

        The interface calls this itself, so that holds lapse if it freezes.
        """
        self._holder.beat()
        before, self.held = self.held, self._find_holds()
        return self.held != before

    def look(self) -> bool:
        """Read whatever has changed, and say whether anything has."""
        before = self._latest
        try:
            self._latest = Sighting(self._reader.read())
        except InputError as error:
            self._latest = Sighting(before.room, f"Not up to date: {error}")
        return self._latest != before

    def catch_up(self) -> None:
        """Take in the last look. The room changes only here, so never under a half-drawn page."""
        self.sighting = self._latest

    def keep_looking(self, on_change: Callable[[], object]) -> None:
        def look_until_closed() -> None:
            while not self._closed.wait(SECONDS_BETWEEN_LOOKS):
                if self.look():
                    on_change()

        threading.Thread(target=look_until_closed, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._holder.release_all()

    def _find_holds(self) -> list[plan.Poll]:
        return [poll for poll in plan.polls() if self._holds.holds(*poll.key)]
