"""Dealing out the linear world's datasets to a study that can fit any model."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from cvtutor.batch import Batch, Task, batch_sizes
from cvtutor.studies.linear import models, regressors
from cvtutor.studies.simulation.world import Datasets, draw


def model_tasks(
    closed_form: Callable[[Datasets, int, float], Batch],
    fitted: Callable[[regressors.Trainer, Datasets, int, np.random.Generator], Batch],
    seed: int,
    reps: int,
    rows: int,
    features: int,
    folds: int,
    model: Any,
) -> Iterator[Task]:
    """Stacks of datasets with a penalty, or single ones with a generator to measure the truth."""
    rng = np.random.default_rng(seed)
    if models.has_closed_form(model):
        penalty = models.PENALTIES[model]
        for count in batch_sizes(reps, max(rows, features) * features):
            yield partial(closed_form, draw(rng, count, rows, features), folds, penalty)
        return
    train = regressors.trainer(model, rows)
    for _ in range(reps):
        yield partial(fitted, train, draw(rng, 1, rows, features), folds, rng.spawn(1)[0])
