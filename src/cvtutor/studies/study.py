"""What a study declares in its `spec.py`, and what its `compute.py` must provide."""

from collections.abc import Callable, Generator, Iterator, Mapping
from importlib import import_module
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from cvtutor.errors import InputError
from cvtutor.studies.result import Result
from cvtutor.studies.settings import SavedSettings, Setting, Settings
from cvtutor.text import shorten

if TYPE_CHECKING:
    from cvtutor.batch import Records, Task
    from cvtutor.parallel import Workers

LONGEST_RUN = 3600  # estimated seconds on one core

_LEAVE_ONE_OUT = ("loo", "leave-one-out", "leave one out")


class Compute(Protocol):
    """A study's `compute` module. It has either `tasks` and `summarise`, or `results`."""

    def tasks(self, **settings: Any) -> Iterator["Task"]:
        """Divide the run into tasks that can run in any thread or process.

        The random numbers are drawn or seeded here, so the result does not depend on where each
        task runs.
        """

    def summarise(self, records: "Records", settings: Settings) -> Result:
        """Return the columns, figures and notes for the data sets that are finished."""

    def results(self, settings: Settings) -> Generator[Result, None, None]:
        """Do the whole run and yield the results so far, in a study that plans its own work."""


class Study(NamedTuple):
    """The description of one experiment.

    Attributes
    ----------
    name : str
        The name of the study's folder, with - in place of _.
    question : str
        What the study finds out, in one line.
    unit : str
        What a result's `done` and `total` count.
    settings : tuple of Setting
        The settings that it takes.
    check : callable
        Raises `InputError` if the settings cannot be used together.
    small : dict
        Settings for a very short run, which the tests use.
    seconds : callable or None
        Roughly estimates the time for one of `reps` on one core. It is None for a study
        that plans its own work, because the work depends on the user's data.
    units_per_rep : callable
        Returns how many of `unit` make one of `reps`.
    default_reps : callable
        Returns `reps` for a run that does not give it.
    workers : callable
        Returns "threads" or "processes". Threads start at once and copy no data, but they help
        only if most of the time is spent in long numpy calls.

    Examples
    --------
    >>> from cvtutor import studies
    >>> study = studies.STUDIES["tuning"]
    >>> study.unit, [setting.name for setting in study.settings]
    ('data sets', ['seed', 'reps', 'rows', 'features', 'folds', 'candidates'])
    """

    name: str
    question: str
    unit: str
    settings: tuple[Setting, ...]
    check: Callable[[Settings], None]
    small: SavedSettings
    seconds: Callable[[Settings], float] | None = None
    units_per_rep: Callable[[Settings], int] = lambda settings: 1
    default_reps: Callable[[Settings], int] = itemgetter("reps")
    workers: Callable[[Settings], "Workers"] = lambda settings: "threads"

    @property
    def package(self) -> str:
        """The name of the package that holds the study's modules."""
        return f"cvtutor.studies.{self.name.replace('-', '_')}"

    @property
    def plans_own_work(self) -> bool:
        """Whether the length of a run is known only after it has started."""
        return self.seconds is None

    def compute(self) -> Compute:
        """Import the study's `compute` module."""
        return cast(Compute, import_module(f"{self.package}.compute"))

    def total(self, settings: Settings) -> int:
        """Return the length of a run in `unit`, or 0 if it is not known in advance."""
        return 0 if self.plans_own_work else int(settings["reps"]) * self.units_per_rep(settings)

    def setting(self, name: str) -> Setting:
        """Return the setting with this name, or raise `InputError`."""
        for setting in self.settings:
            if setting.name == name:
                return setting
        names = ", ".join(setting.name for setting in self.settings)
        message = f"the {self.name} study has no setting '{shorten(name)}'; it takes {names}"
        raise InputError(message, field=name)

    def parse(self, typed: Mapping[str, str]) -> dict[str, object]:
        """Read the settings typed in a form or on a command line. Blank ones are left out."""
        given: dict[str, object] = {}
        for name, text in typed.items():
            with InputError.about(name):
                is_leave_one_out = name == "folds" and text.strip().lower() in _LEAVE_ONE_OUT
                if is_leave_one_out and not self.plans_own_work:
                    rows = self.parse({"rows": typed.get("rows", "")})
                    given[name] = rows.get("rows", self.setting("rows").default)
                elif text.strip():
                    given[name] = self.setting(name).parse(text)
        return given

    def complete(self, given: Mapping[str, object]) -> Settings:
        """Check the given settings, and return them with the defaults filled in."""
        settings = {setting.name: setting.default for setting in self.settings}
        settings |= {name: self.setting(name).accept(value) for name, value in given.items()}
        self.check(settings)
        if "reps" not in given:
            settings["reps"] = self.default_reps(settings)
        if self.seconds:
            self._check_duration(settings["reps"], self.seconds(settings))
        return settings

    def saved(self, settings: Settings) -> SavedSettings:
        """Return the settings as numbers and strings, which JSON can hold."""
        return {name: self.setting(name).saved(value) for name, value in settings.items()}

    def _check_duration(self, reps: int, seconds_each: float) -> None:
        most = int(LONGEST_RUN / seconds_each)
        if reps > most:
            what = self.setting("reps").label.lower()
            fewer = f"at most {most:,}, or " if most else ""
            raise InputError(
                f"{reps:,} {what} would take about {reps * seconds_each / 60:,.0f} minutes;"
                f" use {fewer}smaller settings",
                field="reps",
            )
