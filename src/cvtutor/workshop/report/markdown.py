"""The report as Markdown."""

from collections.abc import Iterator
from itertools import groupby

from cvtutor.claims import CRITERIA
from cvtutor.lesson.content.pages import SKIPPED
from cvtutor.render.blocks import Block, Prose, Quote, Remark, Table
from cvtutor.render.markdown import as_markdown
from cvtutor.text import markdown_literal
from cvtutor.workshop.folder.accounts import account_name
from cvtutor.workshop.folder.agenda import Agenda
from cvtutor.workshop.report import wording
from cvtutor.workshop.report.learners import Learner, MarkedRewrite
from cvtutor.workshop.report.quiz import score
from cvtutor.workshop.report.room import REHEARSAL_NOTICE, Room


def markdown(room: Room) -> str:
    return as_markdown(_blocks(room)) + "\n"


def _blocks(room: Room) -> Iterator[Block]:
    agenda = room.agenda
    yield Prose("# Workshop report")
    if room.rehearsal:
        yield Prose(f"**{REHEARSAL_NOTICE}**")
    yield Remark(
        f"{wording.headcount(room)}." if room.learners else "Nobody has handed anything in."
    )
    if room.learners and agenda.closing_quiz:
        yield Prose(f"## What the room learned{' (made up)' * room.rehearsal}")
        yield from wording.quiz(room)
    if room.problems:
        yield from (Prose("## Files with problems"), wording.problems(room))
    if room.unfinished:
        rows = (
            [who.name, agenda.heading(who.step), ", ".join(map(agenda.number, who.steps_left))]
            for who in room.unfinished
        )
        yield from (Prose("## Not finished"), Table([["Learner", "Now at", "Steps left"], *rows]))
    if tallies := [tally for tally in room.asked if tally.voters]:
        yield Prose("## Predictions")
    for step, in_step in groupby(tallies, key=lambda tally: tally.key[0]):
        yield Prose(f"### {markdown_literal(agenda.heading(step))}")
        for tally in in_step:
            yield from wording.votes(tally, room)
    if room.paired:
        yield from (Prose("## Rewrites, before and after the lesson"), *wording.criteria(room))
    if room.cards:
        yield Prose("## Closing cards")
        yield from (Quote("", card) for card in room.cards)
    if room.learners:
        yield Prose("## Learners")
    for learner in room.learners:
        yield from _learner(learner, agenda)


def _learner(learner: Learner, agenda: Agenda) -> Iterator[Block]:
    yield Prose(f"### {markdown_literal(learner.name)}")
    steps, account = len(agenda.required), account_name(learner.account)
    yield Remark(
        f"Finished {steps - len(learner.steps_left)} of {steps} steps. The file is {learner.file}"
        + (f", which belongs to {account}." if account else ".")
    )
    if any(quizzes := (learner.quiz.start, learner.quiz.end)):
        start, end = (f"{score(p)} of {len(p)}" if p else "not taken" for p in quizzes)
        yield Remark(f"First quiz: {start}. Last quiz: {end}.")
    rows = [
        [
            agenda.number(step),
            first.question,
            first.answer or SKIPPED,
            (second and second.answer) or "",
        ]
        for (step, _), (first, second) in learner.predictions.items()
        if not first.form
    ]
    if rows:
        yield Table([["Step", "Question", "First answer", "Second answer"], *rows])
    if learner.before:
        yield _attempt("Before the lesson", learner.before)
    if not learner.rewrites:
        yield Remark("This learner wrote no rewrite after the lesson.")
    elif len(learner.rewrites) == 1:
        yield _attempt("After the lesson", learner.rewrites[0])
    else:
        yield _attempt("First rewrite", learner.rewrites[0])
        yield _attempt(f"Latest of {len(learner.rewrites)} rewrites", learner.rewrites[-1])
    for shared in learner.shared:
        yield Quote(f"The learner shared their own {shared.kind}:", shared.text)


def _attempt(label: str, attempt: MarkedRewrite) -> Quote:
    sentences = [f"{label}: {attempt.score}."]
    for heading, verdicts, wanted in (
        ("Missed", attempt.criteria, "missed"),
        ("Not judged by the coach", attempt.criteria, "unsure"),
        ("Judged by the learner as met", attempt.overruled, "met"),
        ("Judged by the learner as missed", attempt.overruled, "missed"),
    ):
        if points := [CRITERIA.get(name, name) for name, v in verdicts.items() if v == wanted]:
            sentences.append(f"{heading}: {'; '.join(points)}.")
    return Quote(" ".join(sentences), attempt.text)
