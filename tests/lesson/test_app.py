"""The full-screen app, through Textual's pilot.

After a change to a screen: `UPDATE_SNAPSHOTS=1 pytest tests/lesson/test_app.py`, and read the diff.
"""

import asyncio
import os
from pathlib import Path

import pytest
from rich.color import Color, ColorSystem
from textual import events

from cvtutor.answers.records import Finished, Prediction, Rewrite, Setup
from cvtutor.answers.store import Store
from cvtutor.frontends.textual.app import LessonApp
from cvtutor.frontends.textual.palette import DARK, LIGHT
from cvtutor.frontends.textual.typeset import Typesetter
from cvtutor.frontends.textual.widgets import plot
from cvtutor.lesson import content
from cvtutor.lesson.tutor import Tutor
from cvtutor.lesson.view import Form, Options
from cvtutor.render.blocks import Quote, Verdict
from cvtutor.render.plots.canvas import INVERTED
from tests.support.lesson import GOOD_REWRITE, POOR_REWRITE, SMALL, place

SNAPSHOTS = Path(__file__).with_name("snapshots")
TYPED = {
    "claim.before": "Our model is about 94% accurate [k=5, n=10].",
    "rewrite.write": POOR_REWRITE,
    "own-report.paste": POOR_REWRITE,
    "own-report.write": GOOD_REWRITE,
    "two-scores.compare": "A: [0.91, 0.88, 0.93, 0.9, 0.92] B: [0.9, 0.89, 0.91, 0.87, 0.9]",
}
PICKED = {"own-data.source": 2, "own-data.model": 1}  # the example, and the quick model
SNAPSHOTTED = {  # no digits page: its single-precision fits can differ between processors
    "claim.sign",
    "folds.diagram",
    "correlation.scatter",
    "why.dials",
    "spread.histograms",
    "holdout.scatters",
    "coverage.fit",
    "coverage.works",
    "limits.sweep",
    "rewrite.write",
    "end.menu",
}


@pytest.fixture(autouse=True)
def plots_fill_at_once(monkeypatch):
    monkeypatch.setattr(plot, "SECONDS_TO_FILL", 1e-9)
    monkeypatch.delenv("NO_COLOR", raising=False)


async def at_rest(pilot):
    await pilot.pause(0)
    while pilot.app.view.body.progress or pilot.app.page.plot.drawing:
        assert pilot.app.is_running
        await asyncio.sleep(0.02)
    await pilot.pause(0)


async def paste(pilot, text):
    for number, part in enumerate(text.split("\t")):
        if number:
            await pilot.press("tab")
        pilot.app.post_message(events.Paste(part))


def screen_text(app):
    return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips()) + "\n"


def assert_has_margins(app):
    """The page fits, with a blank line below the title and another above the status line."""
    lines = screen_text(app).splitlines()
    above_status = lines[app.page.region.bottom - 1]
    assert not (app.page.reader.overflows or lines[1] or above_status), screen_text(app)


def match_snapshot(app, name):
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(screen_text(app), encoding="utf-8")
    assert screen_text(app) == path.read_text(encoding="utf-8")


async def pages(pilot, choice, until):
    """Answer everything, stopping on each page."""
    app = pilot.app
    for _ in range(200):
        await at_rest(pilot)
        yield (here := place(app.tutor))
        ask = app.view.body.ask
        if here == until:
            return
        if isinstance(ask, Options):
            await pilot.press(*str(PICKED.get(here) or min(choice, len(ask.options))))
        elif any(action.offer for action in app.view.actions):
            await pilot.press("m")
            continue
        elif isinstance(ask, Form) and ask.fields[0].name == "guess":
            await paste(pilot, "0.7")
        elif isinstance(ask, Form) and here in TYPED:
            await paste(pilot, TYPED[here])
        elif isinstance(ask, Form):
            await pilot.press("pagedown")
            continue
        await pilot.press("enter")
        assert app.view.error is None, screen_text(app)
    raise AssertionError(f"{until} was not reached:\n{screen_text(app)}")


@pytest.mark.parametrize("choice", [1, 3])
async def test_the_whole_lesson_is_whole_at_80_by_24(start, choice):
    if choice > 1:
        Store("ann").save(Setup(step="digits", page="scatter", settings={"reps": 30}))
    app, seen = LessonApp(start()), set()
    async with app.run_test(size=(80, 24)) as pilot:
        async for here in pages(pilot, choice, until="end.menu"):
            assert_has_margins(app)
            assert "Esc menu" in screen_text(app)
            seen.add(here)
            if choice == 1 and here in SNAPSHOTTED:
                match_snapshot(app, here)
    answers = Store("ann").load()
    assert seen >= SNAPSHOTTED
    assert answers.finished_steps() == set(content.default_plan().steps)
    assert answers.all(Rewrite)[0].text == TYPED["claim.before"]
    assert all(guess.answer for guess in answers.all(Prediction))


@pytest.mark.parametrize("step", content.outline().lab)
async def test_each_lab_question_is_whole_at_80_by_24(start, step):
    Store("ann").save(Setup(step=step, page="settings", settings=SMALL[content.step(step).study]))
    app = LessonApp(start(step))
    async with app.run_test(size=(80, 24)) as pilot:
        async for _ in pages(pilot, 1, until=f"{step}.runs"):
            assert_has_margins(app)
        assert f"cvtutor run {content.step(step).study}" in screen_text(app)


