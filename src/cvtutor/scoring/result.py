"""The result of `score`, as Python and JSON see it."""

from dataclasses import dataclass, field
from typing import Any, Self

from cvtutor.evaluation.fitted.comparisons import FittedComparison
from cvtutor.reporting import Displayed, Report, as_json
from cvtutor.scoring.wording import Wording, ends


@dataclass(frozen=True)
class ModelScore:
    """One fitted model's score.

    Attributes
    ----------
    name : str
    estimate : float
        Its score on the held-out rows.
    interval : tuple of float or None
        An interval for its true score.
    no_interval : str or None
        Why there is no interval.
    """

    name: str
    estimate: float
    interval: tuple[float, float] | None
    no_interval: str | None


@dataclass(frozen=True, repr=False)
class ScoreResult(Displayed):
    """How a fitted model does on held-out rows. With several models, it describes the best one.

    Print it, show it in a notebook, or call `to_markdown` or `to_dict`.

    Attributes
    ----------
    rows : int
        The number of held-out rows that were scored.
    task : {"classification", "regression"}
    metric : str
    lower_is_better : bool
    level : float
        The confidence level of every interval.
    estimate : float
        The score on the held-out rows. A loss is positive.
    interval : tuple of float or None
        An interval for this model's true score on rows like these.
    no_interval : str or None
        Why there is no interval, and how to get one.
    baseline : float or None
        The score of the best constant prediction.
    baseline_name : str or None
        That prediction in words.
    beats_baseline : bool or None
        Whether the model is clearly better than the baseline. None if that cannot be tested.
    rows_needed : int or None
        About how many held-out rows would settle what these rows leave open.
    positive : str or None
        Of two classes, the one that F1, precision and recall judge.
    groups : str or None
        The name of the groups that the interval treats as independent.
    time : str or None
        The name of the times, if the interval treats periods as independent.
    dropped_rows : int
        The number of rows that were left out because they have no true value.
    paragraph : str
        The findings, for a reader who does not know statistics.
    sentence : str
        The score and its interval in one sentence.
    notes : list of str
        How the input was read.
    models : list of ModelScore
        Every model, the best first.
    comparisons : list of FittedComparison
        The best model against each other one. With up to 8 models, the other pairs follow.
    behind : list of str
        The models that are clearly worse than the best, allowing for the number of comparisons.
    """

    rows: int
    task: str
    metric: str
    lower_is_better: bool
    level: float
    estimate: float
    interval: tuple[float, float] | None
    no_interval: str | None
    baseline: float | None
    baseline_name: str | None
    beats_baseline: bool | None
    rows_needed: int | None
    positive: str | None
    groups: str | None
    time: str | None
    dropped_rows: int
    paragraph: str
    sentence: str
    notes: list[str]
    models: list[ModelScore]
    comparisons: list[FittedComparison]
    behind: list[str]
    _findings: Wording = field(compare=False)

    @classmethod
    def of(cls, found: Wording) -> Self:
        scores, target, pair = found.scores, found.scores.rows.target, found.scores.against_baseline
        models = [
            ModelScore(
                model.name,
                model.effects.estimate,
                ends(model),
                f"{model.interval.declined} {model.interval.remedy}".strip() or None,
            )
            for model in scores.models
        ]
        beats_baseline, needed = None, found.rows_needed()
        if pair and pair.outcome != "untested":
            beats_baseline = pair.outcome == "separated" and pair.better == scores.leader.name
        return cls(
            rows=len(target.values),
            task="classification" if target.classes else "regression",
            metric=found.metric.name,
            lower_is_better=found.metric.lower_is_better,
            level=scores.level,
            estimate=models[0].estimate,
            interval=models[0].interval,
            no_interval=models[0].no_interval,
            baseline=scores.baseline.score if scores.baseline else None,
            baseline_name=scores.baseline.words if scores.baseline else None,
            beats_baseline=beats_baseline,
            rows_needed=needed[0] if needed else None,
            positive=str(target.labels[target.positive]) if target.classes == 2 else None,
            groups=found.groups or None,
            time=found.units_from if scores.rows.are_periods else None,
            dropped_rows=found.context.dropped_rows,
            paragraph=" ".join(found.paragraphs()),
            sentence=found.sentence(),
            notes=found.notes(),
            models=models,
            comparisons=scores.comparisons,
            behind=scores.behind,
            _findings=found,
        )

    def to_dict(self) -> dict[str, Any]:
        """Return what `cvtutor score --json` prints."""
        return dict(as_json(self))

    def report(self) -> Report:
        return self._findings.report()
