"""Read Markdown, with what Quarto, R Markdown, MyST and MkDocs add to it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from cvtutor.claims.documents import passages
from cvtutor.claims.documents.html import html_passages
from cvtutor.claims.documents.passages import Passage, check_limit, ignore_mark, table_row
from cvtutor.claims.documents.text import text_passages

MOST_ELEMENTS = 500_000  # a paragraph or a table cell is three: its start, its text and its end

_LONGEST_INLINE = 10_000  # characters; the inline parser is quadratic, so it gets pieces
_MYST_COMMENT = re.compile(r"^%( *cvtutor:.*)", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w\"#-]+:).*?\n(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_KEY = re.compile(r"^[\w-]+:[ \t]*[|>]?[-+]?", re.MULTILINE)
_DIV_FENCE = re.compile(r"^:::.*", re.MULTILINE)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?|===) .*(?:\n(?:(?:    |\t).*|[ \t]*$))*", re.M)
_INDENT = re.compile(r"^(?:    |\t)", re.MULTILINE)
_PROSE_DIRECTIVE = re.compile(
    r"\{(?:note|tip|hint|important|warning|caution|attention|danger|error|admonition|seealso"
    r"|margin|sidebar|topic|dropdown|card|epigraph|figure|table|exercise|solution)\}"
)
# To Markdown, a paragraph indented as in a letter is code. Code seldom opens with five words.
_INDENTED_PROSE = re.compile(r"\s*(?:[-*] )?[A-Z](?:[\w'’$%.,-]* ){5}")
_INLINE_MARKUP = re.compile(r"[*`\[\\]|<[^\s\d]|&[\w#]+;|_(?<!\w_)")
# Inline code that is run, unless it only dresses a string, as in `r index("bias")`.
_COMPUTED = re.compile(r"(?:r|\{(?:r|python|julia)\}) (?![\w:]+\([\"'][^%]*$)")

# Inline markup is most of the cost, so it is parsed apart, and only where it is more than bold.
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table")
_INLINE = MarkdownIt("commonmark", {"maxNesting": 4})


class _Tokens(list[Token]):
    """A list that stops the parser before a small file fills the memory with tokens."""

    def append(self, token: Token) -> None:
        check_limit(len(self) + 1, MOST_ELEMENTS, "Markdown elements")
        super().append(token)


def markdown_passages(text: str) -> Iterator[Passage]:
    check_limit(len(text), passages.MOST_CHARACTERS, "characters")
    check_limit(text.count("\n"), MOST_ELEMENTS, "lines")
    text = _DIV_FENCE.sub("", text.replace("\r\n", "\n"))
    text = _MYST_COMMENT.sub(r"<!--\1 -->", text)
    text = _ADMONITION.sub(lambda found: "# " + _INDENT.sub("", found[0]), text)
    if front := _FRONT_MATTER.match(text):  # each value is read as an item of a list
        yield from text_passages(_KEY.sub("- ", front[0]))
        text = "\n" * front[0].count("\n") + text[front.end() :]
    links: EnvType = {}
    headings: list[str] = []
    cells: list[str] | None = None
    line, opened, tokens = 1, "", _Tokens()
    _BLOCKS.block.parse(text, _BLOCKS, links, tokens)
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.type == "table_open":
            headings = []
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close" and cells is not None:
            if headings:
                yield table_row(headings, cells, line)
            headings, cells = headings or cells, None
        elif token.type == "inline" and cells is not None:
            cells.append(_words(token.content, links))
        elif token.type == "inline":
            words = _words(token.content, links)
            yield Passage(words, line, "heading" if opened == "heading_open" else "prose")
        elif token.type == "html_block":
            yield from html_passages(token.content, line)
        elif token.type == "fence" and _PROSE_DIRECTIVE.match(token.info):
            yield from text_passages(token.content, line + 1)
        elif token.type == "code_block" and _INDENTED_PROSE.match(token.content):
            yield from text_passages(token.content, line)
        elif token.type in ("fence", "code_block"):
            yield Passage(token.content, line, "code")
        opened = token.type


def _words(source: str, links: EnvType) -> str:
    if not _INLINE_MARKUP.search(plain := source.replace("**", "")):
        return plain
    pieces = (source[at : at + _LONGEST_INLINE] for at in range(0, len(source), _LONGEST_INLINE))
    parsed = (_INLINE.inline.parse(piece, _INLINE, links, []) for piece in pieces)
    return "".join(_shown(token) for tokens in parsed for token in tokens)


def _shown(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    if token.type == "html_inline" and (mark := ignore_mark(token.content.removeprefix("<!--"))):
        return mark
    if token.type in ("html_inline", "image"):
        return "\n" * token.content.count("\n") or " " * token.content.startswith("<br")
    is_computed = token.type == "code_inline" and _COMPUTED.match(token.content)
    return f"`{token.content}`" if is_computed else token.content
