"""What each of the lab's sentences asserts, as a test of the run's figures.

These are written from what the words mean, and not from the templates. Where a template has a
threshold, they allow anything that a careful reader would accept.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from cvtutor.studies import Result

NUMBER = r"([-+]?\d[\d,]*(?:\.\d+)?)"
NO_VERDICT = "too (?:small|similar|unstable) to show anything"


class Figures:
    """A run's figures and settings, as attributes."""

    def __init__(self, result: Result):
        vars(self).update(result.settings, **result.figures)
        self.errors = result.errors

    def z(self, name, of=0.0):
        """How many standard errors the figure lies above a value."""
        return (getattr(self, name) - of) / (self.errors[name] or 1e-12)


class Claim(NamedTuple):
    words: str  # a pattern, in which # stands for a number
    holds: Callable[..., bool]  # of the figures, and of what the pattern captured
    needed: Callable[[Figures], bool] = lambda f: False  # when leaving it out would mislead

    def found_in(self, text):
        return re.finditer(self.words.replace("#", NUMBER), text)


def shows(*pairs):
    """Whether each printed number is its value, to the digits that it has."""
    return all(
        abs(float(printed.replace(",", "")) - value) <= 0.501 / 10 ** len(printed.partition(".")[2])
        for printed, value in pairs
    )


def leans(z, side):
    return z > 2 if side in ("above", "high", "worse than") else z < -2


def compares(f, excess, words):
    difference = getattr(f, f"{excess}_err") - f.refit_err
    if words == "not clearly different from":
        return abs(f.z(f"{excess}_excess")) <= 2 or abs(difference) < 0.01 * f.refit_err
    return leans(f.z(f"{excess}_excess"), words) and (difference > 0) == (words == "worse than")


def miss(f):
    return f.cv_mean / f.err - 1


def misses_badly(f):
    return abs(miss(f)) > 0.2 and abs(f.z("cv_excess")) > 3


NO_TRACKING = Claim("no sign that CV finds the better models", lambda f: abs(f.z("corr")) <= 2)
PERHAPS_LUCK = Claim(
    "is (above|below) zero, but that may be chance",
    lambda f, side: leans(f.z("corr"), side) and abs(f.z("corr")) < 5,
)
CORRELATION = Claim("The correlation is # ", lambda f, corr: shows((corr, f.corr)))
STANDING = "worse than|better than|not clearly different from"

