"""Mark a rewrite of a claim, and ask its writer about whatever the rules cannot read."""

from collections.abc import Mapping
from typing import NamedTuple

from cvtutor.claims.coach.attempt import Attempt
from cvtutor.claims.coach.criteria import JUDGES
from cvtutor.claims.coach.marks import HINTS, QUESTIONS, Mark
from cvtutor.claims.language import parse_all
from cvtutor.claims.language.figures import stated_rows
from cvtutor.claims.language.grammar import Sentence
from cvtutor.errors import InputError
from cvtutor.text import shorten

LONGEST_TEXT = 10_000  # characters

_UNREADABLE = Mark("unsure", "The coach cannot read this")
_WITHDRAWN = Mark(
    "unsure",
    "The score may be withdrawn",
    question="Do you withdraw or replace the cross-validated score, and say why?",
)
_NEEDS_A_WARNING = Mark(
    "unsure",
    "This score needs a warning",
    hints=(
        "Read the report again. Is there a reason not to trust its score?",
        "Better words cannot fix a misleading score. Tell the reader what is wrong with it.",
        'Try: "The {figure} is misleading, because ..."',
    ),
    label="Warns about the score",
)


class Review(NamedTuple):
    """The coach's feedback on one rewrite: a mark for each key of `CRITERIA`, in that order."""

    marks: Mapping[str, Mark]


def review(original: str, rows: int | None, rewrite: str, twist_question: str = "") -> Review:
    """Mark a rewrite of a claim on the six criteria.

    A criterion is missed only if the wrong words can be quoted, or if cross-validation, the score
    or the number of rows is absent. Whatever the rules do not recognise is unsure.

    Parameters
    ----------
    original, rewrite : str
        The claim as the report has it, and the new wording.
    rows : int or None
        How many rows were cross-validated. None takes the number from the original, if it has one.
    twist_question : str, optional
        For a score with a known fault, a question that asks whether the rewrite deals with it.
        Only the writer can then decide the criterion `figure`.

    Examples
    --------
    >>> claim = "By cross-validation, our model will be 94% accurate."
    >>> review(claim, 300, "Our model will be about 94% accurate.").marks["no_overclaim"].verdict
    'missed'
    """
    if rows is not None and rows < 1:
        raise InputError(f"the number of rows must be 1 or more, not {rows}", field="rows")
    before, after = _read(original, "original"), _read(rewrite, "rewrite")
    attempt = Attempt(before, rows or stated_rows(before), after)
    blanks = {
        "size": f"{attempt.rows:,} rows" if attempt.rows else "this size",
        "figure": next((shorten(s.quote(t)) for s, t in attempt.original_scores), "<score>"),
    }
    marks = {
        name: mark._replace(
            question=mark.question or QUESTIONS[name],
            hints=tuple(hint.format(**blanks) for hint in mark.hints or HINTS[name]),
        )
        for name, mark in _marks(attempt, twist_question).items()
    }
    return Review(marks)


def _marks(attempt: Attempt, twist_question: str) -> dict[str, Mark]:
    if not attempt.is_readable:
        return dict.fromkeys(JUDGES, _UNREADABLE)
    marks = {name: judge(attempt) for name, judge in JUDGES.items()}
    if twist_question and marks["figure"].verdict != "missed":
        marks["figure"] = _NEEDS_A_WARNING._replace(question=twist_question)
    is_restated = attempt.procedure and attempt.has("mean")
    may_withdraw = twist_question or attempt.has("retraction")
    if may_withdraw and not is_restated and marks["no_overclaim"].verdict != "missed":
        excused = (name for name in marks if name != "no_overclaim")
        marks |= {name: _WITHDRAWN for name in excused if marks[name].verdict != "met"}
    return marks


def _read(text: str, name: str) -> list[Sentence]:
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"the {name} has {len(text):,} characters; the limit is {LONGEST_TEXT:,}", field=name
        )
    return parse_all(text)
