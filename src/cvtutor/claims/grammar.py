"""A shallow parse of one sentence: its clauses, what they deny, and whom they are about."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from cvtutor.claims.lexicon import Term, terms_of
from cvtutor.claims.vocabulary import UNITS, Role

OWNERS: tuple[Role, ...] = ("procedure", "models", "model", "fit")
VERBS: tuple[Role, ...] = ("is", "was", "will", "score", "perform", "expect")
CURRENCY_SIGNS = ("$", "£", "€", "¥", "₹")

_MODIFIERS = {"word", "number", "made", "particular", "deployed", "mean", "metric", "tuning"}
_MODIFIERS |= {"model", "new data", "same", "refit", "alike", "cv", "cv?", "audience"}
_LINKS = {
    "to",
    "of",
    "at",
    "about",
    "around",
    "roughly",
    "approximately",
    "near",
    "by",
    "=",
    ":",
    "eur",
    "usd",
}
_MISSES_BY = {"off", "out", "be", "is", "to", "miss", "misses", "missing", "err"}
_SHIPPED = {
    "installed",
    "ship",
    "shipped",
    "deploy",
    "deployed",
    "released",
    "delivered",
    "pushed",
    "exported",
}
_OF_MODELLING: tuple[Role, ...] = ("metric", "score", "perform", "accurate", "held out")
_NOUNS: tuple[Role, ...] = ("word", "samples", "folds", "cv", "held out", *OWNERS)
_CONTRASTS = {"unlike", "rather", "instead"}
# What a denial or a doubt takes back from the part of its clause that came before it.
_CLAIM = {"will", "expect", "new data", "deployed", "held out", "fit", "model", "it", "same"}


def first(terms: Iterable[Term], *roles: Role) -> Term | None:
    """The first term in one of these roles that is not denied."""
    for term in terms:
        if term.role in roles and not term.denied:
            return term
    return None


@dataclass(slots=True)
class Sentence:
    text: str
    terms: list[Term]
    clauses: list[list[Term]]
    roles: set[Role]  # of the terms that are not denied

    def first(self, *roles: Role) -> Term | None:
        return None if self.roles.isdisjoint(roles) else first(self.terms, *roles)

    def every(self, *roles: Role) -> list[Term]:
        """The terms in these roles, denied or not."""
        return [term for term in self.terms if term.role in roles]

    def before(self, term: Term, reach: int) -> list[Term]:
        """Nearest first."""
        return self.terms[max(0, term.at - reach) : term.at][::-1]

    def after(self, term: Term, reach: int) -> list[Term]:
        return self.terms[term.at + 1 : term.at + 1 + reach]

    def clause_of(self, term: Term) -> list[Term]:
        return next(clause for clause in self.clauses if clause[-1].at >= term.at)

    def quote(self, *terms: Term) -> str:
        """The writer's words from the first of these terms to the last."""
        start, end = min(term.start for term in terms), max(term.end for term in terms)
        if self.text[start - 1 : start] in CURRENCY_SIGNS:
            start -= 1
        return " ".join(self.text[start:end].split())

    def introducer(self, noun: Term) -> Term | None:
        """The word before a noun's phrase: "with" in "with our usual training pipeline"."""
        for term in self.before(noun, 6):
            if term.role not in _MODIFIERS and term.role not in ("the", "a"):
                return term
        return None


def parse(text: str) -> Sentence:
    terms = terms_of(text)
    sentence = Sentence(text, terms, list(_clauses(terms)), set())
    _settle_numbers(sentence)
    _settle_cv(sentence)
    _settle_nouns(sentence)
    _settle_samples(sentence)
    _settle_adjectives(sentence)
    for clause in sentence.clauses:
        _mark_denials(clause)
    sentence.roles = {term.role for term in terms if not term.denied}
    return sentence


def _clauses(terms: list[Term]) -> Iterator[list[Term]]:
    clause: list[Term] = []
    for term in terms:
        if clause and _starts_clause(term, clause, terms):
            yield clause
            clause = []
        clause.append(term)
    if clause:
        yield clause


def _starts_clause(term: Term, clause: list[Term], terms: list[Term]) -> bool:
    if term.role not in ("comma", "and"):
        if term.word == ":" and first(terms[term.at + 1 : term.at + 2], "number"):
            return False  # "Accuracy in production: 94%"
        adverb = clause[-1].role in ("is", "will")  # "it is therefore 94% accurate"
        return term.role == "opener" or (term.role == "break" and not (adverb and term.word != ":"))
    following = terms[term.at + 1 : term.at + 9]
    if term.word not in (",", "and") or not following:
        return False
    if following[0].role in ("it", "person") or following[0].word == "which":
        return True
    if term.role == "and" and (clause[-1].word == "," or following[0].role in ("will", "not")):
        return True
    subject_roles = ("the", "fit", "word") if term.word == "," else ("the", "fit")
    has_subject = following[0].role in subject_roles or following[0].word == "that"
    return has_subject and _reaches_verb(following)


