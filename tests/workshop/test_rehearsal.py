import io
import shutil

import pytest

from cvtutor.answers.records import Run
from cvtutor.errors import InputError
from cvtutor.workshop.folder.holds import Holder
from cvtutor.workshop.folder.preparing import prepare
from cvtutor.workshop.report.data import document, write_csv
from cvtutor.workshop.report.markdown import markdown
from cvtutor.workshop.watch.rehearsal import MadeUpClass
from tests.workshop.helpers import command, names, poll, read


@pytest.fixture
def rehearsal(tmp_path):
    return prepare(tmp_path / "rehearsal", rehearsal=True)


def test_the_class_finishes_without_results_and_is_labelled_in_every_form(rehearsal):
    MadeUpClass(rehearsal, 5).finish()
    made_up = MadeUpClass(rehearsal, 2)
    made_up.finish()
    room = read(rehearsal)
    assert names(room) == ["made-up 01", "made-up 02"]
    assert not room.unfinished and len(room.cards) == len(room.paired) == 2
    assert not any(learner.answers.all(Run) for learner in made_up.learners)
    write_csv(room, file := io.StringIO())
    assert document(room)["rehearsal"] and "class is made up" in markdown(room)
    assert "What the room learned (made up)" in markdown(room)
    assert '"made-up card"' in file.getvalue()


def test_the_class_waits_at_a_hold_and_votes_again(rehearsal):
    made_up, holder = MadeUpClass(rehearsal, 6), Holder(rehearsal)
    holder.hold("correlation", "guess")
    made_up.finish()
    room = read(rehearsal)
    assert len(room.whereabouts["correlation"]) == 6
    assert room.tallies[poll("correlation.guess")].voted_again == 6
    holder.release_all()
    made_up.finish()
    assert not read(rehearsal).unfinished


def test_a_rehearsal_never_mixes_with_a_real_workshop(folder, rehearsal):
    with pytest.raises(InputError, match="holds a real workshop"):
        prepare(folder.path, rehearsal=True)
    with pytest.raises(InputError, match="holds a rehearsal"):
        prepare(rehearsal.path)
    MadeUpClass(rehearsal, 1).finish()
    shutil.copy(next(rehearsal.hand_ins.iterdir()), folder.received)
    room = read(folder)
    assert not room.learners and [problem.kind for problem in room.problems] == ["made up"]


def test_without_a_terminal_it_prints_the_finished_class(tmp_path):
    result = command("workshop", "rehearse", tmp_path / "new", "--learners", "3", "--plan", "short")
    assert result.stdout.startswith("This is a rehearsal")
    assert "3 learners, 3 finished" in result.stdout
