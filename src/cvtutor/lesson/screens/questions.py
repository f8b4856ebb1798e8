"""Pages that ask for a prediction. None is ever scored, and Enter alone skips each."""

from typing import TypeVar

from msgspec.structs import replace

from cvtutor.answers.records import Note, Prediction
from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.lesson.content.figures import spell
from cvtutor.lesson.content.pages import SKIPPED, Card, Choice, Choose, Duel, Guess, Question
from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.screens.base import Fields, PageScreen, chosen, quoted_report
from cvtutor.lesson.view import Body, Field, Form, Move, Options, Turn
from cvtutor.numerals import parse_number, parse_share
from cvtutor.render.blocks import Block, Picture, Prose, Quote, Table
from cvtutor.studies.result import Result

Q = TypeVar("Q", bound=Question)


class QuestionScreen(PageScreen[Q]):
    _preview: Experiment | None = None

    def enter(self) -> None:
        if not all(plot.has_data(Result()) for plot in self.page.plots):
            self._preview = self.session.preview(self.step, reps=2)

    def asking(self, ask: Options | Form, *blocks: Block) -> Body:
        run, plots = self._preview, self.page.plots
        picture = [Picture(plots, run.data if run else Result())] if plots else []
        return Body(
            [*picture, Prose(self.page.text), *blocks],
            ask=ask,
            enter="answer",
            progress=run.progress() if run and run.running else None,
            caption=self.caption(),
        )

    def bars_the_way(self) -> bool:
        return self.guess(self.page.id) is None

    def skip(self) -> Move:
        if self.guess(self.page.id) is None:
            self.predict(None)
        return Turn.NEXT

    def predict(
        self, answer: str | None, choice: str | None = None, value: float | None = None
    ) -> Move:
        is_about_own_work = self.step.private and not self.step.study  # so has no right answer
        self.keep(
            Prediction(
                **self.stamp,
                question=self.page.question,
                answer=answer,
                choice=choice,
                value=value,
                hindsight=self.session.has_shown(self.step, self.page.id) and not is_about_own_work,
            )
        )
        return Turn.NEXT

    def caption(self) -> str:
        saved = self.guess(self.page.id)
        return f"Press Enter to keep your answer: {saved.answer}" if saved and saved.answer else ""


class ChooseScreen(QuestionScreen[Choose]):
    _answered: Choice | None = None

    def body(self) -> Body:
        if self._answered:
            return self._reply(self._answered)
        blocks = []
        if self.page.quotes_report and (report := content.reports().get(self.step.report)):
            blocks.append(quoted_report(report.text, report.rows))
        ask = Options(self.page.question, [choice.text for choice in self.page.choices])
        return self.asking(ask, *blocks)

    def submit(self, fields: Fields) -> Move:
        if self._answered:
            return Turn.NEXT
        index = chosen(fields, self.page.choices)
        if index is None:
            return self.skip()
        choice = self.page.choices[index]
        self.predict(choice.text, choice=choice.id)
        if not self.page.moral:
            return Turn.NEXT
        self._answered, self.phase = choice, self.phase + 1
        self.session.mark_shown(self.step, [self.page.id])
        return Turn.STAY

    def _reply(self, choice: Choice) -> Body:
        blocks: list[Block] = [Quote("You said", choice.text), Prose(choice.reply)]
        if choice.misconception:
            sound = (other for other in self.page.choices if not other.misconception)
            blocks += [Quote("A better answer", other.text) for other in sound]
        return Body([Prose(self.page.text), *blocks, Prose(self.page.moral)])


class SourceChoiceScreen(ChooseScreen):
    """Asks where some material is to come from. Not every source is there for every learner."""

    def enter(self) -> None:
        offered = tuple(choice for choice in self.page.choices if self.offers(choice.id))
        self.page = replace(self.page, choices=offered)

    def offers(self, choice: str) -> bool:
        raise NotImplementedError

    def take(self, choice: str) -> None:
        raise NotImplementedError

    def predict(
        self, answer: str | None, choice: str | None = None, value: float | None = None
    ) -> Move:
        question = self.page.question
        self.keep(Prediction(**self.stamp, question=question, answer=answer, choice=choice))
        if choice:
            self.take(choice)
        return Turn.NEXT


