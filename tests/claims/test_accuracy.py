"""The rules keep to their targets on the sets that they were built on."""

import pytest

from cvtutor.claims.passages import CUE
from cvtutor.claims.reading.lexicon import spellings
from cvtutor.claims.reading.vocabulary import PHRASES
from tests.claims.scoring import labelled, score_claims, score_rewrites


@pytest.mark.parametrize("name", ["starter", "development"])
def test_targets_are_met(name):
    rates = score_rewrites(labelled(f"rewrites-{name}")) + score_claims(labelled(f"claims-{name}"))
    assert [f"{rate.name}: {rate}" for rate in rates if not rate.meets_target] == []


def test_the_scanners_quick_filter_lets_every_name_for_cv_through():
    names = [" ".join(words) for role in ("cv", "cv?") for words in spellings(PHRASES[role])]
    assert [name for name in names if not CUE.search(name)] == []


def test_no_phrase_has_two_roles():
    roles = {}
    for role, phrases in PHRASES.items():
        for words in spellings(phrases):
            roles.setdefault(" ".join(words), set()).add(role)
    assert {phrase: found for phrase, found in roles.items() if len(found) > 1} == {}
