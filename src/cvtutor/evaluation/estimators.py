"""What can be told about a scikit-learn estimator before it is fitted."""

import inspect
import re
from collections.abc import Iterable
from typing import Any

from cvtutor.errors import InputError
from cvtutor.evaluation.metrics import Task

Estimator = Any  # scikit-learn ships no types

BUILT_IN = {
    "linear": "a linear model",
    "tree": "a decision tree",
    "forest": "a random forest",
    "boosting": "gradient boosting",
    "knn": "nearest neighbours",
}
_CANDIDATES = ("param_grid", "param_distributions", "search_spaces")
# The first pattern that is found in a class's name gives its words.
_FAMILIES = {
    "^Logistic": "logistic regression",
    "^RidgeClassifier": "a ridge classifier",
    "^Ridge": "ridge regression",
    "^Lasso": "lasso regression",
    "^ElasticNet": "elastic net regression",
    "^LinearRegression": "linear regression",
    "^SGD|Perceptron": "a linear model",
    "^DecisionTree": "a decision tree",
    "RandomForest": "a random forest",
    "^ExtraTrees": "a forest of extra-random trees",
    "GradientBoosting|^XGB|^LGBM|^CatBoost": "gradient boosting",
    "^AdaBoost": "adaptive boosting",
    "Neighbors": "nearest neighbours",
    "SV[CR]$": "a support vector machine",
    "NB$": "naive Bayes",
    "^MLP": "a neural network",
    "^GaussianProcess": "a Gaussian process",
    "DiscriminantAnalysis": "discriminant analysis",
    "^Voting|^Stacking|^Bagging": "a combination of models",
    "^Dummy": "a model that ignores the features",
}


def in_words(model: str | Estimator, classes: int) -> str:
    """Describe a model for a reader who does not know scikit-learn.

    >>> from sklearn.svm import SVC
    >>> in_words("linear", 2), in_words(SVC(), 2)
    ('logistic regression', 'a support vector machine')
    """
    if isinstance(model, str):
        linear = "logistic regression" if classes else "ridge regression"
        return linear if model == "linear" else BUILT_IN[model]
    last = last_step(model)
    if search_in(last):
        return f"{in_words(last.estimator, classes)} with tuned settings"
    name = type(last).__name__
    for pattern, words in _FAMILIES.items():
        if re.search(pattern, name):
            return words
    for wrapped in (getattr(last, "estimator", None), getattr(last, "regressor", None)):
        if hasattr(wrapped, "fit"):
            return in_words(wrapped, classes)
    return f"a model of the kind “{name}”"


def task_of(model: Estimator) -> Task | None:
    """Return what the model predicts, or None if it does not say."""
    from sklearn.base import is_classifier, is_regressor

    if not hasattr(model, "__sklearn_tags__"):
        return None
    if is_classifier(model):
        return "classification"
    return "regression" if is_regressor(model) else None


def shared_task(models: Iterable[Estimator]) -> Task | None:
    """Return what all these models predict, or None if none says. Refuse a mixture."""
    tasks = {task for model in models if (task := task_of(model))}
    if len(tasks) > 1:
        raise InputError("a classifier and a regressor cannot be compared", field="model")
    return tasks.pop() if tasks else None


def last_step(model: Estimator) -> Estimator:
    """Return the last step of a pipeline, or the model itself if it is not a pipeline."""
    return last_step(model.steps[-1][1]) if hasattr(model, "steps") else model


def parts_of(model: Estimator) -> dict[str, Any]:
    """Return the model and everything in it, by parameter name. The model's own name is empty."""
    return {"": model, **model.get_params()}


def has_own_encoding(model: Estimator) -> bool:
    """Return whether the model holds a pipeline, which is taken to expect the raw columns."""
    return any(hasattr(part, "steps") for part in parts_of(model).values())


def named_columns(model: Estimator) -> set[str]:
    """Return the columns that any column transformer in the model asks for by name."""
    return {
        str(column)
        for part in parts_of(model).values()
        for _, _, columns in getattr(part, "transformers", ())
        for column in (columns if isinstance(columns, list | tuple) else [columns])
    }


def is_fitted(model: Estimator) -> bool:
    """Return whether the model has been fitted. A copy of it is not."""
    return any(name.endswith("_") and name[0] != "_" for name in vars(last_step(model)))


def is_frozen(model: Estimator) -> bool:
    """Return whether the predictions come from a `FrozenEstimator`, which ignores `fit`."""
    last = last_step(model)
    inner = getattr(last, "estimator", None)
    return type(last).__name__ == "FrozenEstimator" or (inner is not None and is_frozen(inner))


def takes_a_kernel(model: Estimator) -> bool:
    """Return whether its X has a column for each training row, as a precomputed kernel does."""
    return hasattr(model, "__sklearn_tags__") and model.__sklearn_tags__().input_tags.pairwise


def inner_splitters(model: Estimator) -> list[str]:
    """Return the class names of the splitters inside the model."""
    parts = parts_of(model).items()
    return [type(part).__name__ for name, part in parts if name.rpartition("__")[2] == "cv"]


def group_parameters(model: Estimator) -> set[str]:
    """Return the names under which `fit` passes groups to the splitters that need them."""
    if hasattr(model, "steps"):
        return {
            f"{name}__{inner}" for name, step in model.steps for inner in group_parameters(step)
        }
    own = {"groups"} if "Group" in type(getattr(model, "cv", None)).__name__ else set()
    inner = getattr(model, "estimator", None)
    return own | (set() if inner is None else group_parameters(inner))


def search_in(model: Estimator) -> Estimator | None:
    """Return the search over settings that the model is or ends in, if there is one."""
    last = last_step(model)
    has_candidates = any(hasattr(last, name) for name in _CANDIDATES)
    return last if has_candidates and hasattr(last, "estimator") and hasattr(last, "cv") else None


def scoring_of(search: Estimator, classes: int) -> Any:
    """Return the name or the scorer of the metric that a search maximises."""
    scoring = search.scoring
    if scoring is None:
        return "accuracy" if classes else "r2"
    if isinstance(scoring, dict):
        return scoring.get(search.refit) or next(iter(scoring.values()))
    if isinstance(scoring, list | tuple | set):
        return search.refit if isinstance(search.refit, str) else min(scoring)
    return scoring


def scores_pairs_of_classes(model: Estimator) -> bool:
    """Return whether a fitted model's `decision_function` has a column for each pair of classes."""
    last = last_step(model)
    if (inner := getattr(last, "best_estimator_", None)) is not None:
        return scores_pairs_of_classes(inner)
    return getattr(last, "decision_function_shape", None) == "ovo"


def route_to_last_step(pipeline: Estimator, names: Iterable[str]) -> None:
    """Under metadata routing, have only a pipeline's last step ask for these fit parameters."""
    last = last_step(pipeline)
    for part in parts_of(pipeline).values():
        if hasattr(part, "set_fit_request"):
            taken = inspect.signature(part.fit).parameters
            part.set_fit_request(**{name: part is last for name in names if name in taken})


def routes_metadata() -> bool:
    """Return whether scikit-learn's metadata routing is turned on."""
    from sklearn import get_config

    return bool(get_config()["enable_metadata_routing"])


def copy_with(model: Estimator, setting: str, old: object, new: object) -> Estimator:
    """Return an unfitted copy in which every part whose `setting` was `old` has `new`."""
    from sklearn.base import clone

    names = [name for name in model.get_params() if name.rpartition("__")[2] == setting]
    changes = {name: new for name in names if model.get_params()[name] == old}
    return clone(model).set_params(**changes) if changes else clone(model)
