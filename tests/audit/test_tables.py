"""What ruins a real table, and what is refused."""

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from cvtutor import audit
from cvtutor.evaluation import planning
from cvtutor.studies.own_data import source

ROWS = np.arange(240)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("n", ROWS + 1),
        ("accession", 1000 + ROWS * 17),
        ("PassengerId", ROWS * 37 % 241 * 100),
        ("code", [f"P{n}" for n in ROWS]),
        ("remarks", [f"seen on ward {n}" for n in ROWS]),
        ("seen", pd.date_range("2024-01-01", periods=240).strftime("%d/%m/%Y")),
        ("site", "north"),
    ],
)
def test_a_column_that_would_ruin_the_score_is_left_out(audited, patients, name, values):
    table = patients.sort_values("outcome")
    shuffled = ["--time", "none"] * (name == "seen")
    clean, found = audited(table), audited(table.assign(**{name: values}), *shuffled)
    assert (found["left_out"], found["estimate"]) == ([name], clean["estimate"])
    assert ("forecasting" in found["paragraph"]) == (name == "seen")


def test_real_features_are_not_taken_for_ids(audited, patients):
    table = patients.assign(price=ROWS * 37 % 241 * 100, paid=ROWS % 12, lipid=ROWS % 30)
    found = audited(table)
    assert (found["left_out"], found["groups"]) == ([], None)


def test_a_column_that_only_looks_like_an_id_can_be_kept(audited, patients):
    table = patients.assign(dose=780 + ROWS, outcome=3 * ROWS + patients.age)
    assert audited(table, "--time", "none")["left_out"] == ["dose"]
    kept = audited(table, "--keep", "Dose", "--time", "none")
    assert kept["left_out"] == [] and kept["estimate"] < 2 and "--keep Dose" in kept["repeat"]
    found = audit(
        "linear", table.drop(columns="outcome"), table.outcome, keep=["dose"], time=False, reps=0
    )
    assert found.estimate == pytest.approx(kept["estimate"])


def test_slips_in_a_frame_are_refused(patients):
    with pytest.raises(ValueError, match="X still holds the target 'outcome'"):
        audit("linear", patients, patients.outcome)
    with pytest.raises(ValueError, match="'age' holds numbers as text"):
        audit("linear", patients[["age", "pulse"]].astype(str), patients.outcome)


def test_gaps_and_text_are_used_and_rows_with_no_target_are_counted(audited, patients):
    patients["ward"] = np.where(patients.outcome == "ill", "acute", None)
    patients.loc[::7, "age"], patients.loc[9, "pulse"] = np.nan, np.inf
    patients.loc[:4, "outcome"] = None
    for model in ("linear", "knn"):
        found = audited(patients, "--model", model, "--folds", "2", "--keep", "ward")
        assert (found["rows"], found["dropped_rows"]) == (235, 5)
        assert found["estimate"] > 0.95
        assert "infinity was read as a gap, in 1 cell of pulse" in str(found["notes"])


def test_coded_classes_are_classified_unless_the_metric_says_otherwise(audited, patients):
    patients["outcome"] = ROWS % 3
    assert audited(patients)["task"] == "classification"
    assert audited(patients, "--metric", "RMSE")["task"] == "regression"


@pytest.mark.parametrize("how", ["copies", "--groups", "an id"])
def test_no_row_is_scored_by_a_fit_that_saw_its_twin(audited, patients, how):
    patients["outcome"] = np.random.default_rng(1).permutation(patients.outcome)
    table, options = pd.concat([patients] * 4), ["--model", "knn", "--folds", "3"]
    if how != "copies":
        table["age"] += np.arange(960) * 1e-6
        table["patient_id" if how == "an id" else "who"] = table.index * 3
        options += ["--groups", "who"] * (how == "--groups")
    found = audited(table, *options)
    assert found["estimate"] < 0.6
    assert "better than always" in found["paragraph"].split(".")[0] and not found["beats_baseline"]
    if how == "an id":
        assert audited(table, *options, "--groups", "none")["estimate"] > 0.65


def test_copies_are_natural_among_few_features(audited):
    table = pd.DataFrame({"a": ROWS % 2, "b": ROWS % 3, "outcome": ROWS % 2})
    assert audited(table, "--keep", "a")["estimate"] == 1


