"""Authors' prose: placeholders, paragraphs, bullets and emphasis. Never used on learners' text."""

import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from jinja2 import Template

_EMPHASIS = re.compile(r"\*\*(?P<strong>.+?)\*\*|`(?P<code>.+?)`|(?P<plain>[^*`]+|.)")


class Phrase(NamedTuple):
    text: str
    emphasis: Literal["plain", "strong", "code"]


class Paragraph(NamedTuple):
    phrases: list[Phrase]
    bullet: bool


def fill(template: str, values: Mapping[str, object]) -> str:
    return _compile(template).render(values) if "{" in template else template


def paragraphs(text: str) -> list[Paragraph]:
    found = []
    for block in re.split(r"\n\s*\n|\n(?=- )", text.strip()):
        words = " ".join(block.split())
        phrases = [
            Phrase(match[match.lastgroup], match.lastgroup)  # type: ignore[arg-type, index]
            for match in _EMPHASIS.finditer(words.removeprefix("- "))
        ]
        if phrases:
            found.append(Paragraph(phrases, bullet=words.startswith("- ")))
    return found


@cache
def _compile(template: str) -> "Template":
    from jinja2 import StrictUndefined, Template  # the first screen has no placeholders

    compiled: Template = Template(template, undefined=StrictUndefined)
    return compiled
