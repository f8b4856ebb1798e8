"""Saving answers as the learner works, and retrying whatever could not be written."""

import threading
from collections.abc import Callable, Mapping, Sequence

from msgspec import structs

from cvtutor.answers.records import OLD_SWITCH, Draft, Position, Record, Sharing, new_id
from cvtutor.answers.store import Item, Store
from cvtutor.answers.withdrawal import withdraw
from cvtutor.lesson.workshop_protocol import Workshop

SECONDS_BEFORE_SAVING = 0.3
SECONDS_BEFORE_RETRYING = 2.0


class Autosave:
    """Saves each answer at once.

    Drafts, the position and the hand-in are written a little later by a timer thread, so that
    typing never waits for the disk.
    """

    def __init__(self, store: Store, workshop: Workshop | None, wake: Callable[[], object]) -> None:
        self.store = store
        self.answers = store.load()
        self.trouble = ""  # why something is not saved yet
        self._workshop, self._wake = workshop, wake
        self._copy = new_id()
        self._waiting: dict[object, Item] = {}
        self._hand_in_due = False
        self._timer: threading.Timer | None = None
        self._flushing = threading.Lock()  # one flush at a time, so old never overwrites new
        self._changing = threading.RLock()  # guards what waits, the timer and the trouble
        self.opening_notice = self._end_outdated_consent()

    def record(self, record: Record) -> bool:
        """Save a record and return whether that worked. If not, it is kept and tried again."""
        if record.private and self._workshop:
            record = structs.replace(record, saved_in=self._workshop.audience)
        self.store.load()  # so that this comes after what another running copy has saved
        record = self.store.stamped(record)
        self.answers.records.append(record)
        try:
            self.store.save(record)
        except OSError as error:
            with self._changing:
                self.trouble = self._cannot_save(error)
                self._save_soon(record.id, record)
            return False
        self._hand_in_due = True  # only now, or a flush could hand in the folder without it
        self._flush_in(SECONDS_BEFORE_SAVING)
        return True

    def stop_sharing(self, consents: Sequence[Sharing]) -> str:
        """End these consents, clean their hand-ins, and return a message for the learner."""
        refusals = [consent.withdrawn() for consent in consents]
        for refusal in refusals:
            self.record(refusal)
        self.flush()
        with self._flushing:  # or a hand-in that is being written would restore the records
            return withdraw(self.store, refusals)

    def move(self, position: Position) -> None:
        """Save the place to resume from."""
        typed = self.store.name if self.store.name != self.store.learner else self.answers.name
        self.answers.position = position = self.store.stamped(structs.replace(position, name=typed))
        self._save_soon("position", position)

    def latest_draft(self, step: str, page: str) -> Draft | None:
        drafts = (d for d in self.answers.open_drafts() if (d.step, d.page) == (step, page))
        return max(drafts, key=lambda draft: draft.recency, default=None)

    def draft(self, step: str, page: str, fields: Mapping[str, str]) -> None:
        """Save a new version of the draft on this page. Empty fields close the draft."""
        drafts = self.answers.drafts
        mine = next(
            (d for d in drafts if (d.copy, d.step, d.page) == (self._copy, step, page)), None
        )
        shown = self.latest_draft(step, page)
        if not (shown or any(fields.values())):
            return
        continues = dict(mine.continues) if mine else {}
        if shown and shown is not mine and not (mine and mine.fields):
            continues[shown.copy] = shown.at
        draft = self.store.stamped(
            Draft(step=step, page=page, copy=self._copy, fields=dict(fields), continues=continues)
        )
        self.answers.drafts = [*(d for d in drafts if d is not mine), draft]
        self._save_soon((step, page), draft)

    def flush(self) -> None:
        """Write everything that is waiting, and then the hand-in."""
        with self._flushing:
            with self._changing:
                if self._timer:
                    self._timer.cancel()
                self._timer, before = None, self.trouble
            trouble = self._save_waiting() or self._hand_in()
            with self._changing:
                if self.trouble == before:  # or else an answer was refused in the meantime
                    self.trouble = trouble
        if trouble:
            self._flush_in(SECONDS_BEFORE_RETRYING)
        if trouble != before:
            self._wake()

    def unsaved(self) -> list[Item]:
        with self._changing:
            return list(self._waiting.values())

    def _end_outdated_consent(self) -> str:
        """End any consent that may have been meant for someone else, and return a notice."""
        notice, workshop = "", self._workshop
        if consent := self.answers.consent(OLD_SWITCH):
            notice = f"You now share with one workshop at a time. {self.stop_sharing([consent])}"
        # The folder has lost the hand-in, so it may have been made again for another class.
        if workshop and workshop.first_visit:
            for consent in self.answers.consents():
                if consent.audience == workshop.audience:
                    self.record(consent.withdrawn())
        return notice

    def _save_soon(self, key: object, item: Item) -> None:
        with self._changing:
            self._waiting[key] = item
        self._flush_in(SECONDS_BEFORE_SAVING)

    def _save_waiting(self) -> str:
        """Try to write each waiting item, and return a message if any could not be written."""
        trouble = ""
        with self._changing:
            waiting = dict(self._waiting)
        for key, item in waiting.items():
            try:
                self.store.save(item)
            except OSError as error:
                trouble = self._cannot_save(error)
                continue
            if not isinstance(item, Draft):
                self._hand_in_due = True
            with self._changing:
                if self._waiting[key] is item:  # unless a newer one has arrived
                    del self._waiting[key]
        return trouble

    def _hand_in(self) -> str:
        if self._workshop and self._hand_in_due:
            self._hand_in_due = False
            try:  # from the disk, so that another running copy's answers are in it too
                self._workshop.hand_in(self.store.load())
            except OSError as error:
                self._hand_in_due = True
                return f"Your answers are saved, but not handed in yet: {error.strerror}."
        return ""

    def _cannot_save(self, error: OSError) -> str:
        return f"Not saved: {error.strerror}. Your text is still here. Check {self.store.folder}"

    def _flush_in(self, seconds: float) -> None:
        """Schedule a flush. An earlier one is never delayed, so constant typing is saved too."""
        with self._changing:
            if self._timer and self._timer.interval <= seconds:
                return
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(seconds, self.flush)
            self._timer.daemon = True
            self._timer.start()
