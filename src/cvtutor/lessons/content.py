"""Loading content. Each file is read when first needed, so the first screen waits for two."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec

from cvtutor.errors import InputError
from cvtutor.lessons.schema import Outline, Reference, Reports, Step, StudyNotes
from cvtutor.text import shorten

T = TypeVar("T")


@cache
def outline() -> Outline:
    return _load("outline.toml", Outline)


@cache
def step(step_id: str) -> Step:
    known = outline().every_step()
    if step_id not in known:
        raise InputError(f"there is no step '{shorten(step_id)}'; the steps are {', '.join(known)}")
    return _load(f"steps/{step_id}.toml", Step, id=step_id)


@cache
def study_notes(study: str) -> StudyNotes:
    return _load(f"studies/{study}.toml", StudyNotes)


@cache
def reports() -> Reports:
    return _load("reports.toml", Reports)


@cache
def reference() -> Reference:
    return _load("reference.toml", Reference)


def _load(name: str, shape: type[T], **implied: str) -> T:
    try:
        text = files("cvtutor_exercises").joinpath(name).read_text(encoding="utf-8")
        return msgspec.convert(tomllib.loads(text) | implied, shape)
    except (OSError, tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError(f"the lesson file {name} cannot be used: {error}") from error
