"""What an instructor wants from one hand-in, worked out once when its file is read."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from cvtutor.answers.history import Answers
from cvtutor.answers.names import display_name, learner_name
from cvtutor.answers.records import (
    Calculation,
    Note,
    Prediction,
    Record,
    Report,
    Rewrite,
    Run,
    Sharing,
    Shown,
    Verdict,
)
from cvtutor.auditing.findings import Findings
from cvtutor.auditing.wording import quotable
from cvtutor.claims import CRITERIA
from cvtutor.lesson import content
from cvtutor.lesson.recap import guesses_that_count
from cvtutor.render.spoken import passages
from cvtutor.studies.own_data.spec import STUDY as OWN_DATA
from cvtutor.workshop.folder.agenda import Agenda, Poll, rewrite_steps
from cvtutor.workshop.report.quiz import Papers, papers

MADE_UP = "made-up"  # begins the name of each learner in a rehearsal, and the id of each answer
STAGES = ("before", "first", "latest")  # the attributes of a `Learner` that hold a rewrite


class MarkedRewrite(NamedTuple):
    """The counts use the coach's verdicts, so that before and after are comparable."""

    text: str
    criteria: dict[str, Verdict]
    overruled: dict[str, Verdict]  # where the learner disagreed

    @property
    def met(self) -> int:
        return list(self.criteria.values()).count("met")

    @property
    def score(self) -> str:
        return f"{self.met} of {len(CRITERIA)} met"


class SharedText(NamedTuple):
    """Something of the learner's own, which they chose to hand in."""

    step: str
    kind: str
    text: str


class Guesses(NamedTuple):
    """What a learner said of one question before seeing its answer."""

    first: Prediction  # a skip, if there is nothing else
    second: Prediction | None  # the latest, if they answered again


class Vote(NamedTuple):
    first: int  # an index into the poll's options
    second: int | None  # the latest, if they voted again


@dataclass(frozen=True)
class Learner:
    name: str  # with the capital letters that they typed
    key: str  # the name as stored, which is the same however it was typed
    file: str
    account: int  # who owns the file
    step: str  # in the lab or the lesson
    lesson_rank: tuple[int, int]
    steps_left: list[str]
    predictions: dict[tuple[str, str], Guesses]  # by step and page
    votes: dict[Poll, Vote]
    seen: set[Poll]  # whose answers have been on their screen
    quiz: Papers
    before: MarkedRewrite | None
    rewrites: list[MarkedRewrite]
    card: str
    shared: list[SharedText]
    updated: datetime | None
    record_ids: frozenset[str] = field(repr=False)
    progress: tuple[int, int, int]  # greater in the later of two hand-ins from one learner
    refusal: str | None  # the id of the record that turned sharing off, if it still is

    @property
    def first(self) -> MarkedRewrite | None:
        return self.rewrites[0] if self.rewrites else None

    @property
    def latest(self) -> MarkedRewrite | None:
        return self.rewrites[-1] if self.rewrites else None

    @property
    def is_made_up(self) -> bool:
        return any(record_id.startswith(MADE_UP) for record_id in self.record_ids)

    def without_private(self) -> "Learner":
        public = {key: made for key, made in self.predictions.items() if not made.first.private}
        return replace(self, shared=[], predictions=public)


def digest(handed_in: Answers, agenda: Agenda, file: str, account: int) -> Learner:
    answers = handed_in.hand_in(handed_in.audience)  # it may be a whole export, sent by mistake
    position, records = answers.position, answers.records
    predictions = _predictions(answers)
    finished, shown = answers.finished_steps(), {(r.step, r.page) for r in answers.all(Shown)}
    before_step, after_step = rewrite_steps()
    card = answers.latest(Note)
    saved = (item for item in (*records[-1:], position) if item)
    newest = max(saved, key=lambda item: item.recency, default=None)
    sharing = answers.latest(Sharing)
    known = position and position.step in content.every_step()
    return Learner(
        name=display_name(answers.name),
        key=learner_name(answers.learner),
        file=file,
        account=account,
        step=position.step if position and known else agenda.route[0],
        lesson_rank=agenda.rank(*position.lesson) if position else (0, 0),
        steps_left=[step for step in agenda.required if step not in finished],
        predictions=predictions,
        votes={poll: v for poll in agenda.polls if (v := _vote(poll, predictions.get(poll.key)))},
        seen={poll for poll in agenda.polls if poll.key in shown or poll.step.id in finished},
        quiz=papers(answers, agenda),
        before=next(iter(_attempts(answers, before_step)), None),
        rewrites=_attempts(answers, after_step),
        card=card.text if card and not card.private else "",
        shared=[text for record in records if record.private and (text := _shared(record))],
        updated=newest.at if newest else None,
        record_ids=frozenset(record.id for record in records),
        # Private answers come and go with sharing. The rest only grow, and need no clock.
        progress=(
            sum(not r.private for r in records),
            len(records),
            newest.recency if newest else 0,
        ),
        refusal=sharing.id if sharing and not sharing.shared else None,
    )


def _predictions(answers: Answers) -> dict[tuple[str, str], Guesses]:
    return {
        key: Guesses(first, later[-1] if later else None)
        for key, (first, *later) in guesses_that_count(answers.all(Prediction)).items()
    }


def _vote(poll: Poll, guesses: Guesses | None) -> Vote | None:
    if guesses is None or (first := poll.option_of(guesses.first)) is None:
        return None
    return Vote(first, poll.option_of(guesses.second) if guesses.second else None)


def _shared(record: Record) -> SharedText | None:
    match record:
        case Report() | Rewrite():
            text = record.text
        case Calculation():
            text = record.summary
        case Run(study=OWN_DATA.name):
            score = quotable(Findings(record.result))
            text = "\n".join(passage for block in score for passage in passages(block))
        case _:
            return None
    return SharedText(record.step, type(record).__name__.lower(), text)


def _attempts(answers: Answers, step: str) -> list[MarkedRewrite]:
    return [
        MarkedRewrite(
            rewrite.text,
            rewrite.criteria,
            {k: v for k, v in answers.overruled(rewrite).items() if v != rewrite.criteria.get(k)},
        )
        for rewrite in answers.all(Rewrite, step)
    ]
