"""Reading cells as they were meant: codes for gaps, infinities, and words in two letter cases."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.doubt import Answer, Doubt, listed
from cvtutor.numerals import is_number, parse_cell
from cvtutor.text import counted, shorten

LARGEST_SINGLE = 1e30  # scikit-learn's trees compute in single precision
SHORTEST_WORD = 3  # in a feature, shorter codes such as "a" and "A" are taken to differ
# A spelling with fewer rows than this, or with a smaller share of the usual one's, is a slip.
FEWEST_ROWS_OF_A_SPELLING, SMALLEST_SHARE_OF_A_SPELLING = 5, 0.25
LONE_DISTANCES, FAR_SPREADS = 10, 10_000  # what makes a value extreme; see `_extreme_value`


class Cleaner:
    """Cleans columns, and remembers what it changed.

    Parameters
    ----------
    codes : sequence of str or float
        The values that stand for a gap.
    ignore_case : bool or None
        Whether words that differ only in letter case are the same. None asks where that matters.
    """

    def __init__(self, codes: Sequence[str | float], ignore_case: bool | None) -> None:
        self._texts, self._ignore_case = [str(code).strip() for code in codes], ignore_case
        self._numbers = [number for text in self._texts if (number := _number(text)) is not None]
        self._gaps: dict[str, Counter[str]] = defaultdict(Counter)  # by value, then by column
        self._remarks: list[str] = []

    @property
    def codes_found(self) -> list[str]:
        """The values that were read as gaps."""
        return list(self._gaps)

    def remarks(self) -> Iterator[str]:
        """Yield a sentence for each kind of change."""
        for value, cells in self._gaps.items():
            where = f"{counted(cells.total(), 'cell')} of {listed(list(cells), 4)}"
            yield f"The value {value} was read as a gap, in {where}."
        yield from self._remarks

    def with_gaps(self, column: pd.Series) -> pd.Series:
        """Empty the cells that hold a code. Text that then holds only numbers becomes numbers."""
        is_numeric = types.is_numeric_dtype(column)
        is_code = column.isin(self._numbers if is_numeric else [*self._texts, *self._numbers])
        if not is_code.any():
            return column
        for value, cells in Counter(column[is_code]).items():
            spelled = f"{value:.10g}" if isinstance(value, float) else shorten(str(value))
            self._gaps[spelled][str(column.name)] += cells
        column = column.mask(is_code)
        if not is_numeric and all(is_number(str(cell)) for cell in column.dropna().unique()):
            return column.map(lambda cell: _number(str(cell)), na_action="ignore").astype(float)
        return column

    def tidied(self, column: pd.Series, *, is_target: bool = False) -> pd.Series:
        """Read an infinity as a gap, and join the spellings of one word."""
        if not types.is_numeric_dtype(column):
            return self._in_one_case(column, is_target)
        if types.is_float_dtype(column):
            is_infinite = np.isinf(column.to_numpy(float, na_value=np.nan))
            if is_infinite.any():
                self._gaps["infinity"][str(column.name)] = int(is_infinite.sum())
                return column.mask(is_infinite)
        return column

    def as_feature(self, column: pd.Series) -> pd.Series:
        """Return a column as the built-in models take it: as floats, or as text with no gaps."""
        column = self.tidied(column)
        if not types.is_numeric_dtype(column):
            return column.astype(str).where(column.notna(), "").astype(object)
        numbers = column if column.dtype == float else column.astype("Float64").astype(float)
        if (extreme := _extreme_value(numbers)) is not None:
            self._remarks.append(
                f"'{shorten(str(column.name))}' holds {extreme:g}, which is very far from its other"
                " values. Check it, because one wrong value can ruin a model."
            )
        return numbers

    def _in_one_case(self, column: pd.Series, is_target: bool) -> pd.Series:
        if self._ignore_case is False:
            return column
        counts, name = column.value_counts(), shorten(str(column.name))
        shortest = 1 if is_target or self._ignore_case else SHORTEST_WORD
        usual: dict[str, str] = {}
        changes = {}
        for word in counts.index[counts > 0]:  # the commonest spelling comes first
            is_word = isinstance(word, str) and len(word) >= shortest
            if is_word and usual.setdefault(_letters(word), word) != word:
                changes[word] = usual[_letters(word)]
        if not changes:
            return column
        for old, new in changes.items():
            least = max(FEWEST_ROWS_OF_A_SPELLING, SMALLEST_SHARE_OF_A_SPELLING * counts[new])
            if self._ignore_case is None and (is_target or counts[old] >= least):
                raise Doubt(
                    f"'{name}' has '{shorten(new)}' in {counted(counts[new], 'row')} and"
                    f" '{shorten(old)}' in {counts[old]:,}",
                    "Do such spellings mean the same thing?",
                    "ignore_case",
                    [
                        Answer("Yes, they are the same", "ignore_case", ("yes",)),
                        Answer("No, they differ", "ignore_case", ("no",)),
                    ],
                )
        old, new = map(shorten, next(iter(changes.items())))
        more = f", and likewise for {counted(len(changes) - 1, 'other word')}" * (len(changes) > 1)
        self._remarks.append(f"In '{name}', '{old}' was read as '{new}'{more}.")
        return column.astype(object).map(lambda cell: changes.get(cell, cell))


def _letters(word: str) -> str:
    """Return a word without what people type in different ways: case, width and a full stop."""
    return unicodedata.normalize("NFKC", word).casefold().removesuffix(".")


def _extreme_value(column: pd.Series) -> float | None:
    """Return a value that is much further out than the next one, or than most of the column."""
    values = column.to_numpy()
    some = values[:: max(1, len(values) // 1000)]
    if len(some := np.sort(some[~np.isnan(some)])) < 20:
        return None
    middle, spread = some[len(some) // 2], some[-1 - len(some) // 20] - some[len(some) // 20]
    extreme = max(np.fmin.reduce(values), np.fmax.reduce(values), key=lambda end: abs(end - middle))
    distance = abs(extreme - middle)
    if not 0 < spread < distance / LONE_DISTANCES:
        return None
    is_alone = np.count_nonzero(np.abs(values - middle) > distance / LONE_DISTANCES) == 1
    return float(extreme) if is_alone or distance / FAR_SPREADS > spread else None


def _number(text: str) -> float | None:
    number = parse_cell(text, ".")
    return parse_cell(text, ",") if number is None else number
