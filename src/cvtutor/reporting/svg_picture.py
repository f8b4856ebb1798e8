"""A chart's intervals as an SVG picture, which reads well on a light or a dark page."""

from html import escape

from cvtutor.reporting.chart import Chart
from cvtutor.text import one_line, shorten

_WIDTH, _ROW, _TOP, _RIGHT = 640, 28, 46, 48
_LETTER = 7.5  # a generous width for one character, as nothing here can measure text
_LONGEST_NAME = 32
_BAR, _REFERENCE, _GRID = "#2b83d6", "#d9822b", "#8888884d"


def as_svg(chart: Chart) -> str:
    """Draw one horizontal bar for each interval, and a dashed line at the reference."""
    names = [shorten(estimate.name, _LONGEST_NAME) for estimate in chart.drawn]
    left = _LETTER * max(map(len, names)) + 32
    bottom = _TOP + _ROW * len(names)
    axis = chart.axis(most_ticks=6)

    def x(value: float) -> float:
        return left + (_WIDTH - _RIGHT - left) * (value - axis.low) / (axis.high - axis.low)

    shapes = [_text(0, 14, chart.heading, 'font-weight="bold"')]
    for tick, label in axis.ticks.items():
        shapes.append(_line(x(tick), _TOP, x(tick), bottom, _GRID))
        shapes.append(_text(x(tick), bottom + 17, label, 'text-anchor="middle" opacity="0.75"'))
    if reference := chart.reference:
        at, name = x(reference.value), shorten(reference.name, 2 * _LONGEST_NAME)
        half = _LETTER * len(name) / 2
        shapes.append(_line(at, _TOP - 5, at, bottom, _REFERENCE, 1.5, dashes="4 3"))
        middle = min(max(at, half), _WIDTH - half)
        shapes.append(_text(middle, _TOP - 11, name, 'text-anchor="middle"', _REFERENCE))
    for row, (name, estimate) in enumerate(zip(names, chart.drawn, strict=True)):
        y = _TOP + _ROW * (row + 0.5)
        shapes.append(_text(0, y + 4, name))
        if estimate.interval:
            low, high = map(x, estimate.interval)
            shapes.append(_line(low, y, high, y, _BAR, 2.5))
            shapes += [_line(end, y - 5, end, y + 5, _BAR, 2) for end in (low, high)]
        shapes.append(f'<circle cx="{x(estimate.value):.1f}" cy="{y:.1f}" r="5" fill="{_BAR}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{bottom + 26}"'
        f' viewBox="0 0 {_WIDTH} {bottom + 26}" style="max-width:100%;height:auto" role="img"'
        f' font-family="sans-serif" font-size="13"><title>{html_literal(chart.description())}'
        f"</title>{''.join(shapes)}</svg>"
    )


def html_literal(text: str) -> str:
    """Return one line of HTML that shows exactly these words."""
    return escape(one_line(text))


def _text(x: float, y: float, text: str, style: str = "", colour: str = "currentColor") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" {style}>{html_literal(text)}</text>'


def _line(
    x1: float, y1: float, x2: float, y2: float, colour: str, width: float = 1, dashes: str = "none"
) -> str:
    return (
        f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" stroke="{colour}"'
        f' stroke-width="{width}" stroke-dasharray="{dashes}"/>'
    )
