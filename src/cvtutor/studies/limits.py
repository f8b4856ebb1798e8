"""Settings that are each in range but cannot work together."""

import math

from cvtutor.errors import InputError
from cvtutor.studies.ladder import smallest_size
from cvtutor.studies.study import Settings

MOST_CELLS = 2_000_000  # in any one table; a run holds about ten of them
NEIGHBOURS = 5


def split_rows(rows: int) -> int:
    """The rows that the 80/20 split trains on."""
    return round(0.8 * rows)


def training_rows(rows: int, folds: int, left_out: int = 1) -> int:
    """The fewest rows that remain when some folds are left out."""
    size, longer_folds = divmod(rows, folds)
    return rows - left_out * size - min(left_out, longer_folds)


def check_folds(settings: Settings) -> None:
    rows, folds = settings["rows"], settings["folds"]
    if folds > rows:
        raise InputError(
            f"{folds:,} folds cannot be cut from {rows:,} rows;"
            f" use at most {rows:,} folds, which is leave-one-out",
            field="folds",
        )


def check_least_squares(settings: Settings) -> None:
    _check_table(settings)
    _check_fit(settings, training_rows(settings["rows"], settings["folds"]), "a fold")


def check_linear(settings: Settings) -> None:
    _check_table(settings)
    rows = settings["rows"]
    fewest, trainer = min(
        (training_rows(rows, settings["folds"]), "a fold"), (split_rows(rows), "the 80/20 split")
    )
    if settings["model"] == "ols":  # the other models can fit more features than rows
        _check_fit(settings, fewest, trainer)
    if settings["model"] == "knn" and fewest < NEIGHBOURS:
        raise InputError(
            f"knn averages {NEIGHBOURS} neighbours, but with {rows} rows {trainer} trains on"
            f" {fewest}; use {2 * NEIGHBOURS} rows or more",
            field="rows",
        )


def check_sizes(settings: Settings) -> None:
    _check_table(settings)
    rows, features = settings["rows"], settings["features"]
    smallest = smallest_size(features, settings["folds"])
    if rows <= smallest:
        raise InputError(
            f"a sweep with {features} features starts at {smallest:,} rows, so it cannot end at"
            f" {rows:,}; use more than {smallest:,} rows, or fewer features",
            field="rows",
        )


def check_nested(settings: Settings) -> None:
    rows, features, folds = settings["rows"], settings["features"], settings["folds"]
    if rows < 2 * folds:
        raise InputError(
            f"nested CV needs two rows in each fold to measure their spread, and {folds} folds of"
            f" {rows} rows leave fewer; use at most {rows // 2} folds",
            field="folds",
        )
    _check_table(settings)
    _check_fit(settings, training_rows(rows, folds, left_out=2), "nested CV's inner loop")
    most_pairs = 2 * MOST_CELLS // max(rows, features**2)
    if math.comb(folds, 2) > most_pairs:
        raise InputError(
            f"nested CV fits every pair of folds, and {folds} folds need too much memory at this"
            f" size; use at most {math.isqrt(2 * most_pairs)} folds",
            field="folds",
        )


def _check_table(settings: Settings) -> None:
    check_folds(settings)
    rows, features = settings["rows"], settings["features"]
    if rows * features > MOST_CELLS:
        raise InputError(
            f"{rows:,} rows of {features} features need too much memory;"
            f" use at most {MOST_CELLS // features:,} rows, or fewer features",
            field="rows",
        )


def _check_fit(settings: Settings, fewest_rows: int, trainer: str) -> None:
    if settings["features"] > fewest_rows:
        raise InputError(
            f"least squares cannot fit {settings['features']} features to the {fewest_rows} rows"
            f" that {trainer} trains on; use at most {fewest_rows} features, or more rows",
            field="features",
        )