def _reaches_verb(terms: list[Term]) -> bool:
    found = first(terms, *VERBS, "comma", "break")
    return found is not None and found.role in VERBS


def _settle_numbers(sentence: Sentence) -> None:
    """A number is a figure if it is a share, a decimal, a sum of money or a metric's value."""
    for term in sentence.every("number"):
        value = term.values[0]
        is_money = sentence.text[term.start - 1 : term.start] in CURRENCY_SIGNS
        if term.share or is_money or not value.is_integer() or _measures(sentence, term):
            term.role = "figure"


def _measures(sentence: Sentence, number: Term) -> bool:
    """True of the 12 in "an RMSE of about 12", "off by 12" and "12 RMSE"."""
    following = sentence.after(number, 1)
    if first(following, "folds", "samples", "models", "cv", "cv?"):
        return False
    for term in sentence.before(number, 4):
        if term.role in ("metric", "accurate") or (
            term.role == "perform" and term.word in _MISSES_BY
        ):
            return True
        if term.role not in ("filler", "is", "was", "will") and term.word not in _LINKS:
            break
    unit = following and following[0].word in UNITS
    return first(sentence.after(number, 2 if unit else 1), "metric") is not None


def _settle_cv(sentence: Sentence) -> None:
    """Decide whether a bare "CV", "tenfold" or "folds" means cross-validation."""
    doubtful = sentence.every("cv?", "folds")
    if not doubtful:
        return
    scored = first(sentence.terms, *_OF_MODELLING, *OWNERS) is not None
    rival = first(sentence.terms, "not cv") is not None
    for term in doubtful:
        lead, following = sentence.before(term, 3), sentence.after(term, 2)
        if term.role == "folds":
            counted = first(lead, "over", "number", "mean") or first(lead[:1], "the")
            counted = counted or first(following[:1], "metric")
            means_cv = term.word.startswith("fold") and counted and scored
        elif term.word == "oof":
            means_cv = not first(following[:1], "comma", "the", "person", "it", "that") and scored
        elif term.word == "cv":
            score = first(following, "figure")
            speaks = (
                first(following, "metric")
                or (lead and lead[0].word in ("in", "on") and first(lead, "figure"))
                or first(following[:1], "proof", "mean")
            )
            speaks = speaks or (
                score if score and 0.6 < score.values[0] < 1 and not rival else None
            )
            means_cv = speaks or (scored and not rival and not _is_variation(lead, following))
        else:
            means_cv = scored and _names_an_evaluation(lead, following)
        if means_cv:
            term.role = "cv"


def _is_variation(lead: list[Term], following: list[Term]) -> bool:
    """True of "(CV = 4%)" and "a CV of 0.12": a coefficient of variation is small."""
    value = first(following, "figure", "number")
    if not value or first(lead, "metric"):
        return False
    link = following[0].word
    return link in ("above", "below", "under") or (link in ("=", "of") and value.values[0] < 0.5)


def _names_an_evaluation(lead: list[Term], following: list[Term]) -> bool:
    """True of "our five-fold experiments" and "(10-fold)"; false of "cut latency tenfold"."""
    if first(following[:1], "metric", "mean", "figure", "proof") or any(
        term.word.startswith(("valid", "test", "evalu", "resampl")) for term in following[:1]
    ):
        return True
    if any(term.word in ("increased", "cut", "reduced", "improved", "grew") for term in lead):
        return False
    opens_phrase = not lead or lead[0].role in ("the", "comma", "preposition", "break", "figure")
    return opens_phrase or lead[0].word in ("stratified", "repeated", "nested", "grouped")


def _settle_nouns(sentence: Sentence) -> None:
    """Decide from its modifiers whether a noun names one fit, or the procedure and its models."""
    for term in sentence.every("procedure", "model", "models"):
        following = sentence.after(term, 5)
        modifiers, determiner = _phrase_before(sentence, term)
        if term.role == "model" and _modifies_a_noun(following):
            term.role = "word"
        elif _is_particular(term, modifiers, following) and determiner != "a":
            term.role = "fit" if term.role != "models" or determiner == "the" else "models"
        elif term.role == "model" and _is_generic(modifiers, determiner, following):
            term.role = "models"
    for term in sentence.every("particular"):
        lead, following = sentence.before(term, 2), sentence.after(term, 3)
        is_attribute = first(lead[:1], "the") and first(following[:1], "word")
        is_done_by_us = first(lead[:1], "person") and first(lead[1:], "word", "that")
        if (is_attribute or is_done_by_us) and term.word in _SHIPPED:
            term.role = "particular" if first(following, *OWNERS) else "fit"  # "the thing we ship"
    for term in sentence.every("made"):
        lead = sentence.before(term, 1)
        unknown_plural = lead and lead[0].role == "word" and lead[0].word.endswith("s")
        if unknown_plural and first(sentence.after(term, 4), "alike", "procedure"):
            lead[0].role = "models"


