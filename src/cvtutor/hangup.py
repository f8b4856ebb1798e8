"""Ending promptly, with everything saved, when the terminal goes or the system asks."""

import contextlib
import os
import queue
import select
import signal
import sys
import threading
from collections.abc import Callable

SECONDS_TO_LEAVE = 1.5


def guard(save: Callable[[], object], leave: Callable[[], object] | None = None) -> None:
    """On SIGHUP, SIGTERM or a closed terminal: save, ask the interface to leave, then end anyway.

    The work is done in a thread, because the main one may be blocked writing to a stalled link.
    """
    causes: queue.SimpleQueue[int] = queue.SimpleQueue()  # safe to use in a signal handler

    def shut_down() -> None:
        cause = causes.get()
        deadline = threading.Timer(SECONDS_TO_LEAVE, os._exit, [128 + cause])
        deadline.daemon = True
        deadline.start()
        save()
        if leave and cause == signal.SIGTERM:  # the terminal is still there to be restored
            with contextlib.suppress(RuntimeError):
                leave()
        else:
            os._exit(128 + cause)

    def watch_terminal() -> None:
        poll = select.poll()
        poll.register(sys.stdin, select.POLLHUP)
        if any(events & (select.POLLHUP | select.POLLERR) for _, events in poll.poll()):
            causes.put(signal.SIGHUP)

    threading.Thread(target=shut_down, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda number, frame: causes.put(number))
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, lambda number, frame: causes.put(number))
        if sys.stdin and sys.stdin.isatty():
            threading.Thread(target=watch_terminal, daemon=True).start()
