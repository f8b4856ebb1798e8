import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvtutor.claims import scan_paths, scan_text
from tests.claims.strategies import prose

CLAIM = "Our model will be 94% accurate in production, according to 10-fold CV."


def verdicts(text):
    return [finding.verdict for finding in scan_text(text)]


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("promise", CLAIM),
        ("new-data", "The classifier is 94% accurate on unseen patients (LOOCV)."),
        ("fit-score", "The shipped model's AUC is 0.9, as cross-validation proves."),
        ("generalises", "Cross-validation shows that the model generalises."),
        ("tuned", "The best candidate had a cross-validated accuracy of 97%."),
        (
            "untraced",
            "We ran k-fold and kept a test set.\n\n# Verdict\n\nOur final model is 77% accurate.",
        ),
    ],
)
def test_each_rule_names_itself(rule, text):
    assert scan_text(text)[-1].rule == rule


def test_a_wrapped_sentence_is_one_finding_on_its_first_line():
    (finding,) = scan_text("Title\n\nWe begin.\nThen more. " + CLAIM.replace(" in ", "\r\nin "))
    assert (finding.line, finding.place, finding.sentence) == (4, "line 4", CLAIM)
    assert finding.last_line == 5
    assert "accuracy at 94%" in finding.suggestion


def test_each_labelled_line_is_a_sentence():
    findings = scan_text("Owner: the parcels team\nExpected accuracy: 91% by 5-fold CV\nDate: May")
    assert [(finding.line, finding.last_line) for finding in findings] == [(2, 2)]


def test_one_ticked_line_does_not_run_into_the_next():
    assert verdicts("✅ The API is live\n✅ Mean 5-fold CV accuracy: 81%") == ["sound"]


def test_a_row_takes_no_evidence_from_the_row_above():
    rows = "| Run | Expected score |\n|-|-|\n| k-fold blend | 0.61 |\n| last year's | 0.61 |"
    assert verdicts(f"We kept a test set.\n\n{rows}") == ["overclaim"]


def test_a_claim_without_a_figure_is_quoted_with_its_evidence():
    text = "Cross-validation gave an AUC of 0.9. The shipped model will do just as well."
    finding = scan_text(text)[-1]
    assert (finding.verdict, finding.sentence) == ("overclaim", text)
    assert "AUC at 0.9" in finding.suggestion


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CV accuracy was 0.94.\n\nThe model will be 94% accurate once live.", "overclaim"),
        ("CV accuracy was 0.94.\n\nThe other model will be 70% accurate once live.", "review"),
        ("# Cross-validation\n\nThe model will be 70% accurate once live.", "overclaim"),
        ("CV accuracy was 0.94. It got 91% on the test set, and will get 91% live.", "sound"),
        ("We tuned the depth by CV. The released model gets 91% right.", "review"),
        (f"{CLAIM} That was wrong.", "sound"),
    ],
)
def test_a_claim_counts_only_if_it_rests_on_cross_validation(text, expected):
    assert min(verdicts(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The assay's CV is 4%, so the model will be accurate in production.",
        "Our CV model will detect 98% of cracks in production.",
        "The model will be ten-fold faster and 90% accurate in production.",
        f"```\n{CLAIM}\n```",
    ],
)
def test_other_meanings_and_code_are_left_alone(text):
    assert scan_text(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Calls the winner 68% of the time.", "review"),
        ("On average, the quotes are off by 4.5 days.", "review"),
        ("We are usually within 1.5 degrees, so the MAE is fair.", "review"),
        ("Our model has an AUC of 0.88.", "review"),
        ("On fresh orchards: 70-80% recall", "overclaim"),
        ("The best model had an RMSE of 3.25.", "review"),
        ("Our model has a higher AUC than the lasso, at 0.88.", "sound"),
        ("Across folds, our model classifies 88% of the leaves.", "review"),
        ("The lasso has a cross-validated AUC of 0.88.", "sound"),
        ("Models trained this way are right 88% of the time on average.", "sound"),
        ("We dropped the columns with 60% missing, which means that few remain.", "sound"),
        ("Rents are skewed right, and 12.5% are above the cap.", "sound"),
        ("Expected return on the campaign: 140%", "sound"),
        ("In cross-validation each fold will have 12% positives.", "sound"),
        ("Section 4.2 explains our model.", "sound"),
    ],
)
def test_a_score_below_a_cv_heading_is_listed_if_something_is_read_into_it(text, expected):
    document = f"We kept a test set.\n\n# Cross-validation\n\n{text}"
    assert min(verdicts(document), default="sound") == expected


RESAMPLED = """```
640 samples
 12 predictor
Resampling: Cross-Validated (10 fold)
Accuracy 0.9123
```
"""
TESTED = "```\nconfusionMatrix(predict(fit, testing), testing$y)\nAccuracy : 0.8871\n```\n"


