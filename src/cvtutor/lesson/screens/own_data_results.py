"""The pages that show the audit of the learner's own table, and ask its questions."""

import time
from collections.abc import Iterator

from cvtutor.answers.records import Setup
from cvtutor.auditing import tracking, wording
from cvtutor.auditing.following import Pace
from cvtutor.auditing.paragraph import parts
from cvtutor.doubt import Doubt
from cvtutor.evaluation.results import ENOUGH_SAMPLES, Findings
from cvtutor.lesson.content.pages import OwnResult, TypeModel
from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.guesses import judge
from cvtutor.lesson.own_runs import OwnRuns
from cvtutor.lesson.screens import save_to_file
from cvtutor.lesson.screens.base import Fields, PageScreen, chosen
from cvtutor.lesson.view import Action, Body, Field, Form, Move, Options, Place, Progress, Turn
from cvtutor.render.blocks import Block, Prose, Quote, Remark
from cvtutor.studies.own_data.fingerprint import fingerprint
from cvtutor.studies.own_data.spec import STUDY
from cvtutor.studies.own_data.stored import findings_of
from cvtutor.text import shorten

CHANGED = """\
**The file has changed or gone since these figures were made,** so they are not shown.
`r` runs it again. The old figures stay in `cvtutor export`.
"""
_WAYS_ON = "`u` sets up options such as `--metric` and `--drop`. `e` picks another table."
_BEFORE_A_SCORE = "**The score depends on something that only you know.**"
_OPTIONS = {
    "metric": "such as auc, f1, rmse or r2",
    "drop": "columns to leave out, with commas between",
    "keep": "columns to use, though they look like ids",
    "groups": "the column that names a row's subject, or none",
    "time": "the columns that give a row's time, or none",
    "missing": "values that stand for a gap, such as -999",
    "folds": "10",
}


