"""`cvtutor scan`: find the claims in reports."""

import gc
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict

import click

from cvtutor.claims import Finding, scan_paths
from cvtutor.claims.scanner.verdicts import RULES
from cvtutor.cli.options import echo_json, json_option
from cvtutor.text import counted, one_line

_SELDOM = 200_000  # a parse makes many small objects and no cycles, so collecting is wasted
_HOW_TO_IGNORE = (
    "If a finding is wrong, put the comment `cvtutor: ignore` above its paragraph, such as "
    "<!-- cvtutor: ignore --> in Markdown."
)


@click.command("scan")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--all",
    "show_all",
    is_flag=True,
    help="Also list scores of unknown origin, and every mention of a CV score.",
)
@click.option(
    "--exclude",
    metavar="GLOB",
    multiple=True,
    help="Skip the files and folders that match. May be repeated.",
)
@json_option
@click.pass_context
def scan_command(
    ctx: click.Context,
    paths: tuple[str, ...],
    show_all: bool,
    exclude: tuple[str, ...],
    as_json: bool,
) -> None:
    """Find cross-validation claims in reports.

    Reads text, Markdown, Quarto, R Markdown, LaTeX, HTML, PDF, notebooks, .docx, folders of these,
    and - for standard input. A comment that says `cvtutor: ignore` accepts the next paragraph.
    Exits 1 if a sentence overclaims, and 2 if a file could not be read or none was found.
    """
    gc.set_threshold(_SELDOM)
    scan = scan_paths(paths, exclude)
    total = len(scan.findings)
    scan.findings = [found for found in scan.findings if show_all or found.rule != "untraced"]
    counts = Counter(finding.label for finding in scan.findings)
    for problem in (*scan.skipped, *scan.problems):
        click.echo(f"cvtutor: {one_line(problem)}", err=True)
    if as_json:
        echo_json(asdict(scan))
    elif scan.files or not scan.problems:
        listed = [found for found in scan.findings if show_all or found.label != "mention"]
        for line in (*map(_entry, listed), *_advice(listed)):
            click.echo(line)
        others = total - counts["overclaim"] - counts["review"]
        click.echo(
            f"{counted(counts['overclaim'], 'overclaim')}, {counts['review']:,} to review and "
            f"{counted(others, 'other mention')} in {counted(scan.files, 'file')}. "
            "The rules can miss a claim."
        )
    ctx.exit(2 if scan.problems else 1 if counts["overclaim"] else 0)


def _entry(finding: Finding) -> str:
    place = finding.place.removeprefix("line ")
    lines = [f"{finding.file}:{place}: {finding.label} [{finding.rule}]", finding.sentence]
    if finding.suggestion != RULES[finding.rule].advice:
        lines.append(f"Try: {finding.suggestion}")
    return "\n    ".join(map(one_line, lines))


def _advice(findings: Sequence[Finding]) -> Iterator[str]:
    """Explain each rule that was used, once. Rules that share their advice are listed together."""
    reasons = defaultdict(list)
    for name in dict.fromkeys(finding.rule for finding in findings):
        reasons[RULES[name].advice].append(f"[{name}] {RULES[name].why}")
    for advice, lines in reasons.items():
        indented = [f"    {line}" for line in textwrap.wrap(advice, 75, break_on_hyphens=False)]
        yield "\n".join(["", *lines, *indented])
    if any(finding.label == "overclaim" for finding in findings):
        yield "\n" + textwrap.fill(_HOW_TO_IGNORE, 79)
    if findings:
        yield ""
