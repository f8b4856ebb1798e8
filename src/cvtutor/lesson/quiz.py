"""Which of the two quiz forms a learner gets, and which of their answers count."""

from zlib import crc32

from cvtutor.answers.history import Answers
from cvtutor.answers.records import Prediction
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Quiz


def swaps_forms(answers: Answers) -> bool:
    """Return whether this learner gets the two forms in the opposite order.

    Half of all learners do, so that a harder form does not look like learning. The choice comes
    from the random id of the learner's first record, so it needs no server and no unique name.
    """
    if earlier := next((guess for guess in answers.all(Prediction) if guess.form), None):
        return earlier.form != earlier.step
    return bool(answers.records) and crc32(answers.records[0].id.encode()) % 2 == 1


def as_asked(page: Quiz, swapped: bool) -> Quiz:
    """Return the form of this question that the learner sees."""
    asked = content.step(page.twin).page(page.id) if swapped else page
    assert isinstance(asked, Quiz), "a quiz's twin is a quiz"
    return asked


def quiz_answer(answers: Answers, step: str, page: str) -> Prediction | None:
    """Return the answer that counts: the last one given before the learner saw any help."""
    made = answers.all(Prediction, step, page)
    return next((guess for guess in reversed(made) if not guess.hindsight), None)
