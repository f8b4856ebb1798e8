"""Writing the answer of `compare`, for the command and for the lesson."""

from collections.abc import Iterator

from cvtutor.calculators.compare.compare import RankedScores
from cvtutor.evaluation.levels import percent
from cvtutor.evaluation.paired import Comparison
from cvtutor.render.blocks import Block, Picture, Quote, Remark, Table
from cvtutor.render.plots import Dots
from cvtutor.render.plots.base import Marker
from cvtutor.render.plots.distributions import Band
from cvtutor.studies.result import Result
from cvtutor.text import counted, shorten

FITTED_MODELS = (
    "Cross-validation did not score either fitted model, because every fold fitted a different "
    "one. Its score estimates how a procedure does on average, and says little about which of two "
    "fitted models is better. To choose between them, score both on the same held-out rows. These "
    "are rows that neither model was trained or tuned on."
)
NO_INTERVAL = (
    "A single procedure gets no interval here. The scores of the splits alone often give one that "
    "is too narrow. For an interval, run cvtutor audit on the data set."
)
MOST_RIVALS_SHOWN = 10
_LONGEST_NAME = 200
_OUTCOMES = {"constant": "constant gap", "identical": "identical"}
_DIRECTIONS = {
    True: "For these scores, lower is better.",
    False: "For these scores, higher is better.",
    None: "",  # a note asks for it
}


def blocks(ranking: RankedScores) -> list[Block]:
    """Return the whole answer: how the input was read, the result, a plot, a table and notes."""
    answer: list[Block] = [Remark(reading(ranking)), Quote("", summary(ranking)), _plot(ranking)]
    if ranking.comparisons:
        answer.append(_table(ranking))
    return [*answer, *map(Remark, notes(ranking))]


def short_answer(ranking: RankedScores) -> list[Block]:
    """Return the answer for a small screen. With two procedures, the plot replaces the table."""
    if len(ranking.means) != 2:
        return blocks(ranking)
    read = " ".join([reading(ranking), *_about_direction(ranking)])
    return [_plot(ranking), Quote("", summary(ranking)), Remark(read)]


