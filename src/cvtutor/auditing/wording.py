"""The score and how it was made, as a report and as the lesson's blocks.

The user's own words go only in blocks of plain text.
"""

from collections.abc import Iterator
from functools import partial

from cvtutor.auditing import repeat
from cvtutor.auditing.paragraph import (
    NEARLY_ALL,
    name_of,
    paragraph,
    parts,
    sentence,
    spell,
    spell_gap,
    verdict,
)
from cvtutor.auditing.tracking import experiment_section
from cvtutor.evaluation.levels import percent
from cvtutor.evaluation.results import Findings, Score
from cvtutor.render.blocks import Block, Code, Quote, Remark, Table
from cvtutor.reporting import Chart, Estimate, Report
from cvtutor.studies.own_data.stored import findings_of
from cvtutor.studies.result import Result
from cvtutor.text import capitalised, counted, shorten

MOST_NAMED = 8  # columns that were left out for one reason
STOPPED = "Stopped early: these are the figures so far."


def report(found: Findings, command: str = "") -> Report:
    """Return the paragraph, the scores and the notes of an audit that has its score."""
    design, leader, metric = found.design, found.leader, found.metric
    several = len(found.scores) > 1
    estimates = [
        Estimate(name_of(score) if several else score.model, score.estimate, score.interval)
        for score in found.scores
        if score.estimate is not None
    ]
    baseline = None if leader.baseline is None else Estimate(leader.baseline_words, leader.baseline)
    heading = f"{capitalised(metric.words)} ({_direction(found)})"
    charts = [Chart(heading, estimates, partial(spell, found), design.level, baseline, "Procedure")]
    if gaps := [_gap(score) for score in found.scores if score.gap is not None]:
        heading, zero = f"How much worse than {name_of(leader)}", Estimate("no difference", 0)
        charts.append(
            Chart(heading, gaps, partial(spell_gap, found), design.level, zero, "Procedure")
        )
    notes = [*_about_scores(found), *_about_data(found)]
    return Report(
        f"Cross-validation for “{design.target}”", "\n\n".join(parts(found)), charts, notes, command
    )


def quotable(found: Findings) -> list[Block]:
    """Return the score in a small table, even while it is being computed."""
    design, score, metric = found.design, found.leader, found.metric
    if not found.has_score:
        fits = f"After {found.fits} of {found.fits_planned} fits"
        so_far = f"{fits}: {metric.words} {spell(found, score.estimate)}, and no interval yet."
        return [Remark(so_far if found.fits else "Checking the table for traps.")]
    interval = " to ".join(spell(found, end) for end in score.interval or ()) or "none"
    scope = f"with {design.rows:,} rows"
    if 0 < design.training_rows < NEARLY_ALL * design.rows:
        scope = f"with {design.training_rows:,} training rows"
    if design.order == "forward":
        scope = f"on {design.tested_rows:,} later rows"
    rows = [
        ["", f"{metric.words} ({_direction(found)})"],
        [f"The procedure, on average {scope}", spell(found, score.estimate)],
        [f"{percent(design.level)} interval for that average", interval],
        [capitalised(score.baseline_words), spell(found, score.baseline)],
    ]
    if score.last_value is not None:
        rows.append(["Repeating the previous row's value", spell(found, score.last_value)])
    remarks = [design.caution, verdict(score, "This procedure"), score.interval_caution]
    if score.no_interval:
        remarks.append(f"There is no interval. {sentence(score.no_interval)}")
    said = " ".join(filter(None, [*remarks, *_about_scores(found)]))
    return [Table(rows), *([Remark(said)] if said else [])]


def handling(found: Findings) -> list[Block]:
    """Return what was done to the data, and what the score depends on."""
    design, sentences = found.design, list(_about_data(found))
    if design.influential:
        names = " and ".join(f"'{shorten(name)}'" for name in design.influential)
        columns = "columns" if len(design.influential) > 1 else "column"
        sentences.append(f"The score depends most on the {columns} {names}.")
    return [Remark(" ".join(sentences))]


def recap(found: Findings) -> list[Block]:
    """Return all that an audit found, for the export of a learner's answers."""
    text = paragraph(found)
    return [
        *quotable(found),
        *handling(found),
        *([Quote("", text)] if text else []),
        *experiment_section(found),
        *([Remark(STOPPED)] if found.stopped else []),
    ]


def saved_recap(result: Result) -> list[Block]:
    """Return the recap of a saved run, with the command that repeats it."""
    found = findings_of(result)
    return [*recap(found), Code(repeat.command(result.settings, found))]


def stopped_before_a_score(found: Findings) -> list[Block]:
    """Return what there is to show of a run that was interrupted before it had a score."""
    return [*(quotable(found) if found.fits else []), Remark("Stopped before there was a score.")]


def _direction(found: Findings) -> str:
    return f"{'lower' if found.metric.lower_is_better else 'higher'} is better"


def _gap(score: Score) -> Estimate:
    ends = (
        None if score.gap_low is None or score.gap_high is None else (score.gap_low, score.gap_high)
    )
    return Estimate(name_of(score), score.gap or 0.0, ends)


def _about_scores(found: Findings) -> Iterator[str]:
    design, leader = found.design, found.leader
    if leader.remedy:
        yield f"How to get an interval: {leader.remedy}"
    if leader.next_low is not None:
        yield (
            f"If conditions stay the same, a {percent(design.level)} range for the next"
            f" {design.tested_rows // design.splits:,} rows is {spell(found, leader.next_low)} to"
            f" {spell(found, leader.next_high)}."
        )
    for score in found.scores:
        if score.no_interval and score is not leader and not leader.no_interval:
            yield f"There is no interval for {name_of(score)}. {score.no_interval}"
        if score.tuned_score is not None and score.estimate is not None:
            search = f"The search “{shorten(score.name)}”" if found.scores[1:] else "The search"
            is_higher = found.metric.gain(score.tuned_score, score.estimate) > 0
            advice = (
                "Quote the nested figure." if is_higher else "Tuning did not inflate the score."
            )
            yield (
                f"{search} scores its best settings {spell(found, score.tuned_score)} on the folds"
                f" that chose them, and nested CV gives {spell(found, score.estimate)}."
                f" {advice}"
            )


def _about_data(found: Findings) -> Iterator[str]:
    design = found.design
    task = f"{design.classes} classes" if design.classes else "a number"
    if not design.outputs:
        yield f"The target '{design.target}' was read as {task}."
    for why in dict.fromkeys(design.left_out.values()):
        names = [shorten(name, 30) for name, reason in design.left_out.items() if reason == why]
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        yield f"Left out as {why}: {', '.join(names[:MOST_NAMED])}{more}."
    if design.unlabelled:
        yield f"Dropped {counted(design.unlabelled, 'row')} with no target."
    if design.groups:
        yield f"Rows with the same '{design.groups}' stay together, in {design.units:,} groups."
    if design.copies:
        yield f"Found {counted(design.copies, 'duplicate row')}. Copies stay in one fold."
    if design.dates:
        yield "The splits ignore any order in time, so the score says nothing about forecasting."
    yield from design.remarks
