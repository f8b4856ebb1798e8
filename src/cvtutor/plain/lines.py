"""A view's blocks as lines that read well aloud."""

import textwrap
from collections.abc import Iterator, Sequence

from cvtutor import plots
from cvtutor.lessons.prose import paragraphs
from cvtutor.tutor.view import (
    Block,
    Body,
    Checklist,
    Code,
    Options,
    Pair,
    Prose,
    Quote,
    Remark,
    Table,
)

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


def page_passages(body: Body) -> list[str]:
    found = [description(body), *(passage for block in body.blocks for passage in passages(block))]
    return [passage for passage in found if passage]


def description(body: Body) -> str:
    return wrap(plots.describe(body.picture.plots, body.picture.data)) if body.picture else ""


def instructions(body: Body) -> Iterator[str]:
    """The question, its options, and the commands that are particular to this page."""
    if body.ask:
        yield wrap(body.ask.question)
    if isinstance(body.ask, Options):
        yield from (wrap(option, f"{n}. ") for n, option in enumerate(body.ask.options, 1))
    offered = ", ".join(f"{a.key} {a.label}" for a in body.actions if not a.key.isdigit())
    if aside := f"{body.caption} {offered and f'Also: {offered}.'}".strip():
        yield wrap(aside)


def passages(block: Block) -> Iterator[str]:
    match block:
        case Prose():
            for paragraph in paragraphs(block.text):
                words = "".join(phrase.text for phrase in paragraph.phrases)
                yield wrap(words, "- " if paragraph.bullet else "")
        case Remark() if block.text:
            yield wrap(block.text)
        case Quote():
            label = f"{block.label.rstrip('.')}:\n" if block.label else ""
            yield label + wrap(block.text, "    ")
        case Pair():
            yield from passages(block.left)
            yield from passages(block.right)
        case Table():
            yield "\n".join(wrap(_row(block.rows[0], row), "- ") for row in block.rows[1:])
        case Checklist():
            yield "\n".join(
                wrap(f"{c.label}: {c.verdict}. {c.detail}" if c.verdict else c.label, "- ")
                for c in block.checks
            )
        case Code():
            yield block.text.rstrip()


def _row(header: Sequence[str], row: Sequence[str]) -> str:
    """Each cell beside its heading, since a listener cannot glance up a column."""
    (corner, name), *cells = zip(header, row, strict=True)
    values = "; ".join(f"{heading}: {cell}" for heading, cell in cells if cell)
    return f"{corner} {name.rstrip('.')}. {values}".strip()
