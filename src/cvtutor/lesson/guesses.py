"""Judging a learner's guess against the run on the screen."""

import math
from typing import Literal, NamedTuple

from cvtutor.answers.records import Prediction
from cvtutor.lesson.content.figures import UNDEFINED, Figure, tell
from cvtutor.lesson.content.pages import BasePage, Choice, Choose, Guess, Range
from cvtutor.render.blocks import Verdict
from cvtutor.studies.result import Result

# A typed guess that is this close to the result counts as right.
TOLERANCE = {"correlation": 0.15, "share": 0.05}


class Judgement(NamedTuple):
    """Whether a guess matched a run, and what to tell the learner about it."""

    outcome: Literal["right", "close", "wrong", "neutral"]  # neutral: an opinion, or undecided
    verdict: str
    reply: str = ""

    def block(self) -> Verdict:
        return Verdict(self.outcome, f"{self.verdict} {self.reply}".strip())


def judge(question: BasePage, guess: Prediction | None, result: Result) -> Judgement | None:
    """Compare a guess with a result. Return None if the question was skipped."""
    if isinstance(question, Choose) and guess and (choice := question.choice(guess.choice)):
        if not question.answer:
            return Judgement(
                "neutral", f'**You chose "{choice.text}".**', tell(result, choice.reply)
            )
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
    if not (right := right_choices(question, result)):
        return Judgement("neutral", f'**This run cannot decide.** You chose "{choice.text}".')
    if choice in right:
        return Judgement("right", f'**Right.** The answer is "{choice.text}".')
    if choice.id in tell(result, question.close).split():
        return Judgement("close", f'**Close.** The answer is "{right[0].text}".')
    return Judgement("wrong", f'**Not right.** The answer is "{right[0].text}".')


def _judge_number(question: Guess, value: float, result: Result) -> Judgement:
    name, scale = question.figure, question.scale
    found = Figure(result.figures.get(name), result.errors.get(name), scale)
    guessed = f"You guessed {Figure(value, None, scale)}"
    if not math.isfinite(found):
        return Judgement("neutral", f"**This run cannot decide.** {guessed}.")
    # Both are rounded as they are shown, so that learners can check the verdict.
    gap = round(round(value, 2) - round(found, 2), 2)
    if abs(gap) <= TOLERANCE[scale]:
        lead = "About right." if gap else "Right."
        return Judgement("right", f"**{lead}** {guessed}, and this run gives {found}.")
    if abs(gap) <= 2 * found.se:
        verdict = f"**This run is too small to decide.** {guessed}, and it gives {found.pm}."
        return Judgement("neutral", verdict)
    side = "high" if gap > 0 else "low"
    return Judgement("wrong", f"**Too {side}.** {guessed}, but this run gives {found}.")


def _with_reply(judged: Judgement, option: Choice | Range, result: Result) -> Judgement:
    """Add the author's reply, unless it corrects a guess that this run does not refute."""
    if option.misconception and judged.outcome != "wrong":
        return judged
    reply = tell(result, option.reply)
    return judged if reply == UNDEFINED else judged._replace(reply=reply)
