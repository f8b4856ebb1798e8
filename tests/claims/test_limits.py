"""Small files that would need gigabytes are refused."""

import sys
import zlib

import pytest

from cvtutor.claims import scan_paths
from cvtutor.claims.documents import markdown
from cvtutor.claims.documents.html import html_passages


def problem_with(path, content):
    path.write_bytes(content)
    (problem,) = scan_paths([str(path)]).problems
    return problem


@pytest.mark.parametrize(
    ("name", "piece", "count", "reason"),
    [
        ("a.txt", b"a\r", 500_001, "500,000 lines"),
        ("a.txt", b"words", 2_000_001, "10,000,000 characters"),
        ("a.html", b"<b>", 2_000_001, "2,000,000 tags"),
        ("a.ipynb", b"[{", 2_500_001, "5,000,000 brackets"),
    ],
)
def test_each_limit_is_named(tmp_path, name, piece, count, reason):
    assert reason in problem_with(tmp_path / name, piece * count)


def test_cells_that_markdown_adds_to_short_rows_are_counted(tmp_path, monkeypatch):
    monkeypatch.setattr(markdown, "MOST_ELEMENTS", 1000)
    table = "|a" * 50 + "\n" + "|-" * 50 + "\n" + "b\n" * 50
    assert "Markdown elements" in problem_with(tmp_path / "a.md", table.encode())


def test_a_cell_of_inline_tags_is_one_row():
    (row,) = html_passages(f"<table><tr><td>{'<b>a</b>' * 1000}</td></tr></table>")
    assert row.text == "a" * 1000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_pdf_page_that_needs_gigabytes_is_refused(tmp_path):
    stream = zlib.compress(b"BT /F 8 Tf 10 TL " + b"(%s) Tj T* " % (b"word " * 40) * 500_000)
    pdf = (
        b"%%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n"
        b"2 0 obj\n<</Type/Pages/Kids[3 0 R]/Count 1>>\nendobj\n"
        b"3 0 obj\n<</Type/Page/Parent 2 0 R/Contents 4 0 R>>\nendobj\n"
        b"4 0 obj\n<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream\nendobj\n"
        b"trailer\n<</Root 1 0 R>>\n%%%%EOF"
    ) % (len(stream), stream)
    assert "a page needs more than" in problem_with(tmp_path / "a.pdf", pdf)
