"""One metric's scores, paired split by split, and how they were read."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cvtutor.calculators.compare.folds import find_folds, without_mean_and_sd
from cvtutor.calculators.compare.metrics import choose_metric, lower_is_better, metrics_in
from cvtutor.calculators.compare.pasted import read_pasted
from cvtutor.calculators.compare.printed import undecorated
from cvtutor.calculators.compare.request import Request
from cvtutor.calculators.compare.reshape import counts_up, derived, split_per_row, wanted_rows
from cvtutor.calculators.compare.roles import ORDER, Roles, find_roles, long_table
from cvtutor.calculators.compare.vocabulary import INDEX, SKLEARN, mentioning, named
from cvtutor.doubt import listed
from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE
from cvtutor.tables import parse_table
from cvtutor.text import shorten

LARGEST_FILE = 10 * MEGABYTE
MOST_PROCEDURES = 10_000
LARGEST_SCORE = 1e100  # far beyond any loss, and safe to add up


@dataclass(frozen=True)
class SplitScores:
    by_procedure: dict[str, list[float]]
    folds: int | None  # None for random splits
    test_share: float
    lower_is_better: bool | None = None
    metric: str | None = None
    reading: str = ""


def parse_scores(text: str, request: Request) -> SplitScores:
    """From pasted lists or the text of a table. Raises a `Doubt` rather than guess."""
    text = undecorated(text)
    if (table := read_pasted(text)) is None:
        table = parse_table(text)
    roles = find_roles(split_per_row(wanted_rows(table, request), request), request)
    metric, whole_grid = _one_metric(long_table(roles, request), request.metric)
    grid = _usable(whole_grid, roles)
    folds = find_folds(grid, roles, request)
    share = 1 / folds if folds else request.test_share or 0
    metric = _best_name(metric, request.metric, table.attrs["title"])
    lower = request.lower_is_better
    if lower is None:
        lower = lower_is_better(metric, grid, bool(mentioning(table.columns, SKLEARN)))
    if not lower:
        _check_scales(grid)
    by_procedure = dict(zip(grid.columns, grid.to_numpy().T.tolist(), strict=True))
    reading = _reading(table, roles, whole_grid, grid)
    return SplitScores(by_procedure, folds, share, lower, metric or None, reading)


def _one_metric(rows: pd.DataFrame, wanted: str | None) -> tuple[str, pd.DataFrame]:
    """The metric, and its scores with a row for each split and a column for each procedure."""
    if rows["split"].nunique() < 2:
        raise InputError("one score each is not enough: give every split a cell of its own")
    metric = choose_metric(list(rows["metric"].unique()), wanted)
    rows = rows[rows["metric"] == metric]
    splits, procedures = rows["split"].unique(), rows["procedure"].unique()
    if len(procedures) > MOST_PROCEDURES:
        raise InputError(f"the limit is {MOST_PROCEDURES:,} procedures: keep the leading ones")
    if rows.duplicated(["procedure", "split"]).any():
        raise InputError("a procedure has two scores for one split: give each its own name")
    if len(splits) < 2 or len(splits) * len(procedures) > 10 * len(rows):  # a grid of mostly gaps
        raise InputError("the procedures were not all scored on the same two or more splits")
    grid = rows.pivot(index="split", columns="procedure", values="score")
    return metric, grid.loc[splits, procedures]


def _usable(grid: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """Without summaries, or a search's failed candidates. Any other gap is refused."""
    if "params" in roles.names and grid.notna().all().any():
        grid = grid.dropna(axis=1)
    grid = without_mean_and_sd(grid.drop(columns=derived(grid)), roles)
    for split, procedure in np.argwhere(~(grid.abs().to_numpy() <= LARGEST_SCORE)):
        raise InputError(
            f"'{shorten(grid.columns[procedure])}' has no usable score on split "
            f"'{shorten(grid.index[split])}'. Run every procedure on the same splits, "
            f"and check the names: {listed(list(grid.columns))}"
        )
    counting = [name for name in grid.columns[(grid % 1 == 0).all()] if counts_up(grid[name])]
    if len(grid) > 2 and 0 < len(counting) < grid.shape[1]:
        name = shorten(counting[0])
        raise InputError(f"'{name}' counts up: head it 'fold', or see if the headings have slipped")
    return grid


def _best_name(metric: str, wanted: str | None, title: str) -> str:
    """Where the headings name no metric, the user or the table's title may."""
    if metrics_in(metric):
        return metric
    if wanted and metrics_in(wanted):
        return wanted
    titled = metrics_in(title) - {"loss", "error"}  # as in "Three loss functions"
    return titled.pop() if len(titled) == 1 and not metric else metric


def _check_scales(grid: pd.DataFrame) -> None:
    scores = grid.to_numpy()
    small, large = scores[(scores > 0) & (scores <= 1)], scores[scores > 1]
    if small.size and large.size and large.min() > 10 * small.max():
        raise InputError(
            f"the scales differ: some scores are like {small.max():g} and others like "
            f"{large.min():g}. Write all as shares or all as percentages, and remove columns that "
            "are not scores. If they are losses, give --lower-is-better"
        )


def _reading(table: pd.DataFrame, roles: Roles, whole: pd.DataFrame, grid: pd.DataFrame) -> str:
    names, labels = (listed([f"'{c}'" for c in role]) for role in (roles.names, roles.labels))
    pairing = "in the order given" if roles.labels == [ORDER] else f"by {labels}"
    reading = f"Procedures are named in {names}. " * bool(names) + f"Splits are paired {pairing}."
    reading = reading if grid.shape[1] > 1 else ""
    used = {*roles.scores, *roles.keys, *named(roles.table.columns, INDEX)}
    empty = table.columns[table.isna().all()]
    if unused := [*derived(whole), *empty, *(c for c in roles.table.columns if c not in used)]:
        reading += f" Not used: {listed(unused)}."
    if len(grid) < len(whole):
        reading += " The last two rows are the means and SDs, and are left out."
    if failed := list(whole.columns[whole.isna().any()]):
        reading += f" Left out for a missing score, as from a failed fit: {listed(failed)}."
    return reading.strip()
