"""Pages of text, which may have a picture above them."""

from typing import TypeVar

from cvtutor.lesson.content.pages import Illustrated, Read
from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.screens.base import PageScreen
from cvtutor.lesson.view import Body, Progress
from cvtutor.render.blocks import Picture, Prose
from cvtutor.studies.result import Result

P = TypeVar("P", bound=Illustrated)


class IllustratedScreen(PageScreen[P]):
    """A page with plots. If they need data, such as images of digits, a tiny run supplies it."""

    _preview: Experiment | None = None

    def enter(self) -> None:
        if not all(plot.has_data(Result()) for plot in self.page.plots):
            self._preview = self.session.preview(self.step, reps=2)

    def pictures(self) -> list[Picture]:
        data = self._preview.data if self._preview else Result()
        return [Picture(self.page.plots, data)] if self.page.plots else []

    def loading(self) -> Progress | None:
        return self._preview.progress() if self._preview and self._preview.running else None


class ReadScreen(IllustratedScreen[Read]):
    def body(self) -> Body:
        return Body([*self.pictures(), Prose(self.page.text)], progress=self.loading())
