"""Plain text."""

import re
from collections.abc import Iterator

from cvtutor.claims.documents.blocks import Block, unix_newlines

_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)])\s+")
_FENCES = ("```", "~~~")


def plain_blocks(text: str) -> Iterator[Block]:
    """Paragraphs and list items. Fenced code is skipped here too, since people paste Markdown."""
    lines: list[str] = []
    fence = ""
    for number, line in enumerate([*unix_newlines(text).split("\n"), ""], start=1):
        bare, bullet = line.strip(), _BULLET.match(line)
        opens_fence = bare.startswith(_FENCES) and bare[0] not in bare.lstrip(bare[0])
        stands_alone = bare.startswith(("# ", "## ", "### ", "|"))
        is_rule = not bare.strip("-=~_*^ ")
        if lines and (bullet or opens_fence or stands_alone or is_rule):
            yield Block("\n".join(lines), number - len(lines))
            lines = []
        if fence:
            fence = "" if bare.startswith(fence) else fence
        elif opens_fence and bare.startswith("`"):
            fence = "```"
        elif stands_alone:
            yield Block(bare.lstrip("# "), number)
        elif not is_rule:
            lines.append(line[bullet.end() :] if bullet else line)
