"""Converting what an audit finds to and from a study's `Result`, which the lesson sends and saves.

A field that holds a number becomes a figure of the same name, and a field that holds text becomes
a note. A saved result that lacks a field gets the field's default.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, structs

from cvtutor.doubt import Answer, Doubt
from cvtutor.evaluation.metrics import describe
from cvtutor.evaluation.results import Design, Experiment, Findings, Score
from cvtutor.studies.result import Result

_LEFT_OUT = "left out "  # before a column's name, in the note that says why
_RIVAL = "rival_"
_NOT_STORED = ("columns", "left_out", "split_scores", "corr_se")
# Most audits have none of these figures, so they are left out where they are not defined.
_RARE = (
    "outputs",
    "last_value",
    "next_low",
    "next_high",
    "cases",
    "caught",
    "false_alarms",
    "seconds",
)
_OF_RIVALS = ("gap", "gap_low", "gap_high", "is_behind")
_LISTS = ("influential", "remarks")

Part = TypeVar("Part", bound=Struct)


class Column(NamedTuple):
    """A column, for a learner who must choose among them."""

    name: str
    holds: str  # in words
    groups: int  # how many it would make; 0 if it could not name subjects
    rank: int  # as a name of subjects: 0 for an id, 1 for other text, 2 for other numbers


def of_findings(found: Findings, columns: Mapping[str, Any], fingerprint: str = "") -> Result:
    """Return the findings as a result, with these columns of points."""
    metric, trial = found.metric, found.experiment
    is_negated = metric.lower_is_better and metric.needs == "scorer"
    figures: dict[str, Any] = {"fits": found.fits, "fits_planned": found.fits_planned}
    figures["seconds"] = found.seconds or math.nan
    notes = {"metric": "neg_" * is_negated + metric.name, "fingerprint": fingerprint}
    notes |= {_LEFT_OUT + name: why for name, why in found.design.left_out.items()}
    parts = [("", found.design), ("", trial), *zip(("", _RIVAL), found.scores, strict=False)]
    for prefix, part in parts:
        for name, value in structs.asdict(part).items():
            if name in _LISTS or isinstance(value, str):
                notes[_note(prefix + name)] = "\n".join(value) if name in _LISTS else value
            elif name not in _NOT_STORED and (prefix or name not in _OF_RIVALS):
                figures[prefix + name] = math.nan if value is None else value + 0
    return Result(
        done=found.fits + trial.samples,
        total=found.fits_planned + trial.planned,
        columns=dict(columns),
        figures={n: v for n, v in figures.items() if n not in _RARE or math.isfinite(v)},
        errors={"corr": math.nan if trial.corr_se is None else trial.corr_se},
        notes={name: note for name, note in notes.items() if note},
    )


def findings_of(result: Result) -> Findings:
    """Return the findings in a result, which may have been saved by any release."""
    notes = result.notes
    left_out = {n.removeprefix(_LEFT_OUT): notes[n] for n in notes if n.startswith(_LEFT_OUT)}
    prefixes = ["", _RIVAL] if _note(_RIVAL + "name") in notes else [""]
    trial = structs.replace(
        _read(Experiment, result),
        corr_se=_number(result.errors.get("corr")),
        columns=result.columns,
    )
    return Findings(
        metric=describe(notes.get("metric", "")),
        design=structs.replace(_read(Design, result), left_out=left_out),
        scores=tuple(_read(Score, result, prefix) for prefix in prefixes),
        experiment=trial,
        fits=int(_number(result.figures.get("fits")) or 0),
        fits_planned=int(_number(result.figures.get("fits_planned")) or 0),
        seconds=_number(result.figures.get("seconds")),
    )


def of_doubt(doubt: Doubt) -> Result:
    """Return a question as a finished result."""
    answers = msgspec.json.encode(doubt.answers).decode()
    notes = {"cause": doubt.cause, "question": doubt.question, "answers": answers}
    return Result(done=1, total=1, notes=notes)


def doubt_in(result: Result) -> Doubt | None:
    """Return the question that a run ended with, if it did."""
    if result.figures or "answers" not in result.notes:
        return None
    answers = msgspec.json.decode(result.notes["answers"], type=list[Answer])
    return Doubt(result.notes["cause"][:-1], result.notes["question"], answers[0].field, answers)


def of_columns(columns: Sequence[Column]) -> Result:
    """Return a table's columns as a finished result."""
    figures = {"groups": [c.groups for c in columns], "rank": [c.rank for c in columns]}
    return Result(done=1, total=1, notes={c.name: c.holds for c in columns}, figures=figures)


def columns_in(result: Result) -> list[Column]:
    """Return the columns that a run listed, if it did."""
    notes, figures = result.notes, result.figures
    return list(
        map(Column, notes, notes.values(), figures.get("groups", ()), figures.get("rank", ()))
    )


def _read(kind: type[Part], result: Result, prefix: str = "") -> Part:
    values: dict[str, object] = {}
    for name, default in structs.asdict(kind()).items():
        note, number = (
            result.notes.get(_note(prefix + name)),
            _number(result.figures.get(prefix + name)),
        )
        if name in _LISTS and note:
            values[name] = tuple(note.split("\n"))
        elif isinstance(default, str) and note:
            values[name] = note
        elif isinstance(default, int | float | None) and number is not None:
            values[name] = number if default is None else type(default)(number)
    return kind(**values)


def _note(field: str) -> str:
    return field.replace("_", " ")


def _number(value: object) -> float | None:
    return value if isinstance(value, int | float) and math.isfinite(value) else None
