"""Markdown, with the front matter, code chunks and fenced divs of Quarto and R Markdown."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from cvtutor.claims.documents.blocks import Block, table_row, unix_newlines
from cvtutor.claims.documents.plain import plain_blocks

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?=[\w\"#-]+:).*?\n(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_DIV_FENCE = re.compile(r"^:::.*", re.MULTILINE)
_HTML = re.compile(r"<!--.*?(?:-->|\Z)|<(pre|script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.S | re.I)
_INLINE_MARKUP = re.compile(r"[*_`\[<&\\~]")


# Inline markup is most of the cost, so it is parsed apart, and only where there is some.
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")
_INLINE = MarkdownIt("commonmark", {"maxNesting": 4})


def markdown_blocks(text: str) -> Iterator[Block]:
    text = _DIV_FENCE.sub("", _FRONT_MATTER.sub(_only_newlines, unix_newlines(text)))
    links: EnvType = {}
    headings: list[str] = []
    cells: list[str] | None = None
    line = 1
    for token in _BLOCKS.parse(text, links):
        line = token.map[0] + 1 if token.map else line
        if token.type == "table_open":
            headings = []
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close" and cells is not None:
            if headings:
                yield Block(table_row(headings, cells), line)
            headings, cells = headings or cells, None
        elif token.type == "inline" and cells is not None:
            cells.append(_words(token.content, links))
        elif token.type == "inline":
            yield Block(_words(token.content, links), line)
        elif token.type == "html_block":
            for block in plain_blocks(html.unescape(_HTML.sub(_only_newlines, token.content))):
                yield block._replace(line=line + block.line - 1)


def _only_newlines(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") or " "


def _words(source: str, links: EnvType) -> str:
    if not _INLINE_MARKUP.search(source):
        return source
    tokens: list[Token] = []
    _INLINE.inline.parse(source, _INLINE, links, tokens)
    return "".join(map(_shown, tokens))


def _shown(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    if token.type in ("html_inline", "image"):
        return "\n" * token.content.count("\n") or " " * token.content.startswith("<br")
    return token.content
