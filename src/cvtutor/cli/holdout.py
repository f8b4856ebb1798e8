"""`cvtutor holdout`"""

import click

from cvtutor.calculators.holdout.margins import Proportion
from cvtutor.calculators.holdout.plan import PLANNED, HoldoutPlan
from cvtutor.calculators.holdout.typed import plan_from_text
from cvtutor.cli.asking import asking
from cvtutor.cli.options import ascii_option, echo_blocks, echo_json, json_option


@click.command("holdout")
@click.option("--accuracy", metavar="A", default="", help="The accuracy you expect: 0.94 or 94%.")
@click.option("--auc", metavar="A", default="", help="Or the AUC you expect, with --positives.")
@click.option("--metric", metavar="NAME", default="", help=f"Or one of {', '.join(PLANNED)}.")
@click.option("--score", metavar="S", default="", help="The score you expect for --metric.")
@click.option("--sd", metavar="SD", default="", help="Or, for any mean loss, its SD between rows.")
@click.option("--positives", metavar="SHARE", default="", help="The positive class's share: 10%.")
@click.option("--margin", metavar="M", default="", help="How close you need to be: 0.02 or 2%.")
@click.option("--rows", metavar="N", default="", help="The rows you can hold out.")
@click.option("--level", metavar="L", default="", help="The interval's level.  [default: 90%]")
@json_option
@ascii_option
def holdout_command(as_json: bool, ascii_only: bool, **fields: str) -> None:
    """Work out how many held-out rows a score needs.

    Give --margin for the fewest rows that reach it, --rows for the margin that they give, or both
    to see whether those rows are enough.

    \b
      cvtutor holdout --accuracy 94% --margin 2%
      cvtutor holdout --auc 0.81 --positives 10% --margin 0.03
      cvtutor holdout --sd 1.8 --rows 200
    """
    if as_json:
        echo_json(_document(plan_from_text(fields)))
        return
    from cvtutor.calculators.holdout.wording import blocks  # JSON has no need of plots

    plan = asking(lambda: plan_from_text(fields), fields.__setitem__, ascii_only)
    echo_blocks(blocks(plan), ascii_only)


def _document(plan: HoldoutPlan) -> dict[str, object]:
    expected = plan.expected
    metric = expected.metric.name if expected.metric else None
    return {
        "rows": plan.rows,
        "margin": plan.margin,
        "level": plan.level,
        "metric": metric,
        "score": expected.score,
        **{name: expected.score if metric == name else None for name in ("accuracy", "auc")},
        "positives": expected.positives if isinstance(expected, Proportion) else None,
        "sd": None if isinstance(expected, Proportion) else expected.sd,
        "interval": expected.interval(plan.rows) if isinstance(expected, Proportion) else None,
        "spare_rows": plan.spare_rows,
        "spare_margin": plan.spare_margin,
        "enough": plan.enough,
        "reading": plan.reading or None,
        "summary": plan.summary,
        "advice": plan.advice,
    }
