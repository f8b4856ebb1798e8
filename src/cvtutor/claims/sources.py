"""Find where figures came from: cross-validation, held-out rows, or the training rows."""

import re
from bisect import bisect
from collections import defaultdict

from cvtutor.claims.language.figures import figures_in
from cvtutor.claims.language.grammar import Sentence, first
from cvtutor.claims.language.tokens import COMPUTED, Clause, Term
from cvtutor.claims.language.vocabulary import Role

Source = Role  # "cv", "held out" or "in sample"

_IN_CODE: dict[Source, re.Pattern[str]] = {
    "cv": re.compile(
        r"cross.?val|(?<!mani)(?<!scaf)fold(?!er)|(?<![a-z])(?:repeated|loo)?cv(?![a-z2])"
        r"|searchcv|shufflesplit|resampl(?:ing|es)|best_score|mean_test_score"
    ),
    "held out": re.compile(r"(?<![a-z])(?:test(?:ing)?|val(?:id\w*)?|hold.?out|oob)(?![a-z])"),
    "in sample": re.compile(r"train(?:ing)?[ _](?:set )?(?:acc|score|err|r2|rmse|mae)"),
}
_PRINTED = re.compile(r"(?<![\w.])\d{0,9}\.\d+")
_PRINTED_SCORE = re.compile(r"acc|score|err|auc|f1|r2|rsq|[mr]se|mae|precision|recall|mean|kappa")
_SHORT_OUTPUT = 200  # characters; a longer one with no metric's name is data, not scores

Entry = tuple[Source, bool]  # and whether it is named beside the figure, or only above it


def source_in_code(text: str) -> Source | None:
    lowered = text.lower()
    return next((source for source, cue in _IN_CODE.items() if cue.search(lowered)), None)


def sources_in(clause: Clause) -> list[Term]:
    """Return the terms that name a source. A test score that is only expected does not count."""
    found, is_forecast = [], False
    if clause[0].word in ("like", "similar"):  # "Like the CV score, this one is high"
        return []
    for term in clause:
        if term.role in ("will", "expect", "proof", "opener", "comma", "was"):
            is_forecast = term.role in ("will", "expect")
        elif term.role in _IN_CODE and not term.denied and (term.role == "cv" or not is_forecast):
            found.append(term)
    return found


def named_source(sentence: Sentence, figure: Term) -> Source | None:
    """Return the nearest source in the figure's clause, or else in a clause with no figure."""
    if figure.word == COMPUTED and (source := source_in_code(sentence.quote(figure))):
        return source
    if sentence.roles.isdisjoint(_IN_CODE):
        return None
    named = sources_in(sentence.clause_of(figure))
    cited = [clause for clause in sentence.clauses if not named and sources_in(clause)]
    if not any(first(clause, "figure", "tuning") for clause in cited):
        named = named or [term for clause in cited for term in sources_in(clause)]
    nearest = min(named, key=lambda term: abs(term.at - figure.at), default=None)
    return nearest.role if nearest else None


class Ledger:
    """Every figure in a document, with its source, to be looked up at any rounding."""

    def __init__(self) -> None:
        self.latest: Source | None = None  # the source that the document named last
        self.sources: set[Source] = set()  # all that it names
        self.entries: dict[Entry, list[float]] = defaultdict(list)
        self._is_sorted = False

    def read_code(self, text: str) -> None:
        is_scores = len(text) <= _SHORT_OUTPUT or _PRINTED_SCORE.search(text.lower())
        names_a_source = source_in_code(text)
        for line in text.splitlines() if names_a_source else [text]:
            self._name(here := names_a_source and source_in_code(line))
            if is_scores and self.latest:
                for number in _PRINTED.findall(line):
                    self.entries[self.latest, bool(here)].append(float(number))

    def read_sentence(self, sentence: Sentence, heading: Sentence | None) -> None:
        for clause in sentence.clauses if sentence.first(*_IN_CODE) else ():
            for term in sources_in(clause):
                self._name(term.role)
        above = heading and not sentence.first("will", "expect") and first(heading.terms, *_IN_CODE)
        for figure in (term for term in figures_in(sentence) if term.values):
            if source := named_source(sentence, figure):
                self.entries[source, True].append(figure.values[0])
            elif above:
                self.entries[above.role, False].append(figure.values[0])

    def _name(self, source: Source | None) -> None:
        if source:
            self.latest = source
            self.sources.add(source)

    def like(self, figure: Term) -> set[Source]:
        """Return the sources of the same figure as a share or a percentage, or of 1 minus it."""
        for value in [*figure.values[:1], *(1 - v for v in figure.values[:1] if v < 1)]:
            found = self._at(value, figure.decimals)
            if figure.share or value < 1:
                found = found | self._at(100 * value, figure.decimals - 2)
            if found:
                return {s for s, is_named in found if is_named} or {source for source, _ in found}
        return set()

    def _at(self, value: float, decimals: int) -> set[Entry]:
        if not self._is_sorted:  # nothing is looked up until the whole document has been read
            self.entries = {entry: sorted(amounts) for entry, amounts in self.entries.items()}
            self._is_sorted = True
        found = set()
        for entry, amounts in self.entries.items():
            at = bisect(amounts, value)
            nearest = amounts[max(at - 1, 0) : at + 1]
            if round(value, decimals) in (round(amount, decimals) for amount in nearest):
                found.add(entry)
        return found
