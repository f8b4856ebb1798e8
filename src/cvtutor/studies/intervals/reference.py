# mypy: ignore-errors
import numpy as np


def fold_losses(X, y, cut):
    """Yield each fold's squared errors, from a fit to the others."""
    for k, fold in enumerate(cut):
        train = np.concatenate(cut[:k] + cut[k + 1 :])
        b = np.linalg.lstsq(X[train], y[train])[0]
        yield (y[fold] - X[fold] @ b) ** 2


def nested_interval(X, y, K, repeats, rng):
    """Return centre and margin (Bates, Hastie and Tibshirani, 2023)."""
    n, inners, outers, gaps = len(y), [], [], []
    for _ in range(repeats):
        cut = np.array_split(rng.permutation(n), K)
        for k, outer in enumerate(fold_losses(X, y, cut)):
            others = cut[:k] + cut[k + 1 :]
            inner = np.concatenate(list(fold_losses(X, y, others)))
            # The inner CV's squared error, minus the fold's noise.
            noise = outer.var(ddof=1) / len(outer)
            gaps.append((inner.mean() - outer.mean()) ** 2 - noise)
            inners.extend(inner)
            outers.extend(outer)
    sd, missed_by = np.std(inners, ddof=1), max(np.mean(gaps), 0) ** 0.5
    inflation = missed_by / (sd / np.sqrt(n * (K - 1) / K))
    margin = 1.645 * np.clip(inflation, 1, K**0.5) * sd / np.sqrt(n)
    excess = np.mean(inners) - np.mean(outers)
    return np.mean(inners) - excess * (1 + ((K - 2) / K) ** 1.5), margin


def study(seed=0, reps=1000, rows=100, features=20, folds=10, repeats=50):
    rng = np.random.default_rng(seed)
    shuffler = rng.spawn(1)[0]
    beta = np.full(features, 0.5)

    def data_set():
        X = rng.standard_normal((rows, features))
        return X, X @ beta + rng.standard_normal(rows)

    for _ in range(reps):
        X, y = data_set()
        cut = np.array_split(rng.permutation(rows), folds)
        data_set()  # unused; gives the linear study's data sets
        losses = np.concatenate(list(fold_losses(X, y, cut)))
        naive = 1.645 * losses.std(ddof=1) / np.sqrt(rows)
        centre, margin = nested_interval(X, y, folds, repeats, shuffler)
        yield {
            "err_xy": 1 + np.sum((np.linalg.lstsq(X, y)[0] - beta) ** 2),
            "naive_low": losses.mean() - naive,
            "naive_high": losses.mean() + naive,
            "nested_low": centre - margin,
            "nested_high": centre + margin,
        }


if __name__ == "__main__":
    runs = list(study(reps=100))  # 5,000 fits for each data set
    for kind in ["naive", "nested"]:
        low, high = f"{kind}_low", f"{kind}_high"
        covered = [r[low] <= r["err_xy"] <= r[high] for r in runs]
        print(kind, "coverage:", np.mean(covered))
