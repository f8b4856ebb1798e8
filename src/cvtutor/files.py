"""Reading users' files, with a limit on their size."""

import math
import sys
from pathlib import Path

from cvtutor.errors import InputError

MEGABYTE = 1_000_000


def read_bytes(path: str | Path, limit: int) -> bytes:
    """Return the bytes of a file, or of standard input for `-`. More than `limit` are refused."""
    if str(path) == "-" and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit / MEGABYTE:g} MB")
    return data


def read_text(path: str | Path, limit: int) -> str:
    """Return the text of a file, or of standard input for `-`."""
    return decode_text(read_bytes(path, limit), str(path))


def decode_text(data: bytes, name: str) -> str:
    """Decode UTF-8, UTF-16, Windows-1252 or Latin-1. `name` is the file's name, for the error."""
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    # The library judges one character, so the first encoding that can decode the bytes is chosen.
    # If it judges more, it can prefer Windows-1252 for valid UTF-8 with a minus sign or an emoji.
    # Latin-1 can decode any bytes, so it is not offered for a binary file.
    text = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252", *([] if b"\0" in data else ["latin_1"])],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if text is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16, Windows-1252 or Latin-1")
    return str(text)
