"""The content checks itself: every file loads, and every placeholder fills from a real run."""

import math
import re

import msgspec
import pytest

from cvtutor.lesson import content
from cvtutor.lesson.content.checks import check_step
from cvtutor.lesson.content.figures import figure_table, tell
from cvtutor.lesson.content.pages import SKIPPED, Choose, Guess
from cvtutor.lesson.content.schema import Step
from cvtutor.lesson.screens import screen_class
from cvtutor.lesson.screens.base import PageScreen
from cvtutor.render import plots
from cvtutor.studies import Result
from tests.support.lesson import SMALL, result_of

STEPS = [content.step(step) for step in content.every_step()]
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)


def test_everything_loads():
    content.check_everything()
    assert [content.title(step.id) for step in STEPS] == [step.title for step in STEPS]
    assert {*content.default_plan().steps, *content.outline().lab} <= set(content.every_step())


@each_step
def test_every_placeholder_fills_and_every_plot_draws(step):
    for page in step.pages:
        running = step.on(page)
        if page.templates() or getattr(page, "plots", ()):
            result = Result()
            if running.study:
                result = result_of(running.study, **SMALL[running.study] | running.settings)
                told = [tell(result, template) for template in page.templates()]
                assert not re.search(r"[{}]|\bnan\b", " ".join(told))
            for plot in getattr(page, "plots", ()):
                assert plots.describe([plot], result.for_plots())
                assert plots.draw_text([plot], result.for_plots(), plots.Area(76, 12))


@each_step
def test_every_page_has_a_screen(step):
    assert all(issubclass(screen_class(type(page)), PageScreen) for page in step.pages)


@each_step
def test_every_choice_leads_somewhere(step):
    revealed = {name for page in step.pages for name in getattr(page, "reveals", ())}
    for page in step.pages:
        for question, choices in page.when.items():
            assert set(choices) <= {SKIPPED, *(c.id for c in step.page(question).choices)}
        if type(page) is Choose:
            assert len({choice.id for choice in page.choices}) == len(page.choices)
            is_answered = page.id in revealed or bool(page.moral)
            assert is_answered or not (page.answer or any(c.reply for c in page.choices))
        if isinstance(page, Guess):
            assert page.id in revealed
            assert page.ranges[-1].up_to == 1


@pytest.mark.parametrize("study", ["linear", "digits"])
def test_seed_0_gives_the_figures_labelled_as_published(study):
    figures = result_of(study).figures
    for name, note in content.study_notes(study).figures.items():
        if note.published is not None:
            tolerance = 0.01 if (study, name) == ("digits", "corr") else 0.0005
            assert math.isclose(figures[name], note.published, abs_tol=tolerance), name


def test_no_published_figure_stands_beside_a_different_experiment():
    result = result_of("linear", reps=20, rows=50)
    assert "Published" not in figure_table(result).rows[0]


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ({"kind": "read", "txet": ""}, "unknown field `txet`"),
        ({"reveals": ["b"]}, "no earlier question"),
        ({"text": "{{ cor }}"}, "page 'a', there is no labelled figure 'cor'; is it 'corr'"),
        ({"text": "{% if corr > 9 %}{{ eror }}{% endif %}"}, "no labelled figure 'eror'"),
        ({"text": "{{ corr.mp }}"}, "no 'corr.' attribute 'mp'"),
        ({"text": "{{ published.cv_se }}"}, "no 'published.' attribute 'cv_se'"),
        ({"text": "{{ corr | asb }}"}, "no filter 'asb'"),
        ({"text": "{{ corr"}, "expected 'end of print statement'"),
        ({"figures": ["spread"]}, "no labelled figure 'spread'"),
        ({"plots": [{"kind": "dots", "column": "vc", "heading": "", "x_label": ""}]}, "'vc'"),
        ({"kind": "choose", "question": "", "choices": [], "answer": "b"}, "no choice 'b'"),
        ({"kind": "adjust", "settings": ["row"]}, "no setting 'row'"),
        ({"kind": "read", "text": "{{ corr }}"}, "only a show page"),
    ],
)
def test_an_authors_slip_is_named(page, complaint):
    step = {
        "id": "x",
        "title": "X",
        "study": "linear",
        "pages": [{"kind": "show", "id": "a"} | page],
    }
    with pytest.raises((ValueError, msgspec.ValidationError), match=complaint):
        check_step(msgspec.convert(step, Step), content.study_notes)
