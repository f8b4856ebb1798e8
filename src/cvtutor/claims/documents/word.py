"""Word's .docx: a zip archive with the text in one XML part."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cvtutor.claims.documents.blocks import Block, table_row
from cvtutor.files import MEGABYTE

LARGEST_XML = 50 * MEGABYTE

_BREAKS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "Fallback")  # tracked deletions, and second copies of text boxes
_CODE_STYLES = ("SourceCode", "Code", "HTMLPreformatted")


def word_blocks(data: bytes) -> Iterator[Block]:
    """Paragraphs and table rows, numbered without the empty ones. Raises ValueError if damaged."""
    try:
        texts = [text for text in _texts(_body(data)) if text.strip()]
    except RecursionError as error:
        raise ValueError("its contents are nested too deeply") from error
    for number, text in enumerate(texts, start=1):
        yield Block(text, number, f"paragraph {number}")


def _body(data: bytes) -> Element:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = (name for name in archive.namelist() if name.startswith("word/document"))
            with archive.open(min(names, default="word/document.xml")) as part:
                xml = part.read(LARGEST_XML + 1)  # whatever size the archive declares
        if len(xml) > LARGEST_XML:
            raise ValueError(f"its text unpacks to more than {LARGEST_XML // MEGABYTE} MB")
        return ElementTree.fromstring(xml)
    except (
        zipfile.BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        EOFError,
        LookupError,
        OSError,
        RuntimeError,
    ) as error:
        raise ValueError("it is damaged, encrypted or not a Word document") from error


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _texts(parent: Element) -> Iterator[str]:
    for child in parent:
        if _name(child) == "p":
            yield "" if _is_code(child) else _words(child)
        elif _name(child) == "tbl":
            yield from _rows(child)
        else:
            yield from _texts(child)


def _rows(table: Element) -> Iterator[str]:
    headings: list[str] = []
    for row in table.iterfind("{*}tr"):
        cells = [" ".join(_texts(cell)) for cell in row.iterfind("{*}tc")]
        yield table_row(headings, cells)
        headings = headings or cells


def _is_code(paragraph: Element) -> bool:
    settings = paragraph[0] if len(paragraph) else ()
    styles = (setting for setting in settings if _name(setting) == "pStyle")
    return any(value in _CODE_STYLES for style in styles for value in style.attrib.values())


def _words(element: Element) -> str:
    name = _name(element)
    if name == "t":
        return (element.text or "").replace("\n", " ")
    if name in _UNSEEN:
        return ""
    return _BREAKS.get(name) or "".join(map(_words, element)) + " " * (name == "p")