CLAIMS = {
    "lab-size": [
        NO_TRACKING,
        PERHAPS_LUCK,
        CORRELATION,
        Claim(
            "It is clearly (above|below) zero",
            lambda f, side: leans(f.z("corr") / 1.5, side),
            needed=lambda f: abs(f.z("corr")) > 5,
        ),
        Claim(
            "With these settings, CV is too (high|low)",
            lambda f, side: abs(miss(f)) > 0.05 and leans(f.z("cv_excess"), side),
            needed=misses_badly,
        ),
        Claim(
            "mean CV error is #, and the mean true error is #",
            lambda f, a, b: shows((a, f.cv_mean), (b, f.err)),
        ),
        Claim("no clear difference between the two", lambda f: abs(f.z("cv_excess")) <= 2),
        Claim(
            "the CV error is #% too (high|low)",
            lambda f, by, side: shows((by, 100 * abs(miss(f)))) and leans(f.z("cv_excess"), side),
        ),
    ],
    "lab-sweep": [
        Claim(
            r"coverage is #%(?: ±\S+)? with # rows, and #%(?: ±\S+)? with # rows",
            lambda f, *printed: shows(
                *zip(
                    printed,
                    [100 * f.cover_err_xy[0], f.rows[0], 100 * f.cover_err_xy[-1], f.rows[-1]],
                    strict=True,
                )
            ),
        ),
        Claim("no sign that CV finds", lambda f: abs(f.corr[-1]) <= 2 * f.errors["corr"][-1]),
        Claim("the correlation is # ", lambda f, corr: shows((corr, f.corr[-1]))),
    ],
    "lab-model": [
        NO_TRACKING,
        PERHAPS_LUCK,
        CORRELATION,
        Claim(
            "tends to mean a better model",
            lambda f: f.z("corr") > 3,
            needed=lambda f: f.z("corr") > 5,
        ),
        Claim(
            "tends to mean a worse model", lambda f: f.z("corr") < -3, lambda f: f.z("corr") < -5
        ),
        Claim(
            "overfit, and are worse than the baseline",
            lambda f: f.z("err", f.baseline_err) > 2,
            needed=lambda f: f.z("err", f.baseline_err) > 3,
        ),
        Claim("is close to the procedure's average error", lambda f: abs(miss(f)) < 0.11),
        Claim("are better than the baseline", lambda f: f.z("err", f.baseline_err) < -2),
        Claim("no clear difference between these", lambda f: abs(f.z("err", f.baseline_err)) <= 2),
        Claim(
            "CV misses the procedure's average error by #%",
            lambda f, by: shows((by, 100 * abs(miss(f)))) and abs(f.z("cv_excess")) > 2,
            needed=misses_badly,
        ),
    ],
    "lab-ship": [
        Claim("best fold's score is too optimistic", lambda f: f.best_fold_score < f.best_fold_err),
        Claim(f"fold's model is ({STANDING})", lambda f, words: compares(f, "best_fold", words)),
        Claim(
            f"The average of the models is ({STANDING})",
            lambda f, words: compares(f, "averaged", words),
        ),
        Claim(
            "So ship the refit",
            lambda f: all(
                f.z(f"{other}_excess") >= -2 or getattr(f, f"{other}_err") > 0.99 * f.refit_err
                for other in ("best_fold", "averaged")
            ),
        ),
        Claim(
            r"is # \S+ on the left, and # ",
            lambda f, own, refit: shows((own, f.split_corr), (refit, f.split_refit_corr)),
        ),
        Claim("better model #%", lambda f, share: shows((share, 100 * f.refit_beats_split))),
        Claim("Ship the refit, and say", lambda f: f.z("refit_beats_split", 0.5) > 2),
    ],
    "lab-tuning": [
        Claim("there is no search", lambda f: f.candidates == 1),
        Claim(
            "is #% lower than the winner's true error",
            lambda f, by: (
                f.z("flattery") > 2 and shows((by, 100 - 100 * f.best_score / f.best_err))
            ),
            needed=lambda f: f.candidates > 1 and f.z("flattery") > 3,
        ),
        Claim("is not clearly too low", lambda f: f.z("flattery") <= 2),
        Claim(
            "also made the model worse",
            lambda f: f.z("search_cost") > 2,
            needed=lambda f: f.z("search_cost") > 3,
        ),
        Claim(
            "is cautious. Its estimate of the error is #% too high",
            lambda f, by: (
                f.z("outer_excess") > 2 and shows((by, 100 * f.outer_score / f.best_err - 100))
            ),
        ),
        Claim("no clear difference between nested CV", lambda f: abs(f.z("outer_excess")) <= 2),
    ],
    "lab-groups": [
        Claim("the rows share nothing", lambda f: f.group_size == 1 or f.shared == 0),
        Claim(
            "Shuffling makes the CV error #% too low",
            lambda f, by: (
                f.z("shuffled_excess") < -2 and shows((by, 100 - 100 * f.shuffled_cv / f.err))
            ),
        ),
        Claim("lower than the error of a perfect model", lambda f: f.z("shuffled_cv", 1) < -2),
        Claim("does not make the CV error clearly too low", lambda f: f.z("shuffled_excess") >= -2),
        Claim("typically differ by #", lambda f, gap: shows((gap, f.gap_sd))),
        Claim(
            "a test set can miss a leak",
            lambda f: f.shuffled_cv < f.err and f.shuffled_alarms < 0.95,
        ),
        Claim(
            "gives the lower CV error #%", lambda f, share: shows((share, 100 * f.shuffled_lower))
        ),
    ],
    "lab-procedures": [
        Claim("too close for this run", lambda f: abs(f.z("err_difference")) <= 2),
        Claim("Ridge regression is the better", lambda f: f.z("err_difference") < -2),
        Claim("Linear regression is the better", lambda f: f.z("err_difference") > 2),
        Claim(
            "lower by #%",
            lambda f, by: shows(
                (by, 100 - 100 * min(f.ols_err / f.ridge_err, f.ridge_err / f.ols_err))
            ),
        ),
        Claim("by less than 0.1%", lambda f: abs(f.ridge_err / f.ols_err - 1) < 0.0011),
        Claim("CV picks it #%", lambda f, share: shows((share, 100 * f.picks_better_procedure))),
        Claim("not clearly better than tossing", lambda f: f.z("picks_better_procedure", 0.5) <= 2),
        Claim("more likely to be the right", lambda f: f.z("picks_better_procedure", 0.5) > 2),
        Claim("large enough for most teams", lambda f: f.test_finds_better > 0.5),
    ],
    "lab-repeats": [
        Claim("causes none of the variance", lambda f: f.shuffle_share < 1e-6),
        Claim("Shuffling causes #%", lambda f, share: shows((share, 100 * f.shuffle_share))),
        Claim(
            "The SD is # with one shuffle, and # with #",
            lambda f, a, b, n: shows((a, f.cv_sd_once), (b, f.cv_sd_repeated), (n, f.repeats)),
        ),
    ],
    "lab-intervals": [
        Claim("contains the true error #%", lambda f, s: shows((s, 100 * f.naive_cover_err_xy))),
        Claim("nested interval reaches #%", lambda f, s: shows((s, 100 * f.nested_cover_err_xy))),
        Claim(
            "still below 90%",
            lambda f: f.z("nested_cover_err_xy", 0.9) < -2,
            needed=lambda f: f.z("nested_cover_err_xy", 0.9) < -3,
        ),
        Claim("# times as wide", lambda f, ratio: shows((ratio, f.nested_width / f.naive_width))),
    ],
    "lab-splits": [
        Claim(
            r"The mean is # \S+ and # of the # correlations are negative",
            lambda f, a, b, c: shows((a, f.corr_mean), (b, f.negative), (c, f.runs)),
        ),
        Claim("is clearly below zero", lambda f: f.z("corr_mean") < -2.7),  # Student's t, for five
        Claim("does not show clearly", lambda f: f.z("corr_mean") > -4),
        Claim(
            "more negative than usual", lambda f: f.z("corr_mean", -0.212) > 2.7 and f.rows == 300
        ),
    ],
    "lab-leftover": [
        Claim(r"from # \S+ to # ", lambda f, a, b: shows((a, f.corr), (b, f.complement_corr))),
        Claim("That lowers the correlation", lambda f: f.complement_corr < f.corr - 0.01),
        Claim("does not show that effect", lambda f: f.complement_corr > f.corr - 0.05),
    ],
    "lab-difficulty": [
        Claim(
            r"correlation of # \S+ with CV accuracy, and # ",
            lambda f, a, b: shows((a, f.difficulty_cv_corr), (b, f.difficulty_test_corr)),
        ),
        Claim("is not clearly negative", lambda f: f.z("corr") >= -2),
        Claim("correlation from # to #", lambda f, a, b: shows((a, f.corr), (b, f.partial_corr))),
        Claim(
            "seem to explain part",
            lambda f: (
                f.z("corr") < -2 < 2 < f.z("difficulty_test_corr") and f.partial_corr > f.corr
            ),
        ),
        Claim(
            "too little evidence",
            lambda f: f.z("difficulty_test_corr") <= 2 or f.partial_corr < f.corr + 0.05,
        ),
    ],
}


