"""The last pages of the course: the learner's guesses, their rewrites, and what to do next."""

from collections.abc import Callable

from cvtutor.answers.records import Rewrite
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import FirstAndLast, Recap, WhatNext
from cvtutor.lesson.recap import guesses
from cvtutor.lesson.screens.base import Fields, PageScreen, chosen
from cvtutor.lesson.view import Body, Move, Options, Place, Turn
from cvtutor.render.blocks import Block, Pair, Prose, Quote, Table, Verdict
from cvtutor.render.feedback import PROMISE
from cvtutor.text import counted


class RecapScreen(PageScreen[Recap]):
    """A table of the learner's first guesses, beside the results."""

    def applies(self) -> bool:
        return bool(guesses(self.answers))

    def body(self) -> Body:
        rows = [("", "Your guess", "The result"), *guesses(self.answers)]
        return Body([Prose(self.page.text), Table(rows)])


class FirstAndLastScreen(PageScreen[FirstAndLast]):
    """The rule to remember, above the first and the last rewrite of the lesson's report."""

    def body(self) -> Body:
        rewrites = [
            rewrite
            for rewrite in self.answers.all(Rewrite)
            if rewrite.step in content.every_step() and content.unchecked_step(rewrite.step).report
        ]
        texts = [rewrite.text for rewrite in rewrites]
        blocks: list[Block] = [Quote("Your rewrite", text) for text in texts[:1]]
        if len(texts) > 1:
            first, last = (
                Quote("Your first rewrite", texts[0]),
                Quote("Your last rewrite", texts[-1]),
            )
            blocks = [Pair(first, last)]
        if rewrites and self.answers.verdicts(rewrites[-1]).get(PROMISE) == "missed":
            blocks.append(Verdict("wrong", "Your last rewrite makes a promise about one model."))
        return Body([Prose(self.page.text), *blocks])


class WhatNextScreen(PageScreen[WhatNext]):
    """A choice between the steps that remain, the lab, and leaving."""

    def body(self) -> Body:
        ask = Options("What would you like to do now?", list(self._offers()))
        return Body([Prose(self.page.text)], ask=ask, enter="go")

    def submit(self, fields: Fields) -> Move:
        offers = list(self._offers().values())
        index = chosen(fields, offers)
        return self.skip() if index is None else offers[index]()

    def skip(self) -> Move:
        return Turn.QUIT

    def _offers(self) -> dict[str, Callable[[], Move]]:
        offers: dict[str, Callable[[], Move]] = {}
        left = set(content.default_plan().steps) - self.answers.finished_steps()
        if left and not self.session.workshop:  # there, the instructor chooses the plan
            steps = counted(len(left), "more step")
            offers[f"Continue with the full course ({steps})"] = self._continue
        lab = Place(content.outline().lab_menu)
        offers["Open the lab, and try other models and sizes"] = lambda: lab
        offers["Quit (your answers are saved)"] = self.skip
        return offers

    def _continue(self) -> Move:
        self.session.choose_plan(content.default_plan())
        return Place(self.session.resume_step())
