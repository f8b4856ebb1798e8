"""Saving as the learner goes, and holding on to whatever the disk refuses."""

import threading
from collections.abc import Callable, Mapping

from cvtutor.store.folder import Item, Store
from cvtutor.store.records import Draft, Position, Record, new_id
from cvtutor.tutor.workshop import Workshop

SECONDS_BEFORE_SAVING = 0.3
SECONDS_BEFORE_RETRYING = 5.0


class Journal:
    """Answers are saved at once. Drafts, the position and the hand-in follow on a timer thread,
    which keeps running when a stalled terminal has blocked the interface."""

    def __init__(self, store: Store, workshop: Workshop | None, wake: Callable[[], object]) -> None:
        self.store = store
        self.answers = store.load()
        self.trouble = ""  # why something is not saved yet
        self._workshop, self._wake = workshop, wake
        self._copy = new_id()
        self._waiting: dict[object, Item] = {}
        self._hand_in_due = False
        self._timer: threading.Timer | None = None
        self._flushing = threading.Lock()

    def record(self, record: Record) -> bool:
        """Whether it reached the disk. If not it still counts, and is tried again."""
        self.answers.records.append(record)
        self._hand_in_due = True
        try:
            self.store.save(record)
        except OSError as error:
            self.trouble = self._cannot_save(error)
            self._waiting[record.id] = record
            return False
        finally:
            self._flush_in(SECONDS_BEFORE_SAVING)
        return True

    def move(self, position: Position) -> None:
        self.answers.position = self._waiting["position"] = position
        self._hand_in_due = True
        self._flush_in(SECONDS_BEFORE_SAVING)

    def latest_draft(self, step: str, page: str) -> Draft | None:
        drafts = (d for d in self.answers.open_drafts() if (d.step, d.page) == (step, page))
        return max(drafts, key=lambda draft: draft.at, default=None)

    def draft(self, step: str, page: str, fields: Mapping[str, str]) -> None:
        """Carry on from the draft on screen. Empty fields close it."""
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
        draft = Draft(
            step=step, page=page, copy=self._copy, fields=dict(fields), continues=continues
        )
        self.answers.drafts = [*(d for d in drafts if d is not mine), draft]
        self._waiting[step, page] = draft
        self._flush_in(SECONDS_BEFORE_SAVING)

    def flush(self) -> None:
        with self._flushing:
            if timer := self._timer:
                timer.cancel()
            self._timer = None
            trouble = self._save_waiting() or self._hand_in()
        if trouble:
            self._flush_in(SECONDS_BEFORE_RETRYING)
        if trouble != self.trouble:
            self.trouble = trouble
            self._wake()

    def unsaved(self) -> list[Item]:
        return list(self._waiting.values())

    def _save_waiting(self) -> str:
        for key in list(self._waiting):
            item = self._waiting.pop(key)
            try:
                self.store.save(item)
            except OSError as error:
                self._waiting.setdefault(key, item)  # unless a newer one has arrived
                return self._cannot_save(error)
        return ""

    def _hand_in(self) -> str:
        if self._workshop and self._hand_in_due:
            self._hand_in_due = False
            try:  # from the disk, so that another running copy's answers are in it too
                self._workshop.hand_in(self.store.load().hand_in())
            except OSError as error:
                self._hand_in_due = True
                return f"Saved, but not handed in yet: {error.strerror} in the workshop's folder."
        return ""

    def _cannot_save(self, error: OSError) -> str:
        return f"Not saved: {error.strerror}. Your text is still here. Mend {self.store.folder}"

    def _flush_in(self, seconds: float) -> None:
        pending = self._timer
        if pending is None or pending.interval > seconds:
            self._timer = timer = threading.Timer(seconds, self.flush)
            timer.daemon = True
            timer.start()
