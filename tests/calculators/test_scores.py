import csv
import io
import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cvtutor.calculators.compare.compare import compare
from cvtutor.calculators.compare.request import Request
from cvtutor.calculators.compare.scores import parse_scores
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError

SVM, LR = [0.91, 0.95, 0.88], [0.9, 0.97, 0.8]
BODY = "0.91,0.9\n0.95,0.97\n0.88,0.8\n"
quick = settings(derandomize=True, deadline=None, max_examples=12, database=None)


def read(text, **request):
    return parse_scores(text, Request(**request)).by_procedure


@pytest.mark.parametrize(
    "text",
    [
        f"svm = {SVM}\nlr = {LR}",
        f"svm: {SVM}, lr: {LR}",
        f"svm = np.array({SVM}); lr = np.array({LR})",
        f"svm = {tuple(SVM)}\nlr = {tuple(LR)}",
        f"svm:\n{SVM}\nmean 0.913\nlr:\n{LR}\nmean 0.89",
        f">>> svm\narray({SVM})\n>>> lr\narray({LR})",
        f"In [1]: svm\nOut[1]: array({SVM})\n\nIn [2]: lr\nOut[2]: array({LR})",
        repr({"svm": np.array(SVM, dtype="float32"), "lr": np.array(LR)}),
        repr({"svm": list(np.array(SVM)), "lr": list(np.array(LR))}),
        json.dumps({"svm": SVM, "lr": LR}, indent=2),
        "svm [0.91 0.95\n 0.88]\nlr [0.9  0.97\n 0.8 ]",
        "svm: 0.91, 0.95, 0.88\nlr: 0.9, 0.97, 0.8",
        "svm: 0,91 0,95 0,88\nlr: 0,9 0,97 0,8",
        "svm 0.91 0.95 0.88\nlr 0.9 0.97 0.8",
        f"svm,lr\n{BODY}",
        f"\ufeffsvm,lr\n{BODY}".replace("\n", "\r"),
        f"Results, March\n\nsvm,lr\n{BODY},\nSource: me",
        f"Results, March\n\nSeed,42\nsvm,lr\n{BODY}* one seed, shuffled",
        "svm,lr,svm - lr\n.91,.9,.01\n.95,.97,-.02\n.88,.8,.08",
        "model,fold 1,fold 2,fold 3\nsvm,.91,.95,.88\nlr,.9,.97,.8\nSD,.007,.014,.057",
        "sep=;\nResults;;\n;;\nFold;svm;lr\n1;0,91;0,9\n2;0,95;0,97\n3;0,88;0,8\nMean;0,91;0,89",
        'svm,lr\n"0,91","0,9"\n"0,95","0,97"\n"0,88","0,8"',
        "svm\t\tlr\n91%\t\t90 %\n\n95%\t\t97%\n88%\t\t80%",
        ",svm,lr\n0,0.91,0.9\n1,0.95,0.97\n2,0.88,0.8",
        "    svm    lr\n0  0.91  0.90\n1  0.95  0.97\n2  0.88  0.80",
        "fold,svm,lr,diff,mean\n1,.91,.9,.01,.905\n2,.95,.97,-.02,.96\n3,.88,.8,.08,.84",
        "model,fold,acc\nsvm,1,.91\nsvm,2,.95\nsvm,3,.88\nlr,3,.8\nlr,1,.9\nlr,2,.97",
        "fold,metric,svm,lr\n1,auc,.91,.9\n2,auc,.95,.97\n3,auc,.88,.8",
        ",fit_time,test_score,model\n0,1,.91,svm\n1,1,.95,svm\n2,2,.88,svm\n"
        "0,3,.9,lr\n1,1,.97,lr\n2,1,.8,lr",
        "| fold | svm | lr |\n|---|---|---|\n| 1 | .91 | .9 |\n| 2 | .95 | .97 |\n| 3 | .88 | .8 |",
        "iteration,fold,svm,lr\n1,1,.91,.9\n1,2,.95,.97\n1,3,.88,.8\nNote: seed 3, shuffled",
        "##    svm   lr Resample\n## 1 0.91 0.90    Fold1\n## 2 0.95 0.97    Fold2\n"
        "## 3 0.88 0.80    Fold3",
        "#> # A tibble: 3 × 3\n#>   id      svm    lr\n#>   <chr> <dbl> <dbl>\n"
        "#> 1 Fold1  0.91  0.9\n#> 2 Fold2  0.95  0.97\n#> 3 Fold3  0.88  0.8",
        "   learner_id iteration classif.acc\n  <char> <int> <num>\n1: svm 1 0.91\n2: svm 2 0.95\n"
        "3: svm 3 0.88\n4: lr 1 0.90\n5: lr 2 0.97\n6: lr 3 0.80\nHidden columns: task, learner",
        "    svm   lr\n1: 0.91 0.90\n2: 0.95 0.97\n3: 0.88 0.80",
        "svm:0.91,0.95,0.88\nlr:0.9,0.97,0.8",
        "svm,lr,mean,sd\n.91,.9,.905,.007\n.95,.97,.96,.014\n.88,.8,.84,.057",
        f"svm:\r{SVM}\rlr:\r{LR}",
        "svm\nFold 1: 0.91\nFold 2: 0.95\nFold 3: 0.88\nlr\nFold 1: 0.9\nFold 2: 0.97\nFold 3: 0.8",
        "svm,lr\n0.91,0.9\nsvm,lr\n0.95,0.97\n0.88,0.8",
        "model,fold 1,fold 2,fold 3,mean\nsvm,0.91,0.95,0.88,0.91\nlr,0.9,0.97,0.8,0.89",
        ",1,2,3\nsvm,0.91,0.95,0.88\nlr,0.9,0.97,0.8",
        ",0,1,2\nsvm,0.91,0.95,0.88\nlr,0.9,0.97,0.8",
        "model,fold,acc\nsvm,1,.91\nlr,1,.9\nsvm,2,.95\nlr,2,.97\nsvm,3,.88\nlr,3,.8",
    ],
)
def test_named_forms(text):
    assert read(text) == {"svm": pytest.approx(SVM), "lr": pytest.approx(LR)}


