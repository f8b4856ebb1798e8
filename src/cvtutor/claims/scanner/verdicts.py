"""The rules of `scan`: the verdict on one statement, and the advice that goes with it."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cvtutor.claims.language.figures import figures_in, same_score, with_unit
from cvtutor.claims.language.grammar import METRICS, RESULTS, Sentence, first, is_erring
from cvtutor.claims.language.tokens import Term
from cvtutor.claims.promises import Promise, is_setting, promises_in
from cvtutor.claims.scanner.statements import Statement
from cvtutor.claims.sources import Ledger, named_source, sources_in

OVERCLAIM, REVIEW, NO_RULE = "overclaim", "review", "sound"  # as the JSON spells them

_LONGEST_PLAIN = 300  # characters: about twice a long sentence of ordinary prose
_TELLING_DECIMALS = 3  # two figures seldom agree to this many decimals by chance
_QUOTATION_OR_LOG = re.compile(r'["“]|_[a-z]+[= ]\d')
_CREDIT = "Say that models trained this way get the score on average, or use held-out rows."


class Rule(NamedTuple):
    why: str
    advice: str = _CREDIT
    rewrite: str = "{estimate}"  # suggested when the sentence gives the figure


RULES = {
    "promise": Rule("A cross-validated score is promised for one fitted model."),
    "new-data": Rule("A cross-validated score is given as one model's score on new data."),
    "fit-score": Rule("One fitted model is given a score that other models earned."),
    "generalises": Rule("Cross-validation is said to show how the fitted model generalises."),
    "untraced": Rule(
        "One fitted model is given a score that may come from cross-validation.",
        "Say where the score comes from.",
        "If the score is cross-validated: {estimate}",
    ),
    "tuned": Rule(
        "The best of several cross-validated scores is optimistic.",
        "Say so, or measure the score again with nested cross-validation or on held-out rows.",
        "The best of the candidates scored {figure} in cross-validation, which is optimistic.",
    ),
    "cv-score": Rule("A cross-validated score is mentioned, and no rule applies.", ""),
}


class Judgement(NamedTuple):
    name: str
    rule: str
    figure: Term | None = None  # the cross-validated figure, if there is no doubt which it is
    cited: Statement | None = None  # where that figure stands, if it is in another statement


def verdict_on(said: Statement, ledger: Ledger) -> Judgement | None:
    """Return the worst verdict on a statement, or None if it is not about a CV score."""
    sentence = said.sentence
    is_asserted = not (said.is_retracted or sentence.first("retraction") or "?" in sentence.text)
    if is_asserted and "cv" in ledger.sources:
        traces = {figure: _is_from_cv(said, figure, ledger) for figure in figures_in(sentence)}
        if found := [*_by_grammar(said, traces)] or [*_by_keywords(said, traces)]:
            return min(found, key=lambda verdict: verdict.name != OVERCLAIM)
    is_mention = sentence.every("cv") and sentence.every(*RESULTS, "compare", "best", "tuning")
    return Judgement(NO_RULE, "cv-score") if is_mention else None


def _is_from_cv(said: Statement, figure: Term, ledger: Ledger) -> bool | None:
    """Look for a source beside the figure, elsewhere, and then nearby. None means "perhaps"."""
    if source := named_source(said.sentence, figure):
        return source == "cv"
    is_only_cv, is_coarse = "held out" not in ledger.sources, figure.decimals < _TELLING_DECIMALS
    sources = ledger.like(figure)
    if sources == {"cv"}:
        return is_only_cv or said.rests_on_cv or not is_coarse or None
    if sources:
        return None if is_coarse and ("cv" in sources or said.rests_on_cv) else False
    if said.latest and said.latest != "cv":
        return False if said.names_nearby(said.latest) or not figure.values else None
    is_alone = is_only_cv and (not figure.values or not ledger.entries)
    return (is_alone and said.latest == "cv" and not said.names_nearby("tuning")) or None


def _by_grammar(said: Statement, traces: dict[Term, bool | None]) -> Iterator[Judgement]:
    """Judge what is said explicitly about one fitted model. Only this can be an overclaim."""
    sentence = said.sentence
    for promise in promises_in(sentence, [said.previous.sentence] if said.previous else []):
        is_plain = _is_plain(sentence) and False not in traces.values()
        figures = [term for term in promise.clause if term in traces and not term.denied]
        is_result = first(promise.clause, *RESULTS[1:], "expect", "deployed", "new data", "fit")
        if not figures:
            yield from _promise_in_words(said, promise, is_plain)
        elif any(map(traces.get, figures)) and is_result:
            if is_plain and promise.is_firm and _is_of_one_fit(said, promise, figures):
                yield Judgement(OVERCLAIM, promise.rule, _only(sentence, figures))
            elif promise.is_firm or promise.rule != "fit-score":
                yield Judgement(REVIEW, promise.rule, _plain_score(sentence))


def _is_plain(sentence: Sentence) -> bool:
    """Tell whether a sentence is short, and has no denial, comparison, test, quotation or log."""
    is_complex = sentence.every("not", "doubt", "generalise", "compare", "best")
    is_copied = len(sentence.text) > _LONGEST_PLAIN or _QUOTATION_OR_LOG.search(sentence.text)
    return not (is_complex or is_copied or _names_a_test(sentence))


def _names_a_test(sentence: Sentence) -> bool:
    return any(t.role == "held out" or t.word == "test" for t in sentence.terms if not t.denied)


def _is_of_one_fit(said: Statement, promise: Promise, figures: list[Term]) -> bool:
    """Tell a claim about one fitted model from a careless report of a score, or of a curve."""
    sentence, has = said.sentence, partial(first, promise.clause)
    if promise.rule == "fit-score":
        cv = sentence.first("cv")
        return bool(has("fit") or (cv and not is_setting(sentence, cv)))
    if promise.rule == "new-data":  # "new houses" may be a kind of house
        has_subject = promise.owner or all(term.word != "new" for term in promise.clause)
        return bool(_only(sentence, figures) and (has_subject or said.passage.kind == "row"))
    return bool(has("fit", *METRICS, "accurate", "perform", "same", "deployed"))


def _promise_in_words(said: Statement, promise: Promise, is_plain: bool) -> Iterator[Judgement]:
    """Judge a promise that has no figure of its own, such as "it will do just as well"."""
    has = partial(first, promise.clause)
    if first(sources_in(promise.clause), "held out") or has("compare") or not said.rests_on_cv:
        return
    previous = said.previous if said.previous and said.previous.passage is said.passage else None
    for cited in filter(None, (said, previous)) if promise.is_firm else ():
        if any(named_source(cited.sentence, f) == "cv" for f in figures_in(cited.sentence)):
            name = OVERCLAIM if is_plain and has("same") and promise.rule == "promise" else REVIEW
            yield Judgement(name, promise.rule, _plain_score(cited.sentence), cited)
            return
    if has("new data", "deployed", "fit") and has(*RESULTS) and promise.rule != "fit-score":
        yield Judgement(REVIEW, "generalises")


def _by_keywords(said: Statement, traces: dict[Term, bool | None]) -> Iterator[Judgement]:
    """Judge a sentence by its words alone, which works even if its grammar was misread."""
    sentence, has = said.sentence, said.sentence.first
    is_careful = has("doubt") or _names_a_test(sentence) or "nested" in sentence.text.lower()
    if said.passage.kind in ("heading", "row") or is_careful:
        return
    figures = [f for f, is_cv in traces.items() if is_cv is not False and not f.denied]
    is_certain, is_score = any(map(traces.get, figures)), has(*METRICS, "accurate")
    score = _plain_score(sentence) if is_score else None
    is_named = any(named_source(sentence, figure) for figure in figures)
    if figures and is_score and has("best") and (is_certain or said.rests_on_cv):
        yield Judgement(REVIEW, "tuned", score if is_certain else None)
    elif figures and _draws_a_conclusion(sentence, is_named):
        if is_named:
            yield Judgement(REVIEW, "fit-score", score)
        elif not has("cv") and not any(t.word in ("should", "must") for t in sentence.terms):
            yield Judgement(REVIEW, "untraced", score)
    is_outlook = has("new data", "deployed", "fit") and not has("best", "compare")
    is_vouched = has("proof", "gauge", "expect") and has("model", "models", "fit", "expect")
    is_general = has("generalise") and has("cv", "proof", "will")
    if said.rests_on_cv and (is_general or (is_outlook and is_vouched and has(*RESULTS, "gauge"))):
        yield Judgement(REVIEW, "generalises", score if is_named else None)


def _draws_a_conclusion(sentence: Sentence, is_named: bool) -> bool:
    """Tell whether a sentence does more with a score than report it, or credit the procedure."""
    has = sentence.first
    is_of_procedure = has("procedure", "models") and has("mean", "samples")
    if is_of_procedure or not has(*METRICS, "accurate", "perform"):
        return False
    if has("expect", "new data", "deployed", "audience", "fit") or (has("will") and has("model")):
        return True
    is_action = has("accurate", "perform") or any(map(is_erring, sentence.terms))
    return bool(is_action or (has("model") and has("the") and not is_named)) and not has("compare")


def _only(sentence: Sentence, figures: list[Term]) -> Term | None:
    """Return the figure for a suggestion, if no other could be meant. A range counts as one."""
    figure, *others = figures
    rivals = (f for f in others if with_unit(sentence, f) != with_unit(sentence, figure))
    return figure if all(same_score(figure, rival) for rival in rivals) else None


def _plain_score(sentence: Sentence) -> Term | None:
    """Return the sentence's only figure, unless it may be a change, an example or a test score."""
    figures = figures_in(sentence)
    if not figures or sentence.first("held out", "compare") or "|" in sentence.text:
        return None
    opening, lead = sentence.clause_of(figures[0])[0], sentence.before(figures[0], "filler")
    return None if opening.word == "if" or lead.word == "by" else _only(sentence, figures)
