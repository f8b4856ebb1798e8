"""Saving the plot or the data on screen to a file in the current folder."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.session import Session
from cvtutor.lesson.view import Action
from cvtutor.render import plots
from cvtutor.render.blocks import Picture
from cvtutor.studies.export import command

_PLOT_SIZE = (80, 20)


def actions(session: Session, run: Experiment | None, picture: Picture | None) -> Iterator[Action]:
    if run and not run.finished:
        return
    stem = f"cvtutor-{run.step}-seed{run.settings['seed']}" if run else "cvtutor-plot"
    if picture:
        footer = command(run.data) if run else ""
        yield Action("p", "save plot", lambda: _save_plot(session, picture, stem, footer), False)
    if run:
        yield Action(
            "d", "save data", lambda: session.runner.save_csv(_unused(stem, ".csv")), False
        )


def _save_plot(session: Session, picture: Picture, stem: str, footer: str) -> None:
    drawn = plots.draw_text(
        picture.plots, picture.data, plots.Area(*_PLOT_SIZE, session.ascii_only)
    )
    path = _unused(stem, ".txt")
    try:
        with path.open("x", encoding="utf-8") as file:
            print(drawn, plots.describe(picture.plots, picture.data), footer, sep="\n\n", file=file)
    except OSError as error:
        session.say(f"cvtutor could not write {path}: {error.strerror}.")
    else:
        session.say(f"Saved the plot as {path}")


def _unused(stem: str, suffix: str) -> Path:
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(Path(name) for name in names if not os.path.lexists(name))
