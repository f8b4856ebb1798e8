"""Deciding what each column holds, and making one table of procedure, split, metric and score."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cvtutor.calculators.compare import vocabulary as v
from cvtutor.calculators.compare.metric_names import is_metric, metrics_in, split_names
from cvtutor.calculators.compare.request import BLOCKS, HEADINGS, LAYOUTS, REPEATS, Request
from cvtutor.calculators.compare.reshape import averages, joined_rows, texts, where_choices
from cvtutor.doubt import Doubt, listed
from cvtutor.errors import InputError
from cvtutor.numerals import is_number
from cvtutor.tables import column_named
from cvtutor.text import shorten

ORDER = "row order"  # labels the splits where no column does


@dataclass
class Roles:
    """A table, and the headings of the columns that have each role."""

    table: pd.DataFrame
    scores: list[str]
    metric: list[str]  # these name each row's metric
    names: list[str]  # these name each row's procedure
    labels: list[str]  # these name each row's split, with the fold first

    @property
    def keys(self) -> list[str]:
        """The columns that together identify a row."""
        return [*self.metric, *self.names, *self.labels]

    def groups(self, *more: str) -> int:
        """Count the rows that the keys, and any `more` columns, tell apart."""
        columns = list({*self.keys, *more})
        return len(self.table[columns].drop_duplicates()) if columns else 1

    def give(self, role: list[str], columns: list[str]) -> None:
        """Give a role to each of the columns that tells more rows apart."""
        role.extend(column for column in columns if self.groups(column) > self.groups())


def find_roles(table: pd.DataFrame, request: Request) -> Roles:
    """Give the columns roles until each row has its own procedure, split and metric."""
    stated = [column_named(name, table.columns, "by") for name in request.by if name not in LAYOUTS]
    kinds = defaultdict(list)
    for heading in table.columns.drop(stated):
        kinds[_kind(heading, table[heading], request.metric)].append(heading)
    scores = (kinds["metric"] and kinds["score"]) or kinds["score"] + kinds["number"]
    if not scores:
        raise InputError("found no scores. Give each score a cell of its own, with no list or ± SD")
    names = [] if HEADINGS in request.by else kinds["procedure"] or kinds["row name"]
    names = [column for column in names if kinds["score"] or table[column].nunique() > 1]
    if table[stated].isna().any(axis=None):  # a setting that only some models have
        stated = names[:1] + stated

    roles = Roles(table.copy(), scores, kinds["metric"], names=stated or names[:1], labels=[])
    roles.give(roles.labels, (kinds["fold"] or kinds["iteration"])[:1] + kinds["repeat"])
    roles.give(roles.names, names + kinds["setting"])
    if set(roles.labels) <= set(kinds["iteration"]):
        _refuse_summaries(roles)
    if not roles.labels:  # the row numbers of stacked frames start again
        roles.give(roles.labels, [c for c in kinds["row number"] if not table[c].is_unique])
    if roles.groups() < len(table):
        text = kinds["text"] + kinds["procedure"] + kinds["row name"]
        _ask_about(roles, text + _like_settings(roles, kinds))
    roles.give(roles.labels, kinds["fold"] + kinds["iteration"])
    if roles.groups() < len(table) or not roles.labels:
        _number_rows(roles, request)
    return roles


def _kind(heading: str, column: pd.Series, wanted_metric: str | None) -> str:
    """Return the kind of thing that a column seems to hold, judged without the other columns."""
    cells = texts(column)
    if heading == wanted_metric and not cells:
        return "score"
    if cells and v.named(cells, v.ONE_SPLIT) == cells:
        return "fold" if v.FOLD_NUMBER.search(cells[0]) else "repeat"
    if v.named([heading], v.FOLD_COUNT) and column.dtype.kind == "i" and column.min() > 1:
        return "text"  # such as 5 or 10: designs that must not be pooled
    if heading in (".estimator", "uhash"):  # the bookkeeping of tidymodels and mlr3
        return "ignored"
    if v.mentioning([heading], v.NOT_A_SCORE):
        return "aside"
    if cells and all(map(is_metric, cells)) and not v.named([heading], v.PROCEDURE, v.SETTING):
        return "metric"
    is_label = column.dtype != float or column.hasnans  # fractions under `model` are scores
    for kind, pattern in v.KINDS.items():
        if v.named([heading], pattern) and (is_label or kind == "setting" or "Unnamed" in heading):
            return "row name" if kind == "row number" and cells else kind
    non_numbers = [cell for cell in cells if not is_number(cell)]
    if 0 < len(non_numbers) <= len(cells) / 2:
        raise InputError(f"'{shorten(non_numbers[0])}' under '{shorten(heading)}' is not a number")
    return "text" if cells else "score" if metrics_in(heading) or is_metric(heading) else "number"


def _refuse_summaries(roles: Roles) -> None:
    """Refuse a table whose rows are candidates, classes or rounds of training, and not splits."""
    signs = v.mentioning(roles.table.columns, v.NOT_BY_SPLIT)
    signs += ["val_loss"] if {"loss", "val_loss"} <= set(roles.scores) else []  # from Keras
    # LightGBM and XGBoost write `auc-mean`.
    signs += [c for c in roles.scores if c.endswith("-mean") and metrics_in(c[: -len("-mean")])]
    if signs and not averages(roles.table[roles.scores]):
        raise InputError(
            f"there are no scores by split. To judge by '{shorten(signs[0])}', each row sums up "
            "a candidate, a class or a round of training. Means and SDs are not enough, so give "
            "the score on every split"
        )


def _like_settings(roles: Roles, kinds: dict[str, list[str]]) -> list[str]:
    """Return the numeric columns that may be settings.

    Each value of a setting appears with most splits or, if the splits have no labels, repeats.
    """
    table = roles.table
    if not roles.labels:
        return [c for c in kinds["number"] if kinds["score"] and table[c].value_counts().min() > 1]
    split = table.groupby(roles.labels).ngroup()
    columns = kinds["aside"] + kinds["number"] + kinds["row number"]
    return [c for c in columns if split.groupby(table[c]).nunique().mean() > 0.8 * split.nunique()]


def _ask_about(roles: Roles, columns: list[str]) -> None:
    """Ask about a column that tells more rows apart, preferring text and then few values."""
    table, groups = roles.table, roles.groups()
    separating = [table[column] for column in columns if roles.groups(column) > groups]
    if not separating:
        return
    column = str(min(separating, key=lambda cells: (not texts(cells), cells.nunique())).name)
    if not roles.labels and texts(table[column]) and roles.groups(column) == len(table):
        roles.labels.append(column)  # it counts no folds, so they will be asked for
    else:
        question = "Does it name procedures, or should one value be used? If neither, remove it."
        rules = where_choices(table[column])
        usage = f"--by {shorten(column)}, or --where with one of: {listed(rules)}"
        choices = [column, *rules]
        raise Doubt(f"the rows differ by '{shorten(column)}'", question, "by", choices, usage)


def _number_rows(roles: Roles, request: Request) -> None:
    """Number the rows that no column tells apart, as more splits or as more procedures."""
    named = roles.names or not any(map(is_metric, roles.scores))
    if roles.labels and not ({BLOCKS, REPEATS} & set(request.by) or (named and request.folds)):
        cause = f"the labels under {listed(roles.labels)} are repeated, and no column says why"
        question = "Is each block another procedure (blocks), or a repeat (repeats)?"
        raise Doubt(cause, question, "by", [BLOCKS, REPEATS])
    alike = pd.Series(joined_rows(roles.table[roles.keys]), roles.table.index)
    turn = alike.groupby(alike).cumcount() + 1
    is_block = roles.labels and BLOCKS in request.by
    roles.table[ORDER] = "block " + turn.astype(str) if is_block else turn
    (roles.names if is_block else roles.labels).append(ORDER)


def long_table(roles: Roles, request: Request) -> pd.DataFrame:
    """Return a table with the columns `procedure`, `split`, `metric` and `score`.

    The headings of the scores name procedures. If the rows do that, the headings name metrics.
    """
    table = roles.table
    for column in [*roles.labels, *roles.names[:1]]:
        if table[column].hasnans:
            raise InputError(f"some rows have nothing under '{shorten(column)}'. Fill them in")
    keys = {"procedure": roles.names, "split": roles.labels, "metric": roles.metric}
    index = pd.MultiIndex.from_arrays(
        [joined_rows(table[c]) for c in keys.values()], names=list(keys)
    )
    cells = table[roles.scores].astype(float).set_axis(index).rename_axis(columns="heading")
    rows = cells.stack(future_stack=True).reset_index().rename(columns={0: "score"})
    if not roles.names and not (roles.metric and is_metric(roles.scores[0])):
        rows["procedure"] = rows["heading"]
    elif len(roles.scores) > 1 or not roles.metric or metrics_in(roles.scores[0]):
        rows["metric"] = (rows["metric"] + " " + rows["heading"]).str.strip()
    if rows["metric"].isin(["", "score"]).all():  # then the metric may be in the names
        codes, names = rows["procedure"].factorize()
        known = bool({*request.by} - {REPEATS} or v.named(roles.names, v.PROCEDURE))
        parts = split_names(list(names), known, request.metric)
        rows[["procedure", "metric"]] = np.array(parts, object)[codes]
    unnamed = {c: f"procedure {n}" for n, c in enumerate(roles.scores, 1) if v.NO_HEADING.match(c)}
    return rows.replace({"procedure": {"": "procedure 1", **unnamed}})
