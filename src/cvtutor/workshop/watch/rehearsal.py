"""A made-up class that takes the lesson, for an instructor to rehearse with.

The class votes and writes, and the real coach marks its sentences. It runs no experiments, so its
hand-ins contain no results.
"""

import contextlib
import random
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import Any

import msgspec

from cvtutor import claims
from cvtutor.answers.atomic import write_atomically
from cvtutor.answers.history import Answers, encode
from cvtutor.answers.records import (
    Finished,
    Note,
    Position,
    Prediction,
    Record,
    Rewrite,
    Shown,
    Verdict,
)
from cvtutor.lesson import content
from cvtutor.lesson.content.figures import spell
from cvtutor.lesson.content.pages import Card, Choice, Guess, Page, Quiz, Range, Revealing, Write
from cvtutor.lesson.content.schema import Step
from cvtutor.lesson.quiz import as_asked
from cvtutor.render.authored import Content
from cvtutor.workshop.folder.agenda import BEFORE_STEP, Agenda, Poll
from cvtutor.workshop.folder.holds import HoldReader
from cvtutor.workshop.folder.layout import Folder
from cvtutor.workshop.report.learners import MADE_UP

SECONDS_PER_TURN = 1.0
_MOST_TURNS = 1_000
_SOUND_AT_FIRST, _SOUND_AFTER_TALKING = 0.3, 0.65


class Script(Content, frozen=True, kw_only=True):
    """The sentences in rehearsal.toml that made-up learners choose from."""

    before: tuple[str, ...]
    first: tuple[str, ...]
    polished: tuple[str, ...]
    cards: tuple[str, ...]


@cache
def _script() -> Script:
    text = files("cvtutor_exercises").joinpath("rehearsal.toml").read_bytes()
    return msgspec.toml.decode(text, type=Script)


@cache
def _marked(step: str, text: str) -> tuple[str, dict[str, Verdict]]:
    report = content.reports().get(content.step(step).report)
    assert report is not None, "the class rewrites only the lesson's own report"
    marks = claims.review(report.text, report.rows, text).marks
    return report.text, {name: mark.verdict for name, mark in marks.items()}


