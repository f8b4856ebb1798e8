"""The lab: pick a question, change its settings, and keep the runs side by side."""

from cvtutor import studies
from cvtutor.errors import InputError
from cvtutor.export.recap import findings_of, runs_of
from cvtutor.export.runs import command
from cvtutor.lessons import content
from cvtutor.lessons.pages import Adjust, Lab, Runs
from cvtutor.numerals import parse_count
from cvtutor.store.records import Run, Settings, Setup
from cvtutor.tutor.screens.base import Fields, PageScreen, chosen
from cvtutor.tutor.view import (
    Action,
    Block,
    Body,
    Field,
    Move,
    Options,
    Place,
    Prose,
    Quote,
    Table,
    Turn,
)

_LEAVE_ONE_OUT = ("loo", "leave-one-out", "leave one out")
_RUNS_SIDE_BY_SIDE = 3


class LabScreen(PageScreen[Lab]):
    def body(self) -> Body:
        tried = {run.step for run in self.answers.all(Run)}
        titles = [
            content.step(step).title + ("  ✓" if step in tried else "")
            for step in content.outline().lab
        ]
        leaves = "ends the course" if self.step.id in self.desk.route else "returns to the lesson"
        return Body(
            [Prose(self.page.text)],
            ask=Options("Pick a question", titles),
            enter="go",
            caption=f"Enter alone {leaves}.",
        )

    def submit(self, fields: Fields) -> Move:
        lab = content.outline().lab
        index = chosen(fields, lab)
        return self.skip() if index is None else Place(lab[index])

    def skip(self) -> Move:
        return Turn.QUIT if self.step.id in self.desk.route else Turn.RESUME


class AdjustScreen(PageScreen[Adjust]):
    def body(self) -> Body:
        usual = studies.settle(self.step.study, **self.step.settings)
        mine, meanings = self.desk.chosen_settings(self.step), content.reference().settings
        fields = [
            Field(name, meanings[name], self._hint(name, usual), str(mine.get(name, "")))
            for name in self.page.settings
        ]
        ask = self.form("Change any of these, or none", fields)
        return Body([Prose(self.page.text)], ask=ask)

    def submit(self, fields: Fields) -> Move:
        settings: Settings = {}
        for name in self.page.settings:
            if typed := fields.get(name, "").strip().lower():
                settings[name] = self._read(name, typed, settings)
        studies.settle(self.step.study, **self.step.settings | settings)
        if settings == self.desk.chosen_settings(self.step):
            self.draft({})
        else:
            self.keep(Setup(**self.stamp, settings=settings))
        return Turn.NEXT

    def _choices(self, name: str) -> tuple[str, ...]:
        return next(s.choices for s in studies.STUDIES[self.step.study].settings if s.name == name)

    def _hint(self, name: str, usual: Settings) -> str:
        if others := [choice for choice in self._choices(name) if choice != usual[name]]:
            return f"usually {usual[name]}; or {', '.join(others)}"
        if name == "folds" and "features" in usual:
            return f"usually {usual[name]}; or loo for leave-one-out"
        if name == "reps" and "model" in self.page.settings:
            return "as many as suit the model"
        return f"usually {usual[name]}"

    def _read(self, name: str, typed: str, so_far: Settings) -> int | str:
        if self._choices(name):
            return typed
        if name == "folds" and typed in _LEAVE_ONE_OUT:
            return (studies.settle(self.step.study, **self.step.settings) | so_far)["rows"]
        with InputError.about(name):
            return parse_count(typed)


class RunsScreen(PageScreen[Runs]):
    def body(self) -> Body:
        actions = [Action("e", "edit settings", lambda: Place(self.step.id))]
        runner, progress = self.desk.runner, None
        if runner.current and runner.current.step == self.step.id and runner.current.running:
            progress = runner.current.progress()
            actions.insert(0, Action("x", "stop", runner.stop))
        blocks: list[Block] = [Prose("No run has finished yet.")]
        if runs := runs_of(self.answers, self.step):
            repeat = Quote("To repeat the latest", command(runs[-1].study, runs[-1].settings))
            blocks = [self._side_by_side(runs), Prose(self.page.text), repeat]
        return Body(blocks, enter="lab", progress=progress, actions=actions)

    def _side_by_side(self, runs: list[Run]) -> Table:
        shown = runs[-_RUNS_SIDE_BY_SIDE:]
        findings = [findings_of(run) for run in shown]
        rows = [["", *(f"Run {n + 1}" for n in range(len(runs))[-_RUNS_SIDE_BY_SIDE:])]]
        for name, label in content.reference().settings.items():
            values = [str(run.settings.get(name, "")) for run in shown]
            if len(set(values)) > 1:
                rows.append([label, *values])
        rows += [[findings[0].label(k), *(f.cell(k) for f in findings)] for k in self.page.figures]
        return Table(rows)
