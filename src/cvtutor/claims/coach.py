"""Feedback on a rewrite."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from cvtutor.claims.attempt import Attempt
from cvtutor.claims.cautions import cautions_for
from cvtutor.claims.criteria import JUDGES
from cvtutor.claims.marks import HINTS, UNSURE, Mark
from cvtutor.claims.reading import parse_all
from cvtutor.claims.reading.figures import scores, sizes
from cvtutor.claims.reading.grammar import Sentence
from cvtutor.claims.reading.language import is_english
from cvtutor.errors import InputError
from cvtutor.text import shorten

LONGEST_TEXT = 10_000  # characters


@dataclass(frozen=True)
class Review:
    marks: Mapping[str, Mark]  # by criterion
    cautions: tuple[str, ...]  # what no rewrite can mend


def review(original: str, rows: int | None, rewrite: str) -> Review:
    """Mark a rewrite. Without `rows`, the size comes from the original, or any size counts."""
    if rows is not None and rows < 1:
        raise InputError(f"the number of rows must be 1 or more, not {rows}", field="rows")
    before, after = _read(original, "original"), _read(rewrite, "rewrite")
    rows = rows or next((round(term.values[0]) for _, term in sizes(before)), None)
    attempt = Attempt(before, rows, after)
    unread = None if is_english(after) else Mark(UNSURE, "The rules read only English sentences")
    blanks = {
        "size": f"{rows:,} rows" if rows else "this size",
        "figure": next((shorten(s.quote(term)) for s, term in scores(before)), "<figure>"),
    }
    marks = {
        name: replace(
            unread or judge(attempt), hints=tuple(hint.format(**blanks) for hint in HINTS[name])
        )
        for name, judge in JUDGES.items()
    }
    return Review(marks, cautions_for(f"{original} {rewrite}"))


def _read(text: str, name: str) -> list[Sentence]:
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"the {name} has {len(text):,} characters; the limit is {LONGEST_TEXT:,}", field=name
        )
    return parse_all(text)
