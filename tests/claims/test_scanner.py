import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvtutor.claims import scan_text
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
        ("carry-over", "CV accuracy was 79%, so 79% when it runs."),
    ],
)
def test_each_rule_names_itself(rule, text):
    assert [finding.rule for finding in scan_text(text)] == [rule]


def test_a_wrapped_sentence_is_one_finding_on_its_first_line():
    (finding,) = scan_text("Title\n\nWe begin.\nThen more. " + CLAIM.replace(" in ", "\r\nin "))
    assert (finding.line, finding.place, finding.sentence) == (4, "line 4", CLAIM)
    assert "accuracy at 94%" in finding.suggestion


def test_a_claim_without_a_figure_is_quoted_with_its_evidence():
    text = "Cross-validation gave an AUC of 0.9. The shipped model will do just as well."
    (finding,) = scan_text(text)
    assert (finding.verdict, finding.sentence) == ("overclaim", text)
    assert "AUC at 0.9" in finding.suggestion


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("CV accuracy was 0.94.\n\nThe model will be 94% accurate once live.", ["overclaim"]),
        ("CV accuracy was 0.94.\n\nThe other model will be 70% accurate once live.", ["sound"]),
        ("# Cross-validation\n\nThe model will be 70% accurate once live.", ["overclaim"]),
        ("CV accuracy was 0.94. It got 91% on the test set, and will get 91% live.", ["sound"]),
        ("We tuned the depth by CV. The released model gets 91% right.", ["sound"]),
        (f"{CLAIM} That was wrong.", ["sound"]),
    ],
)
def test_a_claim_counts_only_if_it_rests_on_cross_validation(text, expected):
    assert verdicts(text) == expected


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


def test_a_claim_is_found_in_a_line_with_no_full_stops():
    assert verdicts("filler " * 5000 + CLAIM) == ["overclaim"]


@given(prose | st.text(), st.integers(1, 5))
def test_blank_lines_above_only_move_the_findings(text, lines):
    moved = [(f.line - lines, f.sentence, f.verdict) for f in scan_text("\n" * lines + text)]
    assert moved == [(f.line, f.sentence, f.verdict) for f in scan_text(text)]
