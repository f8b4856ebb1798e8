"""A shallow parse of English, just deep enough to tell who is said to score what.

`tokens` splits the text, `lexicon` gives each phrase its role from the `vocabulary`, `senses` and
`nouns` settle the roles that depend on neighbours, and `clauses` finds what is denied.
"""

from cvtutor.claims.reading.clauses import mark_denials, split_clauses
from cvtutor.claims.reading.grammar import Sentence
from cvtutor.claims.reading.lexicon import terms_of
from cvtutor.claims.reading.nouns import settle_owner
from cvtutor.claims.reading.senses import SETTLERS
from cvtutor.claims.reading.sentences import sentence_spans

__all__ = ["parse", "parse_all"]


def parse(text: str) -> Sentence:
    """One sentence."""
    terms = terms_of(text)
    sentence = Sentence(text, terms, list(split_clauses(terms)), {term.role for term in terms})
    for term in terms:
        if settle := SETTLERS.get(term.role):
            settle(sentence, term)
    for term in sentence.every("procedure", "model", "models", "particular", "made"):
        settle_owner(sentence, term)
    for clause in sentence.clauses:
        mark_denials(clause)
    sentence.roles = {term.role for term in terms if not term.denied}
    return sentence


def parse_all(text: str) -> list[Sentence]:
    return [parse(text[start:end]) for start, end in sentence_spans(text)]
