# mypy: ignore-errors
import numpy as np


def cross_validate(X, y, order, folds):
    losses = np.empty(len(y))
    for fold in np.array_split(order, folds):
        train = np.delete(np.arange(len(y)), fold)
        b = np.linalg.lstsq(X[train], y[train])[0]
        losses[fold] = (y[fold] - X[fold] @ b) ** 2
    return losses.mean()


def study(seed=0, reps=2000, rows=100, features=20, folds=10, repeats=10):
    rng = np.random.default_rng(seed)
    shuffler = rng.spawn(1)[0]
    beta = np.full(features, 0.5)

    def data_set():
        X = rng.standard_normal((rows, features))
        return X, X @ beta + rng.standard_normal(rows)

    for _ in range(reps):
        X, y = data_set()
        orders = [rng.permutation(rows)]
        data_set()  # unused; gives the linear study's data sets
        orders += [shuffler.permutation(rows) for _ in range(repeats - 1)]
        scores = [cross_validate(X, y, order, folds) for order in orders]
        shipped = np.linalg.lstsq(X, y)[0]
        yield {
            "cv_once": scores[0],
            "cv_repeated": np.mean(scores),
            "err_xy": 1 + np.sum((shipped - beta) ** 2),
            "noise": np.mean((y - X @ beta) ** 2),
        }


if __name__ == "__main__":
    runs = list(study())
    for name in ["cv_once", "cv_repeated"]:
        print("SD of", name, np.std([run[name] for run in runs]))
