"""On real images, does a cross-validated accuracy track the fit's accuracy on a test set?"""

import math
from collections.abc import Iterator

import numpy as np

from cvtutor.studies import stats
from cvtutor.studies.batch import Array, Batch, Records
from cvtutor.studies.draws import NOTES, SCORES, TEST_IMAGES, score_draws
from cvtutor.studies.images import CLASSES, load_images
from cvtutor.studies.result import Picture, Summary
from cvtutor.studies.study import Settings

RECORDED = (*SCORES, "drawn", "missed")
HARDEST_SHOWN = 8


def warm(settings: Settings) -> None:
    load_images()


def batches(seed: int, reps: int, rows: int, folds: int) -> Iterator[Batch]:
    return score_draws(seed, reps, rows, folds)


def summarise(records: Records, settings: Settings) -> Summary:
    cv, test, complement = (records[name] for name in SCORES)
    shape = len(cv), len(load_images().labels)
    drawn, missed = records["drawn"].reshape(shape), records["missed"].reshape(shape)
    chances = len(cv) - drawn.sum(axis=0)  # the full fits that never trained on each image
    miss_rates = missed.sum(axis=0) / np.maximum(chances, 1)
    difficulty = np.einsum("di,i->d", drawn, miss_rates) / settings["rows"]

    test_mean = stats.mean(test)
    figures = {
        "cv_mean": stats.mean(cv),
        "cv_sd": stats.sd(cv),
        "test_mean": test_mean,
        "test_sd": stats.sd(test),
        "corr": stats.corr(cv, test),
        "complement_corr": stats.corr(cv, complement),
        "difficulty_cv_corr": stats.corr(difficulty, cv),
        "difficulty_test_corr": stats.corr(difficulty, test),
        "partial_corr": stats.partial_corr(cv, test, held_fixed=difficulty),
    }
    test_se = math.sqrt(test_mean.value * (1 - test_mean.value) / TEST_IMAGES)
    return Summary(
        {"cv": cv, "test": test, "complement": complement, "difficulty": difficulty},
        {**figures, "test_se": test_se},
        NOTES,
        {"examples": _examples(), "hardest": _hardest(miss_rates, chances)},
    )


def _examples() -> list[Picture]:
    labels = load_images().labels
    return [(str(label), _grey_levels(int(np.argmax(labels == label)))) for label in range(CLASSES)]


def _hardest(miss_rates: Array, chances: Array) -> list[Picture]:
    labels = load_images().labels
    hardest = np.lexsort((-chances, -miss_rates))[:HARDEST_SHOWN]  # ties go to the best attested
    return [(f"{labels[image]}: {miss_rates[image]:.0%}", _grey_levels(image)) for image in hardest]


def _grey_levels(image: int) -> list[int]:
    return [int(level) for level in load_images().pixels[image]]
