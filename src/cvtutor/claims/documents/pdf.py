"""Read a PDF. A tiny one can make PDFium use gigabytes and abort, so a child process opens it."""

import faulthandler
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from cvtutor.claims.documents.passages import MOST_CHARACTERS, NoTextError, Passage
from cvtutor.claims.documents.text import text_passages

MOST_PAGES = 2000
SECONDS_FOR_A_PAGE = 10
MEMORY = 1_000_000_000  # bytes; only Linux enforces this

_FULL_LINE = 0.6  # of the page's longest; a shorter one ends its paragraph
_CODE = re.compile(r"##|>>> |.*(?:<-|\w\(.*=|\w = \w+[.(])")
_HYPHENATION = dict.fromkeys(map(ord, "\x02\ufffe"))  # how PDFium marks a word split over lines


def pdf_passages(data: bytes) -> Iterator[Passage]:
    """Yield the passages of each page. Raises ValueError if the file is damaged or too large."""
    command = [sys.executable, "-P", "-m", __name__]  # -P: import nothing from the current folder
    child = subprocess.run(command, input=data, capture_output=True, check=False)
    if child.returncode:
        raise ValueError(f"a page needs more than {SECONDS_FOR_A_PAGE} seconds or 1 GB of memory")
    if isinstance(pages := json.loads(child.stdout), str):
        raise ValueError(pages)
    if not any(map(str.strip, pages)):
        raise NoTextError("its pages are pictures, with no text")
    for number, page in enumerate(pages, start=1):
        for passage in _page_passages(page.translate(_HYPHENATION).splitlines()):
            yield passage._replace(line=number, unit="page")


def _page_passages(lines: list[str]) -> Iterator[Passage]:
    """Group lines into paragraphs and code by their shape, since a PDF has only lines."""
    full = _FULL_LINE * max(map(len, lines), default=0)
    for is_code, run in groupby(lines, key=lambda line: bool(_CODE.match(line))):
        if is_code:
            yield Passage("\n".join(run), 0, "code")
        else:
            yield from text_passages("\n".join(line + "\n" * (len(line) < full) for line in run))


def _pages(data: bytes) -> list[str] | str:
    """Return the text of each page, or else the reason for refusing the file."""
    import pypdfium2

    pages, length = [], 0
    with suppress(pypdfium2.PdfiumError), pypdfium2.PdfDocument(data) as document:
        for page in document:
            faulthandler.dump_traceback_later(SECONDS_FOR_A_PAGE, exit=True)
            pages.append(page.get_textpage().get_text_range())
            page.close()
            if (length := length + len(pages[-1])) > MOST_CHARACTERS or len(document) > MOST_PAGES:
                return f"it has more than {MOST_PAGES:,} pages or {MOST_CHARACTERS:,} characters"
        return pages
    return "it is damaged, encrypted or not a PDF"


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows has no limits, and a lower one may be set
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    faulthandler.dump_traceback_later(SECONDS_FOR_A_PAGE, exit=True)
    json.dump(_pages(sys.stdin.buffer.read()), sys.stdout)