class OwnResultScreen(PageScreen[OwnResult]):
    """One part of the audit: the score, the scatter plot, the distances or the paragraph."""

    _checking = _changed = _adjusting = False
    _fills_from = 0.0

    @property
    def runs(self) -> OwnRuns:
        return OwnRuns(self.session, self.step)

    def applies(self) -> bool:
        if not super().applies() or self.page.part == "score":
            return super().applies()
        found, run = self.runs.findings(), self.runs.current()
        if run and run.running:
            return self.page.part != "distances" or not (found and found.experiment.no_experiment)
        return bool(found and found.has_score and self._blocks(found))

    def enter(self) -> None:
        self._pace, result = Pace(), self.runs.result()
        if result is None:
            self.runs.start(self.page)
        elif before := result.notes.get("fingerprint"):
            file, self._checking = str(result.settings.get("file")), True
            self.session.inbox.compute(lambda: fingerprint(file) != before, self._checked)
        if not all(self.session.has_shown(self.step, name) for name in self.page.reveals):
            self._fills_from = time.monotonic()
            self.session.mark_shown(self.step, self.page.reveals)

    def body(self) -> Body:
        found, run = self.runs.findings(), self.runs.current()
        if self._checking:
            return Body(progress=Progress(None, "Checking the file"), enter="(wait)")
        if self._adjusting:
            return self._options()
        actions = list(self._actions(run))
        if doubt := self.runs.doubt():
            answers = [shorten(label, 70) for label in doubt.choices]
            blocks: list[Block] = [Prose(_BEFORE_A_SCORE), Remark(doubt.cause)]
            return Body(
                blocks, ask=Options(doubt.question, answers), enter="answer", actions=actions
            )
        if self._changed or found is None:
            return Body([Prose(CHANGED)] if self._changed else [], actions=actions)
        if run and run.failure and not found.has_score:
            blocks = [Quote("It could not run", run.failure), Prose(_WAYS_ON)]
            return Body(blocks, actions=actions, enter="go on")
        waiting = self._awaits_run()
        return Body(
            self._blocks(found) if found.fits_planned else [],
            progress=Progress(*self._pace.of(found)) if waiting else None,
            enter="(after the run)" if waiting else "next",
            caption=self._caption(found, run),
            actions=actions,
        )

    def submit(self, fields: Fields) -> Move:
        if self._adjusting:
            return self._adjust(fields)
        if doubt := self.runs.doubt():
            return self._answer(doubt, fields)
        return Turn.STAY if self._checking or self._awaits_run() else Turn.NEXT

    def _answer(self, doubt: Doubt, fields: Fields) -> Move:
        if (index := chosen(fields, doubt.choices)) is None:
            return Turn.NEXT
        self.keep(Setup(**self.stamp, settings=self.runs.answered(doubt.answers[index])))
        return self._rerun()

    def _options(self) -> Body:
        given, run = self.session.chosen_settings(self.step), self.runs.current()
        fields = [Field(n, f"--{n}", hint, str(given.get(n, ""))) for n, hint in _OPTIONS.items()]
        return Body(
            [Quote("It could not run", run.failure)] if run and run.failure else [],
            ask=Form("How should it run?", fields),
            enter="run",
            caption="These are options of cvtutor audit. An empty one takes its usual value.",
        )

    def _open_options(self) -> None:
        self._adjusting, self.phase = True, self.phase + 1

    def _adjust(self, fields: Fields) -> Move:
        typed = STUDY.saved(STUDY.complete(STUDY.parse(fields)))
        given = self.session.chosen_settings(self.step)
        for answered in "oversampled", "ignore_case":  # the form has no field for these
            given.pop(answered, None)
        self.keep(Setup(**self.stamp, settings=given | {name: typed[name] for name in _OPTIONS}))
        self._adjusting = False
        return self._rerun()

    def draft(self, fields: Fields) -> None:
        pass

    def _checked(self, changed: object) -> None:
        self._checking, self._changed = False, changed is True

    def _awaits_run(self) -> bool:
        run = self.runs.current()
        if not (run and run.running):
            return False
        found = findings_of(run.data)
        return self.page.part in ("scatter", "distances") or not found.has_every_fit

    def _blocks(self, found: Findings) -> list[Block]:
        text = [Prose(self.page.text)] if self.page.text else []
        match self.page.part:
            case "score":
                aside = text if found.leader.interval else []
                return [*wording.quotable(found), *aside, *wording.handling(found)]
            case "scatter":
                pictures = [p._replace(started=self._fills_from) for p in tracking.scatter(found)]
                if self._awaits_run():
                    return [*pictures]
                return [*pictures, *self._feedback(found), *tracking.tracking(found)]
            case "distances":
                return tracking.distances(found, drawn=True)
            case "paragraph":
                return [Quote("", "\n\n".join(parts(found))), *text] if found.has_score else []

    def _feedback(self, found: Findings) -> Iterator[Block]:
        trial, result = found.experiment, self.runs.result()
        if result is None or trial.corr is None or trial.samples < ENOUGH_SAMPLES:
            return
        for question in map(self.step.page, self.page.reveals):
            if judged := judge(question, self.guess(question.id), result):
                yield judged.block()

    def _caption(self, found: Findings, run: Experiment | None) -> str:
        if run and run.halted:
            return f"{run.halted}: these are the figures so far."
        had_points = self.page.part == "scatter" and found.experiment.samples and not run
        return "The points are not saved. Press r to draw them again." if had_points else ""

    def _actions(self, run: Experiment | None) -> Iterator[Action]:
        if run and run.running:
            yield Action("x", "stop", self.session.runner.stop)
        else:
            yield Action("r", "run again", self._rerun)
        if self.page.part == "score":
            yield Action("u", "set up", self._open_options)
        yield Action("e", "other data", lambda: Place(self.step.id))
        if run and self.page.part == "scatter" and not self._changed:
            picture = next(iter(tracking.scatter(findings_of(run.data))), None)
            yield from save_to_file.actions(self.session, run, picture)

    def _rerun(self) -> Move:
        if self.runs.settings() is None:
            self.session.say("Type it again to run it.")
            return Place(
                self.step.id, next(p.id for p in self.step.pages if isinstance(p, TypeModel))
            )
        self.runs.start(self.page)
        self._pace, self._changed, self.phase = Pace(), False, self.phase + 1
        return Turn.STAY