def _phrase_before(sentence: Sentence, noun: Term) -> tuple[list[Term], Role | None]:
    modifiers: list[Term] = []
    for term in sentence.before(noun, 5):
        if term.role not in _MODIFIERS:
            return modifiers, term.role
        modifiers.append(term)
    return modifiers, None


def _modifies_a_noun(following: list[Term]) -> bool:
    """True of "scorecard" in "the scorecard development process"."""
    if first(following[:1], *OWNERS):
        return True
    bridge = following and following[0].word.endswith(("ing", "ment", "ion", "ery"))
    return bool(bridge and following[0].word != "using" and first(following[1:2], "procedure"))


def _is_particular(noun: Term, modifiers: list[Term], following: list[Term]) -> bool:
    """True of "the final model", "the fitted pipeline" and "the classifier that we shipped"."""
    if noun.role == "procedure":
        fitted = any(term.word in ("fitted", "trained", "saved") for term in modifiers[:1])
        return fitted or any(term.word in _SHIPPED for term in modifiers[:2] + following[:3])
    if first(modifiers, "particular", "deployed", "made"):
        return not first(modifiers, "mean", "alike")
    for term in following:
        if term.role in ("particular", "deployed"):
            return not first(following[: term.at - noun.at], "is") or term.role == "particular"
        if term.role == "made" and noun.role == "model":  # "the one we trained"
            return first(following[: term.at - noun.at], "person") is not None
        if term.role not in (
            "that",
            "person",
            "preposition",
            "the",
            "word",
            "filler",
            "comma",
            "is",
        ):
            break
    return False


def _is_generic(modifiers: list[Term], determiner: Role | None, following: list[Term]) -> bool:
    """True of "a model trained this way", "the typical fit" and "each its own model"."""
    if first(modifiers, "mean", "alike", "refit"):
        return determiner != "the" or not first(modifiers, "refit")
    return determiner == "a" and first(following, "made", "alike", "procedure") is not None


def _settle_samples(sentence: Sentence) -> None:
    """Any "portfolios of 6,700" are samples, and "95 samples" are only rows."""
    for term in sentence.every("number", "this size"):
        lead, following = sentence.before(term, 3), sentence.after(term, 1)
        if term.role == "number" and following and following[0].word == "samples":
            following[0].role = "word"
        for link, noun in pairwise(lead):
            if link.word == "of" and noun.role == "word" and noun.word.endswith("s"):
                noun.role = "samples"


def _settle_adjectives(sentence: Sentence) -> None:
    """Before a plain noun, as in "the same folds" or "the new model", these say nothing."""
    for term in sentence.every("new data"):
        following = sentence.after(term, 1)
        if first(following, *OWNERS) or any(t.word.startswith("feature") for t in following):
            term.role = "word"
    for term in sentence.every("doubt"):
        if term.word.startswith("un") and first(sentence.before(term, 1), "preposition"):
            term.role = "new data"
    for term in sentence.every("same"):
        if sentence.quote(term).lower() in ("same", "similar", "identical", "too"):
            following = sentence.after(term, 2)
            if first(following[:1], *_NOUNS) and not first(following, "metric", "figure"):
                term.role = "word"


def _mark_denials(clause: list[Term]) -> None:
    """A negation covers the rest of its clause, or of its aside. A doubt covers all of it."""
    if clause[0].word == "how" and not first(clause, "figure", "proof", "cv"):
        clause[0].role = "doubt"  # "How it does in the field is for a trial to settle"
    for index, term in enumerate(clause):
        if term.denied or term.role not in ("not", "without", "doubt", "wrong"):
            continue
        before, after = clause[:index], clause[index + 1 :]
        in_aside = first(before[-2:], "comma", "that", "and") or term.word in _CONTRASTS
        if term.role == "without":
            after = after[:4]
        if in_aside or term.role == "without":
            after = list(takewhile(lambda later: later.role != "comma", after))
        if term.role in ("doubt", "wrong") or (not in_aside and _negates_verb(term, before)):
            after += [earlier for earlier in before if earlier.role in _CLAIM]
        for covered in after:
            covered.denied |= term.role in ("not", "without") or covered.role in _CLAIM


def _negates_verb(negation: Term, before: list[Term]) -> bool:
    """True of "its accuracy is not 94%"; false of "it will find those who do not pay"."""
    if first(before[-1:], "is", "was", "will"):
        return not first(before[:-1], *VERBS) or before[-1].role == "will"
    return negation.word.endswith(("nt", "cannot")) and not first(before, *VERBS)
