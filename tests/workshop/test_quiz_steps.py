"""The two quizzes, as a learner meets them."""

import pytest

from cvtutor.answers.records import PlanChoice, Prediction
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Quiz
from cvtutor.lesson.content.schema import Plan
from cvtutor.lesson.quiz import quiz_answer, swaps_forms
from cvtutor.lesson.tutor import Tutor
from tests.workshop.helpers import answers

START, END = "quiz-start", "quiz-end"
PLAN = Plan(name="", steps=(START, "folds", END))


def questions(step):
    return [page for page in content.step(step).pages if isinstance(page, Quiz)]


def plan_choice(**fields):
    return PlanChoice(step="plan", page="plan", name="", steps=list(PLAN.steps), **fields)


def take(step, *choices):
    """Every view on the way, and the one arrived at."""
    tutor = Tutor(Store("ann"), step, plan=PLAN)
    tutor.begin()
    views = []
    for choice in ("", *choices):
        tutor.submit({"choice": choice})
        views.append(tutor.view())
    tutor.close()
    return views


def test_the_forms_are_parallel_and_each_wrong_choice_has_its_misconception():
    for one, other in zip(questions(START), questions(END), strict=True):
        assert (one.id, one.topic, one.twin, other.twin) == (other.id, other.topic, END, START)
        assert one.text != other.text
        meanings = [{c.id: c.misconception for c in page.choices} for page in (one, other)]
        assert meanings[0] == meanings[1]
    offered = [choice.misconception for page in questions(START) for choice in page.choices]
    assert offered.count("") == len(questions(START))
    assert len(set(offered)) == len(offered) - offered.count("") + 1


@pytest.mark.parametrize("step", [START, END])
def test_neither_place_nor_length_gives_the_answers_away(step):
    pages = questions(step)
    assert len({page.choices.index(page.sound) for page in pages}) == len(pages)
    assert sum(max(p.choices, key=lambda c: len(c.text)) is p.sound for p in pages) <= 1


def test_half_of_all_learners_swap_forms_even_under_one_name():
    swapped = [swaps_forms(answers("user", plan_choice(id=f"{n:020x}"))) for n in range(200)]
    assert 80 <= sum(swapped) <= 120


@pytest.mark.parametrize("record_id", ["a", "d"])
def test_a_learner_meets_both_forms_and_has_feedback_only_at_the_end(record_id):
    Store("ann").save(plan_choice(id=record_id))
    first, last = (END, START) if record_id == "a" else (START, END)
    *asked, after = take(START, *"1111")
    assert [view.body.blocks[0].text for view in asked] == [p.text for p in questions(first)]
    assert after.title == content.title("folds")
    sound = [str(page.choices.index(page.sound) + 1) for page in questions(last)]
    *asked, after = take(END, sound[0], str(int(sound[1]) % 4 + 1), sound[2], "")
    assert [view.body.blocks[0].text for view in asked] == [p.text for p in questions(last)]
    assert [block.outcome for block in after.body.blocks] == ["right", "wrong", "right", "neutral"]
    assert after.body.blocks[1].text.startswith("**Your answer to question 2 was wrong.**")


def test_an_answer_can_be_changed_until_help_has_been_seen():
    def counted(step):
        saved, page = Store("ann").load(), questions(step)[0].id
        return saved.all(Prediction, step, page).index(quiz_answer(saved, step, page))

    take(START, "1"), take(START, "2")
    assert counted(START) == 1
    take(END, *"1111"), take(END, "2"), take(START, "3")
    assert (counted(START), counted(END)) == (1, 0)
