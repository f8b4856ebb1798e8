"""What `scan` makes of one statement, given all that its document says."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from cvtutor.claims.language.figures import figures_in, metric_of, same_score, with_unit
from cvtutor.claims.language.grammar import METRICS, OWNERS, RESULTS, Sentence, first, is_erring
from cvtutor.claims.language.tokens import Clause, Term
from cvtutor.claims.language.vocabulary import Role
from cvtutor.claims.promises import Promise, is_setting, promises_in
from cvtutor.claims.scanner.statements import Statement
from cvtutor.claims.sources import Ledger, Source, named_source, sources_in

OVERCLAIM, REVIEW, NO_RULE = "overclaim", "review", "sound"  # as the JSON spells them

WHY = {
    "promise": "Promises how one fitted model will do, from a cross-validated score.",
    "new-data": "Gives a cross-validated score as one model's score on new data.",
    "fit-score": "Credits one fitted model with a score that other fits earned.",
    "carry-over": "Carries a cross-validated score over to the model in use.",
    "untraced": "May give one fitted model a score that came from cross-validation.",
    "generalises": "CV can show that the procedure generalises on average. It tests no one fit.",
    "tuned": "The best of several cross-validated scores is partly luck, so it is too good.",
    "refit": "The held-out score belongs to the model that was tested, not to its refit.",
    "interval": "An interval around a CV score is centred on the procedure, not on this fit.",
    "cv-score": "Mentions cross-validation, and no rule fired. The rules miss some overclaims.",
}

_EXPLAINING = ("means", "meaning", "implie", "indicat", "suggest", "tell")  # how they begin
_DRAWING: tuple[Role, ...] = ("so", "expect", "deployed", "new data", "fit", "compare")
# A quotation, a model that is not the writer's, production that is not use, a setting or log entry.
_MISLEADING = re.compile(r'(?i)"|baseline model|production.(?:ready|cost)|_[a-z]+[= ]\d')
_LONGEST_PLAIN = 300  # characters: about twice a long sentence of ordinary prose
_TELLING_DECIMALS = 3  # two figures that agree to this many seldom do so by chance


class Judgement(NamedTuple):
    name: str
    rule: str
    figure: Term | None = None  # the cross-validated one, where that is certain
    cited: Statement | None = None  # where it stands, if not in the statement judged


class Trace(NamedTuple):
    source: Source
    is_certain: bool


def verdict_on(said: Statement, ledger: Ledger) -> Judgement | None:
    sentence = said.sentence
    if not (said.is_retracted or sentence.first("retraction") or sentence.text[-1] == "?"):
        traces = {figure: _trace(said, figure, ledger) for figure in figures_in(sentence)}
        found = [*_promises(said, traces)] or islice(_second_looks(said, traces), 1)
        if kept := [v for v in found if "cv" in ledger.sources or v.rule == "refit"]:
            return min(kept, key=lambda verdict: verdict.name != OVERCLAIM)
    is_mention = sentence.every("cv") and sentence.every(*RESULTS, "compare", "best", "tuning")
    return Judgement(NO_RULE, "cv-score") if is_mention else None


def _trace(said: Statement, figure: Term, ledger: Ledger) -> Trace:
    """By a source named beside the figure, or beside the same figure elsewhere, or nearby."""
    if source := named_source(said.sentence, figure):
        return Trace(source, is_certain=True)
    is_only_cv, is_coarse = "held out" not in ledger.sources, figure.decimals < _TELLING_DECIMALS
    sources = {entry.source for entry in ledger.like(figure)}
    if sources == {"cv"}:
        return Trace("cv", is_certain=is_only_cv or said.rests_on_cv or not is_coarse)
    if sources:
        may_be_cv = is_coarse and ("cv" in sources or said.rests_on_cv)
        return Trace("cv" if may_be_cv else max(sources), is_certain=False)
    if said.latest and said.latest != "cv":
        is_near = said.names_nearby(said.latest) or not figure.values
        return Trace(said.latest if is_near else "cv", is_certain=False)
    is_alone = is_only_cv and (not figure.values or not ledger.entries)
    return Trace("cv", is_alone and said.latest == "cv" and not said.names_nearby("tuning"))


def _promises(said: Statement, traces: dict[Term, Trace]) -> Iterator[Judgement]:
    """What is said of one fit in so many words. Only this can be an overclaim."""
    sentence = said.sentence
    promises = list(promises_in(sentence, [said.previous.sentence] if said.previous else []))
    if not promises:
        return
    is_clear = _is_plain(sentence, traces) and all(t.source == "cv" for t in traces.values())
    for promise in promises:
        figures = [term for term in promise.clause if term in traces and not term.denied]
        if not figures:
            yield from _promise_in_words(said, promise, is_clear)
        for figure in figures:
            source, is_certain = traces[figure]
            if source == "held out" and _follows_refit(said, promise):
                yield Judgement(REVIEW, "refit")
            elif source == "cv" and is_certain and _is_of_a_result(promise):
                if is_clear and promise.is_firm and _is_of_one_fit(said, promise):
                    yield Judgement(OVERCLAIM, promise.rule, _only(sentence, figures))
                else:
                    yield Judgement(REVIEW, promise.rule, _plain_score(sentence))


def _is_plain(sentence: Sentence, figures: Iterable[Term]) -> bool:
    """As opposed to a denial, a run-on list, or anything else that the rules often misread."""
    if sentence.every("not", "doubt", "generalise") or _MISLEADING.search(sentence.text):
        return False
    is_too_much = any(f.share and f.values[0] > 1 for f in figures if f.values)
    return len(sentence.text) <= _LONGEST_PLAIN and not is_too_much


def _only(sentence: Sentence, figures: list[Term]) -> Term | None:
    """A suggestion takes a figure only where no other could be meant. A range is one."""
    figure, *others = figures
    rivals = (f for f in others if with_unit(sentence, f) != with_unit(sentence, figure))
    return figure if all(same_score(figure, rival) for rival in rivals) else None


def _plain_score(sentence: Sentence) -> Term | None:
    """Where the reading is unsure, it must be the only figure, named as CV, beside its metric."""
    figure = _only(sentence, figures_in(sentence))
    if not figure or sentence.first("held out", "compare", "best", "tuning"):
        return None
    clause = sentence.clause_of(figure)
    if _is_supposed(sentence, figure) or (clause[0].word == "|" and not sources_in(clause)):
        return None  # another cell of a row may name CV for any reason
    return figure if named_source(sentence, figure) and metric_of(sentence, figure) else None


def _is_supposed(sentence: Sentence, figure: Term) -> bool:
    return sentence.clause_of(figure)[0].word == "if"


def _is_of_a_result(promise: Promise) -> bool:
    """Not "each fold will have 10% positives", nor a loose report of a score."""
    is_drawn = first(promise.clause, *METRICS, "score", "perform", "accurate", "same", *_DRAWING)
    return bool(is_drawn) and (promise.is_firm or promise.rule != "fit-score")


def _is_of_one_fit(said: Statement, promise: Promise) -> bool:
    """Far from the word "cross-validation", "the model is 90% accurate" may be loose reporting."""
    if promise.rule == "fit-score":
        cv = said.sentence.first("cv")
        return bool(first(promise.clause, "fit") or (cv and not is_setting(said.sentence, cv)))
    if promise.rule == "new-data" and not promise.owner:  # "new houses" may be a kind of house
        return not any(term.word == "new" for term in promise.clause) or said.passage.kind == "row"
    return bool(first(promise.clause, "fit", *METRICS, "accurate", "perform", "same", "deployed"))


def _promise_in_words(said: Statement, promise: Promise, is_clear: bool) -> Iterator[Judgement]:
    """A promise with no figure of its own, such as "it will do just as well"."""
    if first(sources_in(promise.clause), "held out") or not said.rests_on_cv:
        return
    previous = said.previous if said.previous and said.previous.passage is said.passage else None
    for cited in filter(None, (said, previous)):
        figures = figures_in(cited.sentence)
        figure = next((f for f in figures if named_source(cited.sentence, f) == "cv"), None)
        if figure and promise.is_firm and not first(promise.clause, "compare"):
            is_sure = is_clear and first(promise.clause, "same") and promise.rule == "promise"
            shown = None if _is_supposed(cited.sentence, figure) else _only(cited.sentence, figures)
            yield Judgement(OVERCLAIM if is_sure else REVIEW, promise.rule, shown, cited)
            return
    is_outlook = first(promise.clause, "new data", "deployed", "fit")
    if is_outlook and promise.rule != "fit-score" and first(promise.clause, *RESULTS):
        yield Judgement(REVIEW, "generalises")


def _follows_refit(said: Statement, promise: Promise) -> bool:
    told = (said.previous.sentence.terms if said.previous else []) + said.sentence.terms
    last = first(reversed(told[: told.index(promise.clause[0])]), "refit", "held out")
    is_refitted = promise.owner and last and last.word.startswith("re")
    return bool(is_refitted) and not sources_in(promise.clause)


def _second_looks(said: Statement, traces: dict[Term, Trace]) -> Iterator[Judgement]:
    """These go by the words that a sentence holds, so they outlast grammar that defeats a parse."""
    sentence, has = said.sentence, said.sentence.first
    if said.passage.kind == "heading" or has("doubt"):
        return
    for figure, trace in traces.items():
        terms = sentence.clause_of(figure) if said.passage.kind == "row" else sentence.terms
        if trace.source != "cv" or figure.denied or not _is_a_score(terms, figure, trace):
            continue
        if _is_tuned(said, trace):
            yield Judgement(REVIEW, "tuned")
        elif _reads_into_it(said, terms, figure):
            rule = "fit-score" if named_source(sentence, figure) else "untraced"
            yield Judgement(REVIEW, rule, _plain_score(sentence))
    is_announced = has("gauge", "expect") and has("new data") and has("error") and not traces
    if is_announced and said.latest == "cv" and not has("cv"):  # the next chunk prints the figure
        yield Judgement(REVIEW, "untraced")
    if said.rests_on_cv and has("interval") and has("new data", "fit"):
        yield Judgement(REVIEW, "interval")
    if said.rests_on_cv and _says_it_generalises(said.sentence):
        yield Judgement(REVIEW, "generalises")


def _is_a_score(terms: Clause, figure: Term, trace: Trace) -> bool:
    """As opposed to a price, a share of the rows or a setting."""
    if trace.is_certain or first(terms, *METRICS, "accurate"):
        return True
    lead = first(reversed(terms[: terms.index(figure)]), "expect", "word")
    is_deed = first(terms, "perform") and first(terms, *OWNERS)
    return bool(is_deed or (lead and lead.role == "expect"))


def _is_tuned(said: Statement, trace: Trace) -> bool:
    has = said.sentence.first
    is_best = has("best") and (trace.is_certain or said.rests_on_cv or has("tuning", *OWNERS))
    is_chosen = (is_best or (has("tuning") and not has("cv"))) and has(*METRICS, "accurate")
    return bool(is_chosen) and said.passage.kind != "row" and not has("held out")


def _reads_into_it(said: Statement, terms: Clause, figure: Term) -> bool:
    """Whether a sentence does more with a score than report it, or credit the procedure."""
    has = partial(first, terms)
    if has("procedure", "models") and has("mean", "samples"):
        return False
    if said.passage.kind == "row":  # a column of live scores is a measurement
        return bool(has("expect", "new data"))
    if has("expect", "new data", "deployed", "audience") or (has("will") and has("model", "fit")):
        return True
    if not has(*METRICS, "accurate", "perform"):
        return False
    is_labelled = named_source(said.sentence, figure)
    is_credited = has("model") and has("the") and not is_labelled
    is_deed = has("accurate", "perform") or any(map(is_erring, terms))
    is_explained = any(term.word.startswith(_EXPLAINING) for term in terms)
    return bool(has("fit") or ((is_credited or is_deed or is_explained) and not has("compare")))


def _says_it_generalises(sentence: Sentence) -> bool:
    if sentence.first("generalise"):
        return bool(sentence.first("cv", "proof", "will"))
    if sentence.first("new data", "deployed", "fit") and sentence.first(*RESULTS, "gauge"):
        is_vouched = sentence.first("proof", "gauge", "expect") and not sentence.first("best")
        return bool(is_vouched and sentence.first("model", "models", "fit", "expect"))
    praised = (sentence.after(term) for term in sentence.every("robust") if not term.denied)
    # "A robust model", but not "a robust estimate".
    is_praise = any(noun.role not in ("gauge", "word", *METRICS) for noun in praised)
    return is_praise and sentence.first("proof") is not None
