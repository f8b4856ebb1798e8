"""The answer of `holdout`, for the command and the lesson alike."""

from cvtutor.calculators.holdout.margins import Proportion
from cvtutor.calculators.holdout.plan import HoldoutPlan
from cvtutor.render.blocks import Block, Picture, Quote, Remark
from cvtutor.render.plots import Curve
from cvtutor.studies.result import Result


def blocks(plan: HoldoutPlan) -> list[Block]:
    """Return a plot of the margin against the rows, the answer, and any advice."""
    advice = [] if plan.enough else [Remark(plan.advice)]
    return [_picture(plan), Quote("", summary(plan)), *advice]


def summary(plan: HoldoutPlan) -> str:
    return f"{plan.reading} {plan.summary}".strip()


def _picture(plan: HoldoutPlan) -> Picture:
    # Far fewer rows have margins so wide that they would flatten the rest of the curve.
    near = [point for point in zip(*plan.curve(), strict=True) if point[0] >= plan.rows // 6]
    rows, margins = [count for count, _ in near], [margin for _, margin in near]
    in_points = isinstance(plan.expected, Proportion) and plan.expected.metric.percent
    scale, unit = (100, "Margin in points") if in_points else (1, "Margin")
    curve = Curve(
        x="rows",
        y="margin",
        x_label="Held-out rows",
        y_label=f"{unit} (lower is more precise)",
        y_covers=(0.0,),
        ink="held_out",
        point=(plan.rows, scale * plan.expected.margin(plan.rows)),
    )
    data = Result(figures={"rows": rows, "margin": [scale * margin for margin in margins]})
    return Picture([curve], data)
