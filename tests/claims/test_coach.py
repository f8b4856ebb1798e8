import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvtutor.claims import CRITERIA, reported_score, review, suggest
from cvtutor.errors import InputError
from tests.claims.labelled import labelled
from tests.claims.strategies import prose

ORIGINAL = "With a 10-fold CV accuracy of 0.94, our model will get 94% right once it is live."
GOOD = "Cross-validation estimates that the procedure scores {} on average over samples of {}."


def verdicts(rewrite, original=ORIGINAL, rows=1200):
    return {name: mark.verdict for name, mark in review(original, rows, rewrite).marks.items()}


def test_a_good_rewrite_meets_every_criterion_in_order():
    assert list(verdicts(GOOD.format("94%", "1,200")).items()) == [(c, "met") for c in CRITERIA]


@pytest.mark.parametrize(
    ("figure", "verdict"),
    [("0.94", "met"), ("94", "met"), ("94 percent", "met"), ("6% error", "met"), ("0.9", "unsure")]
    + [(changed, "missed") for changed in ("49%", "9.4%", "0.94%", "well")],
)
def test_the_figure_must_be_kept(figure, verdict):
    assert verdicts(GOOD.format(figure, 1200))["figure"] == verdict


@pytest.mark.parametrize(
    ("size", "verdict"),
    [(right, "met") for right in ("1200", "1.2k", "1,080 rows", "this size")]
    + [(wrong, "missed") for wrong in ("120 rows", "12,000", "any size")],
)
def test_the_size_must_be_right(size, verdict):
    assert verdicts(GOOD.format("94%", size))["size"] == verdict


@pytest.mark.parametrize(
    ("original", "verdict"),
    [
        (ORIGINAL, "met"),
        ("By CV on our 2019 archive, the model will get 94% right.", "met"),
        ("By CV on 12 sites with 40 features, the model will get 94% right.", "met"),
        ("By CV on 300 patients, the model will get 94% right.", "missed"),
    ],
)
def test_without_rows_the_size_comes_from_the_original_or_is_free(original, verdict):
    assert verdicts(GOOD.format("94%", "777 rows"), original, rows=None)["size"] == verdict


@pytest.mark.parametrize(
    ("rewrite", "verdict"),
    [
        ("The procedure scored 94%, averaged over the ten folds.", "unsure"),
        ("The procedure has an average precision of 94%.", "unsure"),
        ("On average the deployed model will score 94%.", "unsure"),
    ],
)
def test_other_averages_do_not_count(rewrite, verdict):
    assert verdicts(rewrite)["average"] == verdict


@pytest.mark.parametrize(
    ("rewrite", "verdict"),
    [
        ("Our model will probably score about 94%.", "missed"),
        ("The shipped model won't drop below 94%.", "missed"),
        ("We cannot say how the shipped model will do.", "met"),
        ("The shipped model scored 91% on a held-out set.", "met"),
        ("It got 91% on a held-out set, so the shipped model should get about 91%.", "unsure"),
        ("It got 94% on a held-out set, so the shipped model should get about 94%.", "missed"),
    ],
)
def test_promises_need_a_held_out_score_of_their_own(rewrite, verdict):
    assert verdicts(rewrite)["no_overclaim"] == verdict


@pytest.mark.parametrize(("old", "new"), [("94%", "94"), ("94", "94%")])
def test_a_percentage_may_lose_or_gain_its_sign(old, new):
    original = f"By CV, our model will have an accuracy of {old}."
    assert verdicts(GOOD.format(new, 1200), original)["figure"] == "met"


def test_with_no_figure_to_keep_the_coach_is_unsure():
    assert verdicts(GOOD.format("94%", 1200), "CV says it will do well.")["figure"] == "unsure"


def test_the_score_is_not_taken_for_the_size():
    assert verdicts("By CV the procedure averages an accuracy of 94.", rows=96)["size"] == "missed"


def test_a_verb_is_not_suggested_as_a_metric():
    assert "error at 6%" in suggest("By CV, our model will misread 6% of digits.")


def test_keywords_alone_do_not_pass():
    marks = verdicts("cross-validation, procedure, average, training samples, 1200, 94%")
    assert (marks["procedure"], marks["average"]) == ("unsure", "unsure")


