"""How many folds the splits came in, which sets the size of the correction."""

import pandas as pd

from cvtutor.calculators.compare import vocabulary as v
from cvtutor.calculators.compare.metrics import is_metric, metrics_in
from cvtutor.calculators.compare.request import Request
from cvtutor.calculators.compare.reshape import texts
from cvtutor.calculators.compare.roles import ORDER, Roles
from cvtutor.doubt import Doubt, listed
from cvtutor.errors import InputError
from cvtutor.text import shorten

MOST_SPLITS_TAKEN_AS_FOLDS = 10


def find_folds(grid: pd.DataFrame, roles: Roles, request: Request) -> int | None:
    """The folds in each repeat, or None for random splits."""
    folds, share = request.folds, request.test_share
    if share is not None and (folds is not None or not 0 < share < 1):
        raise InputError("give either the folds, or a test share between 0 and 1", field="folds")
    seldom_by_chance = 0.05 if grid.shape[1] > 1 else 0.01
    if folds is None and roles.labels == [ORDER] and _ends_in_means(grid, seldom_by_chance):
        cause = "a last row equals the mean of those above it"
        question = "If it is the mean, remove it. If it is a split, how many folds are there?"
        raise Doubt(cause, question, "folds", usage="--folds K")
    if share is not None:
        return None
    if folds is None:
        folds = len(grid) if roles.labels == [ORDER] else _count_folds(roles)
        if cause := _reason_to_doubt(folds, grid, roles):
            question = "How many folds had each repeat, or what share of rows had each test set?"
            raise Doubt(cause, question, "folds", usage="--folds K or --test-share S")
    if folds < 2:
        raise InputError(f"cross-validation has at least 2 folds, not {folds}", field="folds")
    if len(grid) % folds:
        raise InputError(
            f"{len(grid):,} splits is not a whole number of repeats of {folds:,} folds. Check the "
            "number of folds, and look for a missing split or a row of means",
            field="folds",
        )
    return folds


def without_mean_and_sd(grid: pd.DataFrame, roles: Roles) -> pd.DataFrame:
    """Two unlabelled last rows do not match both by chance."""
    if roles.labels != [ORDER] or len(grid) < 5 or not _ends_in_means(grid.iloc[:-1], within=0.3):
        return grid
    splits = grid.iloc[:-2]
    return splits if (grid.iloc[-1] / splits.std()).between(0.6, 1.4).all() else grid


def _ends_in_means(grid: pd.DataFrame, within: float) -> bool:
    """`within` is in SDs of the rows above."""
    above = grid.iloc[:-1]
    return len(above) > 2 and all((grid.iloc[-1] - above.mean()).abs() < within * above.std())


def _count_folds(roles: Roles) -> int:
    """0 unless the first label letters the folds, or numbers them from 0 or 1 with none missing."""
    name, *repeats = roles.labels
    prefix = "fold " if v.named([name], v.FOLD, v.ITERATION, v.INDEX) else ""
    cells = roles.table[name].astype(str)
    if "fold" in name.lower() and cells.str.fullmatch("[A-Za-z]").all():
        return cells.nunique()
    fold = (prefix + cells).str.extract(v.FOLD_NUMBER)[0].astype(float)
    if fold.hasnans or fold.max() - min(fold.min(), 1) >= fold.nunique():
        return 0
    return int(fold.groupby([roles.table[c] for c in repeats] or fold * 0).nunique().max())


def _reason_to_doubt(folds: int, grid: pd.DataFrame, roles: Roles) -> str:
    unknown = [c for c in roles.scores if not (metrics_in(c) or is_metric(c))]
    cells = [cell for _, column in roles.table.items() for cell in texts(column)]
    if folds < 2:
        return f"the rows are named by '{shorten(roles.labels[0])}', which does not count all folds"
    if methods := v.named(cells, v.NOT_K_FOLD):
        return f"the splits come from '{shorten(methods[0])}'"
    if roles.labels == [ORDER] and 0 < len(unknown) < len(roles.scores):
        return f"the rows differ in {listed(unknown)}, so may not be folds"
    pair = grid.T if list(grid.columns) == ["procedure 1", "procedure 2"] else grid
    if len(pair) == 2 and (pair.iloc[1].abs() < pair.iloc[0].abs() / 3).all():
        return "each pair of numbers may be a mean and an SD, which are not enough"
    if folds == len(grid) > MOST_SPLITS_TAKEN_AS_FOLDS:
        return f"{folds:,} splits may be repeated cross-validation, or random splits"
    return ""
