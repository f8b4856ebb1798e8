"""Find documents, and read each one into passages. There is one module for each format."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatch
from importlib import import_module
from pathlib import Path

from cvtutor.claims.documents import passages
from cvtutor.claims.documents.passages import NoTextError, Passage, check_limit
from cvtutor.files import MEGABYTE, read_bytes, read_text

LARGEST_TEXT = 20 * MEGABYTE
LARGEST_WITH_IMAGES = 100 * MEGABYTE
# Each of these costs the parser far more memory than its one byte in the file.
_COSTLY = {"html": ("<", passages.MOST_TAGS, "tags"), "notebook": ("[{", 5_000_000, "brackets")}
_LINES = ("\n", 500_000, "lines")

_ENDINGS = {
    "latex": ".rnw .tex",
    "notebook": ".ipynb",
    "markdown": ".qmd .rmd .md .markdown",
    "text": ".rst .txt .text",
    "word": ".docx",
    "html": ".html .htm",
    "pdf": ".pdf",
    "": ".doc .odt .rtf .ppt .pptx .odp .pages",  # there is no reader for these
}
FORMATS = {ending: name for name, endings in _ENDINGS.items() for ending in endings.split()}

_EMBEDDED_IMAGE = re.compile(r"data:[\w/+-]{1,40};base64,[\w+/=]*")
_NOT_THE_USERS = {"node_modules", "site-packages", "__pycache__", "renv"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}


def read_passages(path: str) -> list[Passage]:
    """Read a file, as plain text if its ending is unknown. Raises InputError or ValueError."""
    name = FORMATS.get(Path(path).suffix.lower(), "text")
    if not name:
        raise NoTextError("save it as .docx, PDF, Markdown or text first")
    reader = getattr(import_module(f"{__package__}.{name}"), f"{name}_passages")
    is_binary = name in ("word", "pdf")
    content = read_bytes(path, LARGEST_WITH_IMAGES) if is_binary else _text_of(path, name)
    found, length = [], 0
    for passage in passages.apply_ignore_comments(reader(content)):
        check_limit(length := length + len(passage.text), passages.MOST_CHARACTERS, "characters")
        found.append(passage)
    return found


def _text_of(path: str, name: str) -> str:
    text = read_text(path, LARGEST_WITH_IMAGES if name in _COSTLY else LARGEST_TEXT)
    text = _EMBEDDED_IMAGE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    if text.count("\0") > max(1, len(text) // 1000):  # a few are no reason to refuse a report
        raise ValueError("it is not text")
    characters, limit, things = _COSTLY.get(name, _LINES)
    check_limit(sum(map(text.count, characters)), limit, things)
    return text


def matches(path: str, glob: str) -> bool:
    """Tell whether a glob matches a file, or a folder above it, at any depth."""
    wanted = Path(glob).as_posix().replace("**/", "*")
    forms = (f"/{Path(path).as_posix()}/", f"/{Path(path).absolute().as_posix()}/")
    return fnmatch(forms[Path(glob).is_absolute()], f"*/{wanted}/*")


def documents_in(paths: Iterable[str], report: Callable[[str], None]) -> Iterable[str]:
    """Return each named file and the documents in each named folder, once each."""
    found: dict[str, str] = {}
    for path in paths:
        is_folder = path != "-" and os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)
        for file in _walk(path, report) if is_folder else [path]:
            found.setdefault(file if "\0" in file else os.path.realpath(file), file)
    return found.values()


def _walk(top: str, report: Callable[[str], None]) -> Iterator[str]:
    """Yield the documents below a folder. Links to folders are not followed, nor pipes opened."""
    walk = os.walk(top, onerror=lambda e: report(f"cannot read {e.filename}: {e.strerror}"))
    for folder, folders, files in walk:
        if folder != top and _ENVIRONMENT_MARKS.intersection(folders + files):
            folders[:] = files[:] = []
        folders[:] = sorted(name for name in set(folders) - _NOT_THE_USERS if name[0] != ".")
        for path in (Path(folder, name) for name in sorted(files)):
            is_document = path.suffix.lower() in FORMATS and not path.name.startswith((".", "~$"))
            if is_document and os.path.isfile(path):  # noqa: PTH113
                yield str(path)
