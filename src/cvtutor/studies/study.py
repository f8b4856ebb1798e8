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
    def tasks(self, **settings: Any) -> Iterator["Task"]:
        """The work, in pieces that can run anywhere: all drawing of random numbers is done here."""

    def summarise(self, records: "Records", settings: Settings) -> Result:
        """The columns, figures and notes of the replicates so far."""


class StagedCompute(Protocol):
    """For a study whose later work depends on what its earlier work finds."""

    def results(self, settings: Settings) -> Generator[Result, None, None]:
        """Ever fuller results, each stage's from `streaming.summaries`."""


class Study(NamedTuple):
    name: str  # its folder's, with - for _
    unit: str  # what `done` and `total` count
    settings: tuple[Setting, ...]
    check: Callable[[Settings], None]  # raises if the settings cannot work together
    seconds: Callable[[Settings], float]  # one of `reps` on one core, within a factor of two
    small: SavedSettings  # a run of a moment, for the tests
    total: Callable[[Settings], int] = itemgetter("reps")
    default_reps: Callable[[Settings], int] = itemgetter("reps")
    # Threads start at once and copy no data, but gain only where the time goes in long numpy calls.
    workers: Callable[[Settings], "Workers"] = lambda settings: "threads"
    staged: bool = False  # its `compute.py` is a `StagedCompute`, and finds its own pace and total
    question: str = "How does CV do on your own table?"  # one line, for `cvtutor run --help`

    @property
    def package(self) -> str:
        return f"cvtutor.studies.{self.name.replace('-', '_')}"

    def compute(self) -> Compute:
        return cast(Compute, import_module(f"{self.package}.compute"))

    def stages(self) -> StagedCompute:
        return cast(StagedCompute, self.compute())

    def setting(self, name: str) -> Setting:
        for setting in self.settings:
            if setting.name == name:
                return setting
        names = ", ".join(setting.name for setting in self.settings)
        message = f"the {self.name} study has no setting '{shorten(name)}'; it takes {names}"
        raise InputError(message, field=name)

    def parse(self, typed: Mapping[str, str]) -> dict[str, object]:
        """Settings from a form or a command line. What is left blank is left out."""
        given: dict[str, object] = {}
        for name, text in typed.items():
            with InputError.about(name):
                if name == "folds" and not self.staged and text.strip().lower() in _LEAVE_ONE_OUT:
                    rows = self.parse({"rows": typed.get("rows", "")})
                    given[name] = rows.get("rows", self.setting("rows").default)
                elif text.strip():
                    given[name] = self.setting(name).parse(text)
        return given

    def complete(self, given: Mapping[str, object]) -> Settings:
        """Checked, with defaults filled in."""
        settings = {setting.name: setting.default for setting in self.settings}
        settings |= {name: self.setting(name).accept(value) for name, value in given.items()}
        self.check(settings)
        if "reps" not in given:
            settings["reps"] = self.default_reps(settings)
        if not self.staged:
            self._refuse_endless(settings)
        return settings

    def saved(self, settings: Settings) -> SavedSettings:
        return {name: self.setting(name).saved(value) for name, value in settings.items()}

    def _refuse_endless(self, settings: Settings) -> None:
        reps, each = settings["reps"], self.seconds(settings)
        most = int(LONGEST_RUN / each)
        if reps > most:
            what = self.setting("reps").label.lower()
            fewer = f"at most {most:,}, or " if most else ""
            raise InputError(
                f"{reps:,} {what} would take about {reps * each / 60:,.0f} minutes;"
                f" use {fewer}smaller settings",
                field="reps",
            )
