"""Learners' names, and the folders that their answers are stored in."""

import getpass
import os
import re
import unicodedata
from pathlib import Path

from platformdirs import user_data_path

from cvtutor.errors import InputError
from cvtutor.text import shorten

LONGEST_NAME = 40
_PATH_CHARACTERS = re.compile(r'[/\\:*?"<>|]|^[.~]')
# Windows takes the first for devices, with any extension, and drops a dot at the end.
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\..*)?|.*\.")
_ESCAPE = "~"  # no name begins with it


def data_folder() -> Path:
    chosen = os.environ.get("CVTUTOR_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("cvtutor", appauthor=False)


def path_for(learner: str, folder: Path, suffix: str = "") -> Path:
    """Return the learner's path inside a folder, with a name that every system accepts."""
    plain = learner + suffix
    # Format 1 used every name as it stood. Only a listing can tell: Windows says that `con` exists.
    if _RESERVED.fullmatch(plain) and plain not in (path.name for path in folder.glob("*")):
        return folder / f"{_ESCAPE}{learner}{_ESCAPE}{suffix}"
    return folder / plain


def learner_in(entry: str) -> str:
    """Return the learner's name for a file or folder that `path_for` named."""
    return entry[1:-1] if entry.startswith(_ESCAPE) else entry


def login_name() -> str:
    try:
        login = getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        login = "learner"
    return learner_name(_PATH_CHARACTERS.sub("-", login)[:LONGEST_NAME])


def display_name(typed: str) -> str:
    """Return a name with its spaces tidied and its capital letters kept."""
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def learner_name(typed: str) -> str:
    """Check a name and return its stored form. `Ann` and ` ann` are the same person."""
    name = display_name(typed).casefold()
    if not name:
        raise InputError("the learner's name is empty")
    if len(name) > LONGEST_NAME:
        raise InputError(f"a learner's name can have at most {LONGEST_NAME} characters")
    if _PATH_CHARACTERS.search(name) or not name.isprintable():
        raise InputError(
            f"'{shorten(typed)}' cannot be a learner's name: give a name such as ann, not a path, "
            'and leave out / \\ : * ? " < > | and control characters'
        )
    return name
