"""Split text into sentences, and those into tokens. A number is one token, even in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from cvtutor.claims.language.vocabulary import Role
from cvtutor.numerals import parse_cell

LONGEST = 1200  # characters; longer runs are cut, which keeps the analysis linear in size
NUMBER = "#"
CURRENCIES = frozenset("$£€¥₹")
COMPUTED = "`"  # inline R or Python, which stands for a figure


@dataclass(slots=True, eq=False)
class Term:
    """A word, mark or number. The lexicon then joins those of a phrase, and gives each its role."""

    word: str  # the first, in lower case, or NUMBER
    start: int
    end: int
    values: tuple[float, ...] = ()  # "1.200" has two readings
    share: bool = False  # a percentage or a fraction, held as a value from 0 to 1
    decimals: int = 0  # to which that value was written
    role: Role = "word"
    at: int = 0  # its position in the sentence
    denied: bool = False


Clause = list[Term]

_STOP = re.compile(
    r"(?<![.!?])[.!?]++[\"'”’)\]*_]*+(?=\s|$)|[。！？]"
    r"|(?=\n(?:[A-Z][\w -]{2,30}: |[☀-➿🌀-🫿]))"  # a line that opens with a label or an emoji
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|vs|cf|al|approx|ca|figs?|eqs?|tab|sec|resp|avg|est|acc|std|incl|dr|prof)"
    r"|\b(?-i:[A-Z]\.[A-Z]))$",
    re.IGNORECASE,
)
_INK = re.compile(r"\S")
_TOKEN = re.compile(
    r"""(?P<word>[^\W\d_]\w*(?:['’][^\W\d_]+)?)
      | (?P<number>\d{1,3}(?:[ \xa0\u2009\u202f'’]\d{3}){1,4}(?![\d.])
                  |\d{1,15}(?:[.,]\d{1,20}){0,4}
                  |(?<![\w.])\.\d{1,15})
      | (?P<computed>`(?:r|\{\w+\})\ [^`]+`)
      | [%,;:()=|—] | (?<=\s)[-–]{1,3}(?=\s)""",
    re.VERBOSE,
)
_CLITICS = {"ll": "will", "d": "would", "re": "are", "ve": "have", "m": "am", "s": "'s"}
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
_SCALES = {"hundred": 100, "thousand": 1000, "k": 1000, "million": 1_000_000}
_PERCENT = re.compile(r"(?:%|percent|per cent|pct) ")
_OUT_OF = re.compile(r"(?:[a-z]+ )?(?:out of|of every|in|of)(?: every)? # (?!fold)")
_ROUND_WHOLES = (3, 4, 5, 10, 20, 100, 1000)  # "9 in 10" is a share; "9 in 640" is two counts
_LONGEST_SHARE = len(("times", "out", "of", "every", "ten", "folds"))


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _STOP.finditer(text):
        if not _ABBREVIATION.search(text, max(0, stop.start() - 6), stop.start()):
            yield from _pieces(text, start, stop.end())
            start = stop.end()
    yield from _pieces(text, start, len(text))


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while ink := _INK.search(text, start, end):
        start, cut = ink.start(), end
        if end - start > LONGEST:
            middle, limit = start + LONGEST // 2, start + LONGEST
            gaps = (text.rfind(gap, middle, limit) for gap in "\n ")
            cut = next((gap for gap in gaps if gap >= 0), limit)
        yield start, cut
        start = cut


def tokenize(text: str) -> list[Term]:
    return _join_shares(_join_numbers(list(_split(text))))


def _split(text: str) -> Iterator[Term]:
    for found in _TOKEN.finditer(text):
        word, (start, end) = found[0].lower(), found.span()
        if word.isalpha():  # "2M" is a count, and "2m" a length
            word = "million" if found[0] == "M" else word
            yield Term(word, start, end)
        elif found.lastgroup == "number":
            yield _numeral(word, start, end)
        elif found.lastgroup == "computed":
            yield Term(COMPUTED, start, end, role="figure")
        else:
            yield from (Term(part, start, end) for part in _expand(word))


def _expand(word: str) -> list[str]:
    """Turn `it'll` into `it will`, `isn't` into `isnt`, and every dash into the same dash."""
    stem, _, clitic = word.replace("’", "'").partition("'")
    if clitic == "s" and stem in ("it", "that", "there", "what"):
        return [stem, "is"]
    if clitic in _CLITICS:
        return [stem, _CLITICS[clitic]]
    return ["—" if word[0] in "-–" else stem + clitic]


def _numeral(digits: str, start: int, end: int) -> Term:
    values, decimals = _readings(digits)
    word = NUMBER if values else digits  # such as the number of a version
    return Term(word, start, end, values, decimals=decimals)


@lru_cache(maxsize=4096)
def _readings(digits: str) -> tuple[tuple[float, ...], int]:
    """Return the possible values, and the decimals. The reading with a decimal point is first."""
    readings = (parse_cell(digits, mark) for mark in (".," if not digits.isdigit() else "."))
    values = tuple(value for value in readings if value is not None)
    is_count = not values or ("." not in digits and values[0].is_integer())
    return values, 0 if is_count else len(re.split("[.,]", digits)[-1])


def _join_numbers(tokens: list[Term]) -> list[Term]:
    """Join `twelve hundred`, `ninety-four` or `1.2 k` into one token."""
    joined: list[Term] = []
    for token in tokens:
        if token.word not in _SPELLED and token.word not in _SCALES:
            joined.append(token)
            continue
        last = joined[-1] if joined else token
        so_far = min(last.values, default=int(last.word in ("a", "one") and token.word != "k"))
        value = _SPELLED.get(token.word, 0)
        if token.word in _SCALES and so_far:
            below = so_far % 1000 if token.word == "hundred" else so_far
            value = round(so_far - below + below * _SCALES[token.word])
        elif last.values and so_far >= 20 and value and so_far % (10 if value < 10 else 100) == 0:
            value += round(so_far)
        else:
            is_number = token.word in _SPELLED and token.word != "one"
            joined.append(Term(NUMBER, token.start, token.end, (value,)) if is_number else token)
            continue
        joined[-1] = Term(NUMBER, last.start, token.end, (value,))
    return joined


def _join_shares(tokens: list[Term]) -> list[Term]:
    """Join `94 %` or `nine times in ten` into one token."""
    joined, resume = [], 0
    for at in [at for at, token in enumerate(tokens) if token.values]:
        part, following = tokens[at], tokens[at + 1 : at + 1 + _LONGEST_SHARE]
        words = "".join(f"{token.word} " for token in following)
        found = _PERCENT.match(words) or _OUT_OF.match(words)
        if not found or at < resume:
            continue
        last = following[found[0].count(" ") - 1]
        if not last.values or (last.values[0] in _ROUND_WHOLES and part.values < last.values):
            value = min(part.values) / (last.values[0] if last.values else 100)
            share = Term(NUMBER, part.start, last.end, (value,), True, part.decimals + 2)
            joined += [*tokens[resume:at], share]
            resume = at + found[0].count(" ") + 1
    return joined + tokens[resume:]
