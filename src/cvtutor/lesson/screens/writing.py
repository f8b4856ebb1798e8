"""The writing exercise: the editor, the coach's feedback, an example answer and a comparison."""

from functools import partial
from typing import TYPE_CHECKING

from cvtutor.answers.records import Overrule, Report, Rewrite, Verdict
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import BeforeAfter, Feedback, ModelAnswer, Write
from cvtutor.lesson.content.schema import SampleReport
from cvtutor.lesson.screens.base import Fields, P, PageScreen, chosen, quoted_report
from cvtutor.lesson.view import Action, Body, Field, Move, Options, Place, Turn
from cvtutor.render import feedback
from cvtutor.render.blocks import Block, Pair, Prose, Quote
from cvtutor.text import shorten

if TYPE_CHECKING:
    from cvtutor.claims.coach import Review

_NO_ATTEMPT = "You have not written a rewrite yet. You will learn more if you try it first."
_ANSWERS = ("Yes", "No")
_LONGEST_QUOTATION = 360  # characters; five lines at 80 columns


class ExerciseScreen(PageScreen[P]):
    """A page about the step's report, which is either built in or the learner's own."""

    def applies(self) -> bool:
        return super().applies() and bool(self.step.report or self._own_report())

    @property
    def report(self) -> SampleReport | Report:
        report = content.reports().get(self.step.report) or self._own_report()
        assert report is not None, "the page applies only once there is a report"
        return report

    @property
    def sample(self) -> SampleReport | None:
        """The built-in report, or None if the learner brought their own."""
        report = self.report
        return content.reports().get(report.bank_id) if isinstance(report, Report) else report

    def latest_rewrite(self) -> Rewrite | None:
        rewrites = self.answers.all(Rewrite, self.step.id)
        return next((r for r in reversed(rewrites) if r.original == self.report.text), None)

    def review(self, text: str) -> "Review":
        from cvtutor import claims  # not needed for the first screen

        question = self.sample.twist_question if self.sample else ""
        return claims.review(self.report.text, self.report.rows, text, question)

    def model_answer(self) -> Quote:
        from cvtutor import claims

        if self.sample:
            return Quote("An example answer", self.sample.model_answer)
        return Quote("A pattern to follow", claims.suggest(self.report.text, self.report.rows))

    def edit(self) -> Move:
        """Open the latest rewrite, or else the report, unless a draft is already waiting."""
        editor = next(page for page in self.step.pages if isinstance(page, Write))
        rewrite, autosave = self.latest_rewrite(), self.session.autosave
        if not autosave.latest_draft(self.step.id, editor.id):
            autosave.draft(self.step.id, editor.id, {"text": (rewrite or self.report).text})
        return Place(self.step.id, editor.id)

    def _own_report(self) -> Report | None:
        return self.answers.latest(Report, self.step.id)


class WriteScreen(ExerciseScreen[Write]):
    """The editor, below the report."""

    def body(self) -> Body:
        report, saved = self.report, self.latest_rewrite()
        field = Field("text", "Your rewrite", value=saved.text if saved else "", tall=True)
        label = "edit your last rewrite" if saved else "copy the report into the editor"
        return Body(
            [Prose(self.page.text), quoted_report(report.text, report.rows)],
            ask=self.form("How would you say it?", [field], required=not saved),
            enter="save",
            actions=[Action("e", label, self.edit, False)],
        )

    def submit(self, fields: Fields) -> Move:
        text, saved = fields.get("text", "").strip(), self.latest_rewrite()
        if not text:
            return Turn.NEXT
        if saved and saved.text == text:
            if not self.session.autosave.trouble:
                self.draft({})
            return Turn.NEXT
        criteria = {name: mark.verdict for name, mark in self.review(text).marks.items()}
        rewrite = Rewrite(**self.stamp, original=self.report.text, text=text, criteria=criteria)
        return Turn.NEXT if self.keep(rewrite) else Turn.STAY


