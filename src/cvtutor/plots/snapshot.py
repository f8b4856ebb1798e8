"""A result as plain lists: what plots and prose read, and what crosses between processes."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from cvtutor.studies import Result

PLOTTED_ROWS = 4_000  # more points than a terminal has dots for


class Snapshot(Struct, frozen=True, kw_only=True):
    done: int = 0
    total: int = 0
    columns: Mapping[str, list[float]] = {}  # the first PLOTTED_ROWS; figures cover every row
    figures: Mapping[str, Any] = {}  # numbers, or lists of them
    errors: Mapping[str, Any] = {}
    notes: Mapping[str, str] = {}
    pictures: Mapping[str, list[tuple[str, list[int]]]] = {}
    published: Mapping[str, float] = {}

    @classmethod
    def of(cls, result: "Result") -> "Snapshot":
        return cls(
            done=result.done,
            total=result.total,
            columns={name: rows[:PLOTTED_ROWS].tolist() for name, rows in result.columns.items()},
            figures=dict(result.figures),
            errors=dict(result.errors),
            notes=dict(result.notes),
            pictures=dict(result.pictures),
        )

    def rows(self, *names: str) -> list[tuple[float, ...]]:
        """The named columns side by side, less any row with a gap. A figure repeats down them."""
        columns = [
            self.columns[name] if name in self.columns else [self.figures[name]] * PLOTTED_ROWS
            for name in names
        ]
        return [row for row in zip(*columns, strict=False) if all(map(math.isfinite, row))]

    def column(self, name: str) -> list[float]:
        return [value for value in self.columns.get(name, ()) if math.isfinite(value)]
