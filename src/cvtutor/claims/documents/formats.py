"""A reader for each kind of file. A parser is imported only when a file needs it."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from cvtutor.claims.documents.blocks import Block
from cvtutor.claims.documents.plain import plain_blocks
from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE, read_bytes, read_text

LARGEST_TEXT = 20 * MEGABYTE
LARGEST_WITH_IMAGES = 100 * MEGABYTE  # notebooks and Word files

_UNSUPPORTED = (".pdf", ".doc", ".odt", ".rtf", ".pptx", ".xlsx", ".pages")


def _text(path: str) -> str:
    text = read_text(path, LARGEST_TEXT)
    if text.count("\0") > max(1, len(text) // 1000):  # a stray one is no reason to refuse a report
        raise ValueError("it is not text")
    return text


def _plain(path: str) -> Iterable[Block]:
    return plain_blocks(_text(path))


def _markdown(path: str) -> Iterable[Block]:
    from cvtutor.claims.documents.markdown import markdown_blocks

    return markdown_blocks(_text(path))


def _latex(path: str) -> Iterable[Block]:
    from cvtutor.claims.documents.latex import latex_blocks

    return latex_blocks(_text(path))


def _notebook(path: str) -> Iterable[Block]:
    from cvtutor.claims.documents.notebook import notebook_blocks

    return notebook_blocks(read_text(path, LARGEST_WITH_IMAGES))


def _word(path: str) -> Iterable[Block]:
    from cvtutor.claims.documents.word import word_blocks

    return word_blocks(read_bytes(path, LARGEST_WITH_IMAGES))


READERS: Mapping[str, Callable[[str], Iterable[Block]]] = {
    ".txt": _plain,
    ".text": _plain,
    ".rst": _plain,
    ".md": _markdown,
    ".markdown": _markdown,
    ".qmd": _markdown,
    ".rmd": _markdown,
    ".tex": _latex,
    ".rnw": _latex,
    ".ipynb": _notebook,
    ".docx": _word,
}


def read_blocks(path: str) -> list[Block]:
    """The prose of a file. One with an unknown ending is read as plain text."""
    suffix = Path(path).suffix.lower()
    if suffix in _UNSUPPORTED:
        raise InputError(f"cannot read {path}: save it as .docx, Markdown or text first")
    try:
        return list(READERS.get(suffix, _plain)(path))
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"cannot read {path}: {error}") from error
