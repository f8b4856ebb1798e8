"""Turning a file and the settings that name its columns into a request for an audit."""

from collections.abc import Sequence

import pandas as pd

from cvtutor.errors import InputError
from cvtutor.evaluation.estimators import Estimator
from cvtutor.evaluation.request import Request
from cvtutor.studies.own_data import own_code
from cvtutor.studies.own_data.spec import EXAMPLE, EXAMPLE_TARGET, NONE, YES_OR_NO
from cvtutor.studies.settings import AUTO, Settings, TypedCode
from cvtutor.tables import as_written, column_named, read_table
from cvtutor.text import shorten

MOST_ROWS = 2_000_000


def read(settings: Settings) -> pd.DataFrame:
    """Return the table in the file, or the example."""
    if settings["file"] != EXAMPLE:
        with InputError.about("file"):
            return read_table(
                settings["file"], sheet=settings["sheet"] or None, most_rows=MOST_ROWS
            )
    from sklearn.datasets import load_breast_cancer

    example = load_breast_cancer(as_frame=True)
    table: pd.DataFrame = example.data
    return table.assign(**{EXAMPLE_TARGET: example.target_names[example.target]})


def load_models(models: Sequence[object]) -> dict[str, str | Estimator]:
    """Return each model by name. This runs the code of any model that was typed as code."""
    names = [str(m) if isinstance(m, str | TypedCode) else type(m).__name__ for m in models]
    if len(set(names)) < len(names):
        twice = max(names, key=names.count)
        raise InputError(f"the model '{shorten(twice)}' is named twice", field="model")
    loaded = (own_code.load(model) if isinstance(model, TypedCode) else model for model in models)
    return dict(zip(names, loaded, strict=True))


def request_for(
    table: pd.DataFrame, settings: Settings, models: dict[str, str | Estimator]
) -> Request:
    """Return the request that these settings make of this table."""
    names = list(table.columns)
    target = column_named(settings["target"] or EXAMPLE_TARGET, names, "target")

    def says_no(name: str) -> bool:
        return name.lower() == NONE and name not in names

    uses = {"drop": settings["drop"], "time": settings["time"], "groups": [settings["groups"]]}
    for setting, typed in uses.items():
        alike = [name for name in typed if name.casefold() == target.casefold()]
        if any(column_named(name, names, setting) == target for name in alike):
            role = {"drop": "be left out", "time": "give the time", "groups": "name the groups"}
            message = f"'{shorten(target)}' is the target, so it cannot also {role[setting]}"
            raise InputError(message, field=setting)
    column, unit = as_written(table, target)
    return Request(
        models=models,
        features=table.drop(columns=target),
        target=column,
        metric=settings["metric"],
        positive=settings["positive"] or None,
        groups=False if says_no(settings["groups"]) else settings["groups"] or None,
        time=False if any(map(says_no, settings["time"])) else settings["time"] or None,
        drop=settings["drop"],
        keep=settings["keep"],
        missing=[code != NONE and code for code in settings["missing"]],
        oversampled=YES_OR_NO[settings["oversampled"]],
        ignore_case=YES_OR_NO[settings["ignore_case"]],
        folds=settings["folds"],
        rows=None if settings["rows"] == AUTO else settings["rows"],
        reps=None if settings["reps"] == AUTO else settings["reps"],
        seed=settings["seed"],
        from_file=True,
        unit=unit,
        remarks=table.attrs.get("notes", ()),
    )
