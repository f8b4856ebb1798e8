"""The trap of a number, such as -999, that stands for a missing value."""

import re

import numpy as np

from cvtutor.batch import Array
from cvtutor.evaluation.checks.problem import Answer, Question, as_floats, is_numeric, quoted
from cvtutor.evaluation.checks.trials import Bench

_USUAL_CODE = re.compile(r"-?(?:9+[6-9]|9{2,}\.9+|9\.99+|8{2,}|7{2,})|-9")
_FEWEST_REPEATS = 3  # for a value that does not look like a code
_FEWEST_OTHER_VALUES = 5
_MOST_CODES = 4  # surveys use several, such as -7, -8 and -9
_VISIBLE_CHANGE = 0.05


def check(bench: Bench) -> Question | None:
    """Ask about values that look like codes, if reading them as gaps changes the score."""
    problem = bench.problem
    target = as_floats(problem.target) if is_numeric(problem.target) else np.zeros(len(problem.y))
    found = {name: codes for name, values in problem.numbers.items() if (codes := codes_in(values))}
    in_target = codes_in(target)
    codes = sorted({*in_target, *(code for each in found.values() for code in each)})
    if not codes or not bench.can_try:
        return None

    # Not every model accepts gaps, so the trial puts the column's median in their place.
    filled = {name: _filled(problem.numbers[name], codes) for name in found}
    unlabelled = np.isin(target, in_target)
    trial = bench.trial(replaced=filled, without=unlabelled)
    before, after = bench.current.outcome, trial.outcome
    # A code in the target also changes the baseline. Only -1 may well be a real value there.
    moves = abs(bench.metric_rise(after.score, before.score) - 1) >= _VISIBLE_CHANGE
    spoils_target = bool(in_target) and (in_target != [-1] or moves)
    if not (spoils_target or bench.is_worse(before, after) or bench.is_worse(after, before)):
        return None
    bench.adopt(trial)

    names = (*[str(problem.target.name or "y")] * bool(in_target), *found)
    texts = tuple(map(_written, codes))
    cells = unlabelled.sum() + sum(np.isin(problem.numbers[name], codes).sum() for name in found)
    listed, one = ", ".join(texts), len(texts) == 1
    return Question(
        "missing",
        names,
        f"The {'value' if one else 'values'} {listed} {'is' if one else 'are'} in {cells:,}"
        f" {'cell' if cells == 1 else 'cells'} of {quoted(names)}, apart from the other values.",
        f"{'Does this value' if one else 'Do these values'} mean that the number is missing?",
        (("read as numbers", before.score), ("read as missing", after.score)),
        (Answer("Yes, missing", "missing", texts), Answer("No, real", "missing", ("none",))),
    )


def codes_in(column: Array) -> list[float]:
    """Return the values at either end of a column that look like codes for a gap.

    >>> codes_in(np.array([3.1, 2.4, -999, 5.0, 4.2, 3.3]))
    [-999.0]
    """
    known = column[~np.isnan(column)]
    if not len(known) or not any(_may_be_code(known, end) for end in (known.min(), known.max())):
        return []
    values, counts = np.unique(known, return_counts=True)
    return [*_codes_at_start(values, counts), *_codes_at_start(values[::-1], counts[::-1])]


def _may_be_code(known: Array, value: float) -> bool:
    return _is_usual(value) or (value != 0 and np.sum(known == value) >= _FEWEST_REPEATS)


def _codes_at_start(values: Array, counts: Array) -> list[float]:
    """`values` are a column's different values, in order from the end that is examined."""
    for count in range(min(_MOST_CODES, len(values) - 2), 0, -1):
        codes, rest = values[:count], values[count:]
        distance = abs(rest[0] - codes[-1])
        # The other end may hold codes too, so it is left out of the spread.
        spread = abs(rest[0] - rest[max(1, int(0.9 * (len(rest) - 1)))])
        has_many = len(rest) >= _FEWEST_OTHER_VALUES
        could_be_chance = counts[:count].sum() < _FEWEST_REPEATS and 0 < codes.max() < 900
        is_usual = all(map(_is_usual, codes)) and not could_be_chance
        if is_usual and distance > spread * (0.5 if has_many else 2):
            return [float(code) for code in codes]
        if not has_many or counts[:count].min() < _FEWEST_REPEATS or 0 in codes:
            continue
        is_only_negative = codes.max() < 0 <= rest.min() and not np.any(codes % 1)
        is_on_the_scale = count > 1 and distance <= np.median(np.abs(np.diff(rest)))
        # A long tail thins out towards its end, and a code does not.
        is_far = count == 1 and distance > 2 * spread and counts[0] > counts[1]
        if is_far or (is_only_negative and not is_on_the_scale):
            return [float(code) for code in codes]
    return []


def _is_usual(value: float) -> bool:
    return bool(_USUAL_CODE.fullmatch(_written(value)))


def _written(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _filled(values: Array, codes: list[float]) -> Array:
    is_code = np.isin(values, codes)
    others = values[~is_code & ~np.isnan(values)]
    return np.where(is_code, np.median(others) if len(others) else 0, values)
