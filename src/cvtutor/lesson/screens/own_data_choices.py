"""The pages on which the learner chooses a table, its target, its groups and a model."""

from pathlib import Path

from cvtutor.answers.records import Prediction, Setup
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.lesson.content.pages import OpenTable, PickGroups, TypeModel
from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.own_runs import MODEL_QUESTION, OwnRuns
from cvtutor.lesson.screens.base import Fields, P, PageScreen, chosen
from cvtutor.lesson.screens.questions import SourceChoiceScreen
from cvtutor.lesson.screens.slow import typed_path
from cvtutor.lesson.view import Action, Body, Field, Form, Move, Options, Progress, Turn
from cvtutor.render.blocks import Prose, Remark
from cvtutor.studies.own_data.spec import EXAMPLE, NONE, STUDY
from cvtutor.studies.own_data.stored import Column, columns_in, doubt_in
from cvtutor.studies.settings import SavedSettings, TypedCode
from cvtutor.tables import column_named
from cvtutor.text import shorten

_MOST_OFFERED = 98
_MOST_SUBJECTS = 8  # any other can be typed in the set-up, on the page of the score
_NO_SUBJECTS = "**No column of yours seems to name subjects,** so each row counts as its own."


def _unanswered(screen: PageScreen[P], page: str) -> Prediction:
    """Return a record that cancels the answer to the question on this page."""
    question = getattr(screen.step.page(page), "question", "")
    return Prediction(**screen.stamp | {"page": page}, question=question, answer=None)


class PickTableScreen(SourceChoiceScreen):
    """Asks whether to use a file, the workshop's table or the example."""

    def offers(self, choice: str) -> bool:
        return choice != "room" or self._rooms_table() is not None

    def take(self, choice: str) -> None:
        settings: SavedSettings = {}
        if choice == "room" and (table := self._rooms_table()):
            settings = {"file": str(table[0].absolute()), "target": table[1]}
        if choice != "file":
            self.keep(Setup(**self.stamp, settings=settings))

    def _rooms_table(self) -> tuple[Path, str] | None:
        return self.session.workshop.example_data if self.session.workshop else None


class ColumnsScreen(PageScreen[P]):
    """A base for pages that ask about columns, once the worker has read them."""

    listing: Experiment | None = None

    @property
    def columns(self) -> list[Column]:
        return columns_in(self.listing.data) if self.listing and self.listing.finished else []

    @property
    def choices(self) -> SavedSettings:
        return self.session.chosen_settings(self.step)

    def reading(self) -> Body | None:
        if not (self.listing and self.listing.running):
            return None
        stop = Action("x", "stop", self.session.runner.stop)
        progress = Progress(None, "Reading the table")
        return Body([Prose(self.page.text)], enter="(wait)", progress=progress, actions=[stop])


class OpenTableScreen(ColumnsScreen[OpenTable]):
    """Asks for the file, then for its sheet if it has several, and then for the target."""

    def bars_the_way(self) -> bool:
        latest = self.answers.latest(Setup, self.step.id)
        from_here = self.answers.latest(Setup, self.step.id, self.page.id)
        files = [
            setup.settings.get("file", EXAMPLE) if setup else None for setup in (latest, from_here)
        ]
        return files[1] is None or files[0] != files[1]

    def body(self) -> Body:
        if waiting := self.reading():
            return waiting
        if doubt := self._doubt():
            sheets = [shorten(choice, 70) for choice in doubt.choices]
            return Body([Remark(doubt.cause)], ask=Options(doubt.question, sheets), enter="read")
        if not self.columns:
            field = Field("path", "File", "such as patients.csv", is_path=True)
            kept = f"stays with {shorten(Path(str(self.choices.get('file'))).name)}"
            return Body(
                [Prose(self.page.text)],
                ask=self.form("Where is it?", [field])._replace(required=self.bars_the_way()),
                enter="read",
                caption="" if self.bars_the_way() else f"Enter alone {kept}.",
            )
        question, targets = "Which column is to be predicted?", self._targets()
        if len(targets) > _MOST_OFFERED:
            field = Field("target", "Target", f"such as {shorten(targets[0].name)}")
            return Body(ask=Form(question, [field]), enter="pick")
        options = [f"{shorten(column.name)} ({column.holds})" for column in targets]
        caption = "The last column comes first, and Enter alone takes it."
        return Body(ask=Options(question, options, required=False), enter="pick", caption=caption)

    def submit(self, fields: Fields) -> Move:
        if self.reading():
            return Turn.STAY
        if self.listing and self.columns:
            names = [column.name for column in self._targets()]
            target = names[chosen(fields, names) or 0]
            if typed := fields.get("target", "").strip():
                target = column_named(typed, names, "target")
            read = {n: value for n in ("file", "sheet") if (value := self.listing.settings[n])}
            self.keep(Setup(**self.stamp, settings=read | {"target": target}))
            return Turn.NEXT
        if self.listing and (doubt := self._doubt()):
            sheet = doubt.choices[chosen(fields, doubt.choices) or 0]
            return self._read(self.listing.settings["file"], sheet)
        if not (path := typed_path(fields.get("path", ""))):
            return self.skip()
        self.draft(fields)
        return self._read(path)

    def _read(self, file: str, sheet: str = "") -> Move:
        self.phase += 1
        self.listing = OwnRuns(self.session, self.step).columns_of(file, sheet, again=True)
        self.listing.on_finish = self.listing.on_halt = self._heard
        return Turn.STAY

    def _doubt(self) -> Doubt | None:
        """Return the question of which sheet to read, if a workbook raised it."""
        return doubt_in(self.listing.data) if self.listing else None

    def skip(self) -> Move:
        if self.bars_the_way():  # with no table, the step's other pages must not follow
            for question in self.page.when:
                self.keep(_unanswered(self, question))
        return Turn.NEXT

    def _heard(self, listing: Experiment) -> None:
        self.phase += 1
        if listing.halted:
            self.error = InputError(listing.failure or listing.halted, field="path")

    def _targets(self) -> list[Column]:
        *others, last = self.columns
        return [last, *others]