def test_a_few_coarse_rows_copied_many_times_are_not_natural(audited):
    rng = np.random.default_rng(0)
    originals = pd.DataFrame(rng.integers(0, 3, (80, 7))).add_prefix("x")
    table = pd.concat([originals.assign(outcome=rng.integers(0, 2, 80))] * 12)
    assert audited(table, "--model", "knn")["estimate"] < 0.7


def test_rows_that_are_equal_by_chance_do_not_join_their_groups():
    rng = np.random.default_rng(0)
    x = pd.DataFrame(rng.normal(size=(240, 3))).add_prefix("x")
    x.iloc[120:150] = x.iloc[:120:4].to_numpy()
    y, groups = x["x0"] + rng.normal(size=240), rng.integers(20, size=240)
    found = audit("linear", x, y, groups=groups, reps=0)
    assert "in 20 groups" in " ".join(found.notes)
    assert found.interval is not None


@pytest.mark.parametrize(
    ("rows", "metric", "has_interval"),
    [(99, "rmse", False), (99, "r2", False), (99, "mae", True), (100, "rmse", True)],
)
def test_squared_errors_need_a_hundred_rows_for_an_interval(rows, metric, has_interval):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, 3))
    found = audit("linear", x, x[:, 0] + rng.normal(size=rows), metric=metric, reps=0)
    assert (found.interval is not None) == has_interval


def test_rows_that_differ_in_their_date_are_not_copies(command, patients):
    again = pd.concat([patients.assign(day="2024-01-01"), patients.assign(day="2024-01-02")])
    options = "--target", "outcome", "--reps", "0"
    assert "duplicate" not in command(again, *options)[1]
    assert "240 duplicate rows" in command(again.assign(day=np.arange(480)), *options)[1]


def test_ones_own_pipeline_keeps_its_text_and_is_asked_about_an_id_that_leaks(patients):
    table = patients.sort_values("outcome").assign(id=ROWS)
    y = table.pop("outcome")
    table["note"] = [f"looks {word} today {n}" for n, word in enumerate(y)]
    by_id = make_pipeline(
        make_column_transformer(("passthrough", ["id"])), DecisionTreeClassifier()
    )
    by_note = make_pipeline(make_column_transformer((CountVectorizer(), "note")), MultinomialNB())
    with pytest.raises(ValueError, match=r'drop=\["id"\]'):
        audit(by_id, table, y)
    assert audit(by_note, table, y, folds=2, reps=0).estimate > 0.95


