"""What `cross_validate` accepts, `audit` accepts, and it gives the same scores."""

import threading

import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn import metrics as sk
from sklearn import model_selection as ms
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_classification, make_regression
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import RFECV
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.svm import SVC

from cvtutor import audit

X, Y = make_classification(120, 4, random_state=0)
NUMBERS = make_regression(120, 3, noise=40, random_state=0)
GROUPS, WEIGHTS = np.arange(120) // 4, np.random.default_rng(0).random(120) ** 4


def assert_same_splits(model, x, y, scoring, **options):
    found = audit(model, x, y, metric=scoring, reps=0, **options)
    expected = ms.cross_val_score(model, x, y, scoring=scoring, **options)
    assert found.split_scores == pytest.approx(-expected if found.lower_is_better else expected)
    return found


@pytest.mark.parametrize(
    "options",
    [
        {"cv": 3},
        {"cv": ms.TimeSeriesSplit(5)},
        {"cv": ms.ShuffleSplit(3, random_state=0)},
        {"cv": ms.GroupKFold(3), "groups": GROUPS[::-1]},
        {"cv": ms.PredefinedSplit(GROUPS % 3 - 1)},
        {"cv": [(np.arange(90), np.arange(90, 120))]},
        {"cv": 3, "params": {"sample_weight": WEIGHTS}},
    ],
)
def test_any_splitter_and_fit_parameters(options):
    found = assert_same_splits(Ridge(), *NUMBERS, "neg_mean_absolute_error", **options)
    is_measured = isinstance(options["cv"], int | ms.GroupKFold)  # the series is too short
    assert bool(found.interval) == is_measured == (found.no_interval is None)


@pytest.mark.parametrize(
    "scoring",
    [
        sk.make_scorer(sk.fbeta_score, beta=2),
        sk.make_scorer(sk.zero_one_loss, greater_is_better=False),
        lambda model, x, y: model.score(x, y) ** 2,
        "matthews_corrcoef",
    ],
)
def test_any_scorer(scoring):
    found = assert_same_splits(GaussianNB(), X, Y, scoring, cv=3)
    assert found.estimate == pytest.approx(np.mean(found.split_scores))


@pytest.mark.parametrize("metric", ["average_precision", "jaccard", "neg_brier_score", "f1"])
@pytest.mark.parametrize("positive", ["ill", "well"])
def test_word_labels_and_the_positive_class(metric, positive):
    words, cv = np.where(Y, "ill", "well"), ms.KFold(2)
    found = audit(GaussianNB(), X, words, metric=metric, positive=positive, cv=cv)
    expected = ms.cross_val_score(GaussianNB(), X, words == positive, scoring=metric, cv=cv)
    assert found.split_scores == pytest.approx(np.abs(expected))


def test_metadata_routing_reaches_the_model_the_scorer_and_the_splitters():
    with sklearn.config_context(enable_metadata_routing=True):
        model = Ridge().set_fit_request(sample_weight=True)
        scorer = sk.make_scorer(sk.r2_score).set_score_request(sample_weight=True)
        found = assert_same_splits(model, *NUMBERS, scorer, cv=3, params={"sample_weight": WEIGHTS})
        assert found.interval is None
        search = ms.GridSearchCV(Ridge(), {"alpha": [1, 9]}, cv=ms.GroupKFold(2))
        assert_same_splits(search, *NUMBERS, "r2", cv=ms.GroupKFold(2), params={"groups": GROUPS})


def test_unusual_estimators():
    assert_same_splits(SVC(kernel="precomputed"), X @ X.T, Y, "accuracy", cv=3)
    assert_same_splits(
        ms.TunedThresholdClassifierCV(GaussianNB(), cv=2, thresholds=5), X, Y, "f1", cv=2
    )
    selecting = make_pipeline(RFECV(RidgeClassifier(), step=3, cv=ms.GroupKFold(2)), GaussianNB())
    assert audit(selecting, X, Y, groups=GROUPS, cv=ms.GroupKFold(2)).estimate > 0.8