class PickGroupsScreen(ColumnsScreen[PickGroups]):
    """Asks whether a column names subjects that have several rows."""

    def enter(self) -> None:
        if file := str(self.choices.get("file", EXAMPLE)):
            sheet = str(self.choices.get("sheet", ""))
            self.listing = OwnRuns(self.session, self.step).columns_of(file, sheet)
            self.listing.on_finish = self.listing.on_halt = self._heard

    def body(self) -> Body:
        if waiting := self.reading():
            return waiting
        if self.listing and self.listing.halted:
            return Body([Remark(self.listing.failure or self.listing.halted)])
        options = [
            f"Yes: rows with the same {shorten(column.name)} ({column.groups:,} groups)"
            for column in self._candidates()
        ]
        if not options:
            return Body([Prose(self.page.text), Prose(_NO_SUBJECTS)])
        usual = "keeps rows together only if an id repeats"
        return Body(
            [Prose(self.page.text)],
            ask=Options(
                "Does any subject have several rows in your table?",
                ["No: each row is a subject of its own", *options],
                required=False,
            ),
            enter="answer",
            caption=f"Enter alone {'keeps your answer' if 'groups' in self.choices else usual}.",
        )

    def submit(self, fields: Fields) -> Move:
        if self.reading():
            return Turn.STAY
        answers = [NONE, *(column.name for column in self._candidates())]
        if (index := chosen(fields, answers)) is not None:
            self.keep(Setup(**self.stamp, settings=self.choices | {"groups": answers[index]}))
        return Turn.NEXT

    def _heard(self, listing: Experiment) -> None:
        self.phase += 1

    def _candidates(self) -> list[Column]:
        found = [c for c in self.columns if c.groups and c.name != self.choices.get("target")]
        return sorted(found, key=lambda column: column.rank)[:_MOST_SUBJECTS]


class TypeModelScreen(PageScreen[TypeModel]):
    """Asks where the learner's own model is.

    It keeps no draft, because a draft can be imported, and Enter would then run a stranger's code.
    """

    def bars_the_way(self) -> bool:
        runs = OwnRuns(self.session, self.step)
        return runs.settings() is None and runs.saved() is None

    def body(self) -> Body:
        ask = Form("Where is your model?", [Field("model", "Model", "such as train.py:pipeline")])
        typed = self.session.typed_code
        caption = f"Enter alone stays with {shorten(str(typed))}." if typed else ""
        if self.bars_the_way():
            caption = "Enter alone takes the linear model instead."
        return Body([Prose(self.page.text)], ask=ask, caption=caption)

    def draft(self, fields: Fields) -> None:
        pass

    def submit(self, fields: Fields) -> Move:
        if not (typed := fields.get("model", "").strip()):
            return self.skip()
        code = STUDY.setting("model").parse(typed.strip("'\""))
        if not isinstance(code, TypedCode):
            raise InputError("Give it as FILE.py:NAME or MODULE:NAME, with a colon.", field="model")
        self.session.typed_code = code
        self.session.runner.forget()  # the code may have been edited since it was last loaded
        return Turn.NEXT

    def skip(self) -> Move:
        if not self.bars_the_way():
            return Turn.NEXT
        self.keep(_unanswered(self, MODEL_QUESTION))  # and so the usual model
        return Turn.NEXT
