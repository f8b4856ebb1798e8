"""The table of metrics: what each is called, which way it points, and how it is written.

This module needs neither numpy nor scikit-learn, so that a saved result can be shown at once.
`tallies` computes the metrics.
"""

import copy
import math
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from cvtutor.errors import InputError
from cvtutor.text import shorten

Task = Literal["classification", "regression"]
Needs = Literal["values", "labels", "ranks", "probabilities", "scorer"]
Shape = Literal["proportion", "loss", "log_loss", "root", "r2", "scorer"]


class Metric(NamedTuple):
    """A way to score predictions.

    Attributes
    ----------
    name : str
        Its name in options and in JSON.
    words : str
        Its name in a sentence or a heading.
    task : {"classification", "regression"} or None
        What it can score. None if that is not known, as for the user's own scorer.
    needs : str
        What a model must predict. "scorer" means that a scikit-learn scorer asks the model itself.
    shape : str
        Which interval suits it.
    lower_is_better : bool
        True for a loss. Losses are positive here, although scikit-learn negates them.
    percent : bool
        Whether it is written as a percentage.
    aliases : tuple of str
        Its other names. The first is scikit-learn's.
    scorer : str or callable or None
        The scikit-learn scorer that computes it, if it is not in `METRICS`.
    """

    name: str
    words: str
    task: Task | None
    needs: Needs
    shape: Shape
    lower_is_better: bool = False
    percent: bool = False
    aliases: tuple[str, ...] = ()
    scorer: Any = None

    @property
    def phrase(self) -> str:
        """Its words with an article, such as "an accuracy"."""
        words = _EXPLAINED.get(self.name, self.words)
        is_vowel = words.startswith((*"aeiouAFR", "f1", "fbeta", "r2"))  # as it is spoken
        return f"{'an' if is_vowel else 'a'} {words}"

    @property
    def judges_one_class(self) -> bool:
        """Whether, with two classes, its value depends on which class is the positive one."""
        is_mean = getattr(self.scorer, "_kwargs", {}).get("average", "binary") != "binary"
        return self.name in _OF_ONE_CLASS and not is_mean

    @property
    def has_target_unit(self) -> bool:
        """Whether its value is in the unit of the target."""
        return self.name in ("rmse", "mae", "median_absolute_error", "max_error")

    def as_loss(self, is_loss: bool) -> "Metric":
        """Return this metric from `make_scorer` with the given direction, and the same values."""
        scorer = copy.copy(self.scorer)
        scorer._sign = -1 if is_loss else 1
        return self._replace(lower_is_better=is_loss, scorer=scorer)

    def gain(self, score: float, over: float) -> float:
        """Return how much better `score` is than `over`. A worse score gives a negative gain."""
        return over - score if self.lower_is_better else score - over

    def spell(self, value: float, width: float | None = None) -> str:
        """Write a score to the second digit of its interval's `width`, since no more is known.

        A loss keeps at least two digits, however wide the interval is.

        >>> METRICS["rmse"].spell(0.314, 21)
        '0.31'
        >>> METRICS["accuracy"].spell(0.94123, 0.05), METRICS["rmse"].spell(1234.567, 80)
        ('94.1%', '1,235')
        """
        width = width or abs(value or 1) / 10
        if self.percent:
            return f"{value:z.{min(3, max(1, _decimals(100 * width)))}%}"
        return _number(value, min(width, abs(value) or width) if self.lower_is_better else width)

    def spell_gap(self, gap: float, width: float | None = None) -> str:
        """Write a distance between two scores, to the second digit of `width` or of itself.

        >>> METRICS["accuracy"].spell_gap(0.0213), METRICS["rmse"].spell_gap(0.0213)
        ('2.1 points', '0.021')
        """
        width = width or abs(gap)
        if self.percent:
            return f"{100 * gap:z.{min(3, max(1, _decimals(100 * width)))}f} points"
        return _number(gap, width)

    def with_unit(self, number: str, unit: str) -> str:
        """Add the target's unit to a written score, if the score is in that unit.

        >>> METRICS["mae"].with_unit("-3.5", "$"), METRICS["r2"].with_unit("0.5", "kg")
        ('-$3.5', '0.5')
        """
        unit = shorten(unit) if self.has_target_unit else ""
        if unit in _CURRENCIES:
            return f"-{unit}{number[1:]}" if number.startswith("-") else unit + number
        return f"{number} {'percentage points' if unit == '%' else unit}".strip()


def _proportion(name: str, words: str, *aliases: str, percent: bool = False) -> Metric:
    needs: Needs = "ranks" if name == "auc" else "labels"
    return Metric(name, words, "classification", needs, "proportion", False, percent, aliases)


def _loss(name: str, words: str, shape: Shape, *aliases: str) -> Metric:
    if shape == "log_loss":
        return Metric(name, words, "classification", "probabilities", shape, True, False, aliases)
    return Metric(name, words, "regression", "values", shape, True, False, aliases)


