"""Each file in scores/ once got a wrong answer. The figures here were worked out independently."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from cvtutor.calculators.compare.request import Request
from cvtutor.calculators.compare.scores import parse_scores
from cvtutor.cli.compare import compare_command
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError

FILES = Path(__file__).parent / "scores"


def output(line):
    name, *options = line.split()
    arguments = [str(FILES / name), *options]
    return CliRunner().invoke(compare_command, arguments, catch_exceptions=False).stdout


def answer(line):
    return json.loads(output(f"{line} --json"))


@pytest.mark.parametrize(
    ("line", "better", "difference", "p"),
    [
        ("long-rmse.csv", "boost", 0.904, 0.00024),
        ("long-two-metrics.csv --metric accuracy", "large", 0.068, 0.0048),
        ("caret-resamples.csv --metric RMSE", "boost", 0.904, 0.00024),
        ("mlr3.csv", "large", 0.068, 0.0048),
        ("weka.csv", "bayes", 3.78, 8e-6),
        ("folds-out-of-order.csv", "rf", 0.0533, 0.0096),
        ("search-with-ties.csv", "k=7, leaf=1", 0.068, 0.0048),
        ("titles-above-lists.txt", "boost RMSE", 0.904, 0.00024),
        ("two-printed-tables.txt --by blocks --metric accuracy", "block 2", 0.068, 0.0048),
        ("r-printed.txt --higher-is-better", "ridge", 0.068, 0.0048),
    ],
)
def test_the_winner_and_its_margin(line, better, difference, p):
    pair = answer(line)["comparisons"][0]
    assert pair["better"] == better
    assert pair["difference"] == pytest.approx(difference, rel=0.001)
    assert pair["p"] == pytest.approx(p, rel=0.02)


@pytest.mark.parametrize(
    ("line", "names", "lower_is_better"),
    [
        ("search-mae.csv --metric mae", ["alpha=0.01", "alpha=1", "alpha=100"], True),
        ("tidymodels.csv --metric rmse", ["ridge", "dummy"], True),
        ("tidymodels.csv --metric rsq", ["ridge", "dummy"], False),
        ("mlr3.csv", ["large", "small"], True),
        ("unnamed-losses.csv --metric rmse", ["ridge", "rf"], True),
        ("unnamed-losses.csv", ["rf", "ridge"], None),
        ("r-printed.txt", ["ridge", "lasso"], None),
        ("with-seconds.csv", ["svm", "rf"], None),
        ("imputers.csv", ["mean", "median", "knn", "iterative"], None),
    ],
)
def test_the_order_and_the_direction(line, names, lower_is_better):
    document = answer(line)
    assert list(document["means"]) == names
    assert document["lower_is_better"] is lower_is_better
    assert document["comparisons"][0]["better"] == (None if lower_is_better is None else names[0])


@pytest.mark.parametrize("name", ["unnamed-losses.csv", "r-printed.txt", "imputers.csv"])
def test_with_no_direction_nothing_is_called_better(name):
    text = " ".join(output(name).split())
    assert "is higher" in text
    assert "better" not in text


@pytest.mark.parametrize(
    "line", ["one-list.txt", "train-and-test.txt", "metrics-by-fold.txt --metric accuracy"]
)
def test_one_procedure_gets_its_mean_and_no_interval(line):
    document = answer(line)
    assert document["comparisons"] == []
    assert list(document["means"].values()) == [pytest.approx(0.818)]
    assert "intervals" not in document
    assert "run cvtutor audit" in " ".join(output(line).split())


@pytest.mark.parametrize(
    ("name", "option", "choices"),
    [
        ("long-two-metrics.csv", "metric", ["accuracy", "f1"]),
        ("tidymodels.csv", "metric", ["rmse", "rsq"]),
        ("caret-resamples.csv", "metric", ["RMSE", "Rsquared"]),
        ("search-mae.csv", "metric", ["test_mae", "test_r2"]),
        ("cross-validate-metrics.csv", "metric", ["test_accuracy", "test_f1", "test_roc_auc"]),
        ("metrics-by-fold.txt", "metric", ["auc", "accuracy", "f1", "logloss", "rmse"]),
        ("two-printed-tables.txt", "by", ["blocks", "repeats"]),
        ("search-halving.csv", "where", ["iter=0", "iter=1", "iter=2"]),
        ("fifteen-splits.csv", "folds", []),
        ("shuffle-250.csv", "folds", []),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(name, option, choices):
    with pytest.raises(Doubt, match=f"--{option}") as doubt:
        output(name)
    assert (doubt.value.field, doubt.value.choices) == (option, choices)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("percent-and-share.csv", "the scales differ"),
        ("search-summary-only.csv", "no scores by split"),
        ("boosting-rounds.txt", "a round of training"),
        ("search-halving.csv", "rounds that are not paired"),
    ],
)
def test_a_refusal_names_the_cause(name, cause):
    with pytest.raises(InputError, match=cause):
        output(name)


@pytest.mark.parametrize(
    ("line", "design"),
    [
        ("weka.csv", "2 repeats of 5 folds"),
        ("fifteen-splits.csv --folds 5", "3 repeats of 5 folds"),
    ],
)
def test_the_first_line_says_how_the_input_was_read(line, design):
    assert output(line).startswith(f"The input has 2 procedures on {design}")


@pytest.mark.parametrize("columns", [3, 2])
def test_lightgbms_means_by_round_are_not_scores_by_split(columns):
    lines = (FILES / "rounds.csv").read_text().splitlines()
    text = "\n".join(",".join(line.split(",")[:columns]) for line in lines)
    with pytest.raises(InputError, match="Means and SDs are not enough"):
        parse_scores(text, Request(metric="valid auc-mean"))


def test_the_apparent_score_of_a_bootstrap_is_left_out():
    splits = {"Bootstrap1": 2.5, "Bootstrap2": 2.9, "Bootstrap3": 2.2, "Apparent": 0.4}
    text = "wflow_id,id,.metric,.estimator,.estimate,.config\n" + "".join(
        f"{name},{split},rmse,standard,{score * factor},Preprocessor1_Model1\n"
        for name, factor in (("lm", 1), ("tree", 2))
        for split, score in splits.items()
    )
    with pytest.raises(Doubt, match=r"not folds, to judge by 'Bootstrap1'.*--test-share"):
        parse_scores(text, Request())
    scores = parse_scores(text, Request(test_share=0.37))
    assert scores.by_procedure == {"lm": [2.5, 2.9, 2.2], "tree": [5, 5.8, 4.4]}
    assert "'Apparent'" in scores.reading


def test_a_metric_is_found_by_any_of_its_names():
    assert answer("cross-validate-metrics.csv --metric auc")["metric"] == "test_roc_auc"


def test_random_splits_are_corrected_by_their_test_share():
    document = answer("shuffle-250.csv --test-share 0.2")
    assert document["comparisons"][0]["p"] == pytest.approx(0.161, abs=0.0005)
    assert (document["folds"], document["test_share"]) == (None, 0.2)


def test_one_cross_validate_frame_is_one_procedure():
    means = answer("cross-validate-metrics.csv --metric roc_auc")["means"]
    assert list(means.values()) == [pytest.approx(0.99546, abs=1e-5)]


def test_a_setting_of_none_is_named():
    assert "class_weight=None, max_depth=None" in answer("search-none.csv")["means"]


def test_copies_of_the_leader_do_not_hide_its_rival():
    assert answer("search-with-ties.csv")["comparisons"][0]["b"].startswith("k=3")
    assert "shares every score with 11 others" in output("search-with-ties.csv")