def reading(ranking: RankedScores) -> str:
    """Say how the input was read."""
    scores = ranking.scores
    if scores.folds is None:
        design = f"{scores.splits:,} random splits, each testing on {percent(scores.test_share)}"
    elif (repeats := scores.splits // scores.folds) > 1:
        design = f"{repeats:,} repeats of {scores.folds:,} folds"
    else:
        design = f"{scores.folds:,} folds"
    metric = f", scored by {shorten(scores.metric)}" if scores.metric else ""
    procedures = counted(len(ranking.means), "procedure")
    direction = _DIRECTIONS[scores.lower_is_better]
    sentences = [f"The input has {procedures} on {design}{metric}.", direction, scores.reading]
    return " ".join(filter(None, sentences))


def summary(ranking: RankedScores) -> str:
    """Say what the scores show."""
    if len(ranking.means) > 2:
        return ranking.summary
    for pair in ranking.comparisons:
        difference = f"{pair.difference:.3g} ({_span(pair.interval)})"
        return f"{ranking.summary} The mean difference is {difference}."
    name = ranking.leader
    scores = ranking.scores.by_procedure[name]
    return (
        f"{shorten(name)} averages {ranking.means[name]:.4g}, and its splits score from "
        f"{min(scores):.4g} to {max(scores):.4g}. The average describes the procedure, and not "
        "any one fitted model."
    )


def notes(ranking: RankedScores) -> Iterator[str]:
    """Yield what else the reader needs to know about this result."""
    rivals = ranking.against_leader
    if not rivals:
        yield NO_INTERVAL
    yield from _about_direction(ranking)
    if len(rivals) == 1:
        yield (
            "The corrected interval and p (the p-value) take into account that the splits share "
            f"training rows. The usual ones do not. At the {percent(ranking.level)} level, a p "
            f"below {1 - ranking.level:.2g} shows a difference."
        )
    if len(rivals) < 2:
        return
    if copies := sum(pair.outcome == "identical" for pair in rivals.values()):
        yield f"{shorten(ranking.leader)} shares every score with {counted(copies, 'other')}."
    if rest := list(_distinct_rivals(ranking))[MOST_RIVALS_SHOWN:]:
        apart = len({*rest} & {*ranking.behind})
        yield (
            f"The table leaves out {counted(len(rest), 'more procedure')}. "
            f"The test separates {apart:,} of them from the leader."
        )
    yield (
        "The outcomes allow for the number of rivals, but each interval and p is for one pair. "
        "The leader was chosen on these splits, so its mean is likely to look too good. Report "
        "its score from nested cross-validation."
    )


def _about_direction(ranking: RankedScores) -> Iterator[str]:
    if ranking.comparisons and ranking.lower_is_better is None:
        yield (
            "The input does not say whether a high score or a low score is good. "
            "If you say which, the result can recommend a procedure."
        )
    if ranking.lower_is_better and max(ranking.means.values()) < 0:
        yield "These scores are negative. For scikit-learn's neg_* scores, higher is better."


def _distinct_rivals(ranking: RankedScores) -> dict[str, Comparison]:
    """Return the leader's comparisons, without its exact copies unless there is nothing else."""
    rivals = ranking.against_leader
    return {name: pair for name, pair in rivals.items() if pair.outcome != "identical"} or rivals


def _plot(ranking: RankedScores) -> Picture:
    """Plot the leader's differences from its nearest rival, or a single procedure's scores."""
    if ranking.comparisons:
        pair = ranking.comparisons[0]
        values, mark = pair.differences, Marker(at=0.0, label="no difference")
        intervals = {"corrected": pair.interval, "usual": pair.naive_interval}
        label = f"'{shorten(pair.a, 20)}' minus '{shorten(pair.b, 20)}'"
    else:
        values, intervals = ranking.scores.by_procedure[ranking.leader], {}
        mark = Marker(at=ranking.means[ranking.leader], label="mean")
        label = shorten(ranking.scores.metric or "score")
    bands = tuple(
        Band(low=low, high=high, label=f"{kind} {percent(ranking.level)} interval")
        for kind, (low, high) in intervals.items()
        if low < high
    )
    dots = Dots(
        column="value",
        heading="One dot for each split",
        x_label=label,
        ink="cv",
        mark=mark,
        bands=bands,
    )
    return Picture([dots], Result(columns={"value": values}))


def _table(ranking: RankedScores) -> Table:
    """List each procedure's mean, and its gap from the leader."""

    def name_and_mean(name: str) -> list[str]:
        return [shorten(name, _LONGEST_NAME), f"{ranking.means[name]:.4g}"]

    interval = f"Gap's {percent(ranking.level)} interval"
    rows = [
        ["Procedure", "Mean", "Gap", interval, "p", "Usual p", "Outcome"],
        [*name_and_mean(ranking.leader), *[""] * 5],
    ]
    behind, apart = ranking.behind, "lower" if ranking.lower_is_better is None else "behind"
    for rival, pair in list(_distinct_rivals(ranking).items())[:MOST_RIVALS_SHOWN]:
        gap = [f"{pair.difference:.3g}", _span(pair.interval)]
        outcome = apart if rival in behind else _OUTCOMES.get(pair.outcome, "cannot tell")
        rows.append([*name_and_mean(rival), *gap, _p(pair.p), _p(pair.naive_p), outcome])
    return Table(rows)


def _span(interval: tuple[float, float]) -> str:
    """Write an interval with three significant digits, or more if its ends would look equal."""
    for digits in range(3, 9):
        low, high = (f"{float(f'{end:.{digits}g}'):+.{max(digits, 6)}g}" for end in interval)
        if low != high or interval[0] == interval[1]:
            break
    return f"{low} to {high}"


def _p(p: float | None) -> str:
    return "" if p is None else f"{p:.3f}" if p >= 0.01 else f"{p:.2g}"