@pytest.mark.parametrize(
    "text",
    [
        f"{SVM} {LR}",
        f"[{SVM}, {LR}]",
        repr((np.array(SVM), np.array(LR))),
        str(np.array([SVM, LR])),
        BODY,
        "0.91 0.95 0.88\n0.9 0.97 0.8",
        "1,0.91,0.95,0.88\n2,0.9,0.97,0.8",
        "Scores\n1: 0.91 0.95 0.88\n2: 0.9 0.97 0.8",
        "1,0.91,0.9\n2,0.95,0.97\n3,0.88,0.8",
        "Fold 1: 0.91 0.9\nFold 2: 0.95 0.97\nFold 3: 0.88 0.8",
        "Fold 1,0.91,0.9\nFold 2,0.95,0.97\nFold 3,0.88,0.8",
        "\n".join(repr({"fit_time": [3, 1, 2], "test_score": np.array(s)}) for s in (SVM, LR)),
    ],
)
def test_forms_without_names(text):
    assert read(text) == {"procedure 1": SVM, "procedure 2": LR}


@pytest.mark.parametrize("between", [" ", ",", ", ", "\t", "\n"])
def test_bare_scores_of_one_procedure(between):
    assert read(between.join(map(str, SVM))) == {"procedure 1": SVM}


