"""Which holds are on, and when a hold ends because the instructor is not there."""

import time

from cvtutor.workshop.folder.agenda import Poll
from cvtutor.workshop.folder.holds import Holder, HoldReader
from cvtutor.workshop.folder.layout import Folder
from cvtutor.workshop.report.room import Room

MINUTES_UNATTENDED = 15  # an SSH connection can stall for hours without closing
MINUTES_OF_WARNING = 3


class Holding:
    """The holds as one `watch` window sees them."""

    def __init__(self, folder: Folder) -> None:
        self._polls = folder.agenda.polls
        self._holder, self._reader = Holder(folder), HoldReader(folder)
        self._waited_since: dict[Poll, float] = {}
        self.held = self._find()

    def hold(self, poll: Poll) -> None:
        """Start a hold. Raise OSError if its file cannot be written."""
        self._holder.hold(*poll.key)
        self.held = self._find()

    def release(self, poll: Poll) -> None:
        self._holder.release(*poll.key)
        self.held = self._find()

    def attend(self) -> None:
        """Restart the timers, because the instructor has pressed a key."""
        self._waited_since.clear()

    def beat(self, room: Room) -> list[Poll]:
        """Renew the holds, and return those that timed out or that another window released.

        A timer runs only while a learner is waiting, so a hold can be set an hour ahead.
        """
        before, now = self.held, time.monotonic()
        waited_for = filter(room.waiting_for, before)
        self._waited_since = {poll: self._waited_since.get(poll, now) for poll in waited_for}
        for poll, minutes in self.ending().items():
            if minutes <= 0:
                self._holder.release(*poll.key)
        self._holder.beat()
        self.held = self._find()
        return [poll for poll in before if poll not in self.held]

    def ending(self) -> dict[Poll, float]:
        """Return the minutes left for each hold that is about to time out."""
        left = {
            poll: MINUTES_UNATTENDED - (time.monotonic() - since) / 60
            for poll, since in self._waited_since.items()
            if poll in self.held
        }
        return {poll: minutes for poll, minutes in left.items() if minutes <= MINUTES_OF_WARNING}

    def close(self) -> None:
        self._holder.release_all()

    def _find(self) -> list[Poll]:
        return [poll for poll in self._polls if self._reader.holds(*poll.key)]
