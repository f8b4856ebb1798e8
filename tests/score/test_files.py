import contextlib
import json
import pickle
import subprocess
import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import signal, stats
from sklearn import metrics

from cvtutor.cli.score import score_command
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.evaluation.metrics import METRICS
from cvtutor.scoring.from_file import score_table
from cvtutor.scoring.request import Request

WORDS = np.array(["cat", "dog"])
ROUNDS = 400


@pytest.fixture
def file(tmp_path, two_classes):
    y, a, b = two_classes
    path = tmp_path / "test.csv"
    pd.DataFrame({"pet": WORDS[y], "old": b, "new": a}).to_csv(path, index=False)
    return str(path)


def command(*arguments):
    return CliRunner().invoke(score_command, arguments, catch_exceptions=False).stdout


def test_text_markdown_and_json_give_one_result(file, two_classes):
    y, a, _ = two_classes
    arguments = file, "--target=PET", "--prediction=old,new", "--positive=dog", "--metric=AUC"
    document = json.loads(command(*arguments, "--json"))
    assert document["estimate"] == pytest.approx(metrics.roc_auc_score(y, a))
    assert [model["name"] for model in document["models"]] == ["new", "old"]
    assert {"a", "b", "better", "difference", "interval", "p"} <= set(document["comparisons"][0])
    assert " ".join(command(*arguments).split()).startswith(document["paragraph"])
    markdown = command(*arguments, "--markdown")
    assert document["paragraph"] in " ".join(markdown.split())
    assert f"| new | {document['estimate']:.3f} |" in markdown


