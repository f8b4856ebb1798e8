"""The lab: pick a question, change its settings, and keep the runs side by side."""

from typing import Any

from cvtutor import studies
from cvtutor.answers.records import Run, Setup
from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.lesson.content.figures import cell, figures_of, label, shortfall
from cvtutor.lesson.content.pages import Adjust, Lab, Runs
from cvtutor.lesson.recap import runs_of
from cvtutor.lesson.screens.base import Fields, PageScreen, chosen
from cvtutor.lesson.view import Action, Body, Field, Move, Options, Place, Turn
from cvtutor.render.blocks import Block, Prose, Quote, Table
from cvtutor.studies.export import command
from cvtutor.studies.settings import SavedSettings

_RUNS_SIDE_BY_SIDE = 3


class LabScreen(PageScreen[Lab]):
    """The list of the lab's questions."""

    def body(self) -> Body:
        tried = {run.step for run in self.answers.all(Run)}
        titles = [
            content.title(step) + ("  ✓" if step in tried else "") for step in content.outline().lab
        ]
        return Body(
            [Prose(self.page.text)],
            ask=Options("Choose a question", titles, required=False),
            enter="go",
            caption="To return to the course, press Enter without choosing.",
        )

    def submit(self, fields: Fields) -> Move:
        lab = content.outline().lab
        index = chosen(fields, lab)
        return self.skip() if index is None else Place(lab[index])

    def skip(self) -> Move:
        return Turn.RESUME


class AdjustScreen(PageScreen[Adjust]):
    """A form for the settings of a lab question. An empty field keeps its usual value."""

    def body(self) -> Body:
        usual = studies.settle(self.step.study, **self.step.settings)
        mine, study = self.session.chosen_settings(self.step), studies.find(self.step.study)
        fields = [
            Field(name, study.setting(name).label, self._hint(name, usual), str(mine.get(name, "")))
            for name in self.page.settings
        ]
        ask = self.form("Change any settings, or leave them empty", fields)
        return Body([Prose(self.page.text)], ask=ask)

    def submit(self, fields: Fields) -> Move:
        study = studies.find(self.step.study)
        given = study.parse(fields)
        complete = study.complete(self.step.settings | given)
        settings = study.saved({name: complete[name] for name in given})
        if settings == self.session.chosen_settings(self.step):
            self.draft({})
        else:
            self.keep(Setup(**self.stamp, settings=settings))
        return Turn.NEXT

    def _hint(self, name: str, usual: SavedSettings) -> str:
        choices = studies.find(self.step.study).setting(name).choices
        if others := [choice for choice in choices if choice != usual[name]]:
            return f"default: {usual[name]}; or {', '.join(others)}"
        if name == "folds" and "features" in usual and self._allows_leave_one_out(usual):
            return f"default: {usual[name]}; or loo for leave-one-out"
        if name == "reps" and "model" in self.page.settings:
            return "default: depends on the model"
        return f"default: {_spell(usual[name])}"

    def _allows_leave_one_out(self, usual: SavedSettings) -> bool:
        try:
            studies.settle(self.step.study, **usual | {"folds": usual["rows"]})
        except InputError:
            return False
        return True


class RunsScreen(PageScreen[Runs]):
    """The latest runs of a lab question, side by side."""

    def body(self) -> Body:
        actions = [Action("e", "edit settings", lambda: Place(self.step.id))]
        runner, progress = self.session.runner, None
        if runner.current and runner.current.step == self.step.id and runner.current.running:
            progress = runner.current.progress()
            actions.insert(0, Action("x", "stop", runner.stop))
        blocks: list[Block] = [Prose("No run has finished yet.")]
        if runs := runs_of(self.answers, self.step):
            repeat = Quote(f"This command repeats run {len(runs)}", command(runs[-1].result))
            blocks = [self._side_by_side(runs), Prose(self.page.text), repeat]
        return Body(blocks, enter="lab", progress=progress, actions=actions)

    def _side_by_side(self, runs: list[Run]) -> Table:
        shown = runs[-_RUNS_SIDE_BY_SIDE:]
        rows = [["", *(f"Run {n + 1}" for n in range(len(runs))[-_RUNS_SIDE_BY_SIDE:])]]
        for setting in studies.find(self.step.study).settings:
            values = [_spell(run.settings.get(setting.name, setting.default)) for run in shown]
            if len(set(values)) > 1:
                rows.append([setting.label, *values])
        for name in self.page.figures:
            rows.append([label(shown[0].result, name), *(self._cell(run, name) for run in shown)])
        return Table(rows)

    def _cell(self, run: Run, name: str) -> str:
        """Format one figure, unless the run is too small or too unstable to show anything."""
        if short := shortfall(run.result, self.step.enough):
            return short.cell
        figure = figures_of(run.result)[name]
        if isinstance(figure, list):
            return f"{figure[0]} to {figure[-1]}"
        return cell(run.result, name)


def settings_of(screen: PageScreen[Any]) -> list[Block]:
    """Return the settings that a lab question will run with. Other steps have none to show."""
    names = [
        name for page in screen.step.pages if isinstance(page, Adjust) for name in page.settings
    ]
    if not names:
        return []
    study, settings = studies.find(screen.step.study), screen.session.settings(screen.step)
    shown = (f"{study.setting(name).label}: {_spell(settings[name])}" for name in names)
    return [Quote("Your settings", ", ".join(shown))]


def _spell(setting: object) -> str:
    return f"{setting:g}" if isinstance(setting, float) else str(setting)
