"""Shortening the escape codes that are sent to a terminal.

Textual spells out every style before each run of text, and resets it after. In true colour that
is forty bytes a run, and most of a plot.
"""

import re
from functools import cache
from typing import NamedTuple

_STYLE = re.compile(r"\x1b\[([\d;]*)m")
_CODE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
_MOVE = r"\x1b\[\d+;\d+H"
_ONLY_MOVES = re.compile(rf"(?:{_MOVE}|\n)*")
_WASTED_MOVES = re.compile(rf"(?:{_MOVE}|\n)+(?={_MOVE})")


class Pen(NamedTuple):
    effects: str = ""  # bold, reverse video and so on
    ink: str = ""
    paper: str = ""


def compress(frame: str) -> str:
    """Return the frame with only the changes of style. Each of its styles must be complete."""
    first, *rest = _STYLE.split(_WASTED_MOVES.sub("", frame))
    held, parts = Pen(), [first]
    for codes, text in zip(rest[::2], rest[1::2], strict=True):
        if not _ONLY_MOVES.fullmatch(text):
            wanted = _pen(codes)
            if not (wanted.effects or text.strip(" ")):  # spaces look the same in any ink
                wanted = wanted._replace(ink=held.ink)
            parts.append(_change(held, wanted))
            held = wanted
        parts.append(text)
    return "".join(parts) + _change(held, Pen())


@cache
def _pen(style: str) -> Pen:
    codes = _CODE.findall(style)
    ink = [code for code in codes if re.match(r"[39]\d", code)]
    paper = [code for code in codes if re.match(r"(?:4|10)\d", code)]
    effects = [code for code in codes if code not in ("0", *ink, *paper)]
    return Pen(";".join(effects), ";".join(ink), ";".join(paper))


@cache
def _change(old: Pen, new: Pen) -> str:
    changes = [now for was, now in zip(old, new, strict=True) if now != was]
    if "" in changes or old.effects not in ("", new.effects):  # only a reset takes things away
        changes = ["0", *filter(None, new)]
    return f"\x1b[{';'.join(changes)}m" if changes else ""
