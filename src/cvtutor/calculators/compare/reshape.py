"""Giving a table one row for each split, and finding the parts that only summarise the rest."""

import re

import numpy as np
import pandas as pd

from cvtutor.calculators.compare import vocabulary as v
from cvtutor.calculators.compare.request import HEADINGS, ROWS, Request
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.tables import column_named, retyped, unique_names
from cvtutor.text import one_line, shorten


def as_text(column: pd.Series) -> pd.Series:
    """Return each cell as one line of text, which is empty for a missing cell."""
    cells = column.dropna().unique()
    texts = {x: one_line(x) if isinstance(x, str) else str(x).removesuffix(".0") for x in cells}
    return column.map(texts).astype(object).fillna("")


def joined_rows(table: pd.DataFrame) -> list[str]:
    """Return the cells of each row, joined with commas."""
    return [", ".join(filter(None, row)) for row in table.apply(as_text).to_numpy()]


def texts(column: pd.Series) -> list[str]:
    """Return the distinct cells of a text column. A column of numbers has none."""
    return [] if column.dtype.kind in "if" else list(column.dropna().unique())


def counts_up(column: pd.Series) -> bool:
    """Say whether a column rises in whole numbers, as row numbers or the settings 3, 5, 7 do."""
    is_whole = (column % 1 == 0).all() and abs(column.iloc[0]) < 10
    return bool(is_whole and len(column) > 1 and (column.diff().iloc[1:] > 0).all())


def where_choices(column: pd.Series) -> list[str]:
    """Return each distinct cell in the form `COLUMN=VALUE` that `--where` takes."""
    return [f"{column.name}={value}" for value in as_text(column).unique()]


def averages(scores: pd.DataFrame) -> list[str]:
    """Return the columns that summarise the others.

    The heading is not enough to tell, because `mean` is also a way to fill in missing values.
    """
    possible = v.named(scores.columns, v.SUMMARY)
    rest = scores.drop(columns=possible)
    ways = ("mean", "median", "min", "max", "sum") if possible and rest.shape[1] > 1 else ()
    summaries = [getattr(rest, way)(axis=1) for way in ways]
    return [c for c in possible if any(_is_rounded(scores[c], exact) for exact in summaries)]


def _is_rounded(column: pd.Series, exact: pd.Series) -> bool:
    decimals = next((n for n in range(6) if column.round(n).equals(column)), 6)
    return np.allclose(column, exact, rtol=0.002, atol=0.51 / 10**decimals)


def derived(grid: pd.DataFrame) -> list[str]:
    """Return the columns that are computed from the others: averages, spreads and differences."""
    found = averages(grid) + v.named(grid.columns, v.NOT_A_PROCEDURE)
    if grid.shape[1] == 3 and v.MAY_BE_A_GAP.search(grid.columns[2]):
        (_, first), (_, second), (name, last) = grid.items()
        found += [str(name)] if np.allclose(last.abs(), (first - second).abs(), rtol=0.01) else []
    return list(dict.fromkeys(found))


