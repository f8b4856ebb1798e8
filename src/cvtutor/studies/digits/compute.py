"""The `digits` study: CV accuracy and test accuracy on handwritten digits."""

import math
from collections.abc import Iterator

import numpy as np

from cvtutor.batch import Array, Records, Task
from cvtutor.studies.digits.images import CLASSES, load_images
from cvtutor.studies.digits.scoring import NOTES, SCORES, TEST_IMAGES, digits_tasks
from cvtutor.studies.numerics import stats
from cvtutor.studies.result import Result, Thumbnail
from cvtutor.studies.settings import Settings

HARDEST_SHOWN = 8
FAR = 0.02  # a promise that misses by more than this is clearly wrong
REPORTED = 0.94  # the opening report's accuracy


def tasks(seed: int, reps: int, rows: int, folds: int) -> Iterator[Task]:
    return digits_tasks(seed, reps, rows, folds)


def summarise(records: Records, settings: Settings) -> Result:
    cv, test, complement = (records[name] for name in SCORES)
    shape = len(cv), len(load_images().labels)
    drawn, missed = records["drawn"].reshape(shape), records["missed"].reshape(shape)
    times_unseen = len(cv) - drawn.sum(axis=0)  # the final models that never trained on an image
    error_rates = missed.sum(axis=0) / np.maximum(times_unseen, 1)
    difficulty = np.einsum("di,i->d", drawn, error_rates) / settings["rows"]

    test_mean = stats.mean(test)
    figures = {
        "cv_mean": stats.mean(cv),
        "cv_sd": stats.sd(cv),
        "test_mean": test_mean,
        "test_sd": stats.sd(test),
        "corr": stats.corr(cv, test),
        "far_from_test": stats.mean(abs(cv - test) > FAR),
        "complement_corr": stats.corr(cv, complement),
        "difficulty_cv_corr": stats.corr(difficulty, cv),
        "difficulty_test_corr": stats.corr(difficulty, test),
        "partial_corr": stats.partial_corr(cv, test, held_fixed=difficulty),
    }
    test_se = math.sqrt(test_mean.value * (1 - test_mean.value) / TEST_IMAGES)
    return Result.of(
        {"cv": cv, "test": test, "complement": complement, "difficulty": difficulty},
        {**figures, **_extremes(cv, test), "test_se": test_se},
        NOTES,
        {"examples": _examples(), "hardest": _hardest(error_rates, times_unseen)},
    )


def _extremes(cv: Array, test: Array) -> dict[str, float]:
    """Return the CV and test accuracy of the teams with high, low and the reported CV scores.

    Where several teams share the highest CV score, `best` is the one with the lowest test
    accuracy, and `tied` is the mean of the others. The lesson mentions the tie.
    """
    ranked = np.argsort(-cv, kind="stable")
    (reported,) = np.nonzero(cv.round(2) == REPORTED)
    (leaders,) = np.nonzero(np.isclose(cv, cv.max()))  # accuracies often tie
    leaders = leaders[np.argsort(test[leaders], kind="stable")]
    teams = {
        "best": leaders[:1],
        "tied": leaders[1:],
        "top_ten": ranked[:10],
        "bottom_ten": ranked[-10:],
        "reported": reported,
    }
    figures = {
        f"{name}_{score}": stats.mean(scores[chosen]).value
        for name, chosen in teams.items()
        for score, scores in (("promised", cv), ("delivered", test))
    }
    delivered = test[reported].tolist()
    return figures | {
        "best_rank": 1 + int((test > test[leaders[0]]).sum()),
        "tied_rank": 1 + int((test > test[leaders[-1]]).sum()),
        "best_teams": len(leaders),
        "reported_draws": len(delivered),
        "reported_lowest": min(delivered, default=math.nan),
        "reported_highest": max(delivered, default=math.nan),
    }


def _examples() -> list[Thumbnail]:
    """Return one image of each digit."""
    labels = load_images().labels
    return [(str(label), _grey_levels(int(np.argmax(labels == label)))) for label in range(CLASSES)]


def _hardest(error_rates: Array, times_unseen: Array) -> list[Thumbnail]:
    """Return the images with the highest error rates. Among ties, prefer those tested most."""
    labels = load_images().labels
    hardest = np.lexsort((-times_unseen, -error_rates))[:HARDEST_SHOWN]
    return [
        (f"{labels[image]}: {error_rates[image]:.0%} wrong", _grey_levels(image))
        for image in hardest
    ]


def _grey_levels(image: int) -> list[int]:
    return [int(level) for level in load_images().pixels[image]]
