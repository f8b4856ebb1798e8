"""Loading the content. Each file is read and checked when it is first needed."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from cvtutor.errors import InputError
from cvtutor.files import MEGABYTE, read_text
from cvtutor.lesson.content.checks import check_notes, check_step
from cvtutor.lesson.content.schema import Outline, Plan, Reference, Reports, Step, StudyNotes
from cvtutor.studies import STUDIES
from cvtutor.text import shorten

T = TypeVar("T")

_NO_STUDY = StudyNotes(title="", columns=(), plots=(), figures={})


@cache
def outline() -> Outline:
    return _load("outline.toml", Outline)


@cache
def every_step() -> tuple[str, ...]:
    """Return the id of every step: the default plan's first, then the lab's, then the rest."""
    ordered = [*default_plan().steps, outline().ending, outline().lab_menu, *outline().lab]
    return tuple(dict.fromkeys([*ordered, *_ids_in("steps")]))


@cache
def step(step_id: str) -> Step:
    """Return a step, after checking every name that it uses."""
    found = unchecked_step(step_id)
    with _blaming(f"the lesson file steps/{step_id}.toml"):
        check_step(found, lambda study: study_notes(study) if study else _NO_STUDY)
    return found


@cache
def title(step_id: str) -> str:
    """Return a step's title. Its pages are not parsed, since the outline needs every title."""
    head, _, _ = _read(f"steps/{step_id}.toml").partition("\n[[pages]]")
    with _blaming(f"the lesson file steps/{step_id}.toml"):
        return msgspec.convert(tomllib.loads(head).get("title"), str)


def plan_names() -> tuple[str, ...]:
    return _ids_in("plans")


@cache
def default_plan() -> Plan:
    return _built_in_plan(outline().default_plan)


def plan(name_or_file: str) -> Plan:
    """Return a built-in plan by its name, or an instructor's plan from its file."""
    if (name := name_or_file.strip().lower()) in plan_names():
        return _built_in_plan(name)  # `check_everything` checks these
    if not Path(name_or_file).exists():
        names = ", ".join(plan_names())
        raise InputError(f"there is no plan '{shorten(name_or_file)}'; give {names} or a file")
    text = read_text(name_or_file, MEGABYTE)
    with _blaming(f"the plan {name_or_file}"):
        return check_plan(msgspec.convert(tomllib.loads(text) | {"name": ""}, Plan))


def check_plan(plan: Plan) -> Plan:
    """Return the plan, or raise InputError if its steps or holds cannot work."""
    steps = list(map(unchecked_step, plan.steps))
    for number, found in enumerate(steps):
        if found.id in (outline().ending, outline().lab_menu, *plan.steps[:number]):
            why = (
                "is listed twice"
                if found.id in plan.steps[:number]
                else "is added automatically, so leave it out"
            )
            raise InputError(f"the step '{found.id}' {why}")
        for needed in found.needs:
            if needed not in plan.steps[:number]:
                raise InputError(f"the step '{found.id}' needs '{needed}' before it")
    holdable = [f"{step.id}.{name}" for step in steps for name in step.holdable()]
    for hold in plan.holds:
        if hold not in holdable:
            raise InputError(f"'{shorten(hold)}' cannot be held; choose from {', '.join(holdable)}")
    return plan


@cache
def study_notes(study: str) -> StudyNotes:
    notes = _load(f"studies/{study}.toml", StudyNotes)
    with _blaming(f"the lesson file studies/{study}.toml"):
        check_notes(notes)
    return notes


@cache
def reports() -> Reports:
    return _load("reports.toml", Reports)


@cache
def reference() -> Reference:
    return _load("reference.toml", Reference)


def check_everything() -> None:
    """Load every file. Raises InputError at the first that cannot be used."""
    reports(), reference()
    for step_id in every_step():
        step(step_id)
    for study in STUDIES:
        study_notes(study)
    for name in plan_names():
        check_plan(plan(name))


@cache
def unchecked_step(step_id: str) -> Step:
    """Return a step without checking its templates, which is slow."""
    if step_id not in _ids_in("steps"):
        known = ", ".join(_ids_in("steps"))
        raise InputError(f"there is no step '{shorten(step_id)}'; the steps are {known}")
    return _load(f"steps/{step_id}.toml", Step, id=step_id)


def _built_in_plan(name: str) -> Plan:
    return _load(f"plans/{name}.toml", Plan, name=name)


@cache
def _ids_in(folder: str) -> tuple[str, ...]:
    names = sorted(path.name for path in files("cvtutor_exercises").joinpath(folder).iterdir())
    return tuple(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def _load(file: str, shape: type[T], /, **implied: Any) -> T:
    """Read one content file into a struct. `implied` holds fields that its name supplies."""
    text = _read(file)
    with _blaming(f"the lesson file {file}"):
        return msgspec.convert(tomllib.loads(text) | implied, shape)


def _read(file: str) -> str:
    with _blaming(f"the lesson file {file}"):
        return files("cvtutor_exercises").joinpath(file).read_text(encoding="utf-8")


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    """Turn any failure to read or check a file into an InputError that names the file."""
    try:
        yield
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{file} cannot be used: {error}") from error
