"""Score `scan` on model-labelled public text.

Run `python -m benchmarks.scan_accuracy CLONES [dev|test]`.
CLONES holds OWNER/NAME for each repository in scan_labels.csv, checked out at its commit. There a
`line` is a notebook's cell or a PDF's page, and the label `document` marks a file in which every
overclaim was labelled. A passage takes the worst verdict of the sentences on its line.
"""

import csv
import random
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

from cvtutor.claims import scan_paths

LABELS = Path(__file__).with_name("scan_labels.csv")
RESAMPLES = 2000
WORST_FIRST = ("overclaim", "review", "untraced", "sound")
COUNTED = {
    "called overclaim": WORST_FIRST[:1],
    "listed by default": WORST_FIRST[:2],
    "listed, or untraced": WORST_FIRST[:3],
}

Row = dict[str, str]


@cache
def verdicts_in(path: Path) -> dict[int, str]:
    scan = scan_paths([str(path)])
    for problem in scan.problems:
        print(f"Counted as having no findings: {problem}", file=sys.stderr)
    verdicts = [("untraced" if f.rule == "untraced" else f.verdict, f) for f in scan.findings]
    worst_last = sorted(verdicts, key=lambda pair: WORST_FIRST.index(pair[0]), reverse=True)
    return {line: name for name, f in worst_last for line in range(f.line, f.last_line + 1)}


def share(rows: list[Row], verdicts: tuple[str, ...]) -> str:
    """Give the share with one of these verdicts, and a 90% interval by resampling repositories."""
    groups = defaultdict(list)
    for row in rows:
        groups[row["repository"]].append(row["verdict"] in verdicts)
    if not groups:
        return "none"
    draw = random.Random(0).choices
    samples = (draw(list(groups.values()), k=len(groups)) for _ in range(RESAMPLES))
    shares = sorted(sum(map(sum, sample)) / sum(map(len, sample)) for sample in samples)
    low, high = shares[RESAMPLES // 20], shares[-RESAMPLES // 20]
    found = sum(map(sum, groups.values()))
    return (
        f"{found} of {len(rows)} ({found / len(rows):.0%}; {low:.0%} to {high:.0%}), "
        f"in {len(groups)} repositories"
    )


def report(rows: list[Row]) -> None:
    whole = {(row["repository"], row["path"]) for row in rows if row["label"] == "document"}
    groups = {
        "Overclaims": [row for row in rows if row["label"] == "overclaim"],
        "Worth a review": [row for row in rows if row["label"] == "review"],
        "Neither": [row for row in rows if row["label"] == "other"],
    }
    groups["All but overclaims"] = groups["Worth a review"] + groups["Neither"]
    groups[f"Overclaims in {len(whole)} whole documents"] = [
        row for row in groups["Overclaims"] if (row["repository"], row["path"]) in whole
    ]
    for name, group in groups.items():
        print(name)
        for label, verdicts in COUNTED.items():
            print(f"  {label}:", share(group, verdicts))


def main(clones: str, split: str = "test") -> None:
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["split"] == split]
    for row in rows:
        found = verdicts_in(Path(clones, row["repository"], row["path"]))
        row["verdict"] = found.get(int(row["line"]), "")
    report(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
