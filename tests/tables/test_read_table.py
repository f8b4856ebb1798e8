import contextlib

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cvtutor.errors import InputError
from cvtutor.tables import as_written, column_named, parse_table, read_table

CLEAN = "name,size,share\nash,1200,0.5\nelm,950,0.25\noak,3,0.125\n"
TREES = {"name": ["ash", "elm", "oak"], "size": [1200, 950, 3], "share": [0.5, 0.25, 0.125]}
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        GERMAN,
        GERMAN.replace("1200", "1.200"),
        GERMAN.replace("1200", "1\u202f200"),
        CLEAN.replace("1200", '"1,200"'),
        CLEAN.replace("1200", '"$1,200"'),
        CLEAN.replace("0.5", "50%").replace("0.25", "25 %"),
        CLEAN.replace("0.5", "０．５"),
        *(CLEAN.replace(",", delimiter) for delimiter in ("\t", "|", ", ", " ; ", "   ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n", "\n,,\n")),
        "sep=;\n" + GERMAN,
        f"```csv\n{CLEAN}```\n",
        "Trees, by size\n\n" + CLEAN,
        "Trees,,\n,,\n" + CLEAN + ",,\nSource: a survey,,\n",
        "Trees, by size, 2 plots\n\n" + CLEAN,
        CLEAN + "Total,2153,0.875\n",
        CLEAN.replace("elm", "name,size,share\nelm"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    table = parse_table(text)
    assert table.to_dict("list") == TREES
    assert table["size"].dtype == "int64"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "t.csv").write_bytes("größe;R²\n1;0,5\n2;0,7\n".encode(encoding))
    assert read_table(tmp_path / "t.csv", 999).to_dict("list") == {
        "größe": [1, 2],
        "R²": [0.5, 0.7],
    }


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1.5,a\n2.5,b\n", {"column 1": [1.5, 2.5], "column 2": ["a", "b"]}),
        ("0,1\n0.5,0.7\n0.6,0.8\n", {"0": [0.5, 0.6], "1": [0.7, 0.8]}),
        ("score\n0,81\n0,84\n", {"score": [0.81, 0.84]}),
        ("a,b\n0,81\n0,84\n", {"a": [0, 0], "b": [81, 84]}),
        ('"a","b"\n"x",1,2\n"y",3,4\n', {"Unnamed: 0": ["x", "y"], "a": [1, 3], "b": [2, 4]}),
        ("a,b\n10000000000000000,x\n0.5,y\n", {"a": [1e16, 0.5], "b": ["x", "y"]}),
        ("a,a\n1,None\n2,some\n", {"a": [1, 2], "a (2)": ["None", "some"]}),
        ("id,b\n12345678901234567891,True\n", {"id": ["12345678901234567891"], "b": ["True"]}),
    ],
)
def test_headings_and_types(text, columns):
    assert parse_table(text).to_dict("list") == columns


@pytest.mark.parametrize("missing", ["", "NA", "n/a", "?", "-", "None", "#DIV/0!", "."])
def test_a_missing_number_leaves_the_column_numeric(missing):
    sizes = parse_table(CLEAN.replace("950", missing))["size"]
    assert sizes.isna().tolist() == [False, True, False]
    assert sizes.sum() == 1203


def test_categories_that_look_the_same_are_one():
    table = parse_table("city,n\nNew York,1\nNew\xa0York,2\nNew  York ,3\n")
    assert set(table["city"]) == {"New York"}


def test_what_turns_up_far_down_a_long_table():
    rows = "a,b,c\n" + "1,007,0.5\n" * 500
    table = parse_table(rows + 'a,b,c\n"1,000",x,-\n')
    assert (table["a"].sum(), table["b"][0], table["c"].count()) == (1500, "007", 500)
    for row in ("1,2\n", "1,2,3,4\n"):
        with pytest.raises(InputError, match="line 502 has"):
            parse_table(rows + row + "1,2,3\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b\n", "no rows"),
        ("a,b\n1,2\n1,2,3\n4,5\n", "line 3 has 3 cells under 2"),
        ("a,b\n0,8,0,9\n0,7,0,6\n", "4 cells under 2"),
        ("a\tb\n1,200\t3\n950\t4\n", "could be 1.2 or 1200"),
        ("a;b\n1.200;3\n950;4\n", "could be 1.2 or 1200"),
        ("a,b\n50%,1\n60,2\n", "no percent sign"),
        ('a,b\n1,2\n3,"x\n', "never closed"),
        ("a,b\0", "not a text table"),
        ("a," * 30_000, "limit of 20,000 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(text)


@pytest.mark.parametrize("last", ["yes,,\nno,,\n", "yes\nno\n"])
def test_last_rows_that_hold_only_a_target_are_rows(last):
    table = parse_table("y,a,b\n" + "no,1,2\nyes,3,4\n" * 3 + last)
    assert table["y"].tolist()[-3:] == ["yes", "yes", "no"]
    assert (len(table), table["a"].count(), table.attrs["notes"]) == (8, 6, [])


def test_a_total_or_a_note_is_never_left_out_in_silence():
    total, source = parse_table(CLEAN + "Total,2153,0.875\nSource: a survey").attrs["notes"]
    assert "'Total'" in total
    assert "'Source: a survey'" in source


@pytest.mark.parametrize("rows", ["Total,1\nShell,2\nTotal,3", "good,1\nbad,0\nNote: it broke,0"])
def test_a_real_last_row_may_look_like_a_total_or_a_note(rows):
    assert len(parse_table("text,y\n" + rows)) == 3


@pytest.mark.parametrize(
    ("cells", "written", "unit"),
    [
        ("12.5%\nb,7 %", [12.5, 7], "%"),
        ("$3\nb,$4.50", [3, 4.5], "$"),
        ("$3\nb,€4", [3, 4], ""),
        ("0.07\nb,3", [0.07, 3], ""),
    ],
)
def test_a_column_keeps_its_unit(cells, written, unit):
    column, found = as_written(parse_table(f"name,y\na,{cells}"), "y")
    assert (column.tolist(), found) == (written, unit)


def test_a_column_is_found_by_its_name_as_typed():
    assert column_named(" sale  PRICE", ["area", "Sale price"]) == "Sale price"
    assert column_named("a", ["A", "a"]) == "a"
    with pytest.raises(InputError, match="did you mean 'area'") as refusal:
        column_named("aera", ["area", "Sale price"], "target")
    assert refusal.value.field == "target"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'01a,;.\t "%\n\n\n', "0.5", "NA", "sep="]), max_size=30))
def test_any_text_is_read_or_refused(pieces):
    with contextlib.suppress(InputError):
        table = parse_table("".join(pieces))
        assert isinstance(table, pd.DataFrame)
        assert table.columns.is_unique
