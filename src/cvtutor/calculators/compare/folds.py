"""Finding the number of folds in each repeat, which sets the size of the test's correction."""

import pandas as pd

from cvtutor.calculators.compare import vocabulary as v
from cvtutor.calculators.compare.metric_names import is_metric, metrics_in
from cvtutor.calculators.compare.request import Request
from cvtutor.calculators.compare.reshape import texts
from cvtutor.calculators.compare.roles import ORDER, Roles
from cvtutor.doubt import Doubt, listed
from cvtutor.errors import InputError
from cvtutor.text import shorten

MOST_SPLITS_TAKEN_AS_FOLDS = 10


def find_folds(grid: pd.DataFrame, roles: Roles, request: Request) -> int | None:
    """Return the number of folds in each repeat, or None for random splits.

    `grid` has a row for each split and a column for each procedure.
    """
    folds, share = request.folds, request.test_share
    if share is not None and (folds is not None or not 0 < share < 1):
        raise InputError("give either the folds, or a test share between 0 and 1", field="folds")
    if folds is None and roles.labels == [ORDER] and _may_end_in_summary(grid):
        cause = "one of the last two rows is close to the mean of the rows above it"
        question = "Remove any row of means or SDs. If all are splits, how many folds are there?"
        raise Doubt(cause, question, "folds", usage="--folds K")
    if share is not None:
        return None
    if folds is None:
        folds = len(grid) if roles.labels == [ORDER] else _count_folds(roles)
        cause = _reason_to_doubt(folds, grid, roles)
        if not cause and request.can_ask and (others := other_designs(grid, roles, folds)):
            cause = f"the {folds} splits may be {folds} folds, or {others}"
        if cause:
            question = (
                "How many folds are in each repeat? For random splits, what share of the rows "
                "does each hold out?"
            )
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


def other_designs(grid: pd.DataFrame, roles: Roles, folds: int) -> str:
    """Describe the repeated designs that also fit splits that no label calls folds."""
    labels = [*roles.labels, *texts(roles.table[roles.labels[0]])]
    if grid.shape[1] < 2 or folds < len(grid) or any("fold" in x.lower() for x in labels):
        return ""
    divisors = (k for k in range(2, folds) if folds % k == 0)
    return ", or ".join(f"{folds // k} repeats of {k} folds" for k in divisors)


def _may_end_in_summary(grid: pd.DataFrame) -> bool:
    """Say whether the last row looks like the means, or the last two like the means and SDs."""
    if _ends_in_means(grid, within=0.05 if grid.shape[1] > 1 else 0.01):
        return True
    ends_in_sds = (grid.iloc[-1] / grid.iloc[:-2].std()).between(0.6, 1.4).all()
    return bool(ends_in_sds) and _ends_in_means(grid.iloc[:-1], within=0.3)


def _ends_in_means(grid: pd.DataFrame, within: float) -> bool:
    """Say whether the last row is `within` so many SDs of the mean of the rows above it."""
    above = grid.iloc[:-1]
    return len(above) > 2 and all((grid.iloc[-1] - above.mean()).abs() < within * above.std())


def _count_folds(roles: Roles) -> int:
    """Count the folds if the first label numbers them from 0 or 1 with no gap, or return 0."""
    name, *repeats = roles.labels
    prefix = "fold " if v.named([name], v.FOLD, v.ITERATION, v.INDEX) else ""
    fold = (prefix + roles.table[name].astype(str)).str.extract(v.FOLD_NUMBER)[0].astype(float)
    if fold.hasnans or fold.max() - min(fold.min(), 1) >= fold.nunique():
        return 0
    return int(fold.groupby([roles.table[c] for c in repeats] or fold * 0).nunique().max())


def _reason_to_doubt(folds: int, grid: pd.DataFrame, roles: Roles) -> str:
    """Return why the rows may not be this many folds, or an empty string."""
    unknown = [c for c in roles.scores if not (metrics_in(c) or is_metric(c))]
    cells = [cell for _, column in roles.table.items() for cell in texts(column)]
    if methods := v.named(cells, v.NOT_K_FOLD):
        return f"the splits are not folds, to judge by '{shorten(methods[0])}'"
    if folds < 2:
        return f"the labels under '{shorten(roles.labels[0])}' do not number the folds"
    if roles.labels == [ORDER] and 0 < len(unknown) < len(roles.scores):
        return f"the rows differ in {listed(unknown)}, so they may not be folds"
    pair = grid.T if list(grid.columns) == ["procedure 1", "procedure 2"] else grid
    if len(pair) == 2 and (pair.iloc[1].abs() < pair.iloc[0].abs() / 3).all():
        return "each pair of numbers may be a mean and an SD, which are not scores by split"
    if folds == len(grid) > MOST_SPLITS_TAKEN_AS_FOLDS:
        return f"the {folds:,} splits may be repeated cross-validation, or random splits"
    return ""
