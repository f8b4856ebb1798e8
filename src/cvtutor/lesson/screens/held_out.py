"""Testing the fitted model of the learner's report: its score, or the rows that a score needs."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import TYPE_CHECKING

from cvtutor.answers.records import Calculation
from cvtutor.calculators.holdout import wording
from cvtutor.calculators.holdout.plan import planned_metric
from cvtutor.calculators.holdout.typed import plan_from_text
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.evaluation.fitted.proportions import useful_margin
from cvtutor.evaluation.levels import percent
from cvtutor.evaluation.metrics import METRICS, canonical
from cvtutor.lesson import finished_report as report
from cvtutor.lesson.content.pages import FinishedReport, PlanHoldout, ScorePredictions
from cvtutor.lesson.screens.base import PageScreen
from cvtutor.lesson.screens.calculators import CalculatorScreen, TypedFields, WorkedOut
from cvtutor.lesson.screens.slow import typed_path
from cvtutor.lesson.view import Action, Body, Field, Place
from cvtutor.render.blocks import Block, Prose, Quote, Remark
from cvtutor.text import shorten

if TYPE_CHECKING:
    from cvtutor.answers.history import Answers
    from cvtutor.claims.suggestions import ReportedScore

_USUAL_TEST_SHARE = 0.2
_MOST_OFFERED = 98


def _reported(answers: "Answers", page: PlanHoldout | ScorePredictions) -> "ReportedScore":
    """Return the metric, the score and the rows that the learner's report gives."""
    from cvtutor.claims.suggestions import ReportedScore, reported_score  # slow to import

    own = report.own_report(answers) if page.from_report else None
    unknown = ReportedScore(None, None, None)
    if not own:
        return unknown
    # The rewrite may add what the report left out.
    first, second = (reported_score(t, own.rows) for t in (own.text, report.first_part(answers)))
    best = second if second.value is not None and not first.metric else first
    # An "error" of 7% can be a share of wrong answers, or the size of each mistake.
    metric = None if best.metric == "error" else best.metric
    rows = first.rows or second.rows
    return unknown if best.value is None else ReportedScore(metric, best.value, rows)


class PlanScreen(CalculatorScreen[PlanHoldout]):
    """Works out how many held-out rows a score needs."""

    question = "What score do you expect, and how precisely do you need to know it?"

    @cached_property
    def reported(self) -> "ReportedScore":
        return _reported(self.answers, self.page)

    @property
    def fields(self) -> Sequence[Field]:  # type: ignore[override]
        name, value, rows = self.reported
        if name == "gini" and value is not None:
            name, value = "auc", (1 + value) / 2
        metric, score, margin = planned_metric(name or ""), "", ""
        if value is not None:
            spell = percent if metric and metric.percent else "{:.12g}".format
            score = spell(value)
            margin = spell(float(f"{useful_margin(metric, value):.2g}")) if metric else ""
        spare = f"{max(1, round(rows * _USUAL_TEST_SHARE)):,}" if rows else ""
        return (
            Field("metric", "Metric", "such as accuracy, auc, recall or rmse", name or ""),
            Field("score", "Score you expect", "such as 94%", score),
            Field("margin", "Margin you want", "such as 2%", margin),
            Field("rows", "Rows you could hold out", "such as 200", spare),
            Field(
                "positives",
                "Share of positive rows",
                "such as 20%; for auc, f1, precision, recall",
            ),
        )

    def applies(self) -> bool:
        has_score = self.page.from_report and report.held_out_score(self.answers)
        return super().applies() and not has_score

    def saved(self) -> Calculation | None:
        saved = super().saved()
        if self.page.from_report:
            saved = report.calculation_for_report(self.answers, self.page.id)
        return saved if saved and "score" in saved.fields else None

    def introduction(self) -> list[Block]:
        name, value, rows = self.reported
        sentences = ["The form starts from the score in your report."] if value is not None else []
        if name == "gini":
            sentences.append("It gives the Gini as an AUC, which is (1 + Gini) / 2.")
        if rows:
            sentences.append(f"It suggests using 20% of your {rows:,} rows for the test.")
        return [Prose(self.page.text), Remark(" ".join(sentences) if not self.saved() else "")]

    def work_out(self, given: TypedFields) -> WorkedOut:
        fields = dict(given)
        if "sd" in fields:
            fields.pop("score", None)
        elif "metric" in fields and not planned_metric(fields["metric"]):
            raise Doubt(
                f"the score alone does not show how precise '{shorten(fields['metric'])}' is. If"
                " each row has its own error, and the score is their mean, we need to know how much"
                " those errors vary",
                "What is their standard deviation (SD) between rows?",
                "sd",
            )
        plan = plan_from_text(fields)
        summary = plan.headline if self.page.from_report else wording.summary(plan)
        return WorkedOut(wording.blocks(plan), summary)


