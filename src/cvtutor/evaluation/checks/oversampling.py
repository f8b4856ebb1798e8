"""The trap of rows that were added to a rare class before the split.

Random oversampling copies rows. SMOTE (Chawla and others, 2002) puts each new row on the straight
line between two rows of its class. Real rows can do either by chance, so a class is suspected only
if another class does it much less.
"""

from itertools import combinations

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.evaluation.checks.problem import Answer, Question
from cvtutor.evaluation.checks.trials import Bench
from cvtutor.text import shorten

_FEWEST_ROWS = 20
_LEAST_SHARE = 0.15
_RARE = 0.02
_MANY_COLUMNS = 6
_CONTRAST = 4  # how many times more often than in another class
_BALANCED = 0.9  # the size of a class over that of the largest, after the usual oversampling
_ALMOST_ALL = 0.99
_ROWS_EXAMINED = 100
_NEIGHBOURS = 14
_MOST_COLUMNS = 16
_FEWEST_VALUES = 6  # a column with fewer is a category, or too coarse to show a line
_FINE = 0.15  # a last digit of at most this many standard deviations
_MOST_DECIMALS = 6
_CELLS_AT_ONCE = 4_000_000


def check(bench: Bench) -> Question | None:
    """Ask whether rows were oversampled, if many rows of a class look made.

    Added rows always change the shares of the classes, and so what any score means. The question
    is therefore asked even where the two scores are close, unless the model is almost always right.
    """
    problem = bench.problem
    if not problem.is_classification or not problem.feature_places:
        return None
    members = [np.flatnonzero(problem.y == label) for label in range(problem.y.max() + 1)]
    members = [rows for rows in members if len(rows) >= _FEWEST_ROWS]
    if len(members) < 2:
        return None
    for how, find in (
        ("are copies of other rows", _copies),
        ("have fractions in a column of whole numbers", _fractions),
        ("lie on a straight line between two other rows", _interpolated),
    ):
        if (is_made := find(bench, members))[bench.rows].any():
            return _ask(bench, is_made, how) if bench.can_try else None
    return None


def _ask(bench: Bench, is_made: Array, how: str) -> Question | None:
    y, rows = bench.problem.y, bench.rows
    rows = rows[y[rows] == np.bincount(y[rows], is_made[rows]).argmax()]
    name = shorten(str(bench.problem.target.iloc[rows[0]]))
    before = bench.current.outcome
    trial = bench.trial(without=is_made)
    after = trial.outcome
    if all(_share_right(losses) >= _ALMOST_ALL for losses in (after.losses, after.losses[rows])):
        return None
    bench.adopt(trial)
    # Accuracy can stay high while the real rows of the class are missed, so recall is shown too.
    found = [_share_right(outcome.losses[rows]) for outcome in (before, after)]
    recall = " The model finds {:.0%} of this class with those rows, and {:.0%} without them."
    return Question(
        "oversampling",
        (),
        f"In the class '{name}', about {is_made[rows].mean():.0%} of the rows {how}. Oversampling"
        " makes such rows, and a score on them does not hold for real rows."
        + (recall.format(*found) if np.isfinite(found).all() else ""),
        "Were these rows oversampled?",
        (("on all the rows", before.score), ("without those rows", after.score)),
        (
            Answer("Yes, they were oversampled", "oversampled", ("yes",)),
            Answer("No, every row is real", "oversampled", ("no",)),
        ),
    )


def _share_right(brier_scores: Array) -> float:
    """A Brier score below a half means that the true class was the most probable."""
    known = brier_scores[~np.isnan(brier_scores)]
    return float(np.mean(known < 0.5)) if len(known) else np.nan


def _copies(bench: Bench, members: list[Array]) -> Array:
    """Mark the copies in each class where many different rows are repeated."""
    problem = bench.problem
    given = pd.DataFrame({name: problem.columns[name].array for name in problem.feature_places})
    patterns = pd.util.hash_pandas_object(given, index=False).to_numpy()
    counts = [np.bincount(pd.factorize(patterns[rows])[0]) for rows in members]
    shares = np.array([np.mean(each > 1) for each in counts])
    is_copy, control = np.zeros(len(patterns), bool), counts[shares.argmin()]
    for rows, each, share, stands_out in zip(
        members, counts, shares, _stand_out(shares), strict=True
    ):
        # Columns with few values make copies in every class. Exactly equal sizes are then the sign.
        is_filled_up = len(rows) == control.sum() and share > max(0.5, 1.5 * shares.min())
        is_smaller = len(each) < _BALANCED * len(control)
        is_unnatural = shares.min() < _RARE or abs(len(rows) / control.sum() - 1) < _RARE
        if ((stands_out and is_unnatural) or is_filled_up) and is_smaller and np.sum(each > 1) >= 5:
            is_copy[rows] = pd.Index(patterns[rows]).duplicated()
    return is_copy


