"""Pages on which the learner types a report, finds one in a file, or picks one from a list."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cvtutor.answers.records import Prediction, Report
from cvtutor.auditing.paragraph import paragraph
from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import ExampleReport, OpenReport, PasteReport, PickReport, Write
from cvtutor.lesson.own_runs import latest_findings
from cvtutor.lesson.screens.base import Fields, P, PageScreen, chosen
from cvtutor.lesson.screens.questions import SourceChoiceScreen
from cvtutor.lesson.screens.slow import SlowScreen, typed_path
from cvtutor.lesson.view import Body, Field, Move, Options, Place, Turn
from cvtutor.numerals import parse_count
from cvtutor.render.blocks import Block, Prose, Quote
from cvtutor.text import counted, shorten

if TYPE_CHECKING:
    from cvtutor.claims import Finding

_MOST_OFFERED = 99


class SourceScreen(PageScreen[P]):
    """A page that saves the report on which the learner will work."""

    def adopt(self, text: str, rows: int | None = None, bank_id: str | None = None) -> Move:
        kept = self.keep(Report(**self.stamp, text=text, rows=rows, bank_id=bank_id))
        return Turn.NEXT if kept or bank_id else Turn.STAY

    def caption(self) -> str:
        report = self.answers.latest(Report, self.step.id)
        return f"Press Enter to keep the report that you chose: {report.text}" if report else ""

    def options(self, question: str, options: Sequence[str]) -> Options:
        return Options(question, options, required=not self.answers.latest(Report, self.step.id))


class PickSourceScreen(SourceChoiceScreen):
    def offers(self, choice: str) -> bool:
        found = latest_findings(self.answers)
        return choice != "paragraph" or bool(found and paragraph(found))

    def take(self, choice: str) -> None:
        if choice == "paragraph" and (found := latest_findings(self.answers)):
            text = paragraph(found)[: self.longest]
            self.keep(Report(**self.stamp, text=text, rows=found.design.rows or None))


class ExampleScreen(SourceScreen[ExampleReport]):
    """Offers each paragraph of the instructor's report. Enter alone takes the first."""

    def applies(self) -> bool:
        return bool(self._passages())

    def body(self) -> Body:
        passages = self._passages()
        blocks: list[Block] = [Prose(self.page.text), Quote("", passages[0])]
        others = (shorten(other, 200) for other in passages[1:])
        options = ["The report above", *others, "A report of my own"]
        ask = Options("Which report will you rewrite?", options, required=False)
        caption = self.caption() or "Press Enter to take the report above."
        return Body(blocks, ask=ask, enter="pick", caption=caption)

    def submit(self, fields: Fields) -> Move:
        passages = self._passages()
        index = chosen(fields, [*passages, "own"])
        if index == len(passages):
            return Turn.NEXT
        if index is not None or not self.answers.latest(Report, self.step.id):
            self.adopt(passages[index or 0])
            settled = self.stamp | {"page": self.page.instead_of}
            answer = "My instructor's"
            self.keep(
                Prediction(**settled, question="Whose report?", answer=answer, choice=self.page.id)
            )
        return Place(self.step.id, next(p.id for p in self.step.pages if isinstance(p, Write)))

    def _passages(self) -> list[str]:
        report = self.session.workshop and self.session.workshop.example_report
        return report.split("\n\n") if report else []


class PasteScreen(SourceScreen[PasteReport]):
    def body(self) -> Body:
        fields = [
            Field("text", "Your sentence", tall=True),
            Field("rows", "Rows in your data set", "if you know"),
        ]
        ask = self.form("What did you write?", fields, required=not self.caption())
        return Body([Prose(self.page.text)], ask=ask, caption=self.caption())

    def submit(self, fields: Fields) -> Move:
        text, typed_rows = fields.get("text", "").strip(), fields.get("rows", "").strip()
        if not text:
            return Turn.NEXT
        with InputError.about("rows"):
            rows = parse_count(typed_rows) if typed_rows else None
        if rows is not None and not 2 <= rows <= 10**12:
            raise InputError("The number of rows must be from 2 to a trillion.", field="rows")
        return self.adopt(text, rows)


class BankScreen(SourceScreen[PickReport]):
    def body(self) -> Body:
        bank = content.reports().bank
        ask = self.options("Which report will you rewrite?", [report.field for report in bank])
        ask = ask._replace(details=[report.text for report in bank])
        return Body([Prose(self.page.text)], ask=ask, enter="pick", caption=self.caption())

    def submit(self, fields: Fields) -> Move:
        bank = content.reports().bank
        index = chosen(fields, bank)
        if index is None:
            return Turn.NEXT
        return self.adopt(bank[index].text, bank[index].rows, bank[index].id)


class OpenScreen(SourceScreen[OpenReport], SlowScreen[OpenReport]):
    _found: Sequence["Finding"] = ()
    _unreadable = 0

    def body(self) -> Body:
        if not self._found:
            field = Field("path", "File or folder", "report.md", is_path=True)
            ask = self.form("Where is your report?", [field], required=not self.caption())
            return Body([Prose(self.page.text)], ask=ask, enter="scan", progress=self.progress)
        options = [f"{found.label}, {found.place}: {found.sentence}" for found in self._found]
        unread = counted(self._unreadable, "file")
        caption = f"{unread} could not be read. The command cvtutor scan says why."
        return Body(
            ask=self.options("Which sentence will you rewrite?", options),
            enter="pick",
            caption=caption if self._unreadable else self.caption(),
        )

    def submit(self, fields: Fields) -> Move:
        if self._found:
            index = chosen(fields, self._found)
            if index is None:
                return Turn.NEXT
            return self.adopt(self._found[index].sentence[: self.longest])
        if not (path := typed_path(fields.get("path", ""))):
            return Turn.NEXT
        return self.compute("Scanning", lambda: self._scan(path), self._offer)

    def _scan(self, path: str) -> Sequence["Finding"]:
        from cvtutor import claims

        scan = claims.scan_paths([path])
        if not scan.findings:
            nothing = f"No sentence about a cross-validated score was found in {path}."
            raise InputError(scan.problems[0] if scan.problems else nothing)
        self._unreadable = len(scan.problems)
        return sorted(scan.findings, key=lambda found: found.verdict)  # the worst come first

    def _offer(self, findings: Sequence["Finding"]) -> None:
        self._found = findings[:_MOST_OFFERED]
        self.draft({})