def test_the_command_exits_2_on_a_question_and_does_not_load_scikit_learn(file):
    script = (
        "import sys; from cvtutor.cli.commands import dispatch; first = dispatch();"
        "sys.argv.append('--positive=dog'); print(first, dispatch(), 'sklearn' in sys.modules)"
    )
    arguments = [sys.executable, "-c", script, "score", file, "--target=pet", "--prediction=new"]
    run = subprocess.run(arguments, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
    assert run.stdout.endswith("2 0 False\n")
    assert run.stderr.endswith("of?\n  cat: --positive cat\n  dog: --positive dog\n")


def test_a_terminal_is_asked_and_the_command_to_repeat_has_the_answers(file, monkeypatch):
    monkeypatch.setattr("cvtutor.cli.asking.can_ask", lambda: True)
    printed = CliRunner().invoke(score_command, [file], input="pet\n2\ndog\n").stdout
    assert printed.endswith("--target pet --prediction new --positive dog\n")


def test_a_pickle_is_never_loaded(tmp_path):
    (path := tmp_path / "model.pkl").write_bytes(pickle.dumps([1]))
    with pytest.raises(InputError, match="pickle, which is not read"):
        command(str(path), "--target=y", "--prediction=p")


@pytest.mark.parametrize(
    ("labels", "heading", "of"),
    [
        (["No", "Yes"], "p", 1),
        (["No", "Yes"], ".pred_No", 0),
        (["cat", "dog"], "P(Dog)", 1),
        (["cat", "dog"], "cat_probability", 0),
        (["not spam", "spam"], "prob_not_spam", 0),
        ([0, 1], "p0", 0),
        ([0, 1], "model_0", 1),
        ([-1, 1], "prob_-1", 0),
        ([-1, 1], "prob_1", 1),
        ([1, 2], "prob.2", 1),
        ([False, True], "score", 1),
    ],
)
def test_a_probabilitys_class_comes_from_its_heading_or_from_custom(
    scored, two_classes, labels, heading, of
):
    y, p, _ = two_classes
    result = scored(np.array(labels)[y], "log_loss", **{heading: p if of else 1 - p})
    assert result.estimate == pytest.approx(metrics.log_loss(y, p))


@pytest.mark.parametrize(
    ("truth", "said"),
    [
        (["No", "Yes"], ["NO", "yes"]),
        ([0, 1], [0.0, 1.0]),
        ([0, 1], ["False", "TRUE"]),
        (["false", "true"], [0, 1]),
    ],
)
def test_labels_match_however_they_are_spelt(scored, two_classes, truth, said):
    y, p, _ = two_classes
    result = scored(np.array(truth)[y], "recall", a=np.array(said)[(p >= 0.5) * 1])
    assert result.estimate == pytest.approx(metrics.recall_score(y, p >= 0.5))


def cases(y, p):
    """Tables that draw a question: the target, columns, the answer to take, and words to find."""
    labels, half = (p >= 0.5) * 1, np.arange(len(y)) < len(y) // 2
    return {
        "unclear class": (WORDS[y], {"a": p}, 1, "Which class"),
        "codes 1 and 2": (y + 1, {"a": p}, 1, "Which class"),
        "reversed": (y, {"a": 1.001 - p}, 0, "worse than chance"),
        "zeros and ones": (WORDS[y], {"a": labels}, 1, "do not match"),
        "percentages": (y, {"a": 100 * p}, 0, "between 0 and 1"),
        "unnamed pair": (WORDS[y], {"u": p, "v": 1 - p}, 1, "add up to 1"),
        "training rows": (y, {"a": p, "g": np.where(half, "train", "test")}, -1, "for training"),
        "folds": (y, {"a": p, "g": np.where(half, "Fold1", "Fold2")}, -1, "cross-validation"),
    }


@pytest.mark.parametrize("name", list(cases(np.zeros(2, int), np.zeros(2))))
def test_unclear_input_draws_a_question_whose_answer_settles_it(scored, two_classes, name):
    y, p, _ = two_classes
    p = np.where(p == 0.5, 0.51, p)
    truth, columns, choice, words = cases(y, p)[name]
    with pytest.raises(Doubt, match=words) as raised:
        scored(truth, **columns)
    _, field, values = raised.value.answers[choice]
    answer = values if field in ("probability-of", "where") else values[0]
    result = scored(truth, options={field.replace("-", "_"): answer}, **columns)
    assert result.estimate == pytest.approx(metrics.accuracy_score(y, p >= 0.5))


def test_rows_can_be_chosen_and_rows_with_no_target_are_counted(scored, two_classes):
    y, p, _ = two_classes
    place = np.arange(len(y))
    split, truth = np.where(place < 100, "train", "Test"), np.where(place < 290, y, np.nan)
    result = scored(truth, "auc", {"where": ("g=test",)}, a=np.where(place < 5, np.nan, p), g=split)
    assert (result.rows, result.dropped_rows) == (190, 10)
    assert result.estimate == pytest.approx(metrics.roc_auc_score(y[100:290], p[100:290]))


def test_scores_and_thresholds(scored, two_classes):
    y, p, _ = two_classes
    logits = np.log(p / (1 - p))
    assert scored(y, "auc", {"kind": "scores"}, a=logits).estimate == scored(y, "auc", a=p).estimate
    for columns in ({"a": p}, {"p0": 1 - p, "p1": p}):
        result = scored(y, "f1", {"threshold": "30%"}, **columns)
        assert result.estimate == pytest.approx(metrics.f1_score(y, p >= 0.3))
    with pytest.raises(InputError, match="no threshold"):
        scored(y, "f1", {"kind": "scores"}, a=logits)


def test_a_repeated_id_draws_a_question_only_if_it_matters(scored, numbers):
    y, a, _ = numbers
    only, ids = {"prediction": ("a",)}, np.arange(len(y)) // 8
    assert scored(y, options=only, a=a, patient_id=ids).groups is None
    with pytest.raises(Doubt, match="--groups patient_id"):
        scored(y, options=only, a=a + 9 * np.sin(ids), patient_id=ids)
    assert scored(
        y, options=only | {"groups": "none"}, a=a + 9 * np.sin(ids), patient_id=ids
    ).interval


@pytest.fixture
def series():
    """A slowly changing target, and predictions whose errors change slowly too."""
    shocks = np.random.default_rng(0).normal(size=(2, 1000))
    y, errors = signal.lfilter([1], [1, -0.9], shocks)
    return 3 * y, 3 * y + errors


def test_dates_make_periods_the_units_where_errors_depend_on_time(scored, series):
    y, a = series
    days = pd.date_range("2020-01-01", periods=1000).strftime("%d/%m/%Y")
    order = np.random.default_rng(0).permutation(1000)
    result = scored(y[order], "mae", a=a[order], g=days[order])
    means = abs(y - a).reshape(10, 100).mean(axis=1)
    width = np.ptp(stats.ttest_1samp(means, 0).confidence_interval(0.9))
    assert width <= np.ptp(result.interval) * 1.001 < 1.4 * width
    assert (result.time, result.groups) == ("g", None)
    assert "in the period tested" in result.paragraph
    assert np.ptp(scored(y, "mae", {"time": ("none",)}, a=a, g=days).interval) < 0.6 * width
    assert scored(y, "mae", {"time": ("rows",)}, a=a).interval == pytest.approx(result.interval)


def test_a_series_without_dates_draws_a_question_but_sorted_rows_do_not(scored, series):
    y, a = series
    with pytest.raises(Doubt, match="--time rows"):
        scored(y, a=a)
    for key in (y, a, abs(y - a)):
        assert scored(y[key.argsort()], a=a[key.argsort()]).time is None


def test_a_class_that_no_row_has_needs_a_word_from_the_user(scored):
    y = np.array(["ash", "elm", "oak"] * 20)
    said = np.where(np.arange(60) < 3, "yew", y)
    with pytest.raises(Doubt, match="--other-class yew"):
        scored(y, a=said)
    result = scored(y, "f1_macro", {"other_class": ("yew",)}, a=said)
    assert result.estimate == pytest.approx(metrics.f1_score(y, said, average="macro"))


def test_the_predictions_show_whether_whole_numbers_are_classes(scored):
    y = np.arange(300) % 5 + 1
    assert scored(y, a=np.roll(y, 5)).metric == "accuracy"
    assert "was read as a number" in scored(y, a=y + np.sin(np.arange(300))).notes[0]
    with pytest.raises(Doubt, match="classes or amounts"):
        scored(np.arange(300) % 26, a=np.arange(300) % 25)


Y = np.arange(40) % 2


@pytest.mark.parametrize(
    ("y", "metric", "columns", "words"),
    [
        (
            WORDS[Y],
            "",
            {"a": np.array(["c", "d"])[Y]},
            "predictions have c, d, but the target has cat",
        ),
        (Y, "", {"a": Y + 1}, "do not match"),
        (Y, "log_loss", {"a": np.r_[Y[:-1] / 2, 1.2]}, "1.2 in row 40, but a probability"),
        (Y, "auc", {"a": np.r_[-0.1, Y[1:] / 2]}, "between 0 and 1"),
        (Y, "", {"a": np.r_[Y[:-1], np.nan]}, "missing: 'a' has no value in row 40"),
        (Y, "mae", {"a": np.r_[np.inf, Y[1:]]}, "inf in row 1"),
        (Y, "mae", {"a": WORDS[Y]}, "holds text"),
        (Y, "", {"a": ["about 0.2", *map(str, np.arange(39) / 39)]}, "'about 0.2' in row 1"),
        (Y, "auc", {"a": Y}, "needs probabilities"),
        (Y * (np.arange(40) < 8), "auc", {"a": Y / 2}, "'1' of 'y' has only 4 rows"),
        (Y * (np.arange(40) < 4), "", {"a": Y}, "has only 2 rows"),
        (Y * 0, "", {"a": Y}, "too few rows of any other class"),
        (np.arange(40) % 3, "auc", {"a": Y / 2}, "one column of probabilities for each class"),
        (np.arange(40) % 3, "auc", dict.fromkeys(["p0", "p1", "p2"], 0.4), "add up to 1.2"),
    ],
)
def test_bad_input_names_its_cause(scored, y, metric, columns, words):
    with pytest.raises(InputError, match=words):
        scored(y, metric, **columns)


def test_any_table_gets_a_result_or_a_message():
    """Seeded random mixtures of columns and options never end in another kind of error."""
    random, results = np.random.default_rng(0), 0
    kinds = [
        [0, 1], [1, 2, 3], [True, False], ["No", "Yes"], ["a(", "*", "1"], [0.5], [0, 1, 0.5],
        [0.1, 0.9, np.nan], np.linspace(0, 1, 50), np.linspace(-1e9, 1e9, 50), ["1", "2"],
    ]  # fmt: skip
    metrics_typed = ["", "", *METRICS, "brier_score", "matthews_corrcoef"]
    for _ in range(ROUNDS):
        rows, first = random.choice([2, 12, 60]), kinds[random.integers(len(kinds))]
        y, a, b, g = (
            random.choice(first if random.random() < 0.5 else kinds[random.integers(11)], rows)
            for _ in range(4)
        )
        options = {"groups": "g", "time": ("g",), "kind": "scores", "threshold": "0.3"}
        chosen = {name: value for name, value in options.items() if random.random() < 0.15}
        heading = str(random.choice(["a", "p_1", "p(No)", "*", "[", "model"]))
        request = Request(
            target="y", prediction=(heading, "b"), metric=random.choice(metrics_typed), **chosen
        )
        with contextlib.suppress(InputError), warnings.catch_warnings(action="error"):
            result = score_table(pd.DataFrame({"y": y, heading: a, "b": b, "g": g}), request)
            json.dumps(result.to_dict(), allow_nan=False)
            assert "nan" not in f"{result!r} {result._repr_html_()}"
            results += 1
    assert results > ROUNDS / 20
