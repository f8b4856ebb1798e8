"""Building hand-ins, and running the command."""

import subprocess

from click.testing import CliRunner

from cvtutor.answers.history import Answers, encode
from cvtutor.answers.records import SENT_FILE, Finished, Note, Position, Prediction, Rewrite
from cvtutor.answers.store import Store
from cvtutor.claims import CRITERIA
from cvtutor.cli.commands import cvtutor
from cvtutor.lesson import content
from cvtutor.lesson.tutor import Tutor
from cvtutor.workshop.folder.agenda import Agenda
from cvtutor.workshop.folder.plans import DEFAULT_PLAN
from cvtutor.workshop.learner.joining import join
from cvtutor.workshop.report.room import RoomReader
from tests.support.terminal import CVTUTOR, environment

AGENDA = Agenda(content.plan(DEFAULT_PLAN))


def run(home, *arguments, typed="", **changes):
    return subprocess.run(
        [CVTUTOR, *map(str, arguments)],
        input=typed,
        env=environment(home, **changes),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )


def command(*arguments, typed=None):
    """In this process. An `InputError` is the result's `exception`."""
    return CliRunner().invoke(cvtutor, list(map(str, arguments)), input=typed)


def vote(choice, step="folds", page="count"):
    return Prediction(step=step, page=page, question="?", answer=choice, choice=choice)


def guess(value):
    return Prediction(
        step="correlation", page="guess", question="?", answer=f"{value:+.2f}", value=value
    )


def rewrite(text, met=(), step="rewrite", **more):
    criteria = {name: "met" if name in met else "missed" for name in CRITERIA}
    return Rewrite(step=step, page="write", original="94%", text=text, criteria=criteria, **more)


def card(text):
    return Note(step="card", page="card", question="?", text=text)


def every_step_finished():
    return [Finished(step=step, page="last") for step in AGENDA.required]


def answers(name, *records, at=("folds", "count")):
    position = Position(step=at[0], page=at[1], lesson=at)
    return Answers(learner=name, position=position, records=list(records))


def send(folder, name, *records, file=None, **where):
    path = folder.received / (file or f"{name}.json")
    path.write_bytes(encode(answers(name, *records, **where).hand_in(SENT_FILE)))
    return path


def read(folder):
    return RoomReader(folder).read()


def names(room):
    return [learner.name for learner in room.learners]


def poll(name):
    return next(poll for poll in AGENDA.polls if poll.name == name)


def lesson(folder, step=None, learner="ann"):
    """In the workshop and past its welcome; or, with no folder, outside any."""
    store, membership = join(folder.path, learner, Replies()) if folder else (Store(learner), None)
    tutor = Tutor(store, step, membership)
    tutor.begin()
    if tutor.view().is_overlay:
        tutor.submit({})
    return tutor


class Replies:
    """Stands in for the learner at the prompt."""

    def __init__(self, *replies):
        self.replies, self.questions = list(replies), []

    def __call__(self, question):
        self.questions.append(question)
        return self.replies.pop(0)
