"""Each kind of file gives the same table, and a file past a limit is refused before it is read."""

import gzip
import io
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.tables import parse_table, read_table, table_text

HERE = Path(__file__).parent
TREES = {"name": ["ash", "élm", "oak"], "size": [1200, 950, 3], "share": [0.5, 0.25, 0.125]}
WRITERS = {"csv": "to_csv", "csv.gz": "to_csv", "xlsx": "to_excel", "parquet": "to_parquet"}


@pytest.fixture(params=WRITERS)
def save(request, tmp_path):
    def save(columns):
        path = tmp_path / f"t.{request.param}"
        getattr(pd.DataFrame(columns), WRITERS[request.param])(path, index=False)
        return path

    return save


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Trees"], [], list(TREES), *zip(*TREES.values(), strict=True)]:
        book.active.append([None, *row])

    def read(**options):
        book.save(tmp_path / "t.xlsx")
        return read_table(tmp_path / "t.xlsx", **options).to_dict("list")

    return book, read


def with_parts(path, parts):
    """Save a workbook in which some XML parts are replaced."""
    openpyxl.Workbook().save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name, xml in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, xml)
    return path


def sheet_of(rows):
    return {"xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>"}


def test_every_format_gives_the_same_table(save, monkeypatch):
    columns = TREES | {"felled": [True, False, True], "site": ["a", None, "b"], "n": [1, None, 2]}
    path = save(columns)
    expected = pd.DataFrame(columns).astype({"felled": str})
    pd.testing.assert_frame_equal(read_table(path), expected)
    pd.testing.assert_frame_equal(parse_table(table_text(path, 10**6)), expected)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    pd.testing.assert_frame_equal(read_table("-"), expected)


def test_the_limits_on_shape_are_exact(save, monkeypatch):
    path = save(TREES)
    monkeypatch.setattr("cvtutor.tables.limits.MOST_CELLS", 9)
    assert read_table(path, most_rows=3).shape == (3, 3)
    with pytest.raises(InputError, match="3 rows, and the limit is 2"):
        read_table(path, most_rows=2)
    monkeypatch.setattr("cvtutor.tables.limits.MOST_TEXT_CELLS", 2)
    with pytest.raises(InputError, match="text columns have 3 cells"):
        read_table(path)
    monkeypatch.setattr("cvtutor.tables.limits.MOST_CELLS", 8)
    with pytest.raises(InputError, match="9 cells, and the limit is 8"):
        read_table(path)


def test_the_limit_on_bytes_holds_after_unpacking(save):
    with pytest.raises(InputError, match=r"limit of (0\.1|1) MB"):
        read_table(save({"text": ["long " * 1000] * 300}), 100_000)


def test_empty_rows_at_the_end_do_not_count(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1,2\n3,\n" + ",\n" * 50)
    assert read_table(tmp_path / "t.csv", most_rows=2).shape == (2, 2)


def test_latin_1_with_a_byte_that_windows_1252_lacks():
    path = HERE / "stray_byte.csv"
    pd.testing.assert_frame_equal(read_table(path), pd.read_csv(path, encoding="latin-1"))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("t.txt", (HERE / "weka.arff").read_bytes(), "an ARFF file"),
        ("t.pkl", b"\x80\x04", "a Python pickle"),
        ("t.xls", b"", "old or binary Excel"),
        ("t.xlsx", b"a,b\n1,2", "not a workbook"),
        ("t.csv.gz", gzip.compress(b"a,b\n1,2")[:-9], "damaged or incomplete"),
        ("t.parquet", b"PAR1 and no more", "Parquet file cannot be read"),
        ("t.png", b"\x89PNG\0\x81", "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_format(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / name)


def test_parquet_types_become_numbers_or_text(tmp_path):
    frame = pd.DataFrame(
        {
            "day": pd.to_datetime(["2024-01-31", "2024-02-01"]).date,
            "kind": pd.Categorical(["a", "b"]),
            "grade": pd.Categorical([3, 5]),
            "price": [Decimal("1.50"), Decimal("2.25")],
            "vector": [[1, 2], [3]],
        },
        index=["x", "y"],
    )
    pq.write_table(pa.Table.from_pandas(frame), tmp_path / "t.parquet")
    table = read_table(tmp_path / "t.parquet")
    assert table.to_dict("list") == {
        "day": ["2024-01-31", "2024-02-01"],
        "kind": ["a", "b"],
        "grade": [3, 5],
        "price": [1.5, 2.25],
        "Unnamed: 4": ["x", "y"],
    }
    assert "'vector' was left out" in table.attrs["notes"][0]


def test_parquet_without_pyarrow_says_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "t.parquet").write_bytes(b"PAR1")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "cvtutor.tables.parquet", raising=False)
    with pytest.raises(InputError, match="pip install pyarrow"):
        read_table(tmp_path / "t.parquet")


def test_several_sheets_draw_a_question(workbook):
    book, read = workbook
    book.create_sheet("Empty")
    book.create_sheet("Notes")["B2"] = "Notes are not data"
    assert read() == TREES
    labels = book.create_sheet("Labels")
    for row in [["truth", "guess"], ["cat", "dog"]]:
        labels.append(row)
    for options in ({}, {"sheet": "Lables"}):
        with pytest.raises(Doubt, match="--sheet") as doubt:
            read(**options)
        assert doubt.value.field == "sheet"
        assert {"Sheet", "Labels"} <= set(doubt.value.choices)
    assert read(sheet="labels") == {"truth": ["cat"], "guess": ["dog"]}
    with pytest.raises(InputError, match="has no sheets"):
        read_table(HERE / "stray_byte.csv", sheet="Labels")


def test_a_formatted_but_empty_far_cell_is_no_part_of_the_table(workbook):
    book, read = workbook
    book.active["XFD1000000"].font = openpyxl.styles.Font(bold=True)
    assert read() == TREES


def test_far_cells_on_many_sheets_are_refused(workbook):
    book, read = workbook
    for _ in range(12):
        sheet = book.create_sheet()
        sheet["A1"] = sheet["K1000000"] = 1
    with pytest.raises(InputError, match="stray cells"):
        read()


def test_one_long_string_in_many_cells_is_refused(tmp_path):
    rows = "".join(f'<row><c r="A{n}" t="s"><v>1</v></c></row>' for n in range(1, 15_000))
    strings = f"<sst><si><t>short</t></si><si><t>{'x' * 30_000}</t></si></sst>"
    path = with_parts(tmp_path / "t.xlsx", sheet_of(rows) | {"xl/sharedStrings.xml": strings})
    with pytest.raises(InputError, match="unpacks to more than the limit of 300 MB"):
        read_table(path)


def test_cells_need_no_addresses(tmp_path):
    row = "<row{}>" + "<c><v>7.5</v></c>" * 20 + "</row>"
    path = with_parts(tmp_path / "t.xlsx", sheet_of(row.format("") * 2))
    assert read_table(path).shape == (2, 20)
    with pytest.raises(InputError, match="stray cells"):
        read_table(with_parts(path, sheet_of(row.format("") + row.format(' r="1000000"'))))
