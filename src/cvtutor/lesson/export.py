"""Everything that a learner has saved, as Markdown.

Questions, answers and figures come from the saved records. Today's lesson supplies only titles
and labels, so answers to pages that have changed or gone are exported too.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC

from cvtutor import claims, studies
from cvtutor.answers.history import Answers
from cvtutor.answers.records import (
    Calculation,
    Draft,
    Note,
    PlanChoice,
    Prediction,
    Record,
    Report,
    Rewrite,
    Run,
    Verdict,
)
from cvtutor.auditing import wording
from cvtutor.lesson import content
from cvtutor.lesson.content.figures import Figure, published
from cvtutor.lesson.content.pages import SKIPPED, Read
from cvtutor.lesson.content.schema import FigureNote
from cvtutor.lesson.finished_report import finished_report
from cvtutor.lesson.recap import guesses
from cvtutor.render.blocks import Block, Check, Checklist, Prose, Quote, Remark, Table
from cvtutor.render.markdown import as_markdown
from cvtutor.studies.export import command
from cvtutor.studies.own_data.spec import STUDY as OWN_DATA
from cvtutor.text import counted, one_line
from cvtutor.text import markdown_literal as literal

_VERDICT_WORDS = {"met": "met", "missed": "missed", "unsure": "not judged"}


def markdown(answers: Answers) -> str:
    """Return the learner's recap: a summary, each step's answers, drafts, and every figure."""
    return as_markdown(_blocks(answers)) + "\n"


def _blocks(answers: Answers) -> Iterator[Block]:
    yield Prose(f"# cvtutor recap: {literal(answers.name)}")
    drafts = answers.open_drafts()
    if not answers.records and not drafts:
        yield Prose("Nothing has been saved yet. Run `cvtutor` to start the lesson.")
        return
    yield from _summary(answers)
    known = content.every_step()
    by_step: dict[str, list[Record]] = {step: [] for step in known}
    for record in answers.records:
        by_step.setdefault(record.step, []).append(record)
    writer = _RecordWriter(answers)
    for step, records in by_step.items():
        if blocks := [block for record in records for block in writer.blocks(record)]:
            yield Prose(f"## {content.title(step) if step in known else step}")
            yield from blocks
    if drafts:
        yield Prose("## Drafts")
    for draft in drafts:
        yield from _draft(draft)
    yield from _all_figures(answers)


def _summary(answers: Answers) -> Iterator[Block]:
    finished = answers.finished_steps()
    if plan := answers.latest(PlanChoice):
        progress = f"{len(finished.intersection(plan.steps))} of {counted(len(plan.steps), 'step')}"
    else:
        progress = counted(len(finished), "step")
    yield Remark(f"You have finished {progress}. The number after ± is one standard error.")
    if report := finished_report(answers):
        yield from (Prose("## Your finished report"), Quote("", report))
    if rows := guesses(answers):
        yield Prose("## First guesses and results")
        yield Table([["Question", "Your guess", "Result"], *rows])
    for step in (content.step(name) for name in content.every_step() if name in finished):
        for page in step.pages:
            if isinstance(page, Read) and page.keepsake:
                yield from (Prose(f"## {page.title}"), Prose(page.text))


class _RecordWriter:
    """Turns one learner's records into blocks."""

    def __init__(self, answers: Answers) -> None:
        self._own_verdicts = answers.own_verdicts()
        self._attempts: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        for rewrite in answers.all(Rewrite):
            numbers = self._attempts[rewrite.step, rewrite.original]
            numbers[rewrite.id] = len(numbers) + 1
        self._rewritten = {original for _, original in self._attempts}

    def blocks(self, record: Record) -> Iterator[Block]:
        match record:
            case Prediction():
                late = " (answered after seeing the result)" if record.hindsight else ""
                answer = literal(record.answer or SKIPPED)
                yield Prose(f"{literal(record.question)} **{answer}**{late}")
            case Run(study=OWN_DATA.name):
                yield from wording.saved_recap(record.result)
            case Run():
                yield from _main_figures(record)
            case Report() if record.text not in self._rewritten:
                yield Quote("The report that you chose:", record.text)
            case Rewrite():
                yield from self._rewrite(record)
            case Calculation():
                given = (f"{name}: {value}" for name, value in record.fields.items() if value)
                yield from (Quote("", "\n".join(given)), Remark(record.summary))
            case Note():
                yield Quote(record.question, record.text)

    def _rewrite(self, rewrite: Rewrite) -> Iterator[Block]:
        numbers = self._attempts[rewrite.step, rewrite.original]
        number = numbers[rewrite.id]
        if number == 1:
            yield Quote("The original:", rewrite.original)
        latest = " (latest)" if 1 < number == len(numbers) else ""
        yield Quote(f"Rewrite {number}{latest}:", rewrite.text)
        own = self._own_verdicts.get(rewrite.id, {})
        yield Checklist(
            [
                Check(_judged(verdict, name in own), claims.CRITERIA.get(name, name), "")
                for name, verdict in (rewrite.criteria | own).items()
            ]
        )


def _judged(verdict: Verdict, by_learner: bool) -> str:
    return _VERDICT_WORDS[verdict] + (" (your own judgement)" if by_learner else "")


def _main_figures(run: Run) -> Iterator[Block]:
    yield Prose(f"```sh\n{one_line(command(run.result))}\n```")
    step = content.step(run.step) if run.step in content.every_step() else None
    kept = step.kept_figures() if step and step.study == run.study else ()
    if names := [name for name in kept if name in run.figures]:
        yield _figure_table(run, names)


def _all_figures(answers: Answers) -> Iterator[Block]:
    """List every saved figure. Several steps can share one run, which is listed once."""
    runs = {
        repr((run.study, run.settings, run.figures)): run
        for run in answers.all(Run)
        if run.study != OWN_DATA.name
    }
    if runs:
        yield Prose("## All the figures of each run")
    for run in runs.values():
        yield Prose(f"### {literal(command(run.result))}")
        yield _figure_table(run, list(run.figures))


def _figure_table(run: Run, names: Sequence[str]) -> Table:
    """Return a row for each figure. One that the study no longer has keeps its stored name."""
    is_known = run.study in studies.STUDIES
    notes = content.study_notes(run.study).figures if is_known else {}
    reference = published(run.result) if is_known else {}
    rows = [["Figure", "This run", "Published"]]
    for name in names:
        note = notes.get(name) or FigureNote(label=name)
        values, errors = (_as_list(stored.get(name)) for stored in (run.figures, run.errors))
        errors += [None] * (len(values) - len(errors))
        cells = (Figure(v, error, note.style).pm for v, error in zip(values, errors, strict=False))
        rows.append([note.label, ", ".join(cells), str(reference.get(name, ""))])
    return Table(rows if reference.keys() & names else [row[:2] for row in rows])


def _as_list(stored: float | list[float | None] | None) -> list[float | None]:
    return list(stored) if isinstance(stored, list) else [stored]


def _draft(draft: Draft) -> Iterator[Block]:
    has_labels = len(draft.fields) > 1
    filled = ((name, text) for name, text in draft.fields.items() if text.strip())
    yield Prose(f"In `{draft.step}`, {draft.at.astimezone(UTC):%Y-%m-%d %H:%M} UTC:")
    yield Quote("", "\n".join(f"{name}: {text}" if has_labels else text for name, text in filled))
