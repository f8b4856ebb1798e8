"""The columns that a score depends on most, found by permutation (Breiman, 2001).

No check can tell a strong feature from a column that is only close to a leak. A reader who knows
the data can, if these columns are named.
"""

from collections.abc import Mapping

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation.checks.trials import Bench

_MOST_COLUMNS = 12
_ROWS_TESTED = 300
_LEAST_RISE = 1.05
_SECOND_PLACE = 1 / 3  # the share of the first column's effect that the second must have


def most_influential(bench: Bench, strengths: Mapping[str, float]) -> tuple[str, ...]:
    """Return up to two columns whose shuffling harms the fitted models most."""
    names = _worth_trying(bench, strengths)
    if len(names) < 2:
        return ()
    trial = bench.current
    tests: list[Array] = []
    for _, test in trial.splits:
        if sum(map(len, tests)) < _ROWS_TESTED / 2:
            tests.append(np.sort(bench.rng.permutation(test)[: 2 * _ROWS_TESTED]))
    before, effects = trial.evaluate(tests, {}), {}
    for name in names:
        after = trial.evaluate(tests, {name: bench.shuffled(name)})
        if bench.is_worse(after, before, _LEAST_RISE):
            by_rows = np.nansum(after.losses - before.losses)
            effects[name] = by_rows or abs(after.score - before.score)
    ranked = sorted(effects, key=lambda name: -effects[name])[:2]
    return tuple(name for name in ranked if effects[name] >= _SECOND_PLACE * effects[ranked[0]])


def _worth_trying(bench: Bench, strengths: Mapping[str, float]) -> list[str]:
    """Of many columns, choose the best alone and the most correlated with the target."""
    names = sorted(strengths, key=lambda name: -strengths[name])
    if len(names) <= _MOST_COLUMNS:
        return names
    problem, rows = bench.problem, bench.rows
    y = problem.y[rows]
    y = y == np.bincount(y).argmax() if problem.is_classification else y
    y = y - y.mean()

    def correlation(name: str) -> float:
        values = np.nan_to_num(problem.numbers[name][rows])
        return float(abs(values @ y) / values.std()) if values.std() else 0.0

    correlated = sorted(problem.numbers, key=correlation, reverse=True)[: _MOST_COLUMNS * 2 // 3]
    return list(dict.fromkeys([*correlated, *names]))[:_MOST_COLUMNS]
