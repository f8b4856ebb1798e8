"""Pages that answer an earlier question. In a workshop, the instructor can delay them."""

from collections.abc import Iterator
from typing import TypeVar

from cvtutor.lesson.content.pages import Revealing
from cvtutor.lesson.guesses import judge
from cvtutor.lesson.screens.base import Fields, PageScreen
from cvtutor.lesson.view import Action, Body, Move, Place, Turn
from cvtutor.render.blocks import Prose, Verdict
from cvtutor.studies.result import Result

R = TypeVar("R", bound=Revealing)

_HELD = """\
**Your instructor has paused the class here.** Your guess is saved.

Compare your guess with a neighbour's, and explain your reasons to each other. If you change your
mind, press `v` to vote again.

The result appears when your instructor continues. If you cannot wait, press `s` to see it now.
"""


class RevealingScreen(PageScreen[R]):
    """A page that shows a waiting message while one of its questions is held."""

    def reveal(self) -> None:
        """Prepare the page's content, once no hold is left."""

    def revealed(self) -> Body:
        """Return the page's content."""
        raise NotImplementedError

    def feedback(self, result: Result) -> Iterator[Verdict]:
        """Say whether each guess that this page answers was right, going by this result."""
        for question in map(self.step.page, self.page.reveals):
            if judged := judge(question, self.guess(question.id), result):
                yield judged.block()

    def bars_the_way(self) -> bool:
        return bool(self._held_questions())

    def enter(self) -> None:
        was_held, self.held = self.held, self.bars_the_way()
        if self.held:
            return
        self.phase += was_held
        self.reveal()
        self.session.mark_shown(self.step, self.page.reveals)

    def body(self) -> Body:
        if not self.held:
            return self.revealed()
        vote = Action("v", "vote again", self._vote_again)
        return Body([Prose(_HELD)], enter="check again", actions=[vote])

    def submit(self, fields: Fields) -> Move:
        if not self.held:
            return Turn.NEXT
        self.enter()
        if self.held:
            self.session.say("Your instructor has not continued yet.")
        return Turn.STAY

    def skip(self) -> Move:
        if not self.held:
            return Turn.NEXT
        self.session.mark_shown(self.step, self.page.reveals)
        self.enter()
        return Turn.STAY

    def _held_questions(self) -> list[str]:
        workshop, step = self.session.workshop, self.step
        held = (name for name in self.page.reveals if workshop and workshop.holds(step.id, name))
        return [name for name in held if not self.session.has_shown(step, name)]

    def _vote_again(self) -> Move:
        return Place(self.step.id, (self._held_questions() or self.page.reveals)[0])
