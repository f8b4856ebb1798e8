"""Writing files so that a crash cannot damage them, and opening files that others can change."""

import os
from pathlib import Path

from cvtutor.answers.records import new_id


def write_atomically(path: Path, data: bytes, mode: int = 0o600) -> None:
    """Replace the file in one step, so that it always has either the old data or the new."""
    temporary = path.with_name(f".{new_id()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            temporary.chmod(mode)  # whatever the umask
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def open_untrusted(name: str, flags: int) -> int:
    """Open a file for `open(opener=...)` without following a link or waiting on a pipe."""
    return os.open(name, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def make_private_folder(path: Path) -> None:
    """Create a folder and any missing parents, all readable by this account only."""
    if not path.parent.exists():
        make_private_folder(path.parent)
    path.mkdir(mode=0o700, exist_ok=True)
