"""Read a web page. Each passage has the line number of its source."""

from html.parser import HTMLParser

from cvtutor.claims.documents.passages import Kind, Passage, check_limit, ignore_mark, table_row

LONGEST_TAG = 5_000_000  # the parser needs about 300 bytes of memory for each byte of a tag
_UNSEEN = {"script", "style", "title", "nav", "svg", "template", "annotation"}
_INLINE = "a abbr b big br cite code em font i img ins kbd mark q small span strong sub sup tt u"
_KINDS: dict[str, Kind] = {"pre": "code", **{f"h{level}": "heading" for level in range(1, 7)}}


def html_passages(text: str, first_line: int = 1) -> list[Passage]:
    page = _Page()
    try:
        for start in range(0, len(text), LONGEST_TAG // 4):
            page.feed(text[start : start + LONGEST_TAG // 4])
            check_limit(0 if page.cdata_elem else len(page.rawdata), LONGEST_TAG, "bytes in a tag")
    except AssertionError as error:  # how the parser refuses a malformed declaration
        raise ValueError(f"its HTML breaks at line {page.getpos()[0]}") from error
    page.feed("\n</table>")
    return [passage._replace(line=passage.line + first_line - 1) for passage in page.passages]


class _Page(HTMLParser):
    inline = frozenset(_INLINE.split())

    def __init__(self) -> None:
        super().__init__()
        self.passages: list[Passage] = []
        self.words: list[str] = []
        self.line = 1
        self.kind: Kind = "prose"
        self.hidden_by = ""
        self.headings: list[str] = []
        self.cells: list[list[str]] = []

    def handle_data(self, data: str) -> None:
        if self.hidden_by:
            return
        if self.cells and self.kind != "code":
            self.cells[-1].append(data)
        else:
            self.line = self.line if self.words else self.getpos()[0]
            self.words.append(data)

    def handle_comment(self, data: str) -> None:
        if mark := ignore_mark(data):
            self.handle_data(mark)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._end_passage(tag)
        self.kind = _KINDS.get(tag, self.kind)
        self.hidden_by = self.hidden_by or (tag if tag in _UNSEEN else "")
        if tag in ("td", "th"):
            self.line = self.line if self.cells else self.getpos()[0]
            self.cells.append([])

    def handle_endtag(self, tag: str) -> None:
        self._end_passage(tag)
        self.kind = "prose" if tag in _KINDS else self.kind
        self.hidden_by = "" if tag == self.hidden_by else self.hidden_by

    def _end_passage(self, tag: str) -> None:
        if tag == "br":
            self.handle_data(" ")
        if tag in self.inline or tag in _UNSEEN:
            return
        text, self.words = "".join(self.words), []
        if text.strip():
            self.passages.append(Passage(text, self.line, self.kind))
        if tag in ("tr", "table") and self.cells:
            cells = ["".join(cell) for cell in self.cells]
            self.passages.append(table_row(self.headings, cells, self.line))
            self.headings, self.cells = self.headings or cells, []
        if tag == "table":
            self.headings = []