def wanted_rows(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Leave out the rows that `--where` excludes, and the rows that are not held-out scores."""
    rows = table
    for name, _, value in (rule.partition("=") for rule in request.where):
        rows = rows[as_text(rows[column_named(name, table.columns, "where")]) == value.strip()]
        if rows.empty:
            raise InputError(f"no row has '{shorten(value)}' under '{shorten(name)}'")
    for name in rows.select_dtypes(exclude="number").columns:
        rows = rows[~rows[name].isin(_not_splits(name, texts(rows[name])))]
    if "n_resources" in rows and "iter" in rows and rows["iter"].nunique() > 1:
        cause = "a halving search has rounds that are not paired"
        raise Doubt(cause, "Which round should be used?", "where", where_choices(rows["iter"]))
    return (retyped(rows) if len(rows) < len(table) else rows).dropna(axis=1, how="all")


def _not_splits(heading: str, cells: list[str]) -> list[str]:
    """Return the labels that are not splits, such as `train`, or `Mean` among fold numbers."""
    if v.named(cells, v.PART) == cells:
        return v.mentioning(cells, v.TRAINING)
    numbered = any(map(str.isdigit, cells)) or v.named(cells, v.ONE_SPLIT)
    if numbered and v.named([heading], v.FOLD, v.ITERATION, v.REPEAT, v.INDEX):
        return [heading, *v.mentioning(cells, v.SUMMARY), *v.named(cells, v.PART, v.APPARENT)]
    return []


def split_per_row(table: pd.DataFrame, request: Request) -> pd.DataFrame:
    """If each split has its own column, as in `cv_results_`, give each split its own rows."""
    across = _splits_across(table)
    by_split: dict[str, dict[str, pd.Series]] = {}
    for column, found in across.items():
        metric = "_".join(found.string.replace(found[0], " ").split())
        by_split.setdefault(found[0].strip(), {})[metric or "score"] = table[column]
    if len(by_split) < 2 or HEADINGS in request.by:
        return table
    names = _row_names(table.drop(columns=list(across)), bool(v.mentioning(across, v.SKLEARN)))
    if names.empty:
        if ROWS not in request.by and not _rows_are_procedures(len(table), list(across)):
            return table
        names = names.assign(name=[f"procedure {n + 1}" for n in range(len(table))])
    blocks = [names.assign(split=split, **scores) for split, scores in by_split.items()]
    return pd.concat(blocks, ignore_index=True)


def _rows_are_procedures(rows: int, columns: list[str]) -> bool:
    """Say whether each row of a block of bare numbers is a procedure.

    Few people use only two splits, so one or two lines or columns are taken for procedures.
    """
    if v.mentioning(columns, v.FOLD_NUMBER):
        return True
    if min(rows, len(columns)) > 2 or rows == len(columns):
        question = "Is each procedure a row (rows), or a column (headings)?"
        raise Doubt("the scores have no names", question, "by", [ROWS, HEADINGS])
    return rows < len(columns)


def _splits_across(table: pd.DataFrame) -> dict[str, re.Match[str]]:
    """Find the split in each heading. A bare number is a split, unless the rows are splits."""
    headings = {column: v.words(column) for column in table.columns}
    numbered = [c for c in headings if re.fullmatch(r"(column )?\d+", c) and not texts(table[c])]
    cells = [cell for column in headings if numbered for cell in texts(table[column])]
    down = v.named(headings, v.FOLD, v.ITERATION) or v.named(cells, v.ONE_SPLIT)
    if numbered and numbered[0].removeprefix("column ") in "012" and not down:
        names = texts(table["column 1"]) if "column 1" in headings else None
        # With no headings, the 1 in C=1,0.9 may be a setting or the first score.
        if cells and names is not None and (len(names) < len(table) or "=" in names[0]):
            raise InputError("the table needs headings, such as model, fold 1, fold 2")
        has_fractions = any(table.dtypes == "float")
        if numbered[0] == "column 1" and has_fractions and counts_up(table["column 1"]):
            del numbered[0]
        headings |= {column: f"split {place}" for place, column in enumerate(numbered, 1)}
    return {c: found for c, heading in headings.items() if (found := v.ONE_SPLIT.search(heading))}


def _row_names(rest: pd.DataFrame, is_search: bool) -> pd.DataFrame:
    """Return the columns beside the splits that say which procedure each row is."""
    if is_search and v.named(rest.columns, v.SETTING):
        return rest[v.named(rest.columns, v.PROCEDURE)].assign(params=_candidates(rest))
    numbering = v.named(rest.select_dtypes("integer").columns, v.INDEX)
    figures = v.mentioning(rest.columns, v.SUMMARY, v.NOT_A_SCORE)
    return rest.drop(columns=numbering + figures).apply(as_text)


def _candidates(search: pd.DataFrame) -> list[str]:
    """Name each candidate of a search by the settings that vary between candidates."""
    params = as_text(search.get("params", pd.Series("", search.index)))
    settings = search.filter(regex="(?i)^param[_ ]")
    varied = settings.columns[settings.nunique(dropna=False) > 1].tolist()
    short = [column[6:].rpartition("__")[2] for column in varied]
    for column, name in zip(varied, short, strict=True):
        is_none = params.str.contains(f"'{column[6:]}': None", regex=False)  # saved as a blank
        value = as_text(search[column]).mask(is_none, "None")
        settings[column] = f"{name if short.count(name) == 1 else column[6:]}=" + value[value != ""]
    return unique_names(
        name or "defaults" for name in (joined_rows(settings[varied]) if varied else params)
    )
