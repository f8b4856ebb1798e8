"""Finding the claims in documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cvtutor.claims.documents.folders import documents_in
from cvtutor.claims.documents.formats import read_passages
from cvtutor.claims.documents.passages import NoTextError, Passage
from cvtutor.claims.documents.text import text_passages
from cvtutor.claims.scanner.statements import statements_in
from cvtutor.claims.scanner.verdicts import NO_RULE, WHY, verdict_on
from cvtutor.claims.sources import Ledger
from cvtutor.claims.suggestions import estimate
from cvtutor.errors import InputError


@dataclass(frozen=True)
class Finding:
    file: str
    line: int  # or the number of the cell, page or paragraph
    place: str
    sentence: str
    verdict: str  # "overclaim", "review", or "sound" where no rule fired
    rule: str
    why: str
    suggestion: str  # empty where no rule fired
    last_line: int

    @property
    def label(self) -> str:
        """The verdict for people to read, to whom "sound" would be approval."""
        return "mention" if self.verdict == NO_RULE else self.verdict


@dataclass
class Scan:
    findings: list[Finding]
    problems: list[str]  # each names a file that could not be read, and why
    skipped: list[str]  # likewise, for those in a folder whose text no reader can reach
    files: int = 0  # how many were read


def scan_text(text: str) -> list[Finding]:
    return list(_findings(list(text_passages(text)), file=""))


def scan_paths(paths: Iterable[str]) -> Scan:
    named, scan = list(paths), Scan([], [], [])
    for path in documents_in(named, report=scan.problems.append):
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
    if not scan.files and not scan.problems:
        scan.problems.append(f"found no document that can be read in {', '.join(named)}")
    return scan


def _findings(passages: Sequence[Passage], file: str) -> Iterator[Finding]:
    ledger = Ledger()
    for said in list(statements_in(passages, ledger)):  # a summary may cite what comes after it
        if not (verdict := verdict_on(said, ledger)):
            continue
        cited = verdict.cited or said
        quoted = (
            said.sentence.text if cited is said else f"{cited.sentence.text} {said.sentence.text}"
        )
        suggestion = estimate(verdict.figure and (cited.sentence, verdict.figure), ledger.rows)
        yield Finding(
            file,
            cited.line,
            f"{said.passage.unit} {cited.line}",
            " ".join(quoted.split()),
            verdict.name,
            verdict.rule,
            WHY[verdict.rule],
            "" if verdict.name == NO_RULE else suggestion,
            said.last_line,
        )