async def test_help_and_its_kin_open_over_an_editor_and_leave_the_draft(start):
    app = LessonApp(start("rewrite"))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*"bq?")
        for key, words in [
            ("?", "guess, watch it run"),
            ("w", "Baseline."),
            ("a", "Tibshirani"),
            ("g", "you are here"),
        ]:
            await pilot.press("escape", key)
            assert words in screen_text(app)
            await pilot.press("escape")
        await pilot.press("!")
        assert "bq?!" in screen_text(app)


async def test_the_step_list_the_code_and_the_theme(start):
    app = LessonApp(start())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("g", *str(content.default_plan().steps.index("limits") + 1), "enter")
        assert place(app.tutor) == "limits.more"
        await pilot.press("c")
        assert "import numpy as np" in screen_text(app)
        await pilot.press("t")
        assert not app.current_theme.dark
    assert not LessonApp(start()).current_theme.dark


async def test_more_room_makes_a_larger_plot(start):
    app = LessonApp(start("coverage"))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("pagedown")
        await pilot.resize_terminal(200, 60)
        await at_rest(pilot)
        assert len(app.page.plot.lines) > 30
        assert "The first 100 data sets" in screen_text(app)


async def test_editors_can_come_and_go_faster_than_they_are_painted(start):
    app = LessonApp(start("lab-size"))
    async with app.run_test(size=(80, 24)) as pilot:
        for key in ["pagedown", "pageup"] * 15:
            app.post_message(events.Key(key, None))
        await pilot.press("7")
        assert app.page.form.fields()["rows"] == "7"


async def test_the_label_of_the_active_field_is_highlighted(start):
    app = LessonApp(start("lab-size"))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("tab")
        await at_rest(pilot)
        segments = [part for line in app.screen._compositor.render_strips() for part in line]
        bold = {part.text.strip() for part in segments if part.style and part.style.bold}
        assert "Features" in bold and "Rows" not in bold


async def test_a_form_survives_a_terminal_narrower_than_its_labels(start):
    app = LessonApp(start("lab-repeats"))
    async with app.run_test(size=(80, 24)) as pilot:
        for width in (26, 25, 24, 23, 10, 80):
            await pilot.resize_terminal(width, 24)
            await pilot.pause()
        assert "Repeats of CV" in screen_text(app)


@pytest.mark.parametrize("step", ["folds", "correlation", "rewrite"])
async def test_enter_never_skips_a_question(start, step):
    app = LessonApp(start(step))
    async with app.run_test(size=(80, 24)) as pilot:
        for _ in range(8):
            await pilot.press("enter")
            await at_rest(pilot)
        await pilot.press("right")
        assert app.view.body.ask
        assert place(app.tutor).startswith(step)
        assert not Store("ann").load().all(Prediction)
        await pilot.press("enter")
        assert "first. To skip, press" in screen_text(app)
        await pilot.press("pagedown")
        assert "first. To skip" not in screen_text(app)


async def test_the_outline_shows_progress_on_a_wide_terminal_only(start):
    Store("ann").save(Finished(step="claim", page="sign"))
    app = LessonApp(start("folds", plan=content.plan("short")))
    async with app.run_test(size=(140, 40)) as pilot:
        for words in [
            "1 of 10 steps",
            f"✓ {content.title('claim')}",
            f"▸ {content.title('folds')}",
        ]:
            assert words in screen_text(app)
        await pilot.resize_terminal(100, 40)
        await pilot.pause()
        assert "steps finished" not in screen_text(app)


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 40)])
async def test_the_welcome_fits(size):
    tutor = Tutor(Store("ann"))
    tutor.begin(offer_plans=True)
    app = LessonApp(tutor)
    async with app.run_test(size=size) as pilot:
        await at_rest(pilot)
        assert not app.page.reader.overflows
        for words in ["▀█▀▀", "20 minutes", "50 minutes"]:
            assert words in screen_text(app)
    tutor.close()


def test_right_and_wrong_differ_without_colour_and_marked_words_stand_out():
    type = Typesetter(DARK, ascii_only=True)
    right, _, wrong = type.blocks([Verdict("right", "Yes."), Verdict("wrong", "No.")], 40)
    assert (right.text.split(), wrong.text.split()) == (["+", "Yes."], ["x", "No."])
    (line,) = type.blocks([Quote("", "our [model] is good", marked=["[model]"])], 40)
    assert [part.text for part in line if part.style and part.style.underline] == ["[model]"]


@pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
def test_the_colours_survive_a_terminal_with_fewer(palette):
    inks = [palette.styles[role].color for role in ("cv", "truth", "held_out", "miss", "text")]
    for system in (ColorSystem.EIGHT_BIT, ColorSystem.STANDARD):
        assert len({ink.downgrade(system).number for ink in inks}) == len(inks)
    backgrounds = [
        Color.parse(palette.theme.surface),
        *(t.bgcolor for t in palette.tints[1:INVERTED]),
    ]
    first_grey = 232
    assert all(each.downgrade(ColorSystem.EIGHT_BIT).number >= first_grey for each in backgrounds)
