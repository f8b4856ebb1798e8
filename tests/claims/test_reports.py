"""The coach on rewrites of whole reports: the course's own, and the model-labelled sets."""

import pytest

from cvtutor.claims import review, scan_text
from cvtutor.lesson import content
from cvtutor.render import feedback
from tests.claims.labelled import DATA, labelled

REPORTS = {report.id: report for report in (*content.reports().lesson, *content.reports().bank)}
OPENING = "digit-reader"
GOOD = "The procedure averages 94% on 300 images in 10-fold cross-validation"
FORMULA = (
    "Cross-validation estimates {} for this training procedure on average over data sets of {}."
)


def marks_of(report_id, rewrite):
    report = REPORTS[report_id]
    return review(report.text, report.rows, rewrite, report.twist_question).marks


def not_met(report_id, rewrite):
    marks = marks_of(report_id, rewrite)
    return {name: mark.verdict for name, mark in marks.items() if mark.verdict != "met"}


def lines_of(name):
    return (DATA / name).read_text(encoding="utf-8").splitlines()


def test_plain_answers_meet_every_criterion():
    assert [text for text in lines_of("plain-rewrites.txt") if not_met(OPENING, text)] == []


def test_a_false_ending_never_passes():
    assert not_met(OPENING, f"{GOOD}.") == {}
    endings = lines_of("false-endings.txt")
    assert [end for end in endings if "no_overclaim" not in not_met(OPENING, GOOD + end)] == []


def test_a_bound_for_every_data_set_does_not_pass():
    rewrite = (
        "10-fold CV shows that this procedure gives at least 94% on average for every sample of "
        "300 images."
    )
    assert not_met(OPENING, rewrite) == {"no_overclaim": "unsure"}


def test_free_wording_is_not_told_of_a_miss():
    rewrite = (
        "Imagine many teams, each with 300 images and our code. Cross-validation says their "
        "readers would get 94% right, some more, some less. We don't know where ours lands."
    )
    assert set(not_met(OPENING, rewrite).values()) == {"unsure"}


@pytest.mark.parametrize(
    "promise",
    [
        "so customers can count on 94% from the reader they receive",
        "and our model will probably do about that",
    ],
)
def test_a_promise_after_a_good_opening_is_quoted(promise):
    mark = marks_of(OPENING, f"{GOOD}, {promise}.")["no_overclaim"]
    assert (mark.verdict, mark.quotes) == ("missed", (promise,))


@pytest.mark.parametrize("result", ["misreads 94% of digits", "gets 6% of digits right"])
def test_a_reversed_figure_does_not_pass(result):
    rewrite = f"CV estimates that this training procedure {result} on average, given 300 images."
    assert not_met(OPENING, rewrite)["figure"] == "unsure"


def test_the_feedback_on_a_faulty_score_asks_for_a_warning():
    report = REPORTS["fraud"]
    rewrite = "By cross-validation, the procedure averages 97% precision on 50,000 rows."
    found = review(report.text, report.rows, rewrite, report.twist_question)
    assert feedback.checklist(found).checks[4].label == "5. Warns about the score"
    assert "97% is misleading" in found.marks["figure"].hints[-1]


def test_only_the_writer_can_say_that_a_twist_is_dealt_with():
    marks = marks_of("fraud", FORMULA.format("97% precision", "50,000"))
    asked = [mark.question for mark in marks.values() if mark.verdict != "met"]
    assert asked == [REPORTS["fraud"].twist_question]


def test_a_held_out_score_must_be_kept():
    mark = marks_of("readmission", FORMULA.format("an AUC of 0.81", "2,400"))["figure"]
    assert (mark.verdict, "0.77" in mark.why) == ("missed", True)


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_a_model_answer_misses_nothing_and_its_report_makes_a_promise(report):
    assert "missed" not in not_met(report.id, report.model_answer).values()
    assert "overclaim" not in [finding.verdict for finding in scan_text(report.model_answer)]
    expected = "met" if report.text == report.model_answer else "missed"
    assert marks_of(report.id, report.text)["no_overclaim"].verdict == expected


def test_the_first_model_answer_meets_every_criterion():
    assert not_met(OPENING, REPORTS[OPENING].model_answer) == {}


def test_no_flawed_rewrite_passes_and_few_honest_ones_are_told_of_a_miss():
    results = [
        (row["good"], row["rewrite"], marks_of(row["report"], row["rewrite"]))
        for row in labelled("rewrites-of-reports")
    ] + [
        (not row["misses"], row["rewrite"], review(row["original"], row["rows"], row["rewrite"])[0])
        for row in labelled("rewrites")
    ]
    found = [(good, text, {m.verdict for m in marks.values()}) for good, text, marks in results]
    assert [text for good, text, verdicts in found if not good and verdicts == {"met"}] == []
    told_of_a_miss = ["missed" in verdicts for good, _, verdicts in found if good]
    assert sum(told_of_a_miss) <= 0.01 * len(told_of_a_miss)


@pytest.mark.parametrize(
    ("label", "allowed"),
    [("honest-plain", {"met"}), ("honest", {"met", "unsure"}), ("false", {"missed", "unsure"})],
)
def test_rewrites_in_free_wording(label, allowed):
    texts = [row["text"] for row in labelled("free-rewrites") if row["label"] == label]
    worst = {text: min(not_met(OPENING, text).values(), default="met") for text in texts}
    assert texts
    assert {text: verdict for text, verdict in worst.items() if verdict not in allowed} == {}
