"""A summary of one learner's hand-in, computed once when its file is read."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from msgspec import structs

from cvtutor.answers.history import Answers
from cvtutor.answers.names import display_name, learner_name
from cvtutor.answers.records import (
    Calculation,
    Finished,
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
from cvtutor.lesson import content
from cvtutor.lesson.recap import guesses_that_count
from cvtutor.render.feedback import standing
from cvtutor.workshop.folder.agenda import AFTER_STEP, BEFORE_STEP, Agenda, Poll, QuestionKey
from cvtutor.workshop.report.quiz import QuizAttempts, quiz_attempts

MADE_UP = "made-up"  # begins the name of each learner in a rehearsal, and the id of each answer
STAGES = ("before", "first", "latest")  # the attributes of a `Learner` that hold a rewrite


class MarkedRewrite(NamedTuple):
    """A rewrite with its verdicts. Counts use the coach's, so that all stages are judged alike."""

    text: str
    criteria: dict[str, Verdict]  # the coach's verdicts
    overruled: dict[str, Verdict]  # the learner's own verdicts, where they differ

    @property
    def met(self) -> int:
        return list(self.criteria.values()).count("met")

    @property
    def score(self) -> str:
        """The coach's verdicts in a few words."""
        return standing(self.criteria)


class SharedText(NamedTuple):
    """A piece of the learner's own work that they chose to share."""

    step: str
    kind: str
    text: str


class Guesses(NamedTuple):
    """What a learner answered to one question before they saw its answer."""

    first: Prediction  # a skip, if they gave no answer
    second: Prediction | None  # the latest, if they answered again


class Progress(NamedTuple):
    """A sort key that is greater for the later of two hand-ins from one learner."""

    public_records: int  # these only ever grow, so they can be trusted more than a clock
    records: int
    recency: int


@dataclass(frozen=True)
class Learner:
    """What the report and the projector need from one hand-in."""

    name: str  # with the capital letters that they typed
    key: str  # the name as stored, which is the same however it was typed
    file: str
    account: int  # who owns the file
    step: str  # in the lab or the lesson
    lesson_rank: tuple[int, int]
    steps_left: list[str]
    predictions: dict[QuestionKey, Guesses]
    shown: set[QuestionKey]  # the questions whose answers have been on their screen
    finished: set[str]
    quiz: QuizAttempts
    before: MarkedRewrite | None
    rewrites: list[MarkedRewrite]
    card: str
    shared: list[SharedText]
    updated: datetime | None
    record_ids: frozenset[str] = field(repr=False)
    progress: Progress
    refusal: str | None  # the id of the record that turned sharing off, if it is still off

    @property
    def first(self) -> MarkedRewrite | None:
        return self.rewrites[0] if self.rewrites else None

    @property
    def latest(self) -> MarkedRewrite | None:
        return self.rewrites[-1] if self.rewrites else None

    @property
    def is_made_up(self) -> bool:
        return any(record_id.startswith(MADE_UP) for record_id in self.record_ids)

    def has_seen(self, poll: Poll) -> bool:
        """Return whether the learner has seen this question's answer, or has passed its step."""
        return poll.key in self.shown or poll.step.id in self.finished

    def without_private(self) -> "Learner":
        public = {key: made for key, made in self.predictions.items() if not made.first.private}
        return replace(self, shared=[], predictions=public)


def summarise(handed_in: Answers, agenda: Agenda, file: str, account: int) -> Learner:
    """Summarise a hand-in. If it is a complete export, sent by mistake, private work is ignored."""
    answers = handed_in.hand_in(handed_in.audience)
    position, records = answers.position, answers.records
    guesses = answers.all(Prediction)
    finished = {record.step for record in answers.all(Finished)}
    attempts = _attempts(answers)
    card = next((note for note in reversed(answers.all(Note)) if not note.private), None)
    saved = (item for item in (*records[-1:], position) if item)
    newest = max(saved, key=lambda item: item.recency, default=None)
    sharing = answers.latest(Sharing)
    private = [record for record in records if record.private]
    known = position and (position.step in agenda.route or position.step in content.every_step())
    return Learner(
        name=display_name(answers.name),
        key=learner_name(answers.learner),
        file=file,
        account=account,
        step=position.step if position and known else agenda.route[0],
        lesson_rank=agenda.rank(*position.lesson) if position else (0, 0),
        steps_left=[step for step in agenda.required if step not in finished],
        predictions={
            key: Guesses(first, later[-1] if later else None)
            for key, (first, *later) in guesses_that_count(guesses).items()
        },
        shown={(record.step, record.page) for record in answers.all(Shown)},
        finished=finished,
        quiz=quiz_attempts(
            structs.replace(answers, records=[g for g in guesses if g.form]), agenda
        ),
        before=next(iter(attempts[BEFORE_STEP]), None),
        rewrites=attempts[AFTER_STEP],
        card=card.text if card else "",
        shared=[text for record in private if (text := _shared(record))],
        updated=newest.at if newest else None,
        record_ids=frozenset([record.id for record in records]),
        progress=Progress(
            len(records) - len(private), len(records), newest.recency if newest else 0
        ),
        refusal=sharing.id if sharing and not sharing.shared else None,
    )


def _attempts(answers: Answers) -> dict[str, list[MarkedRewrite]]:
    """Return the learner's rewrites by step, oldest first."""
    attempts, own_verdicts = defaultdict(list), answers.own_verdicts()
    for rewrite in answers.all(Rewrite):
        own = own_verdicts.get(rewrite.id, {}).items()
        differing = {
            name: verdict for name, verdict in own if verdict != rewrite.criteria.get(name)
        }
        attempts[rewrite.step].append(MarkedRewrite(rewrite.text, rewrite.criteria, differing))
    return attempts


def _shared(record: Record) -> SharedText | None:
    match record:
        case Report() | Rewrite():
            text = record.text
        case Calculation():
            text = record.summary
        case Run(study="own-data"):
            text = _own_data_score(record)
        case _:
            return None
    return SharedText(record.step, type(record).__name__.lower(), text)


def _own_data_score(run: Run) -> str:
    # These are slow to import, and most hand-ins share nothing.
    from cvtutor.auditing.wording import quotable
    from cvtutor.render.spoken import passages
    from cvtutor.studies.own_data.stored import findings_of

    return "\n".join(
        text for block in quotable(findings_of(run.result)) for text in passages(block)
    )
