"""An audit's result, as Python and JSON see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from cvtutor.auditing import wording
from cvtutor.auditing.paragraph import paragraph
from cvtutor.auditing.tracking import experiment_section
from cvtutor.evaluation.paired import Comparison
from cvtutor.evaluation.results import DROPPED, Findings, Score
from cvtutor.render.blocks import Block, Picture, Remark
from cvtutor.render.markdown import as_markdown
from cvtutor.render.text import as_text
from cvtutor.reporting import Displayed, Report, as_json


@dataclass(frozen=True)
class ExperimentResult:
    """The experiment on `reps` small data sets of `rows` rows. An undefined figure is None.

    Attributes
    ----------
    corr, corr_se : float or None
        The correlation of the CV scores with their fitted models' test scores, and its standard
        error.
    cv_sd, fit_sd : float or None
        The SD of the CV scores, and of the fitted models' true scores.
    cv_miss, holdout_miss : float or None
        The typical distance from a fitted model's true score to its CV score, and to its score on
        the held-out rows of an 80/20 split.
    scores : mapping of str to ndarray
        Each data set's "cv", "test", "holdout" and "holdout_test" scores.
    """

    rows: int
    reps: int
    test_rows: int
    corr: float | None
    corr_se: float | None
    cv_sd: float | None
    fit_sd: float | None
    cv_miss: float | None
    holdout_miss: float | None
    scores: Mapping[str, Any] = field(repr=False, compare=False)


@dataclass(frozen=True)
class ModelResult:
    """One procedure's figures. The attributes are those of `AuditResult`."""

    name: str
    estimate: float | None
    interval: tuple[float, float] | None
    no_interval: str | None
    split_scores: list[float | None]
    tuned_score: float | None

    @classmethod
    def of(cls, score: Score) -> Self:
        reason = f"{score.no_interval} {score.remedy}".strip() or None
        splits = list(score.split_scores)
        return cls(score.name, score.estimate, score.interval, reason, splits, score.tuned_score)


