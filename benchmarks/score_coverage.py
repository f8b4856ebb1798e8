"""How often `score`'s 90% intervals hold the true score: python -m benchmarks.score_coverage

It draws held-out sets from real populations, and prints the table in docs/score.md. Give metric
names to measure only those, and `--all` to print every setting. `time` prints the table for rows
in time order.
"""

import sys
import warnings
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import signal, stats

from benchmarks.score_populations import SOURCES, Population, population
from cvtutor.evaluation.fitted.comparisons import compare_fitted
from cvtutor.evaluation.fitted.effects import HeldOutRows
from cvtutor.evaluation.fitted.intervals import MEASURED_SCORERS
from cvtutor.evaluation.fitted.scores import score_model
from cvtutor.evaluation.metrics import METRICS, Metric, find_metric
from cvtutor.evaluation.predicted import Predicted
from cvtutor.evaluation.target import Target
from cvtutor.scoring.dependence import depends_on_time, in_periods

LEVEL = 0.9
ROWS, GROUPS = (100, 500, 2_000), (30, 100)
DRAWS, DRAWS_FOR_SCORERS = 1_000, 200
MOSTLY = 0.5  # coverage is listed for the settings where this share of sets gets an interval


class Setting(NamedTuple):
    metric: str
    quantity: str  # "score" or "gap"
    where: str
    given: float  # the share of held-out sets that got an interval
    wrong: float  # the share that got an interval which missed

    @property
    def covered(self) -> float:
        return 1 - self.wrong / self.given if self.given else np.nan


def _models(world: Population, metric: Metric, chosen: np.ndarray) -> tuple[HeldOutRows, list]:
    classes = world.linear.shape[1] if world.linear.ndim == 2 else 0
    target = Target("y", world.y[chosen], np.arange(classes), positive=1)
    make = Predicted.of_probabilities if classes else Predicted
    models = [make(each[chosen]).needed_by(metric, target) for each in world[1:3]]
    return HeldOutRows(target, target.measure(metric)), models


def _draws(world: Population, units: int, count: int) -> Iterator[tuple]:
    random = np.random.default_rng(units)
    if world.groups is None:
        yield from ((random.integers(len(world.y), size=units), None) for _ in range(count))
        return
    members = list(pd.Series(world.groups).groupby(world.groups).indices.values())
    for _ in range(count):
        drawn = [members[group] for group in random.integers(len(members), size=units)]
        yield np.concatenate(drawn), np.repeat(np.arange(units), [len(rows) for rows in drawn])


def measure(name: str, world: Population, metric: Metric) -> Iterator[Setting]:
    everyone, models = _models(world, metric, np.arange(len(world.y)))
    truths = [score_model(everyone, "", model, LEVEL).effects.estimate for model in models]
    draws = DRAWS_FOR_SCORERS if metric.scorer else DRAWS
    for units in ROWS if world.groups is None else GROUPS:
        hits: dict[str, list[bool]] = {"linear": [], "boosting": [], "gap": []}
        for chosen, groups in _draws(world, units, draws):
            rows, models = _models(world, metric, chosen)
            rows = HeldOutRows(rows.target, rows.measure, groups)
            if rows.target.classes and rows.units_of_each_class.min() == 0:
                continue  # the metric would be another quantity
            scored = [score_model(rows, *pair, LEVEL) for pair in zip(hits, models, strict=False)]
            for model, truth in zip(scored, truths, strict=True):
                if not model.interval.declined:
                    hits[model.name].append(model.interval.low <= truth <= model.interval.high)
            if (gap := compare_fitted(rows, *scored, LEVEL)).interval:
                truth = (truths[0] - truths[1]) * (1 if gap.a == "linear" else -1)
                hits["gap"].append(gap.interval[0] <= truth <= gap.interval[1])
        where = f"{name}, {units:,} {'rows' if world.groups is None else 'groups'}"
        for what, found in hits.items():
            quantity, place = ("gap", where) if what == "gap" else ("score", f"{where}, {what}")
            given, wrong = len(found) / draws, found.count(False) / draws
            yield Setting(metric.words, quantity, place, given, wrong)


def in_time_order(metric: Metric, correlation: float, rows: int) -> float:
    """Return the coverage where errors follow a first-order autoregression and rows have a date."""
    random, hits = np.random.default_rng(rows), []
    truth = {"accuracy": 2 * stats.norm.cdf(1.3) - 1, "mae": (2 / np.pi) ** 0.5, "rmse": 1.0}
    for _ in range(DRAWS):
        shocks = random.normal(size=rows + 500) * (1 - correlation**2) ** 0.5
        errors = signal.lfilter([1], [1, -correlation], shocks)[500:]
        if metric.task == "classification":
            y = random.integers(2, size=rows)
            target, predicted = Target("y", y, np.arange(2)), Predicted(y ^ (abs(errors) > 1.3))
        else:
            y = 5 * random.normal(size=rows)
            target, predicted = Target("y", y, np.empty(0)), Predicted(y + errors)
        held_out, model = (
            HeldOutRows(target, target.measure(metric)),
            predicted.needed_by(metric, target),
        )
        if depends_on_time(held_out, [model], np.arange(rows)):
            held_out = in_periods(held_out, np.arange(rows))
        interval = score_model(held_out, "", model, LEVEL).interval
        hits.append(interval.low <= truth[metric.name] <= interval.high)
    return float(np.mean(hits))


def print_time_table() -> None:
    correlations = (0, 0.5, 0.8, 0.95)
    print(f"| Metric | Rows | {' | '.join(map(str, correlations))} |")
    for name, rows in product(("accuracy", "mae", "rmse"), (200, 2_000)):
        cells = (f"{in_time_order(METRICS[name], each, rows):.0%}" for each in correlations)
        print(f"| {METRICS[name].words} | {rows:,} | {' | '.join(cells)} |", flush=True)


def suits(metric: Metric, world: Population) -> bool:
    if world.linear.ndim == 1:
        return metric.task == "regression"
    for_two = metric.name in ("average_precision", "brier_score")
    return metric.task == "classification" and not (for_two and world.linear.shape[1] > 2)


def summary(settings: list[Setting]) -> str:
    usual = [setting.covered for setting in settings if setting.given >= MOSTLY]
    return (
        f"{min(usual):.0%} to {max(usual):.0%} (median {np.median(usual):.0%})"
        f" | {len(settings) - len(usual)} of {len(settings)}"
        f" | {max(setting.wrong for setting in settings):.0%}"
    )


def main(arguments: list[str], worlds: dict[str, Population]) -> None:
    names = [name for name in arguments if name != "--all"]
    print("| Metric | Interval for | Coverage | Mostly declined | Most often wrong |")
    for metric in map(find_metric, names or [*METRICS, *MEASURED_SCORERS]):
        suited = (pair for pair in worlds.items() if suits(metric, pair[1]))
        settings = [setting for pair in suited for setting in measure(*pair, metric)]
        for quantity in ("score", "gap"):
            chosen = [setting for setting in settings if setting.quantity == quantity]
            print(f"| {metric.words} | {quantity} | {summary(chosen)} |", flush=True)
        for each in settings:
            if "--all" in arguments or each.covered < 0.85:
                figures = f"given {each.given:.0%}, of which {each.covered:.0%} cover"
                print(f"    {each.quantity}: {each.where}: {figures}", flush=True)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:] == ["time"]:
        print_time_table()
    else:
        main(sys.argv[1:], {name: population(source) for name, source in SOURCES.items()})
