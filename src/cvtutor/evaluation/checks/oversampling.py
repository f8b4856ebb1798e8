"""The trap of rows that were added to a rare class before the split.

Random oversampling copies rows. SMOTE (Chawla and others, 2002) puts each new row on the straight
line between two rows of its class. Real rows can do either by chance, so a class is suspected only
if another class does it much less.
"""

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.evaluation.checks.problem import Answer, Problem, Question
from cvtutor.evaluation.checks.trials import Bench
from cvtutor.text import shorten

_FEWEST_ROWS = 20
_LEAST_SHARE = 0.15
_CONTRAST = 4  # how many times more often than in another class
_BALANCED = 0.9  # the size of a class over that of the largest, after the usual oversampling
_ROWS_EXAMINED = 120
_NEIGHBOURS = 16
_MOST_COLUMNS = 24
_FEWEST_VALUES = 12  # a column with fewer is a category, or too coarse to show a line
_MOST_DISTANCES = 4_000_000
# How far a row may be from the line. The wider limits allow for values that were rounded.
_EXACT = 1e-3
_TOLERANCES = (_EXACT, 0.02, 0.06, 0.15)
_VISIBLE_CHANGE = 1.05


def check(bench: Bench) -> Question | None:
    """Ask whether rows were oversampled, if some look made and they change the score."""
    problem = bench.problem
    if not problem.is_classification or not problem.feature_places:
        return None
    members = [np.flatnonzero(problem.y == label) for label in range(problem.y.max() + 1)]
    members = [rows for rows in members if len(rows) >= _FEWEST_ROWS]
    if len(members) < 2:
        return None
    how, is_made = "are copies of other rows", _copies(problem, members)
    if not is_made.any():
        how, is_made = "lie on a straight line between two others", _interpolated(bench, members)
    if not is_made.any() or not bench.can_try:
        return None
    trial = bench.trial(without=is_made)
    before, after = bench.current.outcome.score, trial.outcome.score
    if max(bench.metric_rise(after, before), bench.metric_rise(before, after)) < _VISIBLE_CHANGE:
        return None

    label = np.bincount(problem.y[is_made]).argmax()
    rows = bench.rows[problem.y[bench.rows] == label]
    name = shorten(str(problem.target.iloc[rows[0]]))
    bench.adopt(trial)
    return Question(
        "oversampling",
        (),
        f"In the class '{name}', about {is_made[rows].mean():.0%} of the rows {how}. Oversampling"
        " makes such rows, and a score on them does not hold for real rows.",
        "Were these rows oversampled?",
        (("on all the rows", before), ("without the rows that look added", after)),
        (
            Answer("Yes, they were oversampled", "oversampled", ("yes",)),
            Answer("No, every row is real", "oversampled", ("no",)),
        ),
    )


def _copies(problem: Problem, members: list[Array]) -> Array:
    """Mark the copies in each class where many different rows are repeated."""
    given = pd.DataFrame({name: problem.columns[name].array for name in problem.feature_places})
    patterns = pd.util.hash_pandas_object(given, index=False).to_numpy()
    counts = [np.bincount(pd.factorize(patterns[rows])[0]) for rows in members]
    shares = np.array([np.mean(each > 1) for each in counts])
    is_copy, control = np.zeros(len(patterns), bool), counts[shares.argmin()]
    for rows, each, suspected in zip(members, counts, _stand_out(shares), strict=True):
        if suspected and np.sum(each > 1) >= 5 and len(each) < _BALANCED * len(control):
            is_copy[rows] = pd.Index(patterns[rows]).duplicated()
    return is_copy


def _interpolated(bench: Bench, members: list[Array]) -> Array:
    """Mark the sampled rows that lie between two others, in each class where many do."""
    is_made = np.zeros(len(bench.problem.y), bool)
    points = _points(bench)
    if points.shape[1] < 2:
        return is_made
    examined = [bench.rng.permutation(rows)[:_ROWS_EXAMINED] for rows in members]
    offsets = [_off_line(points, *pair) for pair in zip(examined, members, strict=True)]
    sizes = np.array([len(rows) for rows in members])
    limits = np.zeros(len(members))
    for tolerance in _TOLERANCES:
        shares = np.array([np.mean(each < tolerance) for each in offsets])
        is_balanced = np.minimum(sizes, sizes[shares.argmin()]) >= _BALANCED * sizes.max()
        limits[_stand_out(shares) & (is_balanced | (tolerance == _EXACT))] = tolerance
    for rows, limit in zip(members, limits, strict=True):
        if limit:
            sampled = np.intersect1d(rows, bench.rows)
            is_made[sampled] = _off_line(points, sampled, rows) < limit
    return is_made


def _stand_out(shares: Array) -> Array:
    return np.asarray(shares >= max(_LEAST_SHARE, _CONTRAST * shares.min()))


def _points(bench: Bench) -> Array:
    """Return the columns with the most different values, standardised."""
    columns = [values for values in bench.problem.numbers.values() if not np.isnan(values).any()]
    counts = np.array([len(np.unique(values[bench.rows[::2]])) for values in columns], int)
    finest = [n for n in np.argsort(-counts)[:_MOST_COLUMNS] if counts[n] >= _FEWEST_VALUES]
    points = np.empty((len(bench.problem.y), len(finest)), np.float32)
    for place, n in enumerate(finest):
        values = columns[n] / np.abs(columns[n]).max()
        points[:, place] = (values - values.mean()) / values.std()
    return points


def _off_line(points: Array, rows: Array, among: Array) -> Array:
    """Return how far each row is from lying between two of its neighbours.

    The measure is the smallest bend, in radians, of a path from one neighbour through the row to
    another. Neighbours that differ from the row in one column only lie on a grid, and are ignored.
    """
    others, bends = points[among], []
    half_squares = np.einsum("ij,ij->i", others, others) / 2
    for part in np.array_split(rows, 1 + len(rows) * len(among) // _MOST_DISTANCES):
        distances = half_squares - points[part] @ others.T
        nearest = np.argpartition(distances, _NEIGHBOURS, axis=1)[:, : _NEIGHBOURS + 1]
        arrows = others[nearest].astype(float) - points[part, None]
        lengths = np.linalg.norm(arrows, axis=-1, keepdims=True)
        arrows /= np.where(np.count_nonzero(arrows, axis=-1, keepdims=True) > 1, lengths, np.inf)
        bends.append(np.arccos(np.clip(-(arrows @ arrows.mT).min(axis=(1, 2)), -1, 1)))
    return np.concatenate(bends)
