"""Which cross-validation runs get an interval: only the kinds whose coverage has been measured.

benchmarks/coverage.py makes the measurements. Widen a limit here only after adding its case there.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Protocol

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation.anova import rank_anova_p
from cvtutor.text import counted

Shape = Literal["proportion", "loss", "log_loss", "root", "r2", "scorer"]

FEWEST_UNITS = 10
FEWEST_OF_A_CLASS = 5
FEWEST_ROWS_FOR_SQUARES = 100  # in fewer rows, a very skewed feature may show no sign of itself
FEWEST_FOLDS, MOST_FOLDS = 2, 20
FEWEST_FORWARD_SPLITS = 5
FEWEST_LATER_ROWS = 150
_FEWEST_LATER_OF_A_CLASS = 30
_SORTED_BY_CHANCE = 1e-6
FEWEST_A_FOLD_FOR_SCORERS = 30  # a scorer is averaged over folds, and small folds bias many
MEASURED_SCORERS = frozenset(
    {
        "average_precision",
        "brier_score",
        "explained_variance",
        "matthews_corrcoef",
        "median_absolute_error",
    }
)


class Pooled(Protocol):
    def value(self, tallies: Array, /) -> Array:
        """Return the score of the sums along the last axis."""


class Metric(Pooled, Protocol):
    """What an interval needs to know of a metric."""

    @property
    def name(self) -> str:
        """Its name in `metrics`."""

    @property
    def lower_is_better(self) -> bool: ...

    @property
    def shape(self) -> Shape:
        """The kind of quantity, which chooses the formula."""

    @property
    def effective_size(self) -> Callable[[Array], float] | None:
        """For a proportion, the largest binomial sample size that these sums can justify."""


@dataclass(frozen=True)
class CrossValidation:
    """The splits of a finished run, and what was measured on each.

    Attributes
    ----------
    metric : Metric
    tallies : array of shape (splits, sums)
        The sums from which the metric is computed.
    splits : sequence of (train, test)
        The positions of each split's rows.
    y : array
        Class codes as integers, or a numeric target as floats.
    units : array, optional
        Each row's group, numbered from 0.
    errors : sequence of arrays, optional
        For a numeric target, each split's true values minus its predictions.
    forward : bool
        Whether each split trains on the past and tests on the next block of rows.
    weighted : bool
        Whether the score weights the held-out rows. Weights in the fit alone need no flag.
    confusion : array of shape (classes, classes), optional
        For a metric of predicted labels, the counts of true by predicted class, over all splits.
    """

    metric: Metric
    tallies: Array
    splits: Sequence[tuple[Array, Array]]
    y: Array
    units: Array | None = None
    errors: Sequence[Array] | None = None
    forward: bool = False
    weighted: bool = False
    confusion: Array | None = None

    @cached_property
    def folds(self) -> int:
        """The number of splits in one repeat, or 0 if the splits are not repeats of K folds."""
        if self.forward:
            return len(self.splits)
        rows, tests = len(self.y), [test for _, test in self.splits]
        folds = int(np.searchsorted(np.cumsum([len(test) for test in tests]), rows)) + 1
        if len(tests) % folds or any(len(a) + len(b) != rows for a, b in self.splits):
            return 0
        repeats = (np.concatenate(tests[n : n + folds]) for n in range(0, len(tests), folds))
        return folds * all((np.bincount(each, minlength=rows) == 1).all() for each in repeats)

    @cached_property
    def tested(self) -> Array:
        """The held-out rows of the first repeat, in the order of the splits."""
        return np.concatenate([test for _, test in self.splits[: self.folds]])

    @cached_property
    def unit_of_row(self) -> Array:
        return np.arange(len(self.y)) if self.units is None else self.units

    @cached_property
    def effective_units(self) -> float:
        """The number of equal groups that the uneven ones are worth (Kish, 1965)."""
        return float(len(self.y) ** 2 / np.sum(np.bincount(self.unit_of_row) ** 2.0))

    @property
    def has_classes(self) -> bool:
        return self.y.dtype.kind != "f"


class Refusal(NamedTuple):
    """Why there is no interval, and how to get one. Both are whole sentences."""

    reason: str
    remedy: str


NO_SPREAD = Refusal(
    "Every fold had the same score, so the folds show nothing of how the score varies.",
    "Check that the model uses its features, and that no column reveals the target.",
)
HEAVY_TAILS = Refusal(
    "A few rows have much larger errors than the rest, and another data set could have more of"
    " them.",
    "Use MAE as the metric, or predict the logarithm of the target.",
)
TOO_FEW_FOR_SQUARES = Refusal(
    f"With fewer than {FEWEST_ROWS_FOR_SQUARES} rows, the data may lack the rare large errors that"
    " decide this metric.",
    "Use MAE as the metric, or collect more rows.",
)
_USE_K_FOLD = f"Use K-fold splits, with {FEWEST_FOLDS} to {MOST_FOLDS} folds."


def of_design(run: CrossValidation) -> Refusal | None:
    """Refuse splits, scorers and weights whose coverage has not been measured."""
    if run.weighted:
        return Refusal(
            "The interval has not been tested for a score that weights the held-out rows.",
            "Use the weights only to fit the model.",
        )
    if run.metric.shape == "scorer" and (run.forward or run.metric.name not in MEASURED_SCORERS):
        return Refusal(
            f"The interval has not been tested for this metric{' in time order' * run.forward}.",
            f"Use a metric such as {'accuracy or AUC' if run.has_classes else 'MAE or RMSE'}.",
        )
    if run.forward:
        if run.folds >= FEWEST_FORWARD_SPLITS:
            return None
        return Refusal(
            f"An interval cannot be made from {counted(run.folds, 'block')} of time.",
            f"Use at least {FEWEST_FORWARD_SPLITS} forward splits.",
        )
    if not FEWEST_FOLDS <= run.folds <= MOST_FOLDS:
        design = counted(run.folds, "fold") if run.folds else "splits of this kind"
        return Refusal(f"The interval has not been tested for {design}.", _USE_K_FOLD)
    units = run.unit_of_row
    if run.units is not None and any(np.isin(units[b], units[a]).any() for a, b in run.splits[:2]):
        return Refusal(
            "The splits put rows of one group on both sides, so the folds are not independent.",
            "Use splits that keep each group together.",
        )
    if run.units is None and _folds_follow_a_sorted_file(run):
        return Refusal(
            "The rows were not shuffled, and the target differs from one part of them to the next.",
            "Shuffle the rows if their order means nothing. Otherwise split them by time or group.",
        )
    return None


def _folds_follow_a_sorted_file(run: CrossValidation) -> bool:
    """Whether the folds' targets differ far more than those of random folds would."""
    y = run.y == np.bincount(run.y).argmax() if run.has_classes else run.y
    folds = np.repeat(np.arange(run.folds), [len(test) for _, test in run.splits[: run.folds]])
    return rank_anova_p(y[run.tested], folds) < _SORTED_BY_CHANCE


