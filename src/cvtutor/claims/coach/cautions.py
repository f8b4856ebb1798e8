"""Warnings about faults in a score that no rewrite can fix. They never change a mark."""

import re

_PEOPLE = r"(?:patient|subject|participant|speaker|user|site|hospital|household)"
_NEVER = "(?!)"

# Words that suggest the fault, words that show that it was avoided, and the warning.
_CAUTIONS = (
    (
        r"\b(?:best|top|highest) fold|fold \d+ had the",
        _NEVER,
        "The best fold probably had the easiest rows. Report the mean of all the folds.",
    ),
    (
        r"\btun(?:ed|ing)\b|(?:grid|random(?:ized)?).?search|best.(?:score|of)|hyper.?parameter",
        r"nested|outer (?:loop|fold)",
        "If this score was also used to choose the model, it is optimistic. Measure the score "
        "again with nested cross-validation, or on held-out rows.",
    ),
    (
        rf"(?:per|same) {_PEOPLE}|repeated (?:measure|visit)|s from [\d,]+ {_PEOPLE}",
        rf"group(?:ed)?[ -]?(?:k.?fold|cv|cross|folds)|leave.one.\w+.out|by {_PEOPLE}",
        "If rows from one person or site were in different folds, the score is optimistic. "
        "Split by group, and measure it again.",
    ),
    (
        r"time.series|time.ordered|forecast|\b(?:hourly|daily|weekly|monthly)\b",
        r"rolling.origin|walk.forward|time.?series.?(?:split|cv|cross)|expanding window",
        "If rows in time order were shuffled, the models were trained on the future. Split by "
        "time, and measure the score again.",
    ),
    (
        r"\bdrift|\bnext (?:year|season)|\b(?:new|other) (?:site|hospital|region)",
        _NEVER,
        "Cross-validation assumes that new rows are like the old rows. If they come from another "
        "time or place, test the model on rows from there.",
    ),
)


def cautions_for(text: str) -> tuple[str, ...]:
    """Return a warning for each fault that the text suggests and does not rule out."""
    words = " ".join(text.lower().split())
    return tuple(
        caution
        for suggested_by, avoided_by, caution in _CAUTIONS
        if re.search(suggested_by, words) and not re.search(avoided_by, words)
    )
