"""The learner's own report, followed from their rewrite to a sentence about the fitted model."""

from cvtutor.answers.history import Answers
from cvtutor.answers.records import Calculation, Prediction, Report, Rewrite

REPORT_STEP, TEST_STEP = "own-report", "holdout-plan"
_UNTESTED = "We have not yet tested the fitted model on held-out rows."


def own_report(answers: Answers) -> Report | None:
    """Return the report that the learner chose last."""
    return answers.latest(Report, REPORT_STEP)


def calculation_for_report(answers: Answers, page: str) -> Calculation | None:
    """Return what a page of the test step worked out, unless that was for an earlier report."""
    report, saved = own_report(answers), answers.latest(Calculation, TEST_STEP, page)
    return None if saved and report and saved.recency < report.recency else saved


def held_out_score(answers: Answers) -> Calculation | None:
    """Return the score of the learner's predictions, if they still say that those are held out."""
    exists = answers.latest(Prediction, TEST_STEP, "exists")
    return calculation_for_report(answers, "score") if exists and exists.choice == "yes" else None


def first_part(answers: Answers) -> str:
    """Return the latest rewrite of the learner's report, or nothing."""
    report, rewrites = own_report(answers), answers.all(Rewrite, REPORT_STEP)
    return next((r.text for r in reversed(rewrites) if report and r.original == report.text), "")


def second_part(answers: Answers) -> str:
    """Return what the learner can say about the fitted model, or nothing."""
    exists = answers.latest(Prediction, TEST_STEP, "exists")
    plan, choice = calculation_for_report(answers, "plan"), exists and exists.choice
    if scored := held_out_score(answers):
        return scored.summary
    sentences = [_UNTESTED if choice in ("no", "used") else "", plan.summary if plan else ""]
    return " ".join(filter(None, sentences))


def finished_report(answers: Answers) -> str:
    """Return the rewrite and the sentence about the fitted model. Empty without a rewrite."""
    if not (first := first_part(answers)):
        return ""
    ends_a_sentence = first.rstrip("\"'”’)").endswith((".", "!", "?", "。"))
    return f"{first}{'' if ends_a_sentence else '.'} {second_part(answers)}".strip()
