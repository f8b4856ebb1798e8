"""Blocks as lines that read well aloud: plots in words, and each cell beside its heading."""

import textwrap
from collections.abc import Iterator, Sequence

from cvtutor.render.blocks import (
    Block,
    Checklist,
    Code,
    Dial,
    Pair,
    Picture,
    Prose,
    Quote,
    Remark,
    Table,
    Verdict,
)
from cvtutor.render.prose import paragraphs

WIDTH = 74  # short of 80, since ASCII spells some characters with three


def wrap(text: str, lead: str = "") -> str:
    hang = " " * len(lead)
    return "\n".join(
        textwrap.fill(
            line,
            WIDTH,
            initial_indent=hang if number else lead,
            subsequent_indent=hang,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for number, line in enumerate(text.split("\n"))
    )


def passages(block: Block) -> Iterator[str]:
    match block:
        case Prose() | Verdict():
            for paragraph in paragraphs(block.text):
                words = "".join(phrase.text for phrase in paragraph.phrases)
                yield wrap(words, "- " if paragraph.bullet else "")
        case Remark() if block.text:
            yield wrap(block.text)
        case Quote():
            label = f"{block.label.rstrip('.')}:\n" if block.label else ""
            text = "".join(f"[[{part}]]" if marked else part for part, marked in block.parts())
            yield label + wrap(text, "    ")
        case Pair():
            yield from passages(block.left)
            yield from passages(block.right)
        case Table():
            yield "\n".join(wrap(_row(block.rows[0], row), "- ") for row in block.rows[1:])
        case Checklist():
            yield "\n".join(wrap(f"{c.label}: {c.verdict}. {c.detail}", "- ") for c in block.checks)
        case Code():
            yield block.text.rstrip()
        case Dial():
            yield f"{block.label}: {block.shown}."
        case Picture():
            from cvtutor.render import plots  # most commands draw none

            yield wrap(plots.describe(block.plots, block.data))


def _row(header: Sequence[str], row: Sequence[str]) -> str:
    (corner, name), *cells = zip(header, row, strict=True)
    values = "; ".join(f"{heading}: {cell}" for heading, cell in cells if cell)
    return f"{corner} {name.rstrip('.')}. {values}".strip()
