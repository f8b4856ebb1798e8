"""Read a LaTeX source. Each passage keeps its line number.

A lexer is enough, since only the words are wanted. pylatexenc's tree takes 4.6 s a megabyte.
"""

import re
from collections.abc import Iterator

from cvtutor.claims.documents.passages import Passage, ignore_mark, table_row

_PARAGRAPH, _ROW, _CELL, _TABLE, _CODE = map(chr, range(0xE000, 0xE005))  # private-use markers
_ARGUMENT = r"(?:\[[^\[\]]{0,200}\])*\{(?:[^{}]|\{[^{}]{0,200}\}){0,400}+\}"
_TOKEN = re.compile(
    rf"""(?P<comment>%.* | \\iffalse\b(?s:.*?)(?:\\(?:fi|else)\b|\Z))
      | \\Sexpr(?P<computed>{_ARGUMENT})
      | (?P<code>\\begin\{{(?P<environment>(?:[vV]erbatim|lstlisting|minted|comment|alltt|Sinput
            |Shaded|equation|align|gather|eqnarray|tikzpicture|algorithmic|thebibliography)\*?)\}}
            (?s:.*?)(?:\\end\{{(?P=environment)\}}|\Z) | ^<<.{{0,200}}>>=(?s:.*?)(?:^@|\Z))
      | \\verb\*?(?P<quote>[^\w\s])(?P<verbatim>.{{0,200}}?)(?P=quote)
      | (?P<table>\\begin\{{(?:tabular[x*]?|longtable)\}}(?:{_ARGUMENT}){{0,2}})
      | (?P<boundary>\\(?:begin|end){_ARGUMENT}(?:\[[!a-zA-Z]{{1,6}}\])? | \\(?:item|par)\b)
      | \\(?:(?:sub)*section|chapter|paragraph|title)\*?(?P<heading>{_ARGUMENT})
      | (?P<unprinted>\\(?:[a-z]*cite[a-z]*|[a-zA-Z]*ref|label|url|includegraphics|input|usepackage
            |documentclass|[vh]space|textcolor|cline|multicolumn\{{\d+\}})\*?{_ARGUMENT}
            | \\(?:re)?newcommand\*?(?:{_ARGUMENT}|\\[a-zA-Z]+){{1,2}})
      | \\(?P<macro>[a-zA-Z]+|.) | \{{,\}} | [{{}}$^~&] | `` | '' | ---?""",
    re.VERBOSE | re.MULTILINE,
)
_SYMBOLS = {
    "\\": _ROW, "&": "&", "%": "%", "$": "$", "_": "_", "#": "#", " ": " ", ",": " ", ";": " ",
    "pm": "±", "approx": "≈", "sim": "~", "times": "×", "percent": "%", "quad": " ",
    "caption": _PARAGRAPH, "footnote": " ",
}  # fmt: skip
_LIGATURES = {"&": _CELL, "~": " ", "{,}": ",", "``": '"', "''": '"', "--": "–", "---": "—"}
_BLOCK = re.compile(rf"[^{_PARAGRAPH}]+")
_BLANK_LINE = re.compile(r"\n(?=[ \t]*\n)")


def latex_passages(source: str) -> Iterator[Passage]:
    # Paragraphs are marked first, so that a line emptied of a comment does not end one.
    text = _TOKEN.sub(_printed, _BLANK_LINE.sub(f"\n{_PARAGRAPH}", source))
    line, counted = 1, 0
    for found in _BLOCK.finditer(text):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if found[0].startswith(_CODE):
            yield Passage(found[0], line, "code")
        elif found[0].startswith(_TABLE) or _CELL in found[0]:
            yield from _rows(found[0].removeprefix(_TABLE), line)
        elif found[0].strip():
            yield Passage(found[0].replace(_ROW, " "), line)


def _printed(found: re.Match[str]) -> str:
    """Return what a token puts on the page, with the line breaks that it spans."""
    kind, newlines = found.lastgroup, "\n" * found[0].count("\n")
    if kind is None:
        return _LIGATURES.get(found[0], "")
    if kind == "comment":
        return ignore_mark(found[0].lstrip("%")) + newlines
    if kind == "macro":
        return _SYMBOLS.get(found[kind], "")
    if kind == "verbatim":
        return found[kind]
    if kind == "computed":
        return f"`r {found[kind][1:-1]}`"
    if kind == "code" and found["environment"] not in ("comment", "thebibliography"):
        return _PARAGRAPH + _CODE + found[0].replace(_PARAGRAPH, "") + _PARAGRAPH
    if kind == "heading":
        return _PARAGRAPH + _TOKEN.sub(_printed, found[kind]) + _PARAGRAPH
    marks = {"table": _PARAGRAPH + _TABLE, "boundary": _PARAGRAPH, "code": _PARAGRAPH}
    return marks.get(kind, "") + newlines


def _rows(table: str, line: int) -> Iterator[Passage]:
    headings: list[str] = []
    for row in table.split(_ROW):
        cells = [cell.strip() for cell in row.split(_CELL)]
        indent = len(row) - len(row.lstrip())
        yield table_row(headings, cells, line + row.count("\n", 0, indent))
        headings, line = headings or cells, line + row.count("\n")
