"""The picture on the welcome page: the product's name beside five folds."""

from cvtutor.render.plots.base import Area, BasePlot
from cvtutor.render.plots.canvas import Canvas, Span
from cvtutor.studies.result import Result

_NAME = (
    "             ▄           ▄             ",
    "▄▀▀▀ █   █  ▀█▀▀ █   █  ▀█▀▀ ▄▀▀▀▄ █▄▀▀",
    "█    ▀▄ ▄▀   █   █   █   █   █   █ █   ",
    "▀▄▄▄  ▀▄▀    ▀▄▄ ▀▄▄▀█   ▀▄▄ ▀▄▄▄▀ █   ",
)
_ASCII_NAME = (
    r"              _         _              ",
    r"  ___ __   __| |_ _   _| |_  ___  _ __ ",
    r" / __|\ \ / /| __| | | | __|/ _ \| '__|",
    r"| (__  \ V / | |_| |_| | |_| (_) | |   ",
    r" \___|  \_/   \__|\__,_|\__|\___/|_|   ",
)
_CV_ENDS = 12  # the column where "cv" ends and "tutor" begins
_FOLDS = 5


class Banner(BasePlot, frozen=True, kw_only=True):
    """It uses no plotext and no result, so the first screen need not wait for either."""

    def tallest(self) -> int:
        return _FOLDS

    def has_data(self, data: Result) -> bool:
        return True

    def draw(self, data: Result, area: Area) -> Canvas:
        canvas = Canvas(area.width, area.height)
        name = _ASCII_NAME if area.ascii_only else _NAME
        for row, line in enumerate(name):
            canvas.write(0, row, line[:_CV_ENDS], "cv")
            canvas.write(_CV_ENDS, row, line[_CV_ENDS:], "text")
        left = len(name[0]) + 5
        pitch = min(6, (area.width - left + 1) // _FOLDS)
        held_out, training = Span("#" if area.ascii_only else "▄", "cv"), Span("▂", "few")
        for row in range(_FOLDS):
            for fold in range(_FOLDS):
                mark, ink = held_out if fold == row else training
                canvas.write(left + fold * pitch, row, mark * (pitch - 1), ink)
        return canvas

    def describe(self, data: Result) -> str:
        return "This is cvtutor, a course on cross-validation."
