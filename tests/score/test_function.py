import pydoc
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.datasets import load_diabetes, load_iris, make_classification
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import cvtutor
from cvtutor import score


@pytest.fixture(scope="module")
def pets():
    X, y = make_classification(900, weights=[0.7], flip_y=0.1, random_state=0)
    X, y = pd.DataFrame(X).add_prefix("x"), pd.Series(np.array(["dog", "cat"])[y], name="pet")
    fitted = make_pipeline(StandardScaler(), LogisticRegression()).fit(X[:400], y[:400])
    return fitted, X[400:], y[400:]


def test_it_scores_the_model_as_it_is_and_never_fits(pets, monkeypatch):
    fitted, X, y = pets
    monkeypatch.setattr(LogisticRegression, "fit", None)
    result = score(fitted, X, y)
    assert result.estimate == fitted.score(X, y)
    assert (
        "500 held-out rows, this fitted model (logistic regression) predicts “pet”"
        in result.paragraph
    )
    assert "<svg" in result._repr_html_()
    assert " ".join(repr(result).split()).startswith(result.paragraph)


@pytest.mark.parametrize("positive", ["cat", "dog"])
def test_the_positive_class_reaches_every_kind_of_metric(pets, positive):
    fitted, X, y = pets
    p = fitted.predict_proba(X)[:, list(fitted.classes_).index(positive)]
    expected = {
        "f1": metrics.f1_score(y, fitted.predict(X), pos_label=positive),
        "jaccard": metrics.jaccard_score(y, fitted.predict(X), pos_label=positive),
        "auc": metrics.roc_auc_score(y == positive, p),
        "average_precision": metrics.average_precision_score(y == positive, p),
    }
    for metric, value in expected.items():
        assert score(fitted, X, y, metric=metric, positive=positive).estimate == pytest.approx(
            value
        )


def test_a_dict_compares_models_and_a_decision_function_gives_an_auc(pets):
    _, X, y = pets
    ridge = RidgeClassifier().fit(X[:200], y[:200])
    stump = DecisionTreeClassifier(max_depth=1).fit(X[:200], np.roll(y[:200], 1))
    result = score({"stump": stump, "ridge": ridge}, X[200:], y[200:], metric="auc")
    assert result.estimate == pytest.approx(metrics.get_scorer("roc_auc")(ridge, X[200:], y[200:]))
    assert (result.comparisons[0].better, result.behind) == ("ridge", ["stump"])


def test_the_users_own_scorer_gets_a_score_but_no_interval(pets):
    scorer = metrics.make_scorer(metrics.fbeta_score, beta=2, pos_label="cat")
    result = score(*pets, metric=scorer)
    assert (result.estimate, result.interval) == (scorer(*pets), None)


def test_gaps_in_the_target_groups_and_units():
    X, y = load_diabetes(return_X_y=True)
    fitted, gappy = Ridge().fit(X[:200], y[:200]), np.r_[[np.nan] * 2, y[202:]]
    result = score(fitted, X[200:], gappy, groups=np.arange(242) // 2, unit="mg")
    assert result.estimate == pytest.approx(
        metrics.root_mean_squared_error(y[202:], fitted.predict(X[202:]))
    )
    assert (result.rows, result.dropped_rows) == (240, 2)
    assert "120 groups" in result.sentence
    assert " mg " in result.sentence


def test_a_date_index_shows_that_errors_depend_on_time():
    days = pd.date_range("2020-01-01", periods=300)
    X = pd.DataFrame({"x": np.cos(np.arange(300))}, days)
    fitted, y = Ridge().fit(X, X.x), X.x + np.sin(np.arange(300) / 70)
    assert score(fitted, X, y).time == "date"
    assert score(fitted, X, y, time=False).time is None
    assert score(fitted, X, y.to_numpy(), time=days).interval == score(fitted, X, y).interval


def test_the_model_may_know_a_class_that_no_row_has():
    X, y = load_iris(return_X_y=True)
    fitted = LogisticRegression(max_iter=500).fit(X[::2], y[::2])
    X, y = X[51::2], y[51::2]
    expected = metrics.log_loss(y, fitted.predict_proba(X), labels=[0, 1, 2])
    assert score(fitted, X, y, metric="log_loss").estimate == pytest.approx(expected)


def test_bad_arguments_name_their_cause(pets):
    fitted, X, y = pets
    for arguments, keywords, words in [
        ((LogisticRegression(), X, y), {}, "not fitted"),
        ((y, X, y), {}, "must be a fitted model"),
        (({}, X, y), {}, "empty"),
        ((fitted, X, y[1:]), {}, "500 rows, but y_test has 499"),
        ((fitted, X, y[::-1]), {}, "different order"),
        ((fitted, X, (y == "cat") * 1), {}, "do not match"),
        ((fitted, X.iloc[:, :3], y), {}, "cannot predict X_test"),
        ((fitted, X, y), {"positive": "fox"}, "no class 'fox'"),
        ((fitted, X, y), {"level": 0.05}, "level"),
        ((fitted, X, y), {"groups": "owner"}, "no column 'owner'"),
    ]:
        with pytest.raises(ValueError, match=words):
            score(*arguments, **keywords)


def test_the_package_shows_its_names_without_loading_them():
    assert cvtutor.__version__ == version("cvtutor")
    assert "Parameters" in pydoc.render_doc(cvtutor.audit)
    assert "never fitted" in pydoc.render_doc(cvtutor.score)
    script = (
        "import sys, cvtutor;"
        "print({'audit', 'score'} < set(dir(cvtutor)),"
        "{'numpy', 'importlib.metadata'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True set()\n"


@pytest.mark.parametrize(("settings", "judged"), [({}, "cat"), ({"pos_label": "dog"}, "dog")])
def test_a_scorer_judges_the_class_that_the_paragraph_names(pets, settings, judged):
    fitted, X, y = pets
    result = score(
        fitted, X, y, metric=metrics.make_scorer(metrics.fbeta_score, beta=2, **settings)
    )
    expected = [
        metrics.fbeta_score(y, said, beta=2, pos_label=judged)
        for said in (fitted.predict(X), [judged] * len(y))
    ]
    assert [result.estimate, result.baseline] == pytest.approx(expected)
    assert f"for the class “{judged}”" in result.paragraph


def test_a_scorer_with_a_name_gets_the_same_interval_as_its_name(pets):
    for name in "roc_auc", "average_precision":
        by_name = score(*pets, metric=name).interval
        assert by_name
        assert score(*pets, metric=metrics.get_scorer(name)).interval == by_name


def test_a_loss_ranks_the_models_rightly_even_if_make_scorer_was_not_told():
    X, y = load_diabetes(return_X_y=True)
    models = {"poor": Ridge(100).fit(X[::2], y[::2]), "good": Ridge(0.1).fit(X[::2], y[::2])}
    loss = metrics.make_scorer(lambda y, said: np.abs(y - said).mean())
    assert score(models, X[1::2], y[1::2], metric=loss).models[0].name == "good"


def test_scores_for_pairs_of_classes_are_refused():
    X, y = load_iris(return_X_y=True)
    fitted = SVC(decision_function_shape="ovo").fit(X[::2], y[::2])
    with pytest.raises(ValueError, match="pairs of classes"):
        score(fitted, X[1::2], y[1::2], metric="auc")
    fitted.decision_function_shape = "ovr"
    assert score(fitted, X[1::2], y[1::2], metric="auc").estimate > 0.95
