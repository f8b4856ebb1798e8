import json
import os
import zipfile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvtutor.claims import scan_paths
from cvtutor.claims.documents import pdf, word
from cvtutor.claims.documents.html import html_passages
from cvtutor.claims.documents.latex import latex_passages
from cvtutor.claims.documents.markdown import markdown_passages
from cvtutor.claims.documents.text import text_passages
from tests.claims.labelled import DATA
from tests.claims.pdfs import pdf_of

CLAIM = "Our model will be 94% accurate in production, according to 10-fold CV."
ROW = "Artifact = m.onnx | Accuracy on new data = 0.98 | Source = 10-fold CV"
TABLE = (
    "| Artifact | Accuracy on new data | Source |\n|---|---|---|\n| m.onnx | 0.98 | 10-fold CV |"
)

MARKDOWN = f"""---
title: "{CLAIM}"
---
```{{r}}
# {CLAIM}
```
<!-- {CLAIM} -->

    ## {CLAIM}

::: {{.callout-note}}
> - Our **model** will be 94% accurate
>   in production, according to [10-fold CV](notes.md).
:::

{TABLE}

<p>{CLAIM}</p>
"""

LATEX = r"""\section{Results}
% CLAIM
\begin{verbatim}
CLAIM

\end{verbatim}
We begin\cite{a}. Our \emph{model} will be $94\%$ accurate
% a comment inside the sentence
in production, according to 10-fold~CV.
\begin{tabular}{l|l|l}
\toprule
Artifact & Accuracy on new data & Source \\ \midrule
\texttt{m.onnx} & 0.98 & 10-fold CV \\
\end{tabular}
""".replace("CLAIM", CLAIM.replace("%", r"\%"))

HTML = f"""<html><head><title>{CLAIM}</title>
<script>// {CLAIM}</script></head>
<pre>{CLAIM}</pre><!-- {CLAIM} -->
<p>Our <b>mod</b>el will be 94&#37; accurate
in production,<br>according to 10-fold&nbsp;CV.
<table><tr><th>Artifact<th>Accuracy on new data<th>Source
<tr><td><p>m.onnx</p></td><td>0.98</td><td>10-fold CV</td></tr>
"""


def found(path):
    scan = scan_paths([str(path)])
    assert scan.problems == []
    return [(finding.place, finding.sentence) for finding in scan.findings]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.Rmd",
            MARKDOWN,
            [("line 2", f'"{CLAIM}"'), ("line 12", CLAIM), ("line 18", ROW), ("line 20", CLAIM)],
        ),
        ("a.tex", LATEX, [("line 7", CLAIM), ("line 13", ROW)]),
        ("a.html", HTML, [("line 4", CLAIM), ("line 7", ROW)]),
        ("NOTES", f"Café\n- {CLAIM}\n\n{TABLE}", [("line 2", CLAIM), ("line 6", ROW)]),
    ],
)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")]
)
def test_prose_is_found_on_its_line(tmp_path, name, text, expected, encoding, newline):
    (tmp_path / name).write_text(text, encoding=encoding, newline=newline)
    assert found(tmp_path / name) == expected


@pytest.mark.parametrize("path", sorted((DATA / "documents").iterdir()), ids=lambda path: path.name)
def test_prose_is_found_wherever_it_is_printed(path):
    verdicts = [finding.verdict for finding in scan_paths([str(path)]).findings]
    assert verdicts.count("overclaim") == (path.name != "iffalse.tex")


def test_a_paragraph_indented_as_in_a_letter_is_prose(tmp_path):
    (tmp_path / "a.md").write_text(f"Dear all,\n\n    {CLAIM}\n")
    assert found(tmp_path / "a.md") == [("line 3", CLAIM)]


def test_inline_code_that_dresses_a_word_is_no_figure(tmp_path):
    (tmp_path / "a.Rmd").write_text("We ran k-fold. The final model has `r index('accuracy')`.")
    assert "overclaim" not in [finding.verdict for finding in scan_paths([str(tmp_path)]).findings]


def test_a_pdf_is_read_by_page(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of([["Methods"], ["Results", CLAIM[:45], CLAIM[46:]]]))
    assert found(tmp_path / "a.pdf") == [("page 2", CLAIM)]


def test_a_pdf_of_pictures_is_never_passed_in_silence(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of([[]]))
    (tmp_path / "b.md").write_text("Hello")
    in_folder, named = scan_paths([str(tmp_path)]), scan_paths([str(tmp_path / "a.pdf")])
    assert in_folder.problems == []
    assert in_folder.skipped == named.problems
    assert "no text" in named.problems[0]


def test_a_pdf_with_too_many_pages_is_refused(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_of([["One"]] * (pdf.MOST_PAGES + 1)))
    assert "more than 2,000 pages" in scan_paths([str(tmp_path)]).problems[0]


