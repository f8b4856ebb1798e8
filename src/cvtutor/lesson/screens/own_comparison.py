"""Comparing two procedures on the table that the learner chose in `own-data`."""

from cvtutor.answers.records import Calculation
from cvtutor.auditing import wording
from cvtutor.auditing.following import Pace
from cvtutor.evaluation.estimators import BUILT_IN
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import CompareOwnModels
from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.own_runs import OwnRuns
from cvtutor.lesson.screens.base import Fields, PageScreen, chosen
from cvtutor.lesson.view import Action, Body, Move, Options, Place, Progress, Turn
from cvtutor.render.blocks import Block, Prose, Quote, Remark
from cvtutor.reporting import picture
from cvtutor.studies.own_data.stored import doubt_in, findings_of

_TABLE_STEP = "own-data"
_NEEDS_AN_ANSWER = (
    "These models raise a question about your table. Press `u` to go back to your table, choose"
    " one of these models there, and answer it."
)


class OwnComparisonScreen(PageScreen[CompareOwnModels]):
    """Asks for two models, and cross-validates both in the worker process."""

    _first = ""
    _run: Experiment | None = None

    @property
    def runs(self) -> OwnRuns:
        return OwnRuns(self.session, content.step(_TABLE_STEP))

    def applies(self) -> bool:
        return super().applies() and self.runs.has_table()

    def body(self) -> Body:
        if not (run := self._run):
            names = [BUILT_IN[name].capitalize() for name in self._offered()]
            question = "Which model do you want to try first?"
            if self._first:
                question = f"Which model do you want to compare with {BUILT_IN[self._first]}?"
            return Body([Prose(self.page.text)], ask=Options(question, names), enter="answer")
        if run.running:
            return Body(
                [Remark("Both procedures are being scored on the same splits.")],
                progress=Progress(*self._pace.of(findings_of(run.data))),
                enter="(after the run)",
                actions=[Action("x", "stop", self.session.runner.stop)],
            )
        actions = [
            Action("e", "other models", self._start_again),
            Action("u", "your table", lambda: Place(_TABLE_STEP)),
        ]
        return Body(self._outcome(run), actions=actions)

    def submit(self, fields: Fields) -> Move:
        if self._run:
            return Turn.STAY if self._run.running else Turn.NEXT
        offered = self._offered()
        if (index := chosen(fields, offered)) is None:
            return Turn.NEXT
        self.phase += 1
        if not self._first:
            self._first = offered[index]
            return Turn.STAY
        self._pace, self._run = Pace(), self.runs.comparison((self._first, offered[index]))
        self._run.on_finish = self._save
        return Turn.STAY

    def _offered(self) -> list[str]:
        return [name for name in BUILT_IN if name != self._first]

    def _outcome(self, run: Experiment) -> list[Block]:
        if run.halted:
            return [Quote("There is no result", run.failure or run.halted)]
        if doubt := doubt_in(run.data):
            return [Remark(doubt.cause), Prose(_NEEDS_AN_ANSWER)]
        report = wording.report(findings_of(run.data))
        result, *_ = report.paragraph.split("\n\n")  # the rest describes the splits again
        return [picture(report.charts[-1]._replace(ink="cv")), Remark(result)]

    def _save(self, run: Experiment) -> None:
        if not doubt_in(run.data):
            models = {name: str(run.settings[name]) for name in ("model", "rival")}
            paragraph = wording.report(findings_of(run.data)).paragraph
            self.keep(Calculation(**self.stamp, fields=models, summary=paragraph))

    def _start_again(self) -> None:
        self._first, self._run = "", None
        self.phase += 1
