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
        fits, scores = [], []
        cut = np.array_split(rng.permutation(rows), folds)
        for fold in cut:
            train = np.delete(np.arange(rows), fold)
            fits.append(fit(X[train], y[train]))
            scores.append(np.mean((y[fold] - X[fold] @ fits[-1]) ** 2))
        data_set()  # unused; gives the linear study's data sets

        most = round(0.8 * rows)
        smaller = fit(X[:most], y[:most])
        yield {
            "cv": np.average(scores, weights=[len(f) for f in cut]),
            "refit_err": true_error(fit(X, y)),
            "best_fold_score": min(scores),
            "best_fold_err": true_error(fits[np.argmin(scores)]),
            # To average linear models, average their coefficients.
            "averaged_err": true_error(np.mean(fits, axis=0)),
            "split": np.mean((y[most:] - X[most:] @ smaller) ** 2),
            "split_err": true_error(smaller),
        }


if __name__ == "__main__":
    runs = list(study())
    for name in runs[0]:
        print("mean", name, np.mean([run[name] for run in runs]))