def test_a_notebooks_output_shows_where_a_figure_came_from(tmp_path):
    output = {"output_type": "execute_result", "data": {"text/plain": ["0.91234"]}}
    cells = [
        {"cell_type": "code", "source": "cross_val_score(m, X, y).mean()", "outputs": [output]},
        {"cell_type": "markdown", "source": "The final model is 91.2% accurate."},
    ]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    assert [finding.verdict for finding in scan_paths([str(tmp_path)]).findings] == ["overclaim"]


def test_a_footnote_in_word_is_read(tmp_path):
    write_word(tmp_path / "a.docx", "<p><t>Hello</t></p>")
    with zipfile.ZipFile(tmp_path / "a.docx", "a") as archive:
        archive.writestr("word/footnotes.xml", f"<notes><note><p><t>{CLAIM}</t></p></note></notes>")
    assert found(tmp_path / "a.docx") == [("paragraph 2", CLAIM)]


def test_a_notebooks_code_makes_no_claim(tmp_path):
    cells = [
        {"cell_type": "code", "source": [CLAIM]},
        {"cell_type": "markdown", "source": ["Intro.\n", "\n", CLAIM]},
    ]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    (finding,) = scan_paths([str(tmp_path)]).findings
    assert (finding.line, finding.place, finding.sentence) == (2, "cell 2", CLAIM)


def test_word_paragraphs_and_tables_are_read(tmp_path):
    document = docx.Document()
    document.add_heading("Results")
    document.add_paragraph()
    document.add_paragraph(CLAIM[:6]).add_run(CLAIM[6:]).bold = True
    table = document.add_table(2, 3)
    for column, pair in enumerate(ROW.split(" | ")):
        table.cell(0, column).text, table.cell(1, column).text = pair.split(" = ")
    document.save(tmp_path / "a.docx")
    assert found(tmp_path / "a.docx") == [("paragraph 2", CLAIM), ("paragraph 4", ROW)]


def write_word(path, body):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<document><body>{body}</body></document>")


def test_tracked_changes_are_read_as_accepted(tmp_path):
    write_word(tmp_path / "a.docx", f"<p><del><t>Not </t></del><ins><t>{CLAIM}</t></ins></p>")
    assert found(tmp_path / "a.docx") == [("paragraph 1", CLAIM)]


@pytest.mark.parametrize(
    ("body", "reason"), [(" " * 100_001, "unpacks to more"), ("<a>" * 5000 + "</a>" * 5000, "deep")]
)
def test_an_oversized_word_file_is_refused(tmp_path, monkeypatch, body, reason):
    monkeypatch.setattr(word, "LARGEST_XML", 100_000)
    write_word(tmp_path / "a.docx", body)
    (problem,) = scan_paths([str(tmp_path)]).problems
    assert reason in problem


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", b"not a zip"),
        ("a.ipynb", b"{"),
        ("a.ipynb", b"[1]"),
        ("a.ipynb", b"[" * 100_000),
        ("a.ipynb", b'{"cells": [{"cell_type": "markdown", "source": 3}]}'),
        ("a.txt", bytes(range(256)) * 9),
        ("a.pdf", b"%PDF"),
        ("missing.md", None),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_an_unreadable_file_is_named_and_the_rest_are_scanned(tmp_path, name, content):
    if content:
        (tmp_path / name).write_bytes(content)
    (tmp_path / "good.md").write_text(CLAIM)
    scan = scan_paths([str(tmp_path / name), str(tmp_path / "good.md")])
    assert [name in problem for problem in scan.problems] == [True]
    assert len(scan.findings) == scan.files == 1


@pytest.mark.posix
def test_a_folder_gives_only_the_users_documents_once(tmp_path):
    names = ["a.md", "sub/b.txt", "c.py", ".git/d.md", "node_modules/e.md", "env/f.md", "~$g.docx"]
    for name in [*names, "env/pyvenv.cfg"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(CLAIM)
    os.mkfifo(tmp_path / "pipe.md")
    (tmp_path / "sub" / "loop").symlink_to(tmp_path)
    (tmp_path / "self.md").symlink_to("self.md")
    scan = scan_paths([str(tmp_path), str(tmp_path / "a.md")])
    assert [finding.file for finding in scan.findings] == [str(tmp_path / n) for n in names[:2]]
    assert scan.problems == []


MARKUP = r"""\ \\ { } [ ] ( ) $ % & * ` ``` | --- > <p> <td> <tr> <![ <!-- # - \cite \section
    \begin{tabular} word"""


@pytest.mark.parametrize(
    "reader", [text_passages, html_passages, markdown_passages, latex_passages]
)
@given(st.lists(st.sampled_from([*MARKUP.split(), "\n", "\n\n", " "]), max_size=30).map("".join))
def test_passages_stay_in_order_and_inside_the_file(reader, text):
    try:
        lines = [passage.line for passage in reader(text)]
    except ValueError as error:
        assert "HTML breaks" in str(error)
        return
    assert lines == sorted(lines)
    assert all(1 <= line <= text.count("\n") + 1 for line in lines)
