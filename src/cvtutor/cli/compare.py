"""The command `cvtutor compare`."""

from functools import cache, partial
from typing import TYPE_CHECKING

import click

from cvtutor.calculators.compare.request import Request
from cvtutor.cli.asking import asking, can_ask
from cvtutor.cli.options import COUNT, SHARE, ascii_option, echo_blocks, echo_json, json_option
from cvtutor.evaluation.levels import LESSON_LEVEL
from cvtutor.render.blocks import Code, Remark

if TYPE_CHECKING:
    from cvtutor.calculators.compare.compare import RankedScores

CHOICES = click.Choice(["procedure", "model"], case_sensitive=False)
QUESTION = "Are you choosing a procedure (a way of training), or one of two fitted models?"
ASSUMED = "This compares procedures. To choose between fitted models, see --choosing model."
NEXT_STEPS = """\
  cvtutor holdout --accuracy 94% --margin 2%
  cvtutor score predictions.csv --target y --prediction a --prediction b"""
NEXT_STEPS_WORDS = "These commands plan how many rows to hold out, and then compare the models:"


@click.command("compare")
@click.argument("file", required=False)
@click.option("--choosing", type=CHOICES, help="What the choice is between. Asked on a terminal.")
@click.option("--by", metavar="COLUMN", multiple=True, help="The column that names procedures.")
@click.option("--metric", metavar="NAME", help="The column, or the metric, to compare on.")
@click.option("--where", metavar="COLUMN=VALUE", multiple=True, help="Use only these rows.")
@click.option("--sheet", metavar="NAME", help="The sheet to read from a workbook.")
@click.option("--folds", type=COUNT, metavar="K", help="Folds in each repeat.")
@click.option(
    "--test-share", type=SHARE, metavar="S", help="The share that a random split holds out."
)
@click.option(
    "--lower-is-better/--higher-is-better", default=None, help="[default: from the metric's name]"
)
@click.option(
    "--level", type=SHARE, default=LESSON_LEVEL, help="The intervals' level.  [default: 90%]"
)
@json_option
@ascii_option
def compare_command(
    file: str | None,
    choosing: str | None,
    by: tuple[str, ...],
    metric: str | None,
    where: tuple[str, ...],
    sheet: str | None,
    folds: int | None,
    test_share: float | None,
    lower_is_better: bool | None,
    level: float,
    as_json: bool,
    ascii_only: bool,
) -> None:
    """Compare procedures by their scores on the same splits.

    FILE holds each procedure's score on every split. It can be a long or wide table,
    scikit-learn's cv_results_, or lists as Python prints them. Use - for standard input.
    """
    from cvtutor.calculators.compare import wording  # `--help` must not wait for numpy
    from cvtutor.calculators.compare.compare import compare

    interactive = file not in (None, "-") and not as_json
    is_asked = interactive and can_ask()
    if choosing is None and is_asked:
        click.echo(click.wrap_text(QUESTION), err=True)
        choosing = click.prompt("Choosing", type=CHOICES, default="procedure", err=True)
    if choosing == "model":
        if as_json:
            echo_json({"choosing": "model", "comparisons": [], "notes": [wording.FITTED_MODELS]})
        else:
            echo_blocks([Remark(f"{wording.FITTED_MODELS} {NEXT_STEPS_WORDS}"), Code(NEXT_STEPS)])
        return
    if file is None:
        raise click.UsageError("give a FILE of scores, or - to read them from standard input")

    from cvtutor.calculators.compare.scores import LARGEST_FILE, parse_scores  # loads pandas
    from cvtutor.tables import table_text

    read = cache(partial(table_text, file, LARGEST_FILE))  # a pipe can be read only once
    request = Request(by, where, metric, folds, test_share, lower_is_better, sheet, is_asked)

    def take(field: str, answer: str) -> None:
        nonlocal request
        request = request.answered(field, answer)

    def work() -> "RankedScores":
        return compare(parse_scores(read(request.sheet), request), level)

    ranking = asking(work, take, ascii_only) if interactive else work()
    assumed = [ASSUMED] if ranking.comparisons and not choosing else []
    if as_json:
        echo_json(_document(ranking, assumed))
    else:
        echo_blocks([*wording.blocks(ranking), *map(Remark, assumed)], ascii_only)


def _document(ranking: "RankedScores", assumed: list[str]) -> dict[str, object]:
    from cvtutor.calculators.compare import wording

    return {
        "choosing": "procedure",
        "comparisons": [pair.as_json() for pair in ranking.comparisons],
        "behind": ranking.behind,
        "means": ranking.means,
        "summary": wording.summary(ranking),
        "metric": ranking.scores.metric,
        "folds": ranking.scores.folds,
        "test_share": ranking.scores.test_share,
        "splits": ranking.scores.splits,
        "level": ranking.level,
        "lower_is_better": ranking.scores.lower_is_better,
        "notes": [*assumed, wording.reading(ranking), *wording.notes(ranking)],
    }
