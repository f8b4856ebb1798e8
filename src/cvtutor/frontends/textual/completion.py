"""Completing the name of a file, as a shell does."""

import os
from itertools import islice
from typing import NamedTuple

MOST_ENTRIES = 20_000  # a larger folder is not completed, so that Tab never holds up the keys


class Completion(NamedTuple):
    text: str
    candidates: list[str]  # every name that could be meant; a folder's ends in a separator


def complete_path(typed: str) -> Completion:
    """Extend a path as far as all the matching names agree.

    Hidden files match only once their dot is typed. Letter case is ignored if nothing matches it.
    """
    start = os.path.basename(typed)  # noqa: PTH119 - Path would drop a final separator
    folder = typed[: len(typed) - len(start)]
    try:
        with os.scandir(os.path.expanduser(folder) or os.curdir) as listing:  # noqa: PTH111
            entries = list(islice(listing, MOST_ENTRIES + 1))
    except (OSError, ValueError):
        return Completion(typed, [])
    if len(entries) > MOST_ENTRIES:
        return Completion(typed, [])
    visible = [entry for entry in entries if start or not entry.name.startswith(".")]
    matches = [entry for entry in visible if entry.name.startswith(start)] or [
        entry for entry in visible if entry.name.lower().startswith(start.lower())
    ]
    names = sorted(entry.name + os.sep * os.path.isdir(entry) for entry in matches)  # noqa: PTH112
    shared = os.path.commonprefix(names)  # noqa: RUF071 - names, by their letters
    return Completion(folder + shared if len(shared) >= len(start) else typed, names)
