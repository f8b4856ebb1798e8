"""Find the sentences in documents that claim too much from cross-validation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cvtutor.claims.documents import documents_in, matches, read_passages
from cvtutor.claims.documents.passages import NoTextError, Passage, apply_ignore_comments
from cvtutor.claims.documents.text import text_passages
from cvtutor.claims.language.figures import stated_rows, with_unit
from cvtutor.claims.scanner.statements import statements_in
from cvtutor.claims.scanner.verdicts import NO_RULE, RULES, verdict_on
from cvtutor.claims.sources import Ledger
from cvtutor.claims.suggestions import estimate
from cvtutor.errors import InputError

_IGNORED = "ignored"  # a verdict that sorts before the others, and never leaves this module
_INLINE_CODE = re.compile(r"`[^`]*`")
# A file can be rendered to a format of a higher rank. Markdown, LaTeX and text have rank 0.
_RANKS = {".qmd": -1, ".rmd": -1, ".rnw": -1, ".ipynb": -1, ".html": 1, ".docx": 2, ".pdf": 3}


@dataclass(frozen=True)
class Finding:
    """A sentence about a cross-validated score, with its place and the verdict on it."""

    file: str
    line: int  # or the number of the cell, page or paragraph
    place: str
    sentence: str
    verdict: str  # "overclaim", "review", or "sound" if no rule applies
    rule: str
    why: str
    suggestion: str  # empty if no rule applies
    last_line: int

    @property
    def label(self) -> str:
        """The verdict as it is printed. People would read "sound" as approval."""
        return "mention" if self.verdict == NO_RULE else self.verdict


@dataclass
class Scan:
    """The findings in some files, and what became of the files that were not read."""

    findings: list[Finding] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # why a file could not be read
    skipped: list[str] = field(default_factory=list)  # the same, for a file with no readable text
    excluded: list[str] = field(default_factory=list)
    files: int = 0  # how many were read


def scan_text(text: str) -> list[Finding]:
    """Return the findings in plain text."""
    return _once_each(list(_findings(list(apply_ignore_comments(text_passages(text))), file="")))


def scan_paths(paths: Iterable[str], exclude: Sequence[str] = ()) -> Scan:
    """Scan files and folders, except those that match a glob in `exclude`."""
    named, scan = list(paths), Scan()
    for path in documents_in(named, report=scan.problems.append):
        if any(matches(path, glob) for glob in exclude):
            scan.excluded.append(path)
            continue
        try:
            passages = read_passages(path)
        except InputError as error:
            scan.problems.append(str(error))
        except ValueError as error:
            is_skipped = isinstance(error, NoTextError) and path not in named
            (scan.skipped if is_skipped else scan.problems).append(f"cannot read {path}: {error}")
        else:
            scan.findings += _findings(passages, path)
            scan.files += 1
    if not (scan.files or scan.problems or scan.excluded):
        scan.problems.append(f"found no document that can be read in {', '.join(named)}")
    scan.findings = _once_each(scan.findings)
    return scan


def _findings(passages: Sequence[Passage], file: str) -> Iterator[Finding]:
    ledger = Ledger()
    for said in list(statements_in(passages, ledger)):  # a summary may cite what comes after it
        if not (verdict := verdict_on(said, ledger)):
            continue
        cited = verdict.cited or said
        quoted = dict.fromkeys((cited.sentence.text, said.sentence.text))
        why, suggestion, rewrite = RULES[verdict.rule]
        if verdict.figure:
            score, rows = (cited.sentence, verdict.figure), stated_rows([cited.sentence])
            suggestion = rewrite.format(estimate=estimate(score, rows), figure=with_unit(*score))
        yield Finding(
            file,
            cited.line,
            f"{said.passage.unit} {cited.line}",
            " ".join(" ".join(quoted).split()),
            _IGNORED if said.passage.is_ignored else verdict.name,
            verdict.rule,
            why,
            suggestion,
            said.last_line,
        )


def _once_each(findings: list[Finding]) -> list[Finding]:
    """Drop ignored sentences, and copies in renderings. The copy with the worst verdict stays."""
    computed = {_letters(f.sentence) for f in findings if _INLINE_CODE.search(f.sentence)}
    copies = defaultdict(list)
    for found in findings:
        letters = _letters(found.sentence)  # inline code matches any number in a rendering
        digits = () if letters in computed else re.findall(r"\d+", found.sentence)
        copies[letters, *digits].append(found)
    kept = set()
    for same in copies.values():
        best = min(same, key=lambda found: (found.verdict, _format_rank(found)))
        kept |= {found for found in same if _format_rank(found) == _format_rank(best)}
    return [found for found in findings if found in kept and found.verdict != _IGNORED]


def _letters(sentence: str) -> str:
    words = unicodedata.normalize("NFKC", _INLINE_CODE.sub("", sentence))
    return "".join(filter(str.isalpha, words)).lower()


def _format_rank(finding: Finding) -> int:
    return _RANKS.get(Path(finding.file).suffix.lower(), 0)
