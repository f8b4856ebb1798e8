"""Drawing data sets of digit images, and then cross-validating and testing a model on each."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from cvtutor.batch import Array, Batch, Records, Task, batch_sizes
from cvtutor.solvers import logistic
from cvtutor.solvers.design import Design
from cvtutor.studies.digits.images import CLASSES, load_images

TEST_IMAGES = 797
NOTES = {
    "model": "StandardScaler, then LogisticRegression(max_iter=2000)",
    "truth": f"measured on {TEST_IMAGES} test images that are in no team's data set",
}
SCORES = ("cv", "test", "complement")

_ROWS_AT_ONCE = 44_000  # summed over the fits that are solved together
_FIT_OVERHEAD = 200  # the optimiser's work on one fit, counted in rows


def digits_tasks(seed: int, reps: int, rows: int, folds: int) -> Iterator[Task]:
    """Yield the tasks for one test set.

    A data set's record holds its `SCORES`, a mask of the images that were `drawn` for it, and a
    mask of the other images that its final model `missed`.
    """
    labels = load_images().labels
    rng = np.random.default_rng(seed)
    test, pool = np.split(rng.permutation(len(labels)), [TEST_IMAGES])
    fold_rng, done = np.random.RandomState(), 0
    for count in batch_sizes(reps, (folds + 1) * (rows + _FIT_OVERHEAD), _ROWS_AT_ONCE, first=1):
        chosen = np.array([rng.choice(pool, rows, replace=False) for _ in range(count)])
        fold_of = np.empty_like(chosen)
        for index in range(count):
            fold_rng.seed(done + index)  # far cheaper than a new generator
            fold_of[index] = stratified_folds(labels[chosen[index]], folds, fold_rng)
        yield partial(_score, chosen, fold_of, test, folds)
        done += count


def _score(chosen: Array, fold_of: Array, test: Array, folds: int) -> Batch:
    design, labels = _design(), load_images().labels
    datasets = list(map(design.take, chosen))
    classifiers = _fit_folds_and_whole(datasets, labels[chosen], fold_of, folds)
    cv = list(map(_cv_accuracy, classifiers, datasets, labels[chosen], fold_of))
    is_wrong = (design.x @ classifiers[:, -1].mT).argmax(axis=-1) != labels
    return Batch(len(chosen), {"cv": np.array(cv), **_score_unseen(is_wrong, chosen, test)})


@cache
def _design() -> Design:
    """Return all the images in the form that the solver takes."""
    pixels = load_images().pixels
    inked = pixels[:, pixels.any(axis=0)]  # three pixels are blank in every image
    return Design.of(inked, np.empty((len(pixels), 0)), 0, np.float32)


def stratified_folds(labels: Array, folds: int, rng: np.random.RandomState) -> Array:
    """Return each row's fold, as a shuffled `StratifiedKFold` assigns it.

    Unlike that class, this allows more folds than any class has rows, up to leave-one-out.
    """
    classes, first_rows = np.unique(labels, return_index=True)
    fold_of, start = np.empty(len(labels), np.intp), 0
    for label in classes[first_rows.argsort()]:
        (members,) = np.nonzero(labels == label)
        assigned = np.sort(np.arange(start, start + len(members)) % folds)
        rng.shuffle(assigned)
        fold_of[members] = assigned
        start += len(members)
    return fold_of


def _fit_folds_and_whole(
    datasets: list[Design], labels: Array, fold_of: Array, folds: int
) -> Array:
    """Return the coefficients of each fold's model, and then those of the final model."""
    left_out = np.arange(folds + 1)  # the last is not a fold, so its model trains on every row
    at_once = _ROWS_AT_ONCE // (fold_of.shape[1] + _FIT_OVERHEAD)
    classifiers = []
    for start in range(0, len(left_out), at_once):
        trains_on = left_out[start : start + at_once, None] != fold_of[:, None]
        classifiers.append(logistic.fit(datasets, labels, trains_on, CLASSES))
    return np.concatenate(classifiers, axis=1)


def _cv_accuracy(classifiers: Array, dataset: Design, labels: Array, fold_of: Array) -> float:
    """Return the mean of the folds' accuracies."""
    right = (classifiers[fold_of] @ dataset.x[..., None])[..., 0].argmax(axis=-1) == labels
    return float(np.mean(np.bincount(fold_of, right) / np.bincount(fold_of)))


def _score_unseen(is_wrong: Array, chosen: Array, test: Array) -> Records:
    """Score the final models on the test set, and on all the images that they never saw."""
    drawn = np.zeros_like(is_wrong)
    np.put_along_axis(drawn, chosen, True, axis=1)
    missed = is_wrong & ~drawn
    return {
        "test": 1 - missed[:, test].mean(axis=1),
        "complement": 1 - missed.mean(axis=1, where=~drawn),
        "drawn": drawn,
        "missed": missed,
    }
