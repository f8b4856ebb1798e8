"""Pages that run the step's experiment and explain it."""

import random
from collections.abc import Iterator

from cvtutor import studies
from cvtutor.lesson.content.figures import UNDEFINED, figure_table, shortfall, tell
from cvtutor.lesson.content.pages import Show
from cvtutor.lesson.content.templates import placeholders
from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.screens import save_to_file
from cvtutor.lesson.screens.base import Fields
from cvtutor.lesson.screens.revealing import RevealingScreen
from cvtutor.lesson.view import Action, Body, Move, Turn
from cvtutor.render.blocks import Block, Code, Dial, Picture, Prose, Table
from cvtutor.studies.result import Result
from cvtutor.studies.settings import SavedSettings

TOO_ALIKE = "**This run's results are too similar to show anything.** Try a larger run."


class ShowScreen(RevealingScreen[Show]):
    """The step's run. Its plot fills in live, and its explanation appears when it ends."""

    run: Experiment | None = None
    _fills_from = 0.0
    _has_new_settings = False  # a dial has turned, so the learner's guess was about another run

    def reveal(self) -> None:
        if self.step.study:
            self._start()

    def revealed(self) -> Body:
        run = self.run
        if run is None:
            return Body([*self._pictures(Result()), *self._explanation(Result())])
        return Body(
            [*self._pictures(run.data), *self._dials(run), *self._findings(run)],
            progress=run.progress() if run.running else None,
            enter="(after the run)" if self._awaits_run() else "next",
            caption=self._caption(run),
            actions=list(self._actions(run)),
        )

    def submit(self, fields: Fields) -> Move:
        return Turn.STAY if self._awaits_run() else super().submit(fields)

    def turn_dial(self, number: int, clicks: int) -> None:
        if (dial := self.page.dial) and self.run:
            now = self.run.settings[dial.setting]
            further = [value for value in dial.values if (value - now) * clicks > 0]
            if further:
                self._change({dial.setting: min(further, key=lambda value: abs(value - now))})

    def set_dial(self, number: int, typed: str) -> None:
        if dial := self.page.dial:
            setting = studies.find(self.step.study).setting(dial.setting)
            self._change({setting.name: setting.saved(setting.accept(setting.parse(typed)))})

    def _saved(self, run: Experiment) -> Result | None:
        saved = self.session.saved_run(self.step, run.data.settings)
        return saved.result if saved else None

    def _awaits_run(self) -> bool:
        """Return whether the explanation is still to come, so that Enter must not pass it."""
        return self.run is not None and self.run.running and not self._saved(self.run)

    def _start(self, *, again: bool = False) -> None:
        before = self.session.runner.current
        self.run = self.session.experiment(self.step, self.page, again=again)
        is_news = again or not self._saved(self.run)
        self._fills_from = self.run.started if is_news and self.run is not before else 0.0

    def _rerun(self) -> None:
        self.phase += 1
        self._start(again=True)

    def _change(self, changes: SavedSettings) -> None:
        self.session.choose_settings(self.step, self.page, changes)
        self.session.mark_shown(self.step, self.page.reveals)
        self._rerun()
        if "seed" not in changes:
            self._fills_from = 0.0  # the plot should follow a dial at once
            self._has_new_settings = True

    def _pictures(self, data: Result) -> list[Picture]:
        return [Picture(self.page.plots, data, self._fills_from)] if self.page.plots else []

    def _dials(self, run: Experiment) -> Iterator[Dial]:
        if dial := self.page.dial:
            setting = studies.find(run.study).setting(dial.setting)
            now = run.settings[dial.setting]
            place = sum(value < now for value in dial.values[:-1]) / (len(dial.values) - 1)
            hint = f"such as {dial.values[-1]:g}"
            yield Dial(setting.label, f"{now:,g}", place, hint, values=dial.values)

    def _findings(self, run: Experiment) -> list[Block]:
        """Explain the run. A saved one is explained at once, while its plot is redrawn."""
        complete = run.data if run.finished else self._saved(run)
        if short := shortfall(complete or run.data, self.step.enough):
            return [Prose(short.sentence)]
        if complete is None:
            return self._figures(run.data)
        if tell(complete, self.page.text) == UNDEFINED:
            return [*self._figures(complete), Prose(TOO_ALIKE)]
        return list(self._explanation(complete))

    def _figures(self, result: Result) -> list[Block]:
        names = self.page.figures
        return [figure_table(result, names, beside_published=False)] if names else []

    def _explanation(self, result: Result) -> Iterator[Block]:
        if not self._has_new_settings:
            yield from self.feedback(result)
        yield from self._figures(result)
        if self.page.table:
            yield Table([[tell(result, cell) for cell in row] for row in self.page.table])
        yield Prose(tell(result, self.page.text))
        if self.page.code:
            yield Code(self.page.code)

    def _caption(self, run: Experiment) -> str:
        if run.halted:
            return (
                f"{run.halted} at {run.data.done:,} of {run.data.total:,}. Press r to run it again."
            )
        asked = {what for text in self.page.templates() for _, what in placeholders(text)}
        errors = " ± is one standard error." if self.page.figures or "pm" in asked else ""
        return f"{run.extent()}, seed {run.settings['seed']}.{errors}"

    def _actions(self, run: Experiment) -> Iterator[Action]:
        if run.running:
            yield Action("x", "stop", self.session.runner.stop)
        if run.halted:
            yield Action("r", "run again", self._rerun)
        yield Action("n", "new seed", lambda: self._change({"seed": random.randrange(1, 10_000)}))
        yield from save_to_file.actions(
            self.session, run, next(iter(self._pictures(run.data)), None)
        )
