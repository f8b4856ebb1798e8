"""Every lab page, over many seeds and extreme settings: nothing on it contradicts its run.

`LAB_SWEEP_SEEDS=30 pytest tests/lesson/test_lab_sweep.py` sweeps wider.
"""

import os
import random
import re
from functools import cache, partial

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn.linear_model import Ridge

from cvtutor import studies
from cvtutor.answers.records import Prediction, Run
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Choose, Guess, Runs, Show
from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.guesses import right_choices
from cvtutor.lesson.screens import screen_for
from cvtutor.render import plots
from cvtutor.render.blocks import Picture, Prose, Table, Verdict
from cvtutor.studies.tuning import reference as tuning
from tests.lesson.lab_claims import CLAIMS, NO_VERDICT, RIGHT_WHEN, Figures

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SEEDS = int(os.environ.get("LAB_SWEEP_SEEDS", 2))
HANDFUL = 4
# The verdicts on guesses are checked by `RIGHT_WHEN`, and in test_guesses.py.
FEEDBACK = r"^(Right|About right|Close|Not right|Too high|Too low|This run .* decide)\.$"

SHAPES = [
    {},
    {"folds": 2},
    {"rows": 30, "features": 2, "folds": 30},
    {"rows": 8, "features": 1, "folds": 2},
    {"rows": 20, "features": 10, "folds": 2},  # every fold's fit is square
    {"rows": 25, "features": 20},
    {"rows": 40, "features": 26, "folds": 5},
    {"rows": 3000, "features": 1, "folds": 3},
]
SLOW_MODELS = [
    {"model": model, "rows": 10, "features": 2, "folds": 2, "reps": 30} for model in ("knn", "tree")
]
DIGITS = [{"rows": 50, "folds": 2, "reps": 30}]
EXTREMES = {
    "lab-size": [*SHAPES, {"features": 70}],
    "lab-sweep": [
        {"rows": 41},
        {"rows": 3000, "features": 1, "folds": 2},
        {"rows": 90, "folds": 90},
    ],
    "lab-model": [
        *SLOW_MODELS,
        {"model": "ols", "features": 50, "folds": 2},
        {"model": "ols", "folds": 2},
        {"model": "ridge", "rows": 8, "features": 100, "folds": 2},
        {"model": "ridge", "rows": 30, "features": 60, "reps": 300},
        {"model": "lasso", "rows": 8, "features": 1, "folds": 8},
    ],
    "lab-ship": [*SHAPES, *SLOW_MODELS],
    "lab-tuning": [
        {"rows": 30, "features": 1, "folds": 3, "candidates": 100},
        {"rows": 30, "features": 1, "folds": 10, "candidates": 100},
        {"rows": 14, "features": 1, "folds": 7, "candidates": 2},
        {"rows": 1000, "features": 1, "folds": 3, "candidates": 3},
        {"folds": 3, "candidates": 1},
    ],
    "lab-groups": [
        *({"group_size": 1} | shape for shape in SHAPES[2:5]),
        {},
        {"shared": 0},
        {"shared": 0.01},
        {"shared": 0.99, "group_size": 10},
        {"group_size": 50, "folds": 2},
        {"group_size": 99, "folds": 2, "features": 1},
    ],
    "lab-procedures": [*SHAPES, *({"penalty": p} for p in (0.01, 4, 8.5, 100_000))],
    "lab-repeats": [shape | {"repeats": 2} for shape in SHAPES],
    "lab-intervals": [
        {"repeats": 1},
        {"repeats": 1, "rows": 12, "features": 1, "folds": 6, "reps": 300},
        {"repeats": 2, "rows": 8, "features": 1, "folds": 3},
        {"repeats": 2, "rows": 25, "features": 15, "folds": 5},
        {"repeats": 2, "rows": 16, "features": 1, "folds": 8},
    ],
    "lab-splits": [{"rows": 50, "folds": 2, "reps": 5, "draws": 3}],
    "lab-leftover": DIGITS,
    "lab-difficulty": DIGITS,
}

