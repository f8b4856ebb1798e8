"""`cvtutor scan`: find the claims in reports."""

from dataclasses import asdict

import click

from cvtutor.claims import Finding, scan_paths
from cvtutor.cli.options import echo_json, json_option
from cvtutor.text import counted, one_line


@click.command("scan")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--all", "show_sound", is_flag=True, help="List the sound claims too.")
@json_option
@click.pass_context
def scan_command(
    ctx: click.Context, paths: tuple[str, ...], show_sound: bool, as_json: bool
) -> None:
    """Find cross-validation claims in reports.

    Reads text, Markdown, Quarto, R Markdown, LaTeX, notebooks, .docx, folders of these, and - for
    standard input. Exits 1 if a sentence overclaims, and 2 if a file could not be read.
    """
    scan = scan_paths(paths)
    overclaims = [finding for finding in scan.findings if finding.verdict == "overclaim"]
    for problem in scan.problems:
        click.echo(f"cvtutor: {one_line(problem)}", err=True)
    if as_json:
        echo_json(asdict(scan))
    elif scan.files or not scan.problems:
        for finding in scan.findings if show_sound else overclaims:
            click.echo(_entry(finding))
        sound = len(scan.findings) - len(overclaims)
        click.echo(
            f"{counted(len(overclaims), 'overclaim')} and {counted(sound, 'sound claim')} "
            f"in {counted(scan.files, 'file')}."
        )
    ctx.exit(2 if scan.problems else 1 if overclaims else 0)


def _entry(finding: Finding) -> str:
    place = finding.place.removeprefix("line ")
    lines = [
        f"{finding.file}:{place}: {finding.verdict} [{finding.rule}] {finding.why}",
        finding.sentence,
    ]
    if finding.suggestion:
        lines.append(f"Try: {finding.suggestion}")
    return "\n    ".join(map(one_line, lines))
