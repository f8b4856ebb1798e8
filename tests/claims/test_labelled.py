"""The verdict of `scan` on each claim is its label, or else the `known_miss` beside it."""

import pytest

from cvtutor.claims import scan_text
from cvtutor.claims.language.lexicon import spellings
from cvtutor.claims.language.vocabulary import PHRASES
from cvtutor.claims.scanner.statements import CV_CUE
from tests.claims.labelled import labelled


def worst_verdict(text):
    return min((finding.verdict for finding in scan_text(text)), default="sound")


def test_each_claim_gets_its_verdict():
    rows = labelled("claims")
    assert {row["text"]: worst_verdict(row["text"]) for row in rows} == {
        row["text"]: row.get("known_miss", row["label"]) for row in rows
    }


@pytest.mark.parametrize("row", labelled("sentences"), ids=lambda row: row["kind"])
def test_look_alikes_of_real_reports(row):
    allowed = ("sound", "review") if row["label"] == "sound" else ("overclaim", "review")
    assert worst_verdict(row["text"]) in allowed


@pytest.mark.parametrize("row", labelled("harmless"), ids=lambda row: row["kind"])
def test_harmless_sentences(row):
    allowed = ("sound",) if row["want"] == "silent" else ("sound", "review")
    assert worst_verdict(row["text"]) in allowed


def test_the_scanners_quick_filter_lets_every_name_for_cv_through():
    names = [" ".join(words) for role in ("cv", "cv?") for words in spellings(PHRASES[role])]
    assert [name for name in names if not CV_CUE.search(name)] == []


def test_no_phrase_has_two_roles():
    roles = {}
    for role, phrases in PHRASES.items():
        for words in spellings(phrases):
            roles.setdefault(" ".join(words), set()).add(role)
    assert {phrase: found for phrase, found in roles.items() if len(found) > 1} == {}
