"""Numbers as people type them into a field or an option."""

import math
import re

from cvtutor.errors import InputError
from cvtutor.text import shorten

_DASHES = str.maketrans("−–—", "---")
_TYPED = re.compile(
    r"(?:about|around|roughly|[~≈±]|\+/?-)?\s*"
    r"(?P<sign>[-+]?)\s*(?P<digits>(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)"
    r"\s*(?P<percent>%|percent|per cent|points?)?"
)
_COUNT = re.compile(r"(?P<whole>[-+]?\d{1,3}(?:[,._' ]\d{3})+|[-+]?\d+)|(?P<k>\d+(?:[.,]\d+)?) ?k")
_LONGEST = 40


def _tidy(text: str) -> str:
    tidy = " ".join(text.translate(_DASHES).lower().split())
    return tidy if len(tidy) <= _LONGEST else ""


def _read(text: str) -> tuple[float, bool]:
    """The number typed, and whether it was marked as a percentage."""
    found = _TYPED.fullmatch(_tidy(text))
    value = float(found["sign"] + found["digits"].replace(",", ".")) if found else math.nan
    if not found or not math.isfinite(value):
        raise InputError(f"'{shorten(text)}' is not a number")
    return value, bool(found["percent"])


def parse_number(text: str) -> float:
    """`0.8`, `0,8`, `.80` and `80%` are all 0.8; any dash is a minus."""
    value, percent = _read(text)
    return value / 100 if percent else value


def parse_share(text: str) -> float:
    """A share from 0 to 1. A bare number above 1 is a percentage, so `80` is 0.8."""
    value, percent = _read(text)
    share = value / 100 if percent or value > 1 else value
    if not 0 <= share <= 1:
        raise InputError(f"'{shorten(text)}' is not between 0% and 100%")
    return share


def parse_count(text: str) -> int:
    """`1200`, `1,200`, `1.200`, `1 200` and `1.2k` are all 1200."""
    found = _COUNT.fullmatch(_tidy(text))
    if not found:
        raise InputError(f"'{shorten(text)}' is not a whole number")
    if found["k"]:
        return round(float(found["k"].replace(",", ".")) * 1000)
    return int(re.sub(r"[,._' ]", "", found["whole"]))
