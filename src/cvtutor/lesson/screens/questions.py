"""Pages that ask the learner for a guess, a choice or a note."""

from typing import TypeVar

from msgspec.structs import replace

from cvtutor.answers.records import Note, Prediction
from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.lesson.content.figures import spell
from cvtutor.lesson.content.pages import Card, Choice, Choose, Guess, Question
from cvtutor.lesson.screens.base import Fields, PageScreen, chosen, quoted_report
from cvtutor.lesson.screens.lab import settings_of
from cvtutor.lesson.screens.reading import IllustratedScreen
from cvtutor.lesson.view import Body, Field, Form, Move, Options, Turn
from cvtutor.numerals import parse_number, parse_share
from cvtutor.render.blocks import Block, Prose, Quote, Verdict

Q = TypeVar("Q", bound=Question)


class QuestionScreen(IllustratedScreen[Q]):
    """A question that must be answered or skipped before the step's later pages open."""

    def asking(self, ask: Options | Form, *blocks: Block) -> Body:
        """Return the page with its question. An earlier answer can be kept with Enter."""
        saved = self.guess(self.page.id)
        kept = saved.answer if saved else None
        return Body(
            [*self.pictures(), Prose(self.page.text), *blocks, *settings_of(self)],
            ask=ask._replace(required=not kept),
            enter="answer",
            progress=self.loading(),
            caption=f"Enter keeps your earlier answer: {kept}" if kept else "",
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
        """Save the answer, or a skip if it is None."""
        self.keep(
            Prediction(
                **self.stamp,
                question=self.page.question,
                answer=answer,
                choice=choice,
                value=value,
                hindsight=self.session.has_shown(self.step, self.page.id),
            )
        )
        return Turn.NEXT


class ChooseScreen(QuestionScreen[Choose]):
    """A choice between options. If the page has a moral, the feedback follows at once."""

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
        blocks = [Quote(self.page.question, choice.text), *self._feedback(choice)]
        return Body([Prose(self.page.text), *blocks, Prose(self.page.moral)])

    def _feedback(self, choice: Choice) -> list[Block]:
        sound = [other for other in self.page.choices if not other.misconception]
        if choice.misconception:
            better = (Quote("A better answer", other.text) for other in sound)
            return [Verdict("wrong", f"**Not right.** {choice.reply}"), *better]
        if len(sound) < len(self.page.choices):
            return [Verdict("right", f"**Right.** {choice.reply}")]
        return [Verdict("neutral", choice.reply)]  # a question about the learner's own situation


class SourceChoiceScreen(ChooseScreen):
    """A choice of where to get a table or a report, among the sources that the learner has."""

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
    """A correlation or a percentage to type."""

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
            raise InputError("A correlation is between -1 and 1. Type a number such as 0.5.")
        return self.predict(spell(value, self.page.scale), value=value)


class CardScreen(PageScreen[Card]):
    """A short note for the instructor."""

    def body(self) -> Body:
        saved = self.answers.latest(Note, self.step.id, self.page.id)
        fields = [Field("text", "Your card", tall=True)]
        ask = self.form(self.page.question, fields, required=not saved)
        caption = "Enter keeps the card that you saved earlier." if saved else ""
        return Body([Prose(self.page.text)], ask=ask, enter="save", caption=caption)

    def submit(self, fields: Fields) -> Move:
        text = fields.get("text", "").strip()
        saved = self.answers.latest(Note, self.step.id, self.page.id)
        if not text or (saved and saved.text == text):
            return Turn.NEXT
        kept = self.keep(Note(**self.stamp, question=self.page.question, text=text))
        return Turn.NEXT if kept else Turn.STAY
