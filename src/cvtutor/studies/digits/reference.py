# mypy: ignore-errors
import numpy as np
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def study(seed=0, reps=200, rows=300, folds=10):
    X, y = load_digits(return_X_y=True)
    rng = np.random.default_rng(seed)
    # The test images are set aside once. No model trains on them.
    test, pool = np.split(rng.permutation(len(y)), [797])
    for index in range(reps):
        chosen = rng.choice(pool, rows, replace=False)
        classifier = LogisticRegression(max_iter=2000)
        model = make_pipeline(StandardScaler(), classifier)
        cut = StratifiedKFold(folds, shuffle=True, random_state=index)
        scores = cross_val_score(model, X[chosen], y[chosen], cv=cut)
        model.fit(X[chosen], y[chosen])  # the model that is shipped
        right = model.predict(X) == y
        yield {
            "cv": scores.mean(),
            "test": right[test].mean(),
            "complement": np.delete(right, chosen).mean(),
        }


if __name__ == "__main__":
    runs = list(study())
    cv = [run["cv"] for run in runs]
    test = [run["test"] for run in runs]
    print("correlation:", np.corrcoef(cv, test)[0, 1])
