"""The coach in the lesson."""

import pytest

from cvtutor.answers.records import Rewrite
from cvtutor.answers.store import Store
from cvtutor.lesson.tutor import Tutor
from cvtutor.render.blocks import Checklist, Pair, Quote

GOOD = "The procedure averages 94% on 300 images in 10-fold cross-validation."
DOUBTFUL = "so there is no need to test the shipped model"
YES, NO = {"choice": "1"}, {"choice": "2"}


@pytest.fixture
def tutor():
    started = Tutor(Store("ann"), "rewrite")
    started.begin()
    yield started
    started.close()


def submit(tutor, *answers):
    for fields in answers:
        tutor.submit(fields)
    return tutor.view().body


def blocks(body, kind):
    return [block for block in body.blocks if isinstance(block, kind)]


def saved_verdicts(name):
    """Return the coach's verdict, and the verdict that counts."""
    answers = Store("ann").load()
    rewrite = answers.latest(Rewrite)
    return rewrite.criteria[name], answers.verdicts(rewrite)[name]


def test_a_plain_answer_gets_no_question(tutor):
    body = submit(tutor, {"text": GOOD})
    assert (body.ask, body.blocks[0].outcome) == (None, "right")


def test_a_promise_is_the_headline(tutor):
    promise = "Customers can count on 94% from the reader they receive"
    body = submit(tutor, {"text": f"{GOOD} {promise}."})
    assert body.blocks[0].outcome == "wrong"
    assert "makes a promise" in body.blocks[0].text
    assert blocks(body, Quote)[0].marked == (promise,)
    assert "point 6" in blocks(body, Quote)[1].label


@pytest.mark.parametrize(
    ("answer", "verdict", "outcome"), [(YES, "missed", "wrong"), (NO, "met", "right")]
)
def test_the_learner_judges_what_the_coach_cannot_read(tutor, answer, verdict, outcome):
    body = submit(tutor, {"text": f"{GOOD[:-1]},\n  {DOUBTFUL}."})
    ((written, model),) = blocks(body, Pair)
    assert [part for part, is_marked in written.parts() if is_marked] == [DOUBTFUL]
    assert (model.label, tuple(body.ask.options)) == ("An example answer", ("Yes", "No"))
    assert submit(tutor, answer).blocks[0].outcome == outcome
    assert saved_verdicts("no_overclaim") == ("unsure", verdict)
    submit(tutor, {})
    tutor.back()
    assert tutor.view().body.ask is None


def test_a_skipped_question_stays_unsure(tutor):
    submit(tutor, {"text": f"{GOOD[:-1]}, {DOUBTFUL}."})
    tutor.skip()
    assert blocks(tutor.view().body, Checklist)[0].checks[-1].verdict == "unsure"
    assert saved_verdicts("no_overclaim") == ("unsure", "unsure")


def test_any_point_can_be_judged_again(tutor):
    submit(tutor, {"text": GOOD.replace("300", "some")})
    while tutor.view().body.ask:
        tutor.skip()
    tutor.act("4")
    assert "how many rows" in tutor.view().body.ask.question
    submit(tutor, YES)
    assert saved_verdicts("size") == ("missed", "met")


def test_one_answer_decides_every_point_that_a_withdrawal_excuses(tutor):
    submit(tutor, {"text": "We withdraw the result."})
    assert submit(tutor, NO).ask.question.startswith("Do you withdraw")
    assert submit(tutor, YES).blocks[0].outcome == "right"


def test_hints_ask_before_they_tell(tutor):
    submit(tutor, {"text": "Our model will read 94% of new digits correctly."})
    hints = []
    for _ in range(4):
        hints.append(blocks(tutor.view().body, Quote)[1].text)
        tutor.act("h")
    assert [hint.endswith("?") for hint in hints] == [True, False, False, True]
