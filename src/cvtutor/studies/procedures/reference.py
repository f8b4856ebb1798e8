# mypy: ignore-errors
import numpy as np


def ols(X, y):
    return np.linalg.lstsq(X, y)[0]


def ridge(X, y, penalty=4):
    shrink = penalty * np.eye(X.shape[1])
    return np.linalg.solve(X.T @ X + shrink, X.T @ y)


def study(seed=0, reps=2000, rows=100, features=20, folds=10, penalty=4):
    rng = np.random.default_rng(seed)
    beta = np.full(features, 0.5)
    fits = {"ols": ols, "ridge": lambda X, y: ridge(X, y, penalty)}

    def data_set():
        X = rng.standard_normal((rows, features))
        return X, X @ beta + rng.standard_normal(rows)

    for _ in range(reps):
        X, y = data_set()
        cut = np.array_split(rng.permutation(rows), folds)
        data_set()  # unused; gives the linear study's data sets
        run, scores = {}, {}
        for name, fit in fits.items():
            losses = np.empty(rows)
            for fold in cut:  # the same folds for both
                train = np.delete(np.arange(rows), fold)
                b = fit(X[train], y[train])
                losses[fold] = (y[fold] - X[fold] @ b) ** 2
            scores[name] = np.array([losses[f].mean() for f in cut])
            run[f"cv_{name}"] = losses.mean()
            run[f"err_{name}"] = 1 + np.sum((fit(X, y) - beta) ** 2)
        # A paired t test, corrected for the rows that folds share.
        gaps = scores["ridge"] - scores["ols"]
        variance = gaps.var(ddof=1) * (1 / folds + 1 / (folds - 1))
        yield run | {"t": gaps.mean() / np.sqrt(variance)}


if __name__ == "__main__":
    runs = list(study())
    for score in ["cv", "err"]:
        wins = [r[f"{score}_ridge"] < r[f"{score}_ols"] for r in runs]
        print(f"ridge has the lower {score}:", np.mean(wins))
