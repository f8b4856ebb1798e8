"""The confidence level of an interval."""

from cvtutor.errors import InputError

LESSON_LEVEL = 0.9
LOWEST, HIGHEST = 0.5, 0.999999


def check_level(level: float) -> None:
    """Refuse a confidence level that is out of range."""
    # The floor catches a significance level, such as 0.05, typed in place of 0.95.
    if not LOWEST <= level <= HIGHEST:
        raise InputError(
            f"the level is how often the interval should cover, from {percent(LOWEST)} to "
            f"{percent(HIGHEST)}, not {percent(level)}: try 90% or 95%",
            field="level",
        )


def percent(share: float) -> str:
    """Write a share as a percentage, with no trailing zeros."""
    return f"{100 * share:g}%"