class ScoreScreen(CalculatorScreen[ScorePredictions]):
    """Scores the learner's predictions on held-out rows. Only the figures are saved."""

    question = "Where are the predictions?"

    @cached_property
    def usual_metric(self) -> str:
        name = canonical(_reported(self.answers, self.page).metric or "")
        return name if name in METRICS else ""

    @property
    def fields(self) -> Sequence[Field]:  # type: ignore[override]
        usual = f"{self.usual_metric}, as in your report" if self.usual_metric else ""
        return (
            Field("file", "File", "such as predictions.csv", is_path=True),
            Field("target", "Column of true values", "leave it empty to choose from a list"),
            Field("prediction", "Column of predictions", "for several, put commas between them"),
            Field("metric", "Metric", usual or "accuracy or rmse, unless you name another"),
            Field("groups", "Column of subjects", "only if one subject has several rows"),
        )

    def saved(self) -> Calculation | None:
        if self.page.from_report:
            return report.calculation_for_report(self.answers, self.page.id)
        return super().saved()

    def to_save(self, given: TypedFields) -> dict[str, str]:
        return {name: ", ".join(t for n, t in given if n == name) for name, _ in given}

    def work_out(self, given: TypedFields) -> WorkedOut:
        from cvtutor.reporting import picture
        from cvtutor.scoring.from_file import read_predictions, score_table
        from cvtutor.scoring.request import Request

        if not (path := typed_path(dict(given).get("file", ""))):
            raise InputError("Name the file that holds the predictions.", field="file")
        start = Request(metric=self.usual_metric)
        request = reduce(lambda so_far, pair: so_far.answered(*pair), given, start)
        request = request.answered("file", path)
        table = read_predictions(request)
        result = score_table(table, request)
        if self.page.from_report and len(result.models) > 1:
            message = "Your report is about one fitted model. Name only its predictions."
            raise InputError(message, field="prediction")
        used = {name.casefold() for name in (request.target, *request.prediction)}
        others = [name for name in table.columns if name.casefold() not in used]
        if not self.page.from_report and len(result.models) == 1 and others:
            question = "Which column holds the other model's predictions?"
            raise Doubt("that is one model", question, "prediction", others[:_MOST_OFFERED])
        found = result.report()
        blocks: list[Block] = [
            picture(found.charts[-1]._replace(ink="held_out")),
            Remark(result.paragraph),
        ]
        blocks.append(Remark(" ".join(result.notes[:2])))
        return WorkedOut(blocks, result.sentence if self.page.from_report else result.paragraph)


class FinishedReportScreen(PageScreen[FinishedReport]):
    """Shows the learner's rewrite, followed by the sentence about the fitted model."""

    def applies(self) -> bool:
        return super().applies() and bool(report.first_part(self.answers))

    def body(self) -> Body:
        whole = Quote("Your report", report.finished_report(self.answers))
        edit = Action("e", "edit your rewrite", lambda: Place(report.REPORT_STEP, "write"))
        return Body([whole, Prose(self.page.text)], actions=[edit])
