"""Judging a learner's guess against the run on the screen."""

import math
from typing import NamedTuple

from cvtutor.answers.records import Prediction
from cvtutor.lesson.content.figures import UNDEFINED, Figure, tell
from cvtutor.lesson.content.pages import BasePage, Choice, Choose, Guess, Range
from cvtutor.render.blocks import Verdict
from cvtutor.studies.result import Result

# A typed guess that is this close to the result counts as right.
TOLERANCE = {"correlation": 0.15, "share": 0.05}


class Judgement(NamedTuple):
    """Whether a guess matched a run, and what to tell the learner about it."""

    right: bool | None  # None for an opinion, and where the run cannot decide
    verdict: str
    reply: str = ""

    def block(self) -> Verdict:
        text = f"{self.verdict} {self.reply}".strip()
        if self.right is None:
            return Verdict("neutral", text)
        return Verdict("right" if self.right else "wrong", text)


def judge(question: BasePage, guess: Prediction | None, result: Result) -> Judgement | None:
    """Compare a guess with a result. Return None if the question was skipped."""
    if isinstance(question, Choose) and guess and (choice := question.choice(guess.choice)):
        if not question.answer:
            return Judgement(None, f"**You chose {_quoted(choice)}.**", tell(result, choice.reply))
        return _with_reply(_judge_choice(question, choice, result), choice, result)
    if isinstance(question, Guess) and guess and guess.value is not None:
        judged = _judge_number(question, guess.value, result)
        return _with_reply(judged, question.range_of(guess.value), result)
    return None


def right_choices(question: Choose, result: Result) -> list[Choice]:
    """Return the choices that match this result. There are none if it cannot decide."""
    names = tell(result, question.answer).split()
    return [choice for choice in question.choices if choice.id in names]


def _judge_choice(question: Choose, choice: Choice, result: Result) -> Judgement:
    right, said = right_choices(question, result), _quoted(choice)
    if not right:
        return Judgement(None, f"**This run cannot decide.** You chose {said}.")
    if choice in right:
        return Judgement(True, f"**Right.** You chose {said}.")
    source = "here the answer is" if "{" in question.answer else "the answer is"
    return Judgement(False, f"**Not right.** You chose {said}, but {source} {_quoted(right[0])}.")


def _quoted(choice: Choice) -> str:
    return f'"{choice.label}"'


def _judge_number(question: Guess, value: float, result: Result) -> Judgement:
    name, scale = question.figure, question.scale
    found = Figure(result.figures.get(name), result.errors.get(name), scale)
    guessed = f"You guessed {Figure(value, None, scale)}"
    if not math.isfinite(found):
        return Judgement(None, f"**This run cannot decide.** {guessed}.")
    # Both are rounded as they are shown, so that learners can check the verdict.
    gap = round(round(value, 2) - round(found, 2), 2)
    if abs(gap) <= TOLERANCE[scale]:
        lead = "Close." if gap else "Right."
        return Judgement(True, f"**{lead}** {guessed}, and this run gives {found}.")
    if abs(gap) <= 2 * found.se:
        verdict = f"**This run is too small to decide.** {guessed}, and it gives {found.pm}."
        return Judgement(None, verdict)
    side = "high" if gap > 0 else "low"
    return Judgement(False, f"**Too {side}.** {guessed}, but this run gives {found}.")


def _with_reply(judged: Judgement, option: Choice | Range, result: Result) -> Judgement:
    """Add the author's reply, unless it corrects a guess that this run does not refute."""
    if option.misconception and judged.right is not False:
        return judged
    reply = tell(result, option.reply)
    return judged if reply == UNDEFINED else judged._replace(reply=reply)
