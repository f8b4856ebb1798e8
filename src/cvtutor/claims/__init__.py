"""What a sentence claims from a cross-validated score.

`reading` parses a sentence, `statements` says what each clause asserts, and `overclaims` holds the
rules. `coach` applies them to one rewrite and `scanner` to whole `documents`.
"""

from cvtutor.claims.coach import Review, review
from cvtutor.claims.marks import CRITERIA, Mark
from cvtutor.claims.scanner import Finding, Scan, scan_paths, scan_text
from cvtutor.claims.suggestions import suggest

__all__ = [
    "CRITERIA",
    "Finding",
    "Mark",
    "Review",
    "Scan",
    "review",
    "scan_paths",
    "scan_text",
    "suggest",
]
