"""What a fitted model said about the held-out rows, and the part of it that a metric needs."""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from cvtutor.batch import Array
from cvtutor.errors import InputError
from cvtutor.evaluation.fitted.effects import Predictions
from cvtutor.evaluation.metrics import Metric
from cvtutor.evaluation.scorers import call_scorer

if TYPE_CHECKING:
    from cvtutor.evaluation.target import Target


@dataclass(frozen=True)
class Predicted:
    """One model's predictions. A part that the model did not give is None.

    Attributes
    ----------
    values : ndarray or None
        Each row's predicted number, or the code of its predicted class.
    scores : ndarray of shape (rows, classes) or None
        Higher for a more likely class.
    are_probabilities : bool
        Whether the scores are probabilities.
    own_score : float or None
        The value of the user's own scorer, which asks the model itself.
    """

    values: Array | None
    scores: Array | None = None
    are_probabilities: bool = False
    own_score: float | None = None

    @classmethod
    def of_probabilities(cls, probabilities: Array) -> Self:
        """Predict the most likely class of each row."""
        return cls(probabilities.argmax(axis=1), probabilities, are_probabilities=True)

    def needed_by(self, metric: Metric, target: "Target") -> Predictions:
        """Return the predictions in the form that this metric scores."""
        if (own_score := self.own_score) is not None:
            return lambda rows: own_score
        if metric.needs == "scorer":
            return lambda rows: self._by_scorer(metric, target, rows)
        if metric.needs in ("ranks", "probabilities"):
            return self._scores(metric, as_probabilities=metric.needs == "probabilities")
        values = self._values(metric)
        return values[:, None] == np.arange(target.classes) if target.classes else values

    def _values(self, metric: Metric) -> Array:
        if self.values is None:
            raise InputError(
                f"{metric.words} needs predicted classes, but the predictions are scores with no"
                " threshold; give a threshold, or use AUC as the metric",
                field="metric",
            )
        return self.values

    def _scores(self, metric: Metric, as_probabilities: bool) -> Array:
        if self.scores is None or (as_probabilities and not self.are_probabilities):
            given = "classes" if self.scores is None else "scores that are not probabilities"
            raise InputError(
                f"{metric.words} needs probabilities, but the predictions are {given}; give the"
                " probabilities, or use another metric",
                field="metric",
            )
        return self.scores

    def _by_scorer(self, metric: Metric, target: "Target", rows: Array) -> float:
        """Call a scikit-learn scorer on a stand-in for the model, which repeats its predictions."""
        from sklearn.metrics import get_scorer

        # These scorers take class 1 as the positive one.
        codes = np.arange(target.classes)[
            :: -1 if target.classes == 2 and not target.positive else 1
        ]

        def recoded(values: Array) -> Array:
            return np.asarray(codes[values[rows]] if target.classes else values[rows])

        def scores(X: object) -> Array:
            ranks_only = metric.name in ("average_precision", "top_k_accuracy")
            return self._scores(metric, as_probabilities=not ranks_only)[rows][:, codes]

        model = _stand_in(
            codes=np.sort(codes),
            predict=lambda X: recoded(self._values(metric)),
            predict_proba=scores,
        )
        return call_scorer(metric, get_scorer(metric.scorer), model, rows, recoded(target.values))


def needs_scores(metric: Metric) -> bool:
    """Whether a metric for classes takes probabilities or scores, and not predicted classes."""
    words = ("auc", "average_precision", "brier", "log_loss", "top_k")
    return any(word in metric.name for word in words)


def _stand_in(codes: Array, predict: Any, predict_proba: Any) -> Any:
    """Return an object that a scorer takes for a fitted model with these classes, if any."""
    from sklearn.utils import Tags, TargetTags

    predict.__name__, predict_proba.__name__ = "predict", "predict_proba"  # scorers read these
    tags = Tags("classifier" if len(codes) else "regressor", TargetTags(required=True))
    return SimpleNamespace(
        classes_=codes, predict=predict, predict_proba=predict_proba, __sklearn_tags__=lambda: tags
    )