def is_best_to_ship(f, name):
    """Whether no other model is both clearly and more than 1% better than this one."""
    errors = {"best_fold": f.best_fold_err, "averaged": f.averaged_err, "refit": f.refit_err}
    z = {"best_fold": f.z("best_fold_excess"), "averaged": f.z("averaged_excess"), "refit": 0}
    return not any(
        errors[other] < 0.99 * errors[name] and (z[other] < -2 or z[name] > 2) for other in errors
    )


# For each question with options: what must be true of a run for which that option is called right.
RIGHT_WHEN = {
    "lab-sweep.guess": {
        "rises": lambda f: f.cover_err_xy[-1] > 0.84,
        "flat": lambda f: f.cover_err_xy[-1] < 0.85,
    },
    "lab-ship.guess": {
        "best": lambda f: is_best_to_ship(f, "best_fold"),
        "average": lambda f: is_best_to_ship(f, "averaged"),
        "refit": lambda f: is_best_to_ship(f, "refit"),
    },
    "lab-ship.survives": {
        "tracks": lambda f: f.z("split_refit_corr") > 3,
        "procedure": lambda f: abs(f.z("split_refit_corr")) <= 2,
    },
    "lab-tuning.guess": {
        "better": lambda f: f.z("search_cost") < -2,
        "same": lambda f: abs(f.best_err / f.first_err - 1) < 0.02,
        "worse": lambda f: f.z("search_cost") > 2,
    },
    "lab-groups.guess": {
        "right": lambda f: abs(f.shuffled_cv / f.err - 1) < 0.15,
        "low": lambda f: f.z("shuffled_excess") < -2,
        "high": lambda f: f.z("shuffled_excess") > 2,
    },
    "lab-splits.typical": {
        "published": lambda f: f.corr_mean < -0.15,
        "weaker": lambda f: f.z("corr_mean") < -2.7 and f.z("corr_mean", -0.212) > 2,
        "zero": lambda f: f.corr_mean > -0.03,
    },
    "lab-leftover.guess": {
        "up": lambda f: f.complement_corr > f.corr + 0.01,
        "same": lambda f: abs(f.complement_corr - f.corr) < 0.05,
        "down": lambda f: f.complement_corr < f.corr - 0.01,
    },
}
