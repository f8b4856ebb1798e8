"""The result of a study. Pages, plots, JSON output and saved answers all read this one type."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cvtutor.studies.settings import Saved

PLOTTED_ROWS = 4_000  # a terminal has no room to show more points

Thumbnail = tuple[str, list[int]]  # a caption, and 64 grey levels from 0 to 16, row by row


class Estimate(NamedTuple):
    """A figure and its Monte Carlo standard error. Both are lists in a study of several sizes."""

    value: Any
    error: Any


class Result(Struct, frozen=True, kw_only=True):
    """What a run of a study has found so far.

    Attributes
    ----------
    study : str
        The study's name.
    settings : dict
        Every setting of the run, as a number or a string.
    done, total : int
        How much of the run is finished, and its whole length, in the study's `unit`.
    columns : dict of str to ndarray
        The raw results. The arrays have equal lengths, with one entry for each data set. In
        `splits`, they have one entry for each test set.
    figures : dict
        The numbers that summarise the columns. A figure is NaN if there is too little data to
        compute it. In `sizes`, each figure is a list with one number for each size.
    errors : dict
        The Monte Carlo standard errors of those figures that have one.
    notes : dict of str to str
        A description of the `model`, and of how the `truth` was found.
    pictures : dict of str to list
        In `digits`, the `examples` and the `hardest` images. Each is a caption and 64 grey levels.

    Examples
    --------
    >>> from cvtutor import studies
    >>> result = studies.run("linear")
    >>> result.finished, result.columns["cv"].shape
    (True, (2000,))
    >>> f"{result.figures['cv_mean']:.3f} +/- {result.errors['cv_mean']:.3f}"
    '1.294 +/- 0.005'
    """

    study: str = ""
    settings: Mapping[str, Saved] = {}
    done: int = 0
    total: int = 0
    columns: Mapping[str, Any] = {}
    figures: Mapping[str, Any] = {}
    errors: Mapping[str, Any] = {}
    notes: Mapping[str, str] = {}
    pictures: Mapping[str, list[Thumbnail]] = {}

    @classmethod
    def of(
        cls,
        columns: Mapping[str, Any],
        figures: Mapping[str, object],
        notes: Mapping[str, str],
        pictures: Mapping[str, list[Thumbnail]] | None = None,
    ) -> "Result":
        """Build a result. A figure that is an `Estimate` also gives an entry in `errors`."""
        return cls(
            columns=dict(columns),
            figures={n: f.value if isinstance(f, Estimate) else f for n, f in figures.items()},
            errors={n: f.error for n, f in figures.items() if isinstance(f, Estimate)},
            notes=notes,
            pictures=pictures or {},
        )

    @property
    def finished(self) -> bool:
        """Whether this is the complete result."""
        return 0 < self.done == self.total

    def for_plots(self) -> "Result":
        """Return a copy whose columns are short lists, so that plotting it needs no numpy."""
        columns = {name: rows[:PLOTTED_ROWS].tolist() for name, rows in self.columns.items()}
        return replace(self, columns=columns)

    def rows(self, *names: str) -> list[tuple[float, ...]]:
        """Return the named columns as rows, and leave out any row that is not all finite.

        The name of a figure gives that figure in every row.
        """
        columns = [
            self.columns[name] if name in self.columns else [self.figures[name]] * PLOTTED_ROWS
            for name in names
        ]
        return [row for row in zip(*columns, strict=False) if all(map(math.isfinite, row))]

    def column(self, name: str) -> list[float]:
        """Return a column's finite values, or an empty list if there is no such column yet."""
        return [value for value in self.columns.get(name, ()) if math.isfinite(value)]
