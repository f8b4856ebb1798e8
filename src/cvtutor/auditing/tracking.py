"""The experiment in words: does CV track the fitted model, and is it worth holding rows out?"""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from cvtutor.auditing.paragraph import spell_gap
from cvtutor.evaluation.results import ENOUGH_SAMPLES, Findings
from cvtutor.render.blocks import Block, Picture, Prose, Remark, Table
from cvtutor.render.plots.bars import Bar, Levels
from cvtutor.render.plots.canvas import Ink
from cvtutor.render.plots.xy import Scatter
from cvtutor.studies.result import PLOTTED_ROWS, Result
from cvtutor.text import counted

_DISTANCES = {
    "fit_sd": "How much the models' true scores vary (SD)",
    "cv_sd": "How much the CV scores vary (SD)",
    "cv_miss": "How far CV is from the true score",
    "holdout_miss": "How far an 80/20 split is from the true score",
}
_INKS: tuple[Ink, ...] = ("truth", "cv", "cv", "held_out")
_TOO_SMALL = "too small to measure"


def experiment_section(found: Findings) -> list[Block]:
    """Return the experiment's plot and answers, or the reason why it was not run."""
    if not found.experiment.samples:
        return tracking(found) if found.experiment.no_experiment else []
    blocks = [Prose("**Does CV find the better models here?**"), *scatter(found), *tracking(found)]
    if answer := distances(found):
        blocks += [Prose("**How far is a score from the fitted model's true score?**"), *answer]
    return blocks


def scatter(found: Findings) -> list[Picture]:
    """Return the plot of the data sets. A saved run has none, because it keeps no points."""
    columns = found.experiment.columns
    if "cv" not in columns or not found.experiment.planned:
        return []
    plot = Scatter(
        x="cv",
        y="test",
        x_label=f"CV {found.metric.words}",
        y_label=f"Test {found.metric.words}",
        diagonal="CV = test",
        y_ink="held_out",
        trend=True,
        percent=found.metric.percent,
    )
    sets = columns["test_set"][:PLOTTED_ROWS]
    points = {name: _levelled(columns[name][:PLOTTED_ROWS], sets) for name in ("cv", "test")}
    done, total = found.experiment.samples, found.experiment.planned
    return [Picture([plot], Result(columns=points, done=done, total=total))]


def _levelled(scores: Sequence[float], sets: Sequence[int]) -> list[float]:
    """Shift the scores so that every test set is equally hard, as the correlation assumes."""
    by_set: dict[int, list[float]] = defaultdict(list)
    for score, number in zip(scores, sets, strict=True):
        by_set[number] += [score] * math.isfinite(score)
    means = {number: fmean(own) for number, own in by_set.items() if own}
    overall = fmean(means.values()) if means else 0.0
    return [float(s - means.get(n, 0) + overall) for s, n in zip(scores, sets, strict=True)]


def tracking(found: Findings) -> list[Block]:
    """Return whether the CV scores correlate with the test scores."""
    trial = found.experiment
    if trial.no_experiment:
        return [Remark(f"The experiment was not run, because {trial.no_experiment}.")]
    design = (
        f"We drew {counted(trial.samples, 'data set')} of {trial.sample_rows:,} rows from your"
        f" {found.design.rows:,}, and tested each final model on {trial.test_rows:,} other rows."
    )
    corr, error = trial.corr, trial.corr_se
    if trial.samples < ENOUGH_SAMPLES:
        return [Prose(f"**It takes {ENOUGH_SAMPLES} data sets to tell.** {design}")]
    if corr is None or error is None:
        return [
            Prose(
                f"**There is no correlation to measure,** because the scores never vary. {design}"
            )
        ]
    if corr > 2 * error:
        how = "strong" if corr >= 0.7 else "moderate" if corr >= 0.3 else "weak"
        answer = f"Here, a better CV score is a {how} sign of a better model."
    elif corr + 2 * error < 0.4:
        answer = "CV does not find the better models here."
    else:
        answer = "There is no clear sign that CV finds the better models here."
    figure = f"The correlation is {corr:+z.2f}, with a standard error of {error:.2f}."
    return [Prose(f"**{answer}** {figure} {design}")]


class _Gaps(Levels, frozen=True, kw_only=True):
    spelled: tuple[str, ...]  # for each bar

    def _spell(self, value: float) -> str:
        return self.spelled[[bar.at for bar in self.bars].index(value)]


def distances(found: Findings, *, drawn: bool = False) -> list[Block]:
    """Return how far scores are from their fitted models, and whether to hold rows out."""
    trial = found.experiment
    if trial.samples < ENOUGH_SAMPLES or trial.cv_miss is None or trial.holdout_miss is None:
        return []
    size = f"{trial.sample_rows:,} rows"
    gaps = {label: getattr(trial, name) or 0.0 for name, label in _DISTANCES.items()}
    least = 1e-5 if found.metric.percent else 1e-9 * abs(trial.test_score or 1)
    spelled = tuple(spell_gap(found, gap) if gap > least else _TOO_SMALL for gap in gaps.values())
    spelled = tuple(
        text.replace(" points", " percentage points") if found.metric.percent else text
        for text in spelled
    )
    bars = tuple(
        Bar(at=gap, label=label, ink=ink)
        for (label, gap), ink in zip(gaps.items(), _INKS, strict=True)
    )
    shown = (
        Picture([_Gaps(bars=bars, spelled=spelled)], Result(figures=gaps))
        if drawn
        else Table([("", f"Typically, at {size}"), *zip(gaps, spelled, strict=True)])
    )
    margin = 1 + 2 / trial.samples**0.5  # two standard errors of their ratio
    if found.design.dates:
        finding = "These rows may be in time order, which these shuffled data sets ignore."
    elif trial.holdout_miss > margin * trial.cv_miss:
        finding = f"With {size}, an 80/20 split is further from the truth than CV is."
    elif trial.cv_miss > margin * trial.holdout_miss:
        finding = f"With {size}, an 80/20 split is closer to the truth than CV is."
    else:
        finding = f"With {size}, an 80/20 split and CV are about equally far from the truth."
    terms = (
        f"The split has only {round(trial.sample_rows / 5):,} rows for testing."
        f" We estimate each true score from {trial.test_rows:,} other rows."
        f" With all your {found.design.rows:,} rows, the distances may be different."
    )
    rows = "the latest rows" if found.design.dates else "rows that it never sees"
    advice = (
        f"To judge one fitted model, test it on {rows}. The command `cvtutor holdout` says how"
        " many rows you need."
    )
    return [shown, Prose(f"**{finding}** {terms}\n\n{advice}")]
