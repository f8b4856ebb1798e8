"""`workshop choose`: reading what learners wrote in private, and choosing what to project."""

from collections.abc import Callable, Iterable, Iterator

from cvtutor.errors import InputError
from cvtutor.render.blocks import Block, Remark
from cvtutor.text import shorten
from cvtutor.workshop.folder.layout import Folder
from cvtutor.workshop.report.room import REHEARSAL_NOTICE, RoomReader
from cvtutor.workshop.watch import writings
from cvtutor.workshop.watch.writings import Writing

_PROMPT = "Type numbers to show or hide texts, Enter to check for more, or q to quit: "


def choose_by_dialogue(
    folder: Folder, say: Callable[[Iterable[Block]], object], ask: Callable[[str], str]
) -> None:
    """List the texts and let the instructor choose. Each text keeps its number as more arrive."""
    reader = RoomReader(folder)
    numbers: dict[str, str] = {}  # by key
    say([Remark(REHEARSAL_NOTICE if folder.config.rehearsal else "")])
    ask("This lists what learners wrote. Press Enter when this window is not projected: ")
    while True:
        room, keys = reader.read(), writings.chosen_keys(folder)
        for writing in (*writings.on_offer(room), *writings.chosen(room, keys)):
            if writing.key not in numbers:
                numbers[writing.key] = str(len(numbers) + 1)
                say(_entry(numbers[writing.key], writing))
        projected = ", ".join(numbers[key] for key in keys if key in numbers) or "none"
        say(
            [
                Remark(
                    f"Shown on the projector: {projected}."
                    if numbers
                    else "Nobody has written anything yet."
                )
            ]
        )
        try:
            typed = ask(_PROMPT).lower().replace(",", " ").split()
        except InputError:  # the input has ended, and every choice is already saved
            return
        if typed in (["q"], ["quit"]):
            return
        if unknown := [word for word in typed if word not in numbers.values()]:
            say([Remark(f"There is no number {shorten(unknown[0])}, so nothing was changed.")])
        elif typed:
            by_number = {number: key for key, number in numbers.items()}
            toggled, keys = [by_number[word] for word in typed], writings.chosen_keys(folder)
            both = dict.fromkeys([*keys, *toggled])
            writings.choose(folder, [key for key in both if (key in keys) != (key in toggled)])


def _entry(number: str, writing: Writing) -> Iterator[Block]:
    yield Remark(f"== {number} ==" + (f" {writing.marked.score}" if writing.marked else ""))
    yield from writing.quotes()
