"""Running the audit for the lesson, which follows it as a stream of results."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.doubt import Doubt
from cvtutor.evaluation.audit import run_audit
from cvtutor.evaluation.checks.dates import CALENDAR_WORDS
from cvtutor.evaluation.checks.problem import words_in
from cvtutor.evaluation.columns import FEWEST_SUBJECTS, flaw_of, is_measure
from cvtutor.evaluation.experiment import COLUMNS
from cvtutor.evaluation.target import MOST_CODED_CLASSES
from cvtutor.studies.own_data import source, stored
from cvtutor.studies.own_data.fingerprint import fingerprint
from cvtutor.studies.own_data.spec import EXAMPLE, STUDY
from cvtutor.studies.result import Result
from cvtutor.studies.settings import Settings
from cvtutor.text import counted


def results(settings: Settings) -> Generator[Result, None, None]:
    """Yield ever fuller results. A question is yielded, for the lesson to ask, and then raised."""
    try:
        yield from _results(settings)
    except Doubt as doubt:
        yield stored.of_doubt(doubt)
        raise


def _results(settings: Settings) -> Generator[Result, None, None]:
    mark, table = fingerprint(settings["file"]), source.read(settings)
    if settings["file"] != EXAMPLE and not settings["target"]:
        yield stored.of_columns([_described(column) for _, column in table.items()])
        return
    rivals = [STUDY.setting("model").accept(settings["rival"])] if settings["rival"] else []
    models = source.load_models([settings["model"], *rivals])
    request = replace(source.request_for(table, settings, models), patient=True)
    no_points = dict.fromkeys([*COLUMNS, "test_set"], np.empty(0))
    with closing(run_audit(request)) as stream:
        for found in stream:
            yield stored.of_findings(found, found.experiment.columns or no_points, mark)


def _described(column: pd.Series) -> stored.Column:
    values = column.dropna()
    distinct, numeric = values.nunique(), types.is_numeric_dtype(column)
    few = distinct <= MOST_CODED_CLASSES
    holds = counted(distinct, "value") if few or not numeric else "numbers"
    repeats = FEWEST_SUBJECTS <= distinct <= len(values) / 2 and not is_measure(values)
    flaw = flaw_of(column, column)
    is_calendar = flaw == "date" or CALENDAR_WORDS.intersection(words_in(str(column.name)))
    could_group = flaw == "subject" or (repeats and not is_calendar)
    rank = 0 if flaw == "subject" else 1 + numeric
    return stored.Column(str(column.name), holds, distinct * could_group, rank)
