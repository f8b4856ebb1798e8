# mypy: ignore-errors
import numpy as np


def ols(X, y):
    return np.linalg.lstsq(X, y)[0]


def study(seed=0, reps=2000, rows=100, features=20, folds=10, fit=ols):
    rng = np.random.default_rng(seed)
    beta = np.full(features, 0.5)

    def data_set():
        X = rng.standard_normal((rows, features))
        return X, X @ beta + rng.standard_normal(rows)

    def true_error(b):  # exact, because we know beta
        return 1 + np.sum((b - beta) ** 2)

    for _ in range(reps):
        X, y = data_set()
        losses = np.empty(rows)
        for fold in np.array_split(rng.permutation(rows), folds):
            train = np.delete(np.arange(rows), fold)
            b = fit(X[train], y[train])
            losses[fold] = (y[fold] - X[fold] @ b) ** 2
        margin = 1.645 * losses.std(ddof=1) / np.sqrt(rows)

        shipped = fit(X, y)  # CV never scored this model
        X_new, y_new = data_set()
        cut = round(0.8 * rows)
        smaller = fit(X[:cut], y[:cut])
        yield {
            "cv": losses.mean(),
            "cv_low": losses.mean() - margin,
            "cv_high": losses.mean() + margin,
            "err_xy": true_error(shipped),
            "holdout": np.mean((y_new - X_new @ shipped) ** 2),
            "split": np.mean((y[cut:] - X[cut:] @ smaller) ** 2),
            "split_err_xy": true_error(smaller),
            "noise": np.mean((y - X @ beta) ** 2),
        }


if __name__ == "__main__":
    runs = list(study())
    cv = [run["cv"] for run in runs]
    err_xy = [run["err_xy"] for run in runs]
    print("mean CV:", np.mean(cv), "mean true error:", np.mean(err_xy))
    print("correlation:", np.corrcoef(cv, err_xy)[0, 1])
