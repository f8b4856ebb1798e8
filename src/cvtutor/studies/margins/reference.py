# mypy: ignore-errors
import numpy as np
from scipy import stats


def fold_scores(X, y, order, folds):
    scores = []
    for fold in np.array_split(order, folds):
        train = np.delete(np.arange(len(y)), fold)
        b = np.linalg.lstsq(X[train], y[train])[0]
        scores.append(np.mean((y[fold] - X[fold] @ b) ** 2))
    return scores


def study(seed=0, reps=2000, rows=100, features=20, folds=10):
    rng = np.random.default_rng(seed)
    shuffler = rng.spawn(1)[0]
    t = stats.t.ppf(0.95, 3 * folds - 1)
    beta = np.full(features, 0.5)

    def data_set():
        X = rng.standard_normal((rows, features))
        return X, X @ beta + rng.standard_normal(rows)

    for _ in range(reps):
        X, y = data_set()
        orders = [rng.permutation(rows)]
        data_set()  # unused; gives the linear study's data sets
        orders += [shuffler.permutation(rows) for _ in range(2)]
        scores = np.array([fold_scores(X, y, o, folds) for o in orders])
        # Nadeau and Bengio add (held-out rows / training rows).
        inflation = 1 / scores.size + 1 / (folds - 1)
        margin = t * scores.std(ddof=1) * np.sqrt(inflation)
        yield {
            "err_xy": 1 + np.sum((np.linalg.lstsq(X, y)[0] - beta) ** 2),
            "cv": scores[0].mean(),
            "fold_sd": scores[0].std(ddof=1),
            "low": scores.mean() - margin,
            "high": scores.mean() + margin,
        }


if __name__ == "__main__":
    runs = list(study())
    err = np.mean([r["err_xy"] for r in runs])
    one_sd = [abs(r["cv"] - err) <= r["fold_sd"] for r in runs]
    corrected = [r["low"] <= err <= r["high"] for r in runs]
    print("one SD:", np.mean(one_sd), "corrected:", np.mean(corrected))
