"""The totals for a whole workshop, and the reader that keeps them up to date."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

from cvtutor.claims import CRITERIA
from cvtutor.errors import InputError
from cvtutor.workshop.folder.agenda import Agenda, Poll, QuestionKey
from cvtutor.workshop.folder.layout import Folder
from cvtutor.workshop.report.hand_ins import HandIns, Problem, Reading
from cvtutor.workshop.report.learners import STAGES, Guesses, Learner
from cvtutor.workshop.report.quiz import QuizOutcome, outcome
from cvtutor.workshop.report.roster import roster
from cvtutor.workshop.report.votes import VoteCount, count_as_stored, count_for_projector

REHEARSAL_NOTICE = "This is a rehearsal. The class is made up, and so are its answers."
MOST_QUESTIONS = 200  # the lesson has about 30, but an edited hand-in can invent more


class CriterionCount(NamedTuple):
    """How many learners got one verdict on a criterion, at each stage of their rewriting."""

    criterion: str
    label: str
    before: int
    first: int
    latest: int


@dataclass(frozen=True, eq=False)
class Room:
    """All the learners of a workshop at one moment. Each total is computed when first needed."""

    agenda: Agenda
    learners: Sequence[Learner] = ()
    problems: Sequence[Problem] = ()
    rehearsal: bool = False

    @cached_property
    def whereabouts(self) -> dict[str, list[Learner]]:
        """The learners at each step. Those in the lab or outside the plan are under ""."""
        steps: dict[str, list[Learner]] = {step: [] for step in (*self.agenda.route, "")}
        for learner in self.learners:
            steps.get(learner.step, steps[""]).append(learner)
        return steps

    @cached_property
    def unfinished(self) -> list[Learner]:
        return [learner for learner in self.learners if learner.steps_left]

    @cached_property
    def tallies(self) -> dict[Poll, VoteCount]:
        """The votes on every question of today's lesson, for the projector."""
        return {p: count_for_projector(p, self._guesses.get(p.key, [])) for p in self.agenda.polls}

    @cached_property
    def asked(self) -> list[VoteCount]:
        """The votes on the questions that learners were really asked, for the report."""
        guesses, steps = self._guesses, self.agenda.plan.steps
        in_plan = [key for key in guesses if key[0] in steps]
        kept = set(sorted(in_plan, key=lambda key: -len(guesses[key]))[:MOST_QUESTIONS])
        in_order = sorted(filter(kept.__contains__, in_plan), key=lambda key: steps.index(key[0]))
        return [count_as_stored(key, guesses[key]) for key in in_order]

    @cached_property
    def current_poll(self) -> Poll | None:
        """The question nearest to the median learner: in their step, or else the last before it."""
        middle = median_low([learner.lesson_rank for learner in self.learners] or [(-1, 0)])
        ranks = {poll: self.agenda.rank(*poll.key) for poll in self.agenda.polls}
        reached = [poll for poll, rank in ranks.items() if rank <= middle]
        in_step = [poll for poll, rank in ranks.items() if rank[0] == middle[0]]
        if in_step and in_step[0] not in reached:
            return in_step[0]
        return reached[-1] if reached else None

    @cached_property
    def quiz(self) -> QuizOutcome | None:
        """The comparison of the two quizzes, or None until somebody has taken both."""
        return outcome([learner.quiz for learner in self.learners], self.agenda)

    @cached_property
    def paired(self) -> list[Learner]:
        """The learners who rewrote the report both before and after the lesson."""
        return [learner for learner in self.learners if learner.before and learner.rewrites]

    def criteria(self, verdict: str) -> list[CriterionCount]:
        """Count, for each criterion, the paired learners to whom the coach gave this verdict."""
        stages = [
            [attempt.criteria for learner in self.paired if (attempt := getattr(learner, stage))]
            for stage in STAGES
        ]
        return [
            CriterionCount(name, label, *(sum(c.get(name) == verdict for c in s) for s in stages))
            for name, label in CRITERIA.items()
        ]

    @cached_property
    def cards(self) -> list[str]:
        """The closing cards in alphabetical order, so that the order reveals no names."""
        return sorted(learner.card for learner in self.learners if learner.card)

    def has_mostly_seen(self, poll: Poll) -> bool:
        """Return whether more than half of the learners have seen this question's answer."""
        return 2 * sum(learner.has_seen(poll) for learner in self.learners) > len(self.learners)

    def waiting_for(self, poll: Poll) -> int:
        """Count the learners who have answered this question and not yet seen its answer."""
        there = self.whereabouts[poll.step.id]
        return sum(poll.key in who.predictions and not who.has_seen(poll) for who in there)

    @cached_property
    def _guesses(self) -> dict[QuestionKey, list[Guesses]]:
        """Everyone's guesses by question, without the quizzes and the private steps."""
        by_question = defaultdict(list)
        for learner in self.learners:
            for key, guesses in learner.predictions.items():
                if not (guesses.first.form or guesses.first.private):
                    by_question[key].append(guesses)
        return dict(by_question)


class RoomReader:
    """Reads a workshop's folder repeatedly. Only the files that have changed are read again."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._hand_ins = folder, HandIns(folder)
        self._readings: list[Reading] = []
        self._room = Room(folder.agenda, rehearsal=folder.config.rehearsal)

    def read(self) -> Room:
        """Return the room. It is the same object as last time if no file has changed."""
        try:
            readings, instructor = self._hand_ins.read(), self._folder.instructor
        except OSError as error:
            raise InputError(f"cannot read {error.filename}: {error.strerror}") from error
        if readings != self._readings:
            rehearsal = self._room.rehearsal
            self._readings = readings
            learners, problems = roster(readings, instructor, rehearsal=rehearsal)
            self._room = Room(self._folder.agenda, learners, problems, rehearsal)
        return self._room
