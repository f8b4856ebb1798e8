"""The paragraph to send to someone who will act on the score."""

import re
from collections.abc import Iterator

from cvtutor.doubt import joined
from cvtutor.evaluation.levels import percent
from cvtutor.evaluation.results import DROPPED, LONGEST_NAME, Findings, Score
from cvtutor.text import capitalised, counted, shorten

NEARLY_ALL = 0.88  # models that train on a smaller share of the rows do clearly worse
_NO_HEADING = re.compile(r"Unnamed: \d{1,5}")
_VERDICTS = {"no better": "does no better than", "unclear": "is not clearly better than"}


def paragraph(found: Findings) -> str:
    """Return the paragraph, or nothing until there is a score to report."""
    return " ".join(parts(found))


def parts(found: Findings) -> list[str]:
    """Return the paragraph's parts: any comparison, the result, and how it was measured."""
    if not found.has_score or found.leader.estimate is None:
        return []
    ranking = [" ".join(_comparison(found))] if found.scores[1:] else []
    result = [*_warnings(found), *_score(found), *_scope(found)]
    return [*ranking, " ".join(result), " ".join(_method(found))]


def spell(found: Findings, value: float | None) -> str:
    """Write a score to the precision of the leader's interval, with the target's unit."""
    if value is None:
        return "n/a"
    low, high = found.leader.interval or (0, abs(found.leader.estimate or 1) / 10)
    return found.metric.with_unit(found.metric.spell(value, high - low), found.design.unit)


def spell_gap(found: Findings, gap: float | None) -> str:
    """Write a distance between two scores."""
    ends = [(s.gap_low, s.gap_high) for s in found.scores]
    width = min((high - low for low, high in ends if low and high), default=None)
    metric, unit = found.metric, found.design.unit
    return "n/a" if gap is None else metric.with_unit(metric.spell_gap(gap, width), unit)


def name_of(score: Score) -> str:
    """Return what to call one of several procedures."""
    return score.model if score.name in score.model else f"{score.model} (“{shorten(score.name)}”)"


def verdict(score: Score, subject: str) -> str:
    """Return a warning if the procedure does not clearly beat the baseline, or else nothing."""
    if score.standing not in _VERDICTS:
        return ""
    return f"In this test, {subject.lower()} {_VERDICTS[score.standing]} {score.baseline_words}."


def sentence(text: str) -> str:
    """Return the text with a capital letter and a full stop."""
    return f"{capitalised(text).removesuffix('.')}."


def _subject(found: Findings) -> str:
    return "The leading training procedure" if found.scores[1:] else "Our training procedure"


def _warnings(found: Findings) -> Iterator[str]:
    score = found.leader
    subject = _subject(found)
    if found.design.caution:
        yield found.design.caution
    if warning := verdict(score, subject):
        yield warning
    elif (
        score.last_value is not None
        and found.metric.gain(score.last_value, score.estimate or 0) > 0
    ):
        yield f"{subject} does worse than repeating the previous row's value."


def _comparison(found: Findings) -> Iterator[str]:
    leader, *rivals = found.scores
    task = f"predicting “{found.design.target}”"
    behind = [name_of(rival) for rival in rivals if rival.is_behind]
    close = [name_of(rival) for rival in rivals if not rival.is_behind]
    if behind:
        yield f"At {task}, {name_of(leader)} does better on average than {joined(behind)}."
    else:
        yield f"At {task}, {name_of(leader)} has the best score on our rows."
    if close and rivals[0].gap is None:
        yield "These splits cannot show whether the differences are more than chance."
    elif close:
        yield f"Our data cannot tell it apart from {joined(close, 'or')}."
    if rivals[0].gap_low is not None and rivals[0].gap_high is not None:
        low, high = (spell_gap(found, end) for end in (rivals[0].gap_low, rivals[0].gap_high))
        over = f" over {name_of(rivals[0])}" if rivals[1:] else ""
        yield (
            f"Its lead{over} is {spell_gap(found, rivals[0].gap)}, with a"
            f" {percent(found.design.level)} interval from {low} to {high}."
        )
    yield "This is a choice between procedures, and not between fitted models."


