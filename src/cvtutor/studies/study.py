"""What a study declares about itself, and how its settings are settled."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, SupportsIndex

from cvtutor.errors import InputError
from cvtutor.text import one_line, shorten

Settings = Mapping[str, Any]

LONGEST_RUN = 3600  # estimated seconds on one core


class Setting(NamedTuple):
    """A whole number from `low` to `high`, or one of `choices`."""

    name: str
    default: int | str
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()

    def accept(self, value: object) -> int | str:
        return self._accept_choice(value) if self.choices else self._accept_count(value)

    def _accept_count(self, value: object) -> int:
        if isinstance(value, SupportsIndex) and not isinstance(value, bool):
            count = operator.index(value)
            if self.low <= count <= self.high:
                return count
        raise self._refusal(value, f"a whole number from {self.low:,} to {self.high:,}")

    def _accept_choice(self, value: object) -> str:
        if isinstance(value, str) and value in self.choices:
            return value
        if self.name == "model" and is_estimator(value):
            return one_line(repr(value))
        raise self._refusal(value, f"one of {', '.join(self.choices)}")

    def _refusal(self, value: object, allowed: str) -> InputError:
        return InputError(
            f"{self.name} must be {allowed}, not {shorten(repr(value))}", field=self.name
        )


class Study(NamedTuple):
    """A study's entry in the catalogue. The module of the same name does the computing."""

    name: str
    unit: str  # what `done` and `total` count
    settings: tuple[Setting, ...]
    check: Callable[[Settings], None]  # raises if the settings cannot work together
    seconds: Callable[[Settings], float]  # a rough cost of one of `reps`
    total: Callable[[Settings], int] = operator.itemgetter("reps")
    default_reps: Callable[[Settings], int] = operator.itemgetter("reps")

    def settle(self, given: Mapping[str, object]) -> dict[str, int | str]:
        self._refuse_strangers(given)
        settings = {
            setting.name: setting.accept(given.get(setting.name, setting.default))
            for setting in self.settings
        }
        self.check(settings)
        if "reps" not in given:
            settings["reps"] = self.default_reps(settings)
        self._refuse_endless(settings)
        return settings

    def _refuse_strangers(self, given: Mapping[str, object]) -> None:
        names = [setting.name for setting in self.settings]
        for name in given:
            if name not in names:
                raise InputError(
                    f"the {self.name} study has no setting '{shorten(name)}';"
                    f" it takes {', '.join(names)}",
                    field=name,
                )

    def _refuse_endless(self, settings: Settings) -> None:
        reps, each = settings["reps"], self.seconds(settings)
        most = int(LONGEST_RUN / each)
        if reps > most:
            fewer = f"at most {most:,} reps, or " if most else ""
            raise InputError(
                f"{reps:,} reps at this size would take roughly {reps * each / 60:,.0f} minutes;"
                f" use {fewer}a smaller size",
                field="reps",
            )


def is_estimator(value: object) -> bool:
    """Whether this is a scikit-learn estimator, judged without importing scikit-learn."""
    methods = ("fit", "predict", "get_params")
    return not isinstance(value, type) and all(hasattr(value, method) for method in methods)
