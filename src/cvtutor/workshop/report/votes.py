"""Counting the votes on one question, for the projector or for the report."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cvtutor.answers.records import Prediction
from cvtutor.lesson.content.pages import Guess
from cvtutor.workshop.folder.agenda import Poll, QuestionKey, polls_in
from cvtutor.workshop.report.learners import Guesses


class Option(NamedTuple):
    """One answer that votes are counted for."""

    text: str
    misconception: str = ""
    sound: bool | None = None  # None if today's lesson does not have this answer


class VoteCount(NamedTuple):
    """The votes on one question."""

    key: QuestionKey
    question: str
    options: list[Option]
    first: list[int]  # the first votes for each option
    second: list[int]  # the same, with each learner's latest vote in place of their first
    voted_again: int
    changed: int
    skipped: int

    @property
    def voters(self) -> int:
        return sum(self.first)

    @property
    def has_wrong_options(self) -> bool:
        """False for a question that asks for an opinion, or that the lesson no longer has."""
        return any(option.misconception for option in self.options)

    @property
    def leading_wrong(self) -> int | None:
        """The wrong option with most second votes. A tie goes to the one with most first votes."""
        wrong = [n for n, option in enumerate(self.options) if option.misconception]
        chosen = [n for n in wrong if self.first[n] or self.second[n]]
        return max(chosen, key=lambda n: (self.second[n], self.first[n]), default=None)

    @property
    def misconception(self) -> str:
        leading = self.leading_wrong
        return "" if leading is None else self.options[leading].misconception


def count_for_projector(poll: Poll, guesses: Sequence[Guesses]) -> VoteCount:
    """Count votes in the lesson's own words. No text from a hand-in can reach the projector."""
    return _count(poll.key, poll.page.question, _options_of(poll), poll.option_of, guesses)


def count_as_stored(key: QuestionKey, guesses: Sequence[Guesses]) -> VoteCount:
    """Count votes in the words that learners saw, whatever today's lesson says.

    An option that nobody chose is listed only if somebody saw today's version of the question.
    """
    poll = polls_in(key[0]).get(key[1])
    made = [guess for pair in guesses for guess in pair if guess]

    def identity(guess: Prediction) -> int | str | None:
        known = poll.option_of(guess) if poll else None
        return known if known is not None or guess.answer is None else guess.choice or guess.answer

    chosen = {identity(guess): guess.answer for guess in made}
    ((question, _),) = Counter(guess.question for guess in made).most_common(1)
    today: dict[int | str | None, Option] = dict(enumerate(_options_of(poll))) if poll else {}
    texts = {None, *(option.text for option in today.values())}
    if poll and any(g.question == poll.page.question and g.answer in texts for g in made):
        question, options = poll.page.question, today
    elif poll and isinstance(poll.page, Guess):  # learners type a number, and never see the ranges
        options = today
    else:
        options = {n: o._replace(text=text) for n, o in today.items() if (text := chosen.get(n))}
    options |= {name: Option(text or "") for name, text in chosen.items() if isinstance(name, str)}
    numbers = {name: number for number, name in enumerate(options)}
    return _count(key, question, [*options.values()], lambda g: numbers.get(identity(g)), guesses)


def _options_of(poll: Poll) -> list[Option]:
    return [Option(o.text, o.misconception, not o.misconception) for o in poll.options]


def _count(
    key: QuestionKey,
    question: str,
    options: list[Option],
    option_of: Callable[[Prediction], int | None],
    guesses: Sequence[Guesses],
) -> VoteCount:
    first, second = [0] * len(options), [0] * len(options)
    voted_again = changed = 0
    for earliest, again in guesses:
        if (vote := option_of(earliest)) is None:
            continue
        later = option_of(again) if again else None
        first[vote] += 1
        second[vote if later is None else later] += 1
        voted_again += later is not None
        changed += later not in (None, vote)
    skipped = len(guesses) - sum(first)
    return VoteCount(key, question, options, first, second, voted_again, changed, skipped)
