"""The stretches of a document that are near a mention of cross-validation."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from cvtutor.claims.documents import Block
from cvtutor.claims.reading import parse
from cvtutor.claims.reading.grammar import Sentence
from cvtutor.claims.reading.sentences import sentence_spans

# Every name for cross-validation holds one of these, so most prose is never parsed.
CUE = re.compile(
    r"cv|fold|cross|x.?val|loo\b|lo[sdp]o\b|oof\b|leav|left|in.turn|holding|out.(?:exactly.)?once|jackkn|rotation"
    r"|split\b|_score|resampl|rolling.origin|walk.forward"
)
_REACH = 2  # sentences between a claim and its evidence


@dataclass(slots=True)
class Placed:
    """A sentence in its place, parsed when first needed."""

    text: str
    number: int
    line: int
    block: Block
    paragraph: int
    cites_cv: bool = False
    _parsed: Sentence | None = None

    @property
    def parsed(self) -> Sentence:
        self._parsed = self._parsed or parse(self.text)
        return self._parsed


class Passage(NamedTuple):
    here: Placed
    sentences: list[Placed]  # it and its neighbours, in order

    @property
    def paragraph(self) -> list[Placed]:
        return [other for other in self.sentences if other.block is self.here.block]

    @property
    def before(self) -> list[Placed]:
        """What a pronoun could refer to."""
        return [other for other in self.paragraph if other.number < self.here.number]


def passages_near_cv(blocks: Iterable[Block]) -> Iterator[Passage]:
    """Only a few sentences are held at a time, however long the document."""
    window: deque[Placed | None] = deque([None] * 2 * _REACH, maxlen=2 * _REACH + 1)
    for placed in chain(_sentences(blocks), [None] * _REACH):
        window.append(placed)
        if here := window[_REACH]:
            near = [s for s in window if s and abs(s.paragraph - here.paragraph) <= 1]
            if any(other.cites_cv for other in near):
                yield Passage(here, near)


def _sentences(blocks: Iterable[Block]) -> Iterator[Placed]:
    number = 0
    for paragraph, block in enumerate(blocks):
        line, counted = block.line, 0
        for start, end in sentence_spans(block.text):
            line, counted = line + block.text.count("\n", counted, start), start
            placed = Placed(block.text[start:end], number, line, block, paragraph)
            placed.cites_cv = bool(CUE.search(placed.text.lower()) and placed.parsed.every("cv"))
            number += 1
            yield placed
