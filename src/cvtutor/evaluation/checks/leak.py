"""The trap of a column that reveals the target."""

from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.evaluation.checks import association
from cvtutor.evaluation.checks.problem import Answer, Question, quoted
from cvtutor.evaluation.checks.trials import Bench

# Shares of a constant prediction's error that one column removes.
_ALMOST_ALL = 0.97
_MOST, _RUNNER_UP = 0.9, 0.75  # enough for a column with no rival: easy problems have several
_BY_ONE_VALUE = 0.8

_EXACT = 1e-4  # the share of the variance that a formula leaves, which allows for rounding
_NEAR_SUM = 1e-2  # the same, for a plain sum or mean, which may lack a small term
_NEAR_WEIGHT = 0.2
_FEWEST_ROWS = 10
_MOST_BANDS = 20
_CLEAR_FALL = 1.5  # a leak that the model uses lowers its squared error by at least this factor


def check(
    bench: Bench, strengths: Mapping[str, float], exempt: Collection[str], trending: Collection[str]
) -> list[Question]:
    """Ask about the columns that predict the target too well, if the model needs them.

    `strengths` says how well each column predicts alone. The `trending` columns may only share the
    target's trend, so they are suspects only beside another. Single columns are removed together,
    since each could stand in for another. The terms of a formula get a question of their own.
    """
    problem, target = bench.problem, bench.problem.target_name
    alone = _single_columns(bench, {n: s for n, s in strengths.items() if n not in exempt})
    alone = [] if set(alone) <= set(trending) else alone
    formula, terms = _formula(bench, alone)
    alone = [name for name in alone if name not in problem.kept]
    questions = []
    if alone:
        subject = quoted(alone) if len(alone) == 1 else f"Each of {quoted(alone)}"
        questions.append(_ask(bench, alone, [], f"{subject} reveals much or all of {target}."))
    if unsettled := [name for name in terms if name not in problem.kept]:
        cause = f"A {formula} of {quoted(terms)} gives {target} almost exactly."
        questions.append(_ask(bench, unsettled, alone, cause))
    return list(filter(None, questions))


def _ask(bench: Bench, names: list[str], stand_ins: list[str], cause: str) -> Question | None:
    if not bench.can_try:
        return None
    before = bench.current.outcome
    trial = bench.trial(replaced={name: bench.shuffled(name) for name in (*names, *stand_ins)})
    if not bench.is_worse(trial.outcome, before, _CLEAR_FALL):
        return None
    bench.adopt(trial)
    this, it = ("this column", "it") if len(names) == 1 else ("these columns", "them")
    columns = tuple(names)
    return Question(
        "leak",
        columns,
        cause,
        f"Will you know {this} when you predict?",
        ((f"with {this}", before.score), (f"without {it}", trial.outcome.score)),
        (Answer(f"No, leave {it} out", "drop", columns), Answer(f"Yes, use {it}", "keep", columns)),
    )


def _single_columns(bench: Bench, strengths: Mapping[str, float]) -> list[str]:
    problem = bench.problem
    y = problem.y[bench.rows]
    runner_up = sorted([0, 0, *strengths.values()])[-2]
    enough = _MOST if problem.is_classification and runner_up < _RUNNER_UP else _ALMOST_ALL
    reveals = _one_value_marks_a_class if problem.is_classification else _is_bands_of_target
    found = {
        name
        for name, strength in strengths.items()
        if strength >= enough or reveals(problem.columns[name].iloc[bench.rows], y)
    }
    # A column that was computed from a leak would hide the effect of removing the leak.
    close = _MOST if found and problem.is_classification else np.inf
    return [name for name, strength in strengths.items() if name in found or strength >= close]


