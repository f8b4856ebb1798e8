"""The screens of a workshop's two quizzes, one before the lesson and one after it."""

from itertools import takewhile

from cvtutor.answers.records import PlanChoice, Prediction, Shown
from cvtutor.lesson.content.pages import Quiz, QuizAnswers
from cvtutor.lesson.quiz import as_asked, quiz_answer, swaps_forms
from cvtutor.lesson.screens.base import Fields, PageScreen, chosen
from cvtutor.lesson.view import Body, Move, Options, Turn
from cvtutor.render.blocks import Prose, Verdict


class QuizScreen(PageScreen[Quiz]):
    """Asks one question and gives no feedback. Skipping it means "I do not know"."""

    def bars_the_way(self) -> bool:
        return self.guess(self.page.id) is None

    def body(self) -> Body:
        asked, saved = self._asked(), self.guess(self.page.id)
        kept = saved and saved.answer and f"Press Enter to keep your answer: {saved.answer}"
        choices = [choice.text for choice in asked.choices]
        return Body(
            [Prose(asked.text)],
            ask=Options(asked.question, choices, required=not kept),
            enter="answer",
            caption=kept or "If you do not know, skip the question.",
        )

    def submit(self, fields: Fields) -> Move:
        index = chosen(fields, self._asked().choices)
        return self.skip() if index is None else self._answer(index)

    def skip(self) -> Move:
        return self._answer(None) if self.bars_the_way() else Turn.NEXT

    def _asked(self) -> Quiz:
        return as_asked(self.page, swaps_forms(self.answers))

    def _answer(self, index: int | None) -> Move:
        asked = self._asked()
        choice = None if index is None else asked.choices[index]
        self.keep(
            Prediction(
                **self.stamp,
                question=f"{' '.join(asked.text.split())} {asked.question}",
                answer=choice.text if choice else None,
                choice=choice.id if choice else None,
                hindsight=self._has_had_help(),
                form=self.step.id if asked is self.page else self.page.twin,
            )
        )
        return Turn.NEXT

    def _has_had_help(self) -> bool:
        """For the last quiz, help is its answers. For the first, it is any result in this plan."""
        if self.page.twin in self.step.needs:
            return self.session.has_shown(self.step, self.page.id)
        newest_first = reversed(self.answers.records)
        in_this_plan = takewhile(lambda record: not isinstance(record, PlanChoice), newest_first)
        return any(isinstance(record, Shown) for record in in_this_plan)


class QuizAnswersScreen(PageScreen[QuizAnswers]):
    """Says, for each question of the last quiz, whether the learner was right and why."""

    def enter(self) -> None:
        self.session.mark_shown(self.step, [page.id for page in self._questions()])

    def body(self) -> Body:
        return Body([self._verdict(n, page) for n, page in enumerate(self._questions(), 1)])

    def _questions(self) -> list[Quiz]:
        return [page for page in self.step.pages if isinstance(page, Quiz)]

    def _verdict(self, number: int, page: Quiz) -> Verdict:
        asked = as_asked(page, swaps_forms(self.answers))
        saved = quiz_answer(self.answers, self.step.id, page.id)
        if saved is None or saved.choice is None:
            return Verdict("neutral", f"**You skipped question {number}.** {asked.moral}")
        if saved.choice == asked.sound.id:
            return Verdict(
                "right", f"**Your answer to question {number} was right.** {asked.moral}"
            )
        return Verdict("wrong", f"**Your answer to question {number} was wrong.** {asked.moral}")
