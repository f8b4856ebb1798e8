"""The lesson follows the learner's own report to its end."""

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from cvtutor.answers.records import Calculation, Report, Rewrite
from cvtutor.answers.store import Store
from cvtutor.calculators.holdout.plan import plan
from cvtutor.lesson import export
from cvtutor.lesson.finished_report import finished_report
from cvtutor.lesson.tutor import Tutor
from cvtutor.render.text import as_text
from tests.support.lesson import advance_to, place, settle

REPORT = "With a cross-validated AUC of 0.81, our model will reach 0.81 on new patients."
REWRITE = "Models trained this way on 1,200 patients average an AUC of 0.81 in cross-validation."


def write_report(text=REPORT):
    store, stamp = Store("ann"), {"step": "own-report", "private": True}
    store.save(Report(**stamp, page="paste", text=text, rows=1200))
    store.save(Rewrite(**stamp, page="write", original=text, text=REWRITE, criteria={}))


@pytest.fixture
def start():
    started = []

    def start(step):
        started.append(tutor := Tutor(Store("ann"), step))
        tutor.begin()
        return tutor

    yield start
    for tutor in started:
        tutor.close()


@pytest.fixture
def file(tmp_path, two_classes):
    y, a, b = two_classes
    path = tmp_path / "test.csv"
    pd.DataFrame({"ill": y, "new": a, "old": b, "who": "Zebediah"}).to_csv(path, index=False)
    return str(path)


def answer(tutor, *answers):
    """Give each answer. A number chooses an option."""
    for each in answers:
        tutor.submit({"choice": str(each)} if isinstance(each, int) else each)
        view = settle(tutor)
    return view


def values(view):
    return {field.name: field.value for field in view.body.ask.fields}


def words(view):
    return " ".join(as_text(view.body.blocks).split())


def test_the_reports_metric_figure_and_rows_carry_into_the_plan(start):
    write_report()
    tutor = start("holdout-plan")
    form = values(answer(tutor, 1, {}, 3, {}))
    assert form == {
        "metric": "auc",
        "score": "0.81",
        "margin": "0.05",
        "rows": "240",
        "positives": "",
    }
    assert "share" in answer(tutor, form).body.ask.question
    assert answer(tutor, {"positives": "most"}).error.field == "positives"
    rows = plan("auc", 0.81, positives=0.1, margin=0.05).rows
    assert f"need {rows - 240} more" in words(answer(tutor, {"positives": "10%"}))
    whole = (
        f"{REWRITE} We have not yet tested the fitted model on held-out rows. With {rows} held-out"
        " rows, we can measure the fitted model's AUC to within 0.05."
    )
    assert whole in words(answer(tutor, {}))
    tutor.close()
    assert whole in export.markdown(Store("ann").load())


def test_a_report_of_an_error_is_not_taken_for_an_error_rate(start):
    write_report("Cross-validation shows that our price model has an error of 7%.")
    tutor = start("holdout-plan")
    form = values(answer(tutor, 1, {}, 3, {}))
    assert (form["metric"], form["score"]) == ("", "0.07")
    assert {"error rate", "mae"} <= set(answer(tutor, form).body.ask.options)
    assert "error rate" in words(answer(tutor, 1))


def test_a_report_that_has_a_test_score_is_not_called_untested(start):
    write_report()
    tutor = start("holdout-plan")
    answer(tutor, 1, {}, 4, {})
    tutor.close()
    assert finished_report(Store("ann").load()) == REWRITE


def test_a_gini_is_planned_as_the_auc_that_it_stands_for(start):
    write_report("Our credit model has a cross-validated Gini of 0.62.")
    form = values(answer(start("holdout-plan"), 1, {}, 3, {}))
    assert (form["metric"], form["score"]) == ("auc", "0.81")


def test_empty_lines_get_past_a_question_about_the_filled_in_form(start):
    write_report()
    tutor = start("holdout-plan")
    form = values(answer(tutor, {}))
    answer(tutor, form, {}, form, {})
    assert place(tutor) == "holdout-plan.report"


def test_held_out_predictions_give_the_second_sentence(start, file, two_classes):
    write_report()
    tutor = start("holdout-plan")
    answer(tutor, 1, {}, 1, {}, {"file": file}, 1, 1, {})
    assert place(tutor) == "holdout-plan.report"
    tutor.close()
    auc = roc_auc_score(*two_classes[:2])
    assert finished_report(Store("ann").load()).startswith(
        f"{REWRITE} On 300 held-out rows, the fitted model has an AUC of {auc:.3f} (90% interval: "
    )
    assert "Zebediah" not in repr(Store("ann").load())
    write_report("Our other model has a cross-validated accuracy of 90%.")
    assert finished_report(Store("ann").load()) == REWRITE


def test_two_fitted_models_are_compared_and_an_error_returns_to_the_form(start, file):
    tutor = start("two-scores")
    view = answer(tutor, 2, {}, {"file": file, "metric": "rmse"}, 1, 3)
    assert "holds text" in str(view.error)
    assert values(view)["file"] == file
    view = answer(tutor, {"file": file, "target": "ill", "prediction": "old"})
    assert view.body.ask.options == ["new", "who"]
    assert "“new” is clearly better than “old”" in words(answer(tutor, 1))


def test_two_procedures_are_compared_on_the_learners_table(start):
    tutor = start("own-data")
    settle(tutor)
    answer(tutor, 2, 1)
    advance_to(tutor, "own-data.paragraph")
    tutor.close()
    tutor = start("two-scores")
    view = answer(tutor, 1, 1, 1)
    assert view.body.picture
    tutor.close()
    (saved,) = Store("ann").load().all(Calculation, "two-scores", "own")
    assert saved.fields == {"model": "linear", "rival": "tree"}
    assert saved.private
    assert saved.summary.startswith(view.body.blocks[-1].text)
