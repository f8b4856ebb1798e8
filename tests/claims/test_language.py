from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cvtutor.claims.language import parse
from cvtutor.claims.language.tokens import LONGEST, sentence_spans, tokenize
from tests.claims.strategies import prose


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.94", 0.94),
        (".94", 0.94),
        ("0,94", 0.94),
        ("94 %", 0.94),
        ("94 per cent", 0.94),
        ("ninety-four percent", 0.94),
        ("94 times out of 100", 0.94),
        ("nine in ten", 0.9),
        ("1,200", 1200),
        ("1.200", 1200),
        ("1 200", 1200),
        ("1.2k", 1200),
        ("twelve hundred", 1200),
        ("a thousand", 1000),
        ("one thousand two hundred", 1200),
        ("1,234.5", 1234.5),
    ],
)
def test_a_number_is_one_token_however_it_is_spelled(text, value):
    (token,) = tokenize(text)
    assert pytest.approx(value) in token.values
    assert (token.start, token.end) == (0, len(text))


@given(st.integers(1, 10**9), st.sampled_from(",. "))
def test_thousands_separators_do_not_change_a_count(count, separator):
    (token,) = tokenize(f"{count:,}".replace(",", separator))
    assert count in token.values


def test_abbreviations_and_decimals_do_not_end_a_sentence():
    text = "See Fig. 2, e.g. the 0.94 in it. Then stop! Done"
    assert [text[a:b] for a, b in sentence_spans(text)] == [
        "See Fig. 2, e.g. the 0.94 in it.",
        "Then stop!",
        "Done",
    ]


@given(prose | st.text(), st.sampled_from([1, 200]))
def test_sentences_lose_nothing_and_stay_short(text, copies):
    text *= copies
    spans = list(sentence_spans(text))
    assert all(0 < end - start <= LONGEST for start, end in spans)
    assert "".join("".join(text[a:b] for a, b in spans).split()) == "".join(text.split())


@given(prose | st.text())
def test_clauses_hold_every_term_in_order(text):
    sentence = parse(text)
    assert [term for clause in sentence.clauses for term in clause] == sentence.terms
    assert all(one.start <= other.start for one, other in pairwise(sentence.terms))


@pytest.mark.parametrize(
    ("text", "asserted"),
    [
        ("It scores the method, not the final model.", {"procedure"}),
        ("The final model, not the method, scores well.", {"fit"}),
        ("It does not score the final model, only the method.", {"procedure"}),
        ("The final model's accuracy is not 94%.", set()),
        ("The final model finds those who do not pay.", {"fit"}),
        ("Not only the final model scores well.", {"fit"}),
    ],
)
def test_a_negation_reaches_as_far_as_it_should(text, asserted):
    assert parse(text).roles & {"fit", "procedure"} == asserted