def of_data(run: CrossValidation, scores: Array) -> Refusal | None:
    """Refuse data that is too small for the interval to cover. `scores` has one for each split."""
    rows, units = len(run.y), len(np.unique(run.unit_of_row))
    unit = "row" if units == rows else "group"
    if run.effective_units < FEWEST_UNITS:
        worth = int(run.effective_units)
        reason = f"The data has only {counted(worth, unit)}."
        if worth < units:
            reason = f"The {units:,} groups are so uneven that they count as {worth} equal ones."
        return Refusal(reason, f"An interval needs at least {FEWEST_UNITS} {unit}s.")
    if run.forward and (tested := len(run.tested)) < FEWEST_LATER_ROWS:
        return Refusal(
            f"The splits test only {counted(tested, 'row')}, and neighbours in time are alike.",
            f"An interval needs a series long enough to test {FEWEST_LATER_ROWS} rows.",
        )
    rarest = _units_of_rarest_class(run) if run.has_classes else units
    fewest = _FEWEST_LATER_OF_A_CLASS if run.forward and run.has_classes else FEWEST_OF_A_CLASS
    if rarest < fewest:
        return Refusal(
            f"The rarest class appears in only {counted(rarest, unit)} that can be tested.",
            f"Collect at least {fewest}, or join that class to another.",
        )
    if not np.isfinite(scores).all():
        return Refusal("The metric is undefined in some folds.", "Use fewer folds.")
    if run.metric.shape == "scorer" and rarest < (needed := FEWEST_A_FOLD_FOR_SCORERS * run.folds):
        return Refusal(
            "This metric is computed in each fold, and the folds are too small for it.",
            f"Use fewer folds, or at least {needed:,} {unit}s{' of each class' * run.has_classes}.",
        )
    return None


def _units_of_rarest_class(run: CrossValidation) -> int:
    tested, classes = run.tested, int(run.y.max()) + 1
    pairs = np.unique(run.unit_of_row[tested].astype(np.int64) * classes + run.y[tested])
    return int(np.bincount(pairs % classes, minlength=classes)[np.unique(run.y)].min())
