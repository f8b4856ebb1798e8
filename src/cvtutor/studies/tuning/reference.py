# mypy: ignore-errors
import numpy as np


def fit(X, y, folds):
    train = np.concatenate(folds)
    return np.linalg.lstsq(X[train], y[train])[0]


def held_out(X, y, cut, k):
    """Return fold k's squared errors, from a fit to the others."""
    b = fit(X, y, cut[:k] + cut[k + 1 :])
    return (y[cut[k]] - X[cut[k]] @ b) ** 2


def search(tables, y, cut):
    """Return the candidate with the lowest CV error, and that error."""
    scores = []
    for X in tables:
        losses = [held_out(X, y, cut, k) for k in range(len(cut))]
        scores.append(np.concatenate(losses).mean())
    return tables[np.argmin(scores)], min(scores)


def study(
    seed=0,
    reps=400,
    rows=100,
    features=20,
    folds=10,
    candidates=100,
):
    rng = np.random.default_rng(seed)
    useless_rng = rng.spawn(1)[0]
    beta = np.append(np.full(features, 0.5), np.zeros(5))

    def data_set():
        X = rng.standard_normal((rows, features))
        return X, X @ beta[:features] + rng.standard_normal(rows)

    for _ in range(reps):
        X, y = data_set()
        cut = np.array_split(rng.permutation(rows), folds)
        data_set()  # unused; gives the linear study's data sets
        useless = useless_rng.standard_normal((rows, 5, candidates))
        tables = [np.hstack([X, extra.T]) for extra in useless.T]
        best, best_score = search(tables, y, cut)

        outer = []  # nested CV: repeat the search without one fold
        for k in range(folds):
            winner, _ = search(tables, y, cut[:k] + cut[k + 1 :])
            outer.extend(held_out(winner, y, cut, k))
        yield {
            "best_score": best_score,
            "best_err": 1 + np.sum((fit(best, y, cut) - beta) ** 2),
            "outer_score": np.mean(outer),
            "first_err": 1 + np.sum((fit(tables[0], y, cut) - beta) ** 2),
        }


if __name__ == "__main__":
    runs = list(study(reps=30))  # 10,000 fits for each data set
    for name in runs[0]:
        print("mean", name, np.mean([run[name] for run in runs]))
