"""Drawing samples of digit images, then cross-validating and fitting each one."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from cvtutor.studies import logistic
from cvtutor.studies.batch import STILL_WORKING, Array, Batch
from cvtutor.studies.images import Images, load_images

TEST_IMAGES = 797
NOTES = {
    "model": "StandardScaler, then LogisticRegression(max_iter=2000)",
    "truth": f"measured on {TEST_IMAGES} test images that no draw contains",
}
_FITS_AT_ONCE = 16


class Draw(NamedTuple):
    cv: float
    test: float
    complement: float
    drawn: Array  # for each of all the images, whether it is in the sample
    missed: Array  # and whether the full fit, never having seen it, gets it wrong


class Experiment:
    """One fixed test set, and successive draws from the images outside it."""

    def __init__(self, seed: int, rows: int, folds: int) -> None:
        self._images, self._rows, self._folds = load_images(), rows, folds
        self._rng = np.random.default_rng(seed)
        self._fold_rng = np.random.RandomState()  # reseeding one is far cheaper than making one
        shuffled = self._rng.permutation(len(self._images.labels))
        self._test, self._pool = np.split(shuffled, [TEST_IMAGES])
        self._drawn_so_far = 0

    def next_draw(self) -> Generator[Batch, None, Draw]:
        pixels, labels = self._images
        chosen = self._rng.choice(self._pool, self._rows, replace=False)
        sample = Images(pixels[chosen], labels[chosen])
        self._fold_rng.seed(self._drawn_so_far)
        self._drawn_so_far += 1
        fold_of = stratified_folds(sample.labels, self._folds, self._fold_rng)
        classifiers = yield from self._fit_folds_and_whole(sample, fold_of)

        held_out_guesses = logistic.predict(classifiers[fold_of], sample.pixels[:, None])
        right = held_out_guesses[:, 0] == sample.labels
        fold_accuracies = np.bincount(fold_of, right) / np.bincount(fold_of)

        drawn = np.zeros(len(labels), bool)
        drawn[chosen] = True
        missed = (logistic.predict(classifiers[-1], pixels) != labels) & ~drawn
        return Draw(
            cv=fold_accuracies.mean(),
            test=1 - missed[self._test].mean(),
            complement=1 - missed.sum() / (len(labels) - self._rows),
            drawn=drawn,
            missed=missed,
        )

    def _fit_folds_and_whole(self, sample: Images, fold_of: Array) -> Generator[Batch, None, Array]:
        classifiers = []
        left_out = np.arange(self._folds + 1)  # the last names no fold, so that fit sees every row
        for start in range(0, len(left_out), _FITS_AT_ONCE):
            if start:
                yield STILL_WORKING
            trains_on = left_out[start : start + _FITS_AT_ONCE, None] != fold_of
            classifiers.append(logistic.fit(sample, trains_on))
        return np.concatenate(classifiers)


def stratified_folds(labels: Array, folds: int, rng: np.random.RandomState) -> Array:
    """Each row's fold, as a shuffled `StratifiedKFold` assigns it.

    Unlike that class, this also allows more folds than any class has rows, up to leave-one-out.
    """
    classes, first_rows = np.unique(labels, return_index=True)
    fold_of, dealt = np.empty(len(labels), np.intp), 0
    for label in classes[first_rows.argsort()]:
        (members,) = np.nonzero(labels == label)
        hand = np.sort(np.arange(dealt, dealt + len(members)) % folds)
        rng.shuffle(hand)
        fold_of[members] = hand
        dealt += len(members)
    return fold_of