def test_a_coarsely_rounded_mean_is_not_a_procedure():
    assert list(read("a,b,mean\n.21,.2,.21\n.25,.28,.27\n.18,.1,.14")) == ["a", "b"]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("0,1", ["0", "1"]),
        ("svm,svm", ["svm", "svm (2)"]),
        ("C=1,C=10", ["C=1", "C=10"]),
        ("ols,0.1", ["ols", "0.1"]),
        ('"mlp (100, 50)","mlp [8, 8]"', ["mlp (100, 50)", "mlp [8, 8]"]),
        ("\x1b[2Ja,b", ["\\x1b[2Ja", "b"]),
    ],
)
def test_awkward_headings(header, names):
    assert read(f"{header}\n{BODY}") == dict(zip(names, [SVM, LR], strict=True))


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('a,b\n"1,234.5",900.5\n"2,000.0",800.5', [1234.5, 2000]),
        ("a;b\n1.234,5;900,5\n2\u202f000,0;800,5", [1234.5, 2000]),
        ("a;b\n1,294;1,255\n1,301;1,270", [1.294, 1.301]),
        ("a,b\n−1.5,-2\n-1e-3,-3", [-1.5, -0.001]),
        ("a,b\n1,0\n0,1\n1,1\n1,0\n0,0", [1, 0, 1, 1, 0]),
        ("a,b\n91,90\n95,97", [91, 95]),
    ],
)
def test_spellings_of_numbers(text, first):
    assert read(text)["a"] == first


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("a,b\nx,y\nz,w", "found no scores"),
        ("a,b\ninf,0.8\n0.7,0.6\n0.6,0.5", "'a' has no usable score on split '1'"),
        ("a = [0.9, 0.8]\nb = [0.7, 0.6]\nc = [0.5, 0.", "lost one of its brackets"),
        ("a,b\n0.9,0.8\n0.7,\n0.6,0.5", "'b' has no usable score on split '2'"),
        ("a,b\n0.9,\n0.7,0.7\n0.6,0.5", "'b' has no usable score on split '1'"),
        ("a,b\n0.9,0.8\n#N/A,0.1\n0.6,0.5", "'a' has no usable score on split '2'"),
        ("a = [0.9, 0.8]\nb = [0.7,\n nan]", "'b' has no usable score"),
        ("a = [0.9, 0.8, 0.7]\nb = [0.7, 0.6]", "'a' has 3 scores and 'b' has 2"),
        ("a,b\n0.9,0.8\n0.7,O.6\n0.6,0.5", "'O.6' under 'b' is not a number"),
        ("a,b\n0.9,0.8\nfailed,failed\n0.6,0.5", "'failed' under 'a'"),
        ("a,b\n0,9,0,8\n0,7,0,6", "line 2 has 4 cells"),
        ('a,b\n"1,234","1,300"\n"1,250","1,310"', "could be 1.234 or 1234"),
        ("a,b\n91%,90\n95%,97%", "'90' under 'b' has no percent sign"),
        ("[0.9 0.8 ... 0.7]\n[0.9 0.8 ... 0.6]", "tolist"),
        ("model,accuracy\nsvm,0.9\nlr,0.7", "one score each"),
        ("model,fold,acc\na,1,.9\na,2,.8\nb,2,.7\nb,3,.6", "same splits"),
        ("model,fold,acc\na,1,.9\n,2,.8\nb,1,.7\n,2,.6", "nothing under 'model'"),
        ("Iteration,Mean CV F1\n1,.7\n2,.8\n3,.6", "sums up a candidate"),
        ("epoch,loss,val_loss\n1,.9,.8\n2,.7,.6", "a round of training"),
        (
            "  my ridge lasso Fold\n1 .8 .7 Fold1\n2 .9 .6 Fold2\n3 .7 .5 Fold3",
            "above the right column",
        ),
        ("class,precision,recall,support\n0,.9,.8,70\n1,.7,.6,30", "a class"),
        ("linear svm 0.91 0.95 0.88\nlr 0.9 0.97 0.8", "line 2 has 4 cells"),
        ("[0.9, 0.8]\nsvm\n[0.7, 0.6]\nlr", "some lists have a name"),
        (f'model,scores,mean\nsvm,"{SVM}",0.913\nlr,"{LR}",0.89', "a cell of its own"),
        ("C=1,0.91,0.95,0.88\nC=10,0.9,0.97,0.8", "needs headings"),
        ('1,1,"[0, 2.5]",1.2\n2,1,"[0, 2.1]",1.1', "needs headings"),
        ("@relation runs\n@attribute Key_Fold {1,2}\n@data\n1,0.9", "ARFF"),
        ("  id    a\n1 Fold1 .9\n2 Fold2 .8\n# ℹ 8 more rows", "cut it short"),
        ("     a    b\n 1: .9 .8\n 2: .7 .6\n---\n50: .8 .6", "cut it short"),
        ("     a    b\n0   .9   .8\n..  ...  ...\n99  .8   .6", "cut it short"),
        ("  a\n <num>\n1: .9\n2: .7\n  b\n <int>\n1: 8\n2: 6", "wrapped"),
        ("   a  \\\n0  .9\n1  .7\n\n   b\n0  .8\n1  .6", "wrapped"),
        ("k,a,b\n3,.9,.8\n5,.7,.6\n7,.8,.7", "'k' counts up"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_rows_that_may_be_trials_are_not_taken_for_folds():
    with pytest.raises(Doubt, match="differ in dropout"):
        read("dropout,accuracy\n0.3,0.9\n0.1,0.8\n0.4,0.7", metric="accuracy")


def test_a_row_of_means_without_a_label_is_never_taken_for_a_split():
    for request in ({}, {"folds": 3}, {"test_share": 0.2}):
        with pytest.raises(InputError, match="mean"):
            read(f"svm,lr\n{BODY}0.913,0.89", **request)
    with pytest.raises(Doubt, match="means or SDs"):
        read(f"svm,lr\n{BODY}0.913,0.89\n0.035,0.085")


@pytest.mark.parametrize("header", ["A,B,C", "alpha,beta,gamma", "x,y,z", "model,baseline,cv"])
def test_procedures_may_have_any_names(header):
    assert list(read(f"{header}\n.9,.8,.7\n.6,.5,.4")) == header.split(",")


@pytest.mark.parametrize(
    ("heading", "values"),
    [("task_id", ["iris", "wine"]), ("train.subsets", ["all", "same"]), ("year", [2019, 2020])],
)
def test_a_serial_iteration_does_not_pool_conditions_as_repeats(heading, values):
    rows = product(values, enumerate(zip(SVM, LR, strict=True), 1))
    text = f"nr,uhash,total,{heading},learner_id,iteration,test.fold,classif.ce\n" + "".join(
        f"{name_nr},h{value}{name},{fold * 10 + n // 3},{value},{name},{n},{fold},{score}\n"
        for n, (value, (fold, pair)) in enumerate(rows)
        for name_nr, name, score in zip((1, 2), ("svm", "lr"), pair, strict=True)
    )
    with pytest.raises(Doubt, match=f"--where with one of: {heading}="):
        read(text, folds=3, metric="ce")
    assert read(text, where=(f"{heading}={values[1]}",), metric="ce") == {"svm": SVM, "lr": LR}


def test_designs_with_different_numbers_of_folds_are_not_pooled():
    rows = [f"{k},{fold + 1},{SVM[fold]},{LR[fold]}" for k in (2, 3) for fold in range(k)]
    text = "\n".join(["cv_folds,fold,svm,lr", *rows])
    with pytest.raises(Doubt, match="cv_folds=2, cv_folds=3"):
        read(text, folds=5)
    assert read(text, where=("cv_folds=3",)) == {"svm": SVM, "lr": LR}


def test_a_setting_that_only_some_models_have_can_name_procedures():
    rows = product(["ols,", "ridge,0.1", "ridge,1"], enumerate(SVM, 1))
    text = "model,alpha,fold,r2\n" + "".join(f"{x},{fold},{score}\n" for x, (fold, score) in rows)
    with pytest.raises(Doubt, match="--by alpha"):
        read(text)
    assert list(read(text, by=("alpha",))) == ["ols", "ridge, 0.1", "ridge, 1"]


def test_validation_and_test_scores_are_not_pooled():
    text = "fold,split,rmse\n1,val,.9\n1,test,.8\n1,train,.1\n2,val,.7\n2,test,.6\n2,train,.1"
    with pytest.raises(Doubt, match="val rmse, test rmse"):
        read(text)
    assert read(text, metric="test rmse") == {"procedure 1": [0.8, 0.6]}


def test_a_procedure_with_an_empty_column_is_pointed_out():
    text = f"svm,lr,tree\n{BODY}".replace("\n", ",\n")
    assert "Not used: tree" in parse_scores(text, Request()).reading


LONG = "{},fold,acc\nx,1,.9\nx,2,.8\ny,1,.7\ny,2,.5"
TWO_SETS = "data,model,fold,acc\n" + "".join(
    f"{data},{row}\n" for data in ("iris", "wine") for row in LONG.splitlines()[1:]
)


@pytest.mark.parametrize(
    ("text", "field", "answer", "scores"),
    [
        (".9,.8\n.7,.5", "by", "headings", [[0.9, 0.7], [0.8, 0.5]]),
        (".91 .95 .88\n.9 .97 .8\n" * 2, "by", "rows", [SVM, LR] * 2),
        (".9,.02\n.8,.03\n.6,.01", "folds", "3", [[0.9, 0.8, 0.6], [0.02, 0.03, 0.01]]),
        (LONG.format("kernel"), "by", "kernel", [[0.9, 0.8], [0.7, 0.5]]),
        (TWO_SETS, "by", "data=wine", [[0.9, 0.8], [0.7, 0.5]]),
        ("site,a,b\nOslo,.91,.9\nRome,.95,.97\nBern,.88,.8", "folds", "3", [SVM, LR]),
        ("fold,svm,lr\nA,.91,.9\nB,.95,.97\nC,.88,.8", "folds", "3", [SVM, LR]),
        ("seed,a,b\n1,.91,.9\n2,.95,.97\n3,.88,.8", "folds", "20%", [SVM, LR]),
        (
            "a,b\n.9,.8\n.7,.6\n.5,.4\n.7,.6",
            "folds",
            "4",
            [[0.9, 0.7, 0.5, 0.7], [0.8, 0.6, 0.4, 0.6]],
        ),
        ("fold,acc\n1,.9\n2,.8\n1,.7\n2,.5", "by", "repeats", [[0.9, 0.8, 0.7, 0.5]]),
        ("fold,acc\n1,.9\n2,.8\n1,.7\n2,.5", "by", "blocks", [[0.9, 0.8], [0.7, 0.5]]),
        (
            "resampling_id,iteration,ce\nsubsampling,1,.2\nsubsampling,2,.3",
            "folds",
            "33%",
            [[0.2, 0.3]],
        ),
        ("Acurácia,Sensibilidade\n.9,.8\n.6,.5", "metric", "Acurácia", [[0.9, 0.6]]),
        ("fold,val,test\n1,.9,.8\n2,.6,.5", "metric", "test", [[0.8, 0.5]]),
        (TWO_SETS, "by", "data", [[0.9, 0.8], [0.7, 0.5]] * 2),
        ("svm: 0.91 0.02\nrf: 0.88 0.03", "folds", "2", [[0.91, 0.02], [0.88, 0.03]]),
        ("fold,acc,lift\n1,.9,.1\n2,.8,.3\n3,.7,.2", "metric", "lift", [[0.1, 0.3, 0.2]]),
    ],
)
def test_a_doubt_is_settled_by_its_answer(text, field, answer, scores):
    with pytest.raises(Doubt) as doubt:
        read(text)
    assert doubt.value.field == field
    assert answer in doubt.value.choices or not doubt.value.choices
    request = Request().answered(field, answer)
    assert list(parse_scores(text, request).by_procedure.values()) == scores


@pytest.mark.parametrize(
    ("heading", "sign", "lower_is_better"),
    [
        ("rf RMSE,gb_rmse", "", True),
        ("neg_mse rf,neg_mse gb", "-", False),
        ("neg_mse rf,neg_mse gb", "", True),
        ("a,b", "-", False),
        ("auc_rf,auc_gb", "", False),
        ("Two loss functions\n\na,b", "", None),
        ("loss=hinge,loss=log_loss", "", None),
        ("self-training,SE-ResNet", "", None),
        ("MAE gain rf,MAE gain gb", "", None),
        ("terrain,glossy", "", None),
    ],
)
def test_the_direction_comes_from_the_metric_wherever_it_stands(heading, sign, lower_is_better):
    scores = parse_scores(heading + "\n" + BODY.replace("0.", f"{sign}0."), Request())
    assert (len(scores.by_procedure), scores.lower_is_better) == (2, lower_is_better)


@pytest.mark.filterwarnings("ignore")
def test_a_real_search_with_two_metrics_and_a_failed_candidate():
    from sklearn.model_selection import GridSearchCV
    from sklearn.tree import DecisionTreeClassifier

    rng = np.random.default_rng(0)
    search = GridSearchCV(
        DecisionTreeClassifier(random_state=0),
        {"max_depth": [1, 4, -1], "criterion": ["gini"]},
        scoring=["accuracy", "f1"],
        cv=11,
        refit=False,
        return_train_score=True,
    )
    results = search.fit(rng.normal(size=(66, 2)), [0, 1] * 33).cv_results_
    saved = io.StringIO()
    csv.writer(saved).writerows([["", *results], *zip(range(3), *results.values(), strict=True)])

    with pytest.raises(InputError, match="test_accuracy, test_f1") as refusal:
        read(saved.getvalue())
    assert refusal.value.field == "metric"
    scores = parse_scores(saved.getvalue(), Request(metric="f1", folds=11))
    assert scores.by_procedure == {
        f"max_depth={depth}": [results[f"split{split}_test_f1"][row] for split in range(11)]
        for row, depth in enumerate([1, 4])
    }
    assert "failed fit: max_depth=-1" in scores.reading


sheets = st.integers(2, 3).flatmap(
    lambda width: st.lists(
        st.lists(st.floats(-0.99, 0.99), min_size=width, max_size=width), min_size=2, max_size=12
    )
)


@quick
@given(sheets, st.sampled_from(",;\t"), st.sampled_from(".,"), st.booleans())
def test_any_sheet_survives_being_saved(rows, delimiter, decimal_mark, indexed):
    names = ["svm", "random forest", "k, nearest"][: len(rows[0])]
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=delimiter)
    writer.writerow([""] * indexed + names)
    for index, row in enumerate(rows):
        writer.writerow([index] * indexed + [repr(x).replace(".", decimal_mark) for x in row])
    assert list(scores := read(saved.getvalue(), folds=len(rows))) == names
    assert np.array(list(scores.values())) == pytest.approx(np.array(rows).T)


@quick
@given(sheets, st.sampled_from([str, repr, np.ndarray.tolist, list]), st.sampled_from("\n "))
def test_any_array_survives_being_printed(rows, show, between):
    columns = np.array(rows).T
    scores = read(between.join(str(show(column)) for column in columns), folds=len(rows))
    assert np.array(list(scores.values())) == pytest.approx(columns, abs=1e-8)


PIECES = [*'\n\n,,;\t []():="%-', "0", "1", "0.5", "0,7", "1e99", "nan", "a", "mean", "fold"]
PIECES += ["model", "sep=", "split0_test_x", "split1_test_x", "fit_time", "\x00"]


@settings(quick, max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_finite_figures_or_a_message(text):
    try:
        ranking = compare(parse_scores(text, Request()))
    except InputError as refusal:
        assert str(refusal).isprintable()
    else:
        assert np.isfinite(
            [*ranking.means.values(), *(x for c in ranking.comparisons for x in c.interval)]
        ).all()