def test_a_small_table_gets_an_interval_and_a_reason(audited, patients):
    found = audited(patients[:60], "--reps", "auto")
    assert found["interval"] and found["experiment"] is None
    assert "too few rows" in found["no_experiment"]


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        ({}, "--target outcom", "did you mean 'outcome'"),
        ({}, "--drop wieght", "did you mean 'weight'"),
        ({}, "--groups outcome", "is the target"),
        ({"outcome": 1}, "", "constant"),
        ({"outcome": ["rare"] + ["common"] * 239}, "", "'rare' of 'outcome' has 1 row"),
        ({"outcome": ["<5", *ROWS[1:] / 7]}, "", "'<5', which is not a number"),
        ({"age": [*ROWS[1:] / 7, "old"]}, "", "'age' holds numbers and also 'old'"),
        ({"age": ["1.5 9", *ROWS[1:] / 7], "outcome": [None, *ROWS[1:] % 2]}, "", "also '1.5 9'"),
        ({"age": [f"({n / 8})" if n % 2 else n / 8 for n in ROWS]}, "", "also '(0.125)'"),
        ({}, "--keep wieght", "did you mean 'weight'"),
        ({"age": 1, "weight": ROWS}, "--drop pulse", "no usable features"),
        ({}, "--groups age", "makes no groups"),
        ({}, "--time outcome", "is the target"),
        ({}, "--positive sick", "it has ill, well"),
        ({}, "--model tree --model tree", "named twice"),
        ({}, "--level 0.05", "try 90%"),
        ({"shop": ROWS % 4}, "--groups shop", "4 separate groups"),
        ({}, "--metric acuracy", "did you mean 'accuracy'"),
        ({}, "--metric rmse", "not a number"),
        ({}, "--rows 200", "at most 67"),
        ({}, "--model lasso", "one of linear"),
        ({}, "--model no_such_module:model", "No module named 'no_such_module'"),
        ({}, "--model json:dumps", "cannot import"),
        ({}, "--model math:pi", "not a scikit-learn estimator"),
        ({}, "--model sklearn.naive_bayes:MultinomialNB", "the model raised ValueError"),
        ({}, "--model sklearn.svm:SVR --metric auc", "the model is for regression"),
    ],
)
def test_bad_input_gets_one_message(command, patients, change, options, words):
    status, out, err = command(patients.assign(**change), "--target", "outcome", *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_a_file_past_the_limit_is_refused(command, patients, monkeypatch):
    monkeypatch.setattr(source, "MOST_ROWS", 100)
    status, _, err = command(patients, "--target", "outcome")
    assert status == 2 and "limit" in err


def test_only_models_that_get_a_column_for_each_category_are_held_to_the_cell_limit(
    audited, command, patients, monkeypatch
):
    monkeypatch.setattr(planning, "MOST_CELLS", 240 * 10)
    patients["ward"] = [f"ward {n % 8}" for n in ROWS]
    assert audited(patients)["interval"]
    status, _, err = command(patients, "--target", "outcome", "--model", "tree")
    assert status == 2 and "has 11, past the limit of 10" in err


def test_a_rare_spelling_is_read_as_the_usual_one_and_named(audited, patients):
    patients["pay"] = np.where(patients.age > 0, "Ewallet", "Cash")
    clean = audited(patients)
    patients.loc[patients.age.nlargest(3).index, "pay"] = ["EWALLET", "EWALLET", "Ewallet."]
    found = audited(patients)
    assert found["split_scores"] == clean["split_scores"]
    assert "'EWALLET' was read as 'Ewallet'" in str(found["notes"])


def test_classes_that_differ_in_letter_case_draw_a_question(command, audited, patients):
    clean = audited(patients)
    patients.loc[patients.index[patients.outcome == "ill"][::2], "outcome"] = "ILL"
    assert "--ignore-case yes" in command(patients, "--target", "outcome")[2]
    assert audited(patients, "--ignore-case", "yes")["estimate"] == clean["estimate"]
    assert "3 classes" in str(audited(patients, "--ignore-case", "no")["notes"])


@pytest.mark.parametrize("model", ["linear", "tree"])
def test_a_class_with_fewer_rows_than_folds_is_scored_and_named(audited, patients, model):
    patients.loc[0, "outcome"] = "unsure"
    found = audited(patients, "--model", model, "--metric", "auc", "--folds", "3")
    assert found["estimate"] > 0.7 and found["interval"] is None
    assert "'unsure' has only 1 row" in str(found["notes"])


def test_huge_labels_are_separate_classes(patients):
    x, y = patients[["age", "pulse"]], (ROWS % 3 + 1) * 1e19
    for model in ("linear", DecisionTreeClassifier()):
        found = audit(model, x, y, folds=2, reps=0)
        assert "3 classes" in str(found.notes) and found.estimate < 0.5


def test_a_word_among_numbers_can_be_read_as_a_gap(audited, patients):
    with_gap = audited(patients.assign(age=[None, *patients.age[1:]]))
    found = audited(patients.assign(age=["<5", *patients.age[1:]]), "--missing", "<5")
    assert found["estimate"] == with_gap["estimate"]


def test_a_target_in_percent_keeps_its_unit(audited, patients):
    share = (50 + 5 * patients.pop("age")).round(1)
    found = audited(patients.assign(outcome=share.astype(str) + "%"))
    assert found["baseline"] == pytest.approx(share.std(ddof=0))
    assert "percentage points" in found["paragraph"]


def test_a_workbook_asks_for_its_sheet(command, audited, patients, tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        patients[:100].to_excel(book, sheet_name="first", index=False)
        patients[100:].to_excel(book, sheet_name="second", index=False)
    assert "--sheet" in command(path, "--target", "outcome")[2]
    found = audited(path, "--sheet", "second")
    assert found["rows"] == 140 and "--sheet second" in found["repeat"]