@pytest.mark.parametrize(
    "rewrite",
    [
        "La validación cruzada estima que el procedimiento acierta un 94% en promedio.",
        "Ristiinvalidointi arvioi menetelmän tarkkuudeksi keskimäärin 94 % (CV).",
        "交叉验证估计准确率为94%。",
        "",
    ],
)
def test_unreadable_text_is_unsure(rewrite):
    assert set(verdicts(rewrite).values()) == {"unsure"}


@pytest.mark.parametrize(("rows", "rewrite"), [(0, "fine"), (10, "x" * 10_001)])
def test_bad_input_is_refused(rows, rewrite):
    with pytest.raises(InputError):
        review(ORIGINAL, rows, rewrite)


def test_the_suggestion_for_each_original_misses_nothing():
    for original, rows in {(row["original"], row["rows"]) for row in labelled("rewrites")[:100]}:
        assert "missed" not in verdicts(suggest(original, rows), original, rows).values(), original


def test_a_suggestion_keeps_what_is_known_and_leaves_blanks():
    suggestion = suggest("It will be off by an RMSE of 5.3 MPa (10-fold CV).")
    assert "RMSE at 5.3 MPa" in suggestion
    assert "<n> rows" in suggestion


@given(prose, st.none() | st.integers(1, 10**12), prose | st.text())
def test_any_text_gets_marks_that_fit_the_screen_and_quote_it(original, rows, rewrite):
    for name, mark in review(original, rows, rewrite).marks.items():
        assert mark.verdict != "missed" or mark.quotes or name in ("method", "size", "figure")
        assert mark.verdict in ("met", "missed", "unsure")
        assert 0 < len(mark.why) <= 60
        assert all(words in " ".join(rewrite.split()) for words in mark.quotes)
        assert mark.question.endswith("?")
        assert mark.hints[0].endswith("?")
        assert all(len(hint) <= 150 for hint in mark.hints)


@pytest.mark.parametrize(
    ("ending", "criterion"),
    [("94% error.", "figure"), ("94%, and ours is no exception.", "no_overclaim")],
)
def test_a_good_opening_does_not_excuse_the_ending(ending, criterion):
    original = "It scored 94% in CV, so it will read 94% of new digits correctly."
    rewrite = f"Cross-validation says that over samples of 300 the procedure averages {ending}"
    assert review(original, 300, rewrite).marks[criterion].verdict != "met"


@pytest.mark.parametrize(
    ("rewrite", "criterion"),
    [
        ("CV says 94%, so it will be fine.", "no_overclaim"),
        ("About 94%, probably.", "no_overclaim"),
        ("In 10-fold CV on 300 images, the mean for this way of training was 94%.", "average"),
    ],
)
def test_what_could_mean_two_things_is_not_passed(rewrite, criterion):
    original = "It scored 94% in cross-validation, so our model will read 94% of new digits."
    assert review(original, 300, rewrite).marks[criterion].verdict == "unsure"


@pytest.mark.parametrize(
    ("text", "score"),
    [
        (ORIGINAL, ("accuracy", 0.94, None)),
        ("The cross-validated ROC AUC on 1,200 patients is 0.81.", ("auc", 0.81, 1200)),
        ("It got 0.7 on the test set. Its CV RMSE is 5.3.", ("rmse", 5.3, None)),
        ("By CV, it has an AUC of 0.8 and a recall of 0.6.", (None, None, None)),
    ],
)
def test_a_reports_score_is_read_only_if_it_has_one(text, score):
    assert reported_score(text) == score


@pytest.mark.parametrize(
    ("words", "is_accepted"),
    [
        ("We did not test the final model.", True),
        ("We do not test the final model.", False),
        ("We did not have to test the final model.", False),
        ("We ran cross-validation, and the accuracy was 94%.", True),
        ("We ran cross-validation, and it was 94% accurate.", False),
        ("We ran cross-validation, and the accuracy will be 94%.", False),
    ],
)
def test_plain_statements_of_what_was_done_make_no_promise(words, is_accepted):
    marks = verdicts(f"{GOOD.format('94%', 1200)} {words}")
    assert (marks["no_overclaim"] == "met") == is_accepted