STEPS = [content.step(name) for name in content.outline().lab]
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)


@cache
def run(study, **settings):
    return studies.run(study, **settings).for_plots()


def real_runs(step):
    for number, extreme in enumerate(EXTREMES[step.id]):
        for seed in range(SEEDS):
            asked = {"reps": 30 if seed % 2 else 60, "seed": 1000 * number + seed}
            yield run(step.study, **step.settings | asked | extreme)


def invented_runs(step, real):
    """Real runs with other correlations and other certainty, to reach the rarer sentences."""
    rng, notes = random.Random(0), content.study_notes(step.study).figures
    for result in rng.choices(real, k=30 * SEEDS):
        figures, errors, certainty = dict(result.figures), {}, rng.choice([0.2, 1, 5])
        for name, error in result.errors.items():
            if notes[name].style == "correlation":
                error = np.full(np.shape(error), rng.choice([0.02, 0.07]))
                figures[name] = (error * rng.uniform(-7, 7)).tolist()
            else:
                error = np.multiply(error, certainty if notes[name].style == "number" else 1)
            errors[name] = error.tolist()
        usual = studies.settle(step.study) if step.study == "splits" else {}
        yield replace(result, figures=figures, errors=errors, settings=result.settings | usual)


def pages_of(session, step, result):
    """The blocks of each page that shows the run."""
    experiment = Experiment(step.id, step.study, result.settings)
    experiment.update(result)
    saved = {part: getattr(result, part) for part in ("settings", "figures", "errors", "notes")}
    records = [Run(step=step.id, page="result", study=step.study, **saved), *guesses(step, result)]
    session.answers.records.extend(records)
    for page in step.pages:
        if isinstance(page, Show | Runs):
            screen = screen_for(session, step, page)
            screen.run = experiment
            yield screen.body().blocks
    del session.answers.records[-len(records) :]


def guesses(step, result):
    """A guess for each question. The guesses vary from run to run."""
    rng = random.Random(str(result.figures))
    for page in step.pages:
        guess = partial(Prediction, step=step.id, page=page.id, question="", answer="a guess")
        if isinstance(page, Choose):
            yield guess(choice=rng.choice(page.choices).id)
        elif isinstance(page, Guess):
            yield guess(value=rng.choice(page.ranges).up_to)


def words_on(pages):
    for block in (block for blocks in pages for block in blocks):
        if isinstance(block, Prose | Verdict):
            yield block.text
        elif isinstance(block, Table):
            yield from (cell for row in block.rows[1:] for cell in row[1:])


def as_read(words):
    return " ".join(re.sub(r"\*\*|`", "", " ".join(words)).split())


def assert_legible(text):
    assert not re.search(r"\bnan\b|\binf\b|\de[-+]\d|\d{5}|\.\d{5}|\d{4}\.\d|[{}]", text), text
    assert all(float(share) < 1000 for share in re.findall(r"([\d.]+)%", text)), text


@pytest.fixture
def session(start):
    return start(content.outline().lab_menu)._session


@each_step
def test_no_sentence_contradicts_its_run(session, step):
    real, unused = list(real_runs(step)), set(CLAIMS[step.id])
    for result in [*real, *invented_runs(step, real)]:
        words = list(words_on(pages_of(session, step, result)))
        text, figures = as_read(words), Figures(result)
        where = f"{result.settings}: {text}"
        assert_legible(re.sub(r"The model is .*?\)\.", "", text))
        is_withheld = re.search(NO_VERDICT, text)
        assert is_withheld or result.figures.get("wildness", 0) <= 1, where
        for claim in CLAIMS[step.id]:
            matches = list(claim.found_in(text))
            assert all(claim.holds(figures, *m.groups()) for m in matches), (claim.words, where)
            assert not matches if is_withheld else matches or not claim.needed(figures), where
            unused -= {claim} if matches else set()
        assert_each_verdict_is_checked(step, words, text)
        for page in (page for page in step.pages if isinstance(page, Choose) and not is_withheld):
            for choice in right_choices(page, result):
                assert RIGHT_WHEN[f"{step.id}.{page.id}"][choice.id](figures), (choice.id, where)
    assert not [claim.words for claim in unused]


