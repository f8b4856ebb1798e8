# mypy: ignore-errors
import numpy as np
from sklearn import model_selection as ms
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

X, y = load_breast_cancer(return_X_y=True)  # put your own here
model = make_pipeline(StandardScaler(), LogisticRegression())


def quote(seed=0, folds=10):
    repeated = ms.RepeatedStratifiedKFold
    cut = repeated(n_splits=folds, n_repeats=3, random_state=seed)
    scores = ms.cross_val_score(model, X, y, cv=cut)
    # Folds share training rows, which the second term allows for.
    inflation = 1 / len(scores) + 1 / (folds - 1)
    return scores.mean(), scores.std(ddof=1) * np.sqrt(inflation)


def study(seed=0, reps=200, folds=10):
    rng = np.random.default_rng(seed)
    # The test rows are set aside once; no data set ever includes them.
    aside = round(0.44 * len(y))
    test, pool = np.split(rng.permutation(len(y)), [aside])
    for index in range(reps):
        rows = rng.choice(pool, len(pool) // 3, replace=False)
        cut = ms.StratifiedKFold(folds, shuffle=True, random_state=index)
        scores = ms.cross_val_score(model, X[rows], y[rows], cv=cut)
        model.fit(X[rows], y[rows])  # the model that would ship
        yield {"cv": scores.mean(), "test": model.score(X[test], y[test])}


if __name__ == "__main__":
    print("estimate and standard error:", *quote())
    runs = list(study())
    cv = [run["cv"] for run in runs]
    test = [run["test"] for run in runs]
    print("correlation:", np.corrcoef(cv, test)[0, 1])
