"""The full-screen view of a workshop that an instructor projects."""

from collections.abc import Iterator

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.strip import Strip

from cvtutor.frontends.textual import bars
from cvtutor.frontends.textual.terminal.app import TerminalApp
from cvtutor.frontends.textual.typeset import BLANK, Piece
from cvtutor.frontends.textual.watch.joining import joining
from cvtutor.frontends.textual.watch.quiz import quiz
from cvtutor.frontends.textual.watch.room import whereabouts
from cvtutor.frontends.textual.watch.votes import votes
from cvtutor.frontends.textual.watch.writing import cards, rewrites
from cvtutor.frontends.textual.widgets.panel import Panel
from cvtutor.frontends.textual.widgets.scrolling_text import ScrollingText
from cvtutor.text import counted
from cvtutor.workshop.report import wording
from cvtutor.workshop.report.room import REHEARSAL_NOTICE
from cvtutor.workshop.watch.projector import Disclosed, Projector, Tab

_WIDEST = 170
_SECONDS_BETWEEN_BEATS = 1.0
_TABS = {str(number): tab for number, tab in enumerate(Tab, 1)}
_PAGES = {
    Tab.VOTES: votes,
    Tab.ROOM: whereabouts,
    Tab.REWRITES: rewrites,
    Tab.CARDS: cards,
    Tab.QUIZ: quiz,
}


class WatchApp(TerminalApp):
    """Draws the projector's current page, and passes keys to it."""

    TITLE = "cvtutor workshop"

    def __init__(self, projector: Projector, *, ascii_only: bool) -> None:
        super().__init__(ascii_only=ascii_only)
        self.projector = projector
        self._last_key = ""
        self._painted_status: list[Piece] = []
        self._reader = ScrollingText("page")
        self._panels = {name: Panel(name) for name in ("title", "status", "keys")}

    def compose(self) -> ComposeResult:
        yield self._panels["title"]
        yield Container(self._reader, id="middle")
        yield self._panels["status"]
        yield self._panels["keys"]

    def on_mount(self) -> None:
        self._paint()
        self.projector.keep_looking(lambda: self.call_later(self._catch_up))
        self.set_interval(_SECONDS_BETWEEN_BEATS, self._beat)

    def _catch_up(self) -> None:
        self.projector.catch_up()
        self._paint()

    async def take(self, event: events.Key | events.Paste) -> None:
        if isinstance(event, events.Key):
            self.projector.attend()
            self._press(key := event.key.lower())
            self._last_key = key
            self._paint()

    def _beat(self) -> None:
        self.projector.beat()
        if self._painted_status != list(self._status()):
            self._paint()

    def _press(self, key: str) -> None:
        projector, tabs = self.projector, list(Tab)
        match key:
            case "q" if self._last_key != "q" and any(
                map(projector.room.waiting_for, projector.holding.held)
            ):
                projector.notice = (
                    "Learners are waiting at a hold. Press q again to release it and quit."
                )
            case "q":
                self.exit()
            case "tab":
                self._open(tabs[(tabs.index(projector.tab) + 1) % len(tabs)])
            case _ if key in _TABS:
                self._open(_TABS[key])
            case "left" | "right":
                projector.move(1 if key == "right" else -1)
                self._reader.top = 0
            case "up" | "down":
                self._reader.slide(1 if key == "down" else -1)
            case "pageup" | "pagedown":
                self._reader.turn(1 if key == "pagedown" else -1)
            case "h":
                projector.toggle_hold()
            case "r":
                projector.release()
            case "a":
                projector.toggle(Disclosed.ANSWER)
            case "v":
                projector.toggle(Disclosed.VOTES)
            case "j":
                projector.toggle_joining()
                self._reader.top = 0
            case "f":
                projector.follow()
            case "n":
                projector.names = not projector.names
                self._open(Tab.ROOM)
            case "t":
                self.switch_theme()

    def _open(self, tab: Tab) -> None:
        self.projector.open(tab)
        self._reader.top = 0

    def _paint(self) -> None:
        width, indent = self.column(_WIDEST)
        self._painted_status = list(self._status())
        status = [line for p in self._painted_status for line in self.type.wrap([p], width)[:2]]
        keys = bars.footer([*self._wanted_keys(), ("t", "theme"), ("q", "quit")], width, self.type)
        frame = {"title": [self._title(width)], "status": status, "keys": [keys]}
        for name, lines in frame.items():
            self._panels[name].paint_to_fit([indent + line for line in lines])
        height = max(2, self.size.height - 2 - len(status))
        draw = joining if self.projector.shows_joining else _PAGES[self.projector.tab]
        page = draw(self.projector, max(20, width), height - 1, self.type)
        page = page if len(page) == height else [BLANK, *page]
        self._reader.styles.margin = (0, 0, 0, indent.cell_length)
        self._reader.show(page, height, self.type)

    def _title(self, width: int) -> Strip:
        projector, room = self.projector, self.projector.room
        tabs = self.type.line(
            *(
                (f" {key} {tab.value} ", "selected" if tab is projector.tab else "faint")
                for key, tab in _TABS.items()
            )
        )
        longest_first = (wording.headcount(room), counted(len(room.learners), "learner"))
        fitting = (text for text in longest_first if tabs.cell_length + len(text) < width)
        headcount = next(fitting, f"{len(room.learners):,}")
        return self.type.spread(tabs, self.type.line((headcount, "strong")), width)

    def _status(self) -> Iterator[Piece]:
        projector = self.projector
        if trouble := projector.warning or projector.notice or projector.trouble:
            yield trouble, "miss"
        holds = [
            projector.step_of(poll) + (f" ({waiting:,} waiting)" if waiting else "")
            for poll in projector.holding.held
            for waiting in [projector.room.waiting_for(poll)]
        ]
        if holds:
            yield f"Holding {', '.join(holds)}", "key"
        if projector.room.rehearsal:
            yield REHEARSAL_NOTICE, "notice"

    def _wanted_keys(self) -> Iterator[bars.Key]:
        projector = self.projector
        tab = None if projector.shows_joining else projector.tab
        if projector.poll or projector.tab is not Tab.VOTES:
            yield "j", "join" if tab else "back"
        if tab is Tab.VOTES:
            yield "v", "hide" if projector.disclosed >= Disclosed.VOTES else "votes"
            yield "a", "hide answer" if projector.disclosed is Disclosed.ANSWER else "answer"
            if projector.poll in projector.holding.held:
                yield "r", "release"
            elif projector.poll and projector.poll.can_be_held:
                yield "h", "hold"
        if projector.tab is Tab.VOTES:
            if not projector.follows_room:
                yield "f", "follow"
            yield "←→", "question"
        elif tab is Tab.REWRITES and projector.rewrites:
            yield "←→", "another"
            yield "a", "hide marks" if projector.shows_marks else "coach's marks"
        elif tab is Tab.ROOM:
            yield "n", "hide names" if projector.names else "names"
        elif tab is Tab.QUIZ:
            yield "v", "hide" if projector.shows_quiz else "results"
        yield "1-5", "view"
