"""Reading one metric's scores, paired split by split, from a file or from pasted text."""

import numpy as np
import pandas as pd

from cvtutor.calculators.compare import vocabulary as v
from cvtutor.calculators.compare.compare import SplitScores
from cvtutor.calculators.compare.folds import find_folds, other_designs
from cvtutor.calculators.compare.metric_names import choose_metric, lower_is_better, metrics_in
from cvtutor.calculators.compare.pasted import read_lists, without_decoration
from cvtutor.calculators.compare.request import Request
from cvtutor.calculators.compare.reshape import (
    counts_up,
    derived,
    split_per_row,
    texts,
    wanted_rows,
)
from cvtutor.calculators.compare.roles import ORDER, Roles, find_roles, long_table
from cvtutor.doubt import listed
from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE
from cvtutor.tables import parse_table
from cvtutor.text import shorten

LARGEST_FILE = 10 * MEGABYTE
MOST_PROCEDURES = 10_000
LARGEST_SCORE = 1e100  # far beyond any loss, and safe to add up


def parse_scores(text: str, request: Request) -> SplitScores:
    """Read scores from pasted lists or from the text of a table.

    Raises
    ------
    Doubt
        If the text could mean several things, and `request` does not say which.
    InputError
        If the text does not hold scores by split.

    Examples
    --------
    >>> scores = parse_scores("svm: 0.91 0.95 0.88\\ntree: 0.8 0.86 0.78", Request(metric="auc"))
    >>> scores.by_procedure["tree"], scores.folds, scores.lower_is_better
    ([0.8, 0.86, 0.78], 3, False)
    """
    text = without_decoration(text)
    if (table := read_lists(text)) is None:
        table = parse_table(text)
    roles = find_roles(split_per_row(wanted_rows(table, request), request), request)
    metric, whole_grid = _one_metric(long_table(roles, request), request.metric)
    grid = _usable(whole_grid, roles)
    folds = find_folds(grid, roles, request)
    if request.metric and metrics_in(request.metric) and not metrics_in(metric):
        metric = request.metric
    lower = request.lower_is_better
    if lower is None:
        lower = lower_is_better(metric, grid, bool(v.mentioning(table.columns, v.SKLEARN)))
    if not lower:
        _check_scales(grid)

    reading = [*_pairing(roles, grid), *_left_out(table, roles, whole_grid)]
    if folds and not request.folds and (others := other_designs(grid, roles, folds)):
        reading.insert(0, f"If the splits are {others}, give --folds.")
    by_procedure = dict(zip(grid.columns, grid.to_numpy().T.tolist(), strict=True))
    share = 1 / folds if folds else request.test_share or 0
    return SplitScores(by_procedure, folds, share, lower, metric or None, " ".join(reading))


def _one_metric(rows: pd.DataFrame, wanted: str | None) -> tuple[str, pd.DataFrame]:
    """Return the metric, and its scores in a grid of splits by procedures."""
    if rows["split"].nunique() < 2:
        raise InputError(
            "one score each is not enough. Give the score of each split a cell of its own"
        )
    metric = choose_metric(list(rows["metric"].unique()), wanted)
    rows = rows[rows["metric"] == metric]
    splits, procedures = rows["split"].unique(), rows["procedure"].unique()
    if len(procedures) > MOST_PROCEDURES:
        raise InputError(f"the limit is {MOST_PROCEDURES:,} procedures. Keep only the best ones")
    if rows.duplicated(["procedure", "split"]).any():
        raise InputError("a procedure has two scores for one split. Give each its own name")
    if len(splits) < 2 or len(splits) * len(procedures) > 10 * len(rows):  # a grid of mostly gaps
        raise InputError("the procedures were not all scored on the same two or more splits")
    grid = rows.pivot(index="split", columns="procedure", values="score")
    return metric, grid.loc[splits, procedures]


def _usable(grid: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """Leave out summaries and a search's failed candidates, and refuse any other missing score."""
    if "params" in roles.names and grid.notna().all().any():
        grid = grid.dropna(axis=1)
    grid = grid.drop(columns=derived(grid))
    for split, procedure in np.argwhere(~(grid.abs().to_numpy() <= LARGEST_SCORE)):
        raise InputError(
            f"'{shorten(grid.columns[procedure])}' has no usable score on split "
            f"'{shorten(grid.index[split])}'. Run every procedure on the same splits, "
            f"and check the names: {listed(list(grid.columns))}"
        )
    counting = [name for name in grid.columns[(grid % 1 == 0).all()] if counts_up(grid[name])]
    if len(grid) > 2 and 0 < len(counting) < grid.shape[1]:
        name = shorten(counting[0])
        raise InputError(
            f"'{name}' counts up, so it does not hold scores. If it numbers the folds, name it "
            "'fold'. Otherwise check that each heading is above the right column"
        )
    return grid


def _check_scales(grid: pd.DataFrame) -> None:
    """Refuse shares mixed with percentages."""
    scores = grid.to_numpy()
    small, large = scores[(scores > 0) & (scores <= 1)], scores[scores > 1]
    if small.size and large.size and large.min() > 10 * small.max():
        raise InputError(
            f"the scales differ. Some scores are like {small.max():g} and others like "
            f"{large.min():g}. Write all as shares or all as percentages, and remove columns that "
            "are not scores. If they are losses, give --lower-is-better"
        )


def _pairing(roles: Roles, grid: pd.DataFrame) -> list[str]:
    """Return sentences that say which columns name the procedures and pair the splits."""
    if grid.shape[1] < 2:
        return []
    names, labels = (listed([f"'{c}'" for c in role]) for role in (roles.names, roles.labels))
    pairing = "in the order given" if roles.labels == [ORDER] else f"by {labels}"
    return [f"Procedures are named in {names}."] * bool(names) + [f"Splits are paired {pairing}."]


def _left_out(table: pd.DataFrame, roles: Roles, whole_grid: pd.DataFrame) -> list[str]:
    """Return sentences that say which parts of the table were not used."""
    sentences = list(table.attrs["notes"])
    used = {*roles.scores, *roles.keys, *v.named(roles.table.columns, v.INDEX)}
    empty = table.columns[table.isna().all()]
    if unused := [*derived(whole_grid), *empty, *(c for c in roles.table if c not in used)]:
        sentences.append(f"Not used: {listed(list(map(str, unused)))}.")
    if any(v.named(texts(table[c]), v.APPARENT) for c in roles.labels if c in table):
        sentences.append("'Apparent' is a score on the training rows, so it was left out.")
    if failed := list(whole_grid.columns[whole_grid.isna().any()]):
        sentences.append(f"Left out for a missing score, as from a failed fit: {listed(failed)}.")
    return sentences
