"""Read what a text claims from a cross-validated score.

`language` parses sentences, `promises` finds what they say of one fitted model, and `sources`
finds where their figures came from. `coach` applies these to one rewrite, and `scanner` applies
them to the passages that `documents` reads from files.
"""

from cvtutor.claims.coach import review
from cvtutor.claims.coach.marks import CRITERIA
from cvtutor.claims.scanner import Finding, scan_paths, scan_text
from cvtutor.claims.suggestions import reported_score, suggest

__all__ = ["CRITERIA", "Finding", "reported_score", "review", "scan_paths", "scan_text", "suggest"]
