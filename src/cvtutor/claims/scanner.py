"""Finding the claims in documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cvtutor.claims.documents import Block, documents_in, read_blocks
from cvtutor.claims.documents.plain import plain_blocks
from cvtutor.claims.evidence import offers_cv_score, rests_on_held_out
from cvtutor.claims.overclaims import Overclaim, find_overclaim, unqualified
from cvtutor.claims.passages import Passage, Placed, passages_near_cv
from cvtutor.claims.reading.figures import same_score
from cvtutor.claims.reading.grammar import RESULTS, first
from cvtutor.claims.suggestions import suggestion_for
from cvtutor.errors import InputError

_WHY_SOUND = "Reports cross-validation without promising its score for one fitted model."


@dataclass(frozen=True)
class Finding:
    file: str
    line: int  # or the number of the notebook's cell, or of the Word file's paragraph
    place: str
    sentence: str
    verdict: str  # "overclaim" or "sound"
    rule: str
    why: str
    suggestion: str  # empty when the claim is sound


@dataclass(frozen=True)
class Scan:
    findings: list[Finding]
    problems: list[str]  # each names a file that could not be read, and why
    files: int = 0  # how many were read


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


def _findings(blocks: Iterable[Block], file: str) -> Iterator[Finding]:
    found: dict[int, Finding] = {}
    misused = set()  # a score that an overclaim rests on is not listed as sound as well
    for passage in passages_near_cv(blocks):
        here = passage.here
        claim = find_overclaim(here.parsed, [other.parsed for other in passage.before])
        claim = claim or unqualified(here.parsed, [o.parsed for o in passage.paragraph])
        if claim and (source := _source(claim, passage)):
            found[here.number] = _overclaim_finding(file, claim, passage, source)
            misused.add(source.number)
        elif here.cites_cv and here.parsed.every(*RESULTS, "compare", "tuning"):
            found[here.number] = _finding(file, [here], "sound", "cv-score", _WHY_SOUND, "")
    for number, finding in found.items():
        if finding.verdict == "overclaim" or number not in misused:
            yield finding


def _source(claim: Overclaim, passage: Passage) -> Placed | None:
    """The nearest cross-validated score that the claim rests on, if it does rest on one."""
    here = passage.here
    paragraph = passage.paragraph
    if any(_retracts(other) for other in paragraph if other.number == here.number + 1):
        return None
    if rests_on_held_out(claim, [other.parsed for other in paragraph]):
        return None
    for source in sorted(passage.sentences, key=lambda other: abs(other.number - here.number)):
        if source.cites_cv and _is_linked(source, here) and offers_cv_score(source.parsed, claim):
            has_figure = here.parsed.first("figure") or source.parsed.first("figure")
            return source if has_figure or not claim.is_vague else None
    return None


def _retracts(following: Placed) -> bool:
    """True of "That was wrong" and of a bare "It doesn't"."""
    sentence = following.parsed
    return bool(sentence.first("wrong") or (len(sentence.terms) < 5 and sentence.first("not")))


def _is_linked(source: Placed, claim: Placed) -> bool:
    """Outside its paragraph, a claim draws on its heading or on the same figure."""
    if source.block is claim.block:
        return True
    figures = claim.parsed.every("figure")
    if any(same_score(one, other) for one in figures for other in source.parsed.every("figure")):
        return True
    if source.number > claim.number:  # only a footnote: "Based on cross-validation."
        is_note = first(source.parsed.terms[:4], "cv") and not source.parsed.first("figure", "will")
        return bool(figures and is_note) and source.number == claim.number + 1
    if source.parsed.first("figure"):
        return not figures and claim.parsed.first("same") is not None
    return bool(figures) and not source.text.rstrip().endswith((".", "?", "!"))


def _overclaim_finding(file: str, claim: Overclaim, passage: Passage, source: Placed) -> Finding:
    """A claim with no figure of its own is quoted with the sentence that has it."""
    here = passage.here
    quoted = [here]
    if source.block is here.block and not here.parsed.first("figure"):
        start, end = sorted((here.number, source.number))
        quoted = [other for other in passage.sentences if start <= other.number <= end]
    suggestion = suggestion_for([here.parsed] if source is here else [here.parsed, source.parsed])
    return _finding(file, quoted, "overclaim", claim.rule, claim.why, suggestion)


def _finding(
    file: str, quoted: list[Placed], verdict: str, rule: str, why: str, suggestion: str
) -> Finding:
    start = quoted[0]
    place = start.block.place or f"line {start.line}"
    line = start.block.line if start.block.place else start.line
    sentence = " ".join(" ".join(part.text for part in quoted).split())
    return Finding(file, line, place, sentence, verdict, rule, why, suggestion)
