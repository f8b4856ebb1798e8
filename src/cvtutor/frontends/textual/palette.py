"""The dark and the light theme. A colour only repeats what a symbol or a word already says."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.style import Style
from textual.theme import Theme


class Palette(NamedTuple):
    theme: Theme
    styles: Mapping[str, Style]  # by role
    tints: Sequence[Style]  # the backgrounds of a plot's dense cells by strength, then INVERTED


def _palette(
    name: str, *, dark: bool, page: str, bar: str, tints: Sequence[str], **ink: str
) -> Palette:
    theme = Theme(
        name=name,
        dark=dark,
        primary=ink["accent"],
        secondary=ink["notice"],
        error=ink["miss"],
        foreground=ink["text"],
        background=page,
        surface=bar,
        panel=bar,
        variables={"faint": ink["faint"]},
    )
    styles = {role: Style(color=colour) for role, colour in ink.items()}
    for role in ("good", "notice", "miss", "accent"):
        styles[f"strong {role}"] = Style(color=ink[role], bold=True)
        styles[f"badge {role}"] = Style(color=ink[role], bold=True, reverse=True)
    return Palette(
        theme,
        styles
        | {
            "plain": styles["text"],
            "strong": Style(color=ink["bright"], bold=True),
            "code": styles["accent"],
            "key": styles["strong accent"],
            "selected": styles["badge accent"],
            "marked": Style(color=ink["notice"], bold=True, underline=True),
            "held_out": styles["good"],
            "trend": styles["notice"],
        },
        [Style(), *(Style(bgcolor=tint) for tint in tints), Style(reverse=True)],
    )


# `cv` and `truth` mean the same in every plot, so the interface itself uses neither.
# `few`, `some` and `many` show how many points fall in one character cell.
# Backgrounds are almost grey. With 256 colours, as over SSH, any other would turn bright blue.
DARK = _palette(
    "cvtutor-dark",
    dark=True,
    page="#14141a",
    bar="#25252f",
    tints=("#24242f", "#30303f", "#3e3e52"),
    text="#d0d4e0",
    bright="#ffffff",
    faint="#8d94a9",
    rule="#555b75",
    accent="#9486ff",
    notice="#f59ad6",
    cv="#ffc94d",
    truth="#45dcf0",
    miss="#ff6b6b",
    good="#62e068",
    few="#7478a8",
    some="#9294d4",
    many="#bdbaff",
)
LIGHT = _palette(
    "cvtutor-light",
    dark=False,
    page="#fdfcf9",
    bar="#ebeaee",
    tints=("#ebeaee", "#e0dfe5", "#cfcdd8"),
    text="#23252e",
    bright="#000000",
    faint="#5f6373",
    rule="#a5a5b5",
    accent="#5b34c9",
    notice="#a3197a",
    cv="#c45f00",
    truth="#0066c2",
    miss="#c21630",
    good="#0a7d12",
    few="#928fa0",
    some="#76728f",
    many="#4f4c60",
)
