"""The report as JSON and as CSV. docs/workshop-setup.md describes both."""

import csv
import re
from collections.abc import Iterator
from typing import TextIO

from cvtutor.answers.records import Prediction
from cvtutor.claims import CRITERIA
from cvtutor.lesson.content.pages import SKIPPED
from cvtutor.text import spreadsheet_literal
from cvtutor.workshop.folder.accounts import account_name
from cvtutor.workshop.report.learners import STAGES, Learner, MarkedRewrite
from cvtutor.workshop.report.quiz import LEVEL, QuizOutcome, score
from cvtutor.workshop.report.room import Room
from cvtutor.workshop.report.votes import VoteCount

Object = dict[str, object]


def document(room: Room) -> Object:
    """Return the report as an object for JSON."""
    return {
        "rehearsal": room.rehearsal,
        "plan": [{"id": step, "title": room.agenda.title(step)} for step in room.agenda.plan.steps],
        "quiz": _quiz(room.quiz) if room.quiz else None,
        "learners": [_learner(learner) for learner in room.learners],
        "not_finished": [learner.name for learner in room.unfinished],
        "votes": [_tally(tally) for tally in room.asked],
        "criteria": {
            "learners": len(room.paired),
            **{verdict: _criteria(room, verdict) for verdict in ("met", "unsure")},
        },
        "cards": room.cards,
        "problems": [p._asdict() | {"account": account_name(p.account)} for p in room.problems],
    }


def write_csv(room: Room, file: TextIO) -> None:
    """Write a row for each learner, and then a row with no name for each card and problem."""
    writer = csv.DictWriter(
        file, list(_columns(room)), lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writeheader()
    for row in _rows(room):
        if room.rehearsal:
            row["kind"] = f"made-up {row['kind']}"
        writer.writerow({k: _cell(v) if isinstance(v, str) else v for k, v in row.items()})


def _cell(text: str) -> str:
    """Escape formulas, also after a semicolon, tab or newline, where a spreadsheet may split."""
    return re.sub(r'(?<=[;\t\n])(?=[ "]*[=+@-])', "'", spreadsheet_literal(text))


def _identity(learner: Learner) -> Object:
    return {
        "name": learner.name,
        "account": account_name(learner.account),
        "file": learner.file,
        "updated": learner.updated.isoformat(timespec="seconds") if learner.updated else None,
        "step": learner.step,
        "finished": not learner.steps_left,
    }


def _learner(learner: Learner) -> Object:
    return _identity(learner) | {
        "steps_left": learner.steps_left,
        "predictions": [
            {
                "step": step,
                "page": page,
                "first": _guess(first) if first.answer is not None else None,
                "second": _guess(second) if second else None,
            }
            for (step, page), (first, second) in learner.predictions.items()
        ],
        **{stage: _attempt(getattr(learner, stage)) for stage in STAGES},
        "quiz": _scores(learner),
        "rewrites": len(learner.rewrites),
        "shared": [shared._asdict() for shared in learner.shared],
    }


def _scores(learner: Learner) -> Object:
    swapped, start, end = learner.quiz
    return {
        "start": score(start) if start else None,
        "end": score(end) if end else None,
        "swapped": swapped if start or end else None,
    }


def _quiz(quiz: QuizOutcome) -> Object:
    return quiz._asdict() | {
        "gain": quiz.gain,
        "level": LEVEL,
        "topics": [count._asdict() for count in quiz.topics],
        "misconceptions": [count._asdict() for count in quiz.misconceptions],
        "survived": quiz.survivor.text if quiz.survivor else None,
    }


def _criteria(room: Room, verdict: str) -> Object:
    return {c.criterion: {s: getattr(c, s) for s in STAGES} for c in room.criteria(verdict)}


def _guess(guess: Prediction) -> Object:
    return {"answer": guess.answer, "choice": guess.choice, "value": guess.value}


def _attempt(attempt: MarkedRewrite | None) -> Object | None:
    return {"text": attempt.text, "met": attempt.met} | attempt._asdict() if attempt else None


def _tally(tally: VoteCount) -> Object:
    step, page = tally.key
    return {
        "step": step,
        "page": page,
        "question": tally.question,
        "options": [
            {"text": option.text, "sound": option.sound, "first": one, "second": two}
            for option, one, two in zip(tally.options, tally.first, tally.second, strict=True)
        ],
        "voted_again": tally.voted_again,
        "changed": tally.changed,
        "skipped": tally.skipped,
        "misconception": tally.misconception or None,
    }


def _columns(room: Room) -> Iterator[str]:
    yield from ("name", "kind", "account", "file", "updated", "step", "finished", "steps_left")
    for stage in STAGES:
        yield from (stage, f"{stage}.met", *(f"{stage}.{name}" for name in CRITERIA))
    for column in (".".join(tally.key) for tally in room.asked):
        yield from (column, f"{column}.second")
    yield from ("quiz.start", "quiz.end", "quiz.swapped", "note")


def _rows(room: Room) -> Iterator[Object]:
    yield from (_row(learner, room) for learner in room.learners)
    for card in room.cards:
        yield {"kind": "card", "note": card}
    for problem in room.problems:
        yield {"kind": "problem", "file": problem.file, "note": f"{problem.kind}: {problem.why}"}


def _row(learner: Learner, room: Room) -> Object:
    row = _identity(learner) | {"kind": "learner", "steps_left": " ".join(learner.steps_left)}
    for stage in STAGES:
        if attempt := getattr(learner, stage):
            row |= {stage: attempt.text, f"{stage}.met": attempt.met}
            row |= {f"{stage}.{name}": attempt.criteria.get(name) for name in CRITERIA}
    for tally in room.asked:
        if guesses := learner.predictions.get(tally.key):
            column = ".".join(tally.key)
            first, second = (g and (g.answer if g.value is None else g.value) for g in guesses)
            row |= {column: SKIPPED if first is None else first, f"{column}.second": second}
    return row | {f"quiz.{name}": value for name, value in _scores(learner).items()}
