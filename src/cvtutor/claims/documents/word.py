"""Read a Word document, which is a zip archive of XML parts."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cvtutor.claims.documents.passages import MOST_TAGS, Passage, ignore_mark, table_row
from cvtutor.files import MEGABYTE

LARGEST_XML = 50 * MEGABYTE

_LIMITS = f"{LARGEST_XML // MEGABYTE} MB or {MOST_TAGS:,} tags"
_BREAKS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "Fallback")  # tracked deletions, and second copies of text boxes
_CODE_STYLES = ("SourceCode", "Code", "HTMLPreformatted")
_PART = re.compile(r"word/(?:comments|document|endnotes|footnotes|footer|header)\d*\.xml")
_DAMAGE = zipfile.BadZipFile, zlib.error, SyntaxError, EOFError, LookupError, OSError, RuntimeError


def word_passages(data: bytes) -> Iterator[Passage]:
    """Yield paragraphs and table rows, numbered without the empty ones. Raises ValueError."""
    try:
        parts = _without_comments(list(_parts(data)))
        passages = [found for part in parts for found in _passages(part) if found.text.strip()]
    except RecursionError as error:
        raise ValueError("its contents are nested too deeply") from error
    for number, passage in enumerate(passages, start=1):
        yield passage._replace(line=number, unit="paragraph")


def _parts(data: bytes) -> Iterator[Element]:
    """Yield the comments, the body, and then the notes, headers and footers."""
    room, tags = LARGEST_XML, 0
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = sorted(filter(_PART.fullmatch, archive.namelist()))
            for name in names or ["word/document.xml"]:
                with archive.open(name) as part:
                    xml = part.read(room + 1)  # whatever size the archive declares
                room, tags = room - len(xml), tags + xml.count(b"<")
                if room < 0 or tags > MOST_TAGS:
                    raise ValueError(f"its text unpacks to more than {_LIMITS}")
                yield ElementTree.fromstring(xml)
    except _DAMAGE as error:
        raise ValueError("it is damaged, encrypted or not a Word document") from error


def _without_comments(parts: list[Element]) -> list[Element]:
    """Drop the comments, and put a mark in the text wherever one of them says to ignore it."""
    comments = [comment for part in parts if _name(part) == "comments" for comment in part]
    marks = {_id(comment): ignore_mark("".join(comment.itertext())) for comment in comments}
    for part in parts if any(marks.values()) else ():
        for reference in part.iterfind(".//{*}commentReference"):
            reference.tag, reference.text = "t", marks.get(_id(reference))
    return [part for part in parts if _name(part) != "comments"]


def _id(element: Element) -> str | None:
    return next((value for key, value in element.items() if key.endswith("}id")), None)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _outermost(parent: Element, *names: str) -> Iterator[Element]:
    """Yield the outermost elements with these names, even inside content controls."""
    for child in parent:
        if _name(child) in names:
            yield child
        elif _name(child) not in _UNSEEN:
            yield from _outermost(child, *names)


def _passages(parent: Element) -> Iterator[Passage]:
    for element in _outermost(parent, "p", "tbl"):
        if _name(element) == "p":
            yield Passage(_words(element), 0, "code" if _is_code(element) else "prose")
            yield from _passages(element)  # its text boxes
            continue
        headings: list[str] = []
        for row in _outermost(element, "tr"):
            cells = [" ".join(b.text for b in _passages(cell)) for cell in _outermost(row, "tc")]
            yield table_row(headings, cells, 0)
            headings = headings or cells


def _is_code(paragraph: Element) -> bool:
    settings = paragraph[0] if len(paragraph) else ()
    styles = (setting for setting in settings if _name(setting) == "pStyle")
    return any(value in _CODE_STYLES for style in styles for value in style.attrib.values())


def _words(paragraph: Element) -> str:
    runs = _outermost(paragraph, "t", "p", *_BREAKS)
    return "".join(_BREAKS.get(_name(run), run.text or "") for run in runs if _name(run) != "p")
