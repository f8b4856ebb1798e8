"""Writing to a terminal that may be slow, stalled or gone."""

import contextlib
import queue
import threading
from typing import TextIO


class BackgroundWriter:
    """Writes in a thread, so that keys are still taken and saved while the link is stalled."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self._unsent: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._send_forever, daemon=True).start()

    def write(self, text: str) -> None:
        self._unsent.put(text)

    def drain(self) -> None:
        self._unsent.join()

    def _send_forever(self) -> None:
        while True:
            text = self._unsent.get()
            with contextlib.suppress(OSError):  # closed: cvtutor.hangup takes it from here
                self._terminal.write(text)
                if self._unsent.empty():
                    self._terminal.flush()
            self._unsent.task_done()