def _score(found: Findings) -> Iterator[str]:
    design, score, metric = found.design, found.leader, found.metric
    subject = "The procedure" if score.standing in _VERDICTS else _subject(found)
    figure = f"“{design.target}” with {metric.phrase} of {spell(found, score.estimate)} on average"
    size = f"over data sets of {design.rows:,} rows like ours"
    if 0 < design.training_rows < NEARLY_ALL * design.rows:
        size = f"when it is trained on {design.training_rows:,} of {design.rows:,} rows like ours"
    if design.order == "forward":
        yield f"{subject} predicted {figure}, in a test on later rows."
    else:
        yield f"{subject} predicts {figure}, {size}, as estimated by cross-validation."
    level = percent(design.level)
    if score.interval:
        low, high = (spell(found, end) for end in score.interval)
        article = "An" if level.startswith("8") else "A"
        yield f"{article} {level} interval for that average runs from {low} to {high}."
        if score.interval_caution:
            yield score.interval_caution
    else:
        yield f"We give no interval for that average. {sentence(score.no_interval)}"
    if score.baseline is not None and (score.standing or metric.name != "recall"):
        baseline = spell(found, score.baseline)
        yield f"For comparison, the baseline of {score.baseline_words} gets {baseline}."
    if score.last_value is not None:
        baseline = spell(found, score.last_value)
        yield f"The baseline of repeating the previous row's value gets {baseline}."
    if metric.has_target_unit and not design.unit:
        yield "These errors are in the same units as the values that we predict."
    if metric.judges_one_class and design.positive:
        yield f"These figures are for finding the class “{design.positive}”."
    if score.cases:
        caught, wrong = round(score.caught or 0), round(score.false_alarms or 0)
        finds = f"about {caught:,}" if caught else "almost none" if score.caught else "none"
        yield (
            f"Of the {score.cases:,.0f} tested rows where “{design.target}” is"
            f" “{score.rare_class}”, the procedure finds {finds}."
        )
        if wrong:
            yield f"It wrongly flags about {wrong:,} of the other rows."


def _scope(found: Findings) -> Iterator[str]:
    is_forward = found.design.order == "forward"
    if is_forward:
        yield "These figures describe the period that we tested, and are not a forecast."
    yield (
        "The particular model that we fitted may do better or worse; only a test on"
        f" {'new' if is_forward else 'held-out'} rows can tell."
    )


def _method(found: Findings) -> Iterator[str]:
    design = found.design
    if found.scores[1:]:
        yield "Every procedure was scored on the same splits."
    else:
        yield f"We used {found.leader.model}."
    if design.fit_parameters:
        yield f"Each fit was given {design.fit_parameters}."
    if design.outputs:
        yield f"The score combines the {design.outputs:.0f} columns of “{design.target}”."
    if design.classes > 2:
        yield f"We treated the values of “{design.target}” as {design.classes} classes."
    if design.order == "forward":
        yield (
            f"We cross-validated in order of {design.time or 'time'}: we predicted"
            f" {design.tested_rows:,} of our {design.rows:,} rows in"
            f" {counted(design.splits, 'block')}, each from earlier rows only."
        )
    elif design.order == "given":
        splitter = "our own splitter" if design.splitter == "cv" else design.splitter
        yield f"We made {counted(design.splits, 'split')} of the rows with {splitter}."
    elif design.folds:
        yield (
            f"We split the rows at random into {design.folds} parts, and predicted each part with a"
            f" model that was trained on the other rows (about {design.training_rows:,})."
        )
    if design.groups and design.order == "forward":
        yield f"No row was predicted from rows with the same “{design.groups}”."
    elif design.groups:
        yield f"Rows with the same “{design.groups}” were kept together throughout."
    if design.copies:
        yield "Copies of a row were kept in the same part."
    if design.dates:
        yield "The splits ignore any order in time, so this says nothing about forecasting."
    if design.left_out:
        names = [_column(name, why) for name, why in design.left_out.items()]
        yield f"We left out {joined(names)}."
    if design.gap_codes:
        yield f"We read {design.gap_codes} as a missing value."
    if design.unlabelled:
        yield f"We dropped {counted(design.unlabelled, 'row')} with no “{design.target}”."
    if design.influential:
        yield f"The score depends most on {joined([*map(_column, design.influential)])}."


def _column(name: str, why: str = DROPPED) -> str:
    """Name a column, with the reason why it was left out if that was not the user's wish."""
    words = f"“{shorten(name, LONGEST_NAME)}”"
    words = "a column with no heading" if _NO_HEADING.fullmatch(name) else words
    return words if why == DROPPED else f"{words} ({why})"
