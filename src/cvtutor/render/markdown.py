"""Blocks as Markdown, in which a user's text stays text."""

from collections.abc import Iterable, Sequence

from cvtutor.render import plots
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
from cvtutor.text import markdown_literal as literal

_PLOT_AREA = plots.Area(78, 16)


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_markdown, blocks)))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [map(literal, header), ["---"] * len(header), *(map(literal, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def quote(text: str) -> str:
    return "\n".join(f"> {literal(line)}" for line in text.split("\n"))


def _markdown(block: Block) -> str:
    match block:
        case Prose() | Verdict():
            return block.text.strip()
        case Remark():
            return literal(block.text)
        case Quote():
            return as_markdown([Remark(block.label), Prose(quote(block.text))])
        case Pair():
            return as_markdown(block)
        case Table():
            return table(block.rows[0], block.rows[1:])
        case Checklist():
            return "\n".join(f"- {literal(c.label)}: {c.verdict}" for c in block.checks)
        case Code():
            return "\n".join(f"    {line}" for line in block.text.rstrip().split("\n"))
        case Dial():
            return literal(f"{block.label}: {block.shown}")
        case Picture():
            return _markdown(Code(plots.draw_text(block.plots, block.data, _PLOT_AREA)))
