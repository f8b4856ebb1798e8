"""Time and memory of reading tables: usual ones beside pandas, and ones at each limit.

python -m benchmarks.tables [--limits] [WORD]

Each file is read in a new process whose address space is capped at 4 GB, so this needs Linux.
WORD picks the cases whose names contain it.
"""

import argparse
import gzip
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

from cvtutor.errors import InputError
from cvtutor.tables import read_table

CAP = 4_000_000 * 1024  # as `ulimit -v 4000000` sets it
BLOCK = 10_000
RNG = np.random.default_rng(0)


def repeated(block, rows, save=open):
    """Return a writer of a CSV file that repeats a block of rows."""

    def write(path):
        header, _, body = block().to_csv(index=False).encode().partition(b"\n")
        with save(path, "wb") as file:
            file.write(header + b"\n")
            for _ in range(rows // body.count(b"\n")):
                file.write(body)

    return write


def numbers(columns, rows=BLOCK):
    return lambda: pd.DataFrame(RNG.normal(size=(rows, columns)).round(3)).add_prefix("x")


def predictions():
    return pd.DataFrame({"y": RNG.choice(["no", "yes"], BLOCK), "p": RNG.random(BLOCK)})


def distinct(template, rows):
    """Return a writer of a CSV file with three columns, in which no two rows are alike."""

    def write(path):
        with path.open("w") as file:
            file.write("a,b,c\n")
            file.writelines(map(template.format, range(rows)))

    return write


def parquet(rows):
    return lambda path: numbers(3, rows)().to_parquet(path)


def workbook(rows, columns):
    def write(path):
        openpyxl.Workbook().save(empty := path.with_name("empty.xlsx"))
        cells = "".join(f'<c r="{chr(65 + n)}{{0}}"><v>{n}.5</v></c>' for n in range(columns))
        body = "".join(map(f"<row>{cells}</row>".format, range(1, rows + 1)))
        with zipfile.ZipFile(empty) as old, zipfile.ZipFile(path, "w", 8, compresslevel=1) as new:
            for name in old.namelist():
                sheet = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
                new.writestr(name, sheet if name.endswith("sheet1.xml") else old.read(name))

    return write


def fast_gzip(path, mode):
    return gzip.open(path, mode, compresslevel=1)


USUAL = {
    "1M predictions.csv": repeated(predictions, 1_000_000),
    "200k x 50 numbers.csv": repeated(numbers(50), 200_000),
}
AT_THE_LIMITS = {
    "10M x 3 numbers.csv": repeated(numbers(3), 10_000_000),
    "10M x 3 numbers.csv.gz": repeated(numbers(3), 10_000_000, fast_gzip),
    "10M x 3 numbers.parquet": parquet(10_000_000),
    "1,500 x 20k numbers.csv": repeated(numbers(20_000, 10), 1_500),
    "10M x 3 with 2 distinct texts.csv": distinct("name-{0},town-{0},1\n", 10_000_000),
    "10M x 3 with distinct prices.csv": distinct("${0},1,x\n", 10_000_000),
    "1M x 12 numbers.xlsx": workbook(1_000_000, 12),
    "over: 10M x 3 texts.csv": distinct("a{0},b{0},c{0}\n", 10_000_000),
    "over: 11M x 3.csv": repeated(numbers(3), 11_000_000),
    "over: 1M x 50.csv.gz": repeated(numbers(50), 1_000_000, fast_gzip),
    "over: 11M x 3.parquet": parquet(11_000_000),
    "over: 1M x 12.1.xlsx": workbook(1_010_000, 12),
}


def read_once(path, with_pandas):
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    start = time.process_time()
    try:
        outcome = "{:,} x {:,}".format(*read_table(path).shape)
    except InputError as error:
        outcome = f"refused: {error}"[:70]
    seconds = time.process_time() - start
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    if with_pandas:
        start = time.process_time()
        pd.read_csv(path)
        outcome += f", {seconds / (time.process_time() - start):.1f}x the time of pandas.read_csv"
    size = path.stat().st_size / 1e6
    print(f"{path.name:34}{size:5.0f} MB{seconds:7.2f} CPU s{int(peak) / 1e6:5.1f} GB  {outcome}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="")
    parser.add_argument("--limits", action="store_true")
    parser.add_argument("--read", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.read:
        return read_once(options.read, options.read.name in USUAL)
    for name, write in (AT_THE_LIMITS if options.limits else USUAL).items():
        if options.word in name:
            with tempfile.TemporaryDirectory() as folder:
                write(path := Path(folder, name))
                subprocess.run([sys.executable, "-m", "benchmarks.tables", "--read", path])
    return None


if __name__ == "__main__":
    main()
