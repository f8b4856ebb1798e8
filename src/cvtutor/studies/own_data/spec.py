"""An audit of the learner's own table, as a study that the lesson can run and save."""

from cvtutor.errors import InputError
from cvtutor.evaluation.estimators import BUILT_IN
from cvtutor.studies.settings import (
    AUTO,
    FOLDS,
    SEED,
    CountOrAuto,
    DataFile,
    Name,
    Names,
    OneOf,
    OwnModel,
    Settings,
)
from cvtutor.studies.study import Study

MODELS = tuple(BUILT_IN)
EXAMPLE = ""  # in place of a file: the breast cancer data that ship with scikit-learn
EXAMPLE_TARGET = "diagnosis"
YES_OR_NO = {"ask": None, "yes": True, "no": False}
NONE = "none"  # the answer no, for the groups, the time or a code for a gap


def _check(settings: Settings) -> None:
    if settings["rows"] != AUTO and settings["rows"] < settings["folds"]:
        raise InputError(
            f"{settings['folds']} folds cannot be cut from data sets of {settings['rows']} rows",
            field="rows",
        )


STUDY = Study(
    name="own-data",
    question="How does CV do on your own table?",
    unit="fits and data sets",
    settings=(
        DataFile("file", "File", EXAMPLE),
        Name("sheet", "Sheet", ""),
        Name("target", "Target", ""),  # with none, a run only lists the file's columns
        OwnModel("model", "Model", "linear", choices=MODELS),
        Name("rival", "A second model", ""),
        Name("metric", "Metric", ""),
        Name("positive", "Positive class", ""),
        Name("groups", "Groups", ""),
        Names("time", "Columns that give the time", ()),
        Names("drop", "Columns to leave out", ()),
        Names("keep", "Columns to use whatever they look like", ()),
        Names("missing", "Values that stand for a gap", ()),
        OneOf("oversampled", "Oversampled", "ask", choices=tuple(YES_OR_NO)),
        OneOf("ignore_case", "Ignore letter case", "ask", choices=tuple(YES_OR_NO)),
        FOLDS.but(high=100),
        CountOrAuto("rows", "Rows in a data set", AUTO, 10, 1_000_000),
        CountOrAuto("reps", "Data sets", AUTO, 0, 10_000),
        SEED,
    ),
    check=_check,
    small={"reps": 10, "folds": 3},
)


def with_answer(settings: Settings, name: str, value: str) -> Settings:
    """Return the settings with one value of an answer. A setting that takes several keeps all."""
    setting = STUDY.setting(name)
    given = (*settings[name], value) if isinstance(setting, Names) else value
    return {**settings, name: setting.accept(given)}
