from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from cvtutor.render.text import as_text
from cvtutor.reporting import Chart, Estimate, Report, picture
from cvtutor.reporting.svg_picture import as_svg

MARKUP = "<b>a</b> | [b](c) *d* `e` $f$ &amp;"
CHART = Chart(
    "Accuracy",
    [Estimate("forest", 0.8, (0.7, 0.9)), Estimate("tree", 0.6)],
    "{:.0%}".format,
    reference=Estimate("always predicting No", 0.5),
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_users_text_stays_text_in_every_part(form):
    estimates = [Estimate(MARKUP, 1, (0, 2))]
    chart = Chart(MARKUP, estimates, str, reference=Estimate(MARKUP, 3), subject=MARKUP)
    written = getattr(Report(MARKUP, MARKUP, [chart], [MARKUP], MARKUP), form)()
    if form == "markdown":
        written = MarkdownIt("commonmark").enable("table").render(written)
    page = Page(written)
    assert not page.tags & {"b", "a", "em"}
    assert page.text.count(MARKUP) >= 8


def test_the_svg_places_each_value_on_one_scale():
    svg = ElementTree.fromstring(as_svg(CHART))
    forest, tree = (float(dot.get("cx")) for dot in svg.findall("{*}circle"))
    lines = svg.findall("{*}line")
    (bar,) = (line for line in lines if line.get("y1") == line.get("y2"))
    (reference,) = (line for line in lines if line.get("stroke-dasharray") != "none")

    def value(x):
        return 0.6 + 0.2 * (float(x) - tree) / (forest - tree)

    places = bar.get("x1"), bar.get("x2"), reference.get("x1")
    assert [value(x) for x in places] == pytest.approx([0.7, 0.9, 0.5], abs=1e-3)


def test_the_text_picture_places_each_value_on_one_scale():
    lines = as_text([picture(CHART)]).splitlines()
    forest, tree = (next(x for x in lines if x.startswith(name)) for name in ("forest", "tree"))
    places = [forest.index("│"), tree.index("●"), *map(forest.index, "├●┤")]
    step = (places[-1] - places[0]) / 4
    assert places == pytest.approx([places[0] + n * step for n in range(5)], abs=1)
    assert "├" not in tree
