"""The experiments, with no user interface in them.

Importing this package and validating settings load no numerical library: a study's own module
is imported when it is first warmed or run.
"""

from collections import deque
from collections.abc import Generator
from importlib import import_module

from cvtutor.studies.catalogue import STUDIES, find
from cvtutor.studies.result import Result
from cvtutor.studies.study import Setting, Study

__all__ = [
    "STUDIES",
    "Result",
    "Setting",
    "Study",
    "plain_source",
    "run",
    "settle",
    "stream",
    "warm",
]


def settle(study: str, /, **given: object) -> dict[str, int | str]:
    """The study's complete settings, or an `InputError` that names the one at fault."""
    return find(study).settle(given)


def stream(study: str, /, **given: object) -> Generator[Result, None, None]:
    """Ever fuller results, the last one complete. Closing the iterator cancels the run."""
    settings = settle(study, **given)
    from cvtutor.studies.runner import results

    return results(find(study), settings, given)


def run(study: str, /, **given: object) -> Result:
    """The study's complete result."""
    return deque(stream(study, **given), maxlen=1).pop()


def warm(study: str, /, **given: object) -> None:
    """Do the slow imports and loading now, so that a later run starts at once."""
    settings = settle(study, **given)
    import_module("cvtutor.studies.runner").load(find(study), settings)


def plain_source(study: str) -> str:
    """The study as a short numpy or scikit-learn script that runs on its own."""
    from importlib.resources import files

    script = files(__name__) / "plain" / f"{find(study).name}.py"
    # Learners are spared type annotations, and the line that excuses their absence.
    return script.read_text(encoding="utf-8").removeprefix("# mypy: ignore-errors\n")
