"""How well and how fast `check` and `scan` work: `python -m benchmarks.claims [GROUP...]`.

The groups are accuracy, speed and start-up. Exits 1 if a target is missed.
"""

import io
import json
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.timing import best_seconds
from cvtutor import claims
from tests.claims.scoring import DATA, labelled, score_claims, score_rewrites

MEGABYTE = 1_000_000
Line = tuple[str, str, bool]  # what was measured, the result, whether it meets its target

BACKGROUND = (
    "The records came from three regional offices and cover the years 2019 to 2023.",
    "Rows with a missing outcome were dropped, which left about 12,000 of them.",
    "Each office keeps its own codes, so we mapped these onto one list before we began.",
    "The appendix describes every column, with its units and its source.",
)


def accuracy() -> Iterator[Line]:
    for path in sorted(DATA.glob("*.jsonl")):
        score = score_claims if path.name.startswith("claims") else score_rewrites
        for rate in score(labelled(path.stem)):
            yield f"{path.stem}: {rate.name}", str(rate), rate.meets_target


def paragraphs(size: int, dense: bool) -> list[str]:
    """A report in which one sentence in five is a labelled claim, or every one of them is."""
    texts = [row["text"] for row in labelled("claims-starter") if "\n" not in row["text"]]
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


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "report.txt": lambda texts: "\n\n".join(texts).encode(),
    "report.md": lambda texts: "\n\n".join(texts).encode(),
    "report.tex": lambda texts: "\n\n".join(texts).replace("%", r"\%").encode(),
    "report.ipynb": notebook,
    "report.docx": word,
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
            quarter, whole = best_seconds(*jobs, rounds=2)
            label = f"1 MB {name}{', all claims' if dense else ''}"
            yield label, f"{whole:.2f} s, {whole / quarter:.1f} x a quarter of it", whole < 2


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
            yield name, f"{seconds:.3f} s, {seconds / bare:.1f} x bare python", seconds < 0.2


GROUPS = {"accuracy": accuracy, "speed": speed, "start-up": start_up}


def main(names: list[str]) -> int:
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"no group named {min(unknown)}; choose from {', '.join(GROUPS)}")
    missed = False
    for name in names or GROUPS:
        for label, result, met in GROUPS[name]():
            print(f"{label:<56}{result}{'' if met else '  MISSED'}")
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
