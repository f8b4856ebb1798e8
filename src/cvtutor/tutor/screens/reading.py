"""Pages with nothing to answer."""

from cvtutor.export.recap import guesses
from cvtutor.lessons.pages import Read, Recap
from cvtutor.tutor.screens.base import PageScreen
from cvtutor.tutor.view import Body, Prose, Table


class ReadScreen(PageScreen[Read]):
    def body(self) -> Body:
        return Body([Prose(self.page.text)])


class RecapScreen(PageScreen[Recap]):
    def applies(self) -> bool:
        return bool(guesses(self.answers))

    def body(self) -> Body:
        rows = [("", "Your first guess", "What you saw"), *guesses(self.answers)]
        return Body([Prose(self.page.text), Table(rows)])