@dataclass(frozen=True, repr=False)
class AuditResult(Displayed):
    """What `audit` found. With several models, the score is that of the leading procedure.

    Attributes
    ----------
    rows : int
        The number of rows that have a target.
    task : {"classification", "regression"}
    metric : str
    lower_is_better : bool
        True for a loss. Losses are positive, although scikit-learn negates them.
    positive : str or None
        The positive class, if there are two classes.
    estimate : float
        The procedure's cross-validated score.
    level : float
    interval : tuple of float, or None
        The interval for the procedure's average score.
    no_interval : str or None
        Why there is no interval, and how to get one.
    next_block : tuple of float, or None
        For rows in time order, a range for the score on the next block of rows.
    split_scores : list of float
        The score of each split. It is None where the split alone does not define the metric.
    baseline : float or None
        The score of the best constant prediction.
    beats_baseline : bool or None
        Whether a paired test shows a gain over that baseline. None where that means nothing.
    last_value : float or None
        For rows in time order, the score of repeating the previous row's target.
    tuned_score : float or None
        For a search, its winner's score on the folds that chose it.
    splits : {"shuffled", "forward", "given"}
    training_rows : int
        The number of rows that a split trains on, on average.
    groups : str or None
        The name of the groups whose rows stayed together.
    left_out, dropped_columns : list of str
        The columns that were left out as ids, dates and the like, and those left out on request.
    dropped_rows : int
        The number of rows with no target.
    influential : list of str
        The one or two columns that the score depends on most.
    notes : list of str
    paragraph : str
        What to send to someone who will act on the score.
    models : list of ModelResult
        Every procedure, with the best first.
    comparisons : list of Comparison
        The paired tests between the procedures.
    experiment : ExperimentResult or None
    no_experiment : str or None
        Why the experiment was not run.
    stopped : bool
        Whether an interrupt ended the run early.
    repeat : str
        How to get the same figures again.

    Examples
    --------
    >>> from sklearn.datasets import load_diabetes
    >>> from cvtutor import audit
    >>> found = audit("linear", *load_diabetes(return_X_y=True), reps=0)
    >>> found.metric, round(found.estimate), len(found.split_scores)
    ('rmse', 55, 30)
    """

    rows: int
    task: str
    metric: str
    lower_is_better: bool
    positive: str | None
    estimate: float | None
    level: float
    interval: tuple[float, float] | None
    no_interval: str | None
    next_block: tuple[float, float] | None
    split_scores: list[float | None]
    baseline: float | None
    beats_baseline: bool | None
    last_value: float | None
    tuned_score: float | None
    splits: str
    training_rows: int
    groups: str | None
    left_out: list[str]
    dropped_columns: list[str]
    dropped_rows: int
    influential: list[str]
    notes: list[str]
    paragraph: str
    models: list[ModelResult]
    comparisons: list[Comparison]
    experiment: ExperimentResult | None
    no_experiment: str | None
    stopped: bool
    repeat: str
    _found: Findings = field(compare=False)

    @classmethod
    def of(cls, found: Findings, repeat: str) -> Self:
        design, score, trial = found.design, found.leader, found.experiment
        models = list(map(ModelResult.of, found.scores))
        experiment = ExperimentResult(
            *(trial.sample_rows, trial.samples, trial.test_rows, trial.corr, trial.corr_se),
            *(trial.cv_sd, trial.fit_sd, trial.cv_miss, trial.holdout_miss, trial.columns),
        )
        low, high = score.next_low, score.next_high
        return cls(
            rows=design.rows,
            task=found.metric.task or ("classification" if design.classes else "regression"),
            metric=found.metric.name,
            lower_is_better=found.metric.lower_is_better,
            positive=design.positive or None,
            estimate=score.estimate,
            level=design.level,
            interval=score.interval,
            no_interval=models[0].no_interval,
            next_block=None if low is None or high is None else (low, high),
            split_scores=models[0].split_scores,
            baseline=score.baseline,
            beats_baseline=score.standing == "better" if score.standing else None,
            last_value=score.last_value,
            tuned_score=score.tuned_score,
            splits=design.order,
            training_rows=design.training_rows,
            groups=design.groups or None,
            left_out=[name for name, why in design.left_out.items() if why != DROPPED],
            dropped_columns=[name for name, why in design.left_out.items() if why == DROPPED],
            dropped_rows=design.unlabelled,
            influential=list(design.influential),
            notes=list(wording.report(found).notes),
            paragraph=paragraph(found),
            models=models,
            comparisons=found.ranking.comparisons if found.ranking else [],
            experiment=experiment if trial.samples else None,
            no_experiment=trial.no_experiment or None,
            stopped=found.stopped,
            repeat=repeat,
            _found=found,
        )

    def to_dict(self) -> dict[str, Any]:
        """Return what `cvtutor audit --json` prints."""
        document: dict[str, Any] = as_json(self)
        document["comparisons"] = as_json([pair.as_json() for pair in self.comparisons])
        if len(self.models) == 1:
            del document["models"], document["comparisons"]
        return document

    def report(self) -> Report:
        return wording.report(self._found, self.repeat)

    def later_blocks(self) -> list[Block]:
        """Return what follows the score on a terminal."""
        stopped = [Remark(wording.STOPPED)] if self.stopped else []
        return [*experiment_section(self._found), *stopped, *self.report().blocks()[-1:]]

    def __repr__(self) -> str:
        return as_text([*wording.report(self._found).blocks(), *self.later_blocks()])

    def _repr_html_(self) -> str:
        from markdown_it import MarkdownIt

        # A browser's fonts give the dots of a text plot another width, which moves its points.
        later = [
            block for block in experiment_section(self._found) if not isinstance(block, Picture)
        ]
        return self.report().html(MarkdownIt().enable("table").render(as_markdown(later)))
