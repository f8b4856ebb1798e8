import math
import random

import plotext
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from cvtutor import studies
from cvtutor.lesson import content
from cvtutor.render import plots
from cvtutor.render.plots import Area, Scatter
from cvtutor.render.plots.axis import Axis
from cvtutor.render.plots.bars import Bar, Bars
from cvtutor.render.plots.base import Marker
from cvtutor.render.plots.canvas import INVERTED
from cvtutor.render.plots.intervals import Intervals
from cvtutor.studies.result import Result
from tests.support.lesson import SMALL

SCATTER = Scatter(x="x", y="y", x_label="X", y_label="Y", x_covers=(0, 10), y_covers=(0, 7))


@pytest.mark.parametrize("study", studies.STUDIES)
def test_any_room_is_filled_exactly_at_any_stage_of_a_run(study):
    charts = content.study_notes(study).plots
    stages = [result.for_plots() for result in studies.stream(study, **SMALL[study])]
    for data in (Result(), stages[0], stages[-1]):
        for width, height in [(1, 1), (18, 6), (40, 7), (58, 9), (76, 12), (132, 34)]:
            lines = plots.draw(charts, data, Area(width, height))
            assert [sum(len(span.text) for span in line) for line in lines] == [width] * height
        assert plots.draw_text(charts, data, Area(76, 12, ascii_only=True)).isascii()


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("y", [0, 2, 4, 6])
def test_a_point_lands_beside_its_ticks(y, ascii_only):
    data = Result(columns={"x": [4.0], "y": [float(y)]})
    lines = plots.draw_text([SCATTER], data, Area(63, 12, ascii_only)).split("\n")
    (row,) = [line for line in lines[1:-3] if line[2:].strip()]
    assert row.startswith(str(y))
    assert len(row) - 1 == lines[-2].index("4")


def test_a_plot_with_no_room_falls_back_to_numbers():
    data = Result(columns={"x": [1.0, 3.0], "y": [2.0, 5.0]})
    assert "from 1 to 3" in " ".join(plots.draw_text([SCATTER], data, Area(60, 4)).split())


def test_gaps_in_the_data_are_left_out():
    data = Result(columns={"x": [1.0, math.nan, 2.0], "y": [2.0, 3.0, math.inf]})
    assert "1 points" in plots.describe([SCATTER], data)


def test_misses_show_without_colour_and_are_counted_in_words():
    data = Result(columns={"low": [-1, 0.01, -1, -1], "high": [1, 1, -0.01, 1], "true": [0] * 4})
    chart = Intervals(low="low", high="high", target="true", heading="H")
    (target_line,) = [
        s for s in plots.draw_text([chart], data, Area(40, 12)).split("\n") if "─┼" in s
    ]
    assert [c for c in target_line if c in "x┼"] == ["┼", "x", "x", "┼"]
    assert "2 contain the true value, 1 lie wholly below it and 1 wholly above" in chart.describe(
        data
    )


@given(st.lists(st.floats(-1e15, 1e15) | st.just(math.nan), max_size=5), st.integers(2, 40))
def test_axes_hold_every_value(values, cells):
    for axis in (Axis.around(values, cells), Axis.upright(values, cells)):
        assert all(0 <= axis.cell(v, cells) < cells for v in [*values, *axis.ticks] if v == v)


def inks(plot, data):
    """Each cell that is not blank, by its column and row, with its character and ink."""
    cells = {}
    for row, line in enumerate(plots.draw([plot], data, Area(63, 16))):
        marks = [(character, span.role) for span in line for character in span.text]
        cells |= {(column, row): mark for column, mark in enumerate(marks) if mark[0] != " "}
    return cells


def cloud(points=2000):
    gauss = random.Random(0).gauss
    return Result(
        columns={
            "x": [gauss(5, 1.5) for _ in range(points)],
            "y": [gauss(3.5, 1) for _ in range(points)],
        }
    )


def braille(cells, ink):
    return {at: ord(c) - 0x2800 for at, (c, role) in cells.items() if role == ink and c >= "⠀"}


def test_the_trend_is_thin_and_unbroken_where_it_crosses_the_points():
    line = braille(inks(replace(SCATTER, trend=True), cloud()), "truth")
    assert sorted(column for column, _ in line) == list(range(2, 63))
    assert max(dots.bit_count() for dots in line.values()) == 2


def test_the_diagonal_is_unbroken_and_has_its_label_beside_it():
    plot = replace(SCATTER, trend=True, diagonal="x equals y")
    line = braille(inks(plot, cloud()), "cv")
    columns = {column for column, _ in line}
    assert columns == set(range(min(columns), max(columns) + 1))
    assert {row for _, row in line} == set(range(1, 13))
    heading, *rows = plots.draw_text([plot], cloud(), Area(63, 16)).split("\n")
    assert "x equals y" not in heading
    assert any("x equals y" in row for row in rows)


def test_points_in_one_place_are_counted_without_colour():
    data = Result(columns={"x": [1] + [4] * 3 + [8] * 4, "y": [2] * 8})
    heading, *rows = plots.draw_text([SCATTER], data, Area(63, 12, ascii_only=True)).split("\n")
    assert [row[2:].split() for row in rows if "@" in row] == [["*", "o", "@"]]
    assert heading.endswith("* 1 model  o 2-3  @ 4 or more")


def test_a_bar_is_marked_where_it_should_end():
    plot = Bars(bars=(Bar(at="wide", label="W", should=0.5), Bar(at="thin", label="T", should=0.5)))
    text = plots.draw_text([plot], Result(figures={"wide": 0.9, "thin": 0.3}), Area(31, 5))
    assert text.split("\n")[1::3] == [
        "█████│▒▒▒▒· 90% (should be 50%)",
        "███··│····· 30% (should be 50%)",
    ]


def test_a_line_through_a_bar_leaves_no_gap_in_it():
    plot = Bars(bars=(Bar(at=0.9, label="B", ink="cv"),), reference=Marker(at=0.5, label="half"))
    bar = plots.draw([plot], Result(figures={"any": 1}), Area(25, 3))[1]
    assert bar[:3] == [("█" * 10, "cv", 0), ("│", "cv", INVERTED), ("█" * 7, "cv", 0)]


def test_drawing_leaves_a_users_own_plotext_figure_alone():
    plotext.clear_figure()
    plotext.plot([1, 3, 2])
    plotext.title("mine")
    plots.draw_text([replace(SCATTER, trend=True)], cloud(), Area(51, 13))  # a size not yet drawn
    assert "mine" in plotext.build()
    assert plotext.active().monitor.y == [[1, 3, 2]]
    plotext.clear_figure()
