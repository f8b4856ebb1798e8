"""The texts that learners wrote. A text is projected only after the instructor chooses it."""

import json
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from cvtutor.answers.atomic import write_atomically
from cvtutor.render.blocks import Quote
from cvtutor.text import shorten
from cvtutor.workshop.folder.layout import Folder
from cvtutor.workshop.report.learners import MarkedRewrite
from cvtutor.workshop.report.room import Room

_LONGEST_SHOWN = 700  # characters; the report has the rest


class Writing(NamedTuple):
    """One learner's rewrites from before and after the lesson, or one closing card."""

    before: MarkedRewrite | None = None
    after: MarkedRewrite | None = None
    card: str = ""

    @property
    def marked(self) -> MarkedRewrite | None:
        """The rewrite whose marks are shown."""
        return self.after or self.before

    @property
    def key(self) -> str:
        """A hash of the words, so that an edited text needs to be chosen again."""
        texts = [attempt and attempt.text for attempt in (self.before, self.after)]
        return sha256(json.dumps([*texts, self.card]).encode()).hexdigest()

    def quotes(self) -> list[Quote]:
        parts = {
            "Before the lesson": self.before and self.before.text,
            "After the lesson": self.after and self.after.text,
            "A closing card": self.card,
        }
        return [
            Quote(label, shorten(text, _LONGEST_SHOWN)) for label, text in parts.items() if text
        ]


def on_offer(room: Room) -> list[Writing]:
    """Return each learner's latest texts, in an order that does not reveal who wrote them."""
    rewrites = [Writing(w.before, w.latest) for w in room.learners if w.before or w.latest]
    return [*sorted(rewrites, key=lambda w: w.key), *(Writing(card=card) for card in room.cards)]


def chosen_keys(folder: Folder) -> list[str]:
    try:
        return folder.projected.read_text("ascii", "replace").split()
    except OSError:
        return []


def chosen(room: Room, keys: Sequence[str]) -> list[Writing]:
    found = {writing.key: writing for writing in _every_version(room)} if keys else {}
    return [found[key] for key in keys if key in found]


def choose(folder: Folder, keys: Sequence[str]) -> None:
    write_atomically(folder.projected, "\n".join(keys).encode())


def _every_version(room: Room) -> Iterator[Writing]:
    """Yield earlier rewrites too, so that one stays on screen while its author improves it."""
    for learner in room.learners:
        yield from (Writing(learner.before, after) for after in (None, *learner.rewrites))
    yield from (Writing(card=card) for card in room.cards)
