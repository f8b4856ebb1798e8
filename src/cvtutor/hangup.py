"""Saving and exiting quickly when the terminal closes or a signal arrives."""

import contextlib
import os
import queue
import select
import signal
import sys
import threading
from collections.abc import Callable

SECONDS_TO_LEAVE = 2.0


class Guard:
    """On SIGHUP, SIGTERM or a closed terminal: save, ask the interface to leave, then end anyway.

    With no `leave` there is no terminal to restore: the process ends as soon as it has saved, and
    SIGINT stays the caller's. The work is done in a thread, because the main one may be waiting on
    a stalled link.
    """

    def __init__(
        self, save: Callable[[], object], leave: Callable[[], object] | None = None
    ) -> None:
        self.status = 0  # what to exit with: as a shell reports a signal, once there has been one
        self._save, self._leave = save, leave
        self._causes: queue.SimpleQueue[int] = queue.SimpleQueue()  # safe in a signal handler

    def start(self) -> None:
        threading.Thread(target=self._shut_down, daemon=True).start()
        numbers = [signal.SIGTERM, *([signal.SIGINT] if self._leave else [])]
        if sys.platform == "win32":
            numbers.append(signal.SIGBREAK)
        else:
            numbers.append(signal.SIGHUP)
            if sys.stdin.isatty():
                threading.Thread(target=self._watch_terminal, daemon=True).start()
        for number in numbers:
            signal.signal(number, self._on_signal)

    def _on_signal(self, number: int, frame: object) -> None:
        if sys.platform != "win32":  # a suspended job must not be stopped again on its way out
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        self._causes.put(number)

    def _shut_down(self) -> None:
        self.status = 128 + self._causes.get()
        deadline = threading.Timer(SECONDS_TO_LEAVE, os._exit, [self.status])
        deadline.daemon = True
        deadline.start()
        self._save()
        if self._leave is None:
            os._exit(self.status)
        with contextlib.suppress(RuntimeError):  # it has left already
            self._leave()

    def _watch_terminal(self) -> None:
        """Wait for the terminal to close. SIGHUP goes to the shell, which may not pass it on."""
        poll = select.poll()
        poll.register(sys.stdin, select.POLLHUP)
        if any(events & (select.POLLHUP | select.POLLERR) for _, events in poll.poll()):
            nowhere = os.open(os.devnull, os.O_WRONLY)
            for output in (1, 2):  # so that printing the last message does not fail
                os.dup2(nowhere, output)
            self._causes.put(signal.SIGHUP)
