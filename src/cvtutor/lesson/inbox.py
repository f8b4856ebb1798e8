"""A queue of jobs from background threads, so that only one thread changes the lesson's state."""

import contextlib
import queue
import threading
from collections.abc import Callable
from typing import TypeVar

from cvtutor.errors import InputError

T = TypeVar("T")
Job = Callable[[], object]
_SECONDS_AT_A_STRETCH = 0.2  # on Windows, Ctrl+C does not end a wait


class Inbox:
    def __init__(self) -> None:
        self.on_post: Callable[[], object] = lambda: None  # a front end's wake-up call
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()

    def post(self, job: Job = lambda: None) -> None:
        self._jobs.put(job)
        self.on_post()

    def take(self, wait: bool) -> Job | None:
        while True:
            with contextlib.suppress(queue.Empty):
                return self._jobs.get(block=wait, timeout=_SECONDS_AT_A_STRETCH)
            if not wait:
                return None

    def compute(self, work: Callable[[], T], then: Callable[[T | InputError], object]) -> None:
        """Do slow work in a thread, and then post its result or its error."""

        def run() -> None:
            outcome: T | InputError
            try:
                outcome = work()
            except InputError as error:
                outcome = error
            except Exception as error:  # otherwise the screen would wait for ever
                outcome = InputError(f"That failed: {str(error) or type(error).__name__}")
            self.post(lambda: then(outcome))

        threading.Thread(target=run, daemon=True).start()
