"""Reading the markup in an author's text: paragraphs, bullets, bold and code."""

import re
from typing import Literal, NamedTuple

_EMPHASIS = re.compile(r"\*\*(?P<strong>.+?)\*\*|`(?P<code>.+?)`|(?P<plain>[^*`]+|.)")


class Phrase(NamedTuple):
    text: str
    emphasis: Literal["plain", "strong", "code"]


class Paragraph(NamedTuple):
    phrases: list[Phrase]
    bullet: bool


def paragraphs(text: str) -> list[Paragraph]:
    """Split an author's text into paragraphs. Code inside bold text is shown as bold."""
    found = []
    for block in re.split(r"\n\s*\n|\n(?=- )", text.strip()):
        words = " ".join(block.split())
        phrases = [
            Phrase(match[match.lastgroup].replace("`", ""), match.lastgroup)  # type: ignore[arg-type, index]
            for match in _EMPHASIS.finditer(words.removeprefix("- "))
        ]
        if phrases:
            found.append(Paragraph(phrases, bullet=words.startswith("- ")))
    return found
