"""Telling whether a file is still the one that a run read."""

import hashlib
from pathlib import Path


def fingerprint(file: str) -> str:
    """Return a hash of the file, or nothing if it is a pipe or cannot be read."""
    try:
        if not Path(file).is_file():
            return ""
        with Path(file).open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()[:16]
    except (OSError, ValueError):
        return ""
