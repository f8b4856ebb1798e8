"""Words, punctuation and numbers. A number is one token, however it is spelled."""

import re
from dataclasses import dataclass

from cvtutor.claims.reading.vocabulary import Role

NUMBER = "#"


@dataclass(slots=True, eq=False)
class Term:
    """A word, mark or number. The lexicon then joins those of a phrase, and gives each its role."""

    word: str  # the first, in lower case, or NUMBER
    start: int
    end: int
    values: tuple[float, ...] = ()  # "1.200" has two readings
    share: bool = False  # a percentage or a fraction, held as a value from 0 to 1
    role: Role = "word"
    at: int = 0  # its position in the sentence
    denied: bool = False


_TOKEN = re.compile(
    r"""(?P<word>[^\W\d_]\w*(?:['’][^\W\d_]+)?)
      | (?P<number>\d{1,3}(?:[ \xa0\u2009\u202f'’]\d{3}){1,4}(?!\d)
                  |\d{1,15}(?:[.,]\d{1,15}){0,4}
                  |(?<![\w.])\.\d{1,15})
      | [%,;:()?=|—"“”] | (?<=\s)[-–]{1,3}(?=\s)""",
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\D\d{3})+")
_PUNCTUATION = {"“": '"', "”": '"', "-": "—", "--": "—", "---": "—", "–": "—"}
_CLITICS = {"ll": "will", "d": "would", "re": "are", "ve": "have", "m": "am", "s": "'s"}
_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: value for value, word in enumerate(_UNITS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
_SCALES = {"hundred": 100, "thousand": 1000, "k": 1000, "grand": 1000, "million": 1_000_000}
_PARTS = {"third": 3, "thirds": 3, "quarter": 4, "quarters": 4, "fifth": 5, "fifths": 5}
_PERCENT = (["%"], ["percent"], ["per", "cent"], ["pct"])
_OUT_OF = (["out", "of", "every"], ["out", "of"], ["of", "every"], ["in", "every"], ["in"])
_DIGITS = _UNITS.split()[:10]
_STARTS_A_NUMBER = {NUMBER, "a", "point", *_SPELLED}
_LONGEST_NUMBER = 12  # tokens


def tokenize(text: str) -> list[Term]:
    return _join_shares(_join_numbers(_split(text)))


def _split(text: str) -> list[Term]:
    tokens = []
    for found in _TOKEN.finditer(text):
        word, (start, end) = found[0].lower(), found.span()
        if word.isalpha() or word == ",":
            tokens.append(Term(word, start, end))
        elif found.lastgroup == "number":
            tokens.append(Term(NUMBER, start, end, _readings(word)))
        else:
            tokens += [Term(part, start, end) for part in _expand(word)]
    return tokens


def _expand(word: str) -> list[str]:
    """`it'll` is `it will`, `isn't` is `isnt`, and every dash is the same dash."""
    stem, _, clitic = word.replace("’", "'").partition("'")
    if clitic == "s" and stem in ("it", "that", "there", "what"):
        return [stem, "is"]
    if clitic in _CLITICS:
        return [stem, _CLITICS[clitic]]
    return [_PUNCTUATION.get(word, stem + clitic)]


def _readings(digits: str) -> tuple[float, ...]:
    """The likelier reading comes first: `1,200` is a count, and `1.200` a decimal."""
    groups = re.split(r"\D", digits)
    if len(groups) == 1:
        return (float(digits),)
    decimal = float("".join(groups[:-1]) + "." + groups[-1])
    if not _THOUSANDS.fullmatch(digits):
        return (decimal,)
    whole = float("".join(groups))
    return (decimal, whole) if digits.count(".") == 1 else (whole, decimal)


def _join_numbers(tokens: list[Term]) -> list[Term]:
    """Join `twelve hundred` or `1.2 k` into one token."""
    joined, resume = [], 0
    for at in [at for at, token in enumerate(tokens) if token.word in _STARTS_A_NUMBER]:
        if at >= resume:
            number, length = _number(tokens[at : at + _LONGEST_NUMBER])
            joined += [*tokens[resume:at], number]
            resume = at + length
    return joined + tokens[resume:]


def _number(tokens: list[Term]) -> tuple[Term, int]:
    """The number that these tokens start with, if any, and how many of them it takes."""
    first, words = tokens[0], [token.word for token in tokens] + [""] * 2
    if first.values:
        scale = _SCALES.get(words[1])
        if not scale:
            return first, 1
        values, length = (min(first.values) * scale,), 2
    else:
        value, length = _spelled(words)
        if not length:
            return first, 1
        values = (float(value),)
    return Term(NUMBER, first.start, tokens[length - 1].end, values), length


def _spelled(words: list[str]) -> tuple[float, int]:
    """`eighty three`, `a thousand`, `twelve hundred and five`, `point nine four`."""
    total = group = at = 0
    if words[0] == "a" and words[1] in _SCALES and words[1] != "k":
        group = at = 1
    while True:
        word = words[at]
        if word in _SPELLED and _extends(group, _SPELLED[word]):
            group += _SPELLED[word]
        elif word == "hundred" and group:
            group *= 100
        elif word in _SCALES and group and word != "k":
            total, group = total + group * _SCALES[word], 0
        elif not (word == "and" and words[at - 1] in _SCALES and words[at + 1] in _SPELLED):
            break
        at += 1
    digits = ""
    while words[at] == "point" and words[at + 1 + len(digits)] in _DIGITS:
        digits += str(_SPELLED[words[at + 1 + len(digits)]])
    if digits:
        return float(f"{total + group}.{digits}"), at + 1 + len(digits)
    is_pronoun = words[0] == "one" and at == 1 and words[1] not in ("in", "percent", *_PARTS)
    return total + group, 0 if is_pronoun else at


def _extends(group: int, value: int) -> bool:
    return group % 100 == 0 or (group % 10 == 0 and group % 100 >= 20 and value < 10)


def _join_shares(tokens: list[Term]) -> list[Term]:
    """Join `94 %` or `nine in ten` into one token."""
    joined, resume = [], 0
    for at in [at for at, token in enumerate(tokens) if token.values]:
        part = tokens[at]
        whole, length = _denominator(part.values[0], tokens[at + 1 : at + 7])
        if length and at >= resume:
            value, end = min(part.values) / whole, tokens[at + length].end
            joined += [*tokens[resume:at], Term(NUMBER, part.start, end, (value,), share=True)]
            resume = at + length + 1
    return joined + tokens[resume:]


def _denominator(part: float, following: list[Term]) -> tuple[float, int]:
    """100 for `percent`, 4 for `quarters`, 10 for `times out of ten`; and the tokens it takes."""
    words = [token.word for token in following]
    for percent in _PERCENT:
        if words[: len(percent)] == percent:
            return 100, len(percent)
    if words and words[0] in _PARTS and part < _PARTS[words[0]]:
        return _PARTS[words[0]], 1
    if NUMBER in words and part.is_integer():
        at = words.index(NUMBER)
        whole = following[at].values[0]
        linked = words[:at] in _OUT_OF or (
            words[1:at] in (_OUT_OF if words[0] in ("times", "cases") else _OUT_OF[:-1])
        )
        linked = linked or (words[:at] == ["of"] and whole in (10, 100, 1000))
        if linked and part < whole <= 1000 and not words[-1].startswith("fold"):
            return whole, at + 1
    return 1, 0
