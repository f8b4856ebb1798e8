"""What `score` found, in sentences and charts."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cvtutor.doubt import joined
from cvtutor.evaluation.fitted.comparisons import Scored
from cvtutor.evaluation.fitted.scores import FittedScores
from cvtutor.evaluation.levels import percent
from cvtutor.evaluation.metrics import Metric
from cvtutor.evaluation.target import RARE_SHARE
from cvtutor.reporting import Chart, Estimate, Report
from cvtutor.text import capitalised, counted, shorten


class Context(NamedTuple):
    """What the wording needs to know besides the scores."""

    model: str = ""  # a single model in words, if its kind is known
    unit: str = ""
    dropped_rows: int = 0
    notes: Sequence[str] = ()
    command: str = ""


class Detections(NamedTuple):
    """What the leading model does with the positive class."""

    cases: int
    found: int
    false_alarms: int


@dataclass(frozen=True)
class Wording:
    """The scores, and what is needed to explain them.

    `steadier` has the same models' MAE, where heavy tails make squared errors unreliable.
    """

    scores: FittedScores
    steadier: FittedScores | None
    detections: Detections | None
    units_from: str  # the column that gave the groups or the periods
    context: Context

    @property
    def metric(self) -> Metric:
        return self.scores.rows.measure.metric

    @property
    def groups(self) -> str:
        return "" if self.scores.rows.are_periods else self.units_from

    def report(self) -> Report:
        models = "a fitted model" if len(self.scores.models) == 1 else "fitted models"
        title = f"{capitalised(self.metric.words)} of {models} on held-out rows"
        text = "\n\n".join(self.paragraphs())
        return Report(title, text, self.charts(), self.notes(), self.context.command)

    def sentence(self) -> str:
        """Return the one sentence that a report needs about the leading model."""
        scores, leader = self.scores, self.scores.leader
        name = "the fitted model" if len(scores.models) == 1 else _quoted(leader.name)
        return f"On {self._rows()}, {name} has {self._score_and_interval(scores)}."

    def paragraphs(self) -> list[str]:
        """Return the result, and then what limits it."""
        return [" ".join(filter(None, part)) for part in (self._result(), self._limits())]

    def _result(self) -> Iterator[str]:
        scores, leader = self.scores, self.scores.leader
        target, spell = scores.rows.target, self._speller(scores)
        score = f"{self.metric.phrase} of {spell(leader.effects.estimate)}{self._of_what()}"
        name = _quoted(leader.name)
        if len(scores.models) == 1:
            name = "this fitted model" + f" ({self.context.model})" * bool(self.context.model)
        yield from self._ranking(scores)
        yield f"On {self._rows()}, {name} predicts “{target.name}” with {score}."
        if self.metric.name == "auc" and target.classes == 2:
            yield (
                f"That is the chance that it ranks a row whose “{target.name}” is"
                f" “{target.label(target.positive)}” above a row where it is"
                f" “{target.label(1 - target.positive)}”."
            )
        if interval := ends(leader):
            low, high = map(spell, interval)
            rows = scores.rows
            where = (
                "in the period tested" if rows.are_periods else f"on new {rows.unit}s like these"
            )
            yield (
                f"With {percent(scores.level)} confidence, its {self.metric.words} {where} is"
                f" between {low} and {high}."
            )
        else:
            yield f"No interval is given. {leader.interval.declined} {leader.interval.remedy}"
        yield from self._baseline()
        yield self._detections()

    def _limits(self) -> Iterator[str]:
        scores, count = self.scores, len(self.scores.models)
        if scores.rows.are_periods:
            yield (
                "Rows that are close in time can have similar errors, so the interval is based on"
                f" {scores.rows.units} periods. The score may change in later periods."
            )
        if needed := self.rows_needed():
            yield needed[1]
        yield from self._heavy_tails()
        if count > 2 and len(scores.behind) < count - 1:
            yield "The best of several close scores is partly luck, so it is a little optimistic."
        these = "this one fitted model" if count == 1 else f"these {count} fitted models"
        yield (
            f"The figures describe {these}, provided that the rows played no part in fitting or"
            " tuning."
        )

    def _rows(self) -> str:
        rows = self.scores.rows
        text = counted(len(rows.y), "held-out row")
        if self.groups:
            text += f", in {counted(rows.units, 'group')} by {_quoted(self.groups)}"
        return text

    def _of_what(self) -> str:
        target = self.scores.rows.target
        if self.metric.judges_one_class and target.classes == 2:
            return f" for the class “{target.label(target.positive)}”"
        is_named = not callable(self.metric.scorer)
        if (
            is_named
            and self.metric.name in ("f1", "precision", "recall", "auc")
            and target.classes > 2
        ):
            return ", averaged over the classes"
        if self.metric.has_target_unit and not self.context.unit:
            return f", in the units of “{target.name}”"
        return ""

    def _score_and_interval(self, scores: FittedScores) -> str:
        spell, leader = self._speller(scores), scores.leader
        interval = ends(leader)
        given = "no interval can be given"
        if interval:
            given = f"{percent(scores.level)} interval: {' to '.join(map(spell, interval))}"
        return f"{scores.rows.measure.metric.phrase} of {spell(leader.effects.estimate)} ({given})"

    def _ranking(self, scores: FittedScores) -> Iterator[str]:
        """Say first which differences the rows show, and then which they leave open."""
        leader, behind = _quoted(scores.leader.name), scores.behind
        open_pairs = {n: x for n, x in scores.against_leader.items() if n not in behind}
        same = [name for name, pair in open_pairs.items() if pair.outcome == "identical"]
        untested = [name for name, pair in open_pairs.items() if pair.outcome == "untested"]
        narrow = [name for name, pair in open_pairs.items() if pair.outcome == "separated"]
        close = [name for name, pair in open_pairs.items() if pair.outcome == "cannot_tell"]
        if behind:
            yield f"{leader} is clearly better than {_names(behind)}."
        if narrow:
            yield (
                f"{leader} seems better than {_names(narrow)}, and that comparison alone would be"
                f" convincing. But among {len(scores.models) - 1} comparisons, it could be luck."
            )
        if close:
            yield f"These rows cannot tell whether {leader} is better than {_names(close, 'or')}."
        if untested:
            words = scores.rows.measure.metric.words
            yield (
                f"The difference in {words} between {leader} and {_names(untested)} cannot be"
                " tested."
            )
        if same:
            yield f"{leader} scores the same as {_names(same)} on every row."
        if len(scores.models) == 2 and (pair := scores.comparisons[0]).interval and pair.better:
            gap = self._gap_speller(scores)
            low, high = map(gap, pair.interval)
            interval = f"{percent(scores.level)} interval: {low} to {high}"
            yield f"Its lead is {gap(pair.difference)} ({interval})."

    def _baseline(self) -> Iterator[str]:
        scores, pair = self.scores, self.scores.against_baseline
        if not (baseline := scores.baseline):
            return
        score = self._speller(scores)(baseline.score)
        rival = f"{baseline.words}, which scores {score}"
        if not baseline.can_be_beaten:
            words = capitalised(baseline.words)
            yield f"{words} would score {score}, so the false alarms matter too."
        elif not pair or pair.outcome == "untested":
            yield f"For comparison, {baseline.words} scores {score}."
        elif pair.outcome == "separated":
            way = "better" if pair.better == scores.leader.name else "worse"
            yield f"It is clearly {way} than {rival}."
        elif pair.better == scores.leader.name:
            yield f"These rows cannot show that it is better than {rival}."
        else:
            yield f"On these rows it does no better than {rival}."

    def _detections(self) -> str:
        target, counts = self.scores.rows.target, self.detections
        if not counts or not (
            self.metric.judges_one_class or counts.cases < RARE_SHARE * len(target.values)
        ):
            return ""
        label, alarms = target.label(target.positive), counted(counts.false_alarms, "false alarm")
        return (
            f"It finds {counts.found:,} of the {counts.cases:,} rows that are “{label}”, with"
            f" {alarms}."
        )

    def _heavy_tails(self) -> Iterator[str]:
        if not (steadier := self.steadier):
            return
        yield (
            f"A few very large errors can decide the {self.metric.words}, and these rows may not"
            " include them. The interval allows for that, and the mean absolute error is more"
            " certain."
        )
        name = "This model" if len(steadier.models) == 1 else _quoted(steadier.leader.name)
        yield f"{name} has {self._score_and_interval(steadier)}."
        if ranking := list(self._ranking(steadier)):
            yield f"By that measure, {ranking[0].replace('These', 'these', 1)}"

    def rows_needed(self) -> tuple[int, str] | None:
        """Return how many rows would settle the first open question, and a sentence about it."""
        scores = self.scores
        pairs = [(_quoted(name), pair) for name, pair in scores.against_leader.items()]
        if scores.baseline and (pair := scores.against_baseline):
            pairs += [(scores.baseline.words, pair)] * (pair.better == scores.leader.name)
        for rival, pair in pairs:
            if rows := pair.rows_needed:
                return rows, (
                    f"If the lead over {rival} is real and of this size, about {self._more(rows)}"
                    " would probably be enough to show it."
                )
        if rows := scores.rows_for_useful_margin:
            margin = self._gap_speller(scores)(scores.useful_margin)
            return (
                rows,
                f"About {self._more(rows)} would give the {self.metric.words} to within {margin}.",
            )
        return None

    def _more(self, rows: int) -> str:
        over = {"row": "", "group": " in groups like these", "period": " over a longer time"}
        return f"{rows:,} held-out rows{over[self.scores.rows.unit]}"

    def notes(self) -> list[str]:
        notes, leader = list(self.context.notes), self.scores.leader
        if dropped := self.context.dropped_rows:
            notes.append(f"The score leaves out {counted(dropped, 'row')} with no true value.")
        if leader.effects.estimate == (
            0 if self.metric.lower_is_better else 1
        ) and self.metric.name not in ("precision", "recall"):
            notes.append("The score is perfect. Check that no feature reveals the target.")
        notes += [
            f"{_quoted(model.name)} has no interval. {model.interval.declined}"
            for model in self.scores.models[1:]
            if model.interval.declined not in ("", leader.interval.declined)
        ]
        return notes

    def charts(self) -> list[Chart]:
        scores, baseline = self.scores, self.scores.baseline
        estimates = [Estimate(m.name, m.effects.estimate, ends(m)) for m in scores.models]
        reference = Estimate(baseline.words, baseline.score) if baseline else None
        heading = capitalised(self.metric.words)
        spell = self._speller(scores)
        charts = [Chart(heading, estimates, spell, scores.level, reference, ink="held_out")]
        leads = [
            Estimate(name, pair.difference, pair.interval)
            for name, pair in scores.against_leader.items()
        ]
        if any(lead.interval for lead in leads):
            heading, zero = f"Behind {_quoted(scores.leader.name)} by", Estimate("no difference", 0)
            spell = self._gap_speller(scores)
            charts.append(Chart(heading, leads, spell, scores.level, zero))
        return charts

    def _speller(self, scores: FittedScores) -> Callable[[float], str]:
        """Return a way to write scores, with enough digits for the narrowest interval."""
        metric = scores.rows.measure.metric
        width = _narrowest([ends(model) for model in scores.models])
        width = width or abs(scores.leader.effects.estimate) / 10
        return lambda value: metric.with_unit(metric.spell(value, width), self.context.unit)

    def _gap_speller(self, scores: FittedScores) -> Callable[[float], str]:
        metric = scores.rows.measure.metric
        width = _narrowest([pair.interval for pair in scores.comparisons] or [ends(scores.leader)])
        return lambda gap: metric.with_unit(metric.spell_gap(gap, width), self.context.unit)


def ends(model: Scored) -> tuple[float, float] | None:
    """Return a model's interval, or None if it was declined."""
    return None if model.interval.declined else (model.interval.low, model.interval.high)


def _narrowest(intervals: Sequence[tuple[float, float] | None]) -> float | None:
    width = min((high - low for low, high in filter(None, intervals)), default=math.nan)
    # A score from 0 to 1 needs a fourth decimal only if its interval is very narrow.
    return 0.01 if 0.004 < width < 0.01 else width if width > 0 else None


def _quoted(name: str) -> str:
    return f"“{shorten(name)}”"


def _names(names: Sequence[str], conjunction: str = "and") -> str:
    return joined([_quoted(name) for name in names], conjunction)
