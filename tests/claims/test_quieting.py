"""The ways to keep `scan` quiet: ignore comments, exclusions, and one report for each sentence."""

import json

import docx
import pytest
from click.testing import CliRunner

from cvtutor.claims import scan_paths
from cvtutor.cli.scan import scan_command
from tests.claims.pdfs import pdf_of

ACCEPTED = "By 10-fold CV, our model will be 94% accurate in production."
OTHER = "By 10-fold CV, our model will have an AUC of 0.8 in production."
COMMENT = "<!-- cvtutor: ignore -->"
TABLE = "| Accuracy on new data | Source |\n|---|---|\n| 0.9 | 5-fold CV |\n| 0.7 | 5-fold CV |"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def claims_in(folder):
    return [found.sentence for found in scan_paths([str(folder)]).findings]


def scan(*arguments, text=""):
    return CliRunner().invoke(scan_command, arguments, input=text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"{COMMENT}\n{ACCEPTED}\n\n{OTHER}"),
        ("a.md", f"{OTHER}\r\n<!--CVtutor:ignore, it was tested-->\r\n\r\n{ACCEPTED}"),
        ("a.md", f"{ACCEPTED} {COMMENT}\n\n{OTHER}"),
        ("a.md", f"- {ACCEPTED} {COMMENT}\n- {OTHER}"),
        ("a.md", f"{COMMENT}\n# Results\n\n{ACCEPTED}\n\n{OTHER}"),
        ("a.md", f"{COMMENT}\n{TABLE}\n\n{OTHER}"),
        ("a.md", f"% cvtutor: ignore\n{ACCEPTED}\n\n{OTHER}"),
        ("a.md", f"```\n{COMMENT}\n```\n\n{OTHER}"),
        ("a.md", f"Write `{COMMENT}` there.\n\n<!-- a note -->\n{OTHER}"),
        ("a.html", f"{COMMENT}\n<p>{ACCEPTED}</p><p>{OTHER}</p>"),
        ("a.tex", f"% cvtutor: ignore\n{ACCEPTED}\n\n{OTHER}".replace("4%", r"4\%")),
        ("a.rst", f".. cvtutor: ignore\n\n{ACCEPTED}\n\n{OTHER}"),
        ("a.txt", f"{OTHER}\n# cvtutor: ignore\n{ACCEPTED}"),
    ],
    ids=lambda value: value[:12],
)
def test_a_comment_accepts_one_paragraph(tmp_path, name, text):
    write(tmp_path, {name: text})
    assert claims_in(tmp_path) == [OTHER]


def test_a_comment_in_a_notebook(tmp_path):
    cells = [{"cell_type": "markdown", "source": text} for text in (COMMENT, ACCEPTED, OTHER)]
    write(tmp_path, {"a.ipynb": json.dumps({"cells": cells})})
    assert claims_in(tmp_path) == [OTHER]


def test_a_comment_in_word(tmp_path):
    document = docx.Document()
    for text, comment in ((ACCEPTED, "cvtutor: ignore"), (OTHER, ACCEPTED)):
        document.add_comment(document.add_paragraph(text).runs, comment)
    document.save(tmp_path / "a.docx")
    assert claims_in(tmp_path) == [OTHER]


def test_a_sentence_is_reported_in_its_source_only(tmp_path):
    source = ACCEPTED.replace("94%", "`r cv_acc`")
    html = f"<p>{ACCEPTED}</p><p>{OTHER}</p>"
    write(tmp_path, {"a.Rmd": source, "a.md": ACCEPTED, "index.html": html})
    findings = scan_paths([str(tmp_path)]).findings
    assert [(f.file[-5:], f.sentence) for f in findings] == [("a.Rmd", source), (".html", OTHER)]


def test_a_comment_in_a_source_accepts_its_rendering(tmp_path):
    write(tmp_path, {"a.md": f"{COMMENT}\n{ACCEPTED}", "a.pdf": pdf_of([[ACCEPTED], [OTHER]])})
    assert claims_in(tmp_path) == [OTHER]


def test_other_sources_and_other_figures_are_not_copies(tmp_path):
    changed = ACCEPTED.replace("94", "95")
    write(tmp_path, {"a.md": ACCEPTED, "b.txt": ACCEPTED, "c.html": f"<p>{changed}</p>"})
    assert claims_in(tmp_path) == [ACCEPTED, ACCEPTED, changed]


@pytest.mark.parametrize(
    ("glob", "files"),
    [("*.txt", 2), ("old", 1), ("./docs/old/", 1), ("docs/*.md", 2), ("**/a.md", 1), ("ld", 3)],
)
def test_a_glob_excludes_files_and_folders(tmp_path, monkeypatch, glob, files):
    write(tmp_path, dict.fromkeys(("a.md", "docs/old/a.md", "docs/old/b.txt"), ACCEPTED))
    monkeypatch.chdir(tmp_path)
    assert json.loads(scan(".", "--exclude", glob, "--json").stdout)["files"] == files


def test_excluding_every_named_file_is_no_error(tmp_path):
    write(tmp_path, {"a.md": ACCEPTED})
    assert scan(str(tmp_path / "a.md"), "--exclude", "a.md").exit_code == 0


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_untraced_is_listed_only_with_all(form):
    text = "We ran k-fold and kept a test set.\n\n# End\n\nOur final model is 77% accurate."
    listed = ["untraced" in scan("-", *form, *more, text=text).stdout for more in ([], ["--all"])]
    assert listed == [False, True]


def test_a_rules_advice_is_printed_once():
    printed = scan("-", text=f"{ACCEPTED}\n\n{OTHER}").stdout
    assert [printed.count(words) for words in ("Try:", "is promised", "Say that")] == [2, 1, 1]
