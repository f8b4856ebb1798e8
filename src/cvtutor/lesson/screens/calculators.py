"""Forms that run one of the tools on the learner's own numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from cvtutor.answers.records import Calculation
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.lesson.content.pages import CompareScores
from cvtutor.lesson.screens import save_to_file
from cvtutor.lesson.screens.base import Fields, P, chosen
from cvtutor.lesson.screens.slow import SlowScreen, typed_path
from cvtutor.lesson.view import Action, Body, Field, Form, Move, Options, Turn
from cvtutor.render.blocks import Block, Prose, Remark
from cvtutor.text import shorten

TypedFields = list[tuple[str, str]]  # fields and their text: the form's first, then each answer


class WorkedOut(NamedTuple):
    """What to show, and the sentences to save."""

    blocks: Sequence[Block]
    summary: str


class CalculatorScreen(SlowScreen[P]):
    """A form, a question for each doubt about it, and then the result."""

    question: str
    fields: Sequence[Field]
    _outcome: WorkedOut | Doubt | None = None
    _given: TypedFields
    _unanswered = ""  # the question that the learner last left for the form

    def work_out(self, given: TypedFields) -> WorkedOut:
        """Compute the result. This runs in a thread, so it is also the place for slow imports."""
        raise NotImplementedError

    def introduction(self) -> list[Block]:
        return [Prose(self.page.text)]

    def to_save(self, given: TypedFields) -> dict[str, str]:
        return dict(given)

    def saved(self) -> Calculation | None:
        return self.answers.latest(Calculation, self.step.id, self.page.id)

    def body(self) -> Body:
        edit = Action("e", "edit", self._edit)
        match self._outcome:
            case WorkedOut(blocks):
                saving = save_to_file.actions(self.session, None, Body(blocks).picture)
                return Body(blocks, actions=[edit, *saving])
            case Doubt() as doubt:
                options = [shorten(choice, 70) for choice in doubt.choices]
                # An empty answer goes back only once, or empty lines would never end the page.
                again = doubt.question == self._unanswered
                way_back = "choose e in the menu" if again else "press Enter with no answer"
                return Body(
                    [Remark(doubt.cause)],
                    ask=Options(doubt.question, options, required=again)
                    if options
                    else Form(doubt.question, [Field(doubt.field, "Answer")], again),
                    enter="answer",
                    progress=self.progress,
                    caption=f"To go back to the form, {way_back}.",
                    actions=[edit._replace(label="back to the form", prominent=False)],
                )
        fields = self.fields
        if saved := self.saved():
            fields = [field._replace(value=saved.fields.get(field.name, "")) for field in fields]
        ask = self.form(self.question, fields, required=True)
        return Body(self.introduction(), ask=ask, enter="calculate", progress=self.progress)

    def draft(self, fields: Fields) -> None:
        if not isinstance(self._outcome, Doubt):  # or an answer would replace the form's draft
            super().draft(fields)

    def submit(self, fields: Fields) -> Move:
        given = [(name, text.strip()) for name, text in fields.items() if text.strip()]
        retry = ""  # the field of a typed answer, which can be corrected where it is
        if isinstance(doubt := self._outcome, Doubt):
            if not doubt.choices:
                retry = doubt.field
            elif (choice := chosen(fields, doubt.choices)) is not None:
                answer = doubt.answers[choice]
                given = [(answer.field, value) for value in answer.values]
            if not given and doubt.question == self._unanswered:
                return Turn.NEXT
            if not given:
                self._unanswered = doubt.question
                self._edit()
                return Turn.STAY
            given = [*self._given, *given]
        elif self._outcome or not given:
            return Turn.NEXT
        else:
            self.draft(fields)

        def work() -> WorkedOut | list[InputError]:
            try:
                return self.work_out(given)
            except InputError as error:
                if isinstance(error, Doubt) or (doubt and error.field != retry):
                    return [error]  # in a list, so that it changes what is asked
                raise

        return self.compute("Working", work, lambda outcome: self._show(given, outcome))

    def _show(self, given: TypedFields, outcome: WorkedOut | list[InputError]) -> None:
        self._given = given
        if isinstance(outcome, WorkedOut):
            self._outcome, saved = outcome, self.saved()
            fields = self.to_save(given)
            if not (saved and (saved.fields, saved.summary) == (fields, outcome.summary)):
                self.keep(Calculation(**self.stamp, fields=fields, summary=outcome.summary))
        elif isinstance(outcome[0], Doubt):
            self._outcome = outcome[0]
        else:
            self._outcome, self.error = None, outcome[0]

    def _edit(self) -> None:
        self._outcome = None
        self.phase += 1


class CompareScreen(CalculatorScreen[CompareScores]):
    """Compares procedures from scores that the learner already has."""

    longest = 50_000
    question = "What did each procedure score on each fold?"
    fields = (
        Field(
            "scores",
            "Scores",
            "for example, A: [0.91, 0.88, 0.93]  B: [0.90, 0.89, 0.91]",
            tall=True,
            many_lines=True,
        ),
        Field("file", "File of scores", "instead of typing them; CSV or .xlsx", is_path=True),
        Field("metric", "Metric", "only if the scores include several"),
        Field("folds", "Number of folds", "such as 5"),
        Field("better", "Better scores are", "higher or lower"),
    )

    def work_out(self, given: TypedFields) -> WorkedOut:
        from cvtutor.calculators.compare import wording
        from cvtutor.calculators.compare.compare import compare
        from cvtutor.calculators.compare.request import Request
        from cvtutor.calculators.compare.scores import LARGEST_FILE, parse_scores
        from cvtutor.tables import table_text

        fields, request = dict(given), Request(can_ask=True)
        if ("scores" in fields) == ("file" in fields):
            raise InputError("Give either the scores or a file.", field="scores")
        for name, answer in given:
            request = request.answered(name, answer)
        with InputError.about("file" if "file" in fields else "scores"):
            text = fields.get("scores") or table_text(
                typed_path(fields["file"]), LARGEST_FILE, request.sheet
            )
            ranking = compare(parse_scores(text, request))
        summary = f"{wording.reading(ranking)} {wording.summary(ranking)}"
        return WorkedOut(wording.short_answer(ranking), summary)
