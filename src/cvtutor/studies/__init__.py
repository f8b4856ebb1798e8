"""The course's experiments, as functions with no user interface.

Importing this package and checking settings load no numerical library. A study's `compute` module
is imported when the study is first warmed or run.

Examples
--------
>>> from cvtutor import studies
>>> result = studies.run("linear")
>>> round(result.figures["corr"], 4)
-0.0125
"""

from collections import deque
from collections.abc import Generator, Mapping
from importlib import import_module

from cvtutor.errors import InputError
from cvtutor.studies.result import Result
from cvtutor.studies.settings import SavedSettings, Setting
from cvtutor.studies.study import Study
from cvtutor.text import shorten

__all__ = [
    "STUDIES",
    "Result",
    "Setting",
    "Study",
    "find",
    "plain_source",
    "run",
    "settle",
    "stream",
    "warm",
]

_FOLDERS = (
    "linear",
    "noise",
    "margins",
    "digits",
    "procedures",
    "sizes",
    "repeats",
    "intervals",
    "splits",
    "ship",
    "tuning",
    "groups",
    "own_data",
)

STUDIES: Mapping[str, Study] = {
    study.name: study
    for study in (import_module(f"cvtutor.studies.{folder}.spec").STUDY for folder in _FOLDERS)
}


def run(study: str, /, **given: object) -> Result:
    """Run a study, and return its complete result.

    Parameters
    ----------
    study : str
        A name in `STUDIES`, such as "linear" or "digits".
    **given
        The study's settings. Every study takes `seed`, `reps` (the number of data sets), `rows`
        and `folds`. `settle` lists all the settings of a study, with their defaults.

    Returns
    -------
    Result

    Raises
    ------
    cvtutor.errors.InputError
        If the study or a setting is unknown, or if the settings cannot be used.

    Examples
    --------
    >>> result = run("linear", rows=50, features=5, reps=500, seed=1)
    >>> len(result.columns["cv"]), round(result.figures["err"], 1)
    (500, 1.1)
    """
    return deque(stream(study, **given), maxlen=1).pop()


def stream(study: str, /, **given: object) -> Generator[Result, None, None]:
    """Run a study, and yield its result so far several times a second.

    Parameters
    ----------
    study : str
        A name in `STUDIES`.
    **given
        The study's settings, as for `run`.

    Returns
    -------
    generator of Result
        Each result includes the earlier ones, and the last is complete. The work is done as you
        iterate, and closing the generator cancels it.

    Raises
    ------
    cvtutor.errors.InputError
        If the settings cannot be used. They are checked at once, before the first result.

    Examples
    --------
    >>> results = stream("linear", reps=100_000)
    >>> first = next(results)
    >>> first.done, first.total, first.finished
    (8, 100000, False)
    >>> results.close()
    """
    found = find(study)
    settings = found.complete(given)
    from cvtutor.studies.streaming import results

    return results(found, settings)


def settle(study: str, /, **given: object) -> SavedSettings:
    """Check a study's settings and fill in the defaults, without running it.

    Parameters
    ----------
    study : str
        A name in `STUDIES`.
    **given
        The study's settings, as for `run`.

    Returns
    -------
    dict
        Every setting, as a number or a string.

    Raises
    ------
    cvtutor.errors.InputError
        If the settings cannot be used. Its `field` names the setting at fault.

    Examples
    --------
    >>> settle("digits", folds=5)
    {'seed': 0, 'reps': 200, 'rows': 300, 'folds': 5}
    """
    found = find(study)
    return found.saved(found.complete(given))


def warm(study: str, /, **given: object) -> None:
    """Import and load what a study needs, so that a later run starts at once.

    Parameters
    ----------
    study : str
        A name in `STUDIES`.
    **given
        The study's settings, as for `run`. The `model` decides what is imported.

    Examples
    --------
    >>> warm("digits")
    """
    found = find(study)
    settings = found.complete(given)
    import cvtutor.studies.streaming  # noqa: F401

    compute = found.compute()
    if not found.plans_own_work:
        next(compute.tasks(**settings))


def find(name: str) -> Study:
    """Return the study with this name.

    Parameters
    ----------
    name : str
        A name in `STUDIES`.

    Returns
    -------
    Study

    Raises
    ------
    cvtutor.errors.InputError
        If there is no such study.

    Examples
    --------
    >>> find("repeats").question
    'Does repeating CV help?'
    """
    if name not in STUDIES:
        raise InputError(
            f"there is no study '{shorten(name)}'; choose from {', '.join(STUDIES)}", field="study"
        )
    return STUDIES[name]


def plain_source(study: str) -> str:
    """Return a study as a short script that uses plain loops.

    Parameters
    ----------
    study : str
        A name in `STUDIES`.

    Returns
    -------
    str
        The source code. It repeats the study's experiment, but more slowly.

    Examples
    --------
    >>> plain_source("linear").splitlines()[0]
    'import numpy as np'
    """
    from importlib.resources import files

    script = files(find(study).package) / "reference.py"
    # The scripts have no type annotations, so that they are easier for learners to read.
    return script.read_text(encoding="utf-8").removeprefix("# mypy: ignore-errors\n")