def _one_value_marks_a_class(column: pd.Series, classes: Array) -> bool:
    """Whether a column is filled in for one class only, as a date of cancellation would be."""
    is_empty = column.isna().to_numpy()
    if is_empty.any():
        members = (classes == label for label in np.unique(classes))
        if any(
            _FEWEST_ROWS <= member.sum() <= len(member) - _FEWEST_ROWS
            and association.by_category(is_empty.astype(int), member.astype(int)) >= _BY_ONE_VALUE
            for member in members
        ):
            return True
    # An amount of 0, or a word such as "none", can take the place of an empty cell.
    codes = pd.factorize(column, use_na_sentinel=False)[0]
    is_usual = codes == np.bincount(codes).argmax()
    return bool(
        codes.max() >= _FEWEST_ROWS
        and np.ptp(classes[~is_usual]) == 0
        and association.by_category(is_usual.astype(int), classes) >= _BY_ONE_VALUE
    )


def _is_bands_of_target(column: pd.Series, y: Array) -> bool:
    """Whether a column was made by cutting a numeric target into ranges."""
    if column.head(10 * _MOST_BANDS).nunique() > _MOST_BANDS:
        return False
    bands = pd.factorize(column, use_na_sentinel=False)[0]
    if len(bands) - np.bincount(bands).max() < _FEWEST_ROWS or bands.max() > _MOST_BANDS:
        return False
    return association.by_cuts(y, bands) >= _ALMOST_ALL


def _formula(bench: Bench, skipped: Collection[str]) -> tuple[str, list[str]]:
    """Find columns of which the target is a weighted sum, or a product or ratio."""
    problem, rows = bench.problem, bench.rows
    names = np.array([name for name in problem.numbers if name not in skipped], object)
    if problem.is_classification or not 2 <= len(names) <= (len(rows) - _FEWEST_ROWS) / 2:
        return "", []
    x = np.nan_to_num(np.column_stack([problem.numbers[name][rows] for name in names]))
    y = problem.y[rows]
    if (terms := _exact_terms(x, y)).sum() > 1:
        return "sum or difference", list(names[terms])
    x, y = x[y > 0], y[y > 0]
    is_positive = (x > 0).sum(axis=0) > 0.95 * len(y)
    if 2 <= is_positive.sum() <= (len(y) - _FEWEST_ROWS) / 2:
        logs = np.log(np.where(x > 0, x, 1)[:, is_positive])
        if (terms := _exact_terms(logs, np.log(y))).sum() > 1:
            return "product or ratio", list(names[is_positive][terms])
    return "", []


def _exact_terms(x: Array, y: Array) -> Array:
    """Mark the columns of an exact linear formula. A tenth of the rows may break the formula."""
    none, kept = np.zeros(x.shape[1], bool), np.ones(len(y), bool)
    scales = np.abs(x).max(axis=0).clip(1e-300)  # so that no square overflows
    x = x / scales
    for most_left in (0.5, 0.1, 0.03, _NEAR_SUM):  # give up early where no formula is near
        centres, sds = x[kept].mean(axis=0), x[kept].std(axis=0)
        sds[sds < 1e-12] = np.inf
        z, offsets = (x - centres) / sds, y - y[kept].mean()
        gram = z[kept].T @ z[kept] + 1e-9 * len(y) * np.eye(len(sds))
        weights = np.linalg.solve(gram, offsets[kept] @ z[kept])
        errors = np.abs(offsets - z @ weights)
        kept = errors <= np.quantile(errors, 0.9)
        noise, spread = np.sqrt(np.mean(errors[kept] ** 2)), y[kept].std()
        if not noise**2 < most_left * spread**2:
            return none
    # Correlated columns get weights by chance. Exact copies share one, and must all be named.
    variances = np.linalg.inv(gram).diagonal()
    by_chance = np.where(variances * len(y) < 1e7, 5 * noise * np.sqrt(variances), 0)
    terms: Array = np.abs(weights) > np.maximum(by_chance, max(noise, 1e-3 * spread))
    sizes = np.abs(weights / sds / scales)[terms]
    is_plain_sum = terms.any() and any(
        np.allclose(sizes, weight, rtol=_NEAR_WEIGHT, atol=0) for weight in (1, 1 / len(sizes))
    )
    return terms if is_plain_sum or noise**2 < _EXACT * spread**2 else none
