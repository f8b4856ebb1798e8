"""Scores, intervals and tests for training procedures and for fitted models.

This package knows nothing of lessons, studies or terminals. An audit goes through it in this order:

- `request` says what is wanted, and `dataset` prepares the rows and columns.
- `planning` chooses the metric, each `procedure` and the `splits`.
- `questions` runs the `checks` for traps.
- `scores` turns each split's `tallies` into a score, with `intervals`, `paired` tests and
  `baselines`.
- `experiment` asks whether cross-validation tracks the fitted model.
- `audit` runs those stages, and yields the typed `results`.

The package `fitted` judges fitted models on held-out rows, and starts in `fitted.scores`. Both
kinds of work share `metrics`, `scorers`, `target` and `tallies`.
"""
