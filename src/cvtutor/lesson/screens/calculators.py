"""Two sums on the learner's own numbers: what a held-out score costs, and two close scores."""

from collections.abc import Sequence
from typing import NamedTuple

from cvtutor.answers.records import Calculation
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.lesson.content.pages import CompareScores, PlanHoldout
from cvtutor.lesson.screens import save_to_file
from cvtutor.lesson.screens.base import Fields, P, chosen
from cvtutor.lesson.screens.slow import SlowScreen, typed_path
from cvtutor.lesson.view import Action, Body, Field, Form, Move, Options, Turn
from cvtutor.render.blocks import Block, Prose, Remark
from cvtutor.text import shorten

TypedFields = list[tuple[str, str]]  # fields and their text: the form's first, then each answer


class WorkedOut(NamedTuple):
    blocks: Sequence[Block]
    summary: str


class CalculatorScreen(SlowScreen[P]):
    """A form, a question for each doubt about it, then the answer."""

    question: str
    fields: Sequence[Field]
    _outcome: WorkedOut | Doubt | None = None
    _given: TypedFields

    def work_out(self, given: TypedFields) -> WorkedOut:
        """Runs in a thread, so it is also the place for slow imports."""
        raise NotImplementedError

    def body(self) -> Body:
        edit = Action("e", "edit", self._edit)
        match self._outcome:
            case WorkedOut(blocks):
                saving = save_to_file.actions(self.session, None, Body(blocks).picture)
                return Body(blocks, actions=[edit, *saving])
            case Doubt() as doubt:
                return Body(
                    [Remark(doubt.cause)],
                    ask=Options(doubt.question, [shorten(choice, 70) for choice in doubt.choices])
                    if doubt.choices
                    else Form(doubt.question, [self._field(doubt.field)]),
                    enter="work it out",
                    progress=self.progress,
                    caption="Enter with no answer goes back to the form.",
                )
        saved = self.answers.latest(Calculation, self.step.id, self.page.id)
        fields = [
            f._replace(value=saved.fields.get(f.name, "")) if saved else f for f in self.fields
        ]
        return Body(
            [Prose(self.page.text)],
            ask=self.form(self.question, fields),
            enter="work it out",
            progress=self.progress,
            caption="Enter on an empty form skips it.",
        )

    def draft(self, fields: Fields) -> None:
        if not isinstance(self._outcome, Doubt):  # or an answer would replace the form's draft
            super().draft(fields)

    def submit(self, fields: Fields) -> Move:
        given = [(name, text.strip()) for name, text in fields.items() if text.strip()]
        if isinstance(doubt := self._outcome, Doubt):
            if doubt.choices and (choice := chosen(fields, doubt.choices)) is not None:
                given = [(doubt.field, doubt.choices[choice])]
            if not given:
                self._edit()
                return Turn.STAY
            given = [*self._given, *given]
        elif self._outcome or not given:
            return Turn.NEXT
        else:
            self.draft(fields)

        def work() -> WorkedOut | list[Doubt]:
            try:
                return self.work_out(given)
            except Doubt as doubt:
                return [doubt]  # bare, it would be shown as an error

        return self.compute("Working", work, lambda outcome: self._show(given, outcome))

    def _show(self, given: TypedFields, outcome: WorkedOut | list[Doubt]) -> None:
        self._given = given
        self._outcome = outcome if isinstance(outcome, WorkedOut) else outcome[0]
        if isinstance(outcome, WorkedOut):
            saved = self.answers.latest(Calculation, self.step.id, self.page.id)
            if not (saved and (saved.fields, saved.summary) == (dict(given), outcome.summary)):
                self.keep(Calculation(**self.stamp, fields=dict(given), summary=outcome.summary))

    def _field(self, name: str) -> Field:
        return next(field for field in self.fields if field.name == name)

    def _edit(self) -> None:
        self._outcome = None
        self.phase += 1


class HoldoutScreen(CalculatorScreen[PlanHoldout]):
    question = "Give an accuracy or an SD, then a margin, your rows, or both"
    fields = (
        Field("accuracy", "Accuracy you expect", "such as 94%"),
        Field("sd", "or SD of one row's loss", "for a mean loss"),
        Field("margin", "Margin you want", "such as 2%"),
        Field("rows", "Rows you could hold out", "such as 200"),
    )

    def work_out(self, given: TypedFields) -> WorkedOut:
        from cvtutor.calculators.holdout import wording
        from cvtutor.calculators.holdout.typed import plan_from_text

        plan = plan_from_text(dict(given))
        return WorkedOut(wording.blocks(plan), wording.summary(plan))


class CompareScreen(CalculatorScreen[CompareScores]):
    longest = 50_000
    question = "Each procedure's score on every split"
    fields = (
        Field(
            "scores",
            "Scores",
            "A: [0.91, 0.88, 0.93]  B: [0.90, 0.89, 0.91]",
            tall=True,
            many_lines=True,
        ),
        Field("file", "or a file", "CSV or .xlsx, such as cv_results_"),
        Field("metric", "Metric, if several"),
        Field("folds", "Folds, or test share", "such as 5, or 20% for random splits"),
        Field("better", "Which is better", "higher, or lower"),
    )

    def work_out(self, given: TypedFields) -> WorkedOut:
        from cvtutor.calculators.compare import wording
        from cvtutor.calculators.compare.compare import compare
        from cvtutor.calculators.compare.request import Request
        from cvtutor.calculators.compare.scores import LARGEST_FILE, parse_scores
        from cvtutor.tables import table_text

        fields, request = dict(given), Request()
        if ("scores" in fields) == ("file" in fields):
            raise InputError("Give either the scores or a file.", field="scores")
        for name, answer in given:
            request = request.answered(name, answer)
        with InputError.about("file" if "file" in fields else "scores"):
            text = fields.get("scores") or table_text(typed_path(fields["file"]), LARGEST_FILE)
            ranking = compare(parse_scores(text, request))
        summary = f"{wording.reading(ranking)} {wording.summary(ranking)}"
        return WorkedOut(wording.blocks(ranking), summary)
