import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cvtutor.text import asciify, markdown_literal, one_line, printable, spreadsheet_literal

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@given(st.text())
def test_no_control_character_survives(text):
    assert {c for c in printable(text) if unicodedata.category(c) == "Cc"} <= {"\n", "\t"}


@given(st.text("a1 _*`[]()<>&#|~\\-+=.!:;", min_size=1).filter(str.strip))
def test_markdown_renders_the_very_words(text):
    paragraph, inline, _ = MARKDOWN.parse(markdown_literal(text))
    assert paragraph.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", one_line(text))]


def test_ordinary_prose_is_not_littered_with_escapes():
    words = "-0.2 for err_xy in round 1. Then +0.5."
    assert markdown_literal(words) == words


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", " \t=1"])
def test_a_formula_stays_text(formula):
    assert spreadsheet_literal(formula) == f"'{formula}"


def test_ascii_keeps_what_it_can():
    assert asciify("naïve “±2” ├─┤ 数") == 'naive "+/-2" +-+ ?'
