"""Loading a model from the user's code. Only a name that was typed just now gets here."""

import runpy
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from cvtutor.errors import InputError
from cvtutor.evaluation.procedure import summary_of
from cvtutor.studies.settings import TypedCode, is_estimator
from cvtutor.tables import did_you_mean
from cvtutor.text import shorten


def load(code: TypedCode) -> Any:
    """Return the estimator with that name, or what the class or function with that name makes."""
    try:
        names = _names_in(code.source)
        if code.name not in names:
            hint = did_you_mean(code.name, names)
            raise InputError(f"{code.source} has no '{shorten(code.name)}'{hint}", field="model")
        found = names[code.name]
        model = found() if callable(found) and not is_estimator(found) else found
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot import {code}: {summary_of(error)}", field="model") from error
    if not is_estimator(model):
        raise InputError(
            f"{code} is not a scikit-learn estimator: it needs fit, predict and get_params",
            field="model",
        )
    return model


def _names_in(source: str) -> dict[str, Any]:
    if source.lower().endswith(".py"):
        path = Path(source).expanduser().absolute()
        sys.path.append(str(path.parent))  # for the modules beside it
        return runpy.run_path(str(path))
    if find_spec(source.partition(".")[0]) is None:
        sys.path.append(str(Path.cwd()))
    return vars(import_module(source))
