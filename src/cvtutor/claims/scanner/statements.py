"""Pick out the sentences of a document that could be claims, each with its context."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cvtutor.claims.documents.passages import Passage
from cvtutor.claims.language import parse
from cvtutor.claims.language.grammar import Sentence
from cvtutor.claims.language.tokens import sentence_spans
from cvtutor.claims.sources import Ledger, Source

# Every name for cross-validation holds one of these, so most documents are never parsed.
CV_CUE = re.compile(
    r"cv|fold|cross.?val|x.?val|loo\b|lo[sdpf]o\b|oof\b|leav|left|in.turn|jackkn"
    r"|(?:shuffle|series).?split|_score|resampl|rolling.origin|walk.forward"
)
_ALWAYS_PARSED = re.compile(
    rf"{CV_CUE.pattern}|\d\.\d|[%$£€`]|cent\b|test|valid|h[eo]ld.?out|final|releas|ship|deploy"
    r"|sample error|(?:error|rmse|mae)\)? (?:of|is|was)|\d (?:in|out|of|times) |off by|within \d"
)
_PARSED_NEAR_CV = re.compile(r"generali|overfit|unseen|new|model|expect|will|should|wrong|score")


@dataclass(slots=True)
class Statement:
    sentence: Sentence
    passage: Passage
    line: int
    last_line: int
    latest: Source | None  # the source named last, here or above
    previous: "Statement | None"  # in the same section
    heading: Sentence | None
    is_retracted: bool = False

    @property
    def rests_on_cv(self) -> bool:
        return bool(self.sentence.first("cv")) or (self.latest == "cv" and self.names_nearby("cv"))

    def names_nearby(self, source: Source) -> bool:
        near = (self.sentence, self.previous and self.previous.sentence, self.heading)
        return any(sentence.first(source) for sentence in near if sentence)


def statements_in(passages: Sequence[Passage], ledger: Ledger) -> Iterator[Statement]:
    """Yield the sentences that are worth parsing, and record their figures in the ledger."""
    if not any(CV_CUE.search(passage.text.lower()) for passage in passages):
        return
    previous: Statement | None = None
    heading: Sentence | None = None
    for passage in passages:
        if passage.kind == "code":
            ledger.read_code(passage.text)
            continue
        if passage.kind == "heading":
            previous = heading = None
        if previous and previous.passage.kind == passage.kind == "row":  # each row stands alone
            previous = None
        line, counted = passage.line, 0
        for start, end in sentence_spans(passage.text):
            if passage.unit == "line":
                line, counted = line + passage.text.count("\n", counted, start), start
            text = passage.text[start:end]
            if not _ALWAYS_PARSED.search(lowered := text.lower()):
                if not _PARSED_NEAR_CV.search(lowered):
                    continue
                if not any(s and s.first("cv") for s in (previous and previous.sentence, heading)):
                    previous = None  # it talks of something else, so the context ends
                    continue
            sentence = parse(text)
            heading = sentence if passage.kind == "heading" else heading
            ledger.read_sentence(sentence, heading)
            if previous and previous.passage is passage and sentence.first("retraction"):
                previous.is_retracted = True
            last_line = line + (text.rstrip().count("\n") if passage.unit == "line" else 0)
            previous = Statement(
                sentence, passage, line, last_line, ledger.latest, previous, heading
            )
            yield previous
