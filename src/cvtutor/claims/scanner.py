"""Finding the claims in a document, and the evidence that each rests on."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from cvtutor.claims.documents import Block, documents_in, read_blocks
from cvtutor.claims.documents.plain import plain_blocks
from cvtutor.claims.evidence import offers_cv_score, rests_on_held_out
from cvtutor.claims.overclaims import Overclaim, find_overclaim
from cvtutor.claims.reading import parse
from cvtutor.claims.reading.figures import same_score
from cvtutor.claims.reading.grammar import RESULTS, Sentence
from cvtutor.claims.reading.sentences import sentence_spans
from cvtutor.claims.suggestions import suggestion_for
from cvtutor.errors import InputError

# Every name for cross-validation holds one of these, so most prose is never parsed.
_CUE = re.compile(
    r"cv|fold|cros|corss|x.?val|\bloo\b|\blo[sdp]o\b|oof|leav|left.out|holding|jackkn|rotation est"
    r"|split\b|_score|resampl|rolling.origin|walk.forward"
)
_REACH = 2  # sentences between a claim and its evidence


@dataclass(frozen=True)
class Finding:
    file: str
    line: int  # within the cell in a notebook; the paragraph's number in a Word file
    place: str
    sentence: str
    verdict: str  # "overclaim" or "sound"
    rule: str
    why: str
    suggestion: str  # empty when the claim is sound


@dataclass(frozen=True)
class Scan:
    findings: list[Finding]
    problems: list[str]
    files: int = 0  # how many were read


@dataclass
class _Unit:
    """A sentence in its place, parsed when first needed."""

    text: str
    block: Block
    paragraph: int
    line: int

    @cached_property
    def parsed(self) -> Sentence:
        return parse(self.text)

    @cached_property
    def cites_cv(self) -> bool:
        return bool(_CUE.search(self.text.lower()) and self.parsed.every("cv"))


def scan_text(text: str) -> list[Finding]:
    return list(_findings(plain_blocks(text), file=""))


def scan_paths(paths: Iterable[str]) -> Scan:
    findings: list[Finding] = []
    problems: list[str] = []
    files = 0
    for path in documents_in(paths, report=problems.append):
        try:
            findings += _findings(read_blocks(path), path)
            files += 1
        except InputError as error:
            problems.append(str(error))
    return Scan(findings, problems, files)


def _units(blocks: Iterable[Block]) -> Iterator[_Unit]:
    for paragraph, block in enumerate(blocks):
        line, counted = block.line, 0
        for start, end in sentence_spans(block.text):
            line, counted = line + block.text.count("\n", counted, start), start
            yield _Unit(block.text[start:end], block, paragraph, line)


def _findings(blocks: Iterable[Block], file: str) -> Iterator[Finding]:
    units = list(_units(blocks))
    cited = [at for at, unit in enumerate(units) if unit.cites_cv]
    nearby = {at + step for at in cited for step in range(-_REACH, _REACH + 1)}
    found: dict[int, Finding] = {}
    supporting = set()
    for at in sorted(nearby):
        if 0 <= at < len(units) and (overclaim := _overclaim_at(units, at, file)):
            found[at], source = overclaim
            supporting.add(source)
    for at in set(cited) - supporting:
        if units[at].parsed.every(*RESULTS, "compare", "tuning"):
            why = "Reports cross-validation without promising its score for one fitted model."
            found[at] = _finding(file, [units[at]], "sound", "cv-score", why)
    return (found[at] for at in sorted(found))


def _overclaim_at(units: list[_Unit], at: int, file: str) -> tuple[Finding, int] | None:
    """The overclaim that a sentence makes, and the position of the sentence it rests on."""
    unit = units[at]
    window = range(max(0, at - _REACH), min(len(units), at + _REACH + 1))
    context = [other for other in window if abs(units[other].paragraph - unit.paragraph) <= 1]
    earlier = [units[other].parsed for other in context if other < at]
    claim = find_overclaim(unit.parsed, earlier)
    if not claim or _is_retracted(units[at + 1 : at + 2]):
        return None
    source = _cv_source(units, at, context, claim)
    if source is None:
        return None
    if claim.is_vague and not any(units[other].parsed.first("figure") for other in (at, source)):
        return None
    passage = units[min(at, source) : max(at, source) + 1]
    suggestion = suggestion_for([unit.parsed, units[source].parsed])
    if unit.parsed.first("figure") or units[source].paragraph != unit.paragraph:
        passage = [unit]
    return _finding(file, passage, "overclaim", claim.rule, claim.why, suggestion), source


def _is_retracted(following: list[_Unit]) -> bool:
    """True before "That was wrong." and a bare "It doesn't"."""
    return any(
        unit.parsed.first("wrong") or (len(unit.parsed.terms) < 5 and unit.parsed.first("not"))
        for unit in following
    )


def _cv_source(units: list[_Unit], at: int, context: list[int], claim: Overclaim) -> int | None:
    """The nearest mention of cross-validation that the claim can rest on."""
    unit = units[at]
    paragraph = [units[other].parsed for other in context if units[other].block is unit.block]
    if rests_on_held_out(claim, paragraph):
        return None
    for other in sorted(context, key=lambda other: abs(other - at)):
        source = units[other]
        near = source.block is unit.block or _is_linked(source, unit)
        if source.cites_cv and near and offers_cv_score(source.parsed, claim):
            return other
    return None


def _is_linked(source: _Unit, claim: _Unit) -> bool:
    """Whether a claim draws on another paragraph: its heading, or one with the same figure."""
    figures = claim.parsed.every("figure")
    if any(same_score(one, other) for one in figures for other in source.parsed.every("figure")):
        return True
    if source.paragraph > claim.paragraph:
        return False
    if source.parsed.first("figure"):
        return not figures and claim.parsed.first("same") is not None
    return bool(figures) and not source.text.rstrip().endswith((".", "?", "!"))


def _finding(
    file: str, passage: list[_Unit], verdict: str, rule: str, why: str, suggestion: str = ""
) -> Finding:
    start = passage[0]
    place = start.block.place or f"line {start.line}"
    sentence = " ".join(word for unit in passage for word in unit.text.split())
    return Finding(file, start.line, place, sentence, verdict, rule, why, suggestion)