@pytest.mark.parametrize(
    ("figure", "expected"), [("8.8%", ["overclaim"]), ("11.3%", []), ("5.1%", ["review"])]
)
def test_a_summarys_figure_is_traced_to_what_the_code_printed(figure, expected):
    assert verdicts(f"We expect an error of {figure} on new data.\n{RESAMPLED}{TESTED}") == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("By 8-fold CV we expect an error on new parcels of 1 - 0.962, or 3.8%.", "error at 3.8%"),
        ("By CV, our model will have an MAE of 1 hour 45 minutes.", "MAE at 1 hour 45 minutes,"),
        ("CV confirms the model generalizes: its MAE is 1 hour 45 minutes.", "MAE at 1 hour"),
        ("Expected recall in production: 0.70-0.75 (10-fold CV).", "at 0.70-0.75,"),
        ("The model ranks the sicker patient first 83% of the time (LOOCV).", "score at 83%"),
        ("If the CV accuracy is 85%, our final model is fine.", "Say that"),
        ("Our final model cut the cross-validated MAE by $2.", "Say that"),
        (
            "We ran k-fold and kept a test set.\n\n# End\n\nOur final model errs by 7%.",
            "Say where",
        ),
        ("By CV, our model will be 84-86% accurate.", "accuracy at 84-86%"),
        ("By CV, our model will explain 40% of it and be off by 1.9 inches.", "Say that"),
        ("By CV on 2,300 records, our model will be 94% accurate.", "data sets of 2,300 rows"),
        (f"We had 2,300 records.\n\n{CLAIM}", "data sets of <n> rows"),
        ("The best candidate had a cross-validated accuracy of 97%.", "scored 97% in cross"),
    ],
)
def test_a_suggestion_has_the_right_figure_or_only_advice(text, words):
    assert words in scan_text(text)[-1].suggestion


BOTH = "We kept a test set.\n\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The test set gave 0.8.\n\nBy CV, our model will score 0.8 live.", "overclaim"),
        (f"We used k-fold. {BOTH}Our model will be `r cv_acc` accurate on new data.", "overclaim"),
        (f"CV accuracy was 91.25.\n\n{BOTH}It will be 91.25% accurate once live.", "overclaim"),
        ("We used k-fold. We then scored the test set. Our model gets 77% right.", "sound"),
        ("We used k-fold.\n\n# Plans\n\nThe final model will perform well.", "sound"),
        ("We used k-fold.\n\n# The final model is 77% accurate", "overclaim"),
        ("We used k-fold.\n\n# 5.2 Expected accuracy", "sound"),
        ("We used k-fold. The final model's accuracy of 77% is optimistic.", "sound"),
        ("We used k-fold. An accuracy of 77% is optimistic, which means little.", "sound"),
        ("We used k-fold.\n\n# What an accuracy of 77% means", "sound"),
        ("We used k-fold. The final model's accuracy will vary around 77%.", "sound"),
        ("We used k-fold. It took 2.5 hours. Users like the model. It generalises, as we will "
         "show in the final part.", "sound"),
    ],
)  # fmt: skip
def test_what_stands_around_a_claim_settles_it(text, expected):
    assert min(verdicts(text), default="sound") == expected


def test_a_table_of_cv_beside_live_scores_is_not_listed():
    table = "| Release | CV Acc | Live Acc |\n|---|---|---|\n| r3 | 81.2% | 79.6% |"
    assert verdicts(table) == ["sound"]


def test_a_claim_is_found_in_a_line_with_no_full_stops():
    assert verdicts("filler " * 5000 + CLAIM) == ["review"]


@given(prose | st.text(), st.integers(1, 5))
def test_blank_lines_above_only_move_the_findings(text, lines):
    moved = [(f.line - lines, f.sentence, f.verdict) for f in scan_text("\n" * lines + text)]
    assert moved == [(f.line, f.sentence, f.verdict) for f in scan_text(text)]


@pytest.mark.parametrize(
    ("code", "is_cv"),
    [
        ("path = 'a.csv'  # in this folder", False),
        ("from sklearn.manifold import TSNE", False),
        ("weekly = sales.resample('W').sum()", False),
        ("splits = KFold(10)", True),
        ("fit_resamples(flow, splits)", True),
    ],
)
def test_code_that_only_looks_like_cross_validation_is_no_evidence(tmp_path, code, is_cv):
    report = tmp_path / "report.md"
    report.write_text(f"```python\n{code}\n```\n\nOur model will be 94% accurate in production.\n")
    assert bool(scan_paths([str(report)]).findings) == is_cv


@pytest.mark.parametrize(
    "text",
    [
        "The baseline model will have an accuracy of 0.61 in production.",
        "Our model is production-ready, with 94% accuracy.",
        "Our model will be 140% more accurate in production.",
        "The model is live with cv_auc 0.94 and n_rows 300.",
    ],
)
def test_what_is_easily_misread_fails_no_build(text):
    assert "overclaim" not in verdicts(f"We ran 10-fold CV. {text}")


def test_a_suggestion_takes_no_metric_from_an_aside():
    text = "The CV score (0.86) says that, despite poor recall, it will do well on new data."
    assert not any("recall" in finding.suggestion for finding in scan_text(text))
