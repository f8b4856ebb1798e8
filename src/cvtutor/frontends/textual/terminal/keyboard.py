"""Splitting a terminal's input into keys, clicks and pastes, however the bytes arrive.

Textual's parser names each key. Left to cut the stream as well, it lets a pasted escape character
turn the text after it into key presses, and garbles an Esc that arrives with other keys.
"""

import codecs
import contextlib
import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESCAPE, _CTRL_C = "\x1b", "\x03"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_WHOLE = re.compile(
    r"""
      [^\x1b]+
    | \x1b\[M [^\x1b]{3}  # a click in the old encoding, whose position would be read as keys
    | \x1b\[ (?!M) (?: \[[A-E] | \d+\$ | [0-?]* [ -/]* [@-Z\\-~] )  # Linux console, rxvt, the rest
    | \x1bO [ -~]
    | \x1b [bf\x7f]  # Alt+B, Alt+F and Alt+Backspace, which edit by words
    """,
    re.VERBOSE,
)
_BEGUN = re.compile(r"\x1b(?:O|\[M[^\x1b]{0,2}|\[\[?[ -?]*)?")


class Keyboard:
    def __init__(self, encoding: str) -> None:
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode
        self._held = ""

    @property
    def undecided(self) -> bool:
        """Whether what came last could be either the Esc key or the start of another."""
        return bool(self._held) and not self._held.startswith(_PASTE_START)

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._decode(data)
        if text == _CTRL_C:  # the way out, even of a paste that never ends
            yield from self.flush()
        self._held += text
        while self._held:
            if self._held.startswith(_PASTE_START):
                if _PASTE_END not in self._held:
                    return
                pasted, _, self._held = self._held.partition(_PASTE_END)
                yield events.Paste(pasted.removeprefix(_PASTE_START))
            elif whole := _WHOLE.match(self._held):
                self._held = self._held[whole.end() :]
                with contextlib.suppress(ValueError, OverflowError):  # a code beyond Unicode
                    yield from XTermParser().feed(whole[0])  # nothing, for a key it does not know
            elif _BEGUN.fullmatch(self._held):
                return
            else:
                self._held = self._held.removeprefix(_ESCAPE)
                yield events.Key("escape", _ESCAPE)

    def flush(self) -> Iterator[Message]:
        """Stop waiting for the rest."""
        held, self._held = self._held, ""
        if held.startswith(_PASTE_START):
            yield events.Paste(held.removeprefix(_PASTE_START))
        elif held:
            yield events.Key("escape", _ESCAPE)