class GuessScreen(QuestionScreen[Guess]):
    def body(self) -> Body:
        hint = "from 0 to 100" if self.page.scale == "share" else "from -1 to 1"
        ask = self.form(self.page.question, [Field("guess", "Your guess", hint)])
        return self.asking(ask)

    def submit(self, fields: Fields) -> Move:
        typed = fields.get("guess", "").strip()
        if not typed:
            return self.skip()
        value = parse_share(typed) if self.page.scale == "share" else parse_number(typed)
        if abs(value) > 1:
            raise InputError("A correlation lies between -1 and 1, such as 0.5.")
        return self.predict(spell(value, self.page.scale), value=value)


class DuelScreen(PageScreen[Duel]):
    """Two fits, their CV scores, and a bet on which is truly better."""

    SIDES = ("A", "B")

    def bars_the_way(self) -> bool:
        return len(self._picks()) < self.page.rounds

    def enter(self) -> None:
        self.run = self.session.preview(self.step, reps=2 * self.page.rounds, seed=self.page.seed)

    def body(self) -> Body:
        if not self.run.finished:
            progress = self.run.progress() if self.run.running else None
            return Body([Prose(self.page.text)], progress=progress, caption=self.run.halted)
        picks = self._picks()
        header = ["Round", "CV of A", "CV of B", "You picked", "True A", "True B", "Better fit"]
        rows = [self._row(number, pick.choice or SKIPPED) for number, pick in enumerate(picks)]
        if len(picks) == self.page.rounds:
            return Body(
                [Prose(self.page.text), Table([header, *rows]), Prose(self.page.afterwards)]
            )
        blocks: list[Block] = [Prose(self.page.text), *([Table([header, *rows])] if rows else [])]
        question = f"Round {len(picks) + 1} of {self.page.rounds}. {self.page.question}"
        return Body(
            blocks,
            ask=Options(question, self._options(len(picks))),
            enter="answer",
        )

    def submit(self, fields: Fields) -> Move:
        if self.run.running:
            return Turn.STAY
        if self.run.halted or not self.bars_the_way():
            return self.skip()
        if (index := chosen(fields, self.SIDES)) is None:
            return self.skip()
        self._pick(index)
        self.phase += 1
        return Turn.STAY

    def skip(self) -> Move:
        while self.bars_the_way():
            self._pick(None)
        return Turn.NEXT

    def _picks(self) -> list[Prediction]:
        rounds = range(1, self.page.rounds + 1)
        return [pick for number in rounds if (pick := self.guess(self.page.round_id(number)))]

    def _pick(self, index: int | None) -> None:
        played = len(self._picks())
        self.keep(
            Prediction(
                step=self.step.id,
                page=self.page.round_id(played + 1),
                question=f"Round {played + 1}. {self.page.question}",
                answer=None if index is None else self._options(played)[index],
                choice=None if index is None else self.SIDES[index],
            )
        )

    def _pair(self, column: str, number: int) -> list[float]:
        return self.run.data.column(column)[2 * number : 2 * number + 2]

    def _options(self, number: int) -> list[str]:
        scores = zip(self.SIDES, self._pair("cv", number), strict=True)
        return [f"Fit {side}, with a CV error of {cv:.2f}" for side, cv in scores]

    def _row(self, number: int, pick: str) -> list[str]:
        errors = self._pair("err_xy", number)
        return [
            str(number + 1),
            *(f"{cv:.2f}" for cv in self._pair("cv", number)),
            pick,
            *(f"{error:.3f}" for error in errors),
            self.SIDES[errors.index(min(errors))],
        ]


class CardScreen(PageScreen[Card]):
    def body(self) -> Body:
        ask = self.form(self.page.question, [Field("text", "Your card", tall=True)])
        saved = self.answers.latest(Note, self.step.id, self.page.id)
        caption = "You have a card saved. Enter alone keeps it." if saved else ""
        return Body([Prose(self.page.text)], ask=ask, enter="save", caption=caption)

    def submit(self, fields: Fields) -> Move:
        text = fields.get("text", "").strip()
        saved = self.answers.latest(Note, self.step.id, self.page.id)
        if not text or (saved and saved.text == text):
            return Turn.NEXT
        kept = self.keep(Note(**self.stamp, question=self.page.question, text=text))
        return Turn.NEXT if kept else Turn.STAY
