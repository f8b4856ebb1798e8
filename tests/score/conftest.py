import numpy as np
import pandas as pd
import pytest

from cvtutor.scoring.from_file import score_table
from cvtutor.scoring.request import Request


@pytest.fixture
def scored():
    """Score columns that are given as keywords, with `y` as the target."""

    def run(y, metric="", options=None, **columns):
        options = {"prediction": tuple(name for name in columns if name != "g"), **(options or {})}
        request = Request(target="y", metric=metric, **options)
        return score_table(pd.DataFrame({"y": y, **columns}), request)

    return run


@pytest.fixture
def two_classes():
    """True classes, and two models' probabilities. The first model is the better."""
    random = np.random.default_rng(1)
    y = (random.random(300) < 0.3).astype(int)
    shared = random.normal(size=len(y))
    logits = (gain * (y - 0.6) + shared + random.normal(size=len(y)) / 2 for gain in (2.5, 1.2))
    return y, *((1 / (1 + np.exp(-each))).round(2).clip(0.01, 0.99) for each in logits)


@pytest.fixture
def numbers():
    """True values, and two models' predictions. The first model is the better."""
    signal, noise, extra = np.random.default_rng(2).normal(size=(3, 400))
    return 50 + 10 * signal + 4 * noise, 50 + 10 * signal, 50 + 10 * signal + 3 * extra