METRICS = {
    metric.name: metric
    for metric in (
        _proportion("accuracy", "accuracy", "accuracy", "acc", percent=True),
        _proportion("balanced_accuracy", "balanced accuracy", "balanced_accuracy", percent=True),
        _proportion("auc", "AUC", "roc_auc", "auroc", "auc_roc"),
        _proportion("f1", "F1", "f1", "f1_score"),
        _proportion("f1_macro", "macro F1", "f1_macro", "macro_f1"),
        _proportion("precision", "precision", "precision", percent=True),
        _proportion("recall", "recall", "recall", "sensitivity", percent=True),
        _loss("log_loss", "log loss", "log_loss", "neg_log_loss", "logloss", "cross_entropy"),
        _loss("rmse", "RMSE", "root", "neg_root_mean_squared_error", "root_mean_squared_error"),
        _loss("mse", "MSE", "loss", "neg_mean_squared_error", "mean_squared_error"),
        _loss("mae", "MAE", "loss", "neg_mean_absolute_error", "mean_absolute_error"),
        Metric("r2", "R²", "regression", "values", "r2", aliases=("r2", "r_squared", "rsq")),
    )
}
_BY_ALIAS = {alias: metric.name for metric in METRICS.values() for alias in metric.aliases}
_EXPLAINED = {
    "rmse": "typical error (RMSE)",
    "mae": "mean absolute error",
    "mse": "mean squared error",
}
_CURRENCIES = ("$", "€", "£", "¥")
_REGRESSION_WORDS = ("error", "deviance", "explained_variance", "d2_absolute")
_OF_ONE_CLASS = ("f1", "fbeta", "precision", "recall", "average_precision", "jaccard")
_MEANS_OVER_ROWS = ("accuracy", "mae", "mse", "log_loss")


def canonical(typed: str) -> str:
    """Return our name for a metric, however it was typed. Any other name is only tidied.

    >>> canonical("ROC AUC"), canonical("R²"), canonical("neg_brier_score")
    ('auc', 'r2', 'neg_brier_score')
    """
    plain = "_".join(typed.lower().replace("²", "2").replace("-", " ").split())
    return _BY_ALIAS.get(plain, plain)


def describe(name: str) -> Metric:
    """Return the metric with this canonical name, taking any other name for a scorer's."""
    if name in METRICS:
        return METRICS[name]
    task: Task = "regression" if any(w in name for w in _REGRESSION_WORDS) else "classification"
    short, is_loss = name.removeprefix("neg_"), name.startswith("neg_")
    words = short.replace("_", " ")
    return Metric(short, words, task, "scorer", "scorer", is_loss, False, (name,), name)


def usual_metric(classes: int) -> Metric:
    """Return the default metric for a target with this many classes, or with none."""
    return METRICS["accuracy" if classes else "rmse"]


def find_metric(wanted: Any) -> Metric:
    """Return the metric for one of our names, a scikit-learn scorer's name, or a scorer.

    Raises
    ------
    InputError
        If there is no such metric.

    Examples
    --------
    >>> find_metric("neg_mean_absolute_error").words
    'MAE'
    """
    if not isinstance(wanted, str):
        return _of_scorer(wanted)
    if (name := canonical(wanted)) in METRICS:
        return METRICS[name]
    from sklearn.metrics import get_scorer_names

    for known in (name, f"neg_{name}"):
        if known in get_scorer_names():
            return describe(known)
    close = get_close_matches(name, [*METRICS, *get_scorer_names()], 1)
    others = f"use {', '.join(METRICS)}, or a scikit-learn scorer's name"
    hint = f"did you mean '{close[0]}'?" if close else others
    raise InputError(f"there is no metric '{shorten(wanted)}'; {hint}", field="metric")


def _of_scorer(scorer: Any) -> Metric:
    from sklearn.metrics import check_scoring, get_scorer, get_scorer_names

    try:
        check_scoring(scoring=scorer if callable(scorer) else 0)
    except ValueError as error:
        raise InputError(
            "metric must be one name or one scorer. To use a function of the true and the"
            " predicted values, wrap it in sklearn.metrics.make_scorer",
            field="metric",
        ) from error
    function = getattr(scorer, "_score_func", scorer)
    name = getattr(getattr(function, "func", function), "__name__", "").removesuffix("_score")
    name = name if name.isidentifier() else "score"
    words = METRICS[name].words if name in METRICS else name.replace("_", " ")
    if (average := getattr(scorer, "_kwargs", {}).get("average")) not in (None, "binary"):
        words = f"{average} {words}"
    own = Metric(name, words, None, "scorer", "scorer", scorer=scorer)
    if function is scorer:
        return own
    # `make_scorer(mean_absolute_error)` is common, although it says that more error is better.
    is_from_sklearn = getattr(function, "__module__", "").startswith("sklearn.")
    is_loss = is_from_sklearn and name.endswith(("error", "loss", "deviance")) and "d2_" not in name
    own = own.as_loss(is_loss or scorer._sign < 0)
    if hasattr(scorer, "_metadata_request") or not is_from_sklearn:
        return own
    for known in get_scorer_names():
        if repr(get_scorer(known)) == repr(own.scorer):
            metric = describe(canonical(known))
            if metric.name in _MEANS_OVER_ROWS:  # pooling the folds gives the scorer's own mean
                return metric
            return metric._replace(needs="scorer", shape="scorer", scorer=own.scorer)
    return own


def _number(value: float, width: float) -> str:
    is_rounding_error = abs(value) < 1e-9 * width
    if not (is_rounding_error or 1e-9 < abs(value) < 1e15 or value == 0):
        return f"{value:.3g}"
    return f"{value:z,.{_decimals(width)}f}"


def _decimals(size: float) -> int:
    return min(12, max(0, 1 - math.floor(math.log10(size)))) if 0 < size < math.inf else 1
