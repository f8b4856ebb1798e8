"""Asking a terminal to report clicks and the wheel, and nothing else.

Textual also asks for every movement of the mouse, which would send bytes over SSH while the
learner only reads. The modes are described under "Mouse Tracking" in xterm's Control Sequences.
"""

import sys

from textual.driver import Driver

CLICKS_ON, CLICKS_OFF = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"


class ClicksOnly(Driver):
    """A mixin for Textual's drivers."""

    def use_mouse(self, wanted: bool) -> None:
        """Take the mouse, or give it back to the terminal."""
        self._disable_mouse_support()
        self._mouse = wanted
        self._enable_mouse_support()

    def _enable_mouse_support(self) -> None:
        if self._mouse:
            self.write(CLICKS_ON)

    def _disable_mouse_support(self) -> None:
        if self._mouse:
            self.write(CLICKS_OFF)


if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver

    class ConsoleDriver(ClicksOnly, WindowsDriver):
        """Textual's Windows driver, without reports of mouse movement."""