class FeedbackScreen(ExerciseScreen[Feedback]):
    """Asks the learner about each point that the coach is unsure of, and then shows all six."""

    _hints_asked = 0
    _to_ask: list[str]  # criteria; the first is on screen

    def applies(self) -> bool:
        return super().applies() and self.latest_rewrite() is not None

    def enter(self) -> None:
        rewrite = self.latest_rewrite()
        assert rewrite is not None, "the page applies only once there is a rewrite"
        self.rewrite, self.feedback = rewrite, self.review(rewrite.text)
        verdicts = feedback.verdicts(self.feedback, self._judged())
        unsure = [name for name, verdict in verdicts.items() if verdict == "unsure"]
        self._to_ask = sorted(unsure, key=lambda name: name != feedback.PROMISE)
        self._drop_questions_after_a_promise()

    def body(self) -> Body:
        return self._question(self._to_ask[0]) if self._to_ask else self._summary()

    def submit(self, fields: Fields) -> Move:
        if not self._to_ask:
            return Turn.NEXT
        if (index := chosen(fields, _ANSWERS)) is not None:
            is_met = (_ANSWERS[index] == "Yes") != (self._to_ask[0] == feedback.PROMISE)
            verdict: Verdict = "met" if is_met else "missed"
            for name in self._asked_now():
                self.keep(
                    Overrule(**self.stamp, rewrite=self.rewrite.id, criterion=name, verdict=verdict)
                )
        return self.skip()

    def skip(self) -> Move:
        if not self._to_ask:
            return Turn.NEXT
        asked = self._asked_now()
        self._to_ask = [name for name in self._to_ask if name not in asked]
        self._drop_questions_after_a_promise()
        self.phase += 1
        return Turn.STAY

    def _question(self, name: str) -> Body:
        mark, text = self.feedback.marks[name], " ".join(self.rewrite.text.split())
        marked = mark.quotes or ((text,) if name == feedback.PROMISE else ())
        written = _shortened(Quote("You wrote", text, marked))
        return Body(
            [Prose(self.page.text), Pair(written, self.model_answer())],
            ask=Options(mark.question, _ANSWERS),
            enter="answer",
            actions=[Action("e", "edit", self.edit)],
        )

    def _summary(self) -> Body:
        from cvtutor import claims

        judged = self._judged()
        hints = feedback.hints(self.feedback, judged)
        written = _shortened(feedback.marked_rewrite(self.feedback, self.rewrite.text, judged))
        judge = [
            Action(str(number), f"judge point {number}: {label}", partial(self._ask, name), False)
            for number, (name, label) in enumerate(claims.CRITERIA.items(), 1)
        ]
        return Body(
            [
                feedback.headline(feedback.verdicts(self.feedback, judged)),
                written,
                feedback.checklist(self.feedback, judged),
                *([hints[self._hints_asked % len(hints)]] if hints else []),
            ],
            enter="next",
            caption="The coach can be wrong. To judge a point yourself, press its number.",
            actions=[
                Action("e", "edit", self.edit),
                *([Action("h", "next hint", self._next_hint)] if hints else []),
                *judge,
            ],
        )

    def _judged(self) -> dict[str, Verdict]:
        return self.answers.overruled(self.rewrite)

    def _asked_now(self) -> list[str]:
        """Return the criteria that the question on screen decides. Several can share one."""
        marks = self.feedback.marks
        question = marks[self._to_ask[0]].question
        return [name for name in self._to_ask if marks[name].question == question]

    def _drop_questions_after_a_promise(self) -> None:
        """A rewrite with a promise must change anyway, so its other points can wait."""
        if feedback.verdicts(self.feedback, self._judged())[feedback.PROMISE] == "missed":
            self._to_ask = []

    def _ask(self, name: str) -> None:
        self._to_ask = [name]
        self.phase += 1

    def _next_hint(self) -> None:
        self._hints_asked += 1


class ModelAnswerScreen(ExerciseScreen[ModelAnswer]):
    """Shows a good rewrite, but first asks for the learner's own."""

    def body(self) -> Body:
        if not (self.phase or self.latest_rewrite()):
            write = Action("e", "write yours", lambda: Turn.BACK)
            show = Action("m", "show the answer", self._show_anyway)
            return Body([Prose(_NO_ATTEMPT)], enter="continue", actions=[write, show])
        sample = self.sample
        blocks: list[Block] = [
            Quote("The report", shorten(self.report.text, _LONGEST_QUOTATION)),
            self.model_answer(),
            Prose(sample.twist if sample and sample.twist else self.page.text),
        ]
        return Body(blocks, actions=[Action("e", "edit yours", self.edit)])

    def _show_anyway(self) -> None:
        self.phase += 1


class BeforeAfterScreen(ExerciseScreen[BeforeAfter]):
    """Shows the last rewrite beside the report."""

    def applies(self) -> bool:
        return super().applies() and self.latest_rewrite() is not None

    def body(self) -> Body:
        latest = self.latest_rewrite()
        assert latest is not None, "the page applies only once there is a rewrite"
        pair = Pair(Quote("The report", self.report.text), Quote("Your last rewrite", latest.text))
        headline = feedback.headline(self.answers.verdicts(latest))
        return Body(
            [pair, headline, Prose(self.page.text)], actions=[Action("e", "edit", self.edit)]
        )


def _shortened(quote: Quote) -> Quote:
    """Cut a long rewrite down to its marked words. If none are marked, it is shown whole."""
    is_long = len(quote.text) > _LONGEST_QUOTATION and quote.marked
    return quote._replace(text=" … ".join(quote.marked)) if is_long else quote
