"""Screens whose answer takes time to compute, such as those that read a learner's file."""

import os
from collections.abc import Callable
from typing import TypeVar

from cvtutor.errors import InputError
from cvtutor.lesson.screens.base import P, PageScreen
from cvtutor.lesson.view import Move, Progress, Turn

T = TypeVar("T")


class SlowScreen(PageScreen[P]):
    """A screen that works in the background, so that keys never wait."""

    progress: Progress | None = None

    def compute(self, doing: str, work: Callable[[], T], then: Callable[[T], object]) -> Move:
        """Start `work`, and pass its result to `then`. `doing` is shown in the meantime."""

        def finish(outcome: T | InputError) -> None:
            self.progress = None
            if isinstance(outcome, InputError):
                self.error = outcome
            else:
                self.phase += 1
                then(outcome)

        if not self.progress:
            self.progress = Progress(None, doing)
            self.session.inbox.compute(work, finish)
        return Turn.STAY


def typed_path(typed: str) -> str:
    """Clean up a path that was typed or dragged in, as a shell would: quotes, `~` and spaces."""
    path = os.path.expanduser(typed.strip().strip("'\""))  # noqa: PTH111 - Path's raises on ~nobody
    if os.sep == "/" and not os.path.lexists(path):
        path = path.replace("\\ ", " ")
    return "./-" if path == "-" else path  # standard input is the keyboard here
