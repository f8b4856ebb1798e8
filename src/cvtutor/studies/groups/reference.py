# mypy: ignore-errors
import numpy as np


def cross_validate(X, y, cut):
    """Return the CV error and its corrected standard error."""
    scores, K = [], len(cut)
    for fold in cut:
        train = np.delete(np.arange(len(y)), fold)
        b = np.linalg.lstsq(X[train], y[train])[0]
        scores.append(np.mean((y[fold] - X[fold] @ b) ** 2))
    score = np.average(scores, weights=[len(fold) for fold in cut])
    return score, np.std(scores, ddof=1) * np.sqrt(1 / K + 1 / (K - 1))


def study(
    seed=0,
    reps=2000,
    rows=100,
    features=20,
    folds=10,
    group_size=4,
    shared=0.8,
):
    rng = np.random.default_rng(seed)
    shuffler = rng.spawn(1)[0]
    beta = np.full(features, 0.5)
    group = np.arange(rows) // group_size
    groups = np.unique(group)
    grouped = [
        np.flatnonzero(np.isin(group, some))
        for some in np.array_split(groups, folds)  # whole groups
    ]

    def data_set():  # the last column is the noise
        common = rng.standard_normal((len(groups), features + 1))
        own = rng.standard_normal((rows, features + 1))
        both = shared**0.5 * common[group] + (1 - shared) ** 0.5 * own
        return both[:, :-1], both[:, :-1] @ beta + both[:, -1]

    for _ in range(reps):
        (X, y), (X_test, y_test) = data_set(), data_set()
        shipped = np.linalg.lstsq(X, y)[0]
        losses = (y_test - X_test @ shipped) ** 2
        each = np.bincount(group, losses) / np.bincount(group)
        test_se = each.std(ddof=1) / np.sqrt(len(each))
        err_xy = 1 + np.sum((shipped - beta) ** 2)  # on new groups
        run = {"err_xy": err_xy, "test": losses.mean()}

        shuffled = np.array_split(shuffler.permutation(rows), folds)
        for way, cut in [("shuffled", shuffled), ("grouped", grouped)]:
            cv, cv_se = cross_validate(X, y, cut)
            gap = (run["test"] - cv) / np.hypot(cv_se, test_se)
            run |= {f"{way}_cv": cv, f"{way}_gap": gap}
        yield run


if __name__ == "__main__":
    runs = list(study())
    for name in ["shuffled_cv", "grouped_cv", "err_xy"]:
        print("mean", name, np.mean([run[name] for run in runs]))
