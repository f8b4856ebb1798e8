"""Sentences and tables that are the same on the projector, in plain mode and in the report."""

from collections.abc import Iterator

from cvtutor.render.blocks import Block, Remark, Table
from cvtutor.text import counted
from cvtutor.workshop.folder.accounts import account_name
from cvtutor.workshop.report.learners import STAGES
from cvtutor.workshop.report.quiz import FEWEST_FOR_AN_INTERVAL, LEVEL, QuizCount, QuizOutcome
from cvtutor.workshop.report.room import Room
from cvtutor.workshop.report.votes import VoteCount

ELSEWHERE = "In the lab, or outside the plan"


def headcount(room: Room) -> str:
    finished = len(room.learners) - len(room.unfinished)
    return f"{counted(len(room.learners), 'learner')}, {finished:,} finished"


def turnout(tally: VoteCount, room: Room) -> str:
    parts = [f"{tally.voters:,} of {len(room.learners):,} voted"]
    if tally.skipped:
        parts.append(f"{tally.skipped:,} skipped")
    if tally.voted_again:
        parts.append(f"{tally.voted_again:,} voted again, {tally.changed:,} changed")
    return ", ".join(parts)


def leading_wrong(tally: VoteCount) -> str:
    """Name the most common wrong answer. Return "" if the question has no wrong answers."""
    if tally.leading_wrong is None:
        return "Nobody chose a wrong answer." if tally.has_wrong_options else ""
    option = tally.options[tally.leading_wrong]
    return (
        f'The most common wrong answer was "{option.text}". '
        f'It suggests this misconception: "{option.misconception}"'
    )


def votes(tally: VoteCount, room: Room) -> Iterator[Block]:
    columns = {"First vote": tally.first}
    if tally.voted_again:
        columns["Second vote"] = tally.second
    rows = [
        [
            option.text + (" (right)" if option.sound and tally.has_wrong_options else ""),
            *(f"{counts[number]:,}" for counts in columns.values()),
        ]
        for number, option in enumerate(tally.options)
    ]
    yield Remark(f"{tally.question} {turnout(tally, room)}.")
    yield Table([["Answer", *columns], *rows])
    if words := leading_wrong(tally):
        yield Remark(words)


def quiz_turnout(room: Room) -> str:
    started = sum(bool(learner.quiz.start) for learner in room.learners)
    both = room.quiz.learners if room.quiz else 0
    return f"{started:,} of {len(room.learners):,} took the first quiz, and {both:,} took both."


def quiz_gain(quiz: QuizOutcome) -> str:
    """Say how the average score changed, and how far that change can be trusted."""
    change = (
        f"The average score went from {quiz.start:.1f} to {quiz.end:.1f} out of "
        f"{len(quiz.topics)}, a change of {quiz.gain:+.1f}"
    )
    if quiz.interval is None:
        few = quiz.learners < FEWEST_FOR_AN_INTERVAL
        why = "too few learners took both quizzes" if few else "the changes do not vary enough"
        return f"{change}. No interval can be given, because {why}."
    low, high = quiz.interval
    change += f" ({LEVEL:.0%} interval {low:+.1f} to {high:+.1f})."
    if quiz.swapped in (0, quiz.learners):
        return f"{change} Everyone took the same form first, and that form may simply be harder."
    return change if low > 0 or high < 0 else f"{change} This change could be due to chance."


def survivor(quiz: QuizOutcome) -> str:
    """Name the misconception that most learners chose in the last quiz."""
    if (count := quiz.survivor) is None:
        return "Nobody chose a wrong answer in the last quiz."
    return (
        f'The most common misconception at the end was "{count.text}" It was chosen by '
        f"{count.start:,} of {quiz.learners:,} at the start, and by {count.end:,} at the end."
    )


def quiz(room: Room) -> Iterator[Block]:
    yield Remark(quiz_turnout(room))
    if outcome := room.quiz:
        yield Remark(quiz_gain(outcome))
        yield _start_and_end("Learners who were right about", outcome.topics)
        yield Remark(survivor(outcome))
        if outcome.misconceptions:
            yield _start_and_end("Learners with this misconception", outcome.misconceptions)


def criteria(room: Room) -> Iterator[Block]:
    yield Remark(
        f"{counted(len(room.paired), 'learner')} rewrote the report both before and after the "
        "lesson. The table shows how many rewrites met each point, according to the coach. "
        "A point that the coach could not judge may still have been met."
    )
    rows = []
    for met, unsure in zip(room.criteria("met"), room.criteria("unsure"), strict=True):
        counts = ((getattr(met, stage), getattr(unsure, stage)) for stage in STAGES)
        cells = (f"{n:,}" + (f" ({more:,} not judged)" if more else "") for n, more in counts)
        rows.append([met.label, *cells])
    yield Table([["Point", "Before the lesson", "First rewrite", "Latest rewrite"], *rows])


def problem_count(room: Room) -> str:
    return f"Problems with {counted(len(room.problems), 'file')}"


def problems(room: Room) -> Table:
    rows = ([p.file, account_name(p.account), f"{p.kind}: {p.why}"] for p in room.problems)
    return Table([["File", "Account", "Problem"], *rows])


def _start_and_end(heading: str, counts: list[QuizCount]) -> Table:
    rows = ([count.text, f"{count.start:,}", f"{count.end:,}"] for count in counts)
    return Table([[heading, "At the start", "At the end"], *rows])
