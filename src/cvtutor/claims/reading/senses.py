"""Words whose role depends on their neighbours: a number, "CV", "tenfold", "new", "same"."""

from collections.abc import Callable, Mapping
from itertools import pairwise

from cvtutor.claims.reading.grammar import OWNERS, Sentence, first
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import CURRENCY_SIGNS, UNITS, Role, words

_BEFORE_A_VALUE = words(
    "of at to by = : about around roughly approximately near eur usd statistic value rate"
)
_MISSES_BY = words("off out be is are stay land fall to miss misses missing err")
_MULTIPLIES = words("increased cut reduced improved grew rose fell")
_RUNS_FOLDS = words("stratified repeated nested grouped ran did used")
_SHORTFALLS = words("worse below short lower under more fewer")
_EVALUATES = ("valid", "test", "evalu", "resampl", "result", "said", "gave", "told")
_SHARED_THINGS = words("data distribution population seed split time order slow small few large")


def _settle_number(sentence: Sentence, number: Term) -> None:
    """A figure is a share, a decimal, a sum of money or a metric's value. The rest are counts."""
    is_money = sentence.text[number.start - 1 : number.start] in CURRENCY_SIGNS
    is_fraction = number.share or not number.values[0].is_integer()
    if is_money or is_fraction or _is_a_metrics_value(sentence, number):
        number.role = "figure"
        return
    for noun in sentence.after(number, 1):
        if noun.word == "samples":  # "95 samples" are only rows
            noun.role = "word"
    _settle_size(sentence, number)


def _is_a_metrics_value(sentence: Sentence, number: Term) -> bool:
    """True of the 12 in "an RMSE of about 12", "off by 12" and "12 minutes RMSE"."""
    following = sentence.after(number, 2)
    if first(following[:1], "folds", "samples", "models", "cv", "cv?"):
        return False
    for term in sentence.before(number, 4):
        if term.role in ("metric", "accurate") or (
            term.role == "perform" and term.word in _MISSES_BY
        ):
            return True
        if term.role not in ("filler", "is", "was", "will") and term.word not in _BEFORE_A_VALUE:
            break
    has_unit = following and following[0].word in UNITS
    return first(following[: 2 if has_unit else 1], "metric") is not None


def _settle_size(sentence: Sentence, size: Term) -> None:
    """Whatever comes in a size is a sample: "portfolios of 6,700", "herds of this size"."""
    for link, noun in pairwise(sentence.before(size, 3)):
        if link.word == "of" and noun.role == "word" and noun.word.endswith("s"):
            noun.role = "samples"


def _settle_cv(sentence: Sentence, term: Term) -> None:
    """Whether a bare "CV", "OOF" or "tenfold" means cross-validation."""
    lead, following = sentence.before(term, 3), sentence.after(term, 2)
    if term.word == "cv":
        means_cv = _is_a_score(lead, following) or (
            _is_about_models(sentence) and not _is_something_else(sentence, lead, following)
        )
        has_rival = "not cv" in sentence.roles and not first(following, "metric")
        means_cv = means_cv and not has_rival
    elif term.word == "oof":
        is_a_groan = first(following[:1], "comma", "the", "person", "it", "that")
        means_cv = not is_a_groan and _is_about_models(sentence)
    else:
        means_cv = _names_an_evaluation(lead, following) and _is_about_models(sentence)
    if means_cv:
        term.role = "cv"


def _is_about_models(sentence: Sentence) -> bool:
    signs: tuple[Role, ...] = (
        "metric",
        "score",
        "perform",
        "accurate",
        "held out",
        "tuning",
        "mean",
    )
    return not sentence.roles.isdisjoint(signs + OWNERS)


def _is_a_score(lead: list[Term], following: list[Term]) -> bool:
    """True of "CV accuracy", "CV says", "0.8 in CV" and "CV is 0.81"."""
    if first(following, "metric") or first(following[:1], "proof", "mean"):
        return True
    if lead and lead[0].word in ("in", "on") and first(lead, "figure"):
        return True
    return any(0.6 < term.values[0] < 1 for term in following if term.values)


def _is_something_else(sentence: Sentence, lead: list[Term], following: list[Term]) -> bool:
    """True of "(CV = 4%)", "a CV above 1" and "the CV of the wait times"."""
    if not following or first(lead, "metric"):
        return False
    if first(lead[:1], "a") and first(following[:1], "word"):  # "a CV joint"
        return "metric" not in sentence.roles and "accurate" not in sentence.roles
    link, value = following[0].word, following[-1].values
    if not value:
        is_subject = link in ("of", "for") and not first(lead, "cv", "cv?", "preposition")
        return is_subject and "metric" not in sentence.roles
    return link in ("above", "below", "under") or (link in ("=", "of") and value[0] < 0.5)


