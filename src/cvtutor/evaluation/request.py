"""What an audit is asked to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd

from cvtutor.evaluation.estimators import Estimator
from cvtutor.evaluation.levels import LESSON_LEVEL


@dataclass(frozen=True)
class Request:
    """The data, the models and the options of one audit.

    `cvtutor.audit` documents the options. Where an option answers a question, None leaves the
    question open and False answers no.

    Attributes
    ----------
    models : mapping
        Each procedure's name, and its estimator or the name of a built-in model.
    features : data frame, array, sparse matrix or list
    target : Series
    outputs : DataFrame or None
        Every column of a target that has several. `target` then stands for the first.
    from_file : bool
        Whether the features are the other columns of a file. The column of the groups is then not
        a feature, and an estimator with no pipeline gets its gaps and text encoded.
    unit : str
        The target's unit, such as "%".
    remarks : sequence of str
        What the reader of the file has to report.
    patient : bool
        Whether the experiment may take about a minute, as it does in the lesson.
    """

    models: Mapping[str, str | Estimator]
    features: Any
    target: pd.Series
    outputs: pd.DataFrame | None = None
    metric: Any = None
    positive: object = None
    groups: pd.Series | str | Literal[False] | None = None
    time: pd.Series | pd.DataFrame | tuple[str, ...] | Literal[False] | None = None
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()
    missing: Sequence[str | float | Literal[False]] = ()
    oversampled: bool | None = None
    ignore_case: bool | None = None
    cv: Any = None
    params: Mapping[str, Any] = field(default_factory=dict)
    folds: int = 10
    level: float = LESSON_LEVEL
    rows: int | None = None
    reps: int | None = None
    seed: int = 0
    n_jobs: int | None = None
    from_file: bool = False
    unit: str = ""
    remarks: Sequence[str] = ()
    patient: bool = False
