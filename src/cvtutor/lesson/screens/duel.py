"""The game in which the learner sees two CV errors, and picks the model that is really better."""

from collections.abc import Iterator
from itertools import count

from cvtutor.answers.records import Prediction
from cvtutor.lesson.content.pages import Duel
from cvtutor.lesson.screens.base import Fields, PageScreen, chosen
from cvtutor.lesson.view import Action, Body, Move, Options, Turn
from cvtutor.render.blocks import Block, Prose, Table, Verdict

SIDES = ("A", "B")
_HEADER = ("Round", "CV error A", "CV error B", "True error A", "True error B", "Your pick")


class DuelScreen(PageScreen[Duel]):
    """Each game has its own seed. Saved rounds are numbered on from one game to the next."""

    def bars_the_way(self) -> bool:
        return self.guess(self.page.round_id(self.page.rounds)) is None

    def enter(self) -> None:
        played = len(list(self._all_picks()))
        self._start(game=max(0, played - 1) // self.page.rounds)

    def body(self) -> Body:
        if not self.run.finished:
            progress = self.run.progress() if self.run.running else None
            return Body([Prose(self.page.text)], progress=progress, caption=self.run.halted)
        picks = self._picks()
        blocks: list[Block] = [Prose(self.page.text)]
        if picks:
            rows = [self._row(number, pick) for number, pick in enumerate(picks)]
            blocks += [Table([_HEADER, *rows]), self._verdict(len(picks) - 1, picks[-1])]
        if len(picks) < self.page.rounds:
            question = f"Round {len(picks) + 1} of {self.page.rounds}. {self.page.question}"
            return Body(blocks, ask=Options(question, self._options(len(picks))), enter="answer")
        wins = sum(pick == self._better(number) for number, pick in enumerate(picks))
        score = Prose(f"You won {wins} of {len(picks)} rounds. {self.page.afterwards}")
        again = Action("r", "play again", lambda: self._start(self._game + 1))
        return Body([*blocks, score], actions=[again])

    def submit(self, fields: Fields) -> Move:
        if self.run.running:
            return Turn.STAY
        played = len(self._picks())
        if self.run.halted or played == self.page.rounds:
            return self.skip()
        if (index := chosen(fields, SIDES)) is None:
            return self.skip()
        self._save(self._game * self.page.rounds + played + 1, self._options(played)[index], index)
        self.phase += 1
        return Turn.STAY

    def skip(self) -> Move:
        """Leave the game. Skipped rounds stay hidden, so they can be played later."""
        for number in range(1, self.page.rounds + 1):
            if self.guess(self.page.round_id(number)) is None:
                self._save(number)
        return Turn.NEXT

    def _start(self, game: int) -> None:
        self._game, self.phase = game, self.phase + 1
        self.run = self.session.preview(self.step, 2 * self.page.rounds, self.page.seed + game)

    def _all_picks(self) -> Iterator[str]:
        for number in count(1):
            saved = self.guess(self.page.round_id(number))
            if not (saved and saved.choice):
                return
            yield saved.choice

    def _picks(self) -> list[str]:
        """Return the picks made so far in the present game."""
        return list(self._all_picks())[self._game * self.page.rounds :][: self.page.rounds]

    def _save(self, number: int, answer: str | None = None, side: int | None = None) -> None:
        self.keep(
            Prediction(
                step=self.step.id,
                page=self.page.round_id(number),
                question=f"Round {number}. {self.page.question}",
                answer=answer,
                choice=None if side is None else SIDES[side],
            )
        )

    def _pair(self, column: str, number: int) -> list[float]:
        return self.run.data.column(column)[2 * number : 2 * number + 2]

    def _lower(self, column: str, number: int) -> str:
        errors = self._pair(column, number)
        return SIDES[errors.index(min(errors))]

    def _better(self, number: int) -> str:
        return self._lower("err_xy", number)

    def _options(self, number: int) -> list[str]:
        scores = zip(SIDES, self._pair("cv", number), strict=True)
        return [f"Model {side}, with a CV error of {cv:.2f}" for side, cv in scores]

    def _row(self, number: int, pick: str) -> list[str]:
        return [
            str(number + 1),
            *(f"{cv:.2f}" for cv in self._pair("cv", number)),
            *(f"{error:.3f}" for error in self._pair("err_xy", number)),
            f"{'✓' if pick == self._better(number) else '✗'} {pick}",
        ]

    def _verdict(self, number: int, pick: str) -> Verdict:
        better = self._better(number)
        is_as_cv_said = better == self._lower("cv", number)
        reason = "as its CV error suggested" if is_as_cv_said else "although its CV error is higher"
        text = f"Model {better} is better, {reason}."
        if pick == better:
            return Verdict("right", f"**Right.** {text}")
        return Verdict("wrong", f"**Not right.** {text}")
