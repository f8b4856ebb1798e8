"""The content checks itself: every file loads, and every placeholder fills from a real run."""

import math
import re
from functools import cache

import msgspec
import pytest

from cvtutor import studies
from cvtutor.lesson import content
from cvtutor.lesson.content.checks import check_step
from cvtutor.lesson.content.figures import figure_table, tell
from cvtutor.lesson.content.pages import SKIPPED, Choose, Guess
from cvtutor.lesson.content.schema import Step
from cvtutor.render import plots
from cvtutor.studies import Result
from tests.support.lesson import SMALL

STEPS = [content.step(step) for step in content.every_step()]
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)


@cache
def result_of(study, **settings):
    return studies.run(study, **settings)


def test_everything_loads():
    content.check_everything()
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
def test_every_choice_leads_somewhere(step):
    revealed = {name for page in step.pages for name in getattr(page, "reveals", ())}
    for page in step.pages:
        for question, choices in page.when.items():
            assert set(choices) <= {SKIPPED, *(c.id for c in step.page(question).choices)}
        if type(page) is Choose:
            assert len({choice.id for choice in page.choices}) == len(page.choices)
            is_answered = page.id in revealed or bool(page.moral)
            assert all(bool(choice.reply) == is_answered for choice in page.choices)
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


@pytest.mark.parametrize("corr", [-0.21, 0.04, 0.2])
def test_the_digits_explanation_follows_the_sign_on_screen(corr):
    figures = {"corr": corr, "cv_mean": 0.94, "test_mean": 0.94}
    run = Result(study="digits", figures=figures, errors={"corr": 0.07})
    text = tell(run, content.step("digits").page("scatter").text)
    assert ("does not mean a better fit" in text) == (corr < 0.14)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_what_the_lesson_says_flatly_holds_at_other_seeds(seed):
    linear, margins, noise = (
        result_of(study, seed=seed).figures for study in ("linear", "margins", "noise")
    )
    assert linear["cv_sd"] > 2 * linear["err_xy_sd"]
    assert linear["rmse_err"] < linear["rmse_err_xy"] < linear["split_rmse"]
    assert max(linear["cover_err"], linear["cover_err_xy"]) < 0.87
    assert linear["holdout_corr"] > 0.4 > 0.1 > abs(linear["corr"])
    assert margins["cover_repeated_t"] < margins["cover_t"] < 0.88 < margins["cover_corrected"]
    assert margins["cover_sd"] > 0.95
    assert min(noise["tilt_fit_corr"], noise["scatter_cv_corr"]) > 0.85
    assert max(abs(noise["tilt_cv_corr"]), abs(noise["scatter_fit_corr"])) < 0.1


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
