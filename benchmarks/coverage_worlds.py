"""The settings in which `coverage` measures the interval: a source of rows, a model and splits."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, TimeSeriesSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks import coverage_populations as real
from cvtutor.evaluation.splits import ShuffledFolds


class World(NamedTuple):
    section: str
    name: str
    rows: int
    draw: Callable  # (rng, rows, fresh rows) -> a data set and fresh rows, each (X, y, groups)
    metrics: tuple[str, ...]
    model: object = None  # None is the default model
    splitter: object = ShuffledFolds()  # None splits forward in time, as audit does
    weighted: bool = False
    data_sets: int = 400

    @property
    def is_forward(self):
        return self.splitter is None or isinstance(self.splitter, TimeSeriesSplit)


def independent(make):
    return lambda rng, rows, fresh_rows: (make(rng, rows), make(rng, fresh_rows))


def line(features, noise=lambda rng, n: rng.standard_normal(n)):
    def make(rng, n):
        x = rng.standard_normal((n, features))
        return x, 0.5 * x.sum(axis=1) + noise(rng, n), None

    return independent(make)


def blobs(features, distance, share=0.5):
    """Two Gaussian classes whose centres are `distance` apart, along the first three features."""

    def make(rng, n):
        y = (rng.random(n) < share).astype(int)
        x = rng.standard_normal((n, features))
        x[:, :3] += y[:, None] * distance / np.sqrt(3)
        return x, y, None

    return independent(make)


@independent
def curved(rng, n):
    x = rng.standard_normal((n, 5))
    return x, 2 * np.sin(x[:, 0]) + x[:, 1] * (x[:, 2] > 0) + rng.standard_normal(n), None


def subjects(size, classify, uneven=False):
    """Rows of one subject share most of their features and of their noise."""

    def make(rng, n):
        sizes = rng.geometric(1 / size, n // size) if uneven else np.full(n // size, size)
        who = np.repeat(np.arange(len(sizes)), sizes)
        x = rng.standard_normal((len(sizes), 5))[who] + 0.5 * rng.standard_normal((len(who), 5))
        noise = rng.standard_normal(len(sizes))[who] + 0.7 * rng.standard_normal(len(who))
        y = 0.5 * x.sum(axis=1) + noise
        return x, (y > 0).astype(int) if classify else y, who

    return independent(make)


def autoregressive(rng, correlation, *shape):
    """Return a stationary AR(1) series of unit variance along the first axis."""
    shocks = rng.standard_normal(shape)
    shocks[1:] *= np.sqrt(1 - correlation**2)
    return lfilter([1], [1, -correlation], shocks, axis=0)


def series(correlation, classify=False, drift=0.0, volatility=0.0, skewed=False, walk=False):
    """Rows in time order. The fresh rows are the ones that come next."""

    def draw(rng, rows, fresh_rows):
        n = rows + fresh_rows
        x, noise = autoregressive(rng, correlation, n, 5), autoregressive(rng, correlation, n)
        noise = np.exp(0.7 * noise) if skewed else noise
        noise = noise * np.exp(volatility * autoregressive(rng, 0.95, n))
        noise += drift * np.arange(n) / rows + walk * 0.2 * rng.standard_normal(n).cumsum()
        y = 0.5 * x.sum(axis=1) + noise
        y = (y > 0).astype(int) if classify else y
        return (x[:rows], y[:rows], None), (x[rows:], y[rows:], None)

    return draw


LOSSES = ("rmse", "mae", "r2")  # the interval for MSE is the square of that for RMSE
LABELS = ("accuracy", "balanced_accuracy", "auc", "f1", "precision", "recall")
CLASSES = (*LABELS, "log_loss")  # a tree's probabilities of 0 make its log loss arbitrary


NUMBER_SCORERS = {
    "median_absolute_error": lambda y, guess: np.median(np.abs(y - guess)),
    "explained_variance": lambda y, guess: 1 - np.var(y - guess) / np.var(y),
}
CLASS_SCORERS = {
    "average_precision": lambda y, chances: metrics.average_precision_score(y, chances[:, 1]),
    "brier_score": lambda y, chances: np.mean((y - chances[:, 1]) ** 2),
    "matthews_corrcoef": lambda y, chances: np.nan_to_num(
        np.corrcoef(y, chances[:, 1] > 0.5)[0, 1]
    ),
}


def _real():
    for name, population in real.NUMBERS.items():
        # A few bad fits decide the true score of small data sets, so many more must be drawn.
        for rows, data_sets in ((100, 1200), (500, 400), (2000, 400)):
            yield World("Real numbers", name, rows, population.draw, LOSSES, data_sets=data_sets)
    films = real.NUMBERS["Film ratings"].draw
    yield World("Real numbers", "Film ratings", 50, films, LOSSES, data_sets=4000)
    for name, population in real.CLASSES.items():
        named = (*CLASSES, "f1_macro")
        for rows in (200, 1000):
            yield World("Real classes", name, rows, population.draw, named, data_sets=300)
    for populations, named in ((real.GROUPED_NUMBERS, LOSSES), (real.GROUPED_CLASSES, CLASSES)):
        for name, population in populations.items():
            for rows in (400, 2000):
                yield World("Real groups", name, rows, population.draw, named, data_sets=300)
            metric = ("mae",) if named is LOSSES else ("accuracy",)
            yield World("Subjects", name, 600, population.draw, metric, data_sets=300)


def _unseen():
    for populations, named in ((real.UNSEEN_NUMBERS, LOSSES), (real.UNSEEN_CLASSES, CLASSES)):
        for name, population in populations.items():
            for rows in (600, 2000) if population.groups else (100, 500, 2000):
                yield World("Unseen", name, rows, population.draw, named)
            if population.groups:
                yield World("Subjects", name, 600, population.draw, ("mae",), data_sets=300)


def _designs():
    number, classes = real.NUMBERS["Log wages"].draw, real.CLASSES["Churn"].draw
    splitters = {f"{folds} folds, 3 repeats": ShuffledFolds(folds) for folds in (2, 3, 5, 20)}
    splitters["5 folds, 10 repeats"] = ShuffledFolds(5, 10)
    for name, splitter in splitters.items():
        yield World("Splits", f"Log wages, {name}", 300, number, LOSSES, None, splitter)
        yield World("Splits", f"Churn, {name}", 300, classes, CLASSES, None, splitter, False, 300)
    for folds in (2, 3, 5, 10):
        yield World("Splits", f"Log wages, KFold({folds})", 300, number, LOSSES, None, KFold(folds))
        name, splitter = f"Churn, StratifiedKFold({folds})", StratifiedKFold(folds)
        yield World("Splits", name, 300, classes, CLASSES, None, splitter)
    yield World("Splits", "Churn, KFold(5)", 300, classes, CLASSES, None, KFold(5))
    for name, populations, named in (
        ("Grades by school", real.GROUPED_NUMBERS, LOSSES),
        ("Answers by person", real.GROUPED_CLASSES, CLASSES),
    ):
        draw = populations[name].draw
        yield World("Splits", f"{name}, GroupKFold(5)", 600, draw, named, None, GroupKFold(5))
    for name in ("Log wages", "Hourly earnings"):
        draw = real.NUMBERS[name].draw
        yield World("Scorers", name, 500, draw, tuple(NUMBER_SCORERS))
        yield World("Weights", name, 300, draw, LOSSES, Ridge(), KFold(5), True, 300)
    for name, rows in (("Churn", 2400), ("More children", 1000)):
        draw = real.CLASSES[name].draw
        yield World("Scorers", name, rows, draw, tuple(CLASS_SCORERS), data_sets=200)


def _simulated():
    tree = {"min_samples_leaf": 5, "random_state": 0}
    forest = {"n_estimators": 8, "min_samples_leaf": 2, "random_state": 0}
    for name, rows, draw, named in (
        ("Ridge", 50, line(5), LOSSES),
        ("Ridge, 20 features", 100, line(20), LOSSES),
        ("Ridge", 2000, line(10), LOSSES),
        ("Ridge, t(5) noise", 200, line(5, lambda rng, n: rng.standard_t(5, n)), LOSSES),
        ("Ridge, t(3) noise", 200, line(5, lambda rng, n: rng.standard_t(3, n)), LOSSES),
        ("Ridge, lognormal noise", 500, line(5, lambda rng, n: rng.lognormal(0, 1, n)), LOSSES),
        ("Ridge, 15 groups", 150, subjects(10, False), LOSSES),
        ("Ridge, 40 uneven groups", 200, subjects(5, False, uneven=True), LOSSES),
        ("Logistic", 50, blobs(5, 1.5), CLASSES),
        ("Logistic, weak signal", 100, blobs(20, 0.7), CLASSES),
        ("Logistic, near perfect", 100, blobs(5, 5), CLASSES),
        ("Logistic, 5% positive", 300, blobs(5, 1.5, 0.05), CLASSES),
        ("Logistic, 12 groups", 240, subjects(20, True), CLASSES),
        ("Logistic, 30 groups", 240, subjects(8, True), CLASSES),
    ):
        yield World("Simulated", name, rows, draw, named)
    wages = real.NUMBERS["Hourly earnings"].draw
    for name, rows, draw, named, model in (
        ("Tree", 200, curved, LOSSES, DecisionTreeRegressor(**tree)),
        ("Tree, two classes", 200, blobs(5, 1.5), LABELS, DecisionTreeClassifier(**tree)),
        ("Neighbours", 100, blobs(5, 2), LABELS, KNeighborsClassifier()),
        ("Forest, hourly earnings", 200, wages, LOSSES, RandomForestRegressor(**forest)),
        ("Forest, 10% positive", 200, blobs(5, 2, 0.1), LABELS, RandomForestClassifier(**forest)),
    ):
        yield World("Other models", name, rows, draw, named, model, data_sets=150)


def _in_time():
    for name, options in {
        "Independent rows": {"correlation": 0},
        "Autocorrelation 0.8": {"correlation": 0.8},
        "Autocorrelation 0.95": {"correlation": 0.95},
        "Autocorrelation 0.99": {"correlation": 0.99},
        "Steady drift": {"correlation": 0.5, "drift": 3},
        "Changing noise": {"correlation": 0.5, "volatility": 0.4},
        "Skewed noise": {"correlation": 0.5, "skewed": True},
        "Random walk": {"correlation": 0.5, "walk": True},
    }.items():
        for rows in (300, 3000):
            yield World("Time", name, rows, series(**options), LOSSES, splitter=None)
        label = f"{name}, TimeSeriesSplit(5)"
        yield World("Time", label, 500, series(**options), LOSSES, None, TimeSeriesSplit(5))
        if not {"volatility", "skewed"} & set(options):
            draw = series(**options, classify=True)
            yield World("Time", f"{name}, two classes", 500, draw, CLASSES, None, None, False, 300)


def _gaps():
    """Worlds for the gap between the default model and nearest neighbours."""
    labels = ("accuracy", "auc", "f1", "recall")
    for name in ("Log wages", "Wages", "Diamond prices"):
        yield World("Gaps", name, 300, real.NUMBERS[name].draw, LOSSES, data_sets=200)
    for name in ("Churn", "More children"):
        yield World("Gaps", name, 300, real.CLASSES[name].draw, labels, data_sets=200)
    for correlation in (0, 0.8, 0.95):
        name = f"Autocorrelation {correlation}"
        yield World("Gaps", name, 500, series(correlation), LOSSES, None, None, False, 200)
    draw = series(0.5, walk=True)
    yield World("Gaps", "Random walk", 500, draw, LOSSES, None, None, False, 200)


WORLDS = [*_real(), *_unseen(), *_in_time(), *_designs(), *_simulated(), *_gaps()]