def _fractions(bench: Bench, members: list[Array]) -> Array:
    """Mark the rows that have fractions where the largest real class has only whole numbers."""
    is_made = np.zeros(len(bench.problem.y), bool)
    sampled = [np.intersect1d(rows, bench.rows) for rows in members]
    signs = 0
    for values in bench.problem.numbers.values():
        shares = np.array([np.mean(values[rows] % 1 > 0) for rows in sampled])
        control = shares.argmin()
        # An amount that is always 0 in one class is a leak, and not a column of whole numbers.
        if shares[control] == 0 and np.ptp(values[sampled[control]]) > 0:
            for index in np.flatnonzero(_stand_out(shares) & _is_balanced(members, control)):
                is_made[members[index]] |= values[members[index]] % 1 > 0
                signs += 1 + (len(members[index]) == len(members[control]))
    return is_made & (signs > 1)  # in one column, two people may just have rounded differently


def _interpolated(bench: Bench, members: list[Array]) -> Array:
    """Mark the sampled rows that lie between two others, in each class where many do."""
    is_made = np.zeros(len(bench.problem.y), bool)
    points, slack = _points(bench)
    if len(slack) < 2:
        return is_made
    examined = ((bench.rng.permutation(rows)[:_ROWS_EXAMINED], rows) for rows in members)
    shares = np.array([_lie_between(points, slack, *pair).mean() for pair in examined])
    fine_columns = np.sum(slack < _FINE) * (shares.min() < _RARE)
    is_balanced = _is_balanced(members, shares.argmin())
    suspected = _stand_out(shares) & (is_balanced | (fine_columns > 2))
    # In many fine columns, chance almost never puts three rows on one line.
    suspected |= (shares >= 2 * _RARE) & is_balanced & (fine_columns >= _MANY_COLUMNS)
    for index in np.flatnonzero(suspected):
        sampled = np.intersect1d(members[index], bench.rows)
        is_made[sampled] = _lie_between(points, slack, sampled, members[index])
    return is_made


def _stand_out(shares: Array) -> Array:
    return np.asarray(shares >= max(_LEAST_SHARE, _CONTRAST * shares.min()))


def _is_balanced(members: list[Array], control: np.intp) -> Array:
    sizes = np.array([len(rows) for rows in members])
    return np.asarray(np.minimum(sizes, sizes[control]) >= _BALANCED * sizes.max())


def _points(bench: Bench) -> tuple[Array, Array]:
    """Return the finest columns, standardised, and how far rounding may have moved each."""
    columns = [values for values in bench.problem.numbers.values() if not np.isnan(values).any()]
    distinct = [np.unique(values[bench.rows[:: 1 + len(bench.rows) // 1000]]) for values in columns]
    finest = sorted(range(len(columns)), key=lambda n: -len(distinct[n]))[:_MOST_COLUMNS]
    finest = [n for n in finest if len(distinct[n]) >= _FEWEST_VALUES]
    points, slack = np.empty((len(bench.problem.y), len(finest)), np.float32), np.empty(len(finest))
    for place, n in enumerate(finest):
        largest = np.abs(columns[n]).max()  # dividing by it keeps the squares finite
        values = columns[n] / largest
        points[:, place] = (values - values.mean()) / values.std()
        slack[place] = max(_last_digit(distinct[n]) / largest / values.std(), 1e-4)
    return points, slack


def _last_digit(values: Array) -> float:
    """Return the unit to which values were rounded, or 0."""
    for decimals in range(_MOST_DECIMALS + 1):
        if np.allclose(values, values.round(decimals), rtol=1e-7, atol=0):
            return 10.0**-decimals
    return 0.0


def _lie_between(points: Array, slack: Array, rows: Array, among: Array) -> Array:
    """Say whether each row is on the line between two of its neighbours, within `slack`.

    Each column allows a range of positions along the line, and the ranges must overlap. Both
    neighbours must differ from the row in two columns, or a grid of values would pass.
    """
    others, found = points[among], []
    half_squares = np.einsum("ij,ij->i", others, others) / 2
    first, second = np.transpose(list(combinations(range(_NEIGHBOURS + 1), 2)))
    cells = len(rows) * max(len(among), len(first) * len(slack))
    for part in np.array_split(rows, 1 + cells // _CELLS_AT_ONCE):
        nearest = np.argpartition(half_squares - points[part] @ others.T, _NEIGHBOURS, axis=1)
        offsets = (others[nearest[:, : _NEIGHBOURS + 1]] - points[part, None]) / slack
        is_apart = np.sum(np.abs(offsets) > 1.5, axis=-1) >= 2
        start, step = offsets[:, first], offsets[:, second] - offsets[:, first] + 1e-9
        middle, margin = -start / step, 0.999 / np.abs(step)
        earliest, latest = (middle - margin).max(axis=-1), (middle + margin).min(axis=-1)
        is_between = np.maximum(earliest, 0) <= np.minimum(latest, 1)
        found.append((is_between & is_apart[:, first] & is_apart[:, second]).any(axis=1))
    return np.concatenate(found)
