"""Removing a learner's private records from the hand-ins that they have already made."""

import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from cvtutor.answers.atomic import open_untrusted, write_atomically
from cvtutor.answers.enrolment import enrolments
from cvtutor.answers.history import Answers, decode, encode
from cvtutor.answers.records import OLD_SWITCH, Sharing
from cvtutor.answers.store import LARGEST_FILE, Store
from cvtutor.errors import InputError

_UNKNOWN_PLACE = "a workshop that you joined earlier"


def withdraw(store: Store, refusals: Sequence[Sharing]) -> str:
    """Clean the hand-ins of the audiences that were refused, and say what happened."""
    by_audience = {refusal.audience: refusal for refusal in refusals}
    # Each workshop counts as unreached until its hand-in has been found.
    unreached = {refusal.audience: refusal.place for refusal in refusals if refusal.place}
    unreadable = []
    for place, hand_in in _hand_ins(store):
        try:
            unreached.pop(_remove_private(hand_in, by_audience), None)
        except (OSError, InputError):
            unreadable.append(place)
    # The old switch did not name its workshops, so any hand-in could have used it.
    places = {*unreached.values(), *(unreadable if OLD_SWITCH in by_audience else ())}
    if places:
        return (
            f"Sharing is off, but what you shared may remain in {' and '.join(sorted(places))}. "
            "To remove it, join again with --workshop."
        )
    return "Sharing is off. Your own work has been removed from your hand-in."


def _hand_ins(store: Store) -> Iterator[tuple[str, Path | None]]:
    """Yield each workshop folder that the learner has joined, and their file there if known."""
    for enrolment in enrolments(store.learner, store.home):
        try:
            if (name := enrolment.hand_in_name()) is None:
                continue
            addresses = enrolment.addresses()
        except OSError:
            name, addresses = "", []
        if not addresses:
            yield _UNKNOWN_PLACE, None
        for address in addresses:
            yield str(address.parent), address / name


def _remove_private(hand_in: Path | None, refusals: dict[str, Sharing]) -> str:
    """Rewrite the hand-in if its audience was refused, and return that audience.

    No newer answer is added, and the file keeps its format so that its instructor can read it.
    """
    if hand_in is None:
        raise FileNotFoundError
    with open(hand_in, "rb", opener=open_untrusted) as file:
        answers = decode(file.read(LARGEST_FILE) or b"", Answers)
    audience = answers.audience or OLD_SWITCH
    if audience in refusals and answers.consent(audience):
        answers.records.append(refusals[audience])
        mode = stat.S_IMODE(hand_in.stat().st_mode)
        write_atomically(hand_in, encode(answers.hand_in(audience)), mode)
    return audience
