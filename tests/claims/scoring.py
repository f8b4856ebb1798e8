"""Scores on the model-labelled sets in `data`, for the tests and the benchmark."""

import json
from pathlib import Path
from typing import NamedTuple

from cvtutor.claims import review, scan_text

DATA = Path(__file__).parent / "data"


class Rate(NamedTuple):
    name: str
    count: int
    out_of: int
    at_least: float = 0
    at_most: float = 1

    @property
    def meets_target(self) -> bool:
        return self.at_least <= self.count / self.out_of <= self.at_most

    def __str__(self) -> str:
        return f"{self.count} of {self.out_of} ({self.count / self.out_of:.1%})"


def labelled(name: str) -> list[dict]:
    lines = (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def score_rewrites(rows: list[dict]) -> list[Rate]:
    right, good, flawed = [], [], []
    for row in rows:
        marks = review(row["original"], row["rows"], row["rewrite"]).marks
        verdicts = {mark.verdict for mark in marks.values()}
        right += [
            (mark.verdict == "met") == row["met"][name]
            for name, mark in marks.items()
            if mark.verdict != "unsure"
        ]
        if all(row["met"].values()):
            good.append("missed" in verdicts)
        else:
            flawed.append(verdicts == {"met"})
    criteria = sum(len(row["met"]) for row in rows)
    return [
        Rate("decided rightly", sum(right), len(right), at_least=0.92),
        Rate("unsure", criteria - len(right), criteria, at_most=0.15),
        Rate("good, but told it missed", sum(good), len(good), at_most=0.1),
        Rate("flawed, but passed whole", sum(flawed), len(flawed), at_most=0.05),
    ]


def score_claims(rows: list[dict]) -> list[Rate]:
    overclaims, others = [], []
    for row in rows:
        flagged = any(finding.verdict == "overclaim" for finding in scan_text(row["text"]))
        (overclaims if row["label"] == "overclaim" else others).append(flagged)
    return [
        Rate("overclaims caught", sum(overclaims), len(overclaims), at_least=0.8),
        Rate("others flagged", sum(others), len(others), at_most=0.06),
    ]
