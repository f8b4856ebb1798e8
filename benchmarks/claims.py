"""How fast `check` and `scan` are: `python -m benchmarks.claims [speed] [start_up]`."""

import io
import json
import resource
import subprocess
import sys
import tempfile
import textwrap
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.timing import Line, best_seconds, report
from cvtutor import claims
from tests.claims.labelled import labelled
from tests.claims.pdfs import pdf_of

MEGABYTE = 1_000_000
LINES_ON_A_PAGE = 70

BACKGROUND = (
    "The records came from three regional offices and cover the years 2019 to 2023.",
    "Rows with a missing outcome were dropped, which left about 12,000 of them.",
    "Each office keeps its own codes, so we mapped these onto one list before we began.",
    "The appendix describes every column, with its units and its source.",
)


def paragraphs(size: int, dense: bool) -> list[str]:
    """Make a report in which one sentence in five is a labelled claim, or every one of them is."""
    texts = [row["text"] for row in labelled("claims")[:90] if "\n" not in row["text"]]
    made, length = [], 0
    for text in cycle(texts):
        if length >= size:
            break
        made.append(text if dense else " ".join([*BACKGROUND, text]))
        length += len(made[-1]) + 2
    return made


def notebook(texts: list[str]) -> bytes:
    cells = [{"cell_type": "markdown", "source": text} for text in texts]
    return json.dumps({"cells": cells}).encode()


def word(texts: list[str]) -> bytes:
    body = "".join(f"<p><r><t>{escape(text)}</t></r></p>" for text in texts)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("word/document.xml", f"<document><body>{body}</body></document>")
    return packed.getvalue()


def pdf(texts: list[str]) -> bytes:
    lines = [
        line for text in texts for line in textwrap.wrap(text.replace("(", "").replace(")", ""))
    ]
    pages = range(0, len(lines), LINES_ON_A_PAGE)
    return pdf_of([lines[start : start + LINES_ON_A_PAGE] for start in pages])


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "report.txt": lambda texts: "\n\n".join(texts).encode(),
    "report.md": lambda texts: "\n\n".join(texts).encode(),
    "report.tex": lambda texts: "\n\n".join(texts).replace("%", r"\%").encode(),
    "report.ipynb": notebook,
    "report.docx": word,
    "report.html": lambda texts: "".join(f"<p>{escape(text)}</p>\n" for text in texts).encode(),
    "report.pdf": pdf,
    "one-cell.html": lambda texts: "".join(
        ["<table><tr><td>", *(f"<b>{escape(w)}</b> " for t in texts for w in t.split())]
    ).encode(),
    "one-line.md": lambda texts: " ".join(texts).encode(),
    "no-full-stops.txt": lambda texts: " ".join(texts).replace(".", "").encode(),
}


def speed() -> Iterator[Line]:
    cases = [(name, False) for name in WRITERS] + [("report.txt", True), ("one-line.md", True)]
    with tempfile.TemporaryDirectory() as folder:
        for name, dense in cases:
            jobs = []
            for size in (MEGABYTE // 4, MEGABYTE):
                path = Path(folder, f"{size}-{name}")
                path.write_bytes(WRITERS[name](paragraphs(size, dense)))
                jobs.append(partial(claims.scan_paths, [str(path)]))
            quarter, whole = best_seconds(*jobs, rounds=1)
            label = f"1 MB {name}{', all claims' if dense else ''}"
            yield label, f"{whole:.2f} s, {whole / quarter:.1f} x a quarter of it"


def command_seconds(*arguments: str) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, *arguments], capture_output=True, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(7))


def start_up() -> Iterator[Line]:
    bare = command_seconds("-c", "pass")
    claim = "Our model will be 94% accurate in production (10-fold CV)."
    with tempfile.TemporaryDirectory() as folder:
        commands = {"check": ["check", "--original", claim, "--rewrite", claim]}
        for name in ("report.txt", "report.md", "report.tex", "report.docx"):
            Path(folder, name).write_bytes(WRITERS[name]([claim]))
            commands[f"scan {name}"] = ["scan", str(Path(folder, name))]
        for name, arguments in commands.items():
            seconds = command_seconds("-m", "cvtutor", *arguments)
            yield name, f"{seconds:.3f} s, {seconds / bare:.1f} x bare python"


if __name__ == "__main__":
    sys.exit(report([speed, start_up], sys.argv[1:]))