def _names_an_evaluation(lead: list[Term], following: list[Term]) -> bool:
    """True of "our five-fold experiments" and "(10-fold)"; false of "cut latency tenfold"."""
    for noun in following[:1]:
        evaluates = noun.word.startswith(_EVALUATES)
        if evaluates or noun.role in ("metric", "mean", "proof") or noun.values:
            return True
    if any(term.word in _MULTIPLIES for term in lead):
        return False
    opens_phrase = not lead or lead[0].role in ("the", "comma", "preposition", "break", "figure")
    return opens_phrase or lead[0].word in _RUNS_FOLDS


def _settle_folds(sentence: Sentence, term: Term) -> None:
    """Cross-validation in "over ten folds" and "fold scores", but not in "the protein folds"."""
    lead = sentence.before(term, 3)
    counted = first(lead, "over", "number", "mean") or any(
        other.word in ("each", "every", "per", "all") for other in lead[:1]
    )
    cited = (
        term.word == "folds"
        and first(lead[:1], "the")
        and not first(sentence.after(term, 1), "preposition")
    )
    scored = first(sentence.after(term, 2), "metric")
    is_relevant = _is_about_models(sentence) or any(other.share for other in sentence.terms)
    if term.word.startswith("fold") and (counted or cited or scored) and is_relevant:
        term.role = "cv"


def _settle_new(sentence: Sentence, term: Term) -> None:
    """Neither "the new model" nor "new features" is new data."""
    for noun in sentence.after(term, 1):
        if noun.role in OWNERS or noun.word.startswith("feature"):
            term.role = "word"


def _settle_doubt(sentence: Sentence, term: Term) -> None:
    """A doubt in "it is untested", but new data in "for untested compounds"."""
    leads_noun = first(sentence.before(term, 1), "preposition", "the", "perform", "word")
    if (
        term.word.startswith("un")
        and leads_noun
        and first(sentence.after(term, 1), "word", "samples", "audience")
    ):
        term.role = "new data"


def _settle_same(sentence: Sentence, term: Term) -> None:
    """A score is carried over by "the same accuracy", not by "the same folds" or "too slow"."""
    following = sentence.after(term, 2)
    if sentence.quote(term).lower() not in (
        "same",
        "similar",
        "identical",
        "too",
        "equivalent",
        "comparable",
    ):
        return
    for noun in following[:1]:
        is_plain = noun.word in _SHARED_THINGS or (noun.role == "word" and noun.word[-1] == "s")
        is_noun = is_plain or noun.role in ("samples", "folds", "cv", "held out", *OWNERS)
        if is_noun and not first(following, "metric"):
            term.role = "word"


def _settle_not(sentence: Sentence, term: Term) -> None:
    """A "no-show" denies nothing. "No reason why it would not" and "won't do worse" promise."""
    following = sentence.after(term, 16)
    if sentence.text.startswith("-", term.end):
        term.role = "word"
    elif shortfall := _shortfall_ruled_out(sentence, term):
        term.role, shortfall.role = "will", "same"
    elif following and following[0].word in ("reason", "sign", "grounds", "expect"):
        for second in following:
            if second.role in ("not", "doubt") or second.word in ("different", "worse"):
                term.role, second.role = "expect", "same"


def _shortfall_ruled_out(sentence: Sentence, negation: Term) -> Term | None:
    lead = sentence.before(negation, 2)
    is_modal = negation.word in ("wont", "cant", "cannot") or first(lead[:1], "will")
    if not is_modal or any(term.word in ("we", "i") or term.role == "cv" for term in lead):
        return None
    for term in sentence.after(negation, 6):
        if term.role in ("not", "that", "will", "proof", "expect", "comma", "break", "opener"):
            break
        if _SHORTFALLS.intersection(sentence.quote(term).lower().split()):
            return term
    return None


def _settle_tuning(sentence: Sentence, term: Term) -> None:
    """In "the chosen model", nothing says what cross-validation was used for."""
    if first(sentence.before(term, 1), "the") and first(sentence.after(term, 2), *OWNERS):
        term.role = "word"


def _settle_will(sentence: Sentence, term: Term) -> None:
    if term.at and sentence.quote(term) == "May":
        term.role = "word"


SETTLERS: Mapping[Role, Callable[[Sentence, Term], None]] = {
    "number": _settle_number,
    "this size": _settle_size,
    "cv?": _settle_cv,
    "folds": _settle_folds,
    "new data": _settle_new,
    "doubt": _settle_doubt,
    "same": _settle_same,
    "not": _settle_not,
    "will": _settle_will,
    "tuning": _settle_tuning,
}