class MadeUpLearner:
    """Goes through the plan one page at a time, each time that `turns` is advanced."""

    def __init__(self, number: int, agenda: Agenda, holds: HoldReader) -> None:
        self.answers = Answers(learner=f"{MADE_UP} {number:02}", records=[])
        self._random, self._holds = random.Random(number), holds
        self._agenda, self._swaps_forms = agenda, number % 2 == 0
        self.pace = self._random.uniform(0.3, 0.42)  # the chance of moving in any one turn
        self.turns = self._take_lesson()

    def _take_lesson(self) -> Iterator[None]:
        """Answer every page. Yield once on each page, and repeatedly while a hold lasts."""
        for step in map(content.step, (*self._agenda.current_plan.steps, self._agenda.route[-1])):
            for page in step.pages[:1] if step.private else [p for p in step.pages if not p.more]:
                place = (step.id, page.id)
                self.answers.position = Position(step=step.id, page=page.id, lesson=place)
                yield
                if isinstance(page, Revealing):
                    yield from self._wait_and_talk(step, page)
                elif not step.private:
                    self._answer(step, page)
            self._keep(Finished(step=step.id, page=step.pages[-1].id))

    def _wait_and_talk(self, step: Step, page: Revealing) -> Iterator[None]:
        undecided = set(page.reveals)
        while held := [name for name in page.reveals if self._holds.holds(step.id, name)]:
            yield
            for poll in self._agenda.polls:
                is_open = poll.step.id == step.id and poll.page.id in undecided.intersection(held)
                if is_open and self._random.random() < 0.2:
                    undecided.remove(poll.page.id)
                    self._vote(poll, _SOUND_AFTER_TALKING)
        for question in page.reveals:
            self._keep(Shown(step=step.id, page=question))

    def _answer(self, step: Step, page: Page) -> None:
        script, choose = _script(), self._random.choice
        if poll := next(
            (poll for poll in self._agenda.polls if poll.key == (step.id, page.id)), None
        ):
            self._vote(poll, _SOUND_AT_FIRST)
        elif isinstance(page, Quiz):
            self._take_quiz(step, page)
        elif isinstance(page, Write) and step.id == BEFORE_STEP:
            self._write(step, page, choose(script.before))
        elif isinstance(page, Write):
            self._write(step, page, choose(script.first))
            if self._random.random() < 0.6:
                self._write(step, page, choose(script.polished))
        elif isinstance(page, Card):
            text = choose(script.cards)
            self._keep(Note(step=step.id, page=page.id, question=page.question, text=text))

    def _pick(self, options: Sequence[Choice | Range], chance_of_sound: float) -> int:
        is_sound = self._random.random() < chance_of_sound
        fitting = [n for n, option in enumerate(options) if is_sound != bool(option.misconception)]
        return self._random.choice(fitting or range(len(options)))

    def _take_quiz(self, step: Step, page: Quiz) -> None:
        asked = as_asked(page, self._swaps_forms)
        chance = _SOUND_AFTER_TALKING if page.twin in step.needs else _SOUND_AT_FIRST
        choice = asked.choices[self._pick(asked.choices, chance)]
        form = page.twin if self._swaps_forms else step.id
        self._predict(step, page, asked.question, choice.text, choice=choice.id, form=form)

    def _vote(self, poll: Poll, chance_of_sound: float) -> None:
        page, option = poll.page, poll.options[self._pick(poll.options, chance_of_sound)]
        if isinstance(option, Choice):
            self._predict(poll.step, page, page.question, option.text, choice=option.id)
        elif isinstance(page, Guess):
            value = round(option.up_to - 0.05, 2)
            self._predict(poll.step, page, page.question, spell(value, page.scale), value=value)

    def _predict(self, step: Step, page: Page, question: str, answer: str, **more: Any) -> None:
        self._keep(Prediction(step=step.id, page=page.id, question=question, answer=answer, **more))

    def _write(self, step: Step, page: Write, text: str) -> None:
        original, criteria = _marked(step.id, text)
        self._keep(
            Rewrite(step=step.id, page=page.id, original=original, text=text, criteria=criteria)
        )

    def _keep(self, record: Record) -> None:
        self.answers.records.append(msgspec.structs.replace(record, id=f"{MADE_UP}-{record.id}"))


class MadeUpClass:
    """Made-up learners who write hand-ins. They replace any earlier ones in the folder."""

    def __init__(self, folder: Folder, size: int) -> None:
        self._folder, self._random = folder, random.Random(size)
        for earlier in folder.hand_ins.glob(f"{MADE_UP} *.json"):
            earlier.unlink()
        holds = HoldReader(folder)
        self.learners = [
            MadeUpLearner(number, folder.agenda, holds) for number in range(1, size + 1)
        ]

    def take_turn(self, *, everyone: bool = False) -> None:
        for learner in self.learners:
            if everyone or self._random.random() < learner.pace:
                before = len(learner.answers.records), learner.answers.position
                next(learner.turns, None)
                if before != (len(learner.answers.records), learner.answers.position):
                    self.hand_in(learner)

    def finish(self) -> None:
        """Take every learner to the end, or to the first question that is held."""
        for learner in self.learners:
            deque(islice(learner.turns, _MOST_TURNS), maxlen=0)
            self.hand_in(learner)

    def attend(self, dismissed: threading.Event) -> None:
        """Take a turn every second until `dismissed` is set."""
        with contextlib.suppress(OSError):  # the folder has gone, and `watch` will say so
            self.take_turn(everyone=True)
            while not dismissed.wait(SECONDS_PER_TURN):
                self.take_turn()

    def hand_in(self, learner: MadeUpLearner) -> None:
        answers = learner.answers
        write_atomically(self._folder.hand_ins / f"{answers.learner}.json", encode(answers))