def test_auc_from_scores_for_pairs_of_classes():
    x, y = make_classification(150, 6, n_informative=4, n_classes=3, random_state=0)
    ovo, ovr = (
        audit(SVC(decision_function_shape=shape), x, y, metric="auc", cv=2).estimate
        for shape in ("ovo", "ovr")
    )
    assert ovo == ovr > 0.7


def test_the_estimator_gets_its_ids_unchanged():
    x = pd.DataFrame({"zone_id": GROUPS % 12})
    y = np.sin(x.zone_id) + NUMBERS[1] / 150
    model = make_pipeline(make_column_transformer((OneHotEncoder(), ["zone_id"])), Ridge())
    found = assert_same_splits(model, x, y, "r2", cv=ms.KFold(3, shuffle=True, random_state=0))
    assert found.estimate > 0.2 and found.left_out == []


def test_a_search_is_scored_by_its_own_scorer():
    scorer = sk.make_scorer(sk.fbeta_score, beta=2)
    search = ms.GridSearchCV(GaussianNB(), {"var_smoothing": [0.1]}, cv=2, scoring=scorer)
    found = audit(search, X, Y, cv=2)
    assert found.metric == "fbeta"
    assert found.tuned_score == pytest.approx(found.estimate)  # one candidate, and the same folds


def test_a_search_with_one_candidate_is_pooled_like_its_nested_score():
    scoring = "neg_root_mean_squared_error"
    search = ms.GridSearchCV(Ridge(), {"alpha": [1]}, cv=ms.KFold(3), scoring=scoring)
    found = audit(search, *NUMBERS, cv=ms.KFold(3))
    assert not hasattr(search, "best_score_")
    assert found.tuned_score == pytest.approx(found.estimate, rel=1e-9)
    assert found.tuned_score > -search.fit(*NUMBERS).best_score_ * (1 + 1e-6)


@pytest.mark.parametrize("form", ["series", "list", "sparse"])
def test_copies_of_a_text_stay_in_one_fold(form):
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in rng.integers(500, size=8)) for _ in range(80)] * 3
    model, y = (
        make_pipeline(CountVectorizer(), MultinomialNB()),
        np.tile(rng.integers(2, size=80), 3),
    )
    x = {"series": pd.Series(texts), "list": texts, "sparse": model[0].fit_transform(texts)}[form]
    assert audit(model[1] if form == "sparse" else model, x, y, folds=2, reps=0).estimate < 0.65


def test_a_fitted_model_is_refitted_and_a_frozen_one_is_refused():
    fitted = LogisticRegression().fit(X, Y)
    assert "refitted" in " ".join(audit(fitted, X, Y, cv=2).notes)
    assert "refitted" not in " ".join(audit(LogisticRegression(), X, Y, cv=2).notes)
    with pytest.raises(ValueError, match=r"cvtutor\.score"):
        audit(make_pipeline(FrozenEstimator(fitted)), X, Y)


@pytest.mark.parametrize(
    ("base", "data"), [(Ridge, NUMBERS), (GaussianNB, (X, Y))], ids=["numbers", "classes"]
)
@pytest.mark.parametrize(
    ("spoil", "words"), [(lambda p: p[:1], "1 predictions for 60"), (lambda p: p * np.nan, "not")]
)
def test_bad_predictions_get_one_message(base, data, spoil, words):
    class Spoilt(base):
        def predict(self, x):
            return spoil(super().predict(x))

    with pytest.raises(ValueError, match=words):
        audit(Spoilt(), *data, cv=2)


def test_a_model_that_cannot_be_pickled_runs_in_one_process():
    lock = threading.Lock()

    class Locked(Ridge):
        def fit(self, x, y):
            with lock:
                return super().fit(x, y)

    alone = audit(Ridge(), *NUMBERS, cv=2)
    assert audit(Locked(), *NUMBERS, cv=2, n_jobs=2).estimate == alone.estimate
