"""The forms that each trap takes in real tables, and clean tables that resemble them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor, NearestNeighbors

from cvtutor.evaluation import default_model
from cvtutor.evaluation.checks import Problem, run_checks
from cvtutor.evaluation.checks.gap_codes import codes_in
from cvtutor.evaluation.checks.trials import MOST_ROWS

ROWS = 360


def checked(table, y, hidden=(), model=None, sizes=None, **known):
    """Run the checks with the default model, or with a regressor. It never sees `hidden`."""
    y = np.asarray(y)
    classes = 0 if y.dtype.kind == "f" else y.max() + 1

    def fit(x, rows):
        if sizes is not None:
            sizes.append(len(rows))
        predict = model.fit(x, y[rows]).predict if model else None
        predict = predict or default_model.fit_frame(x, y[rows], classes)

        def evaluate(x, rows):
            guess = predict(x)
            each = guess.argmax(axis=1) == y[rows] if classes else (guess - y[rows]) ** 2
            return np.array([each.sum(), len(rows)]), guess

        return evaluate

    features, target = table.drop(columns=list(hidden)), pd.Series(y, name="y")
    return run_checks(
        Problem(
            table, target, bool(classes), features, fit, lambda t: t[0] / t[1], not classes, **known
        )
    )


def asked(report):
    return [(question.trap, *question.columns) for question in report.questions]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def table(rng):
    return pd.DataFrame(rng.normal(50, 10, (ROWS, 4)).round(1), columns=list("abcd"))


@pytest.fixture
def y(table, rng):
    return (table.a + rng.normal(0, 10, ROWS)).to_numpy()


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer])
def test_easy_problems_draw_no_question(load):
    report = checked(*load(return_X_y=True, as_frame=True))
    assert report.influential
    assert not report.questions


def test_the_columns_that_matter_are_named(table, y):
    assert checked(table, y).influential == ("a",)
    assert checked(table, y - 1.5 * table.c).influential == ("c", "a")


def test_leaks(table, y, rng):
    is_high = (y > 55).astype(int)
    amount = is_high * rng.integers(20, 500, ROWS)
    assert asked(checked(table.assign(score=y), is_high)) == [("leak", "score")]
    assert asked(checked(table.assign(paid=amount, again=-y), is_high)) == [
        ("leak", "paid", "again")
    ]
    assert asked(checked(table.assign(band=pd.cut(y, 4).astype(str)), y)) == [("leak", "band")]
    assert asked(checked(table, (table.a + table.b + table.d) / 3)) == [("leak", "a", "b", "d")]
    assert asked(checked(table, (table.a * table.b).round(2))) == [("leak", "a", "b")]
    with_a_fee = table.a + table.b + rng.integers(3, size=ROWS)
    assert asked(checked(table, with_a_fee)) == [("leak", "a", "b")]
    assert not asked(checked(table, with_a_fee + 2 * table.a))
    total = table.a * table.b
    assert asked(checked(table.assign(tax=total / 20), total)) == [
        ("leak", "tax"),
        ("leak", "a", "b"),
    ]
    assert not asked(checked(table.assign(score=y), is_high, kept=frozenset({"score"})))


@pytest.mark.parametrize("alike", ["targets", "errors", "nothing"])
def test_subjects_that_leave_the_score_unchanged(alike, table, rng):
    who = np.arange(ROWS) // 12
    own, noise = rng.normal(size=30)[who], rng.normal(size=ROWS)
    noise = {"targets": own + noise, "errors": np.exp(own) * noise, "nothing": noise}[alike]
    report = checked(table.assign(patient=who), table.a + 10 * noise, ["patient"])
    assert not report.questions
    assert report.subjects == ("" if alike == "nothing" else "patient")


def subjects(rng, who):
    """Rows of one subject are alike, and the target is noise that differs between subjects."""
    x = rng.normal(size=(who.max() + 1, 4))[who] + rng.normal(0, 0.05, (len(who), 4))
    y = rng.normal(size=who.max() + 1)[who] + rng.normal(0, 0.3, len(who))
    return pd.DataFrame(x, columns=list("abcd")), y


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("V1", lambda who: who),
        ("PatientNo", lambda who: who * 7919 % 1000),
        ("town", lambda who: [f"place {n}" for n in who]),
        ("file", lambda who: [f"rec_S{n:02}_{row}.wav" for row, n in enumerate(who)]),
    ],
)
@pytest.mark.parametrize("uneven", [False, True])
def test_subjects(name, label, uneven, rng):
    who = rng.integers(60, size=ROWS) if uneven else np.arange(ROWS) // 6
    table, y = subjects(rng, who)
    table[name], model = label(who), KNeighborsRegressor(2)
    assert asked(checked(table, y, [name], model)) == [("subjects", name)]
    assert not asked(checked(table, y, [name], model, units=who))


def test_a_questions_scores_are_those_of_scikit_learn(rng):
    who = np.arange(3000) // 10
    (table, y), model = subjects(rng, who), KNeighborsRegressor(2)
    (question,) = checked(table.assign(subject=who), y, ["subject"], model).questions
    expected = [
        -cross_val_score(model, table, y, cv=list(splits), scoring="neg_mean_squared_error").mean()
        for splits in (
            KFold(3, shuffle=True, random_state=0).split(y),
            GroupKFold(3).split(y, y, who),
        )
    ]
    assert [score for _, score in question.scores] == pytest.approx(expected, rel=0.2)


def test_a_panel_with_few_subjects(table, y):
    country, year = np.divmod(np.arange(ROWS), 90)
    panel = table.assign(place=[f"place {n}" for n in country], year=1930 + year)
    assert asked(checked(panel, y + 20 * country)) == [("subjects", "place")]


def test_an_ordinary_category_is_not_a_subject(table, y, rng):
    family = rng.integers(1, 5, ROWS)
    age = rng.integers(20, 60, ROWS)
    assert not asked(checked(table.assign(Family=family, age=age), y + 20 * (family == 3) + age))


DATES = pd.date_range("2019-01-01", periods=ROWS, freq="3D")


@pytest.mark.parametrize(
    "columns",
    [
        {"sold": DATES.strftime("%d/%m/%Y")},
        {"stamp": DATES.strftime("%Y%m%d").astype(int)},
        {"Year": DATES.year, "Month": DATES.strftime("%b")},
        {"year": 2000 + np.arange(ROWS) // 30},
        {"t": np.arange(ROWS)},
    ],
)
def test_time_order(columns, table, y):
    dated, drifting = table.assign(**columns), y + np.arange(ROWS) / 6
    assert asked(checked(dated, drifting, columns)) == [("time", *columns)]
    assert not asked(checked(dated, y, columns))
    assert not asked(checked(dated, drifting, columns, settled=frozenset({"time"})))


def test_time_order_without_a_column(table, y, rng):
    (question,) = checked(table.set_index(DATES), y + np.arange(ROWS) / 6).questions
    assert question.answers[0].values == ("index",)
    walks = pd.DataFrame(rng.normal(size=(ROWS, 5)).cumsum(axis=0), columns=list("abcdy"))
    (question,) = checked(walks[list("abcd")], walks.y, model=KNeighborsRegressor()).questions
    assert question.answers[0].values == ("rows",)


def smote(rng, rare, count):
    neighbours = NearestNeighbors(n_neighbors=5).fit(rare).kneighbors(return_distance=False)
    start = rng.integers(len(rare), size=count)
    end = neighbours[start, rng.integers(5, size=count)]
    return rare[start] + rng.random((count, 1)) * (rare[end] - rare[start])


@pytest.mark.parametrize("how", ["exact", "truncated", "copied", "none"])
def test_oversampling(how, rng):
    real = rng.normal(0, 300, (ROWS, 6)).round()
    made = {
        "exact": smote(rng, real[:60], 240),
        "truncated": smote(rng, real[:60], 240).astype(int),
        "copied": real[rng.integers(60, size=240)],
        "none": rng.normal(0, 300, (240, 6)).round(),
    }[how]
    y = np.repeat([1, 0, 1], [60, 300, 240])
    report = checked(pd.DataFrame(np.vstack([real, made])), y)
    assert asked(report) == [("oversampling",)] * (how != "none")


@pytest.mark.parametrize("code", [-200, -999, 9999, -1])
def test_a_code_for_a_gap(code, table, rng):
    y = (table.a + rng.normal(0, 4, ROWS)).to_numpy()
    coded = table.mask(rng.random(table.shape) < 0.1, code)
    (question,) = checked(coded, y).questions
    assert (question.columns, question.answers[0].values) == (tuple("abcd"), (str(code),))
    assert asked(checked(table, np.where(np.arange(ROWS) % 15, y, code))) == [("missing", "y")]
    assert not asked(checked(table.assign(d=coded.d), y))  # the model has no use for 'd'


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([1, 2, 3, 4, 5, -7, -8, -9], [-9, -8, -7]),
        ([1, 2, 3, 98, 99], [99, 98]),
        (range(100), []),
        (range(-3, 9), []),
        ([0, 200, 210, 220, 230, 240], []),
    ],
)
def test_which_values_look_like_codes(values, codes):
    assert codes_in(np.repeat(np.array(values, float), 5)) == codes


def test_several_traps_come_together_within_fifteen_fits_of_a_sample(rng):
    who = np.arange(30_000) // 100
    x, y = subjects(rng, who)
    y = y + np.arange(len(y)) % 100 / 20
    table = x.assign(site=who.astype(str), year=1920 + np.arange(len(y)) % 100, again=y + 5)
    sizes = []
    y = np.where(rng.random(len(y)) < 0.03, -999, y)
    report = checked(table, y, ["year"], sizes=sizes)
    assert asked(report) == [
        ("missing", "y"),
        ("leak", "again"),
        ("subjects", "site"),
        ("time", "year"),
    ]
    assert report.fits == len(sizes) == 15
    assert max(sizes) < MOST_ROWS