def assert_each_verdict_is_checked(step, words, text):
    checked = [m.span() for claim in CLAIMS[step.id] for m in claim.found_in(text)]
    for bold in re.findall(r"\*\*(.+?)\*\*", " ".join(words), re.DOTALL):
        verdict = as_read([bold])
        start = text.index(verdict)
        is_checked = any(left < start + len(verdict) and start < right for left, right in checked)
        assert is_checked or re.search(f"{NO_VERDICT}|{FEEDBACK}|^Nested CV$", verdict), verdict


@each_step
@pytest.mark.parametrize("reps", [1, HANDFUL])
def test_a_handful_of_replicates_gives_no_figure_and_no_verdict(session, step, reps):
    result = run(step.study, **step.settings | EXTREMES[step.id][0] | {"reps": reps})
    text = as_read(words_on(pages_of(session, step, result)))
    assert "This run is too small to show anything" in text
    assert not re.search(r"\d\.\d|\d%", text), text


@each_step
def test_every_plot_draws_at_every_extreme(session, step):
    for result in list(real_runs(step))[::SEEDS]:
        for blocks in pages_of(session, step, result):
            for picture in (block for block in blocks if isinstance(block, Picture)):
                drawn = plots.draw_text(picture.plots, result, plots.Area(76, 13))
                assert drawn and not re.search(r"\bnan\b|\binf\b", drawn), result.settings


@each_step
def test_each_guess_has_a_reply_of_its_own(step):
    for page in step.pages:
        if isinstance(page, Choose | Guess):
            options = page.choices if isinstance(page, Choose) else page.ranges
            assert len({option.reply for option in options} - {""}) == len(options)


@each_step
def test_every_stop_of_a_dial_can_be_run(step):
    for dial in (page.dial for page in step.pages if isinstance(page, Show) and page.dial):
        assert studies.settle(step.study, **step.settings)[dial.setting] in dial.values
        for value in dial.values:
            studies.settle(step.study, **step.settings | {dial.setting: value})


def test_the_winner_of_a_search_has_larger_coefficients_on_its_useless_features():
    rng, sizes = np.random.default_rng(0), []
    cut = np.array_split(np.arange(60), 5)
    for _ in range(40):
        x = rng.standard_normal((60, 3))
        y = 0.5 * x.sum(axis=1) + rng.standard_normal(60)
        tables = [np.hstack([x, rng.standard_normal((60, 5))]) for _ in range(15)]
        winner, _ = tuning.search(tables, y, cut)
        sizes.append([np.sum(tuning.fit(table, y, cut)[3:] ** 2) for table in (winner, tables[0])])
    of_winner, of_first = np.mean(sizes, axis=0)
    assert of_winner > 1.5 * of_first


def test_the_code_for_nested_cv_runs():
    x = np.random.default_rng(0).standard_normal((60, 2))
    names = {"X": x, "y": x.sum(axis=1), "pipeline": Ridge(), "grid": {"alpha": [1e-6, 1e3]}}
    exec(content.step("lab-tuning").page("code").code, names)
    assert names["scores"] == pytest.approx([1] * 10)
    assert names["model"].alpha == 1e-6


@pytest.mark.parametrize(("test_error", "alarm"), [(1, False), (3, True)])
def test_the_code_for_judging_a_gap_runs(test_error, alarm):
    rng = np.random.default_rng(0)
    x = rng.standard_normal((200, 2))
    names = {"X": x, "y": rng.standard_normal(200), "model": Ridge()}
    names |= {"groups": np.arange(200) // 4, "errors": test_error * rng.chisquare(4, 50) / 4}
    exec(content.step("lab-groups").page("code").code, names)
    assert names["warning"] == alarm
