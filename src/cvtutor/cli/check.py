"""`cvtutor check`: feedback on a rewrite."""

import click

from cvtutor.claims import review, suggest
from cvtutor.claims.coach import Review
from cvtutor.cli.options import COUNT, echo_blocks, echo_json, json_option
from cvtutor.errors import InputError
from cvtutor.render import feedback
from cvtutor.render.blocks import Block, Quote

_MODEL_ANSWER_STAGE = 4
_IN_JSON = ("verdict", "why", "quotes", "question", "hints")
_CAUTION = (
    "The coach checks only the words. The score itself is optimistic if it was the best of many, "
    "or if related rows or rows in time order were shuffled into different folds."
)


@click.command("check")
@click.option("--original", required=True, help="The sentence as the report has it.")
@click.option("--rows", type=COUNT, help="How many rows were cross-validated.")
@click.option("--rewrite", required=True, help="Your rewrite of it.")
@click.option(
    "--hints",
    type=click.IntRange(0, _MODEL_ANSWER_STAGE),
    default=1,
    show_default=True,
    help="1 asks a question, 2 explains, 3 gives words to use, and 4 adds an example.",
)
@json_option
def check_command(original: str, rows: int | None, rewrite: str, hints: int, as_json: bool) -> None:
    """Give feedback on a rewrite of a claim."""
    for option, text in (("--original", original), ("--rewrite", rewrite)):
        if not text.strip():
            raise InputError(f"{option} is empty")
    result = review(original, rows, rewrite)
    if as_json:
        echo_json(_as_json(result) | {"suggestion": suggest(original, rows)})
        return
    unsure = [name for name, mark in result.marks.items() if mark.verdict == "unsure"]
    questions = dict.fromkeys(result.marks[name].question for name in unsure)
    blocks: list[Block] = [
        feedback.headline(feedback.verdicts(result)),
        feedback.marked_rewrite(result, rewrite),
        feedback.checklist(result),
        *([Quote("Judge for yourself", "\n".join(questions))] if questions else []),
        *feedback.hints(result, dict.fromkeys(unsure if hints == 1 else (), "met"), hints),
        Quote("Also check", _CAUTION),
    ]
    if hints == _MODEL_ANSWER_STAGE:
        blocks.append(Quote("Example answer", suggest(original, rows)))
    echo_blocks(blocks)


def _as_json(result: Review) -> dict[str, object]:
    marks = {
        name: {key: getattr(mark, key) for key in _IN_JSON} | {"words": " ... ".join(mark.quotes)}
        for name, mark in result.marks.items()
    }
    return {"criteria": feedback.verdicts(result), "marks": marks, "cautions": [_CAUTION]}
