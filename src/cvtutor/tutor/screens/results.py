"""Pages that run the step's experiment and explain it."""

import random
from collections.abc import Callable, Iterator

from cvtutor.export.recap import findings_of
from cvtutor.lessons.figures import Findings
from cvtutor.lessons.pages import SKIPPED, Choose, Gallery, Guess, Show
from cvtutor.plots import Snapshot
from cvtutor.store.records import Setup
from cvtutor.tutor import keepsakes
from cvtutor.tutor.runner import Experiment
from cvtutor.tutor.screens.base import Fields, PageScreen
from cvtutor.tutor.view import Action, Block, Body, Move, Picture, Place, Prose, Table, Turn

HELD = """\
**Your instructor is holding the room here.** Your guess is saved.

Compare it with a neighbour's, and try to change their mind. If they change yours, vote again.
The result comes when the room is released, and you are free to skip on without it.
"""


class GalleryScreen(PageScreen[Gallery]):
    def enter(self) -> None:
        self.run = self.desk.preview(self.step, reps=2)

    def body(self) -> Body:
        return Body(
            [Prose(self.page.text)],
            picture=Picture(self.page.plots, self.run.data),
            progress=self.run.progress() if self.run.running else None,
            caption=self.run.halted,
        )


class ShowScreen(PageScreen[Show]):
    run: Experiment | None = None
    _fills_from = 0.0

    def bars_the_way(self) -> bool:
        return bool(self._held_questions())

    def enter(self) -> None:
        was_held, self.held = self.held, self.bars_the_way()
        if was_held and not self.held:
            self.phase += 1
        if self.held:
            return
        self.desk.revealed |= {(self.step.id, question) for question in self.page.reveals}
        if self.step.study:
            self._start()

    def body(self) -> Body:
        if self.held:
            vote = Action("v", "vote again", self._vote_again)
            return Body([Prose(HELD)], enter="check again", actions=[vote])
        if self.run is None:
            return Body([*self._replies(str), Prose(self.page.text)], self._picture(Snapshot()))
        run = self.run
        saved = self.desk.saved_run(self.step, run.settings)
        if saved and not run.finished:  # the plot is being redrawn from the saved seed
            findings = findings_of(saved)
        else:
            findings = Findings(run.study, run.settings, run.data)
        blocks = list(self._blocks(findings, complete=run.finished or saved is not None))
        return Body(
            blocks,
            self._picture(findings.with_published(run.data)),
            progress=run.progress() if run.running else None,
            enter="(after the run)" if self._awaits_run() else "next",
            caption=self._caption(run, explain_errors="±" in str(blocks)),
            actions=list(self._actions(run)),
        )

    def submit(self, fields: Fields) -> Move:
        if not self.held:
            return Turn.STAY if self._awaits_run() else Turn.NEXT
        self.enter()
        if self.held:
            self.desk.say("The room is still being held.")
        return Turn.STAY

    def skip(self) -> Move:
        return Turn.SKIP_STEP if self.held else Turn.NEXT

    def _awaits_run(self) -> bool:
        """A second Enter must not carry the learner past an explanation that is still to come."""
        run = self.run
        return run is not None and run.running and not self.desk.saved_run(self.step, run.settings)

    def _held_questions(self) -> list[str]:
        workshop = self.desk.workshop
        if workshop is None or self.step.id in self.answers.finished_steps():
            return []
        return [name for name in self.page.reveals if workshop.holds(self.step.id, name)]

    def _vote_again(self) -> Move:
        return Place(self.step.id, (self._held_questions() or self.page.reveals)[0])

    def _start(self, *, again: bool = False) -> None:
        before = self.desk.runner.current
        self.run = self.desk.experiment(self.step, self.page, again=again)
        is_news = again or not self.desk.saved_run(self.step, self.run.settings)
        self._fills_from = self.run.started if is_news and self.run is not before else 0.0

    def _reseed(self) -> None:
        settings = self.desk.chosen_settings(self.step) | {"seed": random.randrange(1, 10_000)}
        self.desk.journal.record(Setup(**self.stamp, settings=settings))
        self._rerun()

    def _rerun(self) -> None:
        self.phase += 1
        self._start(again=True)

    def _picture(self, data: Snapshot) -> Picture | None:
        return Picture(self.page.plots, data, self._fills_from) if self.page.plots else None

    def _blocks(self, findings: Findings, *, complete: bool) -> Iterator[Block]:
        if self.page.figures:
            yield Table(findings.table(self.page.figures, self._guesses()))
        if not complete:
            return
        if self.page.table:
            yield Table([[findings.tell(cell) for cell in row] for row in self.page.table])
        yield from self._replies(findings.tell)
        yield Prose(findings.tell(self.page.text))

    def _guesses(self) -> dict[str, str]:
        return {
            question.figure: saved.answer or SKIPPED
            for question in map(self.step.page, self.page.reveals)
            if isinstance(question, Guess) and (saved := self.guess(question.id))
        }

    def _replies(self, tell: Callable[[str], str]) -> Iterator[Prose]:
        for question in map(self.step.page, self.page.reveals):
            saved = self.guess(question.id)
            if saved is None:
                continue
            if isinstance(question, Choose) and (choice := question.choice(saved.choice)):
                yield Prose(f"**You said: {choice.text}.** {tell(choice.reply)}")
            elif isinstance(question, Guess) and saved.value is not None:
                yield Prose(tell(question.range_of(saved.value).reply))

    def _caption(self, run: Experiment, *, explain_errors: bool) -> str:
        if run.halted:
            return f"{run.halted} at {run.data.done:,} of {run.data.total:,}. r runs it again."
        errors = " ± is one standard error." if explain_errors else ""
        return f"{run.extent()}, seed {run.settings['seed']}.{errors}"

    def _actions(self, run: Experiment) -> Iterator[Action]:
        if run.running:
            yield Action("x", "stop", self.desk.runner.stop)
        if run.halted:
            yield Action("r", "run again", self._rerun)
        yield Action("n", "new seed", self._reseed)
        yield from keepsakes.actions(self.desk, run, self._picture(run.data))
