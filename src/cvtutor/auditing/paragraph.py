"""The paragraph to send to someone who will act on the score."""

from collections.abc import Iterator, Sequence

from cvtutor.evaluation.levels import percent
from cvtutor.evaluation.results import Design, Findings, Score
from cvtutor.text import counted, shorten

MOST_NAMED = 4
NEARLY_ALL = 0.88  # models that train on a smaller share of the rows do clearly worse
_VERDICTS = {"no better": "does no better than", "unclear": "is not clearly better than"}


def paragraph(found: Findings) -> str:
    """Return the paragraph, or nothing until there is a score to report."""
    if not found.has_score or found.leader.estimate is None:
        return ""
    opening = _comparison(found) if found.scores[1:] else _introduction(found)
    return " ".join([*opening, *_score(found), *_method(found.design), _closing(found)])


def spell(found: Findings, value: float | None) -> str:
    """Write a score to the precision of the leader's interval, with the target's unit."""
    if value is None:
        return "n/a"
    low, high = found.leader.interval or (0, abs(found.leader.estimate or 1) / 10)
    return _with_unit(found, found.metric.spell(value, high - low))


def spell_gap(found: Findings, gap: float | None) -> str:
    """Write a distance between two scores."""
    ends = [(s.gap_low, s.gap_high) for s in found.scores]
    width = min((high - low for low, high in ends if low and high), default=None)
    return "n/a" if gap is None else _with_unit(found, found.metric.spell_gap(gap, width))


def name_of(score: Score) -> str:
    """Return what to call one of several procedures."""
    return score.model if score.name in score.model else f"{score.model} (“{shorten(score.name)}”)"


def verdict(score: Score, subject: str = "Our procedure") -> str:
    """Return a warning if the procedure does not clearly beat the baseline, or else nothing."""
    is_weak = score.standing in _VERDICTS
    return f"{subject} {_VERDICTS[score.standing]} {score.baseline_words}." if is_weak else ""


def sentence(text: str) -> str:
    """Return the text with a capital letter and a full stop."""
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def _with_unit(found: Findings, number: str) -> str:
    unit = found.design.unit if found.metric.has_target_unit else ""
    return f"{number} percentage points" if unit == "%" else unit + number


def _introduction(found: Findings) -> Iterator[str]:
    if warning := verdict(found.leader):
        yield warning
    yield f"We used {found.leader.model} to predict “{found.design.target}”."


def _comparison(found: Findings) -> Iterator[str]:
    leader, *rivals = found.scores
    task = f"predicting “{found.design.target}”"
    behind = [name_of(rival) for rival in rivals if rival.is_behind]
    close = [name_of(rival) for rival in rivals if not rival.is_behind]
    if behind:
        yield f"At {task}, {name_of(leader)} does better on average than {_joined(behind)}."
    else:
        yield f"At {task}, {name_of(leader)} has the best score on our rows."
    if close and rivals[0].gap is None:
        yield "There are too few splits or groups to test the differences."
    elif close:
        yield f"Our data cannot tell it apart from {_joined(close, 'or')}."
    if rivals[0].gap_low is not None and rivals[0].gap_high is not None:
        low, high = (spell_gap(found, end) for end in (rivals[0].gap_low, rivals[0].gap_high))
        yield (
            f"Its lead over {name_of(rivals[0])} is {spell_gap(found, rivals[0].gap)}, with a"
            f" {percent(found.design.level)} interval from {low} to {high}."
        )
    if warning := verdict(leader, "Even the leading procedure"):
        yield warning


def _score(found: Findings) -> Iterator[str]:
    design, score, metric = found.design, found.leader, found.metric
    subject = "the leading training procedure" if found.scores[1:] else "this training procedure"
    figure = f"{metric.phrase} of {spell(found, score.estimate)} on average"
    if design.order == "forward":
        scope = f"over the last {design.tested_rows:,} of our {design.rows:,} rows"
    elif 0 < design.training_rows < NEARLY_ALL * design.rows:
        scope = (
            f"when it is trained on {design.training_rows:,} rows of a data set of"
            f" {design.rows:,} rows like ours"
        )
    else:
        scope = f"over data sets of {design.rows:,} rows like ours"
    yield f"Cross-validation estimates that {subject} has {figure}, {scope}."
    level = percent(design.level)
    if score.interval:
        low, high = (spell(found, end) for end in score.interval)
        article = "An" if level.startswith("8") else "A"
        yield f"{article} {level} interval for that average runs from {low} to {high}."
    else:
        yield f"We give no interval for that average. {sentence(score.no_interval)}"
    if metric.has_target_unit and not design.unit:
        yield f"These errors are in the units of “{design.target}”."
    if metric.judges_one_class and design.positive and not callable(metric.scorer):
        yield f"These figures are for finding the class “{design.positive}”."
    if score.baseline is not None and (score.standing or metric.name != "recall"):
        yield f"For comparison, {score.baseline_words} gets {spell(found, score.baseline)}."
    if score.last_value is not None:
        wins = score.estimate is not None and metric.gain(score.last_value, score.estimate) > 0
        outcome = ", which is better than our procedure" * wins
        yield f"Repeating the previous row's value gets {spell(found, score.last_value)}{outcome}."
    if score.cases:
        yield (
            f"Of the {score.cases:,.0f} tested rows with “{score.rare_class}”, it finds about"
            f" {score.caught:,.0f}, and it wrongly flags about {score.false_alarms:,.0f} of the"
            " other rows."
        )
    if design.influential:
        yield f"The score depends most on {_quoted(design.influential)}."


def _method(design: Design) -> Iterator[str]:
    if design.order == "forward":
        yield (
            f"We kept the rows in order of {design.time or 'time'}, and predicted each of"
            f" {counted(design.splits, 'block')} from the rows before it."
        )
    elif design.order == "given":
        splitter = "our own splitter" if design.splitter == "cv" else design.splitter
        yield f"We made {counted(design.splits, 'split')} of the rows with {splitter}."
    elif design.folds:
        yield (
            f"We split the rows at random into {design.folds} parts, and predicted each part from"
            " the others."
        )
    if design.groups:
        yield f"Rows with the same “{design.groups}” were kept together throughout."
    if design.dates:
        yield "The splits ignore the order in time, so this says nothing about forecasting."
    if design.left_out:
        yield f"We left out {_quoted(list(design.left_out))}."
    if design.unlabelled:
        yield f"We dropped {counted(design.unlabelled, 'row')} with no “{design.target}”."


def _closing(found: Findings) -> str:
    sentences = ["This is a choice between procedures, and not between fitted models."]
    sentences *= len(found.scores) > 1
    rows = "held-out rows"
    if found.design.order == "forward":
        sentences.append(
            "These figures describe the period that we tested, and are not a forecast."
        )
        rows = "later rows"
    sentences.append(
        f"The particular model that we fitted may do better or worse; only a test on {rows} can"
        " tell."
    )
    return " ".join(sentences)


def _quoted(columns: Sequence[str]) -> str:
    return _joined([f"“{shorten(name)}”" for name in columns])


def _joined(names: list[str], conjunction: str = "and") -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1:,} others"]
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
