"""What a run hands back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray

Figure = float | int | list[float]
Picture = tuple[str, list[int]]  # a caption, and 64 grey levels from 0 to 16, row by row


class Measured(NamedTuple):
    """A figure and its Monte Carlo standard error."""

    value: float | list[float]
    error: float | list[float]


class Summary(NamedTuple):
    """What a study makes of its replicates so far."""

    columns: Mapping[str, NDArray[Any]]
    figures: Mapping[str, Measured | Figure]
    notes: Mapping[str, str]
    pictures: Mapping[str, list[Picture]] = {}


@dataclass(frozen=True, eq=False)
class Result:
    """A snapshot of a run. It is summarised when first read, so unread snapshots cost nothing."""

    study: str
    settings: Mapping[str, int | str]
    done: int
    total: int
    _summarise: Callable[[], Summary] = field(repr=False)

    @cached_property
    def _summary(self) -> Summary:
        return self._summarise()

    @property
    def columns(self) -> Mapping[str, NDArray[Any]]:
        """Arrays of equal length, with one row for each finished replicate."""
        return self._summary.columns

    @cached_property
    def figures(self) -> Mapping[str, Figure]:
        """Plain numbers; NaN where there are too few replicates to define one."""
        return {
            name: figure.value if isinstance(figure, Measured) else figure
            for name, figure in self._summary.figures.items()
        }

    @cached_property
    def errors(self) -> Mapping[str, float | list[float]]:
        """The Monte Carlo standard error of each figure that has one."""
        return {
            name: figure.error
            for name, figure in self._summary.figures.items()
            if isinstance(figure, Measured)
        }

    @property
    def notes(self) -> Mapping[str, str]:
        return self._summary.notes

    @property
    def pictures(self) -> Mapping[str, list[Picture]]:
        return self._summary.pictures
