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
    usual = audit(model, x.assign(noise=WEIGHTS), y, metric="r2", reps=0)
    assert usual.estimate > 0.2
    assert "does not hold for new subjects" in usual.paragraph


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


def total_miss(y, predicted):
    return np.abs(y - predicted).sum()


@pytest.mark.parametrize("loss", [sk.mean_absolute_error, sk.max_error, total_miss])
def test_a_loss_is_a_loss_even_if_make_scorer_was_not_told(loss):
    scorer = sk.make_scorer(loss)
    found = audit(Ridge(), *NUMBERS, metric=scorer, cv=4, reps=0)
    expected = ms.cross_val_score(Ridge(), *NUMBERS, scoring=scorer, cv=4)
    assert found.split_scores == pytest.approx(expected)
    assert found.lower_is_better
    assert "no better" not in found.paragraph


def test_the_class_that_a_scorer_names_is_the_positive_class():
    scorer = sk.make_scorer(sk.recall_score, pos_label=0)
    found = assert_same_splits(GaussianNB(), X, Y, scorer, cv=3)
    assert found.positive == "0"
    assert "finding the class “0”" in found.paragraph
    told = audit(GaussianNB(), X, Y, metric=sk.make_scorer(sk.recall_score), positive=0, cv=3)
    assert told.split_scores == found.split_scores
    with pytest.raises(ValueError, match="positive names the other class"):
        audit(GaussianNB(), X, Y, metric=scorer, positive=1)
    mean = audit(GaussianNB(), X, Y, metric=sk.make_scorer(sk.f1_score, average="macro"), cv=3)
    assert "a macro F1" in mean.paragraph
    assert "finding the class" not in mean.paragraph


@pytest.mark.parametrize(
    ("model", "y", "scoring"),
    [
        (Ridge(), np.c_[X[:, 0] + WEIGHTS, X[:, 1] - WEIGHTS[::-1] * 9], "neg_mean_squared_error"),
        (RidgeClassifier(), np.c_[Y, X[:, 1] > WEIGHTS], "f1_macro"),
    ],
)
def test_a_target_with_several_columns(model, y, scoring):
    options = {"metric": scoring, "cv": 3, "keep": ["x0", "x1", "x2", "x3"]}
    found = audit(model, X, y, **options)
    expected = ms.cross_val_score(model, X, y, scoring=scoring, cv=3)
    assert found.split_scores == pytest.approx(abs(expected))
    assert "several columns" in found.no_interval
    assert "combines the 2 columns" in found.paragraph
    with pytest.raises(ValueError, match="built-in models predict one column"):
        audit("linear", X, y)


def test_a_built_in_model_gets_weights_under_metadata_routing():
    options = {"params": {"sample_weight": WEIGHTS}, "metric": "log_loss", "cv": 3}
    expected = audit("linear", X, Y, **options)
    with sklearn.config_context(enable_metadata_routing=True):
        found = audit("linear", X, Y, **options)
    assert found.estimate == pytest.approx(expected.estimate)
    assert found.estimate != pytest.approx(audit("linear", X, Y, metric="log_loss", cv=3).estimate)
    assert "Each fit was given “sample_weight”." in found.paragraph


def test_given_splits_are_used_but_the_paragraph_names_the_trap_that_they_fall_into():
    rng = np.random.default_rng(0)
    subject = np.arange(240) // 6
    table = pd.DataFrame(rng.normal(size=(40, 4))[subject] + rng.normal(size=(240, 4)) / 50)
    table, y = table.assign(patient_id=subject), rng.integers(2, size=40)[subject]
    shuffled = audit("knn", table, y, cv=ms.KFold(4, shuffle=True, random_state=0))
    assert shuffled.estimate > 0.8
    assert "one subject on both sides" in shuffled.no_interval
    assert shuffled.paragraph.startswith("These splits put rows with the same “patient_id” on both")
    grouped = audit("knn", table, y, cv=list(ms.GroupKFold(4).split(table, groups=subject)))
    assert "both sides" not in grouped.paragraph


def test_subjects_that_only_narrow_the_interval_stay_together_with_no_question():
    rng = np.random.default_rng(0)
    subject = np.arange(400) // 10
    table = pd.DataFrame({"dose": rng.normal(size=400), "patient_id": subject})
    y = 3 * table.dose + rng.normal(size=40)[subject] + rng.normal(size=400)
    found = audit(Ridge(), table, y, reps=0)
    assert found.groups == "patient_id"
    assert found.interval == audit(Ridge(), table, y, groups="patient_id", reps=0).interval
    assert audit(Ridge(), table, y, groups=False, reps=0).groups is None


def test_given_splits_are_described_as_they_are():
    assert "with StratifiedKFold" in audit(GaussianNB(), X, Y, cv=3).paragraph
    cut = [(np.arange(90), np.arange(90, 120))]
    assert audit(Ridge(), *NUMBERS, cv=cut, time="rows").splits == "forward"


def test_a_series_too_short_for_an_interval_gets_no_interval_for_a_gap():
    found = audit({"a": Ridge(), "b": Ridge(1000)}, *NUMBERS, time="rows")
    assert (found.interval, found.comparisons) == (None, [])
    assert "cannot show whether the differences" in found.paragraph


def test_rounding_error_is_not_written_as_a_baseline():
    found = audit("linear", NUMBERS[0], NUMBERS[1] + 500.1, metric="explained_variance", reps=0)
    assert "the average gets 0.000." in found.paragraph


def test_labels_may_be_bytes():
    assert audit("linear", X, np.array([b"no", b"yes"])[Y], reps=0).positive == "yes"
