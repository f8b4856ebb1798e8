"""The plot. It is drawn in another thread, and its points appear over a few frames."""

import asyncio
import contextlib
import time

from cvtutor.frontends.textual.typeset import Typesetter
from cvtutor.frontends.textual.widgets.panel import Panel
from cvtutor.render import plots
from cvtutor.render.blocks import Picture

SECONDS_TO_FILL = 1.5  # most runs end too soon to be watched, so their points are animated
SECONDS_BETWEEN_FRAMES = 0.375  # more frames would take a dense plot past 15 kB a second
_FIRST_FRAME = 0.04  # of the points

Scene = tuple[Picture, plots.Area, Typesetter]


class PlotPanel(Panel):
    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.drawing = False
        self._scene: Scene | None = None
        self._new_subject = asyncio.Event()  # the page has turned, or the first points have come

    def show(self, picture: Picture | None, width: int, height: int, type: Typesetter) -> None:
        self.styles.height = height
        scene = picture and (picture, plots.Area(width, height, type.ascii_only), type)
        if scene == self._scene:
            return
        if _subject(scene) != _subject(self._scene):
            self.paint([])
            self._new_subject.set()
        self._scene = scene
        if not self.drawing:
            self.drawing = True
            self.run_worker(self._draw())

    async def _draw(self) -> None:
        while scene := self._scene:
            picture, room, type = scene
            self._new_subject.clear()
            began = time.monotonic()
            filled = min(1.0, _FIRST_FRAME + (began - picture.started) / SECONDS_TO_FILL)
            room = room._replace(filled=filled)
            lines = await asyncio.to_thread(plots.draw, picture.plots, picture.data, room)
            if self._new_subject.is_set():
                continue
            self.paint([type.plot_line(line) for line in lines])
            if filled == 1 and scene is self._scene:
                break
            if filled == 1 and picture.data.finished:  # a dial has turned meanwhile
                continue
            with contextlib.suppress(TimeoutError):
                pause = began + SECONDS_BETWEEN_FRAMES - time.monotonic()
                await asyncio.wait_for(self._new_subject.wait(), pause)
        self.drawing = False


def _subject(scene: Scene | None) -> object:
    return scene and (scene[0].plots, scene[0].data.done > 0, scene[1:])
