"""Find the scores and the numbers of rows that a text gives."""

import math
import re
from collections.abc import Iterator, Sequence

from cvtutor.claims.language.grammar import METRICS, Sentence, first
from cvtutor.claims.language.tokens import Term
from cvtutor.claims.language.vocabulary import UNITS

Located = tuple[Sentence, Term]

_SMALLEST_SAMPLE = 15
_LABEL = len("learning_rate = ")  # characters before a number that may say it is no score
_YEARS = range(1990, 2060)
_NOT_ROWS = re.compile(
    r"(?:feature|predictor|variable|gene|time|tree|epoch|hour|minute|week|month|year|classe|column"
    r"|seed|run|fold|split|model|candidate|configuration|iteration|lab|team|repeat|setting)s?|later"
)
_MARGIN = re.compile(
    r"(?:±|\+/?-?|(?<![\d.])1 ?[-−–]|\b(?:sd|std|se|p|alpha|lambda|c|table|figure|top|target|gap"
    r"|section|chapter|question|step|version)"
    r"\W{0,3}|(?:_rate|_size|_df|_weight|subsample|gamma) ?=)\s*\$?$"
)
_NOT_A_LEVEL = re.compile(
    r" ?(?:improve|increase|gain|higher|lower|better|worse|more|less|drop|gap|(?<=\b1 )[-−–]|pp\b"
    r"|e[-+]?\d|\]|of (?:the |our )?(?:\w+ )?data)"
)
_SECTION = re.compile(r"[1-9]\d?\.\d\d?\.? [A-Z][a-z]")
_UNIT = "|".join(UNITS)
_RANGE = re.compile(r"[\d.%]+[-–][\d.%]+")
_WITH_UNITS = re.compile(
    rf"(?: ?(?:{_UNIT}|percentage points)\b(?: \d+(?= (?:{_UNIT})\b))?)*", re.I
)


def figures_in(sentence: Sentence) -> list[Term]:
    """Return the figures that may be scores, unlike "± 0.02", "alpha = 0.1" and "3% higher"."""
    return [
        term
        for term in sentence.every("figure")
        if sentence.after(term).role != "interval"
        and not _MARGIN.search(sentence.text[max(0, term.start - _LABEL) : term.start].lower())
        and not _NOT_A_LEVEL.match(sentence.text, term.end)
        and not (term.start == 0 and _SECTION.match(sentence.text))
    ]


def scores(sentences: Sequence[Sentence]) -> list[Located]:
    return [(sentence, term) for sentence in sentences for term in figures_in(sentence)]


def _follows_data(sentence: Sentence, number: Term) -> bool:
    link = sentence.before(number, "filler", "is", "the")
    return link.word in ("n", "on", "size") or sentence.before(link).role in ("samples", "made")


def sizes(sentences: Sequence[Sentence]) -> Iterator[Located]:
    """Yield the numbers that look like a count of training rows."""
    for sentence in sentences:
        for number in sentence.every("number"):
            noun = sentence.after(number)
            if number.values[0] < _SMALLEST_SAMPLE or _NOT_ROWS.fullmatch(noun.word):
                continue
            is_year = number.values[0] in _YEARS and sentence.quote(number).isdigit()
            is_set_apart = first([noun, sentence.introducer(number)], "held out", "new data")
            is_counted = noun.word.endswith("s") and noun.role in ("word", "samples", "audience")
            follows_data = _follows_data(sentence, number) and not (is_year and noun.word)
            if not is_set_apart and (is_counted or follows_data):
                yield sentence, number


def stated_rows(sentences: Sequence[Sentence]) -> int | None:
    """Return the first count of training rows that a text gives."""
    return next((round(term.values[0]) for _, term in sizes(sentences)), None)


def same_score(one: Term, other: Term) -> bool:
    """Tell whether two terms are one score. 0.94, 94% and 94 are the same, but 0.94% is not."""
    if other.share and not one.share:
        one, other = other, one
    readings = list(other.values)
    if one.share and not other.share:
        readings += [value / 100 for value in other.values if value > 1]
    return any(math.isclose(mine, theirs) for mine in one.values for theirs in readings)


def is_error(sentence: Sentence, figure: Term) -> bool | None:
    """Tell whether a figure counts failures. Return None if its clause does not say."""
    side = sentence.nearest(figure, *METRICS, "accurate")
    return None if not side or side.word.startswith("score") else side.role == "error"


def with_unit(sentence: Sentence, figure: Term) -> str:
    """Quote a figure with its unit or range: "$10.39", "84-86%", "5.3 MPa", "1 hour 45 minutes"."""
    ends = [end for end in (sentence.before(figure), sentence.after(figure)) if end.values]
    in_range = [end for end in ends if _RANGE.fullmatch(sentence.quote(figure, end))]
    last = max([figure, *in_range], key=lambda term: term.at)
    return sentence.quote(figure, *in_range) + unit_of(sentence, last)


def unit_of(sentence: Sentence, figure: Term) -> str:
    return unit[0] if (unit := _WITH_UNITS.match(sentence.text, figure.end)) else ""
