import re
import signal

import pytest
from msgspec import structs
from textual import events

from cvtutor.frontends.textual.palette import DARK
from cvtutor.frontends.textual.typeset import Typesetter
from cvtutor.frontends.textual.watch import votes as watch_votes
from cvtutor.frontends.textual.watch.app import WatchApp
from cvtutor.lesson import content
from cvtutor.workshop.folder.preparing import prepare
from cvtutor.workshop.watch.projector import Disclosed, Projector
from cvtutor.workshop.watch.rehearsal import MadeUpClass
from tests.support.terminal import ENTER, Terminal
from tests.workshop.helpers import AGENDA, card, command, guess, poll, read, rewrite, send, vote

MISCONCEPTION = poll("folds.count").page.choice("one").misconception[:25]
REWRITE, CARD = "[@click=x]\x1b[2J 模型 é", "[k=5, n=10]"


@pytest.fixture
def voting(folder):
    send(folder, "annika", vote("one"), rewrite(REWRITE), card(CARD))
    send(folder, "bob", vote("one"), vote("ten"))
    send(folder, "cyrus", vote("one"))
    (folder.received / "annika again.json").write_text("{")
    return folder


def shown(app):
    return "\n".join(line.text for panel in app.query("Panel") for line in panel.lines)


def choose(folder, *lines):
    return command("workshop", "choose", folder.path, typed="\n".join(["", *lines, "q", ""]))


def chosen(folder):
    projector = Projector(folder)
    projector.close()
    return [writing.card or writing.after.text for writing in projector.chosen]


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (200, 60)])
async def test_votes_answers_names_and_texts_all_wait_to_be_asked_for(voting, size):
    async def press(key):
        await app.take(events.Key(key, key))
        return shown(app)

    projector = Projector(voting)
    async with (app := WatchApp(projector, ascii_only=False)).run_test(size=size):
        assert "3 of 3 voted, 1 voted again, 1 changed" in shown(app) and "%" not in shown(app)
        assert f"Step {AGENDA.number('folds')}: {content.title('folds')}" in shown(app)
        assert re.search(r"1st 3 100% ▒+\s.*2nd 2  67% █", await press("v"), re.DOTALL)
        assert MISCONCEPTION not in shown(app) and "✓" not in shown(app)
        assert MISCONCEPTION in await press("a")
        assert "--workshop" in await press("j") and "--plan workshop-90" in shown(app)
        assert "Problems with 1 file" in await press("2") and "annika" not in shown(app)
        assert "click" not in await press("3") and CARD not in await press("4")
        assert "hidden" in await press("5")
        choose(voting, "1 2")
        projector.look(), projector.catch_up()
        for key, words in {"3": "[@click=x]\\x1b[2J", "4": CARD}.items():
            assert words in await press(key) and "annika" not in shown(app)
        assert "annika, bob, cyrus" in await press("n")
    projector.close()


def test_the_instructor_reads_texts_unnamed_and_can_take_one_down(voting):
    listed = choose(voting, "2", "1", "7 2").stdout
    assert CARD in listed and "\x1b" not in listed and "annika" not in listed
    assert "no number 7" in listed and chosen(voting) == [CARD, REWRITE]
    assert command("workshop", "choose", voting.path, typed="\n2\n").exit_code == 0
    assert chosen(voting) == [REWRITE]


def test_a_choice_is_of_the_words_that_were_read(voting):
    choose(voting, "1, 2")
    send(voting, "annika", rewrite(REWRITE), rewrite("rude"), card(CARD), card("rude"))
    assert chosen(voting) == [REWRITE]


@pytest.mark.parametrize(("width", "height"), [(58, 17), (76, 20), (170, 56)])
def test_every_vote_fits_with_two_rounds_and_its_answer(tmp_path, width, height):
    rehearsal = prepare(tmp_path / "rehearsal", plan="full", rehearsal=True)
    made_up = MadeUpClass(rehearsal, 4)
    made_up.finish()
    for learner in made_up.learners:
        learner.answers.records += [structs.replace(r) for r in learner.answers.records]
        made_up.hand_in(learner)
    projector = Projector(rehearsal)
    for _ in projector.agenda.polls:
        projector.move(1)
        projector.toggle(Disclosed.ANSWER)
        lines = watch_votes.votes(projector, width, height, Typesetter(DARK, ascii_only=False))
        assert any("2nd" in line.text for line in lines)
        assert len(lines) <= height and max(line.cell_length for line in lines) <= width


@pytest.mark.parametrize(
    ("place", "question"),
    [
        (("quiz-start", "promise"), None),
        (("claim", "before"), poll("claim.sign")),
        (("correlation", "duel"), poll("correlation.guess")),
        (("rewrite", "write"), AGENDA.polls[-1]),
    ],
)
def test_the_view_follows_the_middle_of_the_room(folder, place, question):
    send(folder, "slow", at=("quiz-start", "about"))
    send(folder, "middling", at=place)
    send(folder, "fast", at=("end", "menu"))
    assert read(folder).current_poll is question


def test_a_vanished_folder_keeps_the_last_picture_and_says_so(voting):
    projector = Projector(voting)
    voting.path.rename(voting.path.with_name("moved"))
    assert projector.look()
    projector.catch_up()
    assert len(projector.room.learners) == 3 and "not up to date" in projector.trouble


def test_with_no_terminal_it_prints_one_summary(voting):
    words = " ".join(command("workshop", "watch", voting.path, "--ascii").stdout.split())
    assert f"3 at {AGENDA.heading('folds')}" in words and MISCONCEPTION in words
    assert "annika" not in words and CARD not in words
    choose(voting, "1 2")
    named = command("workshop", "watch", voting.path, "--names", "--ascii").stdout
    assert "annika" in named and CARD in named and named.isascii() and "\x1b" not in named


def test_it_updates_live_in_ascii_without_colour_and_is_silent_when_idle(home, voting):
    with Terminal(home, "workshop", "watch", voting.path, "--ascii", NO_COLOR="1") as watch:
        watch.wait_for("3 of 3 voted")
        send(voting, "dee", vote("ten"), guess(0.5), at=("correlation", "guess"))
        watch.wait_for("4 of 4 voted")
        watch.send("v")
        watch.wait_for("1st")
        watch.watch(0.3)
        sent = len(watch.received)
        watch.watch(1.2)
        assert len(watch.received) == sent
        assert watch.received.isascii() and not re.search(rb"[\[;][34]8;[25];", watch.received)
        watch.send("q")
        watch.wait_for("Learners are waiting at a hold")
        watch.send("q")
        assert watch.exit_status() == 0
    assert not list(voting.holds.iterdir())


def test_a_held_learner_votes_again_and_is_freed_when_the_instructor_hangs_up(home, voting):
    lesson = ["--workshop", voting.path, "--learner", "dee", "--step", "folds"]
    pages = content.step("folds").pages
    result = next(page for page in pages if "count" in getattr(page, "reveals", ()))
    questions = pages.index(result)
    with Terminal(home, "workshop", "watch", voting.path) as watch:
        watch.wait_for("3 of 3 voted")
        watch.send("h")
        watch.wait_for(f"Holding step {AGENDA.number('folds')}")
        with Terminal(home, *lesson) as learner:
            learner.wait_for("Your instructor sees")
            learner.send(ENTER + f"2{ENTER}" * questions)
            watch.wait_for("(4 waiting)")
            learner.send("v" + f"3{ENTER}" * questions)
            watch.wait_for("2 voted again, 2 changed")
            assert result.text[:12] not in learner.text
            watch.child.kill(signal.SIGHUP)
            learner.wait_for(result.text[:12])
