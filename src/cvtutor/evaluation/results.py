"""What an audit finds. These types need no numpy, so that a saved audit can be shown at once.

A figure that is not known, or not known yet, is None.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

from cvtutor.evaluation.levels import LESSON_LEVEL
from cvtutor.evaluation.metrics import Metric

if TYPE_CHECKING:
    from cvtutor.evaluation.paired import Ranking

Order = Literal["shuffled", "forward", "given"]
Standing = Literal["better", "unclear", "no better", ""]
DROPPED = "requested"  # as a reason for leaving a column out
LONGEST_NAME = 120  # of a column, in a paragraph
ENOUGH_SAMPLES = 20  # with fewer data sets, the experiment gives no answer


class Design(Struct, frozen=True, kw_only=True):
    """The data, and how its rows were split."""

    target: str = ""
    unit: str = ""
    rows: int = 0
    classes: int = 0  # 0 if the target is a number
    outputs: float | None = None  # the columns of a target that has several
    positive: str = ""  # of two classes
    level: float = LESSON_LEVEL
    order: Order = "shuffled"
    splitter: str = ""  # the name of the user's own splitter
    folds: int = 0  # splits in one repeat; 0 if the splits are not repeats of K folds
    splits: int = 0
    training_rows: int = 0  # in a split, on average
    tested_rows: int = 0
    time: str = ""  # what orders the rows, in words
    dates: str = ""  # "shuffled" if the rows have dates that the splits ignore
    groups: str = ""
    units: int = 0  # independent rows or groups
    unlabelled: int = 0  # rows that were dropped because they have no target
    copies: int = 0  # rows that repeat an earlier row, and stay in its fold
    left_out: Mapping[str, str] = {}  # each column that the model did not get, and why
    gap_codes: str = ""  # the values that were read as gaps, in words
    fit_parameters: str = ""  # their names, in words
    caution: str = ""  # about traps that the user's own splits fall into
    influential: tuple[str, ...] = ()  # the columns that the score depends on most
    remarks: tuple[str, ...] = ()


class Score(Struct, frozen=True, kw_only=True):
    """One procedure's cross-validated score."""

    name: str = ""
    model: str = ""  # in words
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    no_interval: str = ""  # why there is none
    remedy: str = ""  # how to get one
    interval_caution: str = ""  # why it is so wide
    next_low: float | None = None  # a range for the next block of time
    next_high: float | None = None
    split_scores: tuple[float | None, ...] = ()
    baseline: float | None = None
    baseline_words: str = "ignoring the features"
    standing: Standing = ""  # against the baseline; empty where a verdict would mean nothing
    last_value: float | None = None  # the score of repeating the previous row's target
    cases: float | None = None  # tested rows of a rare class
    caught: float | None = None  # how many of them were predicted to be in it
    false_alarms: float | None = None
    rare_class: str = ""
    tuned_score: float | None = None  # a search's winner, on the folds that chose it
    gap: float | None = None  # how far it is behind the leader
    gap_low: float | None = None
    gap_high: float | None = None
    is_behind: bool = False  # whether the paired test shows that

    @property
    def interval(self) -> tuple[float, float] | None:
        return None if self.low is None or self.high is None else (self.low, self.high)

    @property
    def is_complete(self) -> bool:
        """Whether every fit behind the estimate has been made."""
        return self.interval is not None or bool(self.no_interval)


class Experiment(Struct, frozen=True, kw_only=True):
    """How far small data sets' CV scores are from the test scores of their own fitted models."""

    sample_rows: int = 0
    test_rows: int = 0
    samples: int = 0  # data sets so far
    planned: int = 0
    no_experiment: str = ""  # why it was not run
    corr: float | None = None
    corr_se: float | None = None
    cv_sd: float | None = None
    fit_sd: float | None = None
    cv_miss: float | None = None
    holdout_miss: float | None = None
    test_score: float | None = None
    columns: Mapping[str, Any] = {}  # each data set's scores


class Findings(Struct, frozen=True, kw_only=True):
    """An audit, finished or not."""

    metric: Metric
    design: Design
    scores: tuple[Score, ...]  # once all are complete, the best is first
    experiment: Experiment = Experiment()
    fits: int = 0
    fits_planned: int = 0
    seconds: float | None = None  # an early estimate of the time that all those fits take
    ranking: "Ranking | None" = None

    @property
    def leader(self) -> Score:
        return self.scores[0]

    @property
    def has_score(self) -> bool:
        return all(score.is_complete for score in self.scores)

    @property
    def has_every_fit(self) -> bool:
        """A search has one more fit to make after its score, to find its own best score."""
        return self.has_score and self.fits == self.fits_planned

    @property
    def stopped(self) -> bool:
        return self.fits + self.experiment.samples < self.fits_planned + self.experiment.planned
