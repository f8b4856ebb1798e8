"""Parsing numbers as people type them in a field, an option or the cell of a table."""

import math
import re

from cvtutor.errors import InputError
from cvtutor.text import shorten

# Not NFKC, which would also turn 10² into 102.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("−–—。’", "---.'")
_TYPED = re.compile(
    r"(?:about|around|roughly|[~≈±]|\+/?-)?\s*"
    r"(?P<sign>[-+]?)\s*(?P<digits>(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)"
    r"\s*(?P<percent>%|percent|per cent|points?)?"
)
_COUNT = re.compile(r"(?P<whole>[-+]?\d{1,3}(?:[,._' ]\d{3})+|[-+]?\d+)|(?P<k>\d+(?:[.,]\d+)?) ?k")
_CELL = {
    decimal: re.compile(
        rf"(?P<sign>[-+]?)(?:[$€£¥] ?)?(?P<whole>[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+|\d*)"
        rf"(?:[{decimal}](?P<fraction>\d*))?(?P<exponent>e[-+]?\d+)? ?(?P<unit>[%$€£¥]?)"
    )
    for decimal, group in (".,", ",.")
}
_NO_SEPARATORS = str.maketrans("", "", ".,' ")
_LONGEST = 80


def _tidy(text: str) -> str:
    tidy = " ".join((text if text.isascii() else text.translate(_PLAIN)).lower().split())
    return tidy if len(tidy) <= _LONGEST else ""


def _read(text: str) -> tuple[float, bool]:
    """Return the number typed, and whether it was marked as a percentage."""
    found = _TYPED.fullmatch(_tidy(text))
    value = float(found["sign"] + found["digits"].replace(",", ".")) if found else math.nan
    if not found or not math.isfinite(value):
        raise InputError(f"'{shorten(text)}' is not a number")
    return value, bool(found["percent"])


def parse_number(text: str) -> float:
    """Parse a number. `0.8`, `0,8`, `.80` and `80%` are all 0.8, and any dash is a minus sign."""
    value, percent = _read(text)
    return value / 100 if percent else value


def parse_amount(text: str) -> float:
    """Parse a number that may be in the thousands. `25,000` has two meanings, so it is refused."""
    value = parse_number(text)
    if found := re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)", _tidy(text)):
        raise InputError(
            f"the comma in '{shorten(text)}' could mean two things: "
            f"write {found[0].replace(',', '')} or {found[0].replace(',', '.')}"
        )
    return value


def is_percentage(text: str) -> bool:
    """Say whether a number was typed with `%`, `percent` or `points`."""
    return _read(text)[1]


def parse_share(text: str) -> float:
    """Parse a share from 0 to 1. A number above 1 is a percentage, so `80` is 0.8."""
    value, percent = _read(text)
    share = value / 100 if percent or value > 1 else value
    if not 0 <= share <= 1:
        raise InputError(f"'{shorten(text)}' is not between 0% and 100%")
    return share


def parse_count(text: str) -> int:
    """Parse a whole number. `1200`, `1,200`, `1.200`, `1 200` and `1.2k` are all 1200."""
    found = _COUNT.fullmatch(_tidy(text))
    if not found:
        raise InputError(f"'{shorten(text)}' is not a whole number")
    if found["k"]:
        return round(float(found["k"].replace(",", ".")) * 1000)
    return int(re.sub(r"[,._' ]", "", found["whole"]))


def parse_cell(text: str, decimal: str = ".") -> float | None:
    """Return the number in a cell, or None if it holds no number with this decimal mark.

    The other mark may separate thousands. So `1,234.5` can be read only with a point, `0,5` only
    with a comma, and `1,234` with either.
    """
    tidy = _tidy(text)
    if tidy in ("inf", "-inf", "infinity", "-infinity"):
        return float(tidy)
    found = _CELL[decimal].fullmatch(tidy)
    if not found or not (found["whole"] or found["fraction"]):
        return None
    whole = found["whole"].translate(_NO_SEPARATORS)
    value = float(f"{found['sign']}{whole}.{found['fraction'] or 0}{found['exponent'] or ''}")
    return value / 100 if found["unit"] == "%" else value


def is_number(text: str) -> bool:
    """Say whether a cell holds a number, with either decimal mark."""
    return parse_cell(text, ".") is not None or parse_cell(text, ",") is not None
