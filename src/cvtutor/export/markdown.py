"""Everything a learner saved, as a Markdown recap."""

from collections.abc import Iterable, Iterator, Sequence

from cvtutor import claims, studies
from cvtutor.export.recap import findings_of, guesses
from cvtutor.export.runs import command
from cvtutor.lessons import content
from cvtutor.lessons.pages import SKIPPED, Read
from cvtutor.store.answers import Answers
from cvtutor.store.records import Calculation, Note, Prediction, Record, Report, Rewrite, Run
from cvtutor.text import markdown_literal as literal
from cvtutor.text import one_line


def markdown(answers: Answers) -> str:
    return "\n\n".join(_blocks(answers)) + "\n"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [map(literal, header), ["---"] * len(header), *(map(literal, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def quote(text: str) -> str:
    return "\n".join(f"> {literal(line)}" for line in text.split("\n"))


def _blocks(answers: Answers) -> Iterator[str]:
    yield f"# cvtutor recap: {literal(answers.learner)}"
    drafts = answers.open_drafts()
    if not answers.records and not drafts:
        yield "Nothing has been saved yet. Run `cvtutor` to start the lesson."
        return
    outline = content.outline()
    finished = len(answers.finished_steps() & set(outline.lesson))
    yield f"{finished} of {len(outline.lesson)} steps finished. ± is one standard error."
    if rows := guesses(answers):
        yield "## First guesses and results"
        yield table(["Question", "Your guess", "Result"], rows)
    for step in map(content.step, answers.finished_steps().intersection(outline.lesson)):
        for page in step.pages:
            if isinstance(page, Read) and page.keepsake:
                yield f"## {page.title}"
                yield page.text.strip()
    known = outline.every_step()
    for step_id in dict.fromkeys([*known, *(record.step for record in answers.records)]):
        records = [record for record in answers.records if record.step == step_id]
        if blocks := [block for record in records for block in _record(answers, record)]:
            yield f"## {content.step(step_id).title if step_id in known else step_id}"
            yield from blocks
    if drafts:
        yield "## Drafts"
    for draft in drafts:
        yield f"In `{draft.step}`, {draft.at:%Y-%m-%d %H:%M} UTC:"
        named = len(draft.fields) > 1
        yield quote(
            "\n".join(f"{k}: {v}" if named else v for k, v in draft.fields.items() if v.strip())
        )


def _record(answers: Answers, record: Record) -> Iterator[str]:
    match record:
        case Prediction():
            late = " (after seeing the answer)" if record.hindsight else ""
            yield f"{literal(record.question)} **{literal(record.answer or SKIPPED)}**{late}"
        case Run():
            yield from _run(record)
        case Report() if all(r.original != record.text for r in answers.all(Rewrite)):
            yield "The report you chose:"
            yield quote(record.text)
        case Rewrite():
            yield from _rewrite(answers, record)
        case Calculation():
            given = (f"{name}: {value}" for name, value in record.fields.items() if value)
            yield quote("\n".join(given))
            yield literal(record.summary)
        case Note():
            yield literal(record.question)
            yield quote(record.text)


def _run(run: Run) -> Iterator[str]:
    yield f"```sh\n{one_line(command(run.study, run.settings))}\n```"
    if run.study not in studies.STUDIES:
        return
    step = content.step(run.step) if run.step in content.outline().every_step() else None
    header, *rows = findings_of(run).table(step.kept_figures() if step else ())
    yield table(header, rows)


def _rewrite(answers: Answers, rewrite: Rewrite) -> Iterator[str]:
    attempts = [r for r in answers.all(Rewrite, rewrite.step) if r.original == rewrite.original]
    number = attempts.index(rewrite) + 1
    if number == 1:
        yield "The original:"
        yield quote(rewrite.original)
    yield f"Rewrite {number}{' (latest)' if 1 < number == len(attempts) else ''}:"
    yield quote(rewrite.text)
    yield "\n".join(
        f"- {claims.CRITERIA.get(name, literal(name))}: {verdict}"
        + ("" if verdict == rewrite.criteria.get(name) else " (your call)")
        for name, verdict in answers.verdicts(rewrite).items()
    )
