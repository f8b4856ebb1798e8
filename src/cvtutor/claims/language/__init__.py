"""Parse English just deeply enough to tell who is said to score what.

The lexicon gives each phrase a role. This module then resolves the roles that depend on their
neighbours, splits the sentence into clauses, and marks the terms that a negation denies.
"""

from collections.abc import Iterator
from itertools import takewhile

from cvtutor.claims.language.grammar import METRICS, MODIFIERS, OWNERS, VERBS, Sentence, first
from cvtutor.claims.language.lexicon import terms_of
from cvtutor.claims.language.tokens import CURRENCIES, Clause, Term, sentence_spans
from cvtutor.claims.language.vocabulary import UNITS

_ABOUT_MODELS = (*OWNERS, *METRICS, "score", "perform", "accurate", "held out", "tuning", "mean")
_JOINTS = {"break", "so", "opener", "comma", "and"}
# What a denial or a doubt takes back from the earlier part of its clause.
_CLAIM = {"will", "expect", "new data", "deployed", "held out", "fit", "model", "it", "generalise"}


def parse(text: str) -> Sentence:
    """Parse one sentence."""
    terms = terms_of(text)
    sentence = Sentence(text, terms, roles={term.role for term in terms})
    for term in terms:
        if resolve := _RESOLVERS.get(term.role):
            resolve(sentence, term)
    sentence.clauses = list(_split_clauses(sentence))
    for clause in sentence.clauses:
        _mark_denials(clause)
    sentence.roles = {term.role for term in terms if not term.denied}
    return sentence


def parse_all(text: str) -> list[Sentence]:
    return [parse(text[start:end]) for start, end in sentence_spans(text)]


def _number(sentence: Sentence, number: Term) -> None:
    """Mark a share, a decimal, a sum of money or a metric's value as a figure, and not a count."""
    lead, noun = sentence.before(number, "filler", "is", "was", "will"), sentence.after(number)
    if lead.word in ("of", "at", ":", "to"):
        lead = sentence.before(lead, "comma")
    is_counted = noun.role in ("folds", "samples", "models", "cv", "cv?")
    named = sentence.after(noun) if noun.word in UNITS else noun
    is_value = lead.role in (*METRICS, "accurate") or named.role in METRICS
    is_money = sentence.text[number.start - 1 : number.start] in CURRENCIES
    if number.decimals or is_money or (is_value and not is_counted):
        number.role = "figure"
    elif noun.word == "samples":  # "95 samples" are only rows
        noun.role = "word"


def _bare_cv(sentence: Sentence, term: Term) -> None:
    """Read "CV" or "tenfold" as cross-validation, if the sentence is clearly about models."""
    is_likely = not sentence.roles.isdisjoint(_ABOUT_MODELS) and "not cv" not in sentence.roles
    if is_likely or sentence.after(term).role in (*METRICS, "proof"):
        term.role = "cv"


def _model(sentence: Sentence, noun: Term) -> None:
    """Tell "the final model" (one fit) from "a model trained this way" (models in general)."""
    opening = sentence.before(noun, *MODIFIERS)
    modifiers = sentence.terms[opening.at + 1 : noun.at]
    described = sentence.after(noun, "that", "person", "is", "was", "filler")
    is_any = opening.role == "a" and sentence.first("made", "alike", "procedure", "refit")
    if sentence.after(noun).role in OWNERS:  # "the forest model" is one thing
        noun.role = "word"
    elif is_any or first(modifiers, "mean", "alike"):
        noun.role = "models"
    elif first(modifiers, "particular", "deployed", "made") or described.role == "particular":
        noun.role = "fit"


def _made(sentence: Sentence, made: Term) -> None:
    """Read any plural that is "trained this way" as models."""
    noun = sentence.before(made)
    is_plural = noun.word.endswith("s") and noun.role in ("word", "metric")  # "risk scores"
    if is_plural and sentence.first("alike", "procedure"):
        noun.role = "models"


_RESOLVERS = {"number": _number, "cv?": _bare_cv, "model": _model, "made": _made}


def _split_clauses(sentence: Sentence) -> Iterator[Clause]:
    clause: Clause = []
    for term in sentence.terms:
        if term.role in _JOINTS and clause and _starts_clause(sentence, term, clause):
            yield clause
            clause = []
        clause.append(term)
    if clause:
        yield clause


def _starts_clause(sentence: Sentence, joint: Term, clause: Clause) -> bool:
    following = sentence.after(joint, "filler")
    if joint.word == ":":  # "Accuracy in production: 94%" is one clause
        return following.role not in ("figure", "number", *METRICS) or bool(first(clause, "not"))
    if joint.role == "so":  # and so is "it is therefore 94% accurate"
        return clause[-1].role not in ("is", "will", "person", "it", *OWNERS)
    if joint.word == "|":  # a row that is labelled in its first cell and has a value in its second
        return any(term.values for term in clause) or sentence.text.count("|") > 1
    if joint.role in ("break", "opener"):
        return True
    if joint.word == "and" and (clause[-1].word == "," or following.role in ("will", "not")):
        return True
    if joint.word == "," and clause[0].role == "opener" and first(clause, *VERBS):
        return following.role not in VERBS
    has_subject = following.role in ("the", "fit", "cv", "audience") or following.word == "that"
    verb = sentence.after(following, *MODIFIERS, *OWNERS, "error", "the", "person", "filler")
    is_pronoun = following.role in ("it", "person") or following.word == "which"
    is_limit = sentence.after(joint).word == "only"
    return is_pronoun or is_limit or (has_subject and verb.role in VERBS)


def _mark_denials(clause: Clause) -> None:
    """Deny the rest of a clause or aside after a negation, and the whole claim after a doubt."""
    for index, term in enumerate(clause):
        if term.role not in ("not", "without", "doubt", "retraction") or term.denied:
            continue
        before, after = clause[:index], clause[index + 1 :]
        if term.role in ("doubt", "retraction"):
            denied = [other for other in clause if other.role in _CLAIM]
        elif term.role == "without" or _opens_aside(term, before):
            denied = list(takewhile(lambda t: t.role != "comma" and t.word != "its", after))
        else:
            # "Its accuracy is not 94%", but not "it will find those who do not pay".
            negates_verb = first(before[-1:], "will") or not first(before[:-1], *VERBS)
            denied = after + [other for other in before if negates_verb and other.role in _CLAIM]
        for other in denied:
            other.denied = True


def _opens_aside(negation: Term, before: list[Term]) -> bool:
    """Recognise "the method, not the model, scores" and "unlike a test score, it is"."""
    contrast = negation.word in ("unlike", "rather", "instead")
    return contrast or first(before[-1:], "comma", "that", "and", "opener") is not None
