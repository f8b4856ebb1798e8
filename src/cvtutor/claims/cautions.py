"""Faults in the evidence itself, which no wording can mend."""

import re

_REMEDIED = r"group(?:ed)?[ -]?(?:k.?fold|cv|cross|folds)|leave.one.\w+.out|by (?:patient|subject)"
_ORDERED = r"rolling.origin|walk.forward|time.?series.?(?:split|cv|cross)|expanding window|blocked"

# What suggests the fault, what shows that it was avoided, and what to say.
_CAUTIONS = (
    (
        r"(?:per|each|same) (?:patient|subject|participant|speaker|user|site|hospital|household)"
        r"|repeated (?:measure|visit)|\b(?:visits|slices|frames|scans|recordings) (?:from|of)",
        _REMEDIED,
        "If rows from one person or site were shuffled into different folds, the score is too "
        "good, and no wording mends it. Split by group.",
    ),
    (
        r"time.series|time.ordered|forecast|\b(?:hourly|daily|weekly|monthly)\b",
        _ORDERED,
        "If time-ordered rows were shuffled into folds, the models saw the future, and no "
        "wording mends it. Split by time.",
    ),
    (
        r"\btun(?:ed|ing)\b|(?:grid|random(?:ized)?).?search|best_score|hyper.?parameter|optuna"
        r"|\bbest (?:of|cv|cross|score|fold)",
        r"nested",
        "If this score was also used to tune or choose the model, it is too good, and no wording "
        "mends it. Use nested cross-validation or a held-out set.",
    ),
    (
        r"\bdrift|\bshift\b|\barchive\b|\bnext (?:year|season|quarter|month)"
        r"|\b(?:new|other) (?:site|hospital|region|market|countr)",
        r"(?!)",
        "Cross-validation assumes that future rows resemble these. If the data drifts after "
        "launch, no score from the old data covers it. Monitor the model.",
    ),
)


def cautions_for(text: str) -> tuple[str, ...]:
    text = " ".join(text.lower().split())
    return tuple(
        caution
        for fault, remedy, caution in _CAUTIONS
        if re.search(fault, text) and not re.search(remedy, text)
    )
