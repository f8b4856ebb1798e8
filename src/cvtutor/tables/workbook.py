"""Turning one sheet of an Excel workbook into CSV."""

import csv
import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.tables.limits import LARGEST_UNPACKED_WORKBOOK, MOST_WORKBOOK_CELLS, check_unpacked
from cvtutor.text import shorten

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)

# Patterns for the XML of a workbook (ECMA-376, part 1, sections 18.3 and 18.4).
_TAG = rb"<(?:\w+:)?"
_HAS_CONTENT = rb"""["'][^<>]*(?<!/)>\s*<(?!/)"""
_FILLED_COLUMN = re.compile(rb"""r=["']([A-Za-z]{1,9})\d+""" + _HAS_CONTENT)
_FILLED_ROW = re.compile(rb"""r=["'][A-Za-z]+(\d{1,12})""" + _HAS_CONTENT)
_CELL = re.compile(_TAG + rb"c[\s>/]")
_CELL_WITHOUT_ADDRESS = re.compile(_TAG + rb"c(?=[\s>])(?![^<>]*\br=)")
_ROW = re.compile(_TAG + rb"""row\b(?:[^<>]*\br=["'](\d{1,12}))?""")
_USE_OF_SHARED_STRING = re.compile(rb"""t=["']s["'][^<>]*>\s*<[\w:]+>(\d{1,12})""")
_SHARED_STRING = re.compile(_TAG + rb"si\b[^<>]*>")
_ANY_TAG = re.compile(rb"<[^<>]*>")


def sheet_as_csv(data: bytes, file_name: str, limit: int, wanted: str | None) -> bytes:
    """Return the wanted sheet, or the only one that holds a table, as CSV in UTF-8."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, limit)
        sheet = _choose_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), wanted)
    except _DAMAGE as error:
        raise InputError(f"{file_name} is damaged, has a password, or is not a workbook") from error
    text = io.TextIOWrapper(saved := io.BytesIO(), "utf-8", newline="")
    text.write("sep=,\n")
    csv.writer(text, lineterminator="\n").writerows(
        [str(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in row]
        for row in sheet.iter_rows()
    )
    text.flush()
    return saved.getvalue()


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    def load(name: str) -> CalamineSheet:
        return book.get_sheet_by_name(name, load_merged_cells=False)

    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    question = "Which sheet holds the table?"
    if wanted:
        # Excel forbids two sheets whose names differ only in letter case.
        names = {name.strip().casefold(): name for name in book.sheet_names}
        if (name := names.get(wanted.strip().casefold())) is None:
            raise Doubt(f"there is no sheet '{shorten(wanted)}'", question, "sheet", visible)
        visible = [name]
    filled = [sheet for sheet in map(load, visible) if sheet.height]
    if not filled:
        raise InputError("the sheet is empty" if wanted else "every sheet of the workbook is empty")
    tables = [sheet for sheet in filled if not _is_prose(sheet)] or filled
    if len(tables) > 1:
        choices = [sheet.name for sheet in tables]
        raise Doubt("the workbook has several sheets", question, "sheet", choices)
    return tables[0]


def _is_prose(sheet: CalamineSheet) -> bool:
    """Say whether a sheet is one column of text, which no command can use as a table."""
    return sheet.width == 1 and all(isinstance(row[0], str) for row in sheet.iter_rows())


def _check_size(archive: zipfile.ZipFile, limit: int) -> None:
    """Refuse a workbook that would use too much memory, before calamine opens it.

    Calamine stores the whole rectangle around a sheet's filled cells, and copies a shared string
    into every cell that uses it. If memory runs out there, the process ends with no message.
    """
    parts = archive.infolist()
    check_unpacked(sum(x.file_size for x in parts), min(10 * limit, LARGEST_UNPACKED_WORKBOOK))
    lengths: dict[int, int] = {}
    cells = text_size = 0
    for part in sorted(parts, key=lambda part: not _holds_shared_strings(part)):
        with archive.open(part) as file:
            xml = file.read(part.file_size + 1)  # fails if the part is larger than it says
        if _holds_shared_strings(part):
            strings = _ANY_TAG.sub(b"", _SHARED_STRING.sub(b"\0", xml)).split(b"\0")[1:]
            lengths = dict(enumerate(map(len, strings)))
        elif b"sheetData" in xml:
            cells += _cells_spanned(xml)
            if cells > MOST_WORKBOOK_CELLS:
                raise InputError(
                    f"the sheets span more than the limit of {MOST_WORKBOOK_CELLS:,} cells. "
                    "Clear any stray cells far from the table, or save the sheet as CSV"
                )
            text_size += sum(lengths.get(int(n), 0) for n in _USE_OF_SHARED_STRING.findall(xml))
            check_unpacked(text_size, limit)


def _holds_shared_strings(part: zipfile.ZipInfo) -> bool:
    return part.filename.lower().endswith("sharedstrings.xml")


def _cells_spanned(xml: bytes) -> int:
    """Return the size of the rectangle from A1 to a sheet's furthest filled row and column."""
    height = max(map(int, _FILLED_ROW.findall(xml)), default=0)
    width = max(map(_column_number, set(_FILLED_COLUMN.findall(xml))), default=0)
    if _CELL_WITHOUT_ADDRESS.search(xml):  # such a cell follows the one before it
        pieces, row = _ROW.split(xml), 0
        for number in pieces[1::2]:
            row = int(number or row + 1)
            height = max(height, row)
        width += max((len(_CELL.findall(content)) for content in pieces[2::2]), default=0)
    return height * width


def _column_number(letters: bytes) -> int:
    """Return 1 for column A, and 27 for column AA."""
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
