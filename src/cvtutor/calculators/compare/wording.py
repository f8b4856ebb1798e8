"""The answer of `compare`, for the command and the lesson alike."""

from collections.abc import Iterator

from cvtutor.calculators.compare.compare import Ranking
from cvtutor.calculators.compare.paired import Comparison
from cvtutor.evaluation.levels import percent
from cvtutor.render.blocks import Block, Picture, Quote, Remark, Table
from cvtutor.render.plots import Dots
from cvtutor.render.plots.base import Marker
from cvtutor.render.plots.distributions import Band
from cvtutor.studies.result import Result
from cvtutor.text import counted, shorten

FITTED_MODELS = (
    "Cross-validation never scored either fitted model: every fold fitted a different one. Its "
    "score estimates how a procedure does on average, and says little about which of two "
    "particular fits is better. To choose between them, score both on the same rows that neither "
    "was trained or tuned on. A held-out plan tells you how many rows a margin takes."
)
MOST_RIVALS_SHOWN = 10
_LONGEST_NAME = 200
_OUTCOMES = {"constant": "constant gap", "identical": "identical"}


def blocks(ranking: Ranking) -> list[Block]:
    told: list[Block] = [Remark(reading(ranking)), Quote("", summary(ranking)), _picture(ranking)]
    if ranking.comparisons:
        told.append(_standings(ranking))
    return [*told, *map(Remark, notes(ranking))]


def reading(ranking: Ranking) -> str:
    scores = ranking.scores
    if scores.folds is None:
        design = f"{ranking.splits:,} random splits, each testing on {percent(scores.test_share)}"
    elif (repeats := ranking.splits // scores.folds) > 1:
        design = f"{repeats:,} repeats of {scores.folds:,} folds"
    else:
        design = f"{scores.folds:,} folds"
    direction = {
        True: "lower is better",
        False: "higher is better",
        None: "nothing says which direction is good",
    }[scores.lower_is_better]
    metric = f", scored by {shorten(scores.metric)}" if scores.metric else ""
    procedures = counted(len(ranking.means), "procedure")
    return f"Read {procedures} on {design}{metric}; {direction}. {scores.reading}".strip()


def summary(ranking: Ranking) -> str:
    if ranking.comparisons:
        pair = ranking.comparisons[0]
        verdict = pair.verdict
        if pair.outcome == "separated" and ranking.rival(pair) not in ranking.behind:
            verdict = (
                f"Cannot tell: {shorten(ranking.leader)} leads, but among so many procedures "
                "such a gap can be chance."
            )
        return f"{verdict} The mean difference is {pair.difference:.3g} ({_span(pair.interval)})."
    name = ranking.leader
    return (
        f"{shorten(name)} averages {ranking.means[name]:.4g}, with a corrected "
        f"{percent(ranking.level)} interval of {_span(ranking.intervals[name], '')}. That speaks "
        "for the procedure, not for any one fitted model."
    )


def notes(ranking: Ranking) -> Iterator[str]:
    scores, pairs = ranking.scores, ranking.against_leader
    if pairs and scores.lower_is_better is None:
        yield "To have a winner named, give the metric's name or its direction."
    if scores.lower_is_better and max(ranking.means.values()) < 0:
        yield "These scores are negative: for scikit-learn's neg_* scores, higher is better."
    if len(pairs) > 1 and (copies := sum(pair.outcome == "identical" for pair in pairs)):
        yield f"{shorten(ranking.leader)} shares every score with {counted(copies, 'other')}."
    if rest := _rivals(ranking)[MOST_RIVALS_SHOWN:]:
        apart = len({*map(ranking.rival, rest)} & {*ranking.behind})
        yield f"The table leaves out {len(rest):,} more, {apart:,} of them clearly apart."
    if len(pairs) > 1:
        yield (
            "The outcomes allow for the number of rivals; each p is for one pair. The leader was "
            "picked on these splits, so report its score from nested cross-validation."
        )


def _rivals(ranking: Ranking) -> list[Comparison]:
    pairs = ranking.against_leader
    return [pair for pair in pairs if pair.outcome != "identical"] or pairs[:1]


def _picture(ranking: Ranking) -> Picture:
    """The leader against its nearest rival, or on its own."""
    if ranking.comparisons:
        pair = ranking.comparisons[0]
        values, mark = pair.differences, Marker(at=0.0, label="no difference")
        intervals = {"corrected": pair.interval, "naive": pair.naive_interval}
        label = f"'{shorten(pair.a, 20)}' less '{shorten(pair.b, 20)}'"
    else:
        name = ranking.leader
        values, mark = (
            ranking.scores.by_procedure[name],
            Marker(at=ranking.means[name], label="mean"),
        )
        intervals = {"corrected": ranking.intervals[name]}
        label = shorten(ranking.scores.metric or "score")
    bands = tuple(
        Band(low=low, high=high, label=f"{kind} {percent(ranking.level)} interval")
        for kind, (low, high) in intervals.items()
        if low < high
    )
    dots = Dots(
        column="value", heading="One dot for each split", x_label=label, mark=mark, bands=bands
    )
    return Picture([dots], Result(columns={"value": values}))


def _standings(ranking: Ranking) -> Table:
    def row(name: str, *against_leader: str) -> list[str]:
        mean, interval = f"{ranking.means[name]:.4g}", _span(ranking.intervals[name], "")
        return [shorten(name, _LONGEST_NAME), mean, interval, *against_leader]

    apart = "lower" if ranking.scores.lower_is_better is None else "behind"
    behind = ranking.behind
    rows = [
        [
            "Procedure",
            "Mean",
            f"{percent(ranking.level)} interval",
            "Gap",
            "p",
            "Naive p",
            "Outcome",
        ],
        row(ranking.leader, "", "", "", ""),
    ]
    for pair in _rivals(ranking)[:MOST_RIVALS_SHOWN]:
        rival = ranking.rival(pair)
        outcome = apart if rival in behind else _OUTCOMES.get(pair.outcome, "cannot tell")
        rows.append(row(rival, f"{pair.difference:.3g}", _p(pair.p), _p(pair.naive_p), outcome))
    return Table(rows)


def _span(interval: tuple[float, float], sign: str = "+") -> str:
    """Three figures, or as many more as tell the ends apart."""
    for figures in range(3, 9):
        low, high = (f"{float(f'{end:.{figures}g}'):{sign}.{max(figures, 6)}g}" for end in interval)
        if low != high or interval[0] == interval[1]:
            break
    return f"{low} to {high}"


def _p(p: float | None) -> str:
    return "" if p is None else f"{p:.3f}" if p >= 0.01 else f"{p:.2g}"
