"""Quick cross-validations of the user's model, with and without a suspected trap."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.evaluation.checks.problem import Evaluate, Problem

MOST_FITS = 15
MOST_ROWS = 10_000
FOLDS = 3
CLEAR_RISE = 1.2  # in squared error, which is a rise of about 10% in RMSE

_FEWEST_BLOCKS = 60
_FEWEST_OF_A_CLASS = 30
_FEWEST_STANDARD_ERRORS = 2
_VISIBLE_RISE = 1.05  # in the user's metric
_VISIBLE_STEP = 0.01  # in a score whose best value is 1

Split = tuple[Array, Array]


@dataclass(frozen=True)
class Outcome:
    """A trial's score, and each row's squared error. Both are NaN where nothing was measured."""

    score: float
    losses: Array


@dataclass
class Trial:
    """The model on some splits, with some columns replaced. Each fit is made when first needed."""

    bench: "Bench"
    splits: Sequence[Split]
    replaced: Mapping[str, Array]
    _fits: dict[int, Evaluate] = field(default_factory=dict)

    @cached_property
    def outcome(self) -> Outcome:
        return self.evaluate([test for _, test in self.splits], {})

    def evaluate(self, tests: Sequence[Array], replaced: Mapping[str, Array]) -> Outcome:
        """Score the first fits on these rows, with more columns replaced for the test alone."""
        problem, tallies = self.bench.problem, []
        losses = np.full(len(problem.y), np.nan)
        for index, test in enumerate(tests):
            with suppress(InputError):  # the audit itself reports a model that cannot be fitted
                x = _rows_of(problem, test, {**self.replaced, **replaced})
                tally, predictions = self._fit(index)(x, test)
                tallies.append(tally)
                if predictions is not None:
                    losses[test] = _squared_errors(problem.y[test], predictions)
        score = float(problem.value(np.sum(tallies, axis=0))) if tallies else math.nan
        return Outcome(score, losses)

    def _fit(self, index: int) -> Evaluate:
        if index not in self._fits:
            if self.bench.fits >= MOST_FITS:
                raise InputError("the checks have used all their fits")
            self.bench.fits += 1
            problem, train = self.bench.problem, self.splits[index][0]
            self._fits[index] = problem.fit(_rows_of(problem, train, self.replaced), train)
        return self._fits[index]


class Bench:
    """Runs trials on a sample of the rows, and counts their fits.

    `current` is the trial that a check compares its own with. A check that finds a fault in the
    data makes its corrected trial the current one, so that one trap does not hide the next.
    """

    def __init__(self, problem: Problem, blocks: Array | None) -> None:
        """Rows that share a number in `blocks` enter the sample together."""
        self.problem, self.fits = problem, 0
        self.rng = np.random.default_rng(problem.seed)
        self.rows = self._sample(blocks)
        if problem.times is not None:
            splits = self.forward_splits(problem.times)
        else:
            splits = self.grouped_splits(problem.units)
        self.current = Trial(self, splits, {})

    @property
    def can_try(self) -> bool:
        """Whether the model works as the rows stand, and there are fits left for another trial."""
        return math.isfinite(self.current.outcome.score) and self.fits + FOLDS <= MOST_FITS

    def trial(
        self,
        *,
        splits: Sequence[Split] | None = None,
        replaced: Mapping[str, Array] | None = None,
        without: Array | None = None,
    ) -> Trial:
        """Vary the current trial. `without` marks the rows to leave out."""
        splits = self.current.splits if splits is None else splits
        if without is not None:
            splits = [(train[~without[train]], test[~without[test]]) for train, test in splits]
        splits = [(train, test) for train, test in splits if len(train) and len(test)]
        return Trial(self, splits, {**self.current.replaced, **(replaced or {})})

    def adopt(self, trial: Trial) -> None:
        self.current = trial
        if trial.splits:
            self.rows = np.unique(np.concatenate([np.r_[split] for split in trial.splits]))

    def shuffled(self, name: str) -> Array:
        """Return a column with its sampled rows in random order, so that it tells nothing."""
        features, place = self.problem.features, self.problem.feature_places[name]
        given = features.iloc[:, place].array if hasattr(features, "iloc") else features[:, place]
        values: Array = self.current.replaced.get(name, given)
        order = np.arange(len(values))
        order[self.rows] = self.rng.permutation(self.rows)
        return values.take(order)

    def grouped_splits(self, groups: Array | None) -> list[Split]:
        """Return folds that keep each group together and spread each class evenly."""
        rows, problem = self.rows, self.problem
        _, first, unit = np.unique(
            rows if groups is None else groups[rows], return_index=True, return_inverse=True
        )
        order = self.rng.permutation(len(first))
        if problem.is_classification:
            order = order[np.argsort(problem.y[rows[first[order]]], kind="stable")]
        fold = (np.argsort(order) % FOLDS)[unit]
        return [(rows[fold != k], rows[fold == k]) for k in range(min(FOLDS, len(first)))]

    def forward_splits(self, times: Array) -> list[Split]:
        """Return splits that test the later half of the rows, and train on earlier times only.

        On average they train on two thirds of the rows, as the shuffled folds do.
        """
        rows = self.rows[~np.isnan(times[self.rows])]
        if not len(rows):
            return []
        times = times[rows]
        starts = np.quantile(times, 0.5 + 0.5 * np.arange(FOLDS) / FOLDS, method="higher")
        starts = np.unique(starts[starts > times.min()])
        block = starts.searchsorted(times, side="right")
        return [(rows[block <= k], rows[block == k + 1]) for k in range(len(starts))]

    def is_worse(self, after: Outcome, before: Outcome, rise: float = CLEAR_RISE) -> bool:
        """Whether `after` is worse by enough to matter, and by more than chance explains.

        The user's metric must show the change. Squared errors confirm it, because they are much
        less noisy than a metric such as accuracy.
        """
        metric_rise = self.metric_rise(after.score, before.score)
        if not metric_rise >= _VISIBLE_RISE:
            return False
        both = np.isfinite(after.losses) & np.isfinite(before.losses)
        if both.sum() < 2:
            return metric_rise >= rise
        new, old = after.losses[both], before.losses[both]
        if new.mean() <= 1e-9 * np.var(self.problem.y[both]):  # both are exact but for rounding
            return False
        is_large = new.mean() >= rise * old.mean() or metric_rise >= rise + _VISIBLE_RISE - 1
        # Roots keep a few huge errors from hiding a change behind their own variance.
        return is_large and (_is_positive(new - old) or _is_positive(new**0.5 - old**0.5))

    def metric_rise(self, after: float, before: float) -> float:
        """Return the ratio of two scores' distances from a perfect score."""
        if self.problem.lower_is_better:
            step, distance = after - before, abs(before)
        elif max(after, before) <= 1:
            step, distance = (before - after) * (abs(before - after) >= _VISIBLE_STEP), 1 - before
        else:
            step, distance = before - after, abs(before)
        return 1 + step / max(distance, 1e-300)

    def _sample(self, blocks: Array | None) -> Array:
        y = self.problem.y
        if len(y) <= MOST_ROWS:
            return np.arange(len(y))
        blocks = np.arange(len(y)) if blocks is None else blocks
        sizes = np.bincount(blocks)
        order = self.rng.permutation(np.flatnonzero(sizes))
        needed = max(_FEWEST_BLOCKS, int(sizes[order].cumsum().searchsorted(MOST_ROWS)) + 1)
        rows = self.rng.permutation(np.flatnonzero(np.isin(blocks, order[:needed])))[:MOST_ROWS]
        if self.problem.is_classification:
            counts = np.bincount(y[rows], minlength=y.max() + 1)
            for rare in np.flatnonzero(counts < _FEWEST_OF_A_CLASS):
                more = self.rng.permutation(np.flatnonzero(y == rare))[:_FEWEST_OF_A_CLASS]
                rows = np.append(rows, more)
        return np.unique(rows)


def _is_positive(differences: Array) -> bool:
    standard_error = differences.std(ddof=1) / math.sqrt(len(differences))
    return bool(differences.mean() > _FEWEST_STANDARD_ERRORS * standard_error)


def _squared_errors(y: Array, predictions: Array) -> Array:
    """For classes, this is the Brier score. Scores that are not probabilities count as votes."""
    if predictions.ndim == 1:
        return np.asarray((y - predictions) ** 2)
    classes = np.eye(predictions.shape[1])
    if predictions.min() < 0 or predictions.max() > 1:
        predictions = classes[predictions.argmax(axis=1)]
    return np.asarray(((classes[y] - predictions) ** 2).sum(axis=1))


def _rows_of(problem: Problem, rows: Array, replaced: Mapping[str, Array]) -> Any:
    features = problem.features
    if isinstance(features, list | tuple):
        return [features[row] for row in rows]
    x = features.take(rows) if isinstance(features, pd.DataFrame | pd.Series) else features[rows]
    for name, values in replaced.items():
        if isinstance(x, pd.DataFrame):
            x.isetitem(problem.feature_places[name], values[rows])
        else:
            x[:, problem.feature_places[name]] = values[rows]
    return x
