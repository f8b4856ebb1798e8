"""Choosing the files to read."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from cvtutor.claims.documents.formats import READERS

_NOT_THE_USERS = {"node_modules", "site-packages", "__pycache__", "renv"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


def documents_in(paths: Iterable[str], report: Callable[[str], None]) -> Iterator[str]:
    """Each file named, and the documents in each folder named, once."""
    seen = set()
    for path in paths:
        is_folder = path != "-" and os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)
        for file in _walk(path, report) if is_folder else [path]:
            identity = file if "\0" in file else os.path.realpath(file)
            if identity not in seen:
                seen.add(identity)
                yield file


def _walk(top: str, report: Callable[[str], None]) -> Iterator[str]:
    """Links to folders are not followed, so there are no loops; pipes are never opened."""
    pending = [Path(top)]
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            report(f"cannot read {folder}: {error.strerror}")
            continue
        if folder != Path(top) and any(mark in entries for mark in _ENVIRONMENT_MARKS):
            continue
        names = sorted(name for name in entries if not name.startswith((".", "~$")))
        folders = [name for name in names if entries[name].is_dir(follow_symlinks=False)]
        pending += [folder / name for name in reversed(folders) if name not in _NOT_THE_USERS]
        for path in (folder / name for name in names):
            if path.suffix.lower() in READERS and os.path.isfile(path):  # noqa: PTH113
                yield str(path)
