"""`cvtutor score`"""

from functools import cache
from typing import TYPE_CHECKING, Any

import click

from cvtutor.cli.asking import asking
from cvtutor.cli.options import ascii_option, echo_blocks, echo_json, json_option, text_option
from cvtutor.errors import InputError
from cvtutor.evaluation.metrics import METRICS
from cvtutor.scoring.request import KINDS, Request

if TYPE_CHECKING:
    from cvtutor.scoring.result import ScoreResult


@click.command("score")
@click.argument("file")
@text_option("--target", "COLUMN", "The column of true classes or values.")
@text_option(
    "--prediction",
    "COLUMN",
    "A column of predicted classes, probabilities or numbers. Repeat it to compare models, or to"
    " give a probability for each class. A pattern such as 'prob_*' names several columns.",
    multiple=True,
)
@text_option(
    "--metric",
    "NAME",
    f"{', '.join(METRICS)}, or a scikit-learn scorer.  [default: accuracy or rmse]",
)
@text_option("--groups", "COLUMN", "The column that names each row's subject, or none.")
@text_option(
    "--time",
    "COLUMN",
    "The column that orders the rows in time; or rows, if they are in that order; or none.",
    multiple=True,
)
@text_option("--level", "L", "The confidence level of the intervals.  [default: 90%]")
@text_option(
    "--positive",
    "CLASS",
    "The class that F1, precision and recall judge, and that a single probability belongs to.",
)
@text_option(
    "--probability-of",
    "CLASS",
    "The class that a probability belongs to, if it is not the positive class. Repeat it to name"
    " the classes of several columns in order.",
    multiple=True,
)
@text_option("--threshold", "P", "Predict the class from this probability upwards.  [default: 0.5]")
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    help="What predicted numbers are. Scores only rank the rows.  [default: probabilities]",
)
@text_option(
    "--other-class",
    "CLASS",
    "A class that the model knows but no row has. Repeatable.",
    multiple=True,
)
@text_option(
    "--where", "COLUMN=VALUE", "Score only these rows, such as split=test; or all.", multiple=True
)
@text_option("--unit", "TEXT", "The unit of a numeric target, such as kg, for the paragraph.")
@text_option("--sheet", "NAME", "The sheet to read from a workbook.")
@click.option("--markdown", is_flag=True, help="Print Markdown for a pull request.")
@json_option
@ascii_option
def score_command(
    kind: str | None, markdown: bool, as_json: bool, ascii_only: bool, **typed: Any
) -> None:
    """Score a fitted model from its predictions on held-out rows.

    FILE is a table with one row for each case, or - for standard input. The result has the score,
    its interval, a baseline and a paragraph to send. No model is fitted or loaded.

    \b
      cvtutor score test.csv --target churn --prediction p --metric auc
      cvtutor score test.csv --target price --prediction old --prediction new
    """
    from cvtutor.scoring.from_file import read_predictions, score_table  # these load pandas

    if markdown and as_json:
        raise InputError("give --markdown or --json, not both")
    request = Request(kind=kind or "", **typed)
    read = cache(lambda sheet: read_predictions(request))  # once, however many questions follow

    def work() -> "ScoreResult":
        return score_table(read(request.sheet), request)

    def take(field: str, text: str) -> None:
        nonlocal request
        request = request.answered(field, text)

    result = work() if as_json else asking(work, take, ascii_only)
    if as_json:
        echo_json(result.to_dict())
    elif markdown:
        click.echo(result.to_markdown())
    else:
        echo_blocks(result.report().blocks(), ascii_only)
