# mypy: ignore-errors
import numpy as np


def study(seed=0, reps=2000, rows=100, features=20, folds=10):
    rng = np.random.default_rng(seed)
    beta = np.full(features, 0.5)

    def data_set():
        X = rng.standard_normal((rows, features))
        return X, X @ beta + rng.standard_normal(rows)

    for _ in range(reps):
        X, y = data_set()
        losses = np.empty(rows)
        for fold in np.array_split(rng.permutation(rows), folds):
            train = np.delete(np.arange(rows), fold)
            b = np.linalg.lstsq(X[train], y[train])[0]
            losses[fold] = (y[fold] - X[fold] @ b) ** 2
        data_set()  # unused; gives the linear study's data sets
        b = np.linalg.lstsq(X, y)[0]
        yield {
            "cv": losses.mean(),
            "err_xy": 1 + np.sum((b - beta) ** 2),
            "tilt": np.mean((X @ b - X @ beta) ** 2),  # model to truth
            "scatter": np.mean((y - X @ b) ** 2),  # rows to model
        }


if __name__ == "__main__":
    runs = list(study())
    for part in ["tilt", "scatter"]:
        for error in ["err_xy", "cv"]:
            pairs = [[r[part] for r in runs], [r[error] for r in runs]]
            print(part, "against", error, np.corrcoef(pairs)[0, 1])
